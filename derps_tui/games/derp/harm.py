"""Giving and clearing wounds and conditions, and what the end of a scene leaves."""

from collections.abc import Sequence

from derps_tui.core.fight import Mark
from derps_tui.core.questions import Option
from derps_tui.core.text import counted, whole_number
from derps_tui.games.derp import survival
from derps_tui.games.derp.conditions import (
    DEAD,
    LEVELS,
    MORTAL,
    UNCONSCIOUS,
    condition_named,
)
from derps_tui.games.derp.state import Actor, DerpFight, DerpScene

NOTHING = "nothing more"


def _count_as_before_their_turn(fight: DerpFight, who: Actor) -> None:
    """An action's harm is given after its roll has passed the turn on, perhaps to the victim."""
    just_hit = fight.success and fight.success.by != who.id
    if just_hit and who.id == fight.turn and who.checked_in != fight.round:
        fight.checks_owed = bool(survival.dangers(who))


def damage(scene: DerpScene, who: Actor, amount: int) -> None:
    beyond = who.wounds + amount > MORTAL
    who.wounds = min(MORTAL, who.wounds + amount)
    tone = "bad" if who.wounds == MORTAL else "warning"
    scene.say(f"{who.name} takes {counted(amount, 'wound')}: {LEVELS[who.wounds]}.", tone=tone)
    if beyond:
        states = [NOTHING, *[UNCONSCIOUS] * (who.state == "up"), DEAD]
        prompt = f"{who.name} is past a third wound, and the rules stop there. What happens?"
        state = scene.answers.choose("state", prompt, [Option(s) for s in states], NOTHING)
        if state != NOTHING:
            set_state(scene, who, state)
            scene.say(f"{who.name} is {state}, by the referee's word.", tone="bad")
    _count_as_before_their_turn(scene.fight, who)


def heal(scene: DerpScene, who: Actor, amount: int) -> None:
    healed = min(amount, who.wounds)
    who.wounds -= healed
    scene.say(f"{who.name} heals {counted(healed, 'wound')}: {LEVELS[who.wounds]}.", tone="good")


def set_wounds(scene: DerpScene, who: Actor, value: str) -> int:
    who.wounds = whole_number(value, "Wounds", 0, MORTAL)
    _count_as_before_their_turn(scene.fight, who)
    return who.wounds


def set_state(scene: DerpScene, who: Actor, state: str) -> None:
    who.state = state
    who.drop(UNCONSCIOUS)


def mark(scene: DerpScene, who: Actor, mark: Mark) -> None:
    name = mark.name = condition_named(mark.name)
    if name in (DEAD, *LEVELS[1:]) and mark.until is not None:
        scene.forbid(f"Being {name} does not wear off.")
    if name in LEVELS[1:]:
        who.wounds = LEVELS.index(name)
    elif name in (UNCONSCIOUS, DEAD):
        if who.state == DEAD:
            scene.forbid(f"{who.name} is dead.")
        set_state(scene, who, name)
        if name == UNCONSCIOUS and mark.until is not None:
            who.mark(mark)
    else:
        who.mark(mark)
    _count_as_before_their_turn(scene.fight, who)


def unmark(scene: DerpScene, who: Actor, name: str) -> None:
    who.drop(name)
    if name == who.state == UNCONSCIOUS:
        who.state = "up"


def conditions(who: Actor) -> list[str]:
    names = [mark.name for mark in who.marks]
    return list(dict.fromkeys([*names, *[UNCONSCIOUS] * (who.state == UNCONSCIOUS)]))


def lasting_conditions(who: Actor) -> list[str]:
    """Those that go on the sheet. A timed one ends with the scene, unless they came with it."""
    came_with = who.arrived.get("conditions", [])
    timed = [m.name for m in who.marks if m.until is not None and m.name not in came_with]
    return [name for name in conditions(who) if name not in timed]


def finish(scene: DerpScene, including: Sequence[Actor]) -> None:
    for who in scene.fight.combatants:
        ills = [LEVELS[who.wounds]] * bool(who.wounds) + lasting_conditions(who)
        news = ["fled"] * (who.state == "fled") + (ills or [LEVELS[0]])
        if scene.fight.checks_owed and scene.fight.turn == who.id and survival.dangers(who):
            news.insert(0, "SURVIVAL CHECK NOT MADE")
        news += [f"{name} spent" for name in who.spent if name not in who.arrived.get("spent", [])]
        news += [f"{name} lost" for name in who.lost if name not in who.arrived.get("lost", [])]
        who.outcome = DEAD if who.state == DEAD else ", ".join(news)
