"""Rolls as values: one object gives the preview, the exact chance and the sum in the log.

And dice as people write them, which `read_dice` alone reads.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod

from msgspec import Struct

from derps_tui.core import limits
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.questions import Answers
from derps_tui.core.text import clean, plain_signs, shorten, whole_number

Modifier = tuple[str, int]


class Roll(Struct):
    """Dice plus named modifiers. With no `sides` it is a fixed target."""

    sides: int
    modifiers: Sequence[Modifier]
    count: int = 1
    known: int = 0  # the face, when it is settled before the roll

    @property
    def bonus(self) -> int:
        total = 0
        for _, amount in self.modifiers:
            total += amount
        return total

    @property
    def dice(self) -> tuple[int, int, int]:
        return self.count, self.sides, self.known

    def formula(self, face: int | None = None) -> str:
        """`d10 + Str 5 + Sword 1`, or with a face `8 + Str 5 + Sword 1 = 14`."""
        dice = self.known or f"{self.count if self.count > 1 else ''}d{self.sides}"
        text = str(dice if face is None else face) if self.sides else ""
        for label, amount in self.modifiers:
            text += f" {'-' if amount < 0 else '+'} {label} {abs(amount)}"
        if face is not None and self.sides and self.modifiers:
            text += f" = {face + self.bonus}"
        return text.removeprefix(" + ")


@cache
def ways(count: int, sides: int) -> dict[int, int]:
    totals = Counter({0: 1})
    for _ in range(count):
        before, totals = totals, Counter()
        for total, number in before.items():
            for face in range(1, sides + 1):
                totals[total + face] += number
    return dict(totals)


def _faces(count: int, sides: int, known: int) -> dict[int, int]:
    return ways(count, sides) if sides and not known else {known: 1}


def chance_to_beat(roll: Roll, against: Roll) -> float:
    return _chance(roll.dice, against.dice, roll.bonus - against.bonus)


@lru_cache(maxsize=4096)
def _chance(dice: tuple[int, int, int], against: tuple[int, int, int], edge: int) -> float:
    mine, theirs = _faces(*dice), _faces(*against)
    wins = sum(m * t for a, m in mine.items() for b, t in theirs.items() if a + edge > b)
    return wins / (sum(mine.values()) * sum(theirs.values()))


class Thrown(Struct):
    expression: str
    dice: list[int]  # any that were dropped too
    total: int
    comment: str = ""

    def __str__(self) -> str:
        faces, comment = shorten(" ".join(map(str, self.dice)), 200), self.comment
        return f"{self.expression}: {faces} = {self.total}" + f" ({comment})" * bool(comment)


_PLACES = {66: ("tens", "units"), 666: ("hundreds", "tens", "units")}  # a d6 for each


class _Pool(Struct):
    """Like dice, of which the highest or the lowest are kept."""

    count: int
    sides: int
    kept: int
    highest: bool

    def face(self, answers: Answers) -> int:
        if places := _PLACES.get(self.sides):
            return int("".join(str(answers.die(6, None, f"for the {each}")) for each in places))
        return answers.die(self.sides, None, "to roll")


_Sum = list[list["int | _Pool | _Sum"]]  # of products


class Dice(Struct):
    text: str
    comment: str
    terms: _Sum
    least: int
    most: int

    def throw(self, answers: Answers) -> Thrown:
        faces: list[int] = []

        def value(part: int | _Pool | _Sum) -> int:
            if isinstance(part, list):
                return sum(prod(map(value, term)) for term in part)
            if isinstance(part, int):
                return part
            faces.extend(rolled := [part.face(answers) for _ in range(part.count)])
            return sum(sorted(rolled, reverse=part.highest)[: part.kept])

        return Thrown(self.text, faces, value(self.terms), self.comment)


_TOKEN = r"(\d*)d(\d+|%)(?:(k[hl]?|d[hl])(\d*))?|\d+|\S"
_LONGEST, _DEEPEST, _LARGEST = 2_000, 10, 10**12


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.dice = text, 0
        self.tokens = list(re.finditer(_TOKEN, text.lower()))[::-1]

    def refusal(self) -> Unclear:
        cause = f' ("{self.tokens[-1][0][:20]}" is not understood there)' if self.tokens else ""
        return Unclear(
            f'"{shorten(self.text)}" is not dice{cause}: write them like 2d6+1, 3d6x10 or d66.'
        )

    def at(self, signs: str) -> bool:
        return bool(self.tokens) and self.tokens[-1][0] in tuple(signs)

    def sign(self) -> int:
        return -1 if self.at("+-") and self.tokens.pop()[0] == "-" else 1

    def terms(self, depth: int = 0) -> _Sum:
        terms: _Sum = []
        while not terms or self.at("+-"):
            terms.append([self.sign() * (self.sign() if terms else 1), self.factor(depth)])
            while self.at("x*\N{MULTIPLICATION SIGN}"):
                self.tokens.pop()
                terms[-1].append(self.factor(depth))
        return terms

    def factor(self, depth: int) -> int | _Pool | _Sum:
        if self.at("(") and depth < _DEEPEST:
            self.tokens.pop()
            inner = self.terms(depth + 1)
            if not self.at(")"):
                raise self.refusal()
            self.tokens.pop()
            return inner
        if not (self.tokens and (self.tokens[-1][2] or self.tokens[-1][0].isdecimal())):
            raise self.refusal()
        token = self.tokens.pop()
        return self.pool(*token.groups("")) if token[2] else whole_number(token[0], "A modifier")

    def pool(self, many: str, size: str, rule: str, number: str) -> _Pool:
        count = kept = whole_number(many or "1", "The number of dice", 1, limits.DICE)
        self.dice += count
        if self.dice > limits.DICE:
            raise Unclear(f"One roll can hold at most {limits.DICE:,} dice.")
        sides = 100 if size in ("%", "00") else whole_number(size, "A die's sides", 1)
        if rule.startswith("k"):
            kept = whole_number(number or "1", "The number kept", 1, count)
        elif rule:
            kept -= whole_number(number or "1", "The number dropped", 0, count - 1)
        return _Pool(count, sides, kept, rule not in ("kl", "dh"))


def _span(part: int | _Pool | _Sum) -> tuple[int, int]:
    if isinstance(part, int):
        return part, part
    if isinstance(part, _Pool):
        lowest = int("1" * len(_PLACES.get(part.sides, "1")))
        return part.kept * lowest, part.kept * part.sides
    least = most = 0
    for term in part:
        ends = [1]
        for factor in map(_span, term):
            ends = [end * other for end in (min(ends), max(ends)) for other in factor]
        least, most = least + min(ends), most + max(ends)
    return least, most


def read_dice(text: str) -> Dice:
    """Such as `2d6+1`, `d%`, `3d6x10` or `4d6kh3 # Strength`. A d66 is two d6, tens then units."""
    formula, _, comment = clean(text).partition("#")
    if len(formula) > _LONGEST:
        raise Unclear(f"Dice can be written in at most {_LONGEST:,} characters.")
    reader = _Reader(formula := plain_signs(formula))
    terms = reader.terms()
    if reader.tokens or not reader.dice:
        raise reader.refusal()
    least, most = _span(terms)
    if max(most, -least) > _LARGEST:
        raise Unclear(f"A roll can come to at most {_LARGEST:,}.")
    return Dice(formula.lower().replace(" ", ""), comment.strip(), terms, least, most)


def throw(expression: str, answers: Answers) -> Thrown:
    return read_dice(expression).throw(answers)


def is_dice(text: str) -> bool:
    try:
        read_dice(text)
    except Refusal:
        return False
    return True


def leading_dice(text: str) -> tuple[str, str] | None:
    """`1d4 + 1 Wolves` as its dice and the rest."""
    words = text.partition("#")[0].split()[:12]
    for count in range(len(words), 0, -1):
        if is_dice(dice := " ".join(words[:count])):
            return dice, "".join(text.split(None, count)[count:])
    return None
