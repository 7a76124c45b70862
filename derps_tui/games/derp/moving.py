"""Who is on which stage: arriving, moving, and changing the stages in mid-scene."""

from collections.abc import Sequence

from derps_tui.core.errors import Refusal
from derps_tui.core.text import find, listed
from derps_tui.games.derp import turns
from derps_tui.games.derp.stages import EDITS
from derps_tui.games.derp.state import Actor, DerpFight, DerpScene


def on_stage(fight: DerpFight, stage: str) -> list[Actor]:
    return [c for c in fight.combatants if c.at == stage and not c.hidden and c.state != "fled"]


def arrive(scene: DerpScene, arrivals: Sequence[Actor]) -> None:
    fight = scene.fight
    for who in arrivals:
        who.initiative = None
        if who.at:
            who.at = fight.layout.named(who.at, prefix=fight.phase != "setup")
    _place_the_rest(fight)


def _place_the_rest(fight: DerpFight) -> None:
    """With their side, or else on the first stage."""
    if fight.layout.stages:
        camps = {c.side: c.at for c in reversed(fight.combatants) if c.at and not c.hidden}
        for who in fight.combatants:
            who.at = who.at or camps.get(who.side) or fight.layout.stages[0]


def set_at(scene: DerpScene, who: Actor, stage: str) -> str:
    who.at = scene.fight.layout.named(stage)
    return who.at


def destinations(fight: DerpFight, who: Actor) -> list[str]:
    """One link away under pressure; otherwise as far as the links go."""
    if not who.at:
        return []
    return fight.layout.exits(who.at) if fight.pressure else list(fight.layout.first_steps(who.at))


def move(scene: DerpScene, who: Actor, stage: str) -> None:
    fight = scene.fight
    stage, current = fight.layout.named(stage), turns.current(fight)
    if fight.pressure and who is not current:
        whose = f"{current.name}'s" if current else "nobody's"
        scene.forbid(f"It is {whose} turn, not {who.name}'s.")
    turns.settle_checks(scene, who)
    if stage == who.at:
        raise Refusal(f"{who.name} is already at {stage}.")
    if who.state != "up":
        scene.forbid(f"{who.name} is {who.state}.")
    if who.at and stage not in destinations(fight, who):
        way = fight.layout.first_steps(who.at).get(stage)
        scene.forbid(f"{who.at} has no link to {stage}" + (f": go by {way}." if way else "."))
    scene.say(f"{who.name} moves from {who.at} to {stage}.", who)
    who.at, fight.success = stage, None
    turns.spend_action(fight, who)


def edit_stages(scene: DerpScene, _: None, change: str, stages: list[str]) -> None:
    fight, change = scene.fight, find(change, EDITS, "change to the stages", prefix=False)
    layout = fight.layout
    old = layout.named(stages[0]) if change in ("remove", "rename") else None
    there = [who for who in fight.combatants if old and who.at == old]
    if old and change == "remove" and layout.stages[1:] and (stuck := on_stage(fight, old)):
        scene.forbid(f"{listed(c.name for c in stuck)} would have to leave {old} first.")
    place = layout.stages.index(old) if old else 0
    scene.say(layout.edit(change, stages))
    for who in there:
        who.at = layout.stages[place] if change == "rename" else None
    _place_the_rest(fight)
