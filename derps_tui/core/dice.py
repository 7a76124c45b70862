"""Rolls as values: one object gives the preview, the exact chance and the sum in the log."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.questions import Answers
from derps_tui.core.text import shorten, whole_number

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
    dice: list[int]
    total: int

    def __str__(self) -> str:
        return f"{self.expression}: {shorten(' '.join(map(str, self.dice)), 200)} = {self.total}"


_TERM = re.compile(r"([+-])(?:(\d*)d(\d+)|(\d+))")


def throw(expression: str, answers: Answers) -> Thrown:
    """Roll bare dice such as `2d6+1`. A d66 is two d6, tens then units."""
    text = re.sub(r"\s*([+-])\s*", r"\1", expression.strip().lower())
    signed = text if text.startswith(("+", "-")) else "+" + text
    terms = list(_TERM.finditer(signed))
    if sum(len(term[0]) for term in terms) != len(signed) or "d" not in signed:
        raise Refusal(f'"{shorten(expression)}" is not dice: write them like 2d6+1, d10 or d66.')
    dice: list[int] = []
    total = 0
    for sign, count, size, number in (term.groups() for term in terms):
        if number:
            amount = whole_number(number, "A modifier")
        else:
            many = whole_number(count or "1", "The number of dice", 1, limits.DICE)
            if len(dice) + many > limits.DICE:
                raise Refusal(f"One roll can hold at most {limits.DICE:,} dice.")
            sides = whole_number(size, "A die's sides", 1)
            dice += [_face(sides, answers) for _ in range(many)]
            amount = sum(dice[-many:])
        total += -amount if sign == "-" else amount
    return Thrown(text, dice, total)


def _face(sides: int, answers: Answers) -> int:
    if sides == 66:
        return 10 * answers.die(6, None, "for the tens") + answers.die(6, None, "for the units")
    return answers.die(sides, None, "to roll")
