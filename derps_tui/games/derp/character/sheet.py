"""A DeRP character's sheet: checking it, showing it, and acquiring, spending and losing traits."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from derps_tui.core import limits, shapes
from derps_tui.core.documents import Section, Track
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Count, Name, Prose, Sheet
from derps_tui.core.text import counted, find
from derps_tui.games.derp.character import traits
from derps_tui.games.derp.character.keywords import SINGLE_USE, decimal
from derps_tui.games.derp.character.traits import Trait, read_acquired
from derps_tui.games.derp.rules import conditions
from derps_tui.games.derp.rules.conditions import DEAD, LEVELS, MORTAL, UNCONSCIOUS
from derps_tui.games.derp.tables.library import DerpLibrary

USES = {
    "spend": "Use up a Single-Use trait.",
    "restore": "Give back a spent trait.",
    "lose": "Lose a Possession or an Asset.",
    "recover": "Get back what was lost.",
}


class DerpSheet(Sheet, kw_only=True):
    description: Prose = ""
    budget: Count = 300
    wounds: Annotated[int, Meta(ge=0, le=MORTAL)] = 0
    conditions: list[Name] = []
    spent: list[Name] = []  # Single-Use traits, by name
    lost: list[Name] = []  # possessions and assets, by name
    traits: list[Trait] = []


def blank(game: str, name: str) -> DerpSheet:
    return DerpSheet(game=game, name=name)


def check(sheet: DerpSheet, library: DerpLibrary) -> None:
    if sheet.state == "defeated":
        raise Refusal('DeRP has no "defeated": state is up, unconscious or dead.')
    traits.check_traits(sheet.traits, library)
    if len(sheet.conditions) > limits.CONDITIONS:
        raise Refusal(f"Nobody can have more than {limits.CONDITIONS} conditions.")
    sheet.conditions = [conditions.condition_named(name) for name in sheet.conditions]
    for name in sheet.conditions:
        if name in (DEAD, *LEVELS[1:]):
            mend = 'state = "dead"' if name == DEAD else f"wounds = {LEVELS.index(name)}"
            raise Refusal(f'conditions: for "{name}", write {mend}')
    for field, names in (("spent", sheet.spent), ("lost", sheet.lost)):
        # Play may have used up a trait that was since taken off the sheet. That is no slip.
        known = [trait.name for trait in sheet.traits] + (names if sheet.paid else [])
        names[:] = [find(name, known, f"{field} trait", prefix=False) for name in names]


def rest(sheet: DerpSheet) -> str:
    return f"{sheet.name} rests. In DeRP only the referee clears wounds and conditions."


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


def left_to_spend(sheet: DerpSheet, library: DerpLibrary) -> Fraction:
    return sheet.budget - traits.points(sheet.traits, library)


def spending(sheet: DerpSheet, library: DerpLibrary) -> str:
    left = left_to_spend(sheet, library)
    return f"{decimal(sheet.budget - left)} of {sheet.budget}, {traits.points_left(left)}"


def summary(sheet: DerpSheet, library: DerpLibrary) -> str:
    count, points = len(sheet.traits), decimal(traits.points(sheet.traits, library))
    held = f"{counted(count, 'trait')}, {points} points" if count else "no traits"
    return ", ".join([held, *[LEVELS[sheet.wounds]] * bool(sheet.wounds), *sheet.conditions])


def describe(sheet: DerpSheet, library: DerpLibrary) -> list[Section]:
    facts = [("", line) for line in sheet.description.splitlines() if line]
    facts.append(("Points", spending(sheet, library)))
    if sheet.wounds:
        facts.append(("Wounds", f"{LEVELS[sheet.wounds]}: {conditions.penalties(sheet.wounds)}"))
    if sheet.conditions:
        facts.append(("Conditions", ", ".join(sheet.conditions)))
    lines = [(trait.name, trait_line(sheet, trait, library)) for trait in sheet.traits]
    return [Section("", facts), Section("Traits", lines)]


def tracks(sheet: DerpSheet, library: DerpLibrary) -> list[Track]:
    return [Track("Wounds", len(LEVELS) - 1, sheet.wounds, "wounded, severely, mortally")]


def trait_line(sheet: DerpSheet, trait: Trait, library: DerpLibrary) -> str:
    """`+2; Training, Medicine, High-Level = 42`"""
    price = ", acquired" if trait.acquired else f" = {decimal(traits.cost(trait, library))}"
    facts = traits.effect(trait, library), (traits.keywords_of(trait) + price).removeprefix(", ")
    return traits.in_brief(trait, sheet.spent, sheet.lost, *facts)


def sheet_json(sheet: DerpSheet, library: DerpLibrary) -> dict[str, Any]:
    priced = [shapes.filled(trait) for trait in sheet.traits]
    for data, trait in zip(priced, sheet.traits, strict=True):
        del data["homebrew"]
        data.update(cost=_number(traits.cost(trait, library)), bonus=traits.bonus(trait, library))
    total = _number(traits.points(sheet.traits, library))
    out = sheet.state == "up" and UNCONSCIOUS in sheet.conditions  # it may be written either way
    return {"state": UNCONSCIOUS if out else sheet.state, "points": total, "traits": priced}


def _number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def uses_of(trait: Trait, losable: bool, spent: Sequence[str], lost: Sequence[str]) -> list[str]:
    """Which of `USES` make sense for this trait now."""
    spending = ["restore"] if trait.name in spent else ["spend"] * (SINGLE_USE in trait.secondary)
    return spending + (["recover"] if trait.name in lost else ["lose"] * losable)


def use_trait(verb: str, trait: Trait, losable: bool, spent: list[str], lost: list[str]) -> None:
    field, names = ("spent", spent) if verb in ("spend", "restore") else ("lost", lost)
    adding = verb in ("spend", "lose")
    if verb not in uses_of(trait, losable, spent, lost):
        if not adding or trait.name in names:
            raise Refusal(f"{trait.name} is {'already' if adding else 'not'} {field}.")
        kind = "Single-Use trait" if field == "spent" else "Possession or an Asset"
        raise Refusal(f"{trait.name} is not a {kind}, so it cannot be {field}.")
    names[:] = [name for name in names if name != trait.name] + [trait.name] * adding


def use(verb: str, name: str, library: DerpLibrary, sheet: DerpSheet) -> str:
    trait = find(name, sheet.traits, f"trait of {sheet.name}", lambda t: t.name)
    losable = traits.primary_of(trait, library).losable
    use_trait(verb, trait, losable, sheet.spent, sheet.lost)
    return f"{sheet.name} {verb}s {trait.name}."


def improve(sheet: DerpSheet, words: Sequence[str], library: DerpLibrary) -> str:
    """`acquire TRAIT`, or one of `USES` and a trait's name."""
    verb, _, rest = " ".join(words).partition(" ")
    verb = find(verb, ["acquire", *USES], "change to a DeRP sheet", prefix=False)
    if verb != "acquire":
        return use(verb, rest, library, sheet)
    trait = read_acquired(rest, library)
    replace_trait(sheet, None, trait)
    return f"{sheet.name} acquires {trait.name}."
