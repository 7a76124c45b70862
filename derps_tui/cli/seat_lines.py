"""Line mode for a player at a shared table."""

import threading
from random import Random
from typing import ClassVar, TextIO

from derps_tui.cli.conversation import Conversation
from derps_tui.cli.line_mode import each_line
from derps_tui.cli.narrator import Aside, whose_turn
from derps_tui.core.actions import Verb, open_to_seats
from derps_tui.core.errors import Refusal
from derps_tui.core.text import listed
from derps_tui.export.documents import sheet_document
from derps_tui.export.text import as_text
from derps_tui.kit.menu import Offer
from derps_tui.multiplayer.folder import BEAT_S
from derps_tui.multiplayer.seat import Seat
from derps_tui.play import characters


class SeatConversation(Conversation):
    reminders: ClassVar = {"odds COMMAND": "The exact chance of a roll, where you may know it."}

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
        return self.seat.position, self._present

    def news(self) -> list[str]:
        self._present = self.seat.host_present
        return [*super().news(), *filter(None, [self.seat.take_notices()])]

    def verbs(self) -> list[Verb]:
        return [verb for verb in super().verbs() if open_to_seats(verb)]

    def offers(self) -> list[Offer]:
        return super().offers() if self.seat.place.verbs else []

    def announce(self) -> None:
        seat, before = self.seat, self._call
        self._call = seat.call()
        if self._menu or not (situation := seat.situation()):
            if self._call and self._call != before:
                self.say("\aIt is your turn.")
            super().announce()
            return
        self._likely, whose = None, whose_turn(seat.view)
        self.say(whose, *[situation] * (situation.rstrip(".") not in whose))

    def _bring(self, name: str) -> None:
        campaign = self.seat.campaign
        if not name:
            names = listed(campaign.character_names(self.seat.view.game), "or")
            raise Refusal(f"Say whom: {names}." if names else "You have nobody yet. Type new.")
        self.seat.bring(campaign.sheets.locate(name.strip('"')))

    def _roll_one(self, name: str) -> None:
        campaign, game, random = self.seat.campaign, self.seat.view.game, Random()
        name = name.strip('"') or characters.random_name(campaign, random)
        sheet = characters.from_options(campaign, game, name, {}, random)
        path = campaign.sheets.create(sheet)
        self.say(as_text(sheet_document(game, sheet, campaign.library(game))))
        self.seat.bring(path)
