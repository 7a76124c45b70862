"""Line mode for a player at a shared table."""

import threading
from random import Random
from typing import TextIO

from derps_tui.cli import narration
from derps_tui.cli.conversation import Aside, Conversation
from derps_tui.cli.line_mode import each_line
from derps_tui.core.errors import Refusal
from derps_tui.core.language import Verb
from derps_tui.core.menu import Offer
from derps_tui.core.text import listed
from derps_tui.export.documents import sheet_document
from derps_tui.export.text import as_text
from derps_tui.play import characters
from derps_tui.play.table import rights, seat_keys
from derps_tui.play.table.folder import BEAT_S
from derps_tui.play.table.seat import Seat


class SeatConversation(Conversation):
    reminders = {"odds COMMAND": "The exact chance of a roll, where you may know it."}

    def __init__(self, seat: Seat, out: TextIO) -> None:
        super().__init__(seat, out)
        self.seat = seat
        self._call: object = None
        self._present = seat.host_present
        self.asides += [
            Aside("bring NAME", "Ask to play one of your characters.", self._bring),
            Aside("new [NAME]", "Roll a character now, and ask to play them.", self._roll_one),
        ]

    def run_script(self) -> None:
        def take(line: str) -> None:
            self.say(*self.news())
            if not self.aside(line):
                self.obey(line)
            self.say(*self.news())

        def stay_present() -> None:
            while not done.wait(BEAT_S):
                self.seat.pulse()

        done = threading.Event()
        threading.Thread(target=stay_present, daemon=True).start()
        self.look()
        try:
            each_line(take)
        finally:
            done.set()
        self.say(*filter(None, [self.seat.take_notices(), self.seat.situation()]))

    def pulse(self) -> object:
        return self.seat.pulse()

    def position(self) -> object:
        seat = self.seat
        place = seat.key, seat.place.state, seat.place.fault
        return seat.view.id, seat.view.moment, place, self._present

    def news(self) -> list[str]:
        self._present = self.seat.host_present
        return [*super().news(), *filter(None, [self.seat.take_notices()])]

    def verbs(self) -> list[Verb]:
        return [verb for verb in super().verbs() if rights.open_to_seats(verb)]

    def offers(self) -> list[Offer]:
        seat = self.seat
        able = seat.place.state == "seated" and not seat.view.sight.waiting
        return seat_keys.own_offers(seat, super().offers()) if able else []

    def announce(self) -> None:
        seat, before = self.seat, self._call
        self._call = seat.call()
        if self._menu or not (situation := seat.situation()):
            if self._call and self._call != before:
                self.say("\aIt is your turn.")
            super().announce()
            return
        self._likely, whose = None, narration.whose_turn(seat)
        self.say(whose, *[situation] * (situation.rstrip(".") not in whose))

    def look(self, name: str = "", players: bool = False) -> None:
        super().look(name, self.seat.in_words)

    def _bring(self, name: str) -> None:
        campaign = self.seat.campaign
        if not name:
            names = listed(campaign.character_names(self.seat.game), "or")
            raise Refusal(f"Say whom: {names}." if names else "You have nobody yet. Type new.")
        self.seat.bring(campaign.sheets.locate(name.strip('"')))

    def _roll_one(self, name: str) -> None:
        campaign, game, random = self.seat.campaign, self.seat.rules, Random()
        name = name.strip('"') or characters.random_name(campaign, random)
        sheet = characters.from_options(campaign, game, name, {}, random)
        path = campaign.sheets.create(sheet)
        self.say(as_text(sheet_document(game, sheet, campaign.library(game))))
        self.seat.bring(path)
