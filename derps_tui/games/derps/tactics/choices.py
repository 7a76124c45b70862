"""How the app plays a turn. It only chooses, by figures of merit that are ours: the rules act."""

from collections import defaultdict
from collections.abc import Callable
from heapq import nsmallest
from itertools import islice
from typing import Any

from msgspec import Struct

from derps_tui.core.actions import Action, act
from derps_tui.core.fight import NEUTRAL
from derps_tui.core.game import Playbook
from derps_tui.core.scene import AnyScene
from derps_tui.games.derps.map.hexes import Hex, distance, hex_name
from derps_tui.games.derps.map.paths import Ground, Reach, open_field
from derps_tui.games.derps.map.rooms import within_reach
from derps_tui.games.derps.rules.attacks import aim, arsenal, hexes_between, remember
from derps_tui.games.derps.rules.harm import is_down_or_woken
from derps_tui.games.derps.rules.movement import must_retreat, pace, whereabouts
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter

POOR_CHANCE = 0.3  # below which an action is better spent on something else
SHORTLIST = 8  # of a horde, only this many are weighed
_TO_USE_UP_A_DIE = 1e-6
WATCHED = 3  # how many of the nearest foes a shooter takes into account
EXPOSED = 0.5  # what is left of a shot's worth where a foe could walk up


class Prospect(Struct):
    worth: float = 0.0  # roughly, the share of a foe that it can be expected to fell
    chance: float = 0.0
    weapon: str = ""
    action: Action | None = None  # made once it is chosen


PASS = act("pass")
HOPELESS = Prospect(action=PASS)


def opponents(fight: DerpsFight, who: Fighter) -> list[Fighter]:
    """The foes worth attacking. Sleepers are left to sleep until nobody else stands."""
    side, foes = who.side, []
    for other in fight.combatants:
        # `alert` is asked only where it could say no: this is a forecast's hottest loop.
        if other.side == side or other.state != "up" or other.side == NEUTRAL:
            continue
        if not (other.hidden or other.marks) or other.alert:
            foes.append(other)
    if who.at:
        foes = within_reach(fight, who, foes)
    if not foes:
        foes = [other for other in fight.combatants if other.standing and who.opposes(other)]
        foes = within_reach(fight, who, foes)
        return _shortlist(who, [foe for foe in foes if not who.spares(foe)])
    if who.marks:
        foes = [foe for foe in foes if not who.spares(foe)]
    return _shortlist(who, foes) if len(foes) > SHORTLIST else foes


