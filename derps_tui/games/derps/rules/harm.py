"""Damage, falling, waking and healing."""

from derps_tui.core import game, text
from derps_tui.core.fight import SURRENDERED
from derps_tui.core.log import Objection, Words, figure, plain, shorthand, words
from derps_tui.games.derps.rules.state import SLEEP, DerpsScene, Fighter
from derps_tui.games.derps.rules.turns import check_action, spend_action


def wound(who: Fighter, amount: int) -> None:
    if amount <= 0:
        return
    who.strength = max(0, who.strength - amount)
    if who.strength == 0:
        who.state = "dead"
    elif who.strength == 1 and who.state in ("up", SURRENDERED):
        who.state = "unconscious"
    if who.marks:
        who.drop(SLEEP)


def toll(who: Fighter, before: int, lead: str = ", ", otherwise: str = "") -> Words:
    """`, Str 5 > 3`, and whether that felled them."""
    fell = "" if who.state in ("up", SURRENDERED) else f", {who.state}"
    in_full = f"{lead.rstrip(',: ')} ({who.strength} Strength left)"
    lost = shorthand(who, f"{lead}Str {before} > {who.strength}", in_full, otherwise)
    return words("{}{}", lost, plain(fell))


def damage(scene: DerpsScene, who: Fighter, amount: int) -> None:
    before = who.strength
    wound(who, amount)
    tone = "" if who.state == "up" else "bad"
    scene.say("{} takes {}.", who, toll(who, before, f"{amount}: ", "damage"), tone=tone)


def heal(scene: DerpsScene, who: Fighter, amount: int) -> None:
    before, woken = who.strength, who.state == "unconscious"
    who.strength = min(who.max_strength, who.strength + amount)
    if woken:
        who.state = "up"
    mended = shorthand(who, f": Str {before} > {who.strength}", f" (now {who.strength} Strength)")
    scene.say("{} heals{}, and wakes." if woken else "{} heals{}.", who, mended, tone="good")


def is_down_or_woken(before: Fighter, after: Fighter) -> bool:
    """Whoever has been brought to Strength 1 fell, though they may be up again."""
    brought_low = after.strength == 1 and (before.strength > 1 or before.state in game.DOWN)
    return brought_low or after.state in game.DOWN


def wake(scene: DerpsScene, who: Fighter, sleeper: Fighter) -> None:
    check_action(scene, who)
    if not sleeper.wakeable:
        raise Objection("{} is not unconscious or asleep.", sleeper)
    if sleeper.at != who.at:
        scene.forbid("{} must be in {}'s hex, {}, to wake them.", who, sleeper, plain(sleeper.at))
    if sleeper.state == "unconscious":
        sleeper.state = "up"
    sleeper.drop(SLEEP)
    spend_action(scene.fight, who)
    strength = figure(sleeper, f", at Str {sleeper.strength}")
    scene.say("{} wakes {}{}.", who, sleeper, strength, tone="good")


def set_state(who: Fighter, state: str) -> None:
    who.state = state
    who.strength = 0 if state == "dead" else max(1, who.strength)


def set_strength(scene: DerpsScene, who: Fighter, value: str) -> int:
    who.strength = text.adjusted_number(value, who.strength, "Strength")
    who.max_strength = max(who.max_strength, who.strength)
    if who.strength == 0:
        who.state = "dead"
    elif who.state == "dead" or (who.state == "unconscious" and who.strength > 1):
        who.state = "up"
    return who.strength


def set_max_strength(scene: DerpsScene, who: Fighter, value: str) -> int:
    who.max_strength = text.adjusted_number(value, who.max_strength, "Full Strength", 1)
    who.strength = min(who.strength, who.max_strength)
    return who.max_strength
