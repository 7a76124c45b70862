"""What the map picks out for the choice in hand: where to move, or whom to attack."""

from collections.abc import Callable, Iterable, Sequence

from derps_tui.core.hexes import Hex, distance
from derps_tui.core.lines import Line, Span
from derps_tui.games.derps.attacks import HEXES_PER_PENALTY
from derps_tui.games.derps.gear import Weapon
from derps_tui.games.derps.ground import crush
from derps_tui.games.derps.move_keys import Mover
from derps_tui.games.derps.movement import whereabouts
from derps_tui.games.derps.sights import Sights
from derps_tui.games.derps.state import Fighter
from derps_tui.ui.hexes.painting import UNLIT, Light, role_of

WALK, RUN, PATH = Light("+", "near"), Light(":", "far"), "o"
MOST_TARGETS = 8  # whose chances are worked out


class Lighting:
    """`key` explains it, in pieces that each stay on one line."""

    def __init__(self) -> None:
        self.key: list[Line] = []
        self.tags: dict[Hex, str] = {}

    def on(self, place: Hex) -> Light:
        return UNLIT

    def marking(self, places: Iterable[Hex]) -> dict[Hex, Light]:
        """A path or a shape, drawn over the rest."""
        return {p: Light(PATH, f"{self.on(p).role or 'selected'} bold") for p in places}


class Moving(Lighting):
    def __init__(self, mover: Mover) -> None:
        super().__init__()
        self._grid, rings, walk = mover.ground.grid, mover.reach.rings, mover.walk
        crowds = mover.ground.crowds.items()
        room = ~self._grid.bits(place for place, crowd in crowds if crush(place, crowd, mover.who))
        near, far = sum(rings[1 : walk + 1]) & room, sum(rings[walk + 1 :]) & room
        self._near, self._far = (0, near) if mover.retreats else (near, far)
        costs = [(RUN, f"retreat {walk}")]
        if not mover.retreats:
            costs = [(WALK, f"walk {walk}"), (RUN, f"run {2 * walk}")]
        self.key = [
            [Span(f" {light.mark} ", light.role), Span(f" {words}", "dim")]
            for light, words in costs
        ]
        self.key.append([Span(PATH, "bold"), Span(" path", "dim")])

    def on(self, place: Hex) -> Light:
        bit = self._grid.bit(place)
        return WALK if bit & self._near else RUN if bit & self._far else UNLIT


class Aiming(Lighting):
    """Lights the foes in reach; and with `all_over`, every hex that the weapons reach."""

    def __init__(
        self,
        sights: Sights,
        who: Fighter,
        weapons: Sequence[Weapon],
        chance: Callable[[Fighter], str],
        all_over: bool,
    ) -> None:
        super().__init__()
        self._start, self._all_over = whereabouts(who), all_over
        self._walls = sights.grid.walls
        self._range, self._melee = max(w.range for w in weapons), any(w.melee for w in weapons)
        foes = [
            (distance(self._start, place), place, other)
            for place, crowd in sights.crowds.items()
            for other in crowd
            if other.side != who.side and other.alert and self._reaches(place)
        ]
        foes.sort(key=lambda each: each[0])
        self._targets = {place for _, place, _ in foes}
        self.key = [[Span("In reach:" if foes else "No foe is in reach.", "dim")]]
        for hexes, place, foe in foes[:MOST_TARGETS]:
            self.tags[place] = odds = chance(foe)
            penalty = f" at -{hexes // HEXES_PER_PENALTY}" * (hexes >= HEXES_PER_PENALTY)
            token = Span(sights.token(foe), role_of(foe))
            self.key.append([token, Span(f" {odds}".rstrip(), "good"), Span(penalty)])
        if len(foes) > MOST_TARGETS:
            self.key.append([Span(f"and {len(foes) - MOST_TARGETS} more", "dim")])

    def _reaches(self, place: Hex) -> bool:
        return self._melee if place == self._start else distance(self._start, place) <= self._range

    def on(self, place: Hex) -> Light:
        if not (place in self._targets or (self._all_over and self._reaches(place))):
            return UNLIT
        if place in self._walls and place not in self._targets:
            return UNLIT
        penalty = distance(self._start, place) // HEXES_PER_PENALTY
        return Light(str(-penalty), "far" if penalty else "near")
