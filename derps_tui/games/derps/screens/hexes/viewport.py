"""The part of the map that is on screen, and the size that its hexes are drawn at."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from derps_tui.games.derps.map.hexes import Hex, column_name
from derps_tui.kit.spans import Line, Span

STEPS = {
    "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
    "home": (-5, 0), "end": (5, 0), "pageup": (0, -5), "pagedown": (0, 5),
}  # fmt: skip


class Scale(NamedTuple):
    across: int  # characters from one hex to the next
    lines: int  # of text inside a hex
    edge: str = ""  # the top of a hexagon, if they are outlined

    @property
    def down(self) -> int:
        return self.lines + bool(self.edge)

    @property
    def inside(self) -> int:
        return self.across - bool(self.edge)


LARGE, MEDIUM = Scale(8, 2, " .-' '-."), Scale(6, 1, " .' '.")
SMALL, PLAIN, SMALLEST = Scale(4, 1, " ╱ ╲"), Scale(4, 1), Scale(3, 1)
# The first scale to show this many columns and rows, or else the whole map, is the one used.
PREFERRED = (LARGE, (14, 10)), (MEDIUM, (11, 7)), (SMALL, (11, 8)), (PLAIN, (16, 1))

# The lines of one hex at a scale, each exactly as wide as its inside.
Painter = Callable[[Hex, Scale], list[Line]]


def stepped(place: Hex, key: str, size: tuple[int, int]) -> Hex:
    x, y = place[0] + STEPS[key][0], place[1] + STEPS[key][1]
    return max(0, min(x, size[0] - 1)), max(0, min(y, size[1] - 1))


class Viewport:
    def __init__(self) -> None:
        self.size, self.scale = (1, 1), SMALLEST
        self.corner, self.shown = [0, 0], (1, 1)
        self._gutter = 3

    def _room(self, scale: Scale, width: int, height: int) -> tuple[int, int]:
        columns = (width - self._gutter - scale.across // 2 - bool(scale.edge)) // scale.across
        rows = (height - 1 - bool(scale.edge)) // scale.down
        return max(1, min(self.size[0], columns)), max(1, min(self.size[1], rows))

    def choose_scale(self, size: tuple[int, int], width: int, height: int) -> None:
        self.size, self._gutter = size, max(2, len(str(size[1]))) + 1

        def shows(scale: Scale, wanted: tuple[int, int]) -> bool:
            columns, rows = self._room(scale, width, height)
            return columns >= min(size[0], wanted[0]) and rows >= min(size[1], wanted[1])

        self.scale = next((scale for scale, wanted in PREFERRED if shows(scale, wanted)), SMALLEST)
        self.fit(width, height)

    def fit(self, width: int, height: int) -> None:
        self.shown = self._room(self.scale, width, height)
        self.scroll(0, 0)

    @property
    def width(self) -> int:
        across = self.scale.across
        return self._gutter + self.shown[0] * across + across // 2 + bool(self.scale.edge)

    @property
    def height(self) -> int:
        return 1 + self.shown[1] * self.scale.down + bool(self.scale.edge)

    def scroll(self, *by: int) -> None:
        for axis in (0, 1):
            last = self.size[axis] - self.shown[axis]
            self.corner[axis] = max(0, min(self.corner[axis] + by[axis], last))

    def show(self, place: Hex, margin: int = 0) -> None:
        """Scroll as little as brings `place` that far inside the edge."""
        for axis, (at, shown) in enumerate(zip(place, self.shown, strict=True)):
            room = min(margin, (shown - 1) // 2)
            self.corner[axis] = min(max(self.corner[axis], at + room - shown + 1), at - room)
        self.scroll(0, 0)

    def sees(self, place: Hex) -> bool:
        (left, top), (columns, rows) = self.corner, self.shown
        return left <= place[0] < left + columns and top <= place[1] < top + rows

    def _arrow(self, arrow: str, more: bool, x: int, y: int) -> Span:
        by = x * max(1, self.shown[0] // 2), y * max(1, self.shown[1] // 2)
        return Span(arrow, "key", partial(self.scroll, *by)) if more else Span(" ", "dim")

    def _heading(self, columns: range) -> Line:
        scale = self.scale
        names = "".join(f"{column_name(x):^{scale.inside}}".rjust(scale.across) for x in columns)
        left = self._arrow("←", columns.start > 0, -1, 0)
        right = self._arrow("→", columns.stop < self.size[0], 1, 0)
        return [Span(" " * (self._gutter - 1)), left, Span(names, "dim"), right]

    def _label(self, y: int, rows: range) -> Line:
        above, below = y == rows.start > 0, y + 1 == rows.stop < self.size[1]
        arrow = self._arrow("↑", True, 0, -1) if above else self._arrow("↓", below, 0, 1)
        return [Span(str(y + 1).rjust(self._gutter - 1), "dim"), arrow]

    def _edge(self, y: int, rows: range) -> Line:
        """The zigzag above row `y`, which is also the foot of the row before."""
        edge, half = self.scale.edge, self.scale.across // 2
        insets = [half * (row % 2) for row in (y - 1, y) if row in rows]
        zigzag = (edge * (self.shown[0] + 2))[half * (y % 2) :]
        text = zigzag[min(insets) : max(insets) + self.shown[0] * self.scale.across]
        return [Span(" " * (self._gutter + min(insets)) + text, "dim")]

    def draw(self, paint: Painter) -> list[Line]:
        scale, (left, top) = self.scale, self.corner
        columns, rows = range(left, left + self.shown[0]), range(top, top + self.shown[1])
        side, lines = [Span("│", "dim")] * bool(scale.edge), [self._heading(columns)]
        for y in rows:
            lines += [self._edge(y, rows)] if scale.edge else []
            hexes = [paint((x, y), scale) for x in columns]
            for number in range(scale.lines):
                line = [Span(" " * self._gutter, "dim")] if number else self._label(y, rows)
                line += [Span(" " * (scale.across // 2 * (y % 2)), "dim"), *side]
                for each in hexes:
                    line += each[number]
                    line += side
                lines.append(line)
        return [*lines, self._edge(rows.stop, rows)] if scale.edge else lines
