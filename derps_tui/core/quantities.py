"""Amounts and durations as people write them. Either may be dice, until a step rolls them."""

import re

from msgspec import Struct

from derps_tui.core import limits
from derps_tui.core.dice import read_dice
from derps_tui.core.errors import Unclear
from derps_tui.core.text import counted, fold, plain_signs, shorten, whole_number

Amount = int | str  # a number, or dice

_SPELLED = "one two three four five six seven eight nine ten eleven twelve".split()
NUMBER_WORDS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_SPELLED, 1)}
NUMBER_WORDS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}

_SECONDS = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
_SHORT = {"r": "round", "rd": "round", "rnd": "round", "turn": "round", "sec": "second"}
_SHORT |= {"s": "second", "m": "minute", "min": "minute", "h": "hour", "hr": "hour"}
UNITS = ("round", *_SECONDS)
_UNITS = _SHORT | {unit: unit for unit in UNITS}


def looks_numeric(word: str) -> bool:
    """Whether it was meant as a number or as dice, however badly: `2`, `-1`, `2.5`, `1d`."""
    word = plain_signs(word).lower()
    if word[:1].isnumeric() and not word[0].isdecimal() and not word[0].isalpha():  # a fraction
        return True
    return bool(re.match(r"[-+(.]*(?!\d+(st|nd|rd|th|['’])$|\d+-[^\W\d]{2})(\d|d[\d%])", word))


def read_amount(text: str, what: str, least: int = 0) -> Amount:
    if (word := fold(text)) in NUMBER_WORDS:
        return whole_number(str(NUMBER_WORDS[word]), what, least)
    if not re.search(r"\dd|d[\d%]", word):
        return whole_number(text, what, least)
    dice = read_dice(text)
    if dice.comment or "#" in text:
        raise Unclear(f"{what} cannot have a comment.")
    if dice.most < least or dice.most > limits.NUMBER:
        raise Unclear(f"{what} must be from {least} to {limits.NUMBER:,}, not {dice.text}.")
    return dice.text


def unit_named(word: str) -> str | None:
    word = word.lower()
    return _UNITS.get(word) or (_UNITS.get(word.removesuffix("s")) if len(word) > 2 else None)


def split_duration(text: str) -> tuple[str, str | None]:
    """What stands before its unit, and the unit if it has one: `2 rounds`, `(1d4r)`, `an hour`."""
    text = text.strip().removesuffix(".")
    if text.endswith((")", "]")):  # the whole of it is in brackets
        text = text[text.startswith(("(", "[")) : -1]
    number = text.lower().rstrip("abcdefghijklmnopqrstuvwxyz")
    unit = unit_named(text[len(number) :]) if number else None
    return (number.strip().removesuffix("-"), unit) if unit else (text, None)


def is_duration(text: str) -> bool:
    """Whether it was meant as one, with its unit."""
    number, unit = split_duration(text)
    if not unit or fold(text).endswith("3rd"):
        return False
    signs = ("+", "-", "x", "*")
    parts = [part for part in plain_signs(number).split() if part not in signs]
    is_sum = len(parts) == 1 or any(sign in plain_signs(number) for sign in signs)
    spelled = number in (*NUMBER_WORDS, "half a", "half an", "a few", "several")
    return spelled or (bool(parts) and is_sum and all(map(looks_numeric, parts)))


def read_duration(text: str, unit: str = "round") -> str:
    """In the form that an action holds: `1d4 hours`. `unit` is that of a bare number."""
    number, given = split_duration(re.sub("(?i)^for ", "", text))
    has_words = re.search(r"[^\W\d]{3}|(^| )[^\W\dx]+( |$)", number.lower())
    if has_words and number not in NUMBER_WORDS:
        raise Unclear(
            f'"{shorten(text)}" is not a length of time: write a number or dice, and then '
            "rounds, minutes, hours or days."
        )
    amount = read_amount(number, "A length of time", 1)
    return f"{amount} {given or unit}{'s' * (amount != 1)}"


class Duration(Struct, frozen=True):
    count: int
    unit: str  # round, second, minute, hour, day or week

    def __str__(self) -> str:
        return counted(self.count, self.unit)

    def in_seconds(self, seconds_per_round: int) -> int:
        return self.count * _SECONDS.get(self.unit, seconds_per_round)

    def in_rounds(self, seconds_per_round: int) -> int:
        """Part of a round counts as a whole one."""
        if self.unit == "round":
            return self.count
        if not seconds_per_round:
            raise Unclear(f"This game counts rounds, not {self.unit}s.")
        return -(-self.in_seconds(seconds_per_round) // seconds_per_round)
