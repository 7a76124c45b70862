"""The tracker with the referee's keys: their word, the app's play, and the pages beyond."""

from functools import partial
from pathlib import Path
from typing import Any

from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.forecast.playbooks import can_forecast
from derps_tui.games import screens_of
from derps_tui.kit.layout import paragraph, rule
from derps_tui.kit.menu import Menu, Offer, Reply
from derps_tui.kit.spans import Line, Span
from derps_tui.play import opening, sources
from derps_tui.play.session import Session
from derps_tui.ui import menus, pages
from derps_tui.ui.pages.fight_page import RefereePage
from derps_tui.ui.pages.tracker import Tracker
from derps_tui.ui.shell import AppShell

AUTO = Action("auto")


class RefereeTracker(Tracker, RefereePage):
    def __init__(self, shell: AppShell, session: Session) -> None:
        session.asks = sources.people_answer
        self._brawling: Menu | None = None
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
            explore = Offer(
                "G", "explore", Action("explore"), "go on from here, with no turns", True
            )
            found = [home, explore, *self.undo_offers(), *self.game_offers()]
        else:
            found = self._running_offers()
        if fight.over or fight.free:
            found[1:1] = filter(None, [screens_of(self.game).looting(session.scene(), lambda a: a)])
        if session.last and session.last.result:
            found[1:1] = pages.table_results.offers(self, session.last.result)
        pause = fight.over or fight.phase in self.game.turns.rolled_phases[:1]  # between rounds
        notes = "the room's, the actor's, the place's and everyone's"
        journal = "read or search the whole campaign's log"
        exports = "the round's report, a recap, a sheet or the rules: for Discord, or to print"
        table = "share the fight with players, and admit them"
        history = "the whole log; jump to any step"
        return [
            *found,
            Offer("O", "notes", self._notes, notes, bar=bool(fight.notes)),
            *self.wounds_offers(),
            self.line_offer(),
            Offer("H", "table", lambda: pages.table.open_table(shell, session), table),
            *self._app_offers(),
            self.tables_offer(),
            Offer("x", "export", lambda: shell.visit(pages.export.Export, session), exports, pause),
            Offer("y", "history", lambda: shell.visit(pages.history.History, session), history),
            Offer("J", "journal", lambda: shell.visit(pages.journal.Journal), journal),
            menus.roll_offer(session.scene()),
            menus.note_offer(),
        ]

    def _running_offers(self) -> list[Offer]:
        scene, fight, first = self.session.scene(), self.view.fight, []
        ends = not fight.free or fight.kind == "fight"
        if not fight.combatants:
            whom = "to the party" if fight.free else "to the fight"
            first = [Offer("enter", f"Add someone {whom}", self._add)]
        own = [*self.board.offers(), *self.game_offers()]
        if fight.free:
            from derps_tui.controls import exploring

            own = exploring.offers(scene, own, self._newcomers(), self._brawl)
        elif fight.combatants and self.view.decided:
            left = f"only {sides[0]}" if (sides := fight.sides_standing()) else "nobody"
            first = [Offer("enter", f"End the fight: {left} left standing", self._end)]
        return [
            *first,
            *own,
            *self.undo_offers(),
            *menus.fiat_offers(scene, self._add),
            *menus.yielding_offers(scene),
            *[Offer("e", "end", self._end, "end the fight, and settle the sheets")] * ends,
            Offer("D", "real dice", _dice_menu, "say who types their own dice"),
        ]

    def _add(self) -> Menu:
        menu = menus.adding(self.session.scene())
        if names := opening.newcomers(self.shell.campaign, self.view.fight):
            everyone = partial(self.run_each, [act("add", name=name) for name in names])
            menu.extras = [Offer("tab", "everyone", everyone)]
        return menu

    def _app_offers(self) -> list[Offer]:
        fight, who, found = self.view.fight, self.view.turn, []
        if self.game.tactics and (who or fight.phase in self.game.turns.rolled_phases):
            about = "the app plays up to the next player's turn"
            found += [
                Offer("N", "NPCs", self._play_npcs, about, bar=bool(who and not who.player)),
                Offer("A", "auto", AUTO, "the app plays this turn"),
            ]
        if not (fight.over or fight.free):
            about = "who is likely to win from here"
            found.append(Offer("%", "forecast", self._forecast, about, can_forecast(self.game)))
        return found

    # Between battles

    def _newcomers(self) -> list[str]:
        fight = self.view.fight
        return opening.newcomers(self.shell.campaign, fight) if fight.kind == "adventure" else []

    def _brawl(self) -> Menu:
        self._brawling = menus.adding(self.session.scene(), "Fight whom?", sheets_too=False)
        return self._brawling

    def run(self, action: Action) -> Reply:
        """Those who are added for a brawl are fought at once."""
        brawl = action.verb == "add" and self.prompts and self.prompts[0].menu is self._brawling
        reply = super().run(action)
        if brawl and not (reply or self.session.asking or self.view.decided):
            self.prompts.clear()
            return Action("fight")
        return reply

    def reload(self) -> None:
        super().reload()
        if self.view.fight.free:  # there may be a new sheet, or a new place
            self.forget_offers()

    def drawn_from(self) -> object:
        return self.view

    def watched(self) -> list[Path]:
        sheets = [self.shell.campaign.sheets.folder] * (self.view.fight.kind == "adventure")
        return [*super().watched(), *sheets]

    # Drawing

    def status(self, width: int) -> list[Line]:
        lines = super().status(width)
        invite = next((offer for offer in self.offers() if offer.label == "invite"), None)
        if invite and not self.table_note():
            lines[0] = rule(width, self.waiting_note(), "dim", f"{invite.detail}: {invite.key}")
        return lines

    def below(self, width: int, height: int) -> list[Line]:
        """The notes stand in the log's place until it has a line, and above it between battles."""
        fight = self.view.fight
        told = super().below(width, height)
        rooms = [room for room in self.view.game.showing.here(fight) if room.facts]
        key = " ".join(f"{r.heading}: {' '.join(line for _, line in r.facts)}" for r in rooms)
        if not (key or fight.notes) or not (fight.free or len(told) == 1):
            return told
        prose = paragraph(" ".join((key or fight.notes).split()), width, "" if key else "dim")
        if len(told) == 1:
            return [*told, *prose]
        if (rows := min(len(prose), (height - 2) * 2 // 3 if key else (height - 3) // 3)) <= 0:
            return told
        more = "O for the rest" * (rows < len(prose))
        return [rule(width, right=more), *prose[:rows], *super().below(width, height - rows - 1)]

    # The pages beyond

    def _in_view(self) -> Combatant | None:
        browsed = next(iter(self.view.lineup[self.cursor.at :]), None)
        return browsed if self.browsing else self.view.turn

    def _notes(self) -> None:
        self.shell.visit(pages.notes.Notes, self.session, self._in_view())

    def inspect(self, who: Combatant) -> None:
        self.shell.visit(pages.combatant.RefereeCombatant, self.session, who.id)

    def belongings(self) -> None:
        self.shell.visit(pages.inventory.RefereeInventory, self.session)

    def _end(self) -> None:
        self.shell.visit(pages.ending.Ending, self.session)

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
        from derps_tui.play.repeating import repeat

        session, game = self.session, self.game

        def for_the_app(fight: Fight[Any]) -> bool:
            who = game.turn(fight)
            due = not who.player if who else fight.phase in game.turns.rolled_phases
            return due and fight.round <= last_round and not game.turns.decided(fight)

        while not session.asking:
            if not for_the_app(fight := session.fight):
                return None
            if repeat(session, AUTO, for_the_app):
                self.report()
                continue
            self.submit(AUTO)
            if session.fight == fight and not session.asking:
                return None
        # A real die is a pause, not the end of the NPCs' turns.
        return self.question(partial(self._play_on, last_round))


def _dice_menu() -> Menu:
    offers = [
        Offer("n", "nobody", act("real", who="nobody"), "the app rolls"),
        Offer("p", "players", act("real", who="players"), "the app rolls for NPCs"),
        Offer("e", "everyone", act("real", who="everyone"), "the app rolls nothing"),
    ]
    note = "For one combatant, use their wounds screen (i)."
    return Menu("Who types real dice?", offers, note=note)