def _shortlist(who: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """The nearest, and of those the easiest to hit."""

    def remoteness(foe: Fighter) -> tuple[int, int]:
        guard = foe.strength + sum(piece.defense for piece in foe.armor)
        return (hexes_between(who, foe) or 0) if who.at else 0, guard

    return nsmallest(SHORTLIST, foes, key=remoteness)


def size_up(scene: DerpsScene, who: Fighter, foe: Fighter, hexes: int | None) -> Prospect:
    """The best weapon against this foe at this distance. With no distance, all of them reach."""
    if who.fate or foe.fate or scene.fight.second_blow:
        return _best_weapon(scene.fight, who, foe, hexes)
    key = who.id, who.strength, foe.id, foe.strength, hexes
    return scene.memo.get(key) or remember(scene, key, _best_weapon(scene.fight, who, foe, hexes))


def _best_weapon(fight: DerpsFight, who: Fighter, foe: Fighter, hexes: int | None) -> Prospect:
    best, second_blow = HOPELESS, fight.second_blow == who.id
    for weapon in arsenal(fight, who):
        away = (0 if weapon.melee else 1) if hexes is None else hexes
        if not weapon.reaches(away) or (second_blow and not weapon.unarmed):
            continue
        blow = aim(fight, who, foe, weapon, away)
        if not blow.damage:
            continue
        chance = blow.chance
        blows_to_fell = max(1, -((1 - foe.strength) // blow.damage))
        worth = chance / blows_to_fell * (2 if who.two_blows and weapon.unarmed else 1)
        worth *= 1 + blow.damage / 100  # between equals, the heavier blow
        if who.fate or foe.fate:
            worth += _TO_USE_UP_A_DIE
        if worth > best.worth:
            best = Prospect(worth, chance, weapon.name)
    return best


def choose(scene: DerpsScene, who: Fighter | None) -> Action:
    assert who
    return best_move(scene, who) if scene.fight.phase == "move" else best_action(scene, who)


def best_action(
    scene: DerpsScene, who: Fighter, instead: Callable[[Prospect], Action | None] | None = None
) -> Action:
    """`instead` may know of something better than the best blow."""
    fight, best, target = scene.fight, HOPELESS, who
    for foe in opponents(fight, who):
        prospect = size_up(scene, who, foe, hexes_between(who, foe) if fight.map else None)
        if prospect.worth > best.worth:
            best, target = prospect, foe
    if fight.second_blow != who.id:
        if sleeper := _worth_waking(scene, who, best.chance < POOR_CHANCE):
            return act("wake", sleeper=sleeper)
        if instead and (better := instead(best)):
            return better
    if not best.action:
        best.action = Action("attack", "", {"target": target.name, "weapon": best.weapon})
    return best.action


def _worth_waking(scene: DerpsScene, who: Fighter, idle: bool) -> Fighter | None:
    """A sleeper at least as strong as the waker; or any friend, with nothing better to do."""
    best = None
    for friend in scene.fight.combatants:
        if not (friend.marks or (idle and friend.state == "unconscious")):
            continue
        at_hand = friend.side == who.side and friend.at == who.at and friend.wakeable
        if at_hand and (idle or friend.strength >= who.strength):
            best = friend if not best or friend.strength > best.strength else best
    return best


Foes = list[Fighter]  # nearest first
Aim = tuple[int, Callable[[Fighter, int], float]]  # its range, and its worth on a foe so far away


def best_move(scene: DerpsScene, who: Fighter, rather: Aim | None = None) -> Action:
    """`rather` is what they would sooner do from a distance than use a weapon."""
    fight, here = scene.fight, whereabouts(who)
    foes = sorted(opponents(fight, who), key=lambda foe: distance(here, whereabouts(foe)))
    if not foes:
        return PASS
    shoots = _shoots(scene, who, foes[0])
    if foes[0].at == who.at and (not shoots or must_retreat(fight, who)):
        return PASS
    ground = Ground(fight, who)
    reach = ground.steps(here, pace(who))
    place = rather and _vantage(scene, ground, reach, foes, rather)
    if not place and shoots:
        longest = max(weapon.range for weapon in who.weapons)
        shot: Aim = longest, lambda foe, hexes: size_up(scene, who, foe, hexes).worth
        place = _vantage(scene, ground, reach, foes, shot)
    goal = place or _company(scene, ground, reach, foes) or _approach(scene, ground, reach, foes)
    return Action("move", "", {"hex": hex_name(goal)})


def _shoots(scene: DerpsScene, who: Fighter, foe: Fighter) -> bool:
    """Whether they do as well from a distance as in a melee."""
    return 0 < size_up(scene, who, foe, 1).worth >= size_up(scene, who, foe, 0).worth


def _can_stop(ground: Ground, reach: Reach, place: Hex) -> bool:
    bit = ground.grid.bit(place)
    return bool(bit & reach.bits) and (bit == reach.rings[0] or not ground.no_room(place))


def _vantage(scene: DerpsScene, ground: Ground, reach: Reach, foes: Foes, aim: Aim) -> Hex | None:
    """The best shot within a walk, out of the way of those who would close in."""
    longest, worth_of = aim
    unwalled = open_field(ground.width, ground.height)  # walls do not stop a shot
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


def _company(scene: DerpsScene, ground: Ground, reach: Reach, foes: Foes) -> Hex | None:
    """The hex of the best foe to walk up to, or else of a friend to wake."""
    who = ground.who
    if near := [foe for foe in foes if _can_stop(ground, reach, whereabouts(foe))]:
        return whereabouts(max(near, key=lambda foe: size_up(scene, who, foe, 0).worth))
    fallen = (c for c in scene.fight.combatants if c.side == who.side and c.wakeable)
    return next((p for p in map(whereabouts, fallen) if _can_stop(ground, reach, p)), None)


def _approach(scene: DerpsScene, ground: Ground, reach: Reach, foes: Foes) -> Hex:
    """Walk if the action will be of use, or a run would hand a foe the first blow. Else run."""
    who = ground.who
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
    return ground.closest_to(there, reach)


def playbook(fight: DerpsFight) -> Playbook:
    from derps_tui.games.derps.tactics import duel

    if not duel.is_duel(fight):
        return skirmish(fight, choose)
    habit = "Both attack every turn with the weapon in hand. Nobody flees."
    small = all(who.strength <= duel.MOST_STRENGTH for who in fight.combatants if who.standing)
    exact = duel.solve if small else None
    return Playbook(duel.keep_weapon, habit, is_down_or_woken, exact=exact)


def skirmish(fight: DerpsFight, choose: Callable[[AnyScene, Any], Action], *more: str) -> Playbook:
    habits = ["Each takes the weapon and target likeliest to fell a foe"]
    if fight.map:
        habits.append("archers keep their distance and the rest close in")
        habits += ["nobody opens a door"] * bool(fight.map.doors)
    habits += ["those with no good blow wake a friend", *more]
    tactics = "; ".join(habits) + ". Nobody flees."
    return Playbook(choose, tactics, is_down_or_woken, cost=3 if fight.map else 1)
