"""Damage, falling, waking, healing, and what the end of a fight brings."""

from collections.abc import Sequence

from derps_tui.core.errors import Refusal
from derps_tui.core.text import whole_number
from derps_tui.games.derps.state import SLEEP, DerpsScene, Fighter
from derps_tui.games.derps.turns import check_action, spend_action


def wound(who: Fighter, amount: int) -> None:
    if amount <= 0:
        return
    who.strength = max(0, who.strength - amount)
    if who.strength == 0:
        who.state = "dead"
    elif who.strength == 1 and who.state == "up":
        who.state = "unconscious"
    if who.marks:
        who.drop(SLEEP)


def toll(who: Fighter, before: int) -> str:
    """`Str 5 > 3`, and whether that felled them."""
    fell = "" if who.state == "up" else f", {who.state}"
    return f"Str {before} > {who.strength}{fell}"


def damage(scene: DerpsScene, who: Fighter, amount: int) -> None:
    before = who.strength
    wound(who, amount)
    tone = "" if who.state == "up" else "bad"
    scene.say(f"{who.name} takes {amount}: {toll(who, before)}.", tone=tone)


def heal(scene: DerpsScene, who: Fighter, amount: int) -> None:
    before, woken = who.strength, who.state == "unconscious"
    who.strength = min(who.max_strength, who.strength + amount)
    if woken:
        who.state = "up"
    scene.say(
        f"{who.name} heals: Str {before} > {who.strength}{', and wakes' * woken}.", tone="good"
    )


def can_be_woken(who: Fighter) -> bool:
    return who.fills_space and not who.alert


def wake(scene: DerpsScene, who: Fighter, sleeper: Fighter) -> None:
    check_action(scene, who)
    if not can_be_woken(sleeper):
        raise Refusal(f"{sleeper.name} is not unconscious or asleep.")
    if sleeper.at != who.at:
        scene.forbid(f"{who.name} must be in {sleeper.name}'s hex, {sleeper.at}, to wake them.")
    sleeper.state = "up"
    sleeper.drop(SLEEP)
    spend_action(scene.fight, who)
    scene.say(f"{who.name} wakes {sleeper.name}, at Str {sleeper.strength}.", tone="good")


def set_state(who: Fighter, state: str) -> None:
    who.state = state
    who.strength = 0 if state == "dead" else max(1, who.strength)


def set_strength(scene: DerpsScene, who: Fighter, value: str) -> int:
    who.strength = whole_number(value, "Strength")
    who.max_strength = max(who.max_strength, who.strength)
    if who.strength == 0:
        who.state = "dead"
    elif who.state == "dead" or (who.state == "unconscious" and who.strength > 1):
        who.state = "up"
    return who.strength


def set_max_strength(scene: DerpsScene, who: Fighter, value: str) -> int:
    who.max_strength = whole_number(value, "Strength", 1)
    who.strength = min(who.strength, who.max_strength)
    return who.max_strength


def finish(scene: DerpsScene, including: Sequence[Fighter]) -> None:
    fight = scene.fight
    fight.second_blow = 0
    for who in fight.combatants:
        if who.state == "dead":
            who.outcome = "dead"
            continue
        news = ["fled"] if who.state == "fled" else []
        if who.state == "unconscious":
            who.state = "up"
            news.append("wakes")
        if who.strength < who.max_strength:
            news.append(f"heals from {who.strength} to {who.max_strength}")
        who.strength, who.levels = who.max_strength, who.max_levels
        won = who.player and who.side == fight.winner and who.state != "fled"
        if won or any(who is other for other in including):
            who.vp += 1
            news.append("+1 VP")
        who.outcome = ", ".join(news) or "unhurt"
