"""The end of the fight, on one page: first as it would be settled, then as it was."""

from functools import partial
from typing import Any

from derps_tui.core.fiat import NOBODY
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.language import quoted
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer, choice_menu, combatant_menu
from derps_tui.core.text import counted
from derps_tui.play.session import Session
from derps_tui.ui.cursor import Cursor
from derps_tui.ui.layout import cells, pad, paragraph
from derps_tui.ui.pages.fight_page import FightPage
from derps_tui.ui.roster import STATE_ROLES, side_role
from derps_tui.ui.shell import Shell


class Ending(FightPage):
    title = "End of the fight"

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._winner, self._cursor = "", Cursor()
        self._including: list[str] = []
        self._ended = session.rehearse(self._line())

    def _line(self) -> str:
        winner = f" winner {quoted(self._winner)}" if self._winner else ""
        names = ", ".join(map(quoted, self._including))
        return f"end{winner}" + (f" including {names}" if names else "")

    def changed(self) -> None:
        if self.shell.page is self:
            self.shell.back()

    def _choose(self, winner: str | None = None, who: Combatant | None = None) -> None:
        self._winner = winner or self._winner
        if who:
            self._including = sorted(set(self._including) ^ {who.name})
        self._ended = self.session.rehearse(self._line())

    def offers(self) -> list[Offer]:
        fight = self.session.fight

        def winners() -> Menu:
            return choice_menu("Who won?", [*fight.sides(), NOBODY], self._choose)

        found = [
            Offer("enter", "end and settle", self._line(), bar=True),
            Offer("w", "winner", winners, "name another side, or nobody", bar=True),
        ]
        fled = [who for who in fight.combatants if who.player and who.state == "fled"]
        if fled and self.game.rewards:
            menu = partial(
                combatant_menu, "Who shares in the victory?", fled, partial(self._choose, None)
            )
            found.append(Offer("f", f"{self.game.rewards} for the fled", menu, bar=True))
        return [*found, Offer("escape", "keep fighting", self.shell.back, bar=True)]

    def key(self, key: str) -> bool:
        return not self.prompts and self._cursor.key(key, len(self._ended.combatants))

    def body(self, width: int, height: int) -> list[Line]:
        return result_lines(self._ended, self._cursor, width, height, None)


def result_lines(
    fight: Fight[Any], cursor: Cursor, width: int, height: int, settled: bool | None
) -> list[Line]:
    """`settled` is None while this is only a preview."""
    verdict = f"Victory to {fight.winner}" if fight.winner else "Nobody wins"
    state, role = {
        None: ("Nothing is settled until you press Enter.", "warning"),
        True: ("Settled to the sheets. Undo takes it all back.", "good"),
        False: ("A sheet could not be settled. Mend it, and open this fight again.", "warning"),
    }[settled]
    lines: list[Line] = [
        [],
        [Span(f"  {verdict}", "title"), Span(f"  after {counted(fight.round, 'round')}", "dim")],
        *paragraph(state, width, role, 2),
        [],
    ]
    people = sorted(fight.combatants, key=lambda who: (not who.player, who.side != fight.winner))
    name = min(max([4, *(cells(who.name) for who in people)]), width // 3) + 2
    room = height - len(lines) - 1
    cursor.move(cursor.at, len(people) - room + 1)
    for who in people[cursor.at : cursor.at + room]:
        loose = "  (no sheet)" if who.player and not who.sheet else ""
        lines.append(
            [
                Span("  " + pad(who.name, name) + pad(who.side, 8), side_role(who)),
                Span(who.outcome, STATE_ROLES.get(who.state, "" if who.player else "dim")),
                Span(loose, "dim"),
            ]
        )
    if (below := len(people) - cursor.at - room) > 0:
        lines.append([Span(f"  ↓ {below} more", "key")])
    return lines
