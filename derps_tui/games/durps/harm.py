"""Wounds, defeat, the defeat table, and what the end of a fight leaves."""

from collections.abc import Sequence

from derps_tui.core.text import counted, whole_number
from derps_tui.games.durps.state import FATE_BY_DIE, FATES, DurpsScene, Fighter


def put_wounds(who: Fighter, wounds: int) -> None:
    """The last wound defeats, and losing one brings the defeated back."""
    fewer, who.wounds = wounds < who.wounds, max(0, min(wounds, who.vitality))
    if who.state == "dead":
        return
    if who.wounds == who.vitality:
        who.state = "defeated"
    elif fewer and who.state == "defeated":
        set_state(who, "up")


def set_state(who: Fighter, state: str) -> None:
    if state != who.state:
        who.state, who.fate = state, ""
    if state in ("up", "fled"):
        who.wounds = min(who.wounds, who.vitality - 1)


def toll(who: Fighter, wounds_before: int) -> str:
    """`Vitality 3 > 2`, and whether that felled them."""
    change = f"Vitality {who.vitality - wounds_before} > {who.vitality - who.wounds}"
    return change + ", defeated" * (who.state == "defeated")


def damage(scene: DurpsScene, who: Fighter, amount: int) -> None:
    before = who.wounds
    put_wounds(who, before + amount)
    tone = "bad" if who.state == "defeated" else ""
    scene.say(f"{who.name} takes {amount}: {toll(who, before)}.", who, tone=tone)


def heal(scene: DurpsScene, who: Fighter, amount: int) -> None:
    before, was_down = who.wounds, who.state == "defeated"
    put_wounds(who, before - amount)
    news = toll(who, before) + ", and is up again" * was_down
    scene.say(f"{who.name} heals: {news}.", who, tone="good")


def set_wounds(scene: DurpsScene, who: Fighter, value: str) -> int:
    put_wounds(who, whole_number(value, "Wounds", 0, who.vitality))
    return who.wounds


def set_vitality(scene: DurpsScene, who: Fighter, value: str) -> int:
    was_spent, who.vitality = who.wounds == who.vitality, whole_number(value, "Vitality", 1)
    put_wounds(who, who.wounds)
    if was_spent and who.state == "defeated" and who.wounds < who.vitality:
        set_state(who, "up")
    return who.vitality


def awaits_fate(who: Fighter) -> bool:
    return who.state == "defeated" and not who.fate


def fate(scene: DurpsScene, who: Fighter, chosen: str | None) -> None:
    if who.fate:
        scene.forbid(f"{who.name}'s fate is already settled: {who.fate}.")
    elif who.state != "defeated":
        scene.forbid(f"{who.name} is {who.state}, not defeated.")
    face = 0 if chosen else scene.answers.die(6, who, "on the defeat table")
    who.fate = chosen or FATE_BY_DIE[face - 1]
    who.state = "dead" if who.fate == "dies" else "defeated"
    how = f"Defeat table, {face}" if face else "Fate"
    tone = "bad" if who.state == "dead" else "warning"
    scene.say(f"{how}: {who.name} {FATES[who.fate]}.", who, tone=tone)
    if scene.fight.over:
        who.outcome = _outcome(who)


def _outcome(who: Fighter) -> str:
    if who.state == "dead":
        return "dead"
    words = [who.state] * (who.state != "up")
    if who.state == "defeated":
        words.append({"alone": "wakes alone", "": "fate open"}.get(who.fate, who.fate))
    if who.wounds:
        words.append(counted(who.wounds, "wound") + " until a rest" * bool(who.sheet))
    return ", ".join(words) or "unhurt"


def finish(scene: DurpsScene, including: Sequence[Fighter]) -> None:
    scene.fight.pairs, scene.fight.latest = [], None
    for who in scene.fight.combatants:
        who.place, who.declared, who.fleeing = 0, False, False
        who.outcome = _outcome(who)
