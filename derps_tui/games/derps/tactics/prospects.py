"""Whom to attack, and what a blow is worth. The figures of merit are ours."""

from functools import lru_cache
from heapq import nsmallest

from msgspec import Struct

from derps_tui.core.actions import Action, act
from derps_tui.core.fight import NEUTRAL
from derps_tui.games.derps.map.hexes import distance, hex_at
from derps_tui.games.derps.map.rooms import within_reach
from derps_tui.games.derps.rules.attacks import aim, arsenal
from derps_tui.games.derps.rules.state import SHROUD, DerpsFight, DerpsScene, Fighter

POOR_CHANCE = 0.3  # below which an action is better spent on something else
SHORTLIST = 8  # of a horde, only this many are weighed
MOST_REMEMBERED = 100_000
_TO_USE_UP_A_DIE = 1e-6
EVEN, PER_POINT = 0.45, 1 / 12  # the chance to hit an equal, and roughly what a point of edge adds
LEAST_THREAT = 0.1


class Prospect(Struct):
    worth: float = 0.0  # roughly, the share of a foe that it can be expected to fell
    chance: float = 0.0
    weapon: str = ""
    damage: int = 0
    merit: float = 0.0  # its worth, weighted by the harm that this foe does
    action: Action | None = None  # made once it is chosen


PASS = act("pass")
HOPELESS = Prospect(action=PASS)


def opponents(fight: DerpsFight, who: Fighter) -> list[Fighter]:
    """The foes worth attacking. Those under a spell are left until nobody else stands."""
    side, foes = who.side, []
    for other in fight.combatants:
        if other.side == side or other.state != "up" or other.side == NEUTRAL or other.hidden:
            continue
        if not other.marks or (other.alert and not other.has(SHROUD) and _minds(fight, other, who)):
            foes.append(other)
    if who.marks:
        foes = [foe for foe in foes if not who.spares(foe)]
    if fight.map and fight.map.doors:
        foes = within_reach(fight, who, foes)
    if not foes:
        foes = [c for c in fight.combatants if c.standing and who.opposes(c) and not _unseen(c)]
        foes = [foe for foe in within_reach(fight, who, foes) if not who.spares(foe)]
        foes = [foe for foe in foes if foe.threatens(who)] or foes
    return _shortlist(who, foes) if len(foes) > SHORTLIST else foes


def _minds(fight: DerpsFight, foe: Fighter, who: Fighter) -> bool:
    """Whether the foe would attack anyone of their side."""
    friends = (c for c in fight.combatants if c.side == who.side and c.standing)
    return not foe.spares(who) or any(not foe.spares(friend) for friend in friends)


def _unseen(foe: Fighter) -> bool:
    """The shrouded give away where they are by fighting."""
    return not foe.last_target and foe.has(SHROUD)


def _shortlist(who: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """The nearest, or without a map the easiest to hit."""
    if not who.at:
        return nsmallest(SHORTLIST, foes, key=_guard)
    return sorted(foes, key=lambda foe: hexes_apart(who.at, foe.at))[:SHORTLIST]


@lru_cache(maxsize=32_768)
def hexes_apart(here: str | None, there: str | None) -> int:
    return distance(hex_at(here), hex_at(there)) if here and there else 0


def _guard(foe: Fighter) -> int:
    return foe.strength + sum([piece.defense for piece in foe.armor])


def size_up(scene: DerpsScene, who: Fighter, foe: Fighter, hexes: int | None) -> Prospect:
    """The best weapon against this foe at this distance. With no distance, all of them reach."""
    if who.fate or foe.fate or scene.fight.second_blow == who.id:
        return _best_weapon(scene.fight, who, foe, hexes)
    known, key = sized_up(scene, who), (foe.name, foe.strength, hexes)
    if not (found := known.get(key)):
        found = _best_weapon(scene.fight, who, foe, hexes)
        scene.memo["prospects"] = count = scene.memo.get("prospects", 0) + 1
        if count < MOST_REMEMBERED:
            known[key] = found
    return found


def sized_up(scene: DerpsScene, who: Fighter) -> dict[tuple[str, int, int | None], Prospect]:
    """What `size_up` has found. By name, since the summoned take one another's ids."""
    known: dict[tuple[str, int, int | None], Prospect] | None
    if (known := scene.memo.get(key := (who.name, who.strength))) is None:
        known = scene.memo[key] = {}
    return known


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
            best = Prospect(worth, chance, weapon.name, blow.damage)
    if best.worth:
        best.merit = _merit(fight, who, foe, best)
    return best


def _merit(fight: DerpsFight, who: Fighter, foe: Fighter, blow: Prospect) -> float:
    """Strength is aim as well as health, so a wound short of felling still spoils a foe's blows."""
    hits, damage = 0.0, 0
    for weapon in arsenal(fight, foe):
        theirs = aim(fight, foe, who, weapon, 0 if weapon.melee else 1)
        harm = theirs.damage * (2 if foe.two_blows and weapon.unarmed else 1)
        chance = min(1, max(LEAST_THREAT, EVEN + theirs.edge * PER_POINT))
        if chance * harm > hits * damage:
            hits, damage = chance, harm
    spoilt = blow.chance * min(blow.damage, foe.strength - 1) * PER_POINT
    return max(1, damage) * (blow.worth * (hits + LEAST_THREAT) + spoilt)


def can_shoot(who: Fighter) -> bool:
    for weapon in who.weapons:  # noqa: SIM110 (a generator costs more than the search)
        if weapon.range:
            return True
    return False


def peril(scene: DerpsScene, who: Fighter, foes: list[Fighter]) -> float:
    """The chance that one of them fells `who` with their next blow in a melee."""
    blows = (size_up(scene, foe, who, 0 if who.at else None) for foe in foes if foe.threatens(who))
    return max((blow.chance for blow in blows if blow.damage >= who.strength - 1), default=0)
