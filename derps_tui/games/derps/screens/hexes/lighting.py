"""The light that the choice in hand throws on the map: where a move or a weapon reaches."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from derps_tui.controls.people import side_role
from derps_tui.games.derps.map.grid import layout_of
from derps_tui.games.derps.map.hexes import Hex, distance
from derps_tui.games.derps.map.survey import Sights
from derps_tui.games.derps.rules import gear, movement
from derps_tui.games.derps.rules.attacks import HEXES_PER_PENALTY
from derps_tui.games.derps.rules.state import Fighter
from derps_tui.games.derps.screens.hexes.viewport import OVERVIEW, Viewport
from derps_tui.games.derps.screens.map_moves import Mover
from derps_tui.kit.spans import Line, Span

MOST_TARGETS = 8  # whose chances are worked out


class Light(NamedTuple):
    """Reach is only a mark on bare ground. A tint is for the few hexes that matter now."""

    mark: str = ""
    ink: str = ""  # the mark's role
    tint: str = ""  # a role for the whole hex


UNLIT, WALK, RUN, PATH = Light(), Light("+", "good"), Light(":", "dim"), "o"
PATH_LIGHTS = {WALK: Light(PATH, "good bold"), RUN: Light(PATH, "warning bold")}


def plain_role(who: Fighter) -> str:
    return side_role(who) if who.alert else "dim"


def role_of(who: Fighter) -> str:
    return plain_role(who) + " bold" * who.alert


class Lighting:
    """`key` explains it, in pieces that each stay on one line."""

    key: Sequence[Line] = ()
    tags: Mapping[Hex, str] = {}

    def on(self, place: Hex) -> Light:
        return UNLIT

    def over(self, view: Viewport) -> dict[Hex, Light]:
        """Each hex in view that it lights."""
        if not self.key or view.scale is OVERVIEW:
            return {}
        lights = ((place, self.on(place)) for place in product(view.columns, view.rows))
        return {place: light for place, light in lights if light is not UNLIT}

    def marking(self, places: Iterable[Hex]) -> dict[Hex, Light]:
        """A path or a shape, drawn over the rest."""
        return {p: PATH_LIGHTS.get(self.on(p), Light(PATH, "bold", "selected")) for p in places}


class Moving(Lighting):
    def __init__(self, mover: Mover) -> None:
        grid, rings, walk = mover.ground.grid, mover.reach.rings, mover.walk
        room = ~grid.bits(filter(mover.ground.no_room, mover.ground.crowds))
        near, far = sum(rings[1 : walk + 1]) & room, sum(rings[walk + 1 :]) & room
        reach = (0, near) if mover.retreats else (near, far)
        self._near, self._far = (grid.rows(bits) + [0] * grid.height for bits in reach)
        costs = [(RUN, f"retreat {walk}")]
        if not mover.retreats:
            costs = [(WALK, f"walk {walk}"), (RUN, f"run {2 * walk}")]
        key = [[Span(light.mark, light.ink), Span(f" {words}", "dim")] for light, words in costs]
        self.key = [*key, [Span(PATH, "bold"), Span(" path", "dim")]]

    def on(self, place: Hex) -> Light:
        x, y = place
        return WALK if self._near[y] >> x & 1 else RUN if self._far[y] >> x & 1 else UNLIT


class Aiming(Lighting):
    """Lights the foes in reach; and with `all_over`, every hex that the weapons reach."""

    def __init__(
        self,
        sights: Sights,
        who: Fighter,
        weapons: Sequence[gear.Weapon],
        chances: Callable[[list[Fighter]], list[str]],
        all_over: bool,
    ) -> None:
        self._start, self._all_over = movement.whereabouts(who), all_over
        self._walls, self._grid = sights.grid.walls, layout_of(sights.field).passable
        self._open = self._grid.region(self._start) if sights.field.doors else self._grid.whole
        self._range, self._melee = max(w.range for w in weapons), any(w.melee for w in weapons)
        near = sorted(filter(self._reaches, sights.crowds), key=partial(distance, self._start))
        foes = [(p, c) for p in near for c in sights.crowds[p] if who.opposes(c) and c.alert]
        self._targets = {place for place, _ in foes}
        self.key: list[Line] = [[Span("In reach:" if foes else "No foe is in reach.", "dim")]]
        self.tags: dict[Hex, str] = {}
        tags = chances([foe for _, foe in foes[:MOST_TARGETS]])
        for (place, foe), odds in zip(foes, tags, strict=False):
            self.tags[place], hexes = odds, distance(self._start, place)
            penalty = f" at -{hexes // HEXES_PER_PENALTY}" * (hexes >= HEXES_PER_PENALTY)
            token = Span(sights.token(foe), role_of(foe))
            self.key.append([token, Span(f" {odds}".rstrip(), "good"), Span(penalty)])
        if len(foes) > MOST_TARGETS:
            self.key.append([Span(f"and {len(foes) - MOST_TARGETS} more", "dim")])

    def _reaches(self, place: Hex) -> bool:
        if place == self._start:
            return self._melee
        return distance(self._start, place) <= self._range and bool(
            self._grid.bit(place) & self._open
        )

    def on(self, place: Hex) -> Light:
        in_range = self._all_over and place not in self._walls and self._reaches(place)
        if not (in_range or place in self._targets):
            return UNLIT
        penalty = distance(self._start, place) // HEXES_PER_PENALTY
        if place in self._targets:
            return Light(tint="far" if penalty else "near")
        return Light(str(-penalty), "dim" if penalty else "good")
