"""The ground of a map: what is open, and what joins what.

A set of hexes is one integer, a bit a hex, so a whole ring of a search takes a few shifts.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from typing import NamedTuple, TypeVar

from derps_tui.core.log import Objection
from derps_tui.games.derps.map.hexes import (
    Hex,
    Map,
    Room,
    hex_at,
    hex_name,
    spelt_out,
)
from derps_tui.games.derps.rules.state import DerpsFight, Fighter

MOST_IN_A_HEX, MOST_OF_A_SIDE = 4, 2
Placed = TypeVar("Placed", Fighter, Room)


def the_map(fight: DerpsFight) -> Map:
    if not fight.map:
        raise Objection("This fight has no map.")
    return fight.map


def is_full(crowd: list[Fighter], side: str) -> bool:
    friends = 0
    for other in crowd:
        friends += other.side == side
    return friends >= MOST_OF_A_SIDE or len(crowd) >= MOST_IN_A_HEX


class Grid:
    """The hexes of a map, and which are walls. A spare bit after each row stops wrapping round."""

    def __init__(self, width: int, height: int, walls: Iterable[str] = ()) -> None:
        self.width, self.height, self._stride = width, height, width + 1
        rows = [((1 << width) - 1) << (y * self._stride) for y in range(height)]
        self._inset = sum(rows[1::2])
        self.walls = frozenset(map(hex_at, spelt_out(walls)))
        self.doors: frozenset[Hex] = frozenset()  # those that are shut
        self.whole = sum(rows)
        self.open = self.whole & ~self._many_bits(self.walls)
        self._regions: list[int] = []
        self._unpacked = "", 0  # the latest, which is asked for many times in a step

    def barred(self, walls: Iterable[Hex] = (), doors: Iterable[Hex] = ()) -> "Grid":
        """The same, with more in the way."""
        grid, more = copy(self), frozenset(walls)
        grid.walls = self.walls | more if more else self.walls
        grid.doors, grid._regions = self.doors.union(doors), []
        grid.open &= ~self._many_bits(more | grid.doors)
        return grid

    def _many_bits(self, places: Iterable[Hex]) -> int:
        """As `bits`, without a number the size of the map for each."""
        width, height, stride = self.width, self.height, self._stride
        found = bytearray(height * stride // 8 + 1)
        for x, y in places:
            if x < width and y < height:
                index = y * stride + x
                found[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(found, "little")

    def among(self, bits: int, people: Iterable[Placed]) -> list[Placed]:
        """Those of them, or of some rooms, whose `at` is one of these hexes."""
        rows = self.rows(bits)
        placed = [(each, hex_at(each.at)) for each in people if each.at]
        return [each for each, (x, y) in placed if y < len(rows) and rows[y] >> x & 1]

    def rows(self, bits: int) -> list[int]:
        row = (1 << self.width) - 1
        return [bits >> start & row for start in range(0, bits.bit_length(), self._stride)]

    def _from_rows(self, rows: Iterable[int]) -> int:
        row = (1 << self.width) - 1
        return sum((each & row) << y * self._stride for y, each in enumerate(rows) if each)

    def pack(self, bits: int) -> str:
        """Row by row, so that it means the same on a map of another size."""
        return ",".join(f"{row:x}" if row else "" for row in self.rows(bits))

    def unpack(self, text: str) -> int:
        if text != self._unpacked[0]:
            rows = (int(row or "0", 16) for row in text.split(","))
            self._unpacked = text, self._from_rows(rows) & self.whole
        return self._unpacked[1]

    def widened(self, bits: int) -> int:
        """With every hex next to them."""
        inset, stride = bits & self._inset, self._stride
        pairs = bits | inset << 1 | (bits ^ inset) >> 1
        return (bits | bits << 1 | bits >> 1 | pairs << stride | pairs >> stride) & self.whole

    def region(self, place: Hex) -> int:
        """All that can be walked to from there."""
        if not (start := self.bit(place) & self.open):
            return 0
        if not (found := next((each for each in self._regions if each & start), 0)):
            self._regions.append(found := sum(self.spread(start), start))
        return found

    def bit(self, place: Hex) -> int:
        x, y = place
        return 1 << (y * self._stride + x) if 0 <= x < self.width and 0 <= y < self.height else 0

    def bits(self, places: Iterable[Hex]) -> int:
        found = 0
        for place in places:
            found |= self.bit(place)
        return found

    def hexes(self, bits: int) -> list[Hex]:
        found = []
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            found.append((index % self._stride, index // self._stride))
        return found[::-1]

    def no_room(self, place: Hex, crowd: list[Fighter], who: Fighter) -> str:
        """Why `who` cannot stop in a hex that holds this crowd, if they cannot."""
        if place in self.walls:
            return f"{hex_name(place)} is a wall."
        if place in self.doors:
            return f"{hex_name(place)} is a closed door."
        if not is_full(crowd, who.side):
            return ""
        holds = "four" if len(crowd) >= MOST_IN_A_HEX else f"two of {who.side}"
        return f"{hex_name(place)} already holds {holds}."

    def spread(self, start: int, stops: int = 0) -> Iterator[int]:
        """The hexes 1, 2, 3... steps from `start`. Those in `stops` are entered but not left."""
        unseen, ring, onward = self.open & ~start, start, ~stops
        while True:
            inset = ring & self._inset
            pairs = ring | inset << 1 | (ring ^ inset) >> 1
            ring = (ring << 1 | ring >> 1 | pairs << self._stride | pairs >> self._stride) & unseen
            if not ring:
                return
            yield ring
            unseen ^= ring
            ring &= onward


class Layout(NamedTuple):
    """One map, with more and more in the way."""

    bare: Grid  # its walls alone
    passable: Grid  # and the doors that are shut; a secret one counts as a wall
    divided: Grid  # and the open ones, so that each region is a room


_bare = lru_cache(maxsize=8)(Grid)
_barred = lru_cache(maxsize=32)(Grid.barred)
_latest: list[tuple[Map, Layout]] = []


def layout_of(field: Map) -> Layout:
    """Comparing a map with the last is much quicker than working out its key."""
    for last, layout in _latest:
        same = last.width == field.width and last.height == field.height
        if same and last.doors == field.doors and last.walls == field.walls:
            return layout
    bare = passable = divided = _bare(*field.size, tuple(field.walls))
    if doors := field.each_door():
        secret = tuple(hex_at(door.at) for door in doors if door.secret)
        shut = tuple(hex_at(door.at) for door in doors if not (door.open or door.secret))
        passable = _barred(_barred(bare, secret), (), shut)
        divided = _barred(bare, (), frozenset(hex_at(door.at) for door in doors))
    layout = Layout(bare, passable, divided)
    _latest[:] = [(Map(*field.size, list(field.walls), doors=list(field.doors)), layout)]
    return layout


def open_field(width: int, height: int) -> Grid:
    return _bare(width, height, ())


def grid_of(field: Map) -> Grid:
    """As those who walk find it."""
    grid = layout_of(field).passable
    if field.features:
        conjured = (name for feature in field.features if feature.blocks for name in feature.hexes)
        grid = _barred(grid, tuple(map(hex_at, conjured)))
    return grid
