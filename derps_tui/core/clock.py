"""Rounds and minutes passing, and the conditions that run out with them."""

from typing import Any

from derps_tui.core.fight import Fight, Mark
from derps_tui.core.log import Entry, condition
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import counted


def pass_time(scene: AnyScene, rounds: int) -> None:
    fight = scene.fight
    fight.clock += rounds
    for combatant in fight.combatants:
        for mark in combatant.marks:
            if mark.until is not None and mark.until <= fight.clock:
                name = condition(combatant, mark.name)
                scene.game.harm.unmark(scene, combatant, mark.name)
                scene.say("{}: {} wears off.", combatant, name)


def next_round(scene: AnyScene) -> None:
    scene.fight.round += 1
    if scene.heard:
        scene.log.append(Entry((f"Round {scene.fight.round} begins.",), "round", "dim"))
    pass_time(scene, 1)


def time_left(fight: Fight[Any], mark: Mark, seconds_per_round: int) -> str:
    if mark.until is None:
        return ""
    rounds = mark.until - fight.clock
    seconds = rounds * seconds_per_round
    return in_words(seconds - seconds % 60) if seconds >= 120 else counted(rounds, "round")


def in_words(seconds: int) -> str:
    """By its two largest units: `40 s`, `19 min`, `8 h 20 min`, `3 d 2 h`."""
    amounts = seconds // 86_400, seconds // 3_600 % 24, seconds // 60 % 60, seconds % 60
    parts = list(zip(amounts, ("d", "h", "min", "s"), strict=True))
    first = next((place for place, amount in enumerate(amounts) if amount), 2)
    return " ".join(f"{n} {unit}" for n, unit in parts[first : first + 2] if n) or "0 min"
