"""Campaign keywords combined: `*` narrows, `+` broadens, and brackets group."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from derps_tui.core.errors import Refusal
from derps_tui.core.text import shorten
from derps_tui.games.derp.keywords import OPERATORS, CampaignKeyword, in_fifths

MOST_KEYWORDS = 20
DEEPEST = 10
_SIGNS = re.compile(f"([{re.escape(OPERATORS)}])")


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
    return _Reader(text, keyword).whole()


class _Reader:
    def __init__(self, text: str, keyword: Callable[[str], CampaignKeyword]) -> None:
        self._text, self._keyword = text, keyword
        self._left = tokens(text)[::-1]

    def whole(self) -> Formula:
        formula = self._sum(0)
        if self._left:
            raise self._misplaced()
        return formula

    def _take(self, sign: str) -> bool:
        found = self._left[-1:] == [sign]
        if found:
            self._left.pop()
        return found

    def _sum(self, depth: int) -> Formula:
        total = self._product(depth)
        while self._take("+"):
            more = self._product(depth)
            text, priced = f"{total.text} + {more.text}", f"{total.priced} + {more.priced}"
            total = Formula(text, priced, total.worth + more.worth, is_sum=True)
        return total

    def _product(self, depth: int) -> Formula:
        total = self._term(depth)
        while self._take("*"):
            more = self._term(depth)
            text, priced = f"{total.text} * {more.text}", f"{total.priced} * {more.priced}"
            total = Formula(text, priced, total.worth * more.worth)
        return total

    def _term(self, depth: int) -> Formula:
        if self._take("("):
            if depth == DEEPEST:
                raise self._fault(f"brackets can go at most {DEEPEST} deep")
            inner = self._sum(depth + 1)
            if not self._take(")"):
                raise self._misplaced() if self._left else self._fault("a ) is missing")
            return Formula(f"({inner.text})", f"({inner.priced})", inner.worth)
        if not self._left:
            raise self._fault("a campaign keyword is missing at the end")
        if self._left[-1] in tuple(OPERATORS):
            raise self._fault(f"a campaign keyword is missing before {self._left[-1]}")
        found = self._keyword(self._left.pop())
        return Formula(found.name, f"{found.name} {in_fifths(found.worth)}", found.worth)

    def _misplaced(self) -> Refusal:
        if self._left[-1] == ")":
            return self._fault("a ) closes nothing")
        return self._fault(f"* or + is missing before {shorten(self._left[-1])}")

    def _fault(self, problem: str) -> Refusal:
        return Refusal(f'In "{shorten(self._text)}", {problem}.')
