"""Textual's TextArea, never mounted: it takes each key at once, and is painted like any page."""

from functools import partial

from textual.binding import Binding
from textual.widgets import TextArea

from derps_tui.kit.field import spaced
from derps_tui.kit.layout import cells
from derps_tui.kit.spans import Line, Span

_AS_IN_A_SHELL = {
    "ctrl+b": "left", "ctrl+f": "right", "alt+b": "ctrl+left", "alt+f": "ctrl+right",
    "alt+left": "ctrl+left", "alt+right": "ctrl+right", "alt+d": "alt+delete",
    "ctrl+delete": "alt+delete", "ctrl+shift+z": "ctrl+y",
}  # fmt: skip
_ACTIONS = {
    key: binding.action
    for binding in TextArea.BINDINGS
    if isinstance(binding, Binding)
    for key in binding.key.split(",")
}
_TYPED = {"space": " ", "enter": "\n", "tab": " "}


class ProseArea(TextArea):
    columns, rows, top, _held = 76, 20, 0, ""

    @property
    def wrap_width(self) -> int:
        return self.columns

    def write(self, text: str) -> None:
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self.replace(
            "\n".join(map(spaced, lines)), *self.selection, maintain_selection_offset=False
        )

    def rewrite(self, text: str) -> None:
        """As one step that can be undone."""
        self.history.checkpoint()
        self.select_all()
        self.write(text)
        self.history.checkpoint()

    def press(self, key: str) -> bool:
        """Says whether the key was the editor's."""
        key = _AS_IN_A_SHELL.get(key, key)
        if len(key) == 1 or key in _TYPED:
            self.write(_TYPED.get(key, key))
        elif key in ("ctrl+home", "ctrl+end"):
            self.move_cursor(self.document.start if key == "ctrl+home" else self.document.end)
        elif key in ("pageup", "pagedown"):
            for _ in range(self.rows - 1):
                self.press(key.removeprefix("page"))
        elif key == "ctrl+k" and self.cursor_at_end_of_line:  # TextArea's own is a coroutine
            self.action_delete_right()
        elif key == "ctrl+k":
            self.action_delete_to_end_of_line()
        elif action := _ACTIONS.get(key):
            name, selecting, _ = action.partition("(True)")
            getattr(self, f"action_{name}")(*[True] * bool(selecting))
        else:
            return False
        return True

    # TextArea's own go through a running app's clipboard.

    def action_copy(self) -> None:
        self._held = self.selected_text or self._held

    def action_cut(self) -> None:
        self.action_copy()
        self.write("")

    def action_paste(self) -> None:
        self.write(self._held)

    def lines(self, width: int, height: int) -> list[Line]:
        wrapped, self.rows = self.wrapped_document, height
        if width != self.columns:
            wrapped.wrap(width)
            self.columns = width
        caret = wrapped.location_to_offset(self.cursor_location).y
        self.top = max(0, min(self.top, caret, wrapped.height - height), caret + 1 - height)
        pieces = [
            (row, start, text)
            for row, sections in enumerate(wrapped.lines)
            for start, text in zip([0, *wrapped.get_offsets(row)], sections, strict=False)
        ]
        shown = enumerate(pieces[self.top : self.top + height], self.top)
        return [self._line(*piece, has_caret=y == caret) for y, piece in shown]

    def _line(self, row: int, start: int, text: str, has_caret: bool) -> Line:
        first, last = sorted(self.selection)
        line: Line = []
        for column, letter in enumerate(text + " ", start):
            if line and not cells(letter):  # an accent stays with its letter
                line[-1] = line[-1]._replace(text=line[-1].text + letter)
                continue
            role = "selected" * (first <= (row, column) < last)
            role += " caret" * (has_caret and (row, column) == self.cursor_location)
            line.append(Span(letter, role.strip(), partial(self.move_cursor, (row, column))))
        return [*line, Span(" " * max(0, self.columns - cells(text)), "", line[-1].click)]
