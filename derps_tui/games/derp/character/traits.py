"""A trait: which keywords go together, what it costs, and what it adds to a roll.

On one line it is `Vet: Training, Medicine * Animal, High-Level, initiative, at the barn`.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Name
from derps_tui.core.slots import Word, quoted, split, text_of
from derps_tui.core.text import fold, shorten, valid_name
from derps_tui.games.derp.character import keywords
from derps_tui.games.derp.character.keywords import (
    Homebrew,
    Primary,
    decimal,
    in_fifths,
    read_formula,
)
from derps_tui.games.derp.rules.difficulty import AVERAGE, LADDER
from derps_tui.games.derp.tables.library import DerpLibrary

MOST_TRAITS = 200
EXAMPLE = "Vet: Training, Medicine * Animal, High-Level"
_SWITCHES = ("initiative", "acquired")


class Trait(Struct, kw_only=True, omit_defaults=True):
    name: Name
    primary: str = ""  # only an acquired trait may have none
    campaign: str = ""
    secondary: list[str] = []
    initiative: bool = False  # its bonus goes on initiative rolls
    acquired: bool = False
    location: str = ""
    homebrew: Homebrew | None = None


def primary_of(trait: Trait, library: DerpLibrary) -> Primary:
    return library.with_copies(trait.homebrew).primary_named(trait.primary)


def check_keywords(trait: Trait, library: DerpLibrary) -> None:
    """Give the keywords the tables' spelling, and refuse those that do not go together."""
    library = library.with_copies(trait.homebrew)
    if not trait.primary and (trait.campaign or trait.secondary or not trait.acquired):
        raise Refusal("primary is missing. Only an acquired trait can go without keywords.")
    trait.primary = library.primary_named(trait.primary).name
    trait.secondary = [library.secondary_named(name).name for name in trait.secondary]
    if trait.campaign:
        trait.campaign = read_formula(trait.campaign, library.keyword).text
    for name in trait.secondary:
        library.secondary_named(name).worth()
        if trait.secondary.count(name) > 1:
            raise Refusal(f"{name} can describe a trait only once.")
    if trait.primary and not (trait.campaign or trait.secondary):
        raise Refusal(
            f"{trait.primary} needs a second keyword. If no campaign keyword fits, use Generic."
        )
    if trait.campaign and keywords.GENERIC in trait.secondary:
        raise Refusal("Generic is for traits with no campaign keyword. Drop one or the other.")
    if keywords.SPECIFIC in trait.secondary and not trait.campaign:
        raise Refusal("Specific narrows a campaign keyword, and this trait has none.")


def check_room(traits: Sequence[Trait]) -> None:
    if len(traits) > MOST_TRAITS:
        raise Refusal(f"A character can have at most {MOST_TRAITS} traits.")
    names: set[str] = set()
    for trait in traits:
        if fold(trait.name) in names:
            raise Refusal(f"There is already a trait called {trait.name}.")
        names.add(fold(trait.name))


def check_traits(traits: Sequence[Trait], library: DerpLibrary) -> None:
    check_room(traits)
    for trait in traits:
        try:
            check_keywords(trait, library)
            if primary_of(trait, library).located and not trait.location:
                raise Refusal(
                    f"Every {trait.primary} needs a location: where or how it is reached."
                )
        except Refusal as error:
            raise Refusal(f"{trait.name}: {error}") from None


def cost(trait: Trait, library: DerpLibrary) -> Fraction:
    if trait.acquired:
        return Fraction(0)
    library = library.with_copies(trait.homebrew)
    total = Fraction(library.primary_named(trait.primary).cost)
    if trait.campaign:
        total *= read_formula(trait.campaign, library.keyword).worth
    for name in trait.secondary:
        total *= library.secondary_named(name).worth()
    return total


def points(traits: Iterable[Trait], library: DerpLibrary) -> Fraction:
    return sum((cost(trait, library) for trait in traits), Fraction(0))


def points_left(left: Fraction) -> str:
    return f"{decimal(left)} left" if left >= 0 else f"{decimal(-left)} over"


def pricing(trait: Trait, library: DerpLibrary) -> str:
    """`Training 50 * Medicine 3/5 * High-Level 7/5 = 42`"""
    library = library.with_copies(trait.homebrew)
    primary = library.primary_named(trait.primary)
    factors = [f"{primary.name} {primary.cost}"]
    if trait.campaign:
        formula = read_formula(trait.campaign, library.keyword)
        factors.append(f"({formula.priced})" if formula.is_sum else formula.priced)
    for each in map(library.secondary_named, trait.secondary):
        factors.append(f"{each.name} {in_fifths(each.worth())}")
    result = ", but acquired: 0" if trait.acquired else f" = {decimal(cost(trait, library))}"
    return " * ".join(factors) + result


