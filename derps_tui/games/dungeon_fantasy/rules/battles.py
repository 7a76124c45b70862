"""What follows every step, a battle and a rest: followers are kept up, and Levels come back."""

from collections.abc import Sequence

from msgspec import structs

from derps_tui.core import roster
from derps_tui.core.figures import agree
from derps_tui.core.text import counted
from derps_tui.games.derps.rules import battles, harm, turns
from derps_tui.games.dungeon_fantasy.rules import effects, joining
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyScene


def advance(scene: FantasyScene) -> None:
    fight, clock = scene.fight, -1
    if fight.phase == "free":
        _follow_sheets(scene)
    while clock != fight.clock:  # a new round may end a servant's time
        clock = fight.clock
        for who in fight.combatants:
            if who.summoner:
                effects.dismiss_overdue(scene, who)
            elif who.companion and (beast := joining.beast_of(fight, who)):
                # Whether it lives is kept on its keeper's sheet.
                who.companion = structs.replace(who.companion, dead=beast.state == "dead")
        turns.advance(scene)


def follow(scene: FantasyScene) -> None:
    """A companion slain or edited elsewhere is the same here."""
    fight = scene.fight
    for keeper in [who for who in fight.combatants if who.companion_changed]:
        old, kept = joining.beast_of(fight, keeper), keeper.companion
        if old and kept and old.kind == kept.name:
            keeper.companion_changed = False
            if kept.dead != (old.state == "dead"):
                harm.set_state(old, "dead" if kept.dead else "up")
            for beast in joining.followers(scene, keeper):
                old.strength = max(1, beast.max_strength - (old.max_strength - old.strength))
                old.max_strength, old.stride = beast.max_strength, beast.stride
                old.weapons, old.armor, old.bonuses = beast.weapons, beast.armor, beast.bonuses


def _follow_sheets(scene: FantasyScene) -> None:
    """One that was gained or lost there comes or goes too, which takes a step."""
    follow(scene)
    fight = scene.fight
    for keeper in [who for who in fight.combatants if who.companion_changed]:
        keeper.companion_changed = False
        old, fresh = joining.beast_of(fight, keeper), joining.followers(scene, keeper)
        fight.combatants = [who for who in fight.combatants if who is not old]
        if fresh:
            roster.enrol(scene, fresh)
            keeper.beast = fresh[0].id
            scene.game.joining.arrive(scene, fresh)
            scene.say("{} is joined by {}.", keeper, fresh[0])


def ready(scene: FantasyScene) -> None:
    _follow_sheets(scene)
    battles.ready(scene)
    for who in scene.fight.combatants:
        if "levels" in who.arrived:  # the end tells only of those lost in this battle
            agree(who, {"levels": who.max_levels})


def finish(scene: FantasyScene, including: Sequence[Adventurer]) -> None:
    """The Levels of the living recharge."""
    battles.finish(scene, including)
    for who in scene.fight.combatants:
        if who.state != "dead" and who.levels < who.max_levels:
            who.levels = who.max_levels
            who.outcome += f", back to {counted(who.max_levels, 'Level')}"
        if (lost := who.arrived.get("levels", 0) - who.max_levels) > 0:
            who.outcome += f", {counted(lost, 'Level')} gone for good"
        was_dead = who.arrived.get("companion", {}).get("dead")
        if who.companion and who.companion.dead and not was_dead:
            who.outcome += f", loses {who.companion.name}"


def calm(scene: FantasyScene) -> None:
    battles.calm(scene)
    for who in scene.fight.combatants:
        agree(who, joining.spells_known(who))


def recover(scene: FantasyScene, who: Adventurer) -> None:
    battles.recover(scene, who)
    who.levels = who.max_levels
    agree(who, joining.spells_known(who))
