"""A DERPS character: making, checking, showing and advancing the sheet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from derps_tui.core.documents import Section, Track
from derps_tui.core.errors import Refusal
from derps_tui.core.library import name_of
from derps_tui.core.questions import Answers, Option
from derps_tui.core.sheet import Positive, Sheet, Signed
from derps_tui.core.text import find, near_miss, shorten, valid_name
from derps_tui.games.derps.rules.gear import (
    Armor,
    Equipment,
    Weapon,
    check_weapon,
    in_words,
    listing,
    tally,
    worn,
)
from derps_tui.games.derps.tables.library import DerpsLibrary, Homebrew

STRENGTH_BY_DIE = (3, 4, 4, 5, 5, 5, 5, 6, 6, 7)
NOTHING = "none"


class DerpsSheet(Sheet, kw_only=True):
    strength: Positive
    vp: Signed = 0  # below 0 only when a victory is undone after its point was spent
    weapons: list[str | Weapon] = []
    armor: list[str | Armor] = []
    equipment: list[str | Equipment] = []
    money: Signed = 0
    speed: Signed = 0
    speed_multiplier: Positive = 1
    two_blows: bool = False  # with unarmed weapons
    homebrew: Homebrew | None = None  # its own copy of each pack's row that it names

    @property
    def belongings(self) -> Counter[str]:
        return tally([*self.weapons, *self.armor, *self.equipment])

    def build(self) -> list[str]:
        """What a creature has by nature, in words."""
        words = [f"{self.speed:+} speed"] * bool(self.speed)
        words += [f"moves x{self.speed_multiplier}"] * (self.speed_multiplier > 1)
        return words + ["two blows"] * self.two_blows


def blank(kind: type[DerpsSheet], game: str, name: str) -> DerpsSheet:
    return kind(game=game, name=name, strength=0)


def roll_strength(answers: Answers, purpose: str = "for Strength") -> int:
    return STRENGTH_BY_DIE[answers.die(10, None, purpose) - 1]


def options(rows: Iterable[Any], without: Sequence[str] = ()) -> list[Option]:
    return [Option(row.name, row.figures()) for row in rows if row.name not in without]


def create(sheet: DerpsSheet, answers: Answers, library: DerpsLibrary) -> None:
    sheet.strength = roll_strength(answers)
    hands = library.hands.name
    arms = sorted(options(library.weapons), key=lambda option: option.value == hands)
    weapon = answers.choose("weapon", "Choose a weapon", arms)
    while weapon != NOTHING:
        # The first carried is the one in hand, which bare hands should not be.
        carried = [*(name for name in sheet.weapons if name != weapon), weapon]
        sheet.weapons = sorted(carried, key=lambda name: name == hands)
        enough = Option(NOTHING, "that is enough", "n")
        weapon = answers.choose("weapon", "Another weapon?", [enough, *arms], NOTHING)
    suits = [*options(library.armor), Option(NOTHING, "unarmoured")]
    if (suit := answers.choose("armor", "Choose armour", suits)) != NOTHING:
        sheet.armor.append(suit)
    library.keep_copies(sheet)


def _item(item: str | Equipment, library: DerpsLibrary) -> str | Equipment:
    """A name that no table knows is free text, unless it looks like a slip."""
    if not isinstance(item, str) or library.equipment.lookup(item):
        return item
    if meant := near_miss(item, map(name_of, library.equipment)):
        mend = f'If it is something else, write {{ name = "{shorten(item)}" }}.'
        raise Refusal(f'Unknown equipment "{shorten(item)}": did you mean {meant}? {mend}')
    return Equipment(valid_name(item))


def check(sheet: DerpsSheet, library: DerpsLibrary) -> None:
    library = library.with_copies(sheet.homebrew)
    sheet.weapons = library.weapons.spelled(sheet.weapons)
    sheet.armor = library.armor.spelled(sheet.armor)
    sheet.equipment = library.equipment.spelled([_item(item, library) for item in sheet.equipment])
    for weapon in sheet.weapons:
        check_weapon(library.weapons.get(weapon))


def summary(sheet: DerpsSheet, library: DerpsLibrary) -> str:
    gear = map(name_of, [*sheet.weapons, *sheet.armor])
    return ", ".join([f"Str {sheet.strength}", *gear, *sheet.build()])


def sheet_json(sheet: DerpsSheet, library: DerpsLibrary) -> dict[str, Any]:
    return {"belongings": dict(sheet.belongings)}


def armor_section(sheet: DerpsSheet, library: DerpsLibrary) -> Section:
    pieces = [library.armor.get(item) for item in sheet.armor]
    armor = [(a.name, a.figures() + ("" if a in worn(pieces) else ", not worn")) for a in pieces]
    return Section("Armour", with_counts(armor, sheet.armor))


def with_counts(facts: list[tuple[str, str]], entries: Sequence[Any]) -> list[tuple[str, str]]:
    counts = tally(entries)
    return [(in_words(name, counts[name]), figures) for name, figures in dict.fromkeys(facts)]


def belongings_section(sheet: DerpsSheet, library: DerpsLibrary) -> Section:
    items = map(library.equipment.get, sheet.equipment)
    facts = [("Equipment", listing(sheet.equipment))] if sheet.equipment else []
    facts += dict.fromkeys((item.name, item.figures()) for item in items if item.figures())
    return Section("Belongings", [*facts, ("Purse", str(sheet.money))])


def describe(sheet: DerpsSheet, library: DerpsLibrary) -> list[Section]:
    if not sheet.strength:
        return [Section("", [("Strength", "not rolled yet")])]
    library = library.with_copies(sheet.homebrew)
    weapons = [library.weapons.get(item) for item in sheet.weapons] or [library.hands]
    points = f"{sheet.vp} (+1 Strength costs {sheet.strength})"
    facts = [("Strength", str(sheet.strength)), ("Victory Points", points)]
    facts += [("By nature", ", ".join(sheet.build()))] if sheet.build() else []
    arms = Section("Weapons", with_counts([(w.name, w.figures()) for w in weapons], sheet.weapons))
    owned = [belongings_section(sheet, library)] * bool(sheet.equipment or sheet.money)
    return [Section("", facts), arms, armor_section(sheet, library), *owned]


def tracks(sheet: DerpsSheet, library: object) -> list[Track]:
    return [Track("Strength", sheet.strength, note="mark as it is lost")]


def spend(sheet: DerpsSheet, cost: int, what: str) -> None:
    if sheet.state == "dead":
        raise Refusal(f"{sheet.name} is dead.")
    if sheet.vp < cost:
        raise Refusal(f"{what} costs {cost} VP, and {sheet.name} has {sheet.vp}.")
    sheet.vp -= cost


def improve(sheet: DerpsSheet, words: Sequence[str], library: DerpsLibrary) -> str:
    find(" ".join(words), ["strength"], "advance")
    cost = sheet.strength
    spend(sheet, cost, f"Strength {cost + 1}")
    sheet.strength += 1
    return f"{sheet.name} spends {cost} VP: Strength {sheet.strength}."


def rest(sheet: DerpsSheet) -> str:
    if sheet.state == "dead":
        raise Refusal(f"{sheet.name} is dead, and past resting.")
    sheet.state = "up"
    return f"{sheet.name} rests, and is at full Strength."
