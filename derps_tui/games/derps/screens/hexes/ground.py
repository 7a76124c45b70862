"""The map with nothing on it: outlines, floor and walls. It seldom changes, so rows are kept."""

from collections.abc import Callable
from functools import cache, lru_cache

from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.grid import layout_of
from derps_tui.games.derps.map.hexes import Hex
from derps_tui.games.derps.map.survey import Sights
from derps_tui.games.derps.screens.hexes.viewport import Scale, Spot
from derps_tui.kit.spans import Line, Span

# What a hex is. Deep rock is as blank as what players have not seen, so that rooms stand out.
BLANK, FLOOR, UNSEEN, ROCK = " ", "·", "'", "▓"
Clicked = Callable[[Hex], object]


class Terrain:
    def __init__(self, sights: Sights) -> None:
        bare = layout_of(sights.field).bare
        floor = bare.open & ~sights.fog
        unseen = sights.grid.open & floor & ~rooms.seen_hexes(sights.field)  # only the referee's
        masks = floor, unseen, bare.widened(floor) & ~bare.open
        self._rows = [bare.rows(mask) + [0] * bare.height for mask in masks]

    def row(self, y: int, columns: range) -> str:
        """A character for each hex."""
        floor, unseen, rock = self._rows
        return _kinds(floor[y], unseen[y], rock[y], columns)

    def at(self, place: Hex) -> str:
        return self.row(place[1], range(place[0], place[0] + 1))


@lru_cache(maxsize=1024)
def _kinds(floor: int, unseen: int, rock: int, columns: range) -> str:
    def kind(bit: int) -> str:
        return UNSEEN if bit & unseen else FLOOR if bit & floor else ROCK if bit & rock else BLANK

    return "".join(kind(1 << x) for x in columns)


@cache
def border(stroke: str, kinds: str) -> str:
    """What is drawn where these hexes meet. Walls run together."""
    floors = kinds.count(FLOOR) + kinds.count(UNSEEN)
    if kinds.count(ROCK) >= max(1, floors):
        return ROCK
    return stroke if floors else " "


def role(scale: Scale) -> str:
    """One for all of the ground, so that a row is few runs to paint."""
    return "rule" if scale.edge else "dim"


@cache
def inside(kind: str, scale: Scale, line: int) -> str:
    if kind == ROCK:
        return ROCK * scale.inside
    unmarked = line or (kind == FLOOR and scale.edge)
    return f"{'' if unmarked else kind:^{scale.inside}}"


@cache
def _cap(edge: str, kinds: str) -> str:
    """The top of a hex, given the one before it, itself, and the two above."""
    before, own, left, right = list(kinds)
    half = len(edge) // 2
    # At a corner, the hex whose tip it is counts twice, or a wall would have notches.
    rising = [before + own + 2 * left, *[own + left] * (half - 1)]
    falling = [2 * own + left + right, *[own + right] * (half - 1)]
    return "".join(map(border, edge, rising + falling))


class Ground:
    """Rows of it, a span to a hex. A hex's span starts with its left side, if it has one."""

    def __init__(self, clicked: Clicked) -> None:
        self.clicked = clicked
        self.row = lru_cache(maxsize=256)(self._row)
        self.edge = lru_cache(maxsize=256)(self._edge)

    def _row(self, first: Hex, kinds: str, scale: Scale, line: int) -> Line:
        (left, y), spans = first, []
        for x, (before, kind) in enumerate(zip(BLANK + kinds, kinds, strict=False), left):
            side = border("│", before + kind) if scale.edge else ""
            faint = kind in (ROCK, UNSEEN)
            text, look = side + inside(kind, scale, line), "rule" if faint else role(scale)
            spans.append(Span(text, look, Spot((x, y), self.clicked)))
        return [*spans, Span(border("│", kinds[-1]), "rule")] if scale.edge else spans

    def _edge(self, first: Hex, above: str, below: str, scale: Scale) -> Line:
        """Between two rows; either may be empty. A click on it is for the hex that it caps."""
        (left, y), count, half = first, len(above or below), scale.across // 2
        inset = y % 2
        upper, lower = (f"  {kinds:{count}}  " for kinds in (above, below))
        line = []
        for n in range(-inset, count + 1):
            start = n + 1 + inset
            text = _cap(scale.edge, lower[n + 1 : n + 3] + upper[start : start + 2])
            text = text[half:] if n < 0 else text[: 1 + half * (not inset)] if n == count else text
            place = left + max(0, min(n, count - 1)), y if below else y - 1
            line.append(Span(text, "rule", Spot(place, self.clicked)))
        return line
