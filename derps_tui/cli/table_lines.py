"""Line mode's commands for the referee of a shared table. Scripts have them too."""

from derps_tui.cli.narrator import Aside, Narrator
from derps_tui.core.errors import Refusal
from derps_tui.core.text import find, fold
from derps_tui.multiplayer import admitting
from derps_tui.multiplayer.folder import shell_word
from derps_tui.multiplayer.guests import Guest
from derps_tui.multiplayer.host import Host, admit_all, host_table, what_changed
from derps_tui.play.session import Session


class TableCommands:
    def __init__(self, narrator: Narrator, session: Session, host: Host | None) -> None:
        self.say, self.session, self.host = narrator.say, session, host
        narrator.asides += [
            Aside("table [FOLDER|close]", "Share the fight, or list the seats.", self._table),
            Aside("admit [WHO]", "Seat one player, or all who are asking.", self._admit),
            Aside("unseat WHO", "Remove a seat. Their character stays.", self._unseat),
            Aside("numbers on|off", "Show players the foes' figures.", self._numbers),
        ]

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
            self.host = host_table(self.session, folder.strip('"'), self.host)
        host = self._hosting()
        self.say(f"Players run: derps join {shell_word(host.table.path)}", *host.advice)
        for guest in host.guests.values():
            about = guest.fault
            if sheet := guest.sheet:
                game = self.session.game
                about = game.characters.summary(sheet, self.session.campaign.library(game))
            self.say(f"{guest.title}: {admitting.standing(self.session, guest)}. {about}")
            self.say(*filter(None, [what_changed(self.session, guest)]))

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
        self.say(*admit_all(self.session, guests))

    def _unseat(self, name: str) -> None:
        guest = self._guest(name)
        admitting.bar(self.session, guest.key)
        self.say(f"{guest.title} can now only watch.")

    def _numbers(self, choice: str) -> None:
        numbers = find(choice, ["on", "off"], "choice") == "on"
        admitting.change_terms(self.session, numbers=numbers)
        self.say(f"Players see the foes' {'figures' if numbers else 'health in words'}.")
