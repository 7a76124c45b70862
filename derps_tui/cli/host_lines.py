"""Line mode for a referee, who may be hosting a table."""

from typing import TextIO

from derps_tui.cli.conversation import Aside, Conversation
from derps_tui.core.errors import Refusal
from derps_tui.core.text import find, fold
from derps_tui.play.session import Session
from derps_tui.play.table import admitting
from derps_tui.play.table.folder import shell_word
from derps_tui.play.table.guests import Guest
from derps_tui.play.table.host import Host


class HostConversation(Conversation):
    def __init__(self, session: Session, out: TextIO, host: Host | None) -> None:
        super().__init__(session, out)
        self.host = host
        self.asides += [
            Aside("table [FOLDER|close]", "Share the fight, or list the seats.", self._table),
            Aside("admit [WHO]", "Seat one player, or all who are asking.", self._admit),
            Aside("unseat WHO", "Remove a seat. Their character stays.", self._unseat),
            Aside("numbers on|off", "Show players the foes' figures.", self._numbers),
        ]

    def pulse(self) -> object:
        return self.host and self.host.changes

    def news(self) -> list[str]:
        from_table = self.host.take_news() if self.host else ""
        hint = " Type admit, or table to look first." if self.host and self.host.waiting() else ""
        return super().news() + [from_table + hint] * bool(from_table)

    def announce(self) -> None:
        super().announce()
        if self.host and (player := admitting.player_up(self.session, self.host.guests)):
            self.say(f"{player}.")

    def _hosting(self) -> Host:
        if not (self.host and self.host.serving):
            raise Refusal("This fight is not at a shared table. Share it with: table FOLDER")
        self.host.step()
        self.session.refresh()
        return self.host

    def _table(self, folder: str) -> None:
        if folder.lower() == "close":
            host = self._hosting()
            admitting.change_terms(self.session, closed=True)
            host.stop()
            self.say("The table is closed.")
            return
        if folder:
            earlier, self.host = self.host, Host(self.session, folder.strip('"')).start()
            if earlier:
                earlier.stop()
        host = self._hosting()
        self.say(f"Players run: derps join {shell_word(host.table.path)}", *host.advice)
        for guest in host.guests.values():
            about = guest.fault
            if sheet := guest.sheet:
                game = self.session.game
                about = game.summary(sheet, self.session.campaign.library(game))
            self.say(f"{guest.title}: {admitting.standing(self.session, guest)}. {about}")

    def _guest(self, name: str) -> Guest:
        """By their character's name or their own."""
        guests = list(self._hosting().guests.values())
        if len(theirs := [guest for guest in guests if fold(guest.user) == fold(name)]) == 1:
            return theirs[0]
        named = [g for g in guests if g.sheet and fold(g.sheet.name) == fold(name)]
        return find(name, named or guests, "seat", lambda guest: guest.title)

    def _admit(self, name: str) -> None:
        everyone = name.lower() in ("", "all")
        if not (guests := self._hosting().waiting() if everyone else [self._guest(name)]):
            raise Refusal("Nobody is asking for a seat.")
        for guest in guests:
            admitting.admit(self.session, guest)

    def _unseat(self, name: str) -> None:
        guest = self._guest(name)
        admitting.bar(self.session, guest.key)
        self.say(f"{guest.title} can now only watch.")

    def _numbers(self, choice: str) -> None:
        numbers = find(choice, ["on", "off"], "choice") == "on"
        admitting.change_terms(self.session, numbers=numbers)
        self.say(f"Players see the foes' {'figures' if numbers else 'health in words'}.")
