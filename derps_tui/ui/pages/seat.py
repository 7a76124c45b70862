"""The tracker as a player has it: the same fight and keys, less all that is the referee's."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from derps_tui.core.actions import Verb, open_to_seats
from derps_tui.games import screens_of
from derps_tui.kit.layout import filled, paragraph, rule
from derps_tui.kit.menu import Menu, Offer, Reply
from derps_tui.kit.spans import Line, Span
from derps_tui.multiplayer.seat import Seat
from derps_tui.ui import pages
from derps_tui.ui.menus import roll_offer, yielding_offers
from derps_tui.ui.pages.tracker import Tracker
from derps_tui.ui.shell import AppShell


class SeatPage(Tracker):
    is_home = True  # so that a stray Esc does not leave the table

    def __init__(self, shell: AppShell, seat: Seat) -> None:
        self.seat, self._fight_id = seat, seat.posted.id
        self._call: object = None
        super().__init__(shell, seat)
        self.reload()

    def header(self) -> tuple[Line, Line]:
        left, right = super().header()
        seat = self.seat
        if not seat.host_present:
            return left, [*right[:-1], Span("  referee away ", "warning")]
        playing = seat.me.name if seat.me and seat.place.state == "seated" else "watching"
        return left, [*right[:-1], Span(f"  {playing} ", "key" if seat.me else "dim")]

    def pulse(self) -> object:
        return self.seat.pulse()

    def close(self) -> None:
        self.seat.leave()

    def reload(self) -> None:
        seat = self.seat
        if seat.key:
            super().reload()
        elif seat.refresh():  # a menu of characters can stay open
            self.changed()
        self.shell.bell |= self._newly_called()
        self.pass_on_warnings()

    def report(self) -> None:
        super().report()
        self._newly_called()  # no bell for someone who has just pressed a key

    def changed(self) -> None:
        super().changed()
        if self._fight_id != self.seat.posted.id:
            self._fight_id, self.board = self.seat.posted.id, screens_of(self.game).board(self)

    def _newly_called(self) -> bool:
        before, self._call = self._call, self.seat.call()
        return bool(self._call) and self._call != before

    def pass_on_warnings(self) -> None:
        if notice := self.seat.take_notices():
            (self.shell.warn if self.seat.warnings else self.shell.tell)(notice)

    # Keys

    def current_offers(self) -> list[Offer]:
        place, found = self.seat.place, self.board.offers()
        if place.verbs:
            found = [*self.game_offers(), *found, self.line_offer(), roll_offer(self.seat.scene())]
            found += yielding_offers(self.seat.scene()) if "surrender" in place.verbs else []
        elif place.state == "waiting":
            about = "bring one of your characters, or roll one now"
            found.append(Offer("c", "play a character", self._characters, about, bar=True))
        return [*found, *self.wounds_offers(), self.tables_offer()]

    def question(self, after: Callable[[], Reply] = lambda: None) -> Menu | None:
        menu, asking = super().question(after), self.seat.asking
        if menu and asking and (asking.so_far or not asking.action):
            menu.extras = [offer for offer in menu.extras if offer.key != "u"]
        return menu

    def verbs(self) -> list[Verb]:
        return [verb for verb in super().verbs() if self.seat.me and open_to_seats(verb)]

    def _characters(self) -> Menu | None:
        campaign = self.seat.campaign
        if not (paths := campaign.character_paths(self.game)):
            self._roll_one()
            return None
        offers = [Offer("", campaign.sheets.name_in(p), partial(self._bring, p)) for p in paths]
        return Menu("Play whom?", [*offers, Offer("", "a new character", self._roll_one)])

    def _roll_one(self) -> None:
        self.shell.visit(pages.wizard.Wizard, Random(self.shell.seed), self._bring, self.game.id)

    def _bring(self, path: Path) -> None:
        self.seat.bring(path)
        self.report()

    # Drawing

    def status(self, width: int) -> list[Line]:
        seat, likely = self.seat, self.likely()
        if (situation := seat.situation()) and not (likely and seat.host_present):
            role = "" if seat.host_present else "warning"
            return [rule(width), *filled(paragraph(situation, width, role), 2)]
        if self.view.fight.over:
            return []
        lines = super().status(width)[1:] if likely or self.view.fight.free else filled([], 2)
        return [rule(width, "Your turn" if seat.called else ""), *lines]
