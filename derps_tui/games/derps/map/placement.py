"""Laying out the map, finding everyone a hex on it, and the referee's changes to both."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import chain, islice
from math import isqrt

from derps_tui.core import limits
from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.log import Words, plain
from derps_tui.core.text import listed, shorten, whole_number
from derps_tui.games.derps.map.hexes import Hex, Map, distance, hex_at, hex_name, stretch
from derps_tui.games.derps.map.paths import Ground, grid_of, the_map
from derps_tui.games.derps.rules.movement import on_map
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter

USUAL_WIDTH, USUAL_HEIGHT = 12, 8
MOST_WRITTEN = 2 * limits.MAP_SIDE**2
GAP = 7  # between sides that are placed for the referee: a bowshot, and more than most can walk


def arrive(scene: DerpsScene, arrivals: Sequence[Fighter]) -> None:
    """The hidden have no say in whether there is a map, or how large it is, until they appear."""
    fight, copies = scene.fight, Counter[tuple[str, str, bool]]()
    for who in arrivals:
        if who.at:  # with `C4, C5, D4`, a hex for each copy in turn
            names, turn = _parts(who.at) or [who.at], copies[who.kind, who.at, who.hidden]
            copies[who.kind, who.at, who.hidden] += 1
            with blaming(who.name):
                who.at = [hex_name(hex_at(name)) for name in names][turn % len(names)]
    if opening := fight.phase == "setup":
        written = fight.map or Map()
        largest = Map(written.width or limits.MAP_SIDE, written.height or limits.MAP_SIDE)
        for who in arrivals:
            if who.at and who.hidden:
                who.beyond_the_edge = largest.holds(hex_at(who.at))
            elif who.at:
                fight.map = written
        fight.phase = "move" if fight.map else "act"
        if fight.map:
            with blaming("map"):
                lay_out(fight)
    for who in arrivals:
        if who.beyond_the_edge and not who.hidden:
            who.beyond_the_edge = False
            if who.at and fight.map:
                grow(fight.map, hex_at(who.at))
            elif who.at:
                add_map(scene, Map())
        if who.at and not who.beyond_the_edge:
            with blaming(who.name):
                on_map(fight, who.at)
    if fight.map:
        settle(scene, arrivals, opening)


def grow(field: Map, place: Hex) -> None:
    """Make room for a hex that is off the map, with one more beyond it."""
    axes = zip(field.size, place, strict=True)
    field.width, field.height = (n if at < n else min(at + 2, limits.MAP_SIDE) for n, at in axes)


def add_map(scene: DerpsScene, field: Map) -> None:
    fight = scene.fight
    fight.map = field
    lay_out(fight)
    settle(scene, fight.combatants)
    if not fight.second_blow and all(who.acted_in < fight.round for who in fight.combatants):
        fight.phase = "move"
    scene.say("The fight is now on a map, {} by {}.", *map(plain, the_map(fight).size))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def written_hexes(text: str) -> Iterator[str]:
    """`f1-f3, H2` is F1, F2, F3 and H2."""
    return (hex_name(place) for part in _parts(text) for place in stretch(part))


def lay_out(fight: DerpsFight) -> None:
    """Give the map any size that it lacks, and spell its hexes the one way."""
    field = fight.map = deepcopy(the_map(fight))  # the encounter's own stays as it was written
    lists = field.terrain()
    for names in lists:
        written = list(islice(chain.from_iterable(map(written_hexes, names)), MOST_WRITTEN + 1))
        if len(written) > MOST_WRITTEN:
            raise Refusal("the walls name far more hexes than the largest map has.")
        names[:] = dict.fromkeys(written)
    seen = [who for who in fight.combatants if not who.hidden]
    used = [hex_at(name) for name in chain(*lists, (who.at for who in seen if who.at))]
    side = isqrt(len(seen))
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
            there = plain(hex_name(place))
            scene.say("{} {} goes to {} instead.", plain(reason), who, there, tone="dim")
        elif reason and not opening:
            scene.forbid("{}", plain(reason))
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
        return self.grid.no_room(place, self._crowds.get(place, []), who)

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
            region = (start := left & -left) | sum(self.grid.spread(start))
            largest, left = max(largest, region, key=int.bit_count), left ^ region
        return largest


def set_at(scene: DerpsScene, who: Fighter, value: str) -> Words:
    """Hex limits hold where a move ends, so the referee's own hand gets only a warning."""
    ground, place = Ground(scene.fight, who), on_map(scene.fight, value)
    if place in ground.walls:
        scene.forbid("{}", plain(ground.no_room(place)))
    elif who.fills_space and (reason := ground.no_room(place)):
        scene.say("{} {} makes one too many.", plain(reason), who, tone="warning")
    who.at = hex_name(place)
    return plain(who.at)