def bonus(trait: Trait, library: DerpLibrary) -> int:
    amount = primary_of(trait, library).bonus
    if amount and keywords.HIGH_LEVEL in trait.secondary:
        amount += 1
    return -amount if keywords.DISADVANTAGE in trait.secondary else amount


def appearance_target(trait: Trait, its_bonus: int, target: int = AVERAGE) -> int:
    """High-Level raises a bonus or eases this roll, never both."""
    one_step_easier = max((step for step in LADDER if step < target), default=target)
    return one_step_easier if keywords.HIGH_LEVEL in trait.secondary and not its_bonus else target


def effect(trait: Trait, library: DerpLibrary) -> str:
    """`+2`, `appears on 7` or nothing."""
    if amount := bonus(trait, library):
        return f"{amount:+}" + ", initiative too" * trait.initiative
    appears = primary_of(trait, library).appears
    return f"appears on {appearance_target(trait, 0)}" if appears else ""


def in_brief(trait: Trait, spent: Sequence[str], lost: Sequence[str], *facts: str) -> str:
    out_of_use = "SPENT" * (trait.name in spent), "LOST" * (trait.name in lost)
    return "; ".join(filter(None, [*out_of_use, *facts, trait.location]))


def keywords_of(trait: Trait) -> str:
    return ", ".join(filter(None, [trait.primary, trait.campaign, *trait.secondary]))


def write_trait(trait: Trait, library: DerpLibrary) -> str:
    if not trait.primary:
        return _plain(trait.name)
    campaign = fold(trait.campaign)
    mistakable = library.is_secondary(campaign) or campaign.partition(" ")[0] in (*_SWITCHES, "at")
    parts = [_plain(trait.primary), (quoted if mistakable else _plain)(trait.campaign)]
    parts += [*map(_plain, trait.secondary), *(s for s in _SWITCHES if getattr(trait, s))]
    parts.append(f"at {_plain(trait.location)}" if trait.location else "")
    return f"{_plain(trait.name)}: {', '.join(filter(None, parts))}"


def _plain(text: str) -> str:
    return quoted(text) if any(sign in text for sign in ':,;"“') else text


def read_trait(line: str, library: DerpLibrary) -> Trait:
    words = split(line)
    colon = next((i for i, word in enumerate(words) if word.bare == ":"), 0)
    items = _items(words[colon + 1 :])
    if not (colon and items):
        raise Refusal(f'"{shorten(line)}" is not a trait. Write one like {EXAMPLE}')
    trait = Trait(name=valid_name(text_of(line, words[:colon])), primary=text_of(line, items[0]))
    for item in items[1:]:
        text = text_of(line, item)
        if item[0].bare == "at" and item[1:]:
            trait.location = text_of(line, item[1:])
        elif item[0].bare in _SWITCHES and not item[1:]:
            setattr(trait, item[0].bare, True)
        elif _is_secondary(text, bool(item[0].bare), library):
            trait.secondary.append(text)
        elif trait.campaign:
            raise Refusal(
                f'"{shorten(trait.campaign)}" and "{shorten(text)}" are not secondary keywords. '
                "Join campaign keywords with * to narrow them, or + to broaden."
            )
        else:
            trait.campaign = text
    check_traits([trait], library)
    return trait


def read_acquired(line: str, library: DerpLibrary) -> Trait:
    """It costs nothing, so a name alone will do."""
    words = split(line)
    if words and not any(word.bare in (":", ",") for word in words):
        return Trait(name=valid_name(text_of(line, words)), acquired=True)
    trait = read_trait(line, library)
    trait.acquired = True
    return trait


def read_several(text: str, library: DerpLibrary) -> list[Trait]:
    """Between semicolons. They are an NPC's, who has no budget, so a name alone will do."""
    lines = filter(None, map(str.strip, re.findall(r'(?:"[^"]*"|[^;])+', text)))
    return [(read_trait if ":" in line else read_acquired)(line, library) for line in lines]


def _is_secondary(text: str, bare: bool, library: DerpLibrary) -> bool:
    """Quotes pick the campaign's keyword, where one has a secondary keyword's name."""
    is_campaigns = any(fold(k.name) == fold(text) for k in library.campaign.values())
    return library.is_secondary(text) and (bare or not is_campaigns)


def _items(words: list[Word]) -> list[list[Word]]:
    """Split at the commas. A location takes the rest of the line."""
    items: list[list[Word]] = [[]]
    for word in words:
        if word.bare == "," and not (items[1:] and items[-1] and items[-1][0].bare == "at"):
            items.append([])
        else:
            items[-1].append(word)
    return [item for item in items if item]
