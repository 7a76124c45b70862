"""Survival checks: for bleeding, then for a mortal wound."""

from derps_tui.core.clock import pass_time
from derps_tui.games.derp.conditions import BLEEDING, LEVELS, MORTAL, UNCONSCIOUS
from derps_tui.games.derp.difficulty import EASY
from derps_tui.games.derp.rolls import Attempt, Result, ask_consequence
from derps_tui.games.derp.state import Actor, Approach, DerpFight, DerpScene

ROUNDS_PER_MINUTE = 4


def dangers(who: Actor) -> list[str]:
    """The checks that their next turn would bring."""
    if not who.in_play:
        return []
    return ["mortal"] if who.wounds == MORTAL else [BLEEDING] * who.has(BLEEDING)


def due(fight: DerpFight, who: Actor) -> list[str]:
    return dangers(who) if fight.checks_owed and fight.turn == who.id and not fight.over else []


def attempt(scene: DerpScene, who: Actor, using: tuple[str, ...] = (), extra: int = 0) -> Attempt:
    kind = "physical" if "wounds_hinder_survival" in scene.fight.house_rules else "neither"
    return Attempt(scene, who, Approach(target=EASY, kind=kind, using=using, extra=extra))


def stake(who: Actor) -> str:
    """What a failure would bring."""
    if who.wounds < MORTAL:
        return LEVELS[who.wounds + 1]
    return "dead" if who.state == UNCONSCIOUS else UNCONSCIOUS


def make_checks(scene: DerpScene, who: Actor, using: tuple[str, ...] = (), extra: int = 0) -> None:
    if dangers(who) == [BLEEDING]:
        result = _check(scene, who, attempt(scene, who, using, extra), "bleeding")
        who.wounds += not result.passed
        using = tuple(name for name in using if who.trait(name).name not in who.spent)
    if who.wounds == MORTAL:
        result = _check(scene, who, attempt(scene, who, using, extra), "a mortal wound")
        if not result.passed:
            who.state = stake(who)
            who.drop(UNCONSCIOUS)


def _check(scene: DerpScene, who: Actor, roll: Attempt, danger: str) -> Result:
    result, sums = roll.roll(f"against {danger}")
    if result.passed:
        scene.say(f"{who.name} holds out against {danger}: {sums}", who, tone="good")
    else:
        scene.say(f"{who.name} gives way to {danger}, and is {stake(who)}: {sums}", who, tone="bad")
    ask_consequence(scene, who, result)
    scene.last = result.last
    return result


def wait(scene: DerpScene, minutes: int) -> None:
    fight = scene.fight
    fight.success = None
    while minutes and any(map(dangers, fight.combatants)):
        pass_time(scene, ROUNDS_PER_MINUTE)
        minutes, fight.odd_minute = minutes - 1, not fight.odd_minute
        for who in [] if fight.odd_minute else fight.combatants:
            if dangers(who):
                make_checks(scene, who)
    pass_time(scene, minutes * ROUNDS_PER_MINUTE)
    fight.odd_minute ^= minutes % 2 == 1