def read_size(text: str) -> tuple[int, int]:
    """`12 by 8`, `12x8` or `12 8`."""
    sides = text.lower().replace("by", " ").translate(dict.fromkeys(map(ord, "x×,"), " ")).split()
    if len(sides) != 2:
        raise Refusal(f'Write the size as columns by rows, like 12 by 8, not "{shorten(text)}".')
    width, height = (whole_number(side, "A map's side", 1, limits.MAP_SIDE) for side in sides)
    return width, height


def set_map(scene: DerpsScene, _: None, size: str) -> None:
    fight = scene.fight
    if size.lower() == "off":
        the_map(fight)
        fight.map, fight.phase = None, "act"
        for who in fight.combatants:
            who.at, who.engages = None, 0
        scene.say("The map is put away.")
    elif not fight.map:
        add_map(scene, Map() if size.lower() == "on" else Map(*read_size(size)))
    elif size.lower() == "on":
        raise Refusal("This fight already has a map.")
    else:
        _resize(scene, *read_size(size))


def _resize(scene: DerpsScene, width: int, height: int) -> None:
    field = the_map(scene.fight)
    field.width, field.height = width, height
    field.keep(lambda name: field.holds(hex_at(name)))
    outside = []
    for who in scene.fight.combatants:
        if who.at and not field.holds(place := hex_at(who.at)):
            who.at = hex_name((min(place[0], width - 1), min(place[1], height - 1)))
            outside.append(who)
    scene.say("The map is now {} by {}.", plain(width), plain(height))
    settle(scene, outside)
    if moved := [f"{who.name} to {who.at}" for who in outside if not who.hidden]:
        scene.say("Moved inside its edge: {}.", plain(listed(moved)))


def _hexes(fight: DerpsFight, stretches: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for places in map(stretch, stretches):
        for end in (places[0], places[-1]):
            on_map(fight, hex_name(end))
        names |= dict.fromkeys(map(hex_name, places))
    if not names:
        raise Refusal("Say which hexes, like F1, or F1-F6 for a line of them.")
    return list(names)


def wall(scene: DerpsScene, _: None, hexes: list[str]) -> None:
    fight = scene.fight
    field, names = the_map(fight), _hexes(fight, hexes)
    standing = set(field.walls)
    if not (new := [name for name in names if name not in standing]):
        raise Refusal(f"There is already a wall at {listed(names)}.")
    for who in fight.combatants:
        if who.fills_space and who.at in new:
            scene.forbid("{} is at {}.", who, plain(who.at))
    field.walls += new
    scene.say("A wall goes up at {}.", plain(listed(new)))


def unwall(scene: DerpsScene, _: None, hexes: list[str]) -> None:
    """Clears what spells have left there too."""
    field, names = the_map(scene.fight), _hexes(scene.fight, hexes)
    wanted = set(names)
    if not (cleared := [name for each in field.terrain() for name in each if name in wanted]):
        raise Refusal(f"There is nothing to clear at {listed(names)}.")
    field.keep(lambda name: name not in wanted)
    scene.say("The way is cleared at {}.", plain(listed(dict.fromkeys(cleared))))
