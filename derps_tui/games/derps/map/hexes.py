"""Hex geometry, and the map: its size, walls, doors, rooms, and what spells have put on it.

A hex is (column, row) from 0; even-numbered rows sit half a hex to the right.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain, groupby, islice
from typing import Annotated

from msgspec import Meta, Struct

from derps_tui.core import errors, limits, sheet
from derps_tui.core.text import shorten

Hex = tuple[int, int]
MOST_WRITTEN = 2 * limits.MAP_SIDE**2
MOST_SINGLE_WALLS = 200


@cache
def hex_at(name: str) -> Hex:
    """`C4` is (2, 3)."""
    match = re.fullmatch(r"([A-Z]{1,2}) ?([1-9][0-9]{0,2})", name.upper())
    if not match:
        raise errors.Unclear(f'"{shorten(name)}" is not a hex: write its column and row, like C4.')
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    if max(column, int(match[2])) > limits.MAP_SIDE:
        raise errors.Unclear(f"{name} is past the largest map, {limits.MAP_SIDE} hexes a side.")
    return column - 1, int(match[2]) - 1


def column_name(column: int) -> str:
    return (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@cache
def hex_name(place: Hex) -> str:
    return f"{column_name(place[0])}{place[1] + 1}"


def neighbours(place: Hex) -> tuple[Hex, ...]:
    x, y = place
    left = x - 1 + (y & 1)
    above, below = ((left, y - 1), (left + 1, y - 1)), ((left, y + 1), (left + 1, y + 1))
    return (x + 1, y), (x - 1, y), *above, *below


def distance(a: Hex, b: Hex) -> int:
    rows = b[1] - a[1]
    slant = (b[0] - b[1] // 2) - (a[0] - a[1] // 2)
    return max(abs(rows), abs(slant), abs(rows + slant))


def line(start: Hex, towards: Hex, length: int) -> list[Hex]:
    """`length` hexes from `start`, straight at `towards` and on past it. May leave any map."""
    if start == towards:
        towards = start[0] + 1, start[1]
    span, first = distance(start, towards), start[0] - start[1] // 2
    across, down = towards[0] - towards[1] // 2 - first, towards[1] - start[1]
    # The nudges send a line that runs along an edge to one side of it.
    return [
        _nearest(first + across * step / span + 1e-6, start[1] + down * step / span + 2e-6)
        for step in range(length)
    ]


def _nearest(slant: float, row: float) -> Hex:
    """The hex that holds a point. Of its three axes, the one rounded most follows the others."""
    exact = slant, row, -slant - row
    axes = [round(value) for value in exact]
    axes[max(range(3), key=lambda axis: abs(axes[axis] - exact[axis]))] -= sum(axes)
    return axes[0] + axes[1] // 2, axes[1]


def stretch(text: str) -> list[Hex]:
    """One hex, or with `F1-F6` the straight line between two."""
    first, dash, last = text.replace("\N{EN DASH}", "-").partition("-")
    start = hex_at(first.strip())
    end = hex_at(last.strip()) if dash else start
    if start[1] == end[1]:  # most of a large map's walls, so it is worth a short cut
        step = 1 if start <= end else -1
        return [(x, start[1]) for x in range(start[0], end[0] + step, step)]
    # Columns zigzag, so a line down one would stray into the next unless it were kept in.
    left, right = sorted((start[0], end[0]))
    return [(min(max(x, left), right), y) for x, y in line(start, end, distance(start, end) + 1)]


def parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


@lru_cache(maxsize=4096)
def written_hexes(text: str) -> tuple[str, ...]:
    """`f1-f3, H2` is F1, F2, F3 and H2."""
    places = (place for part in parts(text) for place in stretch(part))
    return tuple(map(hex_name, islice(places, MOST_WRITTEN + 1)))


def spelt_out(texts: Iterable[str]) -> list[str]:
    """Each hex that they name, once."""
    names = list(islice(chain.from_iterable(map(written_hexes, texts)), MOST_WRITTEN + 1))
    if len(names) > MOST_WRITTEN:
        raise errors.Refusal("the walls name far more hexes than the largest map has.")
    return list(dict.fromkeys(names))


def in_rows(places: Iterable[Hex]) -> list[str]:
    """The other way: `A1-C1, F1` for each row. Thousands of single hexes are slow to save."""
    rows: dict[int, list[int]] = {}
    for x, y in places:
        rows.setdefault(y, []).append(x)
    return [_row(y, tuple(sorted(rows[y]))) for y in sorted(rows)]


@lru_cache(maxsize=1024)
def _row(y: int, columns: tuple[int, ...]) -> str:
    runs = (list(run) for _, run in groupby(enumerate(columns), lambda pair: pair[1] - pair[0]))
    ends = (dict.fromkeys(hex_name((run[end][1], y)) for end in (0, -1)) for run in runs)
    return ", ".join(map("-".join, ends))


MapSide = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]


class Feature(Struct, omit_defaults=True):
    """Something passing, such as a conjured wall or a pit. It goes when the clock says `until`."""

    name: sheet.Name
    hexes: list[str]
    until: int
    blocks: bool = False
    veiled_until: int = 0  # in place of `until`, where that would tell players an NPC's Level

    @property
    def ends(self) -> int:
        return self.until or self.veiled_until


class Door(Struct, frozen=True, omit_defaults=True):
    at: sheet.Name
    locked: bool = False
    secret: bool = False
    open: bool = False

    @property
    def state(self) -> str:
        shut = "secret" if self.secret else "locked" if self.locked else "closed"
        return "open" if self.open else shut

    @property
    def written(self) -> "str | Door":
        """A plain door is just its hex."""
        return self.at if self.state == "closed" else self


class Room(Struct, omit_defaults=True):
    """All that connects to `at`, short of walls and doors."""

    name: sheet.Name
    at: sheet.Name
    notes: sheet.Prose = ""


class Map(Struct, omit_defaults=True):
    width: MapSide | None = None  # always set once the fight has begun
    height: MapSide | None = None
    walls: list[str] = []  # each a hex, a line of them, or a list of both
    features: list[Feature] = []
    doors: list[str | Door] = []
    rooms: list[Room] = []
    entrance: str = ""  # where the party stands, unless they are given hexes
    seen: str = ""  # by the party, as `Grid.pack` gives it
    fog: str = ""  # the same, of what is left blank in the players' copy

    def each_wall(self) -> list[str]:
        return spelt_out(self.walls)

    def build(self, walls: list[str]) -> None:
        """These are now its walls."""
        self.walls = in_rows(map(hex_at, walls)) if len(walls) > MOST_SINGLE_WALLS else walls

    def each_door(self) -> list[Door]:
        return [Door(door) if isinstance(door, str) else door for door in self.doors]

    def door_at(self, name: str) -> Door | None:
        if name in self.doors:
            return Door(name)
        return next((d for d in self.doors if isinstance(d, Door) and d.at == name), None)

    def hang(self, door: Door) -> None:
        """In place of the one in its hex, if there is one."""
        doors = {each.at: each for each in self.each_door()} | {door.at: door}
        self.doors = [each.written for each in doors.values()]

    @property
    def size(self) -> tuple[int, int]:
        return self.width or 0, self.height or 0

    @property
    def corner(self) -> str:
        return hex_name((self.size[0] - 1, self.size[1] - 1))

    def keep(self, wanted: Callable[[str], bool]) -> None:
        """Clear the walls, doors and features from every other hex."""
        self.build(list(filter(wanted, self.each_wall())))
        for feature in self.features:
            feature.hexes = list(filter(wanted, feature.hexes))
        self.doors = [door.written for door in self.each_door() if wanted(door.at)]
        self.features = [feature for feature in self.features if feature.hexes]

    def obstacles(self) -> Iterable[str]:
        doors = (door.at for door in self.each_door())
        return chain(self.each_wall(), doors, *(feature.hexes for feature in self.features))

    def holds(self, place: Hex) -> bool:
        return 0 <= place[0] < (self.width or 0) and 0 <= place[1] < (self.height or 0)
