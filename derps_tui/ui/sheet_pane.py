"""A sheet on screen while it is being written."""

from functools import partial

from derps_tui.core.documents import Document
from derps_tui.kit.layout import beside, document_lines
from derps_tui.kit.spans import Line, Span

NARROWEST_COLUMN = 38
MOST_WRAPPING = 4 / 3  # a sheet that columns would lengthen by more reads better in one


class SheetPane:
    """A long sheet flows into two columns, and shows what is new."""

    def __init__(self) -> None:
        self._top = self._room = self._length = 0
        self._document: Document | None = None

    def key(self, key: str) -> bool:
        """Says whether the key was the pane's."""
        if key not in ("pageup", "pagedown") or self._length <= self._room:
            return False
        self._top += max(1, self._room - 2) * (1 if key == "pagedown" else -1)
        return True

    def draw(self, document: Document, width: int, height: int) -> list[Line]:
        lines, columns = document_lines(document, width), 1
        if len(lines) > height:
            lines, half = _close(document, width), (width - 1) // 2
            if len(lines) > height and half >= NARROWEST_COLUMN:
                narrow = _close(document, half)
                if len(narrow) <= len(lines) * MOST_WRAPPING:
                    lines, columns, width = narrow, 2, half
        self._room, self._length = height * columns, len(lines)
        if document != self._document:
            before = _close(self._document, width) if self._document else lines
            old = {_words(line) for line in before}
            if new := [number for number, line in enumerate(lines) if _words(line) not in old]:
                self._top = min(max(self._top, new[-1] + 2 - self._room), new[-1] - 1)
            self._document = document
        self._top = max(0, min(self._top, len(lines) - self._room))
        shown = lines[self._top : self._top + self._room]
        if len(shown) > 2:
            up, down = partial(self.key, "pageup"), partial(self.key, "pagedown")
            if self._top:
                shown[0] = [Span(f" ↑ PgUp: {self._top + 1} more lines", "key", up)]
            if (below := len(lines) - self._top - self._room) > 0:
                shown[-1] = [Span(f" ↓ PgDn: {below + 1} more lines", "key", down)]
        return beside(shown[:height], shown[height:], width, height) if columns > 1 else shown


def _close(document: Document, width: int) -> list[Line]:
    """Without its blank lines."""
    return [line for line in document_lines(document, width) if line]


def _words(line: Line) -> tuple[str, ...]:
    return tuple("".join(span.text for span in line).split())
