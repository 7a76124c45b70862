"""The tracker with the referee's keys: their word, the app's play, and the pages beyond."""

from functools import partial
from typing import Any

from msgspec import structs

from derps_tui.controls.people import combatant_menu
from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.fiat import NOBODY
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.view import View
from derps_tui.forecast.playbooks import can_forecast
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.menu import Menu, Offer, Reply, choice_menu, follow
from derps_tui.kit.spans import Line, Span
from derps_tui.play import sources
from derps_tui.play.session import Session
from derps_tui.ui import menus, pages
from derps_tui.ui.pages.fight_page import RefereePage
from derps_tui.ui.pages.tracker import Tracker, result_lines
from derps_tui.ui.shell import AppShell

AUTO = Action("auto")


class RefereeTracker(Tracker, RefereePage):
    def __init__(self, shell: AppShell, session: Session) -> None:
        session.asks = sources.people_answer
        super().__init__(shell, session)
        if session.header.table:  # coming back to a fight comes back to its table
            shell.attempt(partial(pages.table.host_at, shell, session, None))

    def settlement(self) -> Span:
        if self.session.settled:
            return Span("Settled to the sheets. Undo takes it all back.", "good")
        return Span("A sheet could not be settled. It is paid as soon as it is mended.", "warning")

    # Keys

    def current_offers(self) -> list[Offer]:
        shell, session, fight = self.shell, self.session, self.view.fight
        if fight.over:
            home = Offer("enter", "home", self.shell.go_home, bar=True)
            found = [home, *self.undo_offers(), *self.game_offers()]
        else:
            found = self._running_offers()
        pause = fight.over or fight.phase in self.game.turns.rolled_phases[:1]  # between rounds
        exports = "the round's report, a recap, a sheet or the rules: for Discord, or to print"
        table = "share the fight with players, and admit them"
        history = "the whole log; jump to any step"
        return [
            *found,
            *self.wounds_offers(),
            self.line_offer(),
            Offer("H", "table", lambda: pages.table.open_table(shell, session), table),
            *self._app_offers(),
            self.tables_offer(),
            Offer("x", "export", lambda: shell.visit(pages.export.Export, session), exports, pause),
            Offer("y", "history", lambda: shell.visit(pages.fights.History, session), history),
            menus.roll_offer(),
            menus.note_offer(),
        ]

    def _running_offers(self) -> list[Offer]:
        scene, fight, first = self.session.scene(), self.view.fight, []
        if not fight.combatants:
            first = [Offer("enter", "Add someone to the fight", partial(menus.adding, scene))]
        elif self.view.decided:
            left = f"only {sides[0]}" if (sides := fight.sides_standing()) else "nobody"
            first = [Offer("enter", f"End the fight: {left} left standing", self._end)]
        return [
            *first,
            *self.board.offers(),
            *self.game_offers(),
            *self.undo_offers(),
            *menus.fiat_offers(scene),
            Offer("e", "end", self._end, "end the fight, and settle the sheets"),
            Offer("D", "real dice", _dice_menu, "say who types their own dice"),
        ]

    def _app_offers(self) -> list[Offer]:
        fight, who, found = self.view.fight, self.view.turn, []
        if self.game.tactics and (who or fight.phase in self.game.turns.rolled_phases):
            about = "the app plays up to the next player's turn"
            found += [
                Offer("N", "NPCs", self._play_npcs, about, bar=bool(who and not who.player)),
                Offer("A", "auto", AUTO, "the app plays this turn"),
            ]
        if not fight.over:
            about = "who is likely to win from here"
            found.append(Offer("f", "forecast", self._forecast, about, can_forecast(self.game)))
        return found

    # The pages beyond

    def inspect(self, who: Combatant) -> None:
        self.shell.visit(pages.combatant.RefereeCombatant, self.session, who.id)

    def _end(self) -> None:
        self.shell.visit(Ending, self.session)

    def _forecast(self) -> None:
        def as_it_stands() -> Fight[Any]:
            self.session.refresh()
            return self.session.fight

        self.shell.visit(pages.forecast.ForecastPage, as_it_stands, self.watched())

    # The app's play

    def _play_npcs(self) -> Reply:
        """With no player standing, it plays out the round."""
        fight = self.view.fight
        if self.view.decided:
            raise Refusal("Only one side is left standing, so there is nothing to play.")
        if (who := self.view.turn) and who.player:
            raise Refusal(f"It is {who.name}'s turn, and they are a player. A plays it for them.")
        return self._play_on(fight.round + any(c.player and c.standing for c in fight.combatants))

    def _play_on(self, last_round: int) -> Reply:
        """Each turn is a step of its own, for the log and for undo."""

        def go_on(answer: Offer) -> Reply:  # a real die is a pause, not the end of the NPCs' turns
            follow(answer, self.run, self.permits)
            return self._play_on(last_round)

        session = self.session
        while not session.asking:
            fight, who = session.fight, self.view.turn
            for_the_app = not who.player if who else fight.phase in self.game.turns.rolled_phases
            if not for_the_app or self.view.decided or fight.round > last_round:
                return None
            self.submit(AUTO)
            if session.fight == fight and not session.asking:
                return None
        if menu := self.question():
            menu.offers = [structs.replace(o, then=partial(go_on, o)) for o in menu.offers]
        return menu


def _dice_menu() -> Menu:
    offers = [
        Offer("n", "nobody", act("real", who="nobody"), "the app rolls"),
        Offer("p", "players", act("real", who="players"), "the app rolls for NPCs"),
        Offer("e", "everyone", act("real", who="everyone"), "the app rolls nothing"),
    ]
    note = "For one combatant, use their wounds screen (i)."
    return Menu("Who types real dice?", offers, note=note)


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
        self._ended = self.session.rehearse(self._ending)

    def offers(self) -> list[Offer]:
        fight = self.session.fight
        winners = partial(choice_menu, "Who won?", [*fight.sides(), NOBODY], self._choose)
        found = [
            Offer("enter", "end and settle", self._ending, bar=True),
            Offer("w", "winner", winners, "name another side, or nobody", bar=True),
        ]
        fled = [who for who in fight.combatants if who.player and who.state == "fled"]
        if fled and self.game.turns.rewards:
            include = partial(self._choose, None)
            menu = partial(combatant_menu, "Who shares in the victory?", fled, include)
            found.append(Offer("f", f"{self.game.turns.rewards} for the fled", menu, bar=True))
        return [*found, Offer("escape", "keep fighting", self.shell.back, bar=True)]

    def key(self, key: str) -> bool:
        return not self.prompts and self._cursor.key(key, len(self._ended.combatants))

    def body(self, width: int, height: int) -> list[Line]:
        note = Span("Nothing is settled until you press Enter.", "warning")
        return result_lines(View(self.game, self._ended), note, self._cursor, width, height)
