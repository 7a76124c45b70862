"""Putting Levels into an item for good."""

from itertools import count

from msgspec import structs

from derps_tui.core.dice import Roll, chance_to_beat
from derps_tui.core.editing import name_of
from derps_tui.core.errors import Refusal
from derps_tui.core.scene import Last, Preview
from derps_tui.core.text import counted, fold, valid_name
from derps_tui.games.derps.fantasy.casting import check_levels, hindrance
from derps_tui.games.derps.fantasy.joining import bear
from derps_tui.games.derps.fate import d10, roll_for
from derps_tui.games.derps.magic import Enchantment
from derps_tui.games.derps.state import DerpsScene, Fighter
from derps_tui.games.derps.turns import check_action, spend_action

ITEM_STRENGTH = 1
LIST_IS_MISSING = "Our copy of the book lacks the list of results: say what this one does."


def belongings(who: Fighter) -> list[str]:
    return list(dict.fromkeys(map(name_of, [*who.weapons, *who.armor, *who.equipment])))


def _rolls(who: Fighter) -> tuple[Roll, Roll]:
    item = Roll(10, [("item", ITEM_STRENGTH), *hindrance(who)])
    return roll_for(who, [("Str", who.strength)]), item


def preview(scene: DerpsScene, who: Fighter, item: str, level: int, **_: object) -> Preview:
    check_levels(scene, who, level)
    attack, defence = _rolls(who)
    action = f"{who.name}: enchant {item}, giving up {counted(level, 'Level')}"
    formula = f"{attack.formula()} v {defence.formula()}"
    return Preview(action, formula, chance_to_beat(attack, defence))


def enchant(
    scene: DerpsScene,
    who: Fighter,
    item: str,
    level: int,
    to_hit: int | None,
    damage: int | None,
    defense: int | None,
    owner: Fighter | None,
    text: str | None,
) -> None:
    check_action(scene, who)
    check_levels(scene, who, level)
    owner = owner or who
    if owner.sheet and owner.money is None:
        raise Refusal(f"{owner.name}'s sheet is for core DERPS, and cannot keep an enchantment.")
    if owner.at != who.at:
        scene.forbid(f"{who.name} must be in {owner.name}'s hex to enchant their gear.")
    item = next((name for name in belongings(owner) if fold(name) == fold(item)), valid_name(item))
    attack, defence = _rolls(who)
    faces = d10(scene, who, "to enchant"), scene.answers.die(10, None, "for the item")
    totals = [faces[0] + attack.bonus, faces[1] + defence.bonus]
    took = totals[0] > totals[1]
    scene.last = Last("success" if took else "failure", totals)
    sums = f"{attack.formula(faces[0])} v {defence.formula(faces[1])}"
    result, tone = ("enchants", "good") if took else ("fails to enchant", "warning")
    scene.say(f"{who.name} {result} {item}: {sums}", tone=tone)
    who.levels = max(0, who.levels - level)
    if took or "failed_enchantment_recharges" not in scene.fight.house_rules:
        who.max_levels = max(0, who.max_levels - level)
        scene.say(f"{who.name} loses {counted(level, 'Level')} for good.")
    if took:
        new = Enchantment(item, text or "", level, to_hit or 0, damage or 0, defense or 0)
        bear(owner, distinct(new, owner.enchantments), scene.library)
        said = text or to_hit or damage or defense
        scene.say(f"{item}: {new.figures()}." if said else LIST_IS_MISSING)
    spend_action(scene.fight, who)


def distinct(new: Enchantment, held: list[Enchantment]) -> Enchantment:
    """A sheet is settled by what is new on it, so a repeat is numbered."""
    numbered = (structs.replace(new, text=f"{new.text} ({n})".strip()) for n in count(2))
    return next(each for each in numbered if each not in held) if new in held else new
