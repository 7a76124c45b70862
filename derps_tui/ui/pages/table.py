"""The referee's page for a shared table: who is at it, who is asking, and what they may see."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.core.language import quoted
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.text import counted
from derps_tui.export.documents import sheet_document
from derps_tui.games import game_named
from derps_tui.play import sources
from derps_tui.play.session import Session
from derps_tui.play.table import admitting
from derps_tui.play.table.folder import shell_word
from derps_tui.play.table.guests import Guest
from derps_tui.play.table.host import Host, left_open
from derps_tui.ui.browser import Browser
from derps_tui.ui.layout import document_lines, pad, paragraph, rule
from derps_tui.ui.shell import Shell


def host_at(shell: Shell, session: Session, folder: str) -> Host:
    """One table at a time. Its seats stay, and ask to join the new fight."""
    session.asks = sources.people_answer
    host = Host(session, folder)
    if isinstance(shell.host, Host):
        shell.host.stop()
    shell.host = host.start()
    if host.advice:
        shell.warn(" ".join(host.advice))
    return host


def host_of(shell: Shell, session: Session) -> Host | None:
    host = shell.host
    if isinstance(host, Host) and host.serving and host.fight_id == session.header.id:
        return host
    return None


def resume(shell: Shell, session: Session) -> None:
    """Coming back to a fight comes back to its table."""
    if host := host_of(shell, session):
        session.saved = host.wake
    elif folder := left_open(session):
        host_at(shell, session, folder)


def open_table(shell: Shell, session: Session) -> Menu | None:
    def start(folder: str) -> None:
        if not folder:
            raise Refusal("Name a folder, such as /srv/derps/friday.")
        shell.open(TablePage(shell, session, host_at(shell, session, folder)))
        shell.notice = None  # the page gives the same advice

    if host := host_of(shell, session):
        shell.open(TablePage(shell, session, host))
        return None
    last = session.header.table.folder if session.header.table else ""
    return Menu(
        "Share this fight in which folder?",
        typed=start,
        text=str(shell.host.table.path) if isinstance(shell.host, Host) else last,
        note="A new folder that the players' group can reach, such as /srv/derps/friday.",
    )


def at_a_glance(shell: Shell, session: Session) -> str:
    """For the tracker: whose player is up, and how the table stands."""
    if not (host := host_of(shell, session)):
        return ""
    if waiting := host.waiting():
        return f"{counted(len(waiting), 'player')} asking for a seat: H"
    if player := admitting.player_up(session, host.guests):
        return player
    here = [g for g in host.guests.values() if admitting.standing(session, g) == "seated"]
    return f"table: {len(here)} seated"


class TablePage(Browser[Guest]):
    title = "Shared table"
    empty = "Nobody has asked for a seat yet. Those who only watch need none."

    def __init__(self, shell: Shell, session: Session, host: Host) -> None:
        self.session, self.host = session, host
        super().__init__(shell)
        self._go_to_waiting()

    def _go_to_waiting(self) -> None:
        if waiting := self.host.waiting():
            self.select(waiting[0])

    def watched(self) -> list[Path]:
        return self.session.watched()

    def load(self) -> Sequence[Guest]:
        self.session.refresh()
        return sorted(self.host.guests.values(), key=lambda guest: not guest.present)

    def name(self, item: Guest) -> str:
        return item.title

    def list_width(self, width: int) -> int:
        return min(50, width // 2)

    def row(self, item: Guest, width: int) -> Line:
        state = admitting.standing(self.session, item)
        role = {"seated": "good", "asking": "key", "faulty": "warning"}.get(state, "dim")
        who = admitting.seated(self.session.fight, item.key)
        dice = ", own dice" if who and who.real_dice else ""
        return [Span(pad(item.title, width - 17) + " "), Span(state + dice, role)]

    def pane(self, item: Guest, width: int) -> list[Line]:
        if not (sheet := item.sheet):
            raise Refusal(item.fault)
        game = game_named(sheet.game)
        lines = document_lines(
            sheet_document(game, sheet, self.shell.campaign.library(game)), width
        )
        if not admitting.seated(self.session.fight, item.key) and (
            known := admitting.namesake(self.session, sheet)
        ):
            taking = f"Would play the {known.name} already in this fight, as they stand."
            lines[:0] = paragraph(taking, width, "warning")
        return lines

    def status(self, width: int) -> list[Line]:
        terms = self.session.header.table
        seen = "figures" if terms and terms.numbers else "health in words"
        joining = f"derps join {shell_word(self.host.table.path)} --character NAME"
        lines = [rule(width), *paragraph(f"Players run: {joining}", width)]
        lines += paragraph(f"They see the foes' {seen}, and nothing hidden.", width, "dim")
        return lines + [line for a in self.host.advice for line in paragraph(a, width, "warning")]

    def offers(self) -> list[Offer]:
        session, guest, found = self.session, self.current, []
        if not (terms := session.header.table):
            return []
        if guest:
            who, barred = admitting.seated(session.fight, guest.key), guest.key in terms.barred
            if guest.sheet and (barred or not who):
                found.append(Offer("enter", "admit", partial(self._admit, [guest]), bar=True))
            if who and not barred:
                label = "app's dice" if who.real_dice else "own dice"
                line = f"{quoted(who.name)}: set rolls {'app' if who.real_dice else 'real'}"
                found.append(Offer("d", label, line, "who rolls for them", True, id="own dice"))
            if not barred:
                bar = partial(admitting.bar, session, guest.key)
                about = "they can still watch; their character stays"
                found.append(Offer("X", "remove" if who else "turn away", bar, about, True))
        if len(waiting := self.host.waiting()) > 1:
            found.append(Offer("a", "admit all", partial(self._admit, waiting), bar=True))
        numbers = partial(admitting.change_terms, session, numbers=not terms.numbers)
        return [
            *found,
            Offer("n", "words" if terms.numbers else "numbers", numbers, "for foes' health", True),
            Offer("C", "close the table", self._close, "stop sharing this fight", bar=True),
            *super().offers(),
        ]

    def run(self, line: str) -> None:
        self.session.submit(line)

    def _admit(self, guests: list[Guest]) -> None:
        for guest in guests:
            self.session.refresh()
            admitting.admit(self.session, guest)
        self.host.step()
        self._go_to_waiting()
        if not self.host.waiting():
            self.shell.back()

    def _close(self) -> None:
        admitting.change_terms(self.session, closed=True)
        self.host.stop()
        self.shell.back()
        self.shell.tell("The table is closed.")
