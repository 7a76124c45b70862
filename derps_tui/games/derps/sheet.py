"""A DERPS character: making, checking, showing, editing and advancing the sheet."""

from collections.abc import Callable, Sequence
from typing import Any

from derps_tui.core.editing import Change, edit_list, edit_number, name_of
from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Section
from derps_tui.core.menu import Offer
from derps_tui.core.questions import Answers, Option
from derps_tui.core.sheet import Positive, Sheet, Signed
from derps_tui.core.text import find
from derps_tui.games.derps.gear import Armor, Weapon, check_weapon, worn
from derps_tui.games.derps.library import Homebrew, Library

STRENGTH_BY_DIE = (3, 4, 4, 5, 5, 5, 5, 6, 6, 7)
NOTHING = "none"


class DerpsSheet(Sheet, kw_only=True):
    strength: Positive
    vp: Signed = 0  # below 0 only when a victory is undone after its point was spent
    weapons: list[str | Weapon] = []
    armor: list[str | Armor] = []
    speed: Signed = 0
    speed_multiplier: Positive = 1
    two_blows: bool = False  # with unarmed weapons
    homebrew: Homebrew | None = None  # its own copy of each pack's row that it names

    def uses(self, kind: str) -> list[Any]:
        """What it has from one of the library's tables."""
        return list(getattr(self, kind))


def roll_strength(answers: Answers, purpose: str = "for Strength") -> int:
    return STRENGTH_BY_DIE[answers.die(10, None, purpose) - 1]


def weapon_options(library: Library) -> list[Option]:
    return [Option(weapon.name, weapon.figures()) for weapon in library.weapons]


def armor_options(library: Library) -> list[Option]:
    return [Option(piece.name, piece.figures()) for piece in library.armor]


def create(sheet: DerpsSheet, answers: Answers, library: Library) -> None:
    sheet.strength = roll_strength(answers)
    hands = library.hands.name
    arms = sorted(weapon_options(library), key=lambda option: option.value == hands)
    weapon = answers.choose("weapon", "Choose a weapon", arms)
    while weapon != NOTHING:
        # The first carried is the one in hand, which bare hands should not be.
        carried = [*(name for name in sheet.weapons if name != weapon), weapon]
        sheet.weapons = sorted(carried, key=lambda name: name == hands)
        enough = Option(NOTHING, "that is enough", "n")
        weapon = answers.choose("weapon", "Another weapon?", [enough, *arms], NOTHING)
    suits = [*armor_options(library), Option(NOTHING, "unarmoured")]
    if (suit := answers.choose("armor", "Choose armour", suits)) != NOTHING:
        sheet.armor.append(suit)
    library.keep_copies(sheet)


def check(sheet: DerpsSheet, library: Library) -> None:
    library = library.with_copies(sheet.homebrew)
    sheet.weapons = library.weapons.spelled(sheet.weapons)
    sheet.armor = library.armor.spelled(sheet.armor)
    for weapon in sheet.weapons:
        check_weapon(library.weapon(weapon))


def build(sheet: DerpsSheet) -> list[str]:
    """What a creature has by nature, in words."""
    words = [f"{sheet.speed:+} speed"] * bool(sheet.speed)
    words += [f"moves x{sheet.speed_multiplier}"] * (sheet.speed_multiplier > 1)
    return words + ["two blows"] * sheet.two_blows


def summary(sheet: DerpsSheet) -> str:
    gear = map(name_of, [*sheet.weapons, *sheet.armor])
    return ", ".join([f"Str {sheet.strength}", *gear, *build(sheet)])


def armor_section(sheet: DerpsSheet, library: Library) -> Section:
    pieces = [library.piece(item) for item in sheet.armor]
    armor = [(a.name, a.figures() + ("" if a in worn(pieces) else ", not worn")) for a in pieces]
    return Section("Armour", armor)


def describe(sheet: DerpsSheet, library: Library) -> list[Section]:
    if not sheet.strength:
        return [Section("", [("Strength", "not rolled yet")])]
    library = library.with_copies(sheet.homebrew)
    weapons = [library.weapon(item) for item in sheet.weapons] or [library.hands]
    points = f"{sheet.vp} (+1 Strength costs {sheet.strength})"
    facts = [("Strength", str(sheet.strength)), ("Victory Points", points)]
    facts += [("By nature", ", ".join(build(sheet)))] if build(sheet) else []
    return [
        Section("", facts),
        Section("Weapons", [(weapon.name, weapon.figures()) for weapon in weapons]),
        armor_section(sheet, library),
    ]


def keeping_copies(library: Library, change: Change) -> Change:
    """Like `change`, but the sheet's copies follow what it now uses."""

    def changing(edit: Callable[[Any], object]) -> None:
        def both(sheet: DerpsSheet) -> object:
            said = edit(sheet)
            library.keep_copies(sheet)
            return said

        change(both)

    return changing


def edits(sheet: DerpsSheet, library: Library, change: Change) -> list[Offer]:
    change = keeping_copies(library, change)
    return [
        edit_number("Strength", "strength", sheet, change, 1),
        edit_number("Victory Points", "vp", sheet, change),
        edit_list("Weapons", "weapons", sheet, change, lambda: weapon_options(library)),
        edit_list("Armour", "armor", sheet, change, lambda: armor_options(library)),
        edit_number("Extra speed", "speed", sheet, change),
        edit_number("Speed multiplier", "speed_multiplier", sheet, change, 1),
    ]


def spend(sheet: DerpsSheet, cost: int, what: str) -> None:
    if sheet.state == "dead":
        raise Refusal(f"{sheet.name} is dead.")
    if sheet.vp < cost:
        raise Refusal(f"{what} costs {cost} VP, and {sheet.name} has {sheet.vp}.")
    sheet.vp -= cost


def improve(sheet: DerpsSheet, words: Sequence[str]) -> str:
    find(" ".join(words), ["strength"], "advance")
    cost = sheet.strength
    spend(sheet, cost, f"Strength {cost + 1}")
    sheet.strength += 1
    return f"{sheet.name} spends {cost} VP: Strength {sheet.strength}."


def offers(sheet: DerpsSheet, change: Change) -> list[Offer]:
    def advance() -> None:
        change(lambda sheet: improve(sheet, ["strength"]))

    return [Offer("a", "advance", advance, f"+1 Strength for {sheet.strength} VP", bar=True)]
