"""What a spell does once it has taken hold, and how it ends."""

from collections.abc import Sequence
from typing import Any

from derps_tui.core import limits, roster
from derps_tui.core.fight import Mark
from derps_tui.core.log import Objection, figure, plain, series, words
from derps_tui.core.sheet import Placement
from derps_tui.core.text import fold, listed
from derps_tui.games.derps.map.hexes import Feature
from derps_tui.games.derps.rules import harm
from derps_tui.games.derps.rules.state import BEND_FATE, CHARM, PACIFY, SHROUD, SLEEP
from derps_tui.games.dungeon_fantasy.rules.spells import Spell, quantity
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyScene

# The rest of the rules know these conditions by name, whatever a pack calls the spell.
_CONDITIONS = {
    "fate": BEND_FATE,
    "sleep": SLEEP,
    "shroud": SHROUD,
    "charm": CHARM,
    "pacify": PACIFY,
}


def apply(
    scene: FantasyScene,
    who: Adventurer,
    spell: Spell,
    level: int,
    affected: list[Adventurer],
    ground: list[str],
) -> None:
    name = _CONDITIONS.get(spell.effect) or spell.name.lower()
    until = scene.fight.clock + quantity(spell.rounds, level)
    mark = Mark(name, until, spell.figures(level) if scene.heard else "")
    if not who.player:  # its length tells its Level; and with no target, there is nothing to see
        mark.veil = "time" if spell.most_targets(level) else "all"
    for target in affected:
        held = next((each for each in target.marks if fold(each.name) == fold(name)), None)
        if not held or (held.until is not None and held.until <= until):  # never shortened
            target.mark(mark)
        if name == CHARM and who.id not in target.charmed_by:
            target.charmed_by.append(who.id)
    if scene.heard and spell.most_targets(level) and spell.effect != "shuffle":
        lasting = figure(who, f", for {spell.lasts(level)}")
        scene.say("{}: {}{}.", series(affected), plain(name), lasting, tone="warning")
    if spell.effect == "fate":
        _store_dice(scene, affected, quantity(spell.amount, level))
    elif spell.effect == "summon":
        _summon(scene, who, spell, quantity(spell.amount, level), until)
    elif spell.effect == "shuffle":
        _shuffle(scene, who, affected)
    elif ground and scene.fight.map:
        shown, veiled = (until, 0) if who.player else (0, until)
        feature = Feature(spell.name, ground, shown, spell.effect == "wall", veiled)
        scene.fight.map.features.append(feature)
        above = [c.name for c in scene.fight.combatants if c.at in ground and c.fills_space]
        under = f", under {listed(above)}" if above else ""
        scene.say("{} appears at {}.", plain(spell.name), plain(listed(ground) + under))


def _store_dice(scene: FantasyScene, keepers: Sequence[Adventurer], count: int) -> None:
    if count > limits.DICE:
        raise Objection("One roll can hold at most {} dice.", plain(f"{limits.DICE:,}"))
    for who in keepers:
        dice = [scene.answers.die(10, who, f"to store, {n + 1} of {count}") for n in range(count)]
        who.fate = sorted(who.fate + dice)
        if scene.heard:
            scene.say("{} holds {}.", who, listed(map(str, who.fate)), secret=not who.player)


def _summon(scene: FantasyScene, who: Adventurer, spell: Spell, count: int, until: int) -> None:
    roster.check_room(len(scene.fight.combatants) + count)
    sheet = scene.library.summoned_by(spell) or scene.library.creatures.get(spell.creature)
    placement = Placement(side=who.side, at=who.at)
    risen: list[Any] = [roster.recruit(scene, sheet, placement) for _ in range(count)]
    for servant in risen:
        servant.summoner, servant.serves_until = who.id, until
    roster.enrol(scene, risen)
    said = len(scene.log)
    scene.game.joining.arrive(scene, risen)
    del scene.log[said:]  # they are meant to spill out of the caster's hex
    names = series(words("{} at {}", c, plain(c.at)) if c.at else c for c in risen)
    scene.say("{} is joined by {}.", who, names)


def _shuffle(scene: FantasyScene, caster: Adventurer, affected: Sequence[Adventurer]) -> None:
    """Sattolo's shuffle, in which nobody keeps their own place."""
    movers = [who for who in affected if who.at]
    if len(movers) < 2:
        alone = "Nobody is caught to swap with." if len(affected) < 2 else "Say who ends up where."
        scene.say("{}", figure(caster, alone), tone="dim")
        return
    for last in range(len(movers) - 1, 0, -1):
        other = scene.answers.die(last, None, "to shuffle") - 1 if last > 1 else 0
        movers[last].at, movers[other].at = movers[other].at, movers[last].at
    scene.say("Shuffled: {}.", series(words("{} to {}", who, plain(who.at)) for who in movers))


def _dismiss(scene: FantasyScene, servant: Adventurer) -> None:
    if servant.state != "dead":
        harm.set_state(servant, "dead")
        scene.say("{} falls apart.", servant)


def unmark(scene: FantasyScene, who: Adventurer, condition: str) -> None:
    """What a spell called up goes with the caster's condition."""
    fight, key = scene.fight, fold(condition)
    mark = next((mark for mark in who.marks if fold(mark.name) == key), None)
    spell = next((spell for spell in who.spells if fold(spell.name) == key), None)
    who.drop(condition)
    if key == BEND_FATE:
        who.fate = []
    elif key == CHARM:
        who.charmed_by = []
    if not (mark and (spell := spell or scene.library.spells.lookup(key))):
        return
    if spell.effect == "summon":
        for servant in fight.combatants:
            if servant.summoner == who.id:
                _dismiss(scene, servant)
    elif fight.map and mark.until is not None:
        features, until = fight.map.features, mark.until
        fight.map.features = [f for f in features if fold(f.name) != key or f.ends > until]


def dismiss_overdue(scene: FantasyScene, servant: Adventurer) -> None:
    """A later casting prolongs the caster's condition, but not an earlier one's servants."""
    if 0 < servant.serves_until <= scene.fight.clock:
        servant.serves_until = 0
        _dismiss(scene, servant)
