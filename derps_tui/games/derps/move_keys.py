"""The keys of the move phase."""

from functools import cached_property, partial

from derps_tui.core.hexes import Hex, distance, hex_name
from derps_tui.core.language import quoted
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.text import counted, listed, shorten
from derps_tui.games.derps import manoeuvres, movement
from derps_tui.games.derps.ground import Ground, Reach
from derps_tui.games.derps.hex_menus import HexPick, cursor_keys, hex_menu
from derps_tui.games.derps.movement import Move, whereabouts
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter

NAMED = 4  # the move menu names the nearest few, and takes anyone's letter


def offers(scene: DerpsScene, who: Fighter) -> list[Offer]:
    """Enter makes the move that `auto` would."""
    mover, goal = Mover(scene.fight, who), manoeuvres.destination(scene, who)
    label, detail = mover.words(goal)
    ways = "by arrows, click, hex name or someone's letter"
    return [
        Offer("enter", label, mover.line(goal), detail),
        Offer("m", "move", mover.menu, ways, bar=True),
    ]


class Mover:
    """Where one fighter can go, and what each move would cost."""

    def __init__(self, fight: DerpsFight, who: Fighter) -> None:
        self.fight, self.who, self.ground = fight, who, Ground(fight, who)
        self.start, self.walk = whereabouts(who), movement.pace(who)
        self.retreats = movement.must_retreat(fight, who)

    @cached_property
    def reach(self) -> Reach:
        return self.ground.steps(self.start, 2 * self.walk)

    def plan(self, goal: Hex) -> Move:
        return movement.plan(self.fight, self.ground, goal, self.reach.get(goal))

    def path(self, goal: Hex) -> list[Hex]:
        return self.reach.path(goal) if goal in self.reach else []

    def words(self, goal: Hex) -> tuple[str, str]:
        """What the move is; and what it costs, or why it is against the rules."""
        name, place, move = self.who.name, hex_name(goal), self.plan(goal)
        if move.objections:
            return f"{name} cannot move to {place}", " ".join(move.objections)
        if not move.steps:
            how = f"retreat {self.walk}" if self.retreats else f"walk {self.walk}"
            how += f" or run {2 * self.walk}" * (not self.retreats)
            return f"{name} stays at {place}", f"{name} can {how}."
        hexes, met = counted(move.steps, "hex", "hexes"), movement.meeting(self.ground, goal)
        cost = "Costs this round's action." if move.takes_action else "Keeps the action."
        crossed = set(map(hex_name, self.path(goal)))
        features = movement.the_map(self.fight).features
        if hazards := [each.name for each in features if crossed.intersection(each.hexes)]:
            cost += f" The path enters {listed(hazards)}."
        return f"{name} {move.gait} {hexes} to {place}{met}", cost

    def line(self, goal: Hex) -> str:
        return "pass" if goal == self.start else f"move {hex_name(goal)}"

    def _gait_to(self, other: Fighter) -> str:
        place = whereabouts(other)
        if place not in self.reach or (move := self.plan(place)).objections:
            return "toward"
        return move.gait.removesuffix("s")

    def _line_to(self, other: Fighter) -> str:
        return f"move {'toward' if self._gait_to(other) == 'toward' else 'to'} {quoted(other.name)}"

    @cached_property
    def _others(self) -> list[Fighter]:
        """Foes first, nearest first."""
        crowds, side = self.ground.crowds, self.who.side
        places = sorted(crowds.keys() - {self.start}, key=lambda p: (distance(self.start, p), p))
        others = [other for place in places for other in crowds[place]]
        return sorted(others, key=lambda other: other.side == side or not other.alert)

    @cached_property
    def _to_others(self) -> list[Offer]:
        offers = [
            Offer(c.letter, "", partial(self._line_to, c), f"move to {c.name}", id=c.name)
            for c in self._others
        ]
        for offer, other in zip(offers[:NAMED], self._others, strict=False):
            offer.label = f"{shorten(other.name, 14)} ({self._gait_to(other)})"
        return offers

    def menu(self, goal: Hex | None = None) -> Menu:
        goal = goal or self.start
        title, note = self.words(goal)
        extras = [
            Offer("enter", "go", self.line(goal)),
            *cursor_keys(goal, self.menu, lambda: map(whereabouts, self._others)),
            Offer("/", "hex name", partial(self._by_name, goal)),
            *self._to_others[NAMED:],
        ]
        pick = HexPick(goal, again=self.menu, moving=True)
        offers = self._to_others[:NAMED]
        return Menu(title, offers, extras=extras, note=note, cursor=-1, compact=True, board=pick)

    def _by_name(self, goal: Hex) -> Menu:
        def hint(name: str) -> str:
            return "{}. {}".format(*self.words(movement.on_map(self.fight, name)))

        title = f"{self.who.name} moves to which hex?"
        return hex_menu(title, hex_name(goal), lambda name: f"move {name}", hint, moving=True)
