"""Laying out the map, and finding everyone a hex on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import chain, islice
from math import isqrt

from derps_tui.core import limits
from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.hexes import Hex, distance, hex_at, hex_name, stretch
from derps_tui.games.derps.ground import Ground, crush, grid_of, the_map
from derps_tui.games.derps.movement import on_map
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.terrain import Map

USUAL_WIDTH, USUAL_HEIGHT = 12, 8
MOST_WRITTEN = 2 * limits.MAP_SIDE**2
GAP = 7  # between sides that are placed for the referee: a bowshot, and more than most can walk


def arrive(scene: DerpsScene, arrivals: Sequence[Fighter]) -> None:
    fight, copies = scene.fight, Counter[tuple[str, str]]()
    for who in arrivals:
        if who.at:  # with `C4, C5, D4`, a hex for each copy in turn
            names, turn = _parts(who.at) or [who.at], copies[who.kind, who.at]
            copies[who.kind, who.at] += 1
            with blaming(who.name):
                who.at = [hex_name(hex_at(name)) for name in names][turn % len(names)]
    if opening := fight.phase == "setup":
        if copies and not fight.map:
            fight.map = Map()
        fight.phase = "move" if fight.map else "act"
        if fight.map:
            with blaming("map"):
                lay_out(fight)
    for who in arrivals:
        if who.at:
            with blaming(who.name):
                on_map(fight, who.at)
    if fight.map:
        settle(scene, arrivals, opening)


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def written_hexes(text: str) -> Iterator[str]:
    """`f1-f3, H2` is F1, F2, F3 and H2."""
    return (hex_name(place) for part in _parts(text) for place in stretch(part))


def lay_out(fight: DerpsFight) -> None:
    """Give the map any size that it lacks, and spell its hexes the one way."""
    field = fight.map = deepcopy(the_map(fight))  # the encounter's own stays as it was written
    lists = [field.walls, *(feature.hexes for feature in field.features)]
    for names in lists:
        written = list(islice(chain.from_iterable(map(written_hexes, names)), MOST_WRITTEN + 1))
        if len(written) > MOST_WRITTEN:
            raise Refusal("the walls name far more hexes than the largest map has.")
        names[:] = dict.fromkeys(written)
    used = [hex_at(name) for name in chain(*lists, (c.at for c in fight.combatants if c.at))]
    side = isqrt(sum(not who.hidden for who in fight.combatants))
    width = max([USUAL_WIDTH, 2 * side + GAP - 1, *(x + 2 for x, _ in used)])
    height = max([USUAL_HEIGHT, side + 2, *(y + 2 for _, y in used)])
    field.width = field.width or min(width, limits.MAP_SIDE)
    field.height = field.height or min(height, limits.MAP_SIDE)
    for name in chain(*lists):
        on_map(fight, name)


def settle(scene: DerpsScene, arrivals: Sequence[Fighter], opening: bool = False) -> None:
    """Those with a hex take it, or the nearest with room. The rest go with their side."""
    floor = _Floor(scene.fight, arrivals)
    unplaced: dict[str, list[Fighter]] = {}
    named: set[tuple[str, str]] = set()
    for who in arrivals:
        if who.hidden:
            continue
        if not who.at:
            unplaced.setdefault(who.side, []).append(who)
            continue
        place, reason = hex_at(who.at), floor.no_room(hex_at(who.at), who)
        if opening and place in floor.grid.walls:
            raise Refusal(f"{who.name} cannot start at {who.at}, which is a wall.")
        # A hex written for someone is the referee's word; the rest of a `count` gather round it.
        insisted = (opening or scene.anyway) and (who.kind, who.at) not in named
        named.add((who.kind, who.at))
        if reason and not insisted:
            place = floor.beside(place, who)
            scene.say(f"{reason} {who.name} goes to {hex_name(place)} instead.", tone="dim")
        elif reason and not opening:
            scene.forbid(reason)
        floor.put(who, place)
    for side in sorted(unplaced, key=lambda side: side != "party"):
        floor.draw_up(unplaced[side], sum(map(len, unplaced.values())))


class _Floor:
    """Who stands where, while arrivals are being placed."""

    def __init__(self, fight: DerpsFight, arrivals: Sequence[Fighter]) -> None:
        self.grid, waiting = grid_of(the_map(fight)), {who.id for who in arrivals}
        self._crowds: dict[Hex, list[Fighter]] = {}
        self._camps: dict[str, Hex] = {}  # where each side gathers
        self._spills: dict[tuple[Hex, str], Iterator[Hex]] = {}
        present = [c for c in fight.combatants if c.at and c.fills_space and c.id not in waiting]
        for who in sorted(present, key=lambda c: (not c.alert, bool(c.engages))):
            self.put(who, hex_at(who.at or ""))

    def put(self, who: Fighter, place: Hex) -> None:
        who.at = hex_name(place)
        self._camps.setdefault(who.side, place)
        if who.fills_space:
            self._crowds.setdefault(place, []).append(who)

    def no_room(self, place: Hex, who: Fighter) -> str:
        if place in self.grid.walls:
            return f"{hex_name(place)} is a wall."
        return crush(place, self._crowds.get(place, []), who)

    def _around(self, centre: Hex) -> Iterator[Hex]:
        """Nearest first, and abreast before ahead or behind; last, whatever is walled off."""
        grid = self.grid
        left = grid.open
        for ring in chain([grid.bit(centre) & left], grid.spread(grid.bit(centre))):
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
        camp = self._camps.get(side[0].side) or self._new_camp(GAP + isqrt(everyone // 2) - 1)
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
            ideal, mainland = (max(0, (grid.width - 1 - gap) // 2), y), self._mainland()
            return next((p for p in self._around(ideal) if grid.bit(p) & mainland), ideal)
        rings = list(islice(grid.spread(grid.bits(camps)), gap))
        if not rings:
            return grid.width - 1, y
        x = x if len(camps) > 1 else camps[0][0] + (gap if camps[0][0] <= x else -gap)
        y = y if len(camps) > 1 else camps[0][1]
        return min(grid.hexes(rings[-1]), key=lambda place: distance(place, (x, y)))

    def _mainland(self) -> int:
        """The largest part of the map that hangs together, so that the sides can meet."""
        largest, left = 0, self.grid.open
        while left.bit_count() > largest.bit_count():
            region = self.grid.region(left & -left)
            largest, left = max(largest, region, key=int.bit_count), left ^ region
        return largest


def set_at(scene: DerpsScene, who: Fighter, value: str) -> str:
    """Hex limits hold where a move ends, so the referee's own hand gets only a warning."""
    ground, place = Ground(scene.fight, who), on_map(scene.fight, value)
    if place in ground.walls:
        scene.forbid(ground.no_room(place))
    elif who.fills_space and (reason := ground.no_room(place)):
        scene.say(f"{reason} {who.name} makes one too many.", who, tone="warning")
    who.at = hex_name(place)
    return who.at
