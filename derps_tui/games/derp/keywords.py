"""Keywords and their values, which are exact fractions."""

import re
from fractions import Fraction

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


class Primary(Struct, kw_only=True):
    name: Name
    cost: Count
    bonus: Count = 0
    appears: bool = False  # comes into play by an appearance roll
    losable: bool = False
    located: bool = False
    aliases: list[str] = []
    effect: str = ""


class Secondary(Struct, kw_only=True):
    name: Name
    value: str
    aliases: list[str] = []
    effect: str = ""

    @property
    def worth(self) -> Fraction:
        return read_value(self.value, self.name, -HIGHEST_VALUE)


class CampaignKeyword(Struct, frozen=True):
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
