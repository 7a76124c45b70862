"""Dungeon Fantasy's part of the fight language."""

from collections.abc import Callable

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.language import ADJUSTMENTS, Slot, Verb
from derps_tui.core.text import whole_number
from derps_tui.games.derps import grammar as core
from derps_tui.games.derps.fantasy import casting, enchanting
from derps_tui.games.derps.state import DerpsScene, Fighter


def _spells(scene: DerpsScene, who: Fighter | None) -> list[str]:
    return [spell.name for spell in who.spells] if who else []


def _belongings(scene: DerpsScene, who: Fighter | None) -> list[str]:
    return enchanting.belongings(who) if who else []


_CAST = (
    Slot("spell", "name", required=True, choices=_spells),
    Slot("level", "number", "level", least=1),
    Slot("targets", "whos", "on"),
    Slot("range", "number", "range"),
    Slot("at", "name", "at"),
    Slot("toward", "name", "toward"),
    *ADJUSTMENTS,
)
_ENCHANT = (
    Slot("item", "name", required=True, choices=_belongings),
    Slot("level", "number", "level", required=True, least=1),
    Slot("to_hit", "number", "to_hit", least=-limits.NUMBER),
    Slot("damage", "number", "damage", least=-limits.NUMBER),
    Slot("defense", "number", "defense", least=-limits.NUMBER),
    Slot("owner", "who", "held_by"),
    Slot("text", "text", "as"),
)

VERBS = [
    core.VERBS[0],
    Verb("cast", "Cast a spell.", casting.cast, _CAST, "turn", casting.preview),
    *core.VERBS[1:],
    Verb(
        "enchant",
        "Put Levels into an item for good.",
        enchanting.enchant,
        _ENCHANT,
        "turn",
        enchanting.preview,
    ),
]


def _set_levels(scene: DerpsScene, who: Fighter, value: str) -> int:
    """Never past the most: that is kept on the sheet, and has a field of its own."""
    levels = whole_number(value, "Levels")
    if levels > who.max_levels:
        raise Refusal(f"{who.name} has at most {who.max_levels}. Raise that with: set max_levels N")
    who.levels = levels
    return levels


def _check_caster(who: Fighter) -> None:
    if who.sheet and not (who.spells or who.max_levels or who.arrived.get("levels")):
        raise Refusal(f"{who.name}'s sheet has no magic. Give them a profession that casts first.")


def _set_max_levels(scene: DerpsScene, who: Fighter, value: str) -> int:
    _check_caster(who)
    spent, who.max_levels = who.max_levels - who.levels, whole_number(value, "Levels")
    who.levels = max(0, who.max_levels - spent)
    return who.max_levels


def _set_spell(scene: DerpsScene, who: Fighter, value: str) -> str:
    """For this fight only."""
    _check_caster(who)
    spell = scene.library.spells.get(value, prefix=True)
    who.spells = [*(other for other in who.spells if other.name != spell.name), spell]
    return str(spell.name)


def _set_money(scene: DerpsScene, who: Fighter, value: str) -> int:
    if who.sheet and who.money is None:
        raise Refusal(f"{who.name}'s sheet is for core DERPS, which has no purse.")
    who.money = whole_number(value, "Money")
    return who.money


FIELDS: dict[str, Callable[[DerpsScene, Fighter, str], object]] = core.FIELDS | {
    "levels": _set_levels,
    "max_levels": _set_max_levels,
    "spell": _set_spell,
    "money": _set_money,
}
