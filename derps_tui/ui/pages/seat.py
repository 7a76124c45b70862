"""The tracker as a player has it: the same fight and keys, less all that is the referee's."""

from functools import partial
from pathlib import Path
from random import Random

from derps_tui.core.fight import Combatant
from derps_tui.core.language import Verb
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer
from derps_tui.play.table import rights, seat_keys
from derps_tui.play.table.seat import Seat
from derps_tui.ui import fiat_menus
from derps_tui.ui.boards import board_for
from derps_tui.ui.layout import filled, paragraph, rule
from derps_tui.ui.pages.combatant import CombatantPage
from derps_tui.ui.pages.tracker import Tracker
from derps_tui.ui.shell import Shell


class SeatPage(Tracker):
    is_home = True  # so that a stray Esc does not leave the table

    def __init__(self, shell: Shell, seat: Seat) -> None:
        self.seat, self._fight_id = seat, seat.view.id
        self._call: object = None
        self._trimmed: Menu | None = None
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

    def knows(self, who: Combatant) -> bool:
        return who.id not in self.seat.view.sight.health

    def close(self) -> None:
        self.seat.leave()

    def reload(self) -> None:
        seat = self.seat
        if seat.key:
            super().reload()
        elif seat.refresh():  # a menu of characters can stay open
            self.changed()
        self.shell.bell |= self._newly_called()
        self._pass_on_notices()

    def report(self) -> None:
        super().report()
        self._newly_called()  # no bell for someone who has just pressed a key
        self._pass_on_notices()

    def changed(self) -> None:
        super().changed()
        if self._fight_id != self.seat.view.id:
            self._fight_id, self.board = self.seat.view.id, board_for(self, self.game.id)

    def _newly_called(self) -> bool:
        before, self._call = self._call, self.seat.call()
        return bool(self._call) and self._call != before

    def _pass_on_notices(self) -> None:
        if notice := self.seat.take_notices():
            (self.shell.warn if self.seat.warnings else self.shell.tell)(notice)

    # Keys

    def _current_offers(self) -> list[Offer]:
        seat, scene = self.seat, self.seat.scene()
        found = self._board_offers()
        if seat.place.state == "seated" and not seat.view.sight.waiting:
            game = self.game
            own = game.closing_offers(scene) if seat.fight.over else game.offers(scene)
            found[:0] = seat_keys.own_offers(seat, own)
            found.append(Offer(":", "line", self._line_menu, "type the fight language", bar=True))
            found += [offer for offer in fiat_menus.log_offers() if offer.label == "roll"]
        elif seat.place.state == "waiting":
            about = "bring one of your characters, or roll one now"
            found.append(Offer("c", "play a character", self._characters, about, bar=True))
        if seat.fight.combatants:
            found.append(Offer("i", "wounds", self._inspect_menu, "someone's state", bar=True))
        tables = partial(self.shell.visit, "tables.Tables", seat.rules)
        return [*found, Offer("b", "tables", tables, "gear and rules, keeping your place")]

    def _board_offers(self) -> list[Offer]:
        """Anyone may look round the board. `_look` takes the referee's tools off its menus."""
        replies = ((o, o.then()) for o in self.board.offers() if callable(o.then))
        return [offer for offer, reply in replies if isinstance(reply, Menu) and reply.board]

    def _look(self) -> None:
        super()._look()
        menu = self.prompts[-1].menu if self.prompts else None
        if menu and menu.board and menu is not self._trimmed:
            self._trimmed, menu.extras = menu, seat_keys.own_offers(self.seat, menu.extras)

    def question(self) -> Menu | None:
        menu, asking = super().question(), self.seat.asking
        if menu and asking and (asking.so_far or not asking.line):
            menu.extras = [offer for offer in menu.extras if offer.key != "u"]
        return menu

    def _verbs(self) -> list[Verb]:
        return [verb for verb in super()._verbs() if self.seat.me and rights.open_to_seats(verb)]

    def _inspect(self, who: Combatant) -> None:
        self.shell.open(Glance(self.shell, self.seat, who.id))

    def _characters(self) -> Menu | None:
        campaign = self.seat.campaign
        paths = campaign.character_paths(self.game)
        if not paths:
            self._roll_one()
            return None
        offers = [Offer("", campaign.sheets.name_in(p), partial(self._bring, p)) for p in paths]
        return Menu("Play whom?", [*offers, Offer("", "a new character", self._roll_one)])

    def _roll_one(self) -> None:
        self.shell.visit("wizard.Wizard", Random(self.shell.seed), self._bring, self.game.id)

    def _bring(self, path: Path) -> None:
        self.seat.bring(path)

    # Drawing

    def menu_rows(self, height: int) -> int:
        self._look()  # this is asked just before a menu is drawn
        return super().menu_rows(height)

    def status(self, width: int) -> list[Line]:
        seat = self.seat
        likely = any(offer.key == "enter" for offer in self.offers())
        if (situation := seat.situation()) and not (likely and seat.host_present):
            role = "" if seat.host_present else "warning"
            return [rule(width), *filled(paragraph(situation, width, role), 2)]
        if seat.fight.over:
            return []
        lines = super().status(width)[1:] if likely else filled([], 2)
        return [rule(width, "Your turn" if seat.called else ""), *lines]

    def _results(self, width: int, height: int) -> list[Line]:
        lines = super()._results(width, height)
        lines[2] = [Span("  Each player's own sheet gets its results.", "good")]
        return lines


class Glance(CombatantPage):
    """Someone's wounds and conditions, with nothing to change them."""

    def offers(self) -> list[Offer]:
        return self._stepping_offers()

    def _mark_lines(self, who: Combatant, width: int) -> list[Line]:
        return super()._mark_lines(who, width) if who.marks else paragraph("None.", width, "dim")
