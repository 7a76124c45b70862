"""Where the app moves a fighter: into a melee, to a good place to shoot from, or to a friend."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import islice

from derps_tui.core.hexes import Hex, distance
from derps_tui.games.derps.ground import Ground, Reach, grid_of
from derps_tui.games.derps.harm import can_be_woken
from derps_tui.games.derps.movement import go, must_retreat, pace, whereabouts
from derps_tui.games.derps.sizing_up import opponents, size_up
from derps_tui.games.derps.state import DerpsScene, Fighter
from derps_tui.games.derps.terrain import Map
from derps_tui.games.derps.turns import pass_turn

WATCHED = 3  # how many of the nearest foes a shooter takes into account
EXPOSED = 0.5  # what is left of a shot's worth where a foe could walk up


def manoeuvre(scene: DerpsScene, who: Fighter) -> None:
    if move := _best_move(scene, who):
        go(scene, who, *move)
    else:
        pass_turn(scene, who, None)


def destination(scene: DerpsScene, who: Fighter) -> Hex:
    """Where `auto` would take them, which may be where they are. Changes nothing."""
    move = _best_move(scene, who)
    return move[1] if move else whereabouts(who)


def _best_move(scene: DerpsScene, who: Fighter) -> tuple[Ground, Hex, int] | None:
    fight, here = scene.fight, whereabouts(who)
    foes = sorted(opponents(fight, who), key=lambda foe: distance(here, whereabouts(foe)))
    if not foes:
        return None
    shoots = _shoots(scene, who, foes[0])
    if foes[0].at == who.at and (not shoots or must_retreat(fight, who)):
        return None
    ground = Ground(fight, who)
    reach = ground.steps(here, pace(who))
    goal = (
        (who.levels and _casting_place(scene, who, ground, reach, foes))
        or (shoots and _shooting_place(scene, who, ground, reach, foes))
        or _melee(scene, who, ground, reach, foes)
        or _fallen_friend(scene, who, ground, reach)
    )
    if not goal:
        goal, reach = _approach(scene, who, ground, reach, foes)
    return ground, goal, reach[goal]


def _shoots(scene: DerpsScene, who: Fighter, foe: Fighter) -> bool:
    """Whether they do as well from a distance as in a melee."""
    return 0 < size_up(scene, who, foe, 1).worth >= size_up(scene, who, foe, 0).worth


def _can_stop(ground: Ground, reach: Reach, place: Hex) -> bool:
    bit = ground.grid.bit(place)
    return bool(bit & reach.bits) and (bit == reach.rings[0] or not ground.no_room(place))


def _shooting_place(
    scene: DerpsScene, who: Fighter, ground: Ground, reach: Reach, foes: list[Fighter]
) -> Hex | None:
    def worth(foe: Fighter, hexes: int) -> float:
        return size_up(scene, who, foe, hexes).worth

    return _vantage(scene, ground, reach, foes, max(w.range for w in who.weapons), worth)


def _casting_place(
    scene: DerpsScene, who: Fighter, ground: Ground, reach: Reach, foes: list[Fighter]
) -> Hex | None:
    from derps_tui.games.derps.fantasy.tactics import chance_of_sleep, known

    if not (sleep := known(who, "sleep")):
        return None
    return _vantage(scene, ground, reach, foes, sleep.range, partial(chance_of_sleep, who))


def _vantage(
    scene: DerpsScene,
    ground: Ground,
    reach: Reach,
    foes: list[Fighter],
    longest: int,
    worth_of: Callable[[Fighter, int], float],
) -> Hex | None:
    """The best shot within a walk, out of the way of those who would close in."""
    unwalled = grid_of(Map(ground.width, ground.height))  # walls do not stop a shot
    shots, exposed = defaultdict[float, int](int), 0  # sets of hexes, as in `Grid`
    for foe in foes[:WATCHED]:
        walk = 0 if _shoots(scene, foe, ground.who) else pace(foe)
        rings = unwalled.spread(unwalled.bit(whereabouts(foe)))
        for hexes, ring in enumerate(islice(rings, max(walk, longest)), 1):
            exposed |= ring if hexes <= walk else 0
            if hexes <= longest and ring & reach.bits:
                shots[worth_of(foe, hexes)] |= ring & reach.bits
    choices = [(worth, places & ~exposed) for worth, places in shots.items() if worth]
    choices += [(worth * EXPOSED, places & exposed) for worth, places in shots.items() if worth]
    for _, places in sorted(choices, reverse=True):
        for ring in reach.rings:  # nearest first, so that nobody moves for nothing
            for place in unwalled.hexes(ring & places):
                if place not in ground.stops and _can_stop(ground, reach, place):
                    return place
    return None


def _melee(
    scene: DerpsScene, who: Fighter, ground: Ground, reach: Reach, foes: list[Fighter]
) -> Hex | None:
    near = [foe for foe in foes if _can_stop(ground, reach, whereabouts(foe))]
    best = max(near, key=lambda foe: size_up(scene, who, foe, 0).worth, default=None)
    return whereabouts(best) if best else None


def _fallen_friend(scene: DerpsScene, who: Fighter, ground: Ground, reach: Reach) -> Hex | None:
    for friend in scene.fight.combatants:
        fallen = friend.side == who.side and can_be_woken(friend)
        if fallen and _can_stop(ground, reach, whereabouts(friend)):
            return whereabouts(friend)
    return None


def _approach(
    scene: DerpsScene, who: Fighter, ground: Ground, reach: Reach, foes: list[Fighter]
) -> tuple[Hex, Reach]:
    """Walk if the action will be of use, or a run would hand a foe the first blow. Else run."""
    here, walk = whereabouts(who), pace(who)
    places = {whereabouts(foe): foe for foe in reversed(foes)}
    there, steps = (
        ground.nearest(here, (place for place in places if not ground.no_room(place)))
        or ground.nearest(here, (place for place in ground.stops if not ground.no_room(place)))
        or (whereabouts(foes[0]), 0)
    )
    foe = places.get(there, foes[0])
    could_shoot = size_up(scene, who, foe, max(1, distance(here, there) - walk)).worth
    could_be_met = steps - 2 * walk <= (0 if foe.moved_in == scene.fight.round else pace(foe))
    if not could_shoot and (_shoots(scene, foe, who) or not could_be_met):
        reach = ground.steps(here, 2 * walk)
    return ground.closest_to(there, reach), reach
