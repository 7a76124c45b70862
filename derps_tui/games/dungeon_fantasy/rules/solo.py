"""One side of a spell, cast or resisted, for a player whose referee uses paper."""

from typing import Any

from derps_tui.core.dice import Roll
from derps_tui.core.log import Objection, Preview, figure, item, plain, total, words
from derps_tui.core.text import counted
from derps_tui.games.derps.rules import attacks, solo, turns
from derps_tui.games.dungeon_fantasy.rules import casting
from derps_tui.games.dungeon_fantasy.rules.spells import Spell
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyScene


def is_resisted(spell: Spell, level: int) -> bool:
    return bool(spell.most_targets(level)) and not spell.helpful


def _at_nobody(
    scene: FantasyScene, who: Adventurer, how: dict[str, Any]
) -> tuple[Spell, int, Roll] | None:
    """The spell, its Level and the caster's roll, if whoever resists it is not in the scene."""
    if how["targets"]:
        return None
    spell, level, hexes = (
        casting.spell_of(scene, who, how["spell"]),
        how["level"] or 1,
        how["range"],
    )
    if not is_resisted(spell, level):
        return None
    name = item(who, spell.name)
    if how["at"] or how["toward"]:
        raise Objection("{} puts nothing on the map.", name)
    casting.check_levels(scene, who, level)
    if (hexes or 0) > spell.range:
        reach = figure(who, f"reaches {spell.range}" if spell.range else "works by touch")
        away = plain(counted(hexes, "hex", "hexes"))
        scene.forbid("That is {} away, and {} {}.", away, name, reach)
    return spell, level, who.roll(*attacks.adjustments(hexes or 0, how["extra"]))


def preview_cast(scene: FantasyScene, who: Adventurer, **how: Any) -> Preview:
    if not (alone := _at_nobody(scene, who, how)):
        return casting.preview(scene, who, **how)
    spell, level, roll = alone
    title = item(who, f"{spell.name} at Level {level}", "a spell")
    return Preview(words("{}: {}", who, title), total(who, roll))


def cast(scene: FantasyScene, who: Adventurer, **how: Any) -> None:
    if not (alone := _at_nobody(scene, who, how)):
        casting.cast(scene, who, **how)
        return
    spell, level, roll = alone
    turns.check_action(scene, who)
    who.levels = max(0, who.levels - level)
    effect = f"{spell.figures(level)} It lasts {spell.lasts(level)}.".lstrip()
    if hindered := sum(amount for _, amount in casting.hindrance(who)):
        effect += f" Their armour gives each target {hindered:+}."
    title = item(who, f"{spell.name} at Level {level}", "a spell")
    scene.say("{} casts {}.{}", who, title, figure(who, f" {effect}"))
    solo.tell_sum(scene, who, roll, "to cast")
    if not scene.fight.free:
        turns.spend_action(scene.fight, who)


def _guard(scene: FantasyScene, who: Adventurer, magic: str | None, extra: int) -> Roll:
    armoured = solo.guard(scene, who, extra)
    return who.roll(*casting.wards(who), *attacks.adjustments(0, extra)) if magic else armoured


def preview_defence(scene: FantasyScene, who: Adventurer, **how: Any) -> Preview:
    return Preview(words("{} defends", who), total(who, _guard(scene, who, **how)))


def defend(scene: FantasyScene, who: Adventurer, magic: str | None, extra: int) -> None:
    purpose = "to resist a spell" if magic else "to defend"
    solo.tell_sum(scene, who, _guard(scene, who, magic, extra), purpose)
