"""How the app plays a turn. It only chooses: the rules act."""

from collections.abc import Callable

from derps_tui.core.actions import Action, act
from derps_tui.core.fight import SURRENDERED
from derps_tui.core.library import name_of
from derps_tui.games.derps.rules.holdings import remedies
from derps_tui.games.derps.rules.state import DerpsScene, Fighter
from derps_tui.games.derps.tactics.moves import best_move
from derps_tui.games.derps.tactics.prospects import (
    HOPELESS,
    POOR_CHANCE,
    Prospect,
    can_shoot,
    hexes_apart,
    opponents,
    peril,
    size_up,
    sized_up,
)

RAISED = 0.2  # the worth of waking someone as well, beside a foe felled


def choose(scene: DerpsScene, who: Fighter | None) -> Action:
    assert who
    return best_move(scene, who) if scene.fight.phase == "move" else best_action(scene, who)


def best_action(
    scene: DerpsScene, who: Fighter, instead: Callable[[Prospect], Action | None] | None = None
) -> Action:
    """`instead` may know of something better than the best blow."""
    fight, best, target, here = scene.fight, HOPELESS, who, who.at if scene.fight.map else None
    shoots, foes = here and can_shoot(who), opponents(fight, who)
    known = {} if who.fate or fight.second_blow else sized_up(scene, who)
    for foe in foes:
        if here and foe.at != here and not shoots:
            continue
        hexes = None if not here else 0 if foe.at == here else hexes_apart(here, foe.at)
        prospect = None if foe.fate else known.get((foe.name, foe.strength, hexes))
        if (prospect := prospect or size_up(scene, who, foe, hexes)).merit > best.merit:
            best, target = prospect, foe
    if fight.second_blow != who.id:
        if who.equipment and foes and (remedy := _remedy(scene, who, foes, best)):
            return remedy
        if sleeper := _worth_waking(scene, who, best.chance < POOR_CHANCE):
            return act("wake", sleeper=sleeper)
        if instead and (better := instead(best)):
            return better
    if not best.action:
        best.action = Action("attack", "", {"target": target.name, "weapon": best.weapon})
    return best.action


def _carried(scene: DerpsScene, who: Fighter) -> list[tuple[str, int]]:
    key = "remedies", who.name, *map(name_of, who.equipment)
    if key not in scene.memo:
        scene.memo[key] = remedies(who, scene.library)
    found: list[tuple[str, int]] = scene.memo[key]
    return found


def _remedy(scene: DerpsScene, who: Fighter, foes: list[Fighter], blow: Prospect) -> Action | None:
    """For themselves or a friend at hand, if little is wasted and it does more than a blow."""
    if not (carried := _carried(scene, who)):
        return None
    best, most = None, blow.worth
    for patient in scene.fight.combatants:
        if patient.side != who.side or patient.at != who.at or not patient.fills_space:
            continue
        if patient.state == SURRENDERED or not (lost := patient.max_strength - patient.strength):
            continue
        down = patient.state == "unconscious"
        for name, heals in sorted(carried, key=lambda each: each[1]):
            gain = min(heals, lost)
            worth = gain / patient.max_strength + RAISED * down
            if worth > most and (down or 2 * gain > heals or peril(scene, patient, foes)):
                on = None if patient is who else patient
                best, most = act("use", item=name, target=on), worth
    return best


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
