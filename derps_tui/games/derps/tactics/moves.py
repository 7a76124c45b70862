"""Where the app moves someone on a map."""

from collections import defaultdict
from collections.abc import Callable

from derps_tui.core.actions import Action
from derps_tui.games.derps.map.grid import open_field
from derps_tui.games.derps.map.hexes import Hex, distance, hex_at, hex_name
from derps_tui.games.derps.map.paths import Ground, Reach
from derps_tui.games.derps.rules.movement import ground_for, must_retreat, pace, whereabouts
from derps_tui.games.derps.rules.state import SHROUD, DerpsScene, Fighter
from derps_tui.games.derps.tactics.prospects import (
    PASS,
    POOR_CHANCE,
    can_shoot,
    hexes_apart,
    opponents,
    peril,
    size_up,
)

WATCHED = 3  # how many of the nearest foes a shooter takes into account
EXPOSED = 0.5  # what is left of a shot's worth where a foe could walk up

Foes = list[Fighter]  # nearest first
Aim = tuple[int, Callable[[Fighter, int], float]]  # its range, and its worth on a foe so far away


def best_move(scene: DerpsScene, who: Fighter, rather: Aim | None = None) -> Action:
    """`rather` is what they would sooner do from a distance than use a weapon."""
    fight = scene.fight
    if not (foes := opponents(fight, who)):
        return PASS
    shoots = can_shoot(who)
    for foe in foes:
        if foe.at == who.at:
            if shoots and must_retreat(fight, who):
                return _retreat(scene, who, foes, foe)
            if not (shoots and _shoots(scene, who, foe)):
                return PASS
            break
    here = whereabouts(who)
    foes.sort(key=lambda foe: hexes_apart(who.at, foe.at))
    if who.marks and who.has(SHROUD) and _has_a_use_here(scene, who, foes[0], rather):
        return PASS
    ground = ground_for(scene, who)
    reach = ground.steps(here, pace(who))
    place = rather and _vantage(scene, ground, reach, foes, rather)
    if not place and shoots and _shoots(scene, who, foes[0]):
        place = _vantage(scene, ground, reach, foes, _shot(scene, who))
    goal = place or _company(scene, ground, reach, foes) or _approach(scene, ground, reach, foes)
    return PASS if goal == here else Action("move", "", {"hex": hex_name(goal)})


def _has_a_use_here(scene: DerpsScene, who: Fighter, foe: Fighter, rather: Aim | None) -> bool:
    """Moving would break their Shroud. The frail stay hidden while friends fight."""
    hexes = distance(whereabouts(who), whereabouts(foe))
    if size_up(scene, who, foe, hexes).worth or (rather and hexes <= rather[0]):
        return True
    friends = (c for c in scene.fight.combatants if c.side == who.side and c.alert and not c.marks)
    return any(friends) and peril(scene, who, [foe]) > 0


def _retreat(scene: DerpsScene, who: Fighter, foes: Foes, pinner: Fighter) -> Action:
    """It costs the action, so it must lead to a shot worth two blows, out of every foe's walk."""
    blow, shot = size_up(scene, who, pinner, 0), size_up(scene, who, pinner, 1)
    if shot.worth <= blow.worth * (1 if peril(scene, who, [pinner]) >= POOR_CHANCE else 2):
        return PASS
    ground, here = ground_for(scene, who), whereabouts(who)
    foes.sort(key=lambda foe: distance(here, whereabouts(foe)))
    reach = ground.steps(here, pace(who))
    place = _vantage(scene, ground, reach, foes, _shot(scene, who), exposure=0)
    return Action("move", "", {"hex": hex_name(place)}) if place else PASS


def _shot(scene: DerpsScene, who: Fighter) -> Aim:
    longest = max(weapon.range for weapon in who.weapons)
    return longest, lambda foe, hexes: size_up(scene, who, foe, hexes).worth


def _shoots(scene: DerpsScene, who: Fighter, foe: Fighter) -> bool:
    """Whether they do as well from a distance as in a melee."""
    return (
        can_shoot(who)
        and 0 < size_up(scene, who, foe, 1).worth >= size_up(scene, who, foe, 0).worth
    )


def _vantage(
    scene: DerpsScene, ground: Ground, reach: Reach, foes: Foes, aim: Aim, exposure: float = EXPOSED
) -> Hex | None:
    """The best shot within a walk, out of the way of those who would close in."""
    longest, worth_of = aim
    unwalled = open_field(ground.width, ground.height)  # walls do not stop a shot
    shots, exposed = defaultdict[float, int](int), 0  # sets of hexes, as in `Grid`
    for foe in foes[:WATCHED]:
        walk = 0 if _shoots(scene, foe, ground.who) else pace(foe)
        rings = Reach(unwalled, whereabouts(foe), 0, max(walk, longest)).rings
        for hexes, ring in enumerate(rings[1:], 1):
            exposed |= ring if hexes <= walk else 0
            if hexes <= longest and ring & reach.bits:
                shots[worth_of(foe, hexes)] |= ring & reach.bits
    choices = [(worth, places & ~exposed) for worth, places in shots.items() if worth]
    if exposure:
        choices += [
            (worth * exposure, places & exposed) for worth, places in shots.items() if worth
        ]
    room = (~ground.full | reach.rings[0]) & ~ground.grid.bits(ground.stops)
    for _, places in sorted(choices, reverse=True):
        for ring in (
            reach.rings if places else ()
        ):  # nearest first, so that nobody moves for nothing
            if found := ring & places & room:
                return unwalled.hexes(found & -found)[0]
    return None


def _company(scene: DerpsScene, ground: Ground, reach: Reach, foes: Foes) -> Hex | None:
    """The hex of the best foe to walk up to, or else of a friend to wake."""
    who = ground.who
    best, most, bit = None, -1.0, ground.grid.bit
    room = reach.bits & ~ground.full | reach.rings[0]
    for foe in foes:
        if foe.at and room & bit(place := hex_at(foe.at)):
            merit = size_up(scene, who, foe, 0).merit
            best, most = (place, merit) if merit > most else (best, most)
    if best:
        return best
    for friend in scene.fight.combatants:
        fallen = (friend.state == "unconscious" or friend.marks) and friend.side == who.side
        if fallen and friend.wakeable and room & bit(whereabouts(friend)):
            return whereabouts(friend)
    return None


def _approach(scene: DerpsScene, ground: Ground, reach: Reach, foes: Foes) -> Hex:
    """Walk if the action will be of use, or a run would hand a foe the first blow. Else run."""
    who = ground.who
    here, walk = whereabouts(who), pace(who)
    places = {hex_at(foe.at or "A1"): foe for foe in reversed(foes)}
    there, steps = (
        ground.nearest(here, places, with_room=True)
        or ground.nearest(here, ground.stops, with_room=True)
        or (whereabouts(foes[0]), 0)
    )
    foe = places.get(there, foes[0])
    hexes = max(1, distance(here, there) - walk)
    could_shoot = can_shoot(who) and size_up(scene, who, foe, hexes).worth
    could_be_met = steps - 2 * walk <= (0 if foe.moved_in == scene.fight.round else pace(foe))
    if not could_shoot and (_shoots(scene, foe, who) or not could_be_met):
        reach = ground.steps(here, 2 * walk)
    return ground.closest_to(there, reach)
