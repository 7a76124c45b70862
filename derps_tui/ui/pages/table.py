"""The referee's page for a shared table: who is at it, who is asking, and what they may see."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.text import counted
from derps_tui.export.documents import sheet_document
from derps_tui.games import game_named
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import document_lines, pad, paragraph, rule
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.spans import Line, Span
from derps_tui.multiplayer import admitting
from derps_tui.multiplayer.folder import shell_word
from derps_tui.multiplayer.guests import Guest
from derps_tui.multiplayer.host import Host, admit_all, host_table, last_table, what_changed
from derps_tui.play import sources
from derps_tui.play.session import Session
from derps_tui.ui.shell import AppShell


def host_at(shell: AppShell, session: Session, folder: str | None) -> None:
    """The seats of an earlier table stay, and ask to join the new fight."""
    session.asks = sources.people_answer
    if (host := host_table(session, folder, shell.host)) and host is not shell.host:
        shell.host = host
        if host.advice:
            shell.warn(" ".join(host.advice))


def host_of(shell: AppShell, session: Session) -> Host | None:
    return shell.host if shell.host and shell.host.hosts(session) else None


def open_table(shell: AppShell, session: Session) -> Menu | None:
    def start(folder: str) -> None:
        if not folder:
            raise Refusal("Name a folder, such as /srv/derps/friday.")
        host_at(shell, session, folder)
        open_table(shell, session)
        shell.notice = None  # the page gives the same advice

    if host := host_of(shell, session):
        shell.visit(TablePage, session, host)
        return None
    text = str(shell.host.table.path) if shell.host else last_table(session)
    note = "A new folder that the players' group can reach, such as /srv/derps/friday."
    return Menu("Share this fight in which folder?", typed=start, text=text, note=note)


def at_a_glance(shell: AppShell, session: Session) -> str:
    """For the tracker: whose player is up, and how the table stands."""
    if not (host := host_of(shell, session)):
        return ""
    if waiting := host.waiting():
        return f"{counted(len(waiting), 'player')} asking for a seat: H"
    here = [g for g in host.guests.values() if admitting.standing(session, g) == "seated"]
    return admitting.player_up(session, host.guests) or f"table: {len(here)} seated"


class TablePage(Browser[Guest]):
    shell: AppShell
    title = "Shared table"
    empty = "Nobody has asked for a seat yet. Those who only watch need none."

    def __init__(self, shell: AppShell, session: Session, host: Host) -> None:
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
        aside = ", own dice" if who and who.real_dice else ""
        if admitting.differences(self.session, item):
            aside, role = ", changed", "warning"
        return [Span(pad(item.title, width - 17) + " "), Span(state + aside, role)]

    def pane(self, item: Guest, width: int) -> list[Line]:
        if not (sheet := item.sheet):
            raise Refusal(item.fault)
        game = game_named(sheet.game)
        document = sheet_document(game, sheet, self.shell.campaign.library(game))
        lines = document_lines(document, width)
        seated = admitting.seated(self.session.fight, item.key)
        if not seated and (known := admitting.namesake(self.session, sheet)):
            taking = f"Would play the {known.name} already in this fight, as they stand."
            lines[:0] = paragraph(taking, width, "warning")
        if changed := what_changed(self.session, item):
            lines[:0] = paragraph(changed, width, "warning")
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
            admit = partial(self._admit, [guest])
            if guest.sheet and (barred or not who):
                found.append(Offer("enter", "admit", admit, bar=True))
            elif admitting.differences(session, guest):
                found.append(Offer("enter", "accept the changes", admit, bar=True, id="admit"))
            if who and not barred:
                label = "app's dice" if who.real_dice else "own dice"
                rolls = act("set", who, field="rolls", value="app" if who.real_dice else "real")
                found.append(Offer("d", label, rolls, "who rolls for them", True, id="own dice"))
            if not barred:
                bar = partial(admitting.bar, session, guest.key)
                about = "they can still watch; their character stays"
                found.append(Offer("X", "remove" if who else "turn away", bar, about, True))
        if waiting := self.host.waiting():
            everyone = partial(self._admit, waiting)
            found.append(Offer("a", "admit all", everyone, bar=len(waiting) > 1))
        numbers = partial(admitting.change_terms, session, numbers=not terms.numbers)
        return [
            *found,
            Offer("n", "words" if terms.numbers else "numbers", numbers, "for foes' health", True),
            Offer("C", "close the table", self._close, "stop sharing this fight", bar=True),
            *super().offers(),
        ]

    def run(self, action: Action) -> None:
        self.session.submit(action)

    def _admit(self, guests: list[Guest]) -> None:
        accepted = admit_all(self.session, guests)
        self.host.step()
        self._go_to_waiting()
        if not self.host.waiting():
            self.shell.back()
        if accepted:
            self.shell.warn(" ".join(accepted))

    def _close(self) -> None:
        admitting.change_terms(self.session, closed=True)
        self.host.stop()
        self.shell.back()
        self.shell.tell("The table is closed.")
