"""A trait: which keywords go together, what it costs, and what it adds to a roll."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Name
from derps_tui.core.text import fold
from derps_tui.games.derp.difficulty import AVERAGE, one_step_easier
from derps_tui.games.derp.formula import read_formula
from derps_tui.games.derp.keywords import (
    DISADVANTAGE,
    GENERIC,
    HIGH_LEVEL,
    SPECIFIC,
    decimal,
    in_fifths,
)
from derps_tui.games.derp.library import Library

MOST_TRAITS = 200


class Trait(Struct, kw_only=True, omit_defaults=True):
    name: Name
    primary: str
    campaign: str = ""
    secondary: list[str] = []
    initiative: bool = False  # its bonus goes on initiative rolls
    acquired: bool = False
    location: str = ""


def check_keywords(trait: Trait, library: Library) -> None:
    """Give the keywords the tables' spelling, and refuse those that do not go together."""
    trait.primary = library.primary(trait.primary).name
    trait.secondary = [library.secondary(name).name for name in trait.secondary]
    if trait.campaign:
        trait.campaign = read_formula(trait.campaign, library.keyword).text
    for name in trait.secondary:
        if trait.secondary.count(name) > 1:
            raise Refusal(f"{name} can describe a trait only once.")
    if not (trait.campaign or trait.secondary):
        raise Refusal(
            f"{trait.primary} needs a second keyword. If no campaign keyword fits, use Generic."
        )
    if trait.campaign and GENERIC in trait.secondary:
        raise Refusal("Generic is for traits with no campaign keyword. Drop one or the other.")
    if SPECIFIC in trait.secondary and not trait.campaign:
        raise Refusal("Specific narrows a campaign keyword, and this trait has none.")


def check_trait(trait: Trait, library: Library) -> None:
    check_keywords(trait, library)
    if library.primary(trait.primary).located and not trait.location:
        raise Refusal(f"Every {trait.primary} needs a location: where or how it is reached.")


def check_room(traits: Sequence[Trait]) -> None:
    if len(traits) > MOST_TRAITS:
        raise Refusal(f"A character can have at most {MOST_TRAITS} traits.")
    names: set[str] = set()
    for trait in traits:
        if fold(trait.name) in names:
            raise Refusal(f"There is already a trait called {trait.name}.")
        names.add(fold(trait.name))


def check_traits(traits: Sequence[Trait], library: Library) -> None:
    check_room(traits)
    for trait in traits:
        try:
            check_trait(trait, library)
        except Refusal as error:
            raise Refusal(f"{trait.name}: {error}") from None


def cost(trait: Trait, library: Library) -> Fraction:
    if trait.acquired:
        return Fraction(0)
    total = Fraction(library.primary(trait.primary).cost)
    if trait.campaign:
        total *= read_formula(trait.campaign, library.keyword).worth
    for name in trait.secondary:
        total *= library.secondary(name).worth
    return total


def points(traits: Iterable[Trait], library: Library) -> Fraction:
    return sum((cost(trait, library) for trait in traits), Fraction(0))


def points_left(left: Fraction) -> str:
    return f"{decimal(left)} left" if left >= 0 else f"{decimal(-left)} over"


def pricing(trait: Trait, library: Library) -> str:
    """`Training 50 * Medicine 3/5 * High-Level 7/5 = 42`"""
    primary = library.primary(trait.primary)
    factors = [f"{primary.name} {primary.cost}"]
    if trait.campaign:
        formula = read_formula(trait.campaign, library.keyword)
        factors.append(f"({formula.priced})" if formula.is_sum else formula.priced)
    factors += [f"{k.name} {in_fifths(k.worth)}" for k in map(library.secondary, trait.secondary)]
    result = ", but acquired: 0" if trait.acquired else f" = {decimal(cost(trait, library))}"
    return " * ".join(factors) + result


def bonus(trait: Trait, library: Library) -> int:
    amount = library.primary(trait.primary).bonus
    if amount and HIGH_LEVEL in trait.secondary:
        amount += 1
    return -amount if DISADVANTAGE in trait.secondary else amount


def appearance_target(trait: Trait, target: int = AVERAGE) -> int:
    return one_step_easier(target) if HIGH_LEVEL in trait.secondary else target


def effect(trait: Trait, library: Library) -> str:
    """`+2`, `appears on 7` or nothing."""
    if amount := bonus(trait, library):
        return f"{amount:+}" + ", initiative too" * trait.initiative
    appears = library.primary(trait.primary).appears
    return f"appears on {appearance_target(trait)}" if appears else ""


def keywords_of(trait: Trait) -> str:
    return ", ".join(filter(None, [trait.primary, trait.campaign, *trait.secondary]))
