"""The one widget. It repaints only the cells that have changed."""

import os
from itertools import zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Line
from derps_tui.ui.shell import Shell
from derps_tui.ui.theming import Looks

Run = tuple[str, str]  # text and role

# Every character that the app draws beyond ASCII, and its stand-in.
ASCII = str.maketrans("─│┬┴█▀▄░■·▸…↑↓←→✓¶╱╲", '-|++#"_.#.>~^v<>x|/\\')


class Canvas(Widget, inherit_css=False):
    DEFAULT_CSS = "Canvas { height: 100%; }"

    def __init__(self, shell: Shell, few_colours: bool) -> None:
        super().__init__()
        self._shell, self._few_colours = shell, few_colours
        self._rows: list[list[Run]] = []
        self._drawn_at = (0, 0)
        self._strips: dict[int, tuple[list[Run], Strip]] = {}
        self._theme: str | None = None
        self._follow_theme()

    def _follow_theme(self) -> bool:
        """Says whether the theme has changed."""
        # Rounded to sixteen colours, the other themes lose their contrast.
        theme = "terminal" if self._few_colours else self._shell.preferences.theme
        if theme == self._theme:
            return False
        self._theme, colourless = theme, bool(os.environ.get("NO_COLOR"))
        self._strips.clear()
        try:
            self._looks = Looks(theme, colourless)
        except Refusal as error:
            self._shell.warn(str(error))
            self._looks = Looks(None, colourless)
        return True

    def _draw(self) -> None:
        self._drawn_at = self.size.width, self.size.height
        self._rows = [self._runs(line) for line in self._shell.draw(*self._drawn_at)]

    def paint(self) -> None:
        before = [] if self._follow_theme() else self._rows
        self._draw()
        pairs = enumerate(zip_longest(before, self._rows, fillvalue=list[Run]()))
        if regions := [self._changed(y, old, new) for y, (old, new) in pairs if old != new]:
            self.refresh(*regions)

    def _runs(self, line: Line) -> list[Run]:
        runs: list[Run] = []
        for text, role, _ in line:
            if runs and runs[-1][1] == role:
                runs[-1] = runs[-1][0] + text, role
            elif text:
                runs.append((text, role))
        if self._shell.preferences.ascii:
            return [(text.translate(ASCII), role) for text, role in runs]
        return runs

    def _changed(self, y: int, old: list[Run], new: list[Run]) -> Region:
        start = _same_cells(old, new)
        end = self._drawn_at[0] - _same_cells(old[::-1], new[::-1], from_end=True)
        return Region(min(start, end - 1), y, max(1, end - start), 1)

    def render_lines(self, crop: Region) -> list[Strip]:
        """In place of Textual's, whose borders, padding and filters we would only pay for."""
        if self._drawn_at != (self.size.width, self.size.height):
            self._draw()
        return [self._strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        if y not in self._strips or self._strips[y][0] != row:
            segments = [Segment(text, self._looks.style(role)) for text, role in row]
            self._strips[y] = row, Strip(segments, self._drawn_at[0])
        return self._strips[y][1]


def _same_cells(old: list[Run], new: list[Run], from_end: bool = False) -> int:
    """How many cells two rows share at one end: whole runs, then padding."""
    cells = 0
    for was, now in zip(old, new, strict=False):
        if was != now:
            if from_end and was[1] == now[1]:
                cells += min(len(text) - len(text.rstrip(" ")) for text in (was[0], now[0]))
            break
        cells += cell_len(now[0])
    return cells
