"""The tactics of the first release, as a baseline for today's to beat.

They differ in one way: they obey Pacify and Charm, since ignoring those would be cheating.
"""

from collections import defaultdict
from functools import partial
from heapq import nsmallest
from itertools import islice

from msgspec import Struct

from derps_tui.core.actions import Action, act
from derps_tui.core.dice import chance_to_beat
from derps_tui.games.derps.map.grid import open_field
from derps_tui.games.derps.map.hexes import distance, hex_name
from derps_tui.games.derps.map.paths import Ground
from derps_tui.games.derps.rules.attacks import aim, arsenal, hexes_between, remember
from derps_tui.games.derps.rules.movement import must_retreat, pace, whereabouts
from derps_tui.games.derps.rules.state import Fighter
from derps_tui.games.dungeon_fantasy.rules.casting import spell_rolls

SLEEPER, FATE_LEVEL = 0.6, 3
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


def opponents(fight, who):
    foes = [c for c in fight.combatants if who.opposes(c) and c.standing and not who.spares(c)]
    return _shortlist(who, [foe for foe in foes if foe.alert] or foes)


def _shortlist(who, foes):
    """The nearest, and of those the easiest to hit."""

    def remoteness(foe: Fighter) -> tuple[int, int]:
        guard = foe.strength + sum(piece.defense for piece in foe.armor)
        return (hexes_between(who, foe) or 0) if who.at else 0, guard

    return nsmallest(SHORTLIST, foes, key=remoteness)


def size_up(scene, who, foe, hexes):
    """The best weapon against this foe at this distance. With no distance, all of them reach."""
    if who.fate or foe.fate or scene.fight.second_blow:
        return _best_weapon(scene.fight, who, foe, hexes)
    key = "baseline", who.name, who.strength, foe.name, foe.strength, hexes
    return scene.memo.get(key) or remember(scene, key, _best_weapon(scene.fight, who, foe, hexes))


def _best_weapon(fight, who, foe, hexes):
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


def best_action(scene, who, instead=None):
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


def _worth_waking(scene, who, idle):
    """A sleeper at least as strong as the waker; or any friend, with nothing better to do."""
    best = None
    for friend in scene.fight.combatants:
        if not (friend.marks or (idle and friend.state == "unconscious")):
            continue
        at_hand = friend.side == who.side and friend.at == who.at and friend.wakeable
        if at_hand and (idle or friend.strength >= who.strength):
            best = friend if not best or friend.strength > best.strength else best
    return best


def best_move(scene, who, rather=None):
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
        shot = longest, lambda foe, hexes: size_up(scene, who, foe, hexes).worth
        place = _vantage(scene, ground, reach, foes, shot)
    goal = place or _company(scene, ground, reach, foes) or _approach(scene, ground, reach, foes)
    return Action("move", "", {"hex": hex_name(goal)})


def _shoots(scene, who, foe):
    """Whether they do as well from a distance as in a melee."""
    return 0 < size_up(scene, who, foe, 1).worth >= size_up(scene, who, foe, 0).worth


def _can_stop(ground, reach, place):
    bit = ground.grid.bit(place)
    return bool(bit & reach.bits) and (bit == reach.rings[0] or not ground.no_room(place))


def _vantage(scene, ground, reach, foes, aim):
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


def _company(scene, ground, reach, foes):
    """The hex of the best foe to walk up to, or else of a friend to wake."""
    who = ground.who
    if near := [foe for foe in foes if _can_stop(ground, reach, whereabouts(foe))]:
        return whereabouts(max(near, key=lambda foe: size_up(scene, who, foe, 0).worth))
    fallen = (c for c in scene.fight.combatants if c.side == who.side and c.wakeable)
    return next((p for p in map(whereabouts, fallen) if _can_stop(ground, reach, p)), None)


def _approach(scene, ground, reach, foes):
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


def choose(scene, who):
    casts = getattr(who, "levels", 0)
    if scene.fight.phase != "move":
        instead = partial(_a_spell, scene, who) if casts else None
        return best_action(scene, who, instead)
    sleep = known(who, "sleep") if casts else None
    aim = (sleep.range, partial(chance_of_sleep, who)) if sleep else None
    return best_move(scene, who, aim)


def known(who, effect):
    return next((spell for spell in who.spells if spell.effect == effect), None)


def chance_of_sleep(who, foe, hexes):
    return chance_to_beat(*spell_rolls(who, foe, hexes)) if foe.alert else 0


def _a_spell(scene, who, blow):
    """One that would do more than the best blow."""
    sleep, fate = known(who, "sleep"), known(who, "fate")
    if sleep and (targets := _to_lull(scene, who, sleep, blow)):
        level = next(n for n in range(1, who.levels + 1) if sleep.most_targets(n) >= len(targets))
        return act("cast", spell=sleep.name, level=level, targets=targets)
    spare = min(FATE_LEVEL, who.levels) if not sleep else int(who.levels > 1)
    if fate and spare and not who.fate and blow.chance < POOR_CHANCE:
        targets = [who] if fate.most_targets(spare) else []
        return act("cast", spell=fate.name, level=spare, targets=targets)
    return None


def _to_lull(scene, who, sleep, blow):
    """The likeliest to drop off, weighted towards the strong."""
    chances = []
    for foe in opponents(scene.fight, who):
        hexes = hexes_between(who, foe) or 0
        if hexes <= sleep.range and (chance := chance_of_sleep(who, foe, hexes)):
            chances.append((chance, foe))
    chances.sort(key=lambda each: -each[0] * each[1].strength)
    chosen = chances[: sleep.most_targets(who.levels)]
    worth = SLEEPER * sum(chance for chance, _ in chosen)
    return [foe for _, foe in chosen] if worth > blow.worth else []
