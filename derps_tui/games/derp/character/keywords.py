"""Keywords and their exact values. In a formula, `*` narrows, `+` broadens and brackets group."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.shapes import key_form
from derps_tui.core.sheet import Count, Name
from derps_tui.core.text import shorten, valid_name

GENERIC, SPECIFIC, HIGH_LEVEL = "Generic", "Specific", "High-Level"
INVOLUNTARY, RANDOM, SINGLE_USE = "Involuntary", "Random", "Single-Use"
DISADVANTAGE = "Disadvantage"
OPERATORS = "*×+()"
HIGHEST_VALUE = 100
_VALUE = re.compile(r"([+-]?[0-9]{1,4})/([0-9]{1,4})|[+-]?(?:[0-9]{0,4}[.,])?[0-9]{1,4}")
# Ours: DeRP gives no campaign keywords.
STARTER_KEYWORDS = {
    "Combat": "5/5", "Social": "4/5", "Stealth": "4/5", "Athletics": "3/5", "Medicine": "3/5",
    "Machines": "3/5", "Crime": "3/5", "Wilderness": "2/5", "Animal": "2/5", "Lore": "1/5",
}  # fmt: skip
MOST_KEYWORDS = 20
DEEPEST = 10
_SIGNS = re.compile(f"([{re.escape(OPERATORS)}])")


class Keyword(Struct, kw_only=True, omit_defaults=True):
    name: Name
    aliases: list[str] = []
    effect: str = ""

    def __post_init__(self) -> None:
        """Keywords are looked up as keys are, so that `high level` finds High-Level."""
        self.aliases = list(dict.fromkeys(map(key_form, [self.name, *self.aliases])))


class Primary(Keyword, kw_only=True):
    cost: Count
    bonus: Count = 0
    appears: bool = False  # comes into play by an appearance roll
    losable: bool = False
    located: bool = False


class Secondary(Keyword, kw_only=True):
    value: str

    def worth(self) -> Fraction:
        return read_value(self.value, self.name, -HIGHEST_VALUE)


class Homebrew(Struct, kw_only=True, omit_defaults=True):
    """A trait's own copy of each keyword of its that is not the rulebook's."""

    primary: list[Primary] = []
    secondary: list[Secondary] = []
    keywords: dict[str, str] = {}


class CampaignKeyword(Struct):
    name: str
    worth: Fraction


def read_value(text: str, keyword: str, least: int = 0) -> Fraction:
    match = _VALUE.fullmatch(re.sub(r"\s*/\s*", "/", text.strip()).replace("−", "-"))
    if not match:
        raise Refusal(f'{keyword} must be a fraction such as "3/5", not "{shorten(text)}".')
    if match[2] and not int(match[2]):
        raise Refusal(f'{keyword} is "{match[0]}", and nothing can be divided by zero.')
    value = Fraction(match[0].replace(",", "."))
    if not least <= value <= HIGHEST_VALUE:
        raise Refusal(f"{keyword} must be from {least} to {HIGHEST_VALUE}, not {match[0]}.")
    return value


def valid_keyword(text: str) -> str:
    name = valid_name(text)
    if signs := [sign for sign in OPERATORS + "," if sign in name]:
        raise Refusal(f'The keyword "{name}" cannot hold {signs[0]}, which goes between keywords.')
    return name


def read_campaign_keywords(table: dict[str, str]) -> dict[str, CampaignKeyword]:
    """By the form in which names are matched."""
    found: dict[str, CampaignKeyword] = {}
    for name, value in table.items():
        if key_form(name) in found:
            raise Refusal(f"{name} is given twice.")
        worth = read_value(value, f"The keyword {name}")
        found[key_form(name)] = CampaignKeyword(valid_keyword(name), worth)
    return found


def in_fifths(value: Fraction) -> str:
    """As the rulebook writes values, where it can be done."""
    return f"{value * 5}/5" if (value * 5).denominator == 1 else str(value)


def decimal(value: Fraction) -> str:
    """Every digit of a cost. One that would run on is rounded, and says so."""
    places = next((n for n in range(13) if (value * 10**n).denominator == 1), None)
    if places is None:
        return f"about {decimal(round(value, 3))}"
    whole, part = divmod(abs(int(value * 10**places)), 10**places)
    return f"{'-' * (value < 0)}{whole}" + (f".{part:0{places}}" if places else "")


class Formula(NamedTuple):
    text: str  # in the tables' spelling
    priced: str  # with each keyword's value
    worth: Fraction
    is_sum: bool = False


def tokens(text: str) -> list[str]:
    return [part.strip().replace("×", "*") for part in _SIGNS.split(text) if part.strip()]


def names_in(text: str) -> list[str]:
    return [token for token in tokens(text) if token not in tuple(OPERATORS)]


def read_formula(text: str, keyword: Callable[[str], CampaignKeyword]) -> Formula:
    if len(names_in(text)) > MOST_KEYWORDS:
        raise Refusal(f"A trait can combine at most {MOST_KEYWORDS} campaign keywords.")
    left = tokens(text)

    def fault(problem: str) -> Refusal:
        return Refusal(f'In "{shorten(text)}", {problem}.')

    def group(depth: int) -> Formula:
        """Up to its closing bracket, or to the end if it is the whole."""
        formula = joined("+", lambda: joined("*", lambda: term(depth)))
        if not left and depth:
            raise fault("a ) is missing")
        if left[:1] == [")"] and not depth:
            raise fault("a ) closes nothing")
        if left and (after := left.pop(0)) != ")":
            raise fault(f"* or + is missing before {shorten(after)}")
        return formula

    def joined(sign: str, read: Callable[[], Formula]) -> Formula:
        total = read()
        while left[:1] == [sign]:
            left.pop(0)
            more = read()
            worth = total.worth + more.worth if sign == "+" else total.worth * more.worth
            priced = f"{total.priced} {sign} {more.priced}"
            total = Formula(f"{total.text} {sign} {more.text}", priced, worth, sign == "+")
        return total

    def term(depth: int) -> Formula:
        if not left:
            raise fault("a campaign keyword is missing at the end")
        if (token := left.pop(0)) == "(":
            if depth == DEEPEST:
                raise fault(f"brackets can go at most {DEEPEST} deep")
            inner = group(depth + 1)
            return Formula(f"({inner.text})", f"({inner.priced})", inner.worth)
        if token in tuple(OPERATORS):
            raise fault(f"a campaign keyword is missing before {token}")
        found = keyword(token)
        return Formula(found.name, f"{found.name} {in_fifths(found.worth)}", found.worth)

    return group(0)
