"""The part of the map that is on screen, and the size that its hexes are drawn at."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from derps_tui.games.derps.map.hexes import Hex, column_name
from derps_tui.kit.menu import Offer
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


LARGE, MEDIUM = Scale(8, 2, "▁▁─▔▔▔─▁"), Scale(6, 1, "▁▁─▔─▁")
SMALL, PLAIN, COMPACT, TINY = Scale(4, 1, " ╱ ╲"), Scale(4, 1), Scale(3, 1), Scale(2, 1)
OVERVIEW = Scale(1, 1)  # all of the map, with as many hexes to a character as that takes
SCALES = LARGE, MEDIUM, SMALL, PLAIN, COMPACT, TINY, OVERVIEW
# Until the user zooms: the first scale to show this many columns and rows, or else the whole map.
PREFERRED = (LARGE, (24, 14)), (MEDIUM, (24, 14)), (SMALL, (20, 11)), (PLAIN, (20, 1))


class Spot(Struct):
    """A hex's `click`. The end of a drag is told which hex by it."""

    place: Hex
    clicked: Callable[[Hex], object]

    def __call__(self) -> object:
        return self.clicked(self.place)


def stepped(place: Hex, key: str, size: tuple[int, int]) -> Hex:
    x, y = place[0] + STEPS[key][0], place[1] + STEPS[key][1]
    return max(0, min(x, size[0] - 1)), max(0, min(y, size[1] - 1))


class Viewport:
    def __init__(self) -> None:
        self.size, self.scale = (1, 1), COMPACT
        self.corner, self.shown = [0, 0], (1, 1)
        self.gutter, self.space = 3, (1, 1)  # the row numbers' width; characters beside them
        self._zoom: Scale | None = None  # OVERVIEW stands for whichever shows the whole map
        self._recentre = True

    # Zooming

    def offers(self) -> list[Offer]:
        return [
            Offer("]", "zoom in", partial(self._zoom_by, -1), "larger hexes on the map"),
            Offer("[", "zoom out", partial(self._zoom_by, 1), "more of the map"),
            Offer("\\", "fit", self._fit, "the whole map in the window, and back again"),
        ]

    def zoom_key(self, key: str) -> bool:
        """For while a menu is open, which stays so."""
        for offer in self.offers():
            if offer.key == key and callable(offer.then):
                offer.then()
                return True
        return False

    def _zoom_by(self, steps: int) -> None:
        index = max(0, min(SCALES.index(self.scale) + steps, len(SCALES) - 1))
        if not (SCALES[index] is OVERVIEW and self.whole):
            self.scale = self._zoom = SCALES[index]
            self._recentre = True

    def _fit(self) -> None:
        self._zoom, self._recentre = None if self._zoom is OVERVIEW else OVERVIEW, True

    def zoom_hint(self) -> Line:
        """Only where there is more to see, or a zoom to take back."""
        if self.whole and not self._zoom:
            return []
        closer, further = partial(self._zoom_by, -1), partial(self._zoom_by, 1)
        fit = " back" if self._zoom is OVERVIEW else " fit"
        return [
            *(Span("[ ", "key", further), Span("]", "key", closer), Span(" zoom  ", "dim", closer)),
            *(Span("\\", "key", self._fit), Span(fit, "dim", self._fit)),
        ]

    # Size

    def _room(self, scale: Scale, width: int, height: int) -> tuple[int, int]:
        if scale is OVERVIEW:
            return self.size
        columns = (width - self.gutter - scale.across // 2 - bool(scale.edge)) // scale.across
        rows = (height - 1 - bool(scale.edge)) // scale.down
        return max(1, min(self.size[0], columns)), max(1, min(self.size[1], rows))

    def choose_scale(self, size: tuple[int, int], width: int, height: int) -> None:
        self.size, self.gutter = size, max(2, len(str(size[1]))) + 1

        def shows(scale: Scale, wanted: tuple[int, int]) -> bool:
            columns, rows = self._room(scale, width, height)
            return columns >= min(size[0], wanted[0]) and rows >= min(size[1], wanted[1])

        usual = (scale for scale, wanted in PREFERRED if shows(scale, wanted))
        self.scale = self._zoom or next(usual, COMPACT)
        self._measure(width, height)

    def _measure(self, width: int, height: int) -> None:
        if self._zoom is OVERVIEW:
            self.scale = next(s for s in SCALES if self._room(s, width, height) == self.size)
        self.shown = self._room(self.scale, width, height)
        self.space = max(1, width - self.gutter), max(1, height - 1)

    def resize(self, width: int, height: int) -> None:
        """To the room that it was given in the end."""
        self._measure(width, height)
        self.scroll(0, 0)

    @property
    def whole(self) -> bool:
        return self.shown == self.size

    @property
    def width(self) -> int:
        across = self.scale.across
        if self.scale is OVERVIEW:
            return self.gutter + min(self.size[0], self.space[0])
        return self.gutter + self.shown[0] * across + across // 2 + bool(self.scale.edge)

    @property
    def height(self) -> int:
        if self.scale is OVERVIEW:
            return 1 + min(self.size[1], self.space[1])
        return 1 + self.shown[1] * self.scale.down + bool(self.scale.edge)

    # Scrolling

    @property
    def columns(self) -> range:
        return range(self.corner[0], self.corner[0] + self.shown[0])

    @property
    def rows(self) -> range:
        return range(self.corner[1], self.corner[1] + self.shown[1])

    def scroll(self, *by: int) -> None:
        for axis in (0, 1):
            last = self.size[axis] - self.shown[axis]
            self.corner[axis] = max(0, min(self.corner[axis] + by[axis], last))

    def show(self, place: Hex, margin: int = 0) -> None:
        """Scroll as little as brings `place` that far inside the edge. After a zoom, centre it."""
        margin, self._recentre = max(self.size) if self._recentre else margin, False
        for axis, (at, shown) in enumerate(zip(place, self.shown, strict=True)):
            room = min(margin, (shown - 1) // 2)
            self.corner[axis] = min(max(self.corner[axis], at + room - shown + 1), at - room)
        self.scroll(0, 0)

    def within(self, places: Iterable[Hex]) -> list[Hex]:
        """Those of them that are on screen."""
        (left, top), right, foot = self.corner, self.columns.stop, self.rows.stop
        return [place for place in places if top <= place[1] < foot and left <= place[0] < right]

    # The names of the columns and rows

    def _arrow(self, arrow: str, more: bool, x: int, y: int) -> Span:
        if not more:
            return Span(" ", "dim")
        by = x * max(1, self.shown[0] // 2), y * max(1, self.shown[1] // 2)
        return Span(arrow, "key", partial(self.scroll, *by))

    def heading(self) -> Line:
        scale, columns = self.scale, self.columns
        names = list(map(column_name, columns))
        if len(names[-1]) >= scale.across:  # they would run together
            names = [name * (x % 2 == 0) for x, name in zip(columns, names, strict=True)]
        text = "".join(f"{name:^{scale.inside}}".rjust(scale.across) for name in names)
        left = self._arrow("←", columns.start > 0, -1, 0)
        right = self._arrow("→", columns.stop < self.size[0], 1, 0)
        return [Span(" " * (self.gutter - 1), "dim"), left, Span(text, "dim"), right]

    def label(self, y: int) -> Line:
        rows = self.rows
        above, below = y == rows.start > 0, y + 1 == rows.stop < self.size[1]
        arrow = self._arrow("↑", True, 0, -1) if above else self._arrow("↓", below, 0, 1)
        return [Span(str(y + 1).rjust(self.gutter - 1), "dim"), arrow]
