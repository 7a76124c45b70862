"""Where a fighter can go, and by which way."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

from derps_tui.games.derps.map.grid import (
    MOST_OF_A_SIDE,
    Grid,
    grid_of,
    is_full,
    the_map,
)
from derps_tui.games.derps.map.hexes import (
    Hex,
    distance,
    hex_at,
    neighbours,
)
from derps_tui.games.derps.rules.state import DerpsFight, Fighter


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
                if len(crowd) >= MOST_OF_A_SIDE and is_full(crowd, self.who.side):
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
