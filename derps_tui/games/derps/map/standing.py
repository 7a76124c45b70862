"""Finding each arrival a hex to stand in."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from math import isqrt

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import PARTY
from derps_tui.core.log import plain
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.grid import Grid, grid_of, the_map
from derps_tui.games.derps.map.hexes import Hex, distance, hex_at, hex_name
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter

GAP = 7  # between sides that are placed for the referee: a bowshot, and more than most can walk


def settle(
    scene: DerpsScene, arrivals: Sequence[Fighter], opening: bool = False, gathering: bool = False
) -> None:
    """Those with a hex take it, or the nearest with room. The rest go with their side.

    When `gathering`, it goes without saying that some stand beside the hex.
    """
    floor = _Floor(scene.fight, arrivals)
    unplaced: dict[str, list[Fighter]] = {}
    named: set[tuple[str, str]] = set()
    asked = [who.at for who in arrivals]
    for who in arrivals:
        if who.hidden:
            continue
        if not who.at:
            unplaced.setdefault(who.side, []).append(who)
            continue
        place, reason = hex_at(who.at), floor.no_room(hex_at(who.at), who)
        if opening and not floor.grid.bit(place) & floor.grid.open:
            what = "closed door" if place in floor.grid.doors else "wall"
            raise Refusal(f"{who.name} cannot start at {who.at}, which is a {what}.")
        # A hex written for someone is the referee's word; the rest of a `count` gather round it.
        insisted = (opening or scene.anyway) and (who.kind, who.at) not in named
        named.add((who.kind, who.at))
        if reason and gathering:
            place = floor.beside(place, who)
        elif reason and not insisted:
            place = floor.beside(place, who)
            there = plain(hex_name(place))
            scene.say("{} {} goes to {} instead.", plain(reason), who, there, tone="dim")
        elif reason and not opening:
            scene.forbid("{}", plain(reason))
        floor.put(who, place)
    for side in sorted(unplaced, key=lambda side: side != "party"):
        floor.draw_up(unplaced[side], sum(map(len, unplaced.values())))
    for who, at in zip(arrivals, asked, strict=True):
        if who.at and who.at != at:
            who.put_at = who.at


def in_the_way(fight: DerpsFight, names: Collection[str]) -> tuple[list[Fighter], list[Fighter]]:
    """Who is where a wall or a door is to go: those whom the app put there, and the rest."""
    there = [c for c in fight.combatants if c.at in names and (c.fills_space or c.undiscovered)]
    yielding = [who for who in there if who.at == who.put_at and who.fills_space]
    return yielding, [who for who in there if who not in yielding]


def step_aside(scene: DerpsScene, people: Sequence[Fighter]) -> None:
    """Out of a new wall or door."""
    if people:
        settle(scene, people, gathering=True)
    for who in people:
        scene.say("{} steps aside to {}.", who, plain(who.at or ""), tone="warning")


class _Floor:
    """Who stands where, while arrivals are being placed."""

    def __init__(self, fight: DerpsFight, arrivals: Sequence[Fighter]) -> None:
        field, waiting = the_map(fight), {who.id for who in arrivals}
        self.grid = grid_of(field)
        self._seen = rooms.seen_hexes(field) or self.grid.open  # nobody spills into the unknown
        self._crowds: dict[Hex, list[Fighter]] = {}
        self._camps: dict[str, Hex] = {}  # where each side gathers
        self._spills: dict[tuple[Hex, str], Iterator[Hex]] = {}
        present = [c for c in fight.combatants if c.at and c.fills_space and c.id not in waiting]
        for who in sorted(present, key=lambda c: (not c.alert, bool(c.engages))):
            self.put(who, hex_at(who.at or ""))
        self._entrance = hex_at(field.entrance) if field.entrance else None

    def put(self, who: Fighter, place: Hex) -> None:
        who.at = hex_name(place)
        self._camps.setdefault(who.side, place)
        if who.fills_space:
            self._crowds.setdefault(place, []).append(who)

    def no_room(self, place: Hex, who: Fighter) -> str:
        return self.grid.no_room(place, self._crowds.get(place, []), who)

    def _around(self, centre: Hex) -> Iterator[Hex]:
        """Nearest first, and abreast before ahead or behind; last, whatever is walled off."""
        grid = self.grid
        left = grid.open & self._seen
        for ring in chain([grid.bit(centre)], grid.spread(grid.bit(centre))):
            ring &= left
            left ^= ring
            yield from sorted(grid.hexes(ring), key=lambda place: abs(place[0] - centre[0]))
        yield from sorted(grid.hexes(left), key=lambda place: distance(place, centre))

    def _vacancies(self, centre: Hex, who: Fighter) -> Iterator[Hex]:
        """Empty hexes, and once there are none, any with room for one of `who`'s side."""
        yield from (place for place in self._around(centre) if place not in self._crowds)
        for place in self._around(centre):
            while not self.no_room(place, who):
                yield place
        raise Refusal(f"The map has no room for any more of {who.side}.")

    def beside(self, place: Hex, who: Fighter) -> Hex:
        return next(self._spills.setdefault((place, who.side), self._vacancies(place, who)))

    def draw_up(self, side: list[Fighter], everyone: int) -> None:
        """Place some of one side together, with those who can shoot at the back."""
        camp = self._camps.get(side[0].side) or (self._entrance if side[0].side == PARTY else None)
        camp = camp or self._new_camp(GAP + isqrt(everyone // 2) - 1)
        for who in side:
            self.put(who, self.beside(camp, who))
        others = [place for name, place in self._camps.items() if name != side[0].side]
        front = others[0] if others else (self.grid.width // 2, self.grid.height // 2)
        ranks = [who for who in side if who.fills_space]
        places = sorted((who.at or "" for who in ranks), key=lambda at: distance(hex_at(at), front))
        ranks.sort(key=lambda who: bool(who.weapons) and not who.weapons[0].melee)
        for who, at in zip(ranks, places, strict=True):
            who.at = at

    def _new_camp(self, gap: int) -> Hex:
        """The first side stands left of centre, and each later one `gap` from all the others."""
        grid, camps = self.grid, list(self._camps.values())
        x, y = (grid.width - 1) // 2, (grid.height - 1) // 2
        if not camps:
            ideal, land = (max(0, (grid.width - 1 - gap) // 2), y), mainland(grid)
            return next((p for p in self._around(ideal) if grid.bit(p) & land), ideal)
        rings = list(islice(grid.spread(grid.bits(camps)), gap))
        if not rings:
            return grid.width - 1, y
        x = x if len(camps) > 1 else camps[0][0] + (gap if camps[0][0] <= x else -gap)
        y = y if len(camps) > 1 else camps[0][1]
        return min(grid.hexes(rings[-1]), key=lambda place: distance(place, (x, y)))


def mainland(grid: Grid) -> int:
    """The largest part of the map that hangs together, so that the sides can meet."""
    largest, left = 0, grid.open
    while left.bit_count() > largest.bit_count():
        region = (start := left & -left) | sum(grid.spread(start))
        largest, left = max(largest, region, key=int.bit_count), left ^ region
    return largest
