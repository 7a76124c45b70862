"""Walking, running and retreating on the map."""

from itertools import chain

from msgspec import Struct

from derps_tui.core import errors, text
from derps_tui.core.log import Objection, figure, plain, words
from derps_tui.games.derps.map import discovery, rooms
from derps_tui.games.derps.map.grid import layout_of, the_map
from derps_tui.games.derps.map.hexes import Hex, distance, hex_at, hex_name, neighbours
from derps_tui.games.derps.map.paths import Ground
from derps_tui.games.derps.rules.state import SHROUD, DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.rules.turns import GROUND, can_leave, pinners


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
        raise errors.Unclear(f"{hex_name(place)} is off the map, which ends at {field.corner}.")
    return place


def whereabouts(who: Fighter) -> Hex:
    if not (who.at and who.fills_space):
        raise Objection("{} is not on the map.", who)
    return hex_at(who.at)


def pace(who: Fighter) -> int:
    """Hexes in a walk. A run is twice as many."""
    speed = sum(bonus.amount for bonus in who.bonuses if bonus.to == "speed") if who.bonuses else 0
    return max(0, who.strength + speed) * who.stride


def must_retreat(fight: DerpsFight, who: Fighter) -> bool:
    """Whether leaving their hex would be a retreat."""
    return bool(who.engages and not who.slips_away and pinners(fight, who))


def ground_for(scene: DerpsScene, who: Fighter) -> Ground:
    """Kept from choosing a move to making it, and from one who stays put to the next."""
    ground: Ground | None = scene.memo.get(GROUND)
    if not (ground and (ground.who is who or ground.hand_to(who))):
        ground = scene.memo[GROUND] = Ground(scene.fight, who)
    return ground


def plan(fight: DerpsFight, ground: Ground, goal: Hex, steps: int | None) -> Move:
    """The move to a hex that is `steps` away by the shortest path, or out of reach."""
    who, objections = ground.who, []
    if steps == 0:
        return Move(0, "stays", [])
    start, walk, retreats = whereabouts(who), pace(who), must_retreat(fight, who)
    if retreats and not can_leave(fight, who):
        foes = text.listed(foe.name for foe in pinners(fight, who))
        objections.append(f"{who.name} is pinned by {foes}.")
    if reason := ground.no_room(goal):
        objections.append(reason)
    elif steps is None or (retreats and steps > walk):
        if found := ground.nearest(start, [goal]):
            away = f"{hex_name(goal)} is {text.counted(found[1], 'hex', 'hexes')} away"
            away += " by the way round" * (found[1] > distance(start, goal))
            limit = f"{who.name} can walk {walk} or run {2 * walk}"
            limit = f"a retreat is one walk: {walk} at most" if retreats else limit
            objections.append(f"{away}, and {limit}.")
        else:
            objections.append(
                f"No path reaches {hex_name(goal)}: walls, doors or foes are in the way."
            )
    if steps is None:  # overruled, they go straight there, over whatever is in the way
        steps = distance(start, goal)
    gait = "retreats" if retreats else "runs" if steps > walk else "walks"
    return Move(steps, gait, objections)


def move(
    scene: DerpsScene, who: Fighter, hex: str | None, to: Fighter | None, toward: Fighter | None
) -> None:
    fight = scene.fight
    the_map(fight)
    start, walk = whereabouts(who), pace(who)
    ground = ground_for(scene, who)
    del scene.memo[GROUND]
    if [hex, to, toward].count(None) != 2:
        raise errors.Unclear("Write one of: move HEX, move to WHO, move toward WHO")
    other = to or toward
    if hex:
        rooms.check_known(scene, hex)
    goal = whereabouts(other) if other else on_map(fight, hex or "")
    if fight.free:
        _stroll(scene, ground, goal)
        return
    if fight.phase != "move":
        scene.forbid("The moving is over for this round.")
    reachable = ground.steps(start, walk if toward else 2 * walk)
    if toward:
        goal = ground.closest_to(goal, reachable)
    made = plan(fight, ground, goal, reachable.get(goal))
    for objection in made.objections:
        scene.forbid("{}", figure(who, objection))
    who.moved_in = fight.round
    if not made.steps:
        scene.say("{} stays put.", who, tone="dim")
        return
    who.at = hex_name(goal)
    if who.marks:
        who.drop(SHROUD)
    if made.takes_action:
        who.acted_in = fight.round
    if scene.heard:
        discovery.shut_away(the_map(fight), [who])
        cost = ", losing the action" * made.takes_action
        scene.say("{} {}.", who, plain(f"{made.gait} to {who.at}{meeting(ground, goal)}{cost}"))
    if scene.anyway:
        discovery.uncover(scene)


def barrier(ground: Ground, goal: Hex) -> str:
    """Why they cannot get there even with all the time in the world, if they cannot."""
    grid = ground.grid
    if not grid.bit(goal) & grid.open:
        return ground.no_room(goal)
    start = whereabouts(ground.who)
    ways = [start] if grid.bit(start) & grid.open else neighbours(start)  # out of a wall
    if any(grid.region(way) & grid.bit(goal) for way in ways):
        return ""
    return f"No open path reaches {hex_name(goal)}."


def _stroll(scene: DerpsScene, ground: Ground, goal: Hex) -> None:
    """With no battle, any distance. Those who do not fit stand beside it, clear of any doorway."""
    who, grid = ground.who, ground.grid
    together = words(" gather at {}.", plain(hex_name(goal)))
    if reason := barrier(ground, goal):
        scene.forbid("{}", figure(who, reason))
    elif ground.no_room(goal):
        floor = layout_of(the_map(scene.fight)).divided
        rings = chain(floor.spread(grid.bit(goal)), grid.spread(grid.bit(goal)))
        near = (place for ring in rings for place in grid.hexes(ring & grid.region(goal)))
        goal = next((place for place in near if not ground.no_room(place)), whereabouts(who))
    if who.at == hex_name(goal):
        scene.say_jointly(who, plain(" stays put."), plain(" stay put."), "dim")
        return
    who.at = hex_name(goal)
    who.drop(SHROUD)
    discovery.shut_away(the_map(scene.fight), [who])
    scene.say_jointly(who, words(" goes to {}.", plain(who.at)), together, "dim")
    if scene.anyway:  # no other move leads anywhere unseen
        discovery.uncover(scene)


def meeting(ground: Ground, goal: Hex) -> str:
    """`, meeting Orc`: the standing foes in the hex where a move ends."""
    crowd = ground.crowds.get(goal, ())
    foes = [other.name for other in crowd if other.threatens(ground.who)]
    return f", meeting {text.listed(foes)}" if foes else ""
