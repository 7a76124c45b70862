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


def time_left(fight: Fight[Any], mark: Mark, rounds_per_minute: int) -> str:
    if mark.until is None:
        return ""
    rounds = mark.until - fight.clock
    if rounds_per_minute and rounds >= 2 * rounds_per_minute:
        return f"{rounds // rounds_per_minute} min"
    return counted(rounds, "round")
