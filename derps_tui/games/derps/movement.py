"""Walking, running and retreating on the map."""

from collections.abc import Iterator

from derps_tui.core.errors import Refusal
from derps_tui.core.hexes import Hex, distance, hex_at, hex_name, neighbours
from derps_tui.core.text import counted, listed
from derps_tui.games.derps.engagement import can_leave, pinners
from derps_tui.games.derps.state import SHROUD, DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.terrain import Map

MOST_IN_A_HEX, MOST_OF_A_SIDE = 4, 2


def the_map(fight: DerpsFight) -> Map:
    if not fight.map:
        raise Refusal("This fight has no map.")
    return fight.map


def on_map(fight: DerpsFight, name: str) -> Hex:
    field, place = the_map(fight), hex_at(name)
    width, height = field.width or 0, field.height or 0
    if place[0] >= width or place[1] >= height:
        corner = hex_name((width - 1, height - 1))
        raise Refusal(f"{hex_name(place)} is off the map, which ends at {corner}.")
    return place


def pace(who: Fighter) -> int:
    """Hexes in a walk. A run is twice as many."""
    speed = sum(bonus.amount for bonus in who.bonuses if bonus.to == "speed")
    return max(0, who.strength + speed) * who.stride


class Ground:
    """The map as one fighter finds it."""

    def __init__(self, fight: DerpsFight, who: Fighter) -> None:
        field = the_map(fight)
        self.who, self.width, self.height = who, field.width or 0, field.height or 0
        self.walls = {hex_at(wall) for wall in field.walls}
        self.walls |= {hex_at(name) for f in field.features if f.blocks for name in f.hexes}
        self.crowds: dict[Hex, list[Fighter]] = {}
        self.stops: set[Hex] = set()
        for other in fight.combatants:
            if other.at and other is not who and other.fills_space:
                self.crowds.setdefault(hex_at(other.at), []).append(other)
                if other.side != who.side and other.alert:
                    self.stops.add(hex_at(other.at))

    def rings(self, start: Hex) -> Iterator[dict[Hex, Hex]]:
        """The hexes 1, 2, 3... steps from `start`, each with the hex it is entered from."""
        seen, ring = {start} | self.walls, [start]
        while ring:
            entered: dict[Hex, Hex] = {}
            for place in ring:
                for step in neighbours(place):
                    if (
                        step not in seen
                        and 0 <= step[0] < self.width
                        and 0 <= step[1] < self.height
                    ):
                        seen.add(step)
                        entered[step] = place
            yield entered
            ring = [place for place in entered if place not in self.stops]

    def steps(self, start: Hex, most: int) -> dict[Hex, int]:
        found = {start: 0}
        for number, ring in zip(range(1, most + 1), self.rings(start), strict=False):
            found.update(dict.fromkeys(ring, number))
        return found

    def no_room(self, place: Hex) -> str:
        """Why a move cannot end here, if it cannot."""
        crowd = self.crowds.get(place, ())
        if place in self.walls:
            return f"{hex_name(place)} is a wall."
        if len(crowd) >= MOST_IN_A_HEX:
            return f"{hex_name(place)} already holds four."
        if sum(other.side == self.who.side for other in crowd) >= MOST_OF_A_SIDE:
            return f"{hex_name(place)} already holds two of {self.who.side}."
        return ""

    def closest_to(self, goal: Hex, reachable: dict[Hex, int]) -> Hex:
        """The place to stop that leaves the shortest way to `goal`."""
        open_ = {p: n for p, n in reachable.items() if n == 0 or not self.no_room(p)}
        if goal in open_:
            return goal
        for ring in self.rings(goal):
            if near := [place for place in ring if place in open_]:
                return min(near, key=lambda place: (place in self.stops, open_[place]))
        return min(open_, key=lambda place: (distance(place, goal), open_[place]))


def move(
    scene: DerpsScene, who: Fighter, hex: str | None, to: Fighter | None, toward: Fighter | None
) -> None:
    fight = scene.fight
    ground, start, walk = Ground(fight, who), hex_at(who.at or "A1"), pace(who)
    if [hex, to, toward].count(None) != 2:
        raise Refusal("Write one of: move HEX, move to WHO, move toward WHO")
    if fight.phase != "move":
        scene.forbid("The moving is over for this round.")
    other = to or toward
    if other and not (other.at and other.fills_space):
        raise Refusal(f"{other.name} is not on the map.")
    goal = on_map(fight, other.at if other and other.at else hex or "")
    reachable = ground.steps(start, walk if toward else 2 * walk)
    if toward:
        goal = ground.closest_to(goal, reachable)
    go(scene, who, ground, goal, reachable.get(goal))


def go(scene: DerpsScene, who: Fighter, ground: Ground, goal: Hex, steps: int | None) -> None:
    """Move to a hex that is `steps` away by the shortest path, or out of reach."""
    fight, walk, place = scene.fight, pace(who), hex_name(goal)
    who.moved_in = fight.round
    if steps == 0:
        scene.say(f"{who.name} stays put.", tone="dim")
        return
    retreats = not who.slips_away and bool(pinned_by := pinners(fight, who))
    runs = steps is None or steps > walk
    if not can_leave(fight, who):
        scene.forbid(f"{who.name} is pinned by {listed(foe.name for foe in pinned_by)}.")
    if reason := ground.no_room(goal):
        scene.forbid(reason)
    elif retreats and runs:
        scene.forbid(f"A retreat is one walk, {counted(walk, 'hex', 'hexes')} at most.")
    elif steps is None:
        scene.forbid(
            f"No path reaches {place}: {who.name} can walk {walk} hexes or run {2 * walk}."
        )
    who.at = place
    if who.marks:
        who.drop(SHROUD)
    if retreats or runs:
        who.acted_in = fight.round
    how = "retreats" if retreats else "runs" if runs else "walks"
    scene.say(f"{who.name} {how} to {place}{', losing the action' * (retreats or runs)}.")
