"""The end of a battle, shown before it is settled."""

from functools import partial

from derps_tui.controls.people import combatant_menu
from derps_tui.core import commands
from derps_tui.core.actions import Action, act
from derps_tui.core.fight import NEUTRAL, PARTY, Combatant
from derps_tui.core.scene import AnyScene, Scene
from derps_tui.core.scenes import NOBODY
from derps_tui.core.view import View
from derps_tui.games import screens_of
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.menu import Offer, choice_menu
from derps_tui.kit.spans import Line, Span
from derps_tui.play.session import Session
from derps_tui.play.sources import app_dice
from derps_tui.ui.pages.fight_page import RefereePage
from derps_tui.ui.pages.results import result_lines, spoils_lines, with_log
from derps_tui.ui.pages.tracker import WIDE
from derps_tui.ui.shell import AppShell


class Ending(RefereePage):
    """The end of the fight as it would be settled, before anything is."""

    title = "End of the fight"

    def __init__(self, shell: AppShell, session: Session) -> None:
        super().__init__(shell, session)
        self._winner, self._including, self._cursor = "", list[str](), Cursor()
        self._choose()

    def changed(self) -> None:
        if self.shell.page is self:
            self.shell.back()

    def _choose(self, winner: str | None = None, who: Combatant | None = None) -> None:
        self._winner = winner or self._winner
        if who:
            self._including = sorted(set(self._including) ^ {who.name})
        self._ending = act("end", side=self._winner, including=self._including)
        self._ended = self.session.fight.copy()
        self._ended.kind = "fight"  # which stops at the results, where an adventure goes on
        self._after: AnyScene = Scene(self.game, self._ended, app_dice(0), self.shell.campaign)
        commands.run(self._after, self._ending)

    def _end_and(self, loot: Action) -> None:
        self.submit(self._ending)
        self.session.submit(loot)
        self.shell.page.reload()
        self.shell.tell(self.session.log(1)[-1].text)

    def _contenders(self) -> list[str]:
        """The likeliest first: those still standing, then nobody, then the beaten and the fled."""
        fight = self.session.fight
        standing = sorted(fight.sides_standing(), key=lambda side: side != PARTY)
        return [*standing, NOBODY, *(s for s in fight.sides() if s not in (*standing, NEUTRAL))]

    def offers(self) -> list[Offer]:
        fight = self.session.fight
        winners = partial(choice_menu, "Who won?", self._contenders(), self._choose)
        then = "" if fight.kind == "fight" else ", and go on"
        found = [
            Offer("enter", f"end and settle{then}", self._ending, bar=True, id="end and settle"),
            Offer("w", "winner", winners, "name another side, or nobody", bar=True),
        ]
        found[1:1] = filter(None, [screens_of(self.game).looting(self._after, self._end_and)])
        fled = [who for who in fight.combatants if who.player and who.state == "fled"]
        if fled and self.game.turns.rewards:
            include = partial(self._choose, None)
            menu = partial(combatant_menu, "Who shares in the victory?", fled, include)
            found.append(Offer("f", f"{self.game.turns.rewards} for the fled", menu, bar=True))
        return [*found, Offer("escape", "keep fighting", self.shell.back, bar=True)]

    def key(self, key: str) -> bool:
        return not self.prompts and self._cursor.key(key, len(self._ended.combatants))

    def body(self, width: int, height: int) -> list[Line]:
        if width >= WIDE:
            return with_log(self._results, self.session, width, height)
        return self._results(width, height)

    def _results(self, width: int, height: int) -> list[Line]:
        note = Span("Nothing is settled until you press Enter.", "warning")
        spoils, view = spoils_lines(self._after, width, height // 2), View(self.game, self._ended)
        return [*result_lines(view, note, self._cursor, width, height - len(spoils)), *spoils]
