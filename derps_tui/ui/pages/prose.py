"""The editor for notes and descriptions. Leaving it saves, and a draft covers a dropped line."""

from contextlib import suppress
from functools import partial

from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean_prose, counted
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.page import Page
from derps_tui.kit.spans import Line, Span
from derps_tui.storage.drafts import DraftFile
from derps_tui.ui import outside_editor
from derps_tui.ui.prose_area import ProseArea
from derps_tui.ui.shell import AppShell

MARGIN, WIDEST, LONGEST = 2, 96, 100_000


class ProseEditor(Page):
    shell: AppShell
    takes_text = takes_prose = takes_documents = True

    def __init__(self, shell: AppShell, menu: Menu) -> None:
        super().__init__(shell)
        self.title, self._menu, self._opener = menu.title, menu, shell.page
        self._area, self._saved = ProseArea(menu.text), False
        self._area.move_cursor(self._area.document.end)
        subject = ascii([self._opener.watched()[:1], menu.title])
        self._file = DraftFile(shell.campaign.folder, subject, str)
        if (draft := self._file.read()) not in (None, menu.text):
            self._area.rewrite(draft or "")
            shell.tell("This is what you last typed, which was never saved. ^r reverts.")

    def key(self, key: str) -> bool:
        self.busy = True
        return self._area.press(key) or key == "backspace"

    def paste(self, text: str) -> None:
        self._check_room(len(text) + len(self._area.text))
        self._area.write(text)
        self.busy = True

    def _check_room(self, length: int) -> None:
        if length > LONGEST:
            raise Refusal(f"That is too long: the editor holds {LONGEST:,} characters.")

    def work(self) -> bool:
        self.busy = False
        if self._area.text == self._menu.text:
            self._file.discard()
        else:
            with suppress(Refusal):  # it can still be saved
                self._file.keep(self._area.text)
        return False

    def _save(self) -> None:
        """A refusal leaves the editor open, and the draft in place."""
        self.work()
        menu, text = self._menu, clean_prose(self._area.text)
        if text != clean_prose(menu.text) and menu.typed:
            self._opener.reload()
            self.shell.choose(Offer("", "", partial(menu.typed, text)), self._opener)
        elif menu.cancel:
            menu.cancel()
        self._saved = True
        self._file.discard()

    def _done(self) -> None:
        self._save()
        self.shell.back()

    def close(self) -> None:
        if not self._saved:
            with suppress(Refusal):
                self._save()

    def _outside(self, editor: str) -> None:
        def edit() -> None:
            text = outside_editor.edited(self._area.text, editor)
            self._check_room(len(text))
            self._area.rewrite(text)
            self.busy = True

        self.work()
        self.shell.errand = edit

    def offers(self) -> list[Offer]:
        revert = partial(self._area.rewrite, self._menu.text)
        found = [
            Offer("escape", "save and close", self._done, bar=True),
            Offer("ctrl+z", "undo", self._area.undo, bar=True),
            Offer("ctrl+y", "redo", self._area.redo, bar=True),
            Offer("ctrl+r", "revert", revert, "back to what is saved", bar=True),
        ]
        if editor := outside_editor.command():
            found.append(
                Offer("ctrl+o", "your editor", partial(self._outside, editor), editor, True)
            )
        return [*found, Offer("ctrl+s", "save", self._done, "and close")]

    def bar_keys(self, offers: list[Offer]) -> list[Offer]:
        return [offer for offer in offers if offer.bar]

    def header(self) -> tuple[Line, Line]:
        words = counted(len(self._area.text.split()), "word")
        return [Span(f" {self.title}", "title")], [Span(f" {words} ", "dim")]

    def body(self, width: int, height: int) -> list[Line]:
        area, margin = self._area, Span(" " * MARGIN)
        lines = [[margin, *line] for line in area.lines(min(WIDEST, width - 4), height - 2)]
        if not area.text:
            lines[0][2:] = [Span("Enter starts a new line.", "dim")]
        below = area.wrapped_document.height - area.top - len(lines)
        top = [Span(f" ↑ {area.top} more", "key")] * bool(area.top)
        return [top, *lines, [Span(f" ↓ {below} more", "key")] * bool(below)]
