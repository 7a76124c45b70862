"""Paths over the map.

A set of hexes is one integer, a bit a hex, so a whole ring of a search takes a few shifts.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from derps_tui.core.log import Objection
from derps_tui.games.derps.map.hexes import (
    Hex,
    Map,
    distance,
    hex_at,
    hex_name,
    neighbours,
    spelt_out,
)
from derps_tui.games.derps.rules.state import DerpsFight, Fighter

MOST_IN_A_HEX, MOST_OF_A_SIDE = 4, 2


def the_map(fight: DerpsFight) -> Map:
    if not fight.map:
        raise Objection("This fight has no map.")
    return fight.map


class Grid:
    """The hexes of a map, and which are walls. A spare bit after each row stops wrapping round."""

    def __init__(self, width: int, height: int, walls: Iterable[str] = ()) -> None:
        self.width, self.height, self._stride = width, height, width + 1
        rows = [((1 << width) - 1) << (y * self._stride) for y in range(height)]
        self._inset = sum(rows[1::2])
        self.walls = frozenset(map(hex_at, spelt_out(walls)))
        self.doors: frozenset[Hex] = frozenset()  # those that are shut
        self.whole, solid = sum(rows), [0] * height
        for x, y in self.walls:
            if x < width and y < height:
                solid[y] |= 1 << x
        self.open = self.whole & ~self._from_rows(solid)
        self._regions: list[int] = []
        self._unpacked = "", 0  # the latest, which is asked for many times in a step

    def barred(self, walls: Iterable[Hex] = (), doors: Iterable[Hex] = ()) -> "Grid":
        """The same, with more in the way."""
        grid, more = copy(self), frozenset(walls)
        grid.walls = self.walls | more if more else self.walls
        grid.doors, grid._regions = self.doors.union(doors), []
        grid.open &= ~self.bits(more | grid.doors)
        return grid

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
        return sum(map(self.bit, set(places)))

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
        if len(crowd) >= MOST_IN_A_HEX:
            return f"{hex_name(place)} already holds four."
        if crowd and sum(other.side == who.side for other in crowd) >= MOST_OF_A_SIDE:
            return f"{hex_name(place)} already holds two of {who.side}."
        return ""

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


class Reach(Mapping[Hex, int]):
    """How many steps away each hex within some distance is, nearest first."""

    def __init__(self, grid: Grid, start: Hex, stops: int, most: int) -> None:
        self._grid, self._stops, first = grid, stops, grid.bit(start)
        self.rings = [first, *islice(grid.spread(first, stops), most)]
        self.bits = sum(self.rings)

    def __getitem__(self, place: Hex) -> int:
        if not (bit := self._grid.bit(place) & self.bits):
            raise KeyError(place)
        return next(steps for steps, ring in enumerate(self.rings) if ring & bit)

    def __iter__(self) -> Iterator[Hex]:
        return (place for ring in self.rings for place in self._grid.hexes(ring))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def path(self, goal: Hex) -> list[Hex]:
        """The hexes entered on the straightest of the shortest ways, ending with `goal`."""
        grid, steps = self._grid, self[goal]
        (x0, y0), (x1, y1) = (_centre(end) for end in (grid.hexes(self.rings[0])[0], goal))

        def astray(place: Hex) -> int:
            x, y = _centre(place)
            return abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0))

        found = [goal] if steps else []
        for ring in reversed(self.rings[1:steps]):
            passable = (p for p in neighbours(found[-1]) if grid.bit(p) & ring & ~self._stops)
            found.append(min(passable, key=astray))
        return found[::-1]


def _centre(place: Hex) -> tuple[int, int]:
    """In half hexes across, and rows down."""
    return 2 * place[0] + (place[1] & 1), place[1]


def _apart(a: Hex, b: Hex) -> int:
    """Rises with the distance as the crow flies."""
    (ax, ay), (bx, by) = _centre(a), _centre(b)
    return (ax - bx) ** 2 + 3 * (ay - by) ** 2


class Ground:
    """The map as one fighter finds it."""

    def __init__(self, fight: DerpsFight, who: Fighter) -> None:
        self.who, self.grid = who, grid_of(the_map(fight))
        self.width, self.height, self.walls = self.grid.width, self.grid.height, self.grid.walls
        self.crowds: dict[Hex, list[Fighter]] = {}
        self.stops: set[Hex] = set()
        for other in fight.combatants:
            if other.at and other is not who and other.fills_space:
                place = hex_at(other.at)
                self.crowds.setdefault(place, []).append(other)
                if other.threatens(who):
                    self.stops.add(place)
        self._stops = self.grid.bits(self.stops)

    def steps(self, start: Hex, most: int) -> Reach:
        return Reach(self.grid, start, self._stops, most)

    def nearest(self, start: Hex, goals: Iterable[Hex]) -> tuple[Hex, int] | None:
        """Whichever of `goals` the shortest path reaches, and that path's length."""
        grid = self.grid
        first, wanted = grid.bit(start), grid.bits(goals)
        if first & wanted:
            return start, 0
        for steps, ring in enumerate(grid.spread(first, self._stops), 1):
            if ring & wanted:
                return grid.hexes(ring & wanted)[0], steps
        return None

    def no_room(self, place: Hex) -> str:
        return self.grid.no_room(place, self.crowds.get(place, []), self.who)

    def closest_to(self, goal: Hex, reachable: Reach) -> Hex:
        """The place to stop that leaves the shortest way to `goal`."""
        grid, start = self.grid, reachable.rings[0]
        full = grid.bits(filter(self.no_room, self.crowds))
        room, target = reachable.bits & ~full | start, grid.bit(goal)
        if room & target:
            return goal
        # Round other foes if there is a way round, and otherwise into whoever bars the way.
        for stops in (self._stops & ~start, 0):
            for ring in grid.spread(target, stops):
                if near := ring & room & ~stops:
                    soonest = next(near & each for each in reachable.rings if near & each)
                    return min(grid.hexes(soonest), key=lambda place: _apart(place, goal))
        walled_off = (p for ring in reachable.rings for p in grid.hexes(ring & room))
        return min(walled_off, key=lambda place: distance(place, goal))
