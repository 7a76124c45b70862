"""What a spell does once it has taken hold, and what happens when it ends."""

from collections.abc import Sequence

from derps_tui.core import limits, roster
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Mark
from derps_tui.core.sheet import Placement
from derps_tui.core.text import fold, listed
from derps_tui.games.derps.harm import set_state
from derps_tui.games.derps.magic import Spell, quantity
from derps_tui.games.derps.state import BEND_FATE, SHROUD, SLEEP, DerpsScene, Fighter
from derps_tui.games.derps.terrain import Feature

# The rest of the rules know these conditions by name, whatever a pack calls the spell.
_CONDITIONS = {"fate": BEND_FATE, "sleep": SLEEP, "shroud": SHROUD}


def condition_of(spell: Spell) -> str:
    return _CONDITIONS.get(spell.effect) or spell.name.lower()


def apply(
    scene: DerpsScene,
    who: Fighter,
    spell: Spell,
    level: int,
    affected: Sequence[Fighter],
    ground: list[str],
) -> None:
    name, until = condition_of(spell), scene.fight.clock + quantity(spell.rounds, level)
    for target in affected:
        held = next((mark for mark in target.marks if fold(mark.name) == fold(name)), None)
        if not held or (held.until is not None and held.until <= until):  # never shortened
            target.mark(Mark(name, until, spell.figures(level) if scene.heard else ""))
    if scene.heard and spell.most_targets(level) and spell.effect != "shuffle":
        names = listed(target.name for target in affected)
        scene.say(f"{names}: {name}, for {spell.lasts(level)}.", tone="warning")
    if spell.effect == "fate":
        _store_dice(scene, affected, quantity(spell.amount, level))
    elif spell.effect == "summon":
        _summon(scene, who, spell.creature, quantity(spell.amount, level), until)
    elif spell.effect == "shuffle":
        _shuffle(scene, affected)
    elif ground and scene.fight.map:
        scene.fight.map.features.append(Feature(spell.name, ground, until, spell.effect == "wall"))
        above = [c.name for c in scene.fight.combatants if c.at in ground and c.fills_space]
        under = f", under {listed(above)}" if above else ""
        scene.say(f"{spell.name} appears at {listed(ground)}{under}.")


def _store_dice(scene: DerpsScene, keepers: Sequence[Fighter], count: int) -> None:
    if count > limits.DICE:
        raise Refusal(f"One roll can hold at most {limits.DICE:,} dice.")
    for who in keepers:
        dice = [scene.answers.die(10, who, f"to store, {n + 1} of {count}") for n in range(count)]
        who.fate = sorted(who.fate + dice)
        if scene.heard:
            scene.say(f"{who.name} holds {listed(map(str, who.fate))}.", who, secret=not who.player)


def _summon(scene: DerpsScene, who: Fighter, creature: str, count: int, until: int) -> None:
    roster.check_room(len(scene.fight.combatants) + count)
    sheet, placement = scene.library.creatures.get(creature), Placement(side=who.side, at=who.at)
    risen = [scene.game.recruit(sheet, placement, scene.library) for _ in range(count)]
    for servant in risen:
        servant.summoner, servant.serves_until = who.id, until
    roster.enrol(scene, risen)
    said = len(scene.log)
    scene.game.arrive(scene, risen)
    del scene.log[said:]  # they are meant to spill out of the caster's hex
    names = listed(f"{c.name} at {c.at}" if c.at else c.name for c in risen)
    scene.say(f"{who.name} is joined by {names}.")


def _shuffle(scene: DerpsScene, affected: Sequence[Fighter]) -> None:
    """Sattolo's shuffle, in which nobody keeps their own place."""
    movers = [who for who in affected if who.at]
    if len(movers) < 2:
        alone = "Nobody is caught to swap with." if len(affected) < 2 else "Say who ends up where."
        scene.say(alone, tone="dim")
        return
    for last in range(len(movers) - 1, 0, -1):
        other = scene.answers.die(last, None, "to shuffle") - 1 if last > 1 else 0
        movers[last].at, movers[other].at = movers[other].at, movers[last].at
    scene.say(f"Shuffled: {listed(f'{who.name} to {who.at}' for who in movers)}.")


def _dismiss(scene: DerpsScene, servant: Fighter) -> None:
    if servant.state != "dead":
        set_state(servant, "dead")
        scene.say(f"{servant.name} falls apart.", servant)


def dismiss_the_expired(scene: DerpsScene) -> None:
    """A later casting prolongs the caster's condition, but not the servants of an earlier one."""
    for servant in scene.fight.combatants:
        if servant.summoner and 0 < servant.serves_until <= scene.fight.clock:
            servant.serves_until = 0
            _dismiss(scene, servant)


def end(scene: DerpsScene, who: Fighter, condition: str) -> None:
    """What a spell called up goes with the caster's condition."""
    fight, key = scene.fight, fold(condition)
    mark = next((mark for mark in who.marks if fold(mark.name) == key), None)
    spell = next((spell for spell in who.spells if fold(spell.name) == key), None)
    if not (mark and (spell := spell or scene.library.spells.lookup(key))):
        return
    if spell.effect == "summon":
        for servant in fight.combatants:
            if servant.summoner == who.id:
                _dismiss(scene, servant)
    elif fight.map and mark.until is not None:
        features, until = fight.map.features, mark.until
        fight.map.features = [f for f in features if fold(f.name) != key or f.until > until]
