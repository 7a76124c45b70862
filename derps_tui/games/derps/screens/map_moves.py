"""The keys of a move on the map, in battle."""

from functools import cached_property, partial

from derps_tui.core.actions import Action, act
from derps_tui.core.text import counted, listed, shorten
from derps_tui.games.derps.map.grid import the_map
from derps_tui.games.derps.map.hexes import Hex, distance, hex_at, hex_name
from derps_tui.games.derps.map.paths import Ground, Reach
from derps_tui.games.derps.rules import movement
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.screens.map_keys import HexPick, cursor_keys, hex_menu
from derps_tui.kit.menu import Menu, Offer

NAMED = 4  # the move menu names the nearest few, and takes anyone's letter


def move_offers(scene: DerpsScene, who: Fighter) -> list[Offer]:
    """Enter makes the move that `auto` would."""
    assert scene.game.tactics
    mover, likely = Mover(scene.fight, who), scene.game.tactics.choose(scene, who)
    label, detail = mover.words(hex_at(likely.arguments.get("hex", who.at)))
    ways = "by arrows, click, hex name or someone's letter"
    return [Offer("enter", label, likely, detail), Offer("m", "move", mover.menu, ways, bar=True)]


class Mover:
    """Where one fighter can go, and what each move would cost."""

    def __init__(self, fight: DerpsFight, who: Fighter) -> None:
        self.fight, self.who, self.ground = fight, who, Ground(fight, who)
        self.start, self.walk = movement.whereabouts(who), movement.pace(who)
        self.retreats = movement.must_retreat(fight, who)

    @cached_property
    def reach(self) -> Reach:
        return self.ground.steps(self.start, 2 * self.walk)

    def plan(self, goal: Hex) -> movement.Move:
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
        features = the_map(self.fight).features
        if hazards := [each.name for each in features if crossed.intersection(each.hexes)]:
            cost += f" The path enters {listed(hazards)}."
        return f"{name} {move.gait} {hexes} to {place}{met}", cost

    def action(self, goal: Hex) -> Action:
        return act("pass") if goal == self.start else act("move", hex=hex_name(goal))

    def _approach(self, other: Fighter, named: bool) -> Offer:
        def gait() -> str:
            place = movement.whereabouts(other)
            if place not in self.reach or (move := self.plan(place)).objections:
                return "toward"
            return move.gait.removesuffix("s")

        def go() -> Action:
            return act("move", toward=other) if gait() == "toward" else act("move", to=other)

        label = f"{shorten(other.name, 14)} ({gait()})" if named else ""
        return Offer(other.letter, label, go, f"move to {other.name}", about=other)

    @cached_property
    def _others(self) -> list[Fighter]:
        """Foes first, nearest first."""
        crowds = self.ground.crowds
        places = sorted(crowds.keys() - {self.start}, key=lambda p: (distance(self.start, p), p))
        others = [other for place in places for other in crowds[place]]
        return sorted(others, key=lambda other: not (self.who.opposes(other) and other.alert))

    @cached_property
    def _to_others(self) -> list[Offer]:
        return [self._approach(other, n < NAMED) for n, other in enumerate(self._others)]

    def menu(self, goal: Hex | None = None) -> Menu:
        goal = goal or self.start
        title, note = self.words(goal)
        cursor = cursor_keys(goal, self.menu, [*map(movement.whereabouts, self._others)])
        go, typed = Offer("enter", "go", self.action(goal)), partial(self._by_name, goal)
        extras = [go, *cursor, Offer("/", "hex name", typed), *self._to_others[NAMED:]]
        pick = HexPick(goal, again=self.menu, moving=True)
        offers = self._to_others[:NAMED]
        return Menu(title, offers, extras=extras, note=note, cursor=-1, compact=True, board=pick)

    def _by_name(self, goal: Hex) -> Menu:
        def hint(name: str) -> str:
            return "{}. {}".format(*self.words(movement.on_map(self.fight, name)))

        title, start = f"{self.who.name} moves to which hex?", hex_name(goal)
        return hex_menu(title, start, lambda name: act("move", hex=name), hint, moving=True)
