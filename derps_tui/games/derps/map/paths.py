"""Paths over the map.

A set of hexes is one integer, a bit a hex, so a whole ring of a search takes a few shifts.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from derps_tui.core.log import Objection
from derps_tui.games.derps.map.hexes import (
    Hex,
    Map,
    Room,
    distance,
    hex_at,
    hex_name,
    neighbours,
    spelt_out,
)
from derps_tui.games.derps.rules.state import DerpsFight, Fighter

MOST_IN_A_HEX, MOST_OF_A_SIDE = 4, 2
Placed = TypeVar("Placed", Fighter, Room)


def the_map(fight: DerpsFight) -> Map:
    if not fight.map:
        raise Objection("This fight has no map.")
    return fight.map


def _is_full(crowd: list[Fighter], side: str) -> bool:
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
        if not _is_full(crowd, who.side):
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


def _search(grid: Grid, start: int, most: int, stops: int = 0) -> tuple[tuple[int, ...], int]:
    """The hexes 0, 1, 2... steps away, and all of them together."""
    rings = start, *islice(grid.spread(start, stops), most)
    return rings, sum(rings)


# A forecast's fights ask the same again and again, and so does a move that has just been chosen.
_unhindered, _rings = lru_cache(maxsize=1024)(_search), lru_cache(maxsize=1024)(_search)


class Reach(Mapping[Hex, int]):
    """How many steps away each hex within some distance is, nearest first."""

    def __init__(self, grid: Grid, start: Hex, stops: int, most: int) -> None:
        self._grid, self._stops, first = grid, stops, grid.bit(start)
        self.rings, self.bits = _unhindered(grid, first, most)
        if stops := stops & self.bits & ~first:
            self.rings, self.bits = _rings(grid, first, most, stops)

    def __getitem__(self, place: Hex) -> int:
        if not (bit := self._grid.bit(place) & self.bits):
            raise KeyError(place)
        steps = 0
        while not self.rings[steps] & bit:
            steps += 1
        return steps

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
        self._stops, self._full, self._charmed = 0, -1, False
        crowds, stride = self.crowds, self.width + 1
        for other in fight.combatants:
            if not other.at or other is who:
                continue
            ordinary = other.state == "up" and not (other.hidden or other.marks)
            if not ordinary:
                if other.state == "dead" or not other.fills_space:
                    continue
                self._charmed = self._charmed or bool(other.charmed_by)
            if (place := hex_at(other.at)) in crowds:
                crowds[place].append(other)
            else:
                crowds[place] = [other]
            if other.side != who.side and (
                other.opposes(who) if ordinary else other.threatens(who)
            ):
                self.stops.add(place)
                self._stops |= 1 << place[1] * stride + place[0]

    def hand_to(self, friend: Fighter) -> bool:
        """Make it the same map as a friend finds it, if nothing else differs."""
        if friend.side != self.who.side or self._charmed:
            return False
        last, self.who = self.who, friend
        left, taken = hex_at(last.at or "A1"), hex_at(friend.at or "A1")
        self.crowds.setdefault(left, []).append(last)
        self.crowds[taken] = [other for other in self.crowds[taken] if other is not friend]
        for place in (left, taken) if self._full >= 0 else ():
            bit = self.grid.bit(place)
            self._full = self._full | bit if self.no_room(place) else self._full & ~bit
        if not self.crowds[taken]:
            del self.crowds[taken]
        return True

    def steps(self, start: Hex, most: int) -> Reach:
        return Reach(self.grid, start, self._stops, most)

    @property
    def full(self) -> int:
        """The hexes where a crowd leaves them no room."""
        if self._full < 0:
            self._full = 0
            for place, crowd in self.crowds.items():
                if len(crowd) >= MOST_OF_A_SIDE and _is_full(crowd, self.who.side):
                    self._full |= self.grid.bit(place)
        return self._full

    def nearest(
        self, start: Hex, goals: Iterable[Hex], with_room: bool = False
    ) -> tuple[Hex, int] | None:
        """Whichever of `goals` the shortest path reaches, and that path's length."""
        wanted = self.grid.bits(goals) & ~(self.full if with_room else 0)
        return _nearest(self.grid, start, wanted, self._stops) if wanted else None

    def no_room(self, place: Hex) -> str:
        return self.grid.no_room(place, self.crowds.get(place, []), self.who)

    def closest_to(self, goal: Hex, reachable: Reach) -> Hex:
        """The place to stop that leaves the shortest way to `goal`."""
        room = reachable.bits & ~self.full | reachable.rings[0]
        return _closest(self.grid, goal, reachable.rings, room, self._stops)


@lru_cache(maxsize=1024)
def _nearest(grid: Grid, start: Hex, wanted: int, stops: int) -> tuple[Hex, int] | None:
    if (first := grid.bit(start)) & wanted:
        return start, 0
    for steps, ring in enumerate(grid.spread(first, stops), 1):
        if ring & wanted:
            return grid.hexes(ring & wanted)[0], steps
    return None


@lru_cache(maxsize=1024)
def _closest(grid: Grid, goal: Hex, rings: tuple[int, ...], room: int, foes: int) -> Hex:
    if room & (target := grid.bit(goal)):
        return goal
    # Round other foes if there is a way round, and otherwise into whoever bars the way.
    for stops in (foes & ~rings[0], 0):
        for ring in grid.spread(target, stops):
            if near := ring & room & ~stops:
                soonest = next(near & each for each in rings if near & each)
                return min(grid.hexes(soonest), key=lambda place: _apart(place, goal))
    walled_off = (p for ring in rings for p in grid.hexes(ring & room))
    return min(walled_off, key=lambda place: distance(place, goal))
