"""A DERPS character: making, checking, showing, editing and advancing the sheet."""

from collections.abc import Sequence

from derps_tui.core.editing import Change, edit_list, edit_number, name_of
from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Section
from derps_tui.core.menu import Offer
from derps_tui.core.questions import Answers, Option
from derps_tui.core.sheet import Positive, Sheet, Signed
from derps_tui.core.text import find
from derps_tui.games.derps.gear import Armor, Weapon, worn
from derps_tui.games.derps.library import Library

STRENGTH_BY_DIE = (3, 4, 4, 5, 5, 5, 5, 6, 6, 7)
NOTHING = "none"


class DerpsSheet(Sheet, kw_only=True):
    strength: Positive
    vp: Signed = 0  # below 0 only when a victory is undone after its point was spent
    weapons: list[str | Weapon] = []
    armor: list[str | Armor] = []


def roll_strength(answers: Answers, purpose: str = "for Strength") -> int:
    return STRENGTH_BY_DIE[answers.die(10, None, purpose) - 1]


def weapon_options(library: Library) -> list[Option]:
    return [Option(weapon.name, weapon.figures()) for weapon in library.weapons]


def armor_options(library: Library) -> list[Option]:
    return [Option(piece.name, piece.figures()) for piece in library.armor]


def create(sheet: DerpsSheet, answers: Answers, library: Library) -> None:
    sheet.strength = roll_strength(answers)
    weapon = answers.choose("weapon", "Choose a weapon", weapon_options(library))
    while weapon != NOTHING:
        sheet.weapons.append(weapon)
        others = [o for o in weapon_options(library) if o.value not in sheet.weapons]
        enough = Option(NOTHING, "that is enough")
        weapon = answers.choose("weapon", "Another weapon?", [enough, *others], NOTHING)
    suits = [*armor_options(library), Option(NOTHING, "unarmoured")]
    if (suit := answers.choose("armor", "Choose armour", suits)) != NOTHING:
        sheet.armor.append(suit)


def check(sheet: DerpsSheet, library: Library) -> None:
    sheet.weapons = [library.weapon(w).name if isinstance(w, str) else w for w in sheet.weapons]
    sheet.armor = [library.piece(a).name if isinstance(a, str) else a for a in sheet.armor]
    for weapon in sheet.weapons:
        if isinstance(weapon, Weapon) and not (weapon.melee or weapon.range):
            raise Refusal(f"{weapon.name} has melee = false, so it needs a range.")


def summary(sheet: DerpsSheet) -> str:
    return ", ".join([f"Str {sheet.strength}", *map(name_of, [*sheet.weapons, *sheet.armor])])


def describe(sheet: DerpsSheet, library: Library) -> list[Section]:
    weapons = [library.weapon(item) for item in sheet.weapons] or [library.hands]
    pieces = [library.piece(item) for item in sheet.armor]
    armor = [(a.name, a.figures() + ("" if a in worn(pieces) else ", not worn")) for a in pieces]
    if not sheet.strength:
        return [Section("", [("Strength", "not rolled yet")])]
    points = f"{sheet.vp} (+1 Strength costs {sheet.strength})"
    return [
        Section("", [("Strength", str(sheet.strength)), ("Victory Points", points)]),
        Section("Weapons", [(weapon.name, weapon.figures()) for weapon in weapons]),
        Section("Armour", armor),
    ]


def edits(sheet: DerpsSheet, library: Library, change: Change) -> list[Offer]:
    return [
        edit_number("Strength", "strength", sheet, change, 1),
        edit_number("Victory Points", "vp", sheet, change),
        edit_list("Weapons", "weapons", sheet, change, lambda: weapon_options(library)),
        edit_list("Armour", "armor", sheet, change, lambda: armor_options(library)),
    ]


def improve(sheet: DerpsSheet, words: Sequence[str]) -> str:
    find(" ".join(words), ["strength"], "advance")
    if sheet.state == "dead":
        raise Refusal(f"{sheet.name} is dead.")
    cost = sheet.strength
    if sheet.vp < cost:
        raise Refusal(f"Strength {cost + 1} costs {cost} VP, and {sheet.name} has {sheet.vp}.")
    sheet.vp -= cost
    sheet.strength += 1
    return f"{sheet.name} spends {cost} VP: Strength {sheet.strength}."


def offers(sheet: DerpsSheet, change: Change) -> list[Offer]:
    def advance() -> None:
        change(lambda sheet: improve(sheet, ["strength"]))

    return [Offer("a", "advance", advance, f"+1 Strength for {sheet.strength} VP", bar=True)]
