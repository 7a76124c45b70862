"""What an attack is worth, for tactics to choose by. The figures of merit here are ours."""

from heapq import nsmallest

from msgspec import Struct

from derps_tui.games.derps.attacks import Blow, aim, arsenal, hexes_between
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter

POOR_CHANCE = 0.3  # below which an action is better spent on something else
SHORTLIST = 8  # of a horde, only this many are weighed
CROWD = 40  # past which the same two seldom meet again, and remembering does not pay
MOST_REMEMBERED = 20_000
_TO_USE_UP_A_DIE = 1e-6


class Prospect(Struct):
    worth: float = 0.0  # roughly, the share of a foe that it can be expected to fell
    chance: float = 0.0
    blow: Blow | None = None


HOPELESS = Prospect()


def opponents(fight: DerpsFight, who: Fighter) -> list[Fighter]:
    """The foes worth attacking. Sleepers are left to sleep until nobody else stands."""
    side, foes = who.side, []
    for other in fight.combatants:
        if other.side != side and other.alert:
            foes.append(other)
    if len(foes) > SHORTLIST:
        return _shortlist(who, foes)
    return foes or _shortlist(who, [c for c in fight.combatants if c.side != side and c.standing])


def _shortlist(who: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """The nearest, and of those the easiest to hit."""

    def remoteness(foe: Fighter) -> tuple[int, int]:
        guard = foe.strength
        for piece in foe.armor:
            guard += piece.defense
        return (hexes_between(who, foe) or 0) if who.at else 0, guard

    return nsmallest(SHORTLIST, foes, key=remoteness)


def size_up(scene: DerpsScene, who: Fighter, foe: Fighter, hexes: int | None) -> Prospect:
    """The best weapon against this foe at this distance. With no distance, all of them reach."""
    if who.fate or foe.fate or scene.fight.second_blow:
        return _best_weapon(scene.fight, who, foe, hexes)
    key = who.id, who.strength, foe.id, foe.strength, hexes
    known: Prospect | None = scene.memo.get(key)
    if known is None:
        known = _best_weapon(scene.fight, who, foe, hexes)
        if len(scene.fight.combatants) <= CROWD and len(scene.memo) < MOST_REMEMBERED:
            scene.memo[key] = known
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
            best = Prospect(worth, chance, blow)
    return best
