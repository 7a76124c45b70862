"""Walking, running and retreating on the map."""

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.hexes import Hex, distance, hex_at, hex_name
from derps_tui.core.text import counted, listed
from derps_tui.games.derps.engagement import can_leave, pinners
from derps_tui.games.derps.ground import Ground as Ground
from derps_tui.games.derps.ground import the_map as the_map
from derps_tui.games.derps.state import SHROUD, DerpsFight, DerpsScene, Fighter


class Move(Struct):
    """A move before it is made."""

    steps: int
    gait: str  # stays, walks, runs or retreats
    objections: list[str]

    @property
    def takes_action(self) -> bool:
        return self.gait in ("runs", "retreats")


def on_map(fight: DerpsFight, name: str) -> Hex:
    field, place = the_map(fight), hex_at(name)
    if not field.holds(place):
        corner = hex_name((field.size[0] - 1, field.size[1] - 1))
        raise Refusal(f"{hex_name(place)} is off the map, which ends at {corner}.")
    return place


def whereabouts(who: Fighter) -> Hex:
    if not (who.at and who.fills_space):
        raise Refusal(f"{who.name} is not on the map.")
    return hex_at(who.at)


def pace(who: Fighter) -> int:
    """Hexes in a walk. A run is twice as many."""
    speed = sum(bonus.amount for bonus in who.bonuses if bonus.to == "speed") if who.bonuses else 0
    return max(0, who.strength + speed) * who.stride


def must_retreat(fight: DerpsFight, who: Fighter) -> bool:
    """Whether leaving their hex would be a retreat."""
    return not who.slips_away and bool(pinners(fight, who))


def plan(fight: DerpsFight, ground: Ground, goal: Hex, steps: int | None) -> Move:
    """The move to a hex that is `steps` away by the shortest path, or out of reach."""
    who, objections = ground.who, []
    if steps == 0:
        return Move(0, "stays", [])
    walk, retreats = pace(who), must_retreat(fight, who)
    if retreats and not can_leave(fight, who):
        objections.append(
            f"{who.name} is pinned by {listed(foe.name for foe in pinners(fight, who))}."
        )
    if reason := ground.no_room(goal):
        objections.append(reason)
    elif steps is None or (retreats and steps > walk):
        objections.append(_too_far(ground, goal, retreats))
    if steps is None:  # overruled, they go straight there, over whatever is in the way
        steps = distance(whereabouts(who), goal)
    gait = "retreats" if retreats else "runs" if steps > walk else "walks"
    return Move(steps, gait, objections)


def _too_far(ground: Ground, goal: Hex, retreats: bool) -> str:
    who, place = ground.who, hex_name(goal)
    start, walk = whereabouts(who), pace(who)
    if not (found := ground.nearest(start, [goal])):
        return f"No path reaches {place}: walls or foes are in the way."
    away = f"{place} is {counted(found[1], 'hex', 'hexes')} away"
    away += " by the way round" * (found[1] > distance(start, goal))
    if retreats:
        return f"{away}, and a retreat is one walk: {walk} at most."
    return f"{away}, and {who.name} can walk {walk} or run {2 * walk}."


def move(
    scene: DerpsScene, who: Fighter, hex: str | None, to: Fighter | None, toward: Fighter | None
) -> None:
    fight = scene.fight
    ground, start, walk = Ground(fight, who), whereabouts(who), pace(who)
    if [hex, to, toward].count(None) != 2:
        raise Refusal("Write one of: move HEX, move to WHO, move toward WHO")
    other = to or toward
    goal = whereabouts(other) if other else on_map(fight, hex or "")
    if fight.phase != "move":
        scene.forbid("The moving is over for this round.")
    reachable = ground.steps(start, walk if toward else 2 * walk)
    if toward:
        goal = ground.closest_to(goal, reachable)
    go(scene, who, ground, goal, reachable.get(goal))


def go(scene: DerpsScene, who: Fighter, ground: Ground, goal: Hex, steps: int | None) -> None:
    fight = scene.fight
    made = plan(fight, ground, goal, steps)
    for objection in made.objections:
        scene.forbid(objection)
    who.moved_in = fight.round
    if not made.steps:
        scene.say(f"{who.name} stays put.", tone="dim")
        return
    who.at = hex_name(goal)
    if who.marks:
        who.drop(SHROUD)
    if made.takes_action:
        who.acted_in = fight.round
    if scene.heard:
        cost = ", losing the action" * made.takes_action
        scene.say(f"{who.name} {made.gait} to {who.at}{meeting(ground, goal)}{cost}.")


def meeting(ground: Ground, goal: Hex) -> str:
    """`, meeting Orc`: the standing foes in the hex where a move ends."""
    crowd = ground.crowds.get(goal, ())
    foes = [other.name for other in crowd if other.side != ground.who.side and other.alert]
    return f", meeting {listed(foes)}" if foes else ""
