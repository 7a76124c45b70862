"""A DeRP character's sheet: checking it, and showing it."""

from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Section
from derps_tui.core.sheet import Count, Name, Prose, Sheet
from derps_tui.core.text import counted, find, fold
from derps_tui.games.derp import traits
from derps_tui.games.derp.conditions import (
    DEAD,
    LEVELS,
    MORTAL,
    UNCONSCIOUS,
    condition_named,
    penalties,
)
from derps_tui.games.derp.keywords import decimal
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.traits import Trait


class DerpSheet(Sheet, kw_only=True):
    description: Prose = ""
    budget: Count = 300
    wounds: Annotated[int, Meta(ge=0, le=MORTAL)] = 0
    conditions: list[Name] = []
    spent: list[Name] = []  # Single-Use traits, by name
    lost: list[Name] = []  # possessions and assets, by name
    traits: list[Trait] = []


def state_of(sheet: DerpSheet) -> str:
    """A sheet may give unconsciousness as its state or among its conditions."""
    return UNCONSCIOUS if sheet.state == "up" and UNCONSCIOUS in sheet.conditions else sheet.state


def check(sheet: DerpSheet, library: Library) -> None:
    if sheet.state == "defeated":
        raise Refusal('DeRP has no "defeated": state is up, unconscious or dead.')
    traits.check_traits(sheet.traits, library)
    sheet.conditions = [condition_named(name) for name in sheet.conditions]
    for name in sheet.conditions:
        if name in (DEAD, *LEVELS[1:]):
            mend = 'state = "dead"' if name == DEAD else f"wounds = {LEVELS.index(name)}"
            raise Refusal(f'conditions: for "{name}", write {mend}')
    sheet.spent = _trait_names(sheet, "spent")
    sheet.lost = _trait_names(sheet, "lost")


def _trait_names(sheet: DerpSheet, field: str) -> list[str]:
    # A fight may have used up a trait that was taken off the sheet while it ran.
    settled = [name for result in sheet.fights.values() for name in result.gained.get(field, [])]
    known = [*(trait.name for trait in sheet.traits), *settled]
    return [find(name, known, f"{field} trait", prefix=False) for name in getattr(sheet, field)]


def replace_trait(sheet: DerpSheet, old: str | None, new: Trait | None) -> None:
    """Add, change or drop a trait. It stays spent or lost under a new name."""
    if old is None:
        sheet.traits += [new] if new else []
        return
    index = sheet.traits.index(find(old, sheet.traits, "trait", lambda t: t.name, prefix=False))
    sheet.traits[index : index + 1] = [new] if new else []
    for names in (sheet.spent, sheet.lost):
        if old in names:
            names[names.index(old) : names.index(old) + 1] = [new.name] if new else []


def left_to_spend(sheet: DerpSheet, library: Library) -> Fraction:
    return sheet.budget - traits.points(sheet.traits, library)


def spending(sheet: DerpSheet, library: Library) -> str:
    left = left_to_spend(sheet, library)
    return f"{decimal(sheet.budget - left)} of {sheet.budget}, {traits.points_left(left)}"


def summary(sheet: DerpSheet, library: Library) -> str:
    points = decimal(traits.points(sheet.traits, library))
    words = [
        f"{counted(len(sheet.traits), 'trait')}, {points} points" if sheet.traits else "no traits"
    ]
    return ", ".join([*words, *([LEVELS[sheet.wounds]] if sheet.wounds else []), *sheet.conditions])


def describe(sheet: DerpSheet, library: Library) -> list[Section]:
    facts = [("", line) for line in sheet.description.splitlines() if line]
    facts.append(("Points", spending(sheet, library)))
    if sheet.wounds:
        facts.append(("Wounds", f"{LEVELS[sheet.wounds]}: {penalties(sheet.wounds)}"))
    if sheet.conditions:
        facts.append(("Conditions", ", ".join(sheet.conditions)))
    lines = [(trait.name, trait_line(sheet, trait, library)) for trait in sheet.traits]
    return [Section("", facts), Section("Traits", lines)]


def trait_line(sheet: DerpSheet, trait: Trait, library: Library) -> str:
    """`+2; Training, Medicine, High-Level = 42`"""
    price = ", acquired" if trait.acquired else f" = {decimal(traits.cost(trait, library))}"
    parts = [
        "SPENT" * (trait.name in sheet.spent),
        "LOST" * (trait.name in sheet.lost),
        traits.effect(trait, library),
        traits.keywords_of(trait) + price,
        trait.location,
    ]
    return "; ".join(filter(None, parts))


def sheet_json(sheet: DerpSheet, library: Library) -> dict[str, Any]:
    priced = [
        shapes.filled(trait)
        | {"cost": _number(traits.cost(trait, library)), "bonus": traits.bonus(trait, library)}
        for trait in sheet.traits
    ]
    total = _number(traits.points(sheet.traits, library))
    return {"state": state_of(sheet), "points": total, "traits": priced}


def _number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def has_condition(sheet: DerpSheet, name: str) -> bool:
    return fold(name) in map(fold, sheet.conditions)
