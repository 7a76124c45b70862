"""A table to roll on: its die, the numbers of its rows, and whether the two agree."""

import re
from collections.abc import Sequence
from itertools import product

from msgspec import Struct

from derps_tui.core.questions import Answers, Person
from derps_tui.core.text import listed

OPEN = 10**9  # the far end of `7+`, or of `1 or less`
_TERM = r"(?:[1-9]\d?)?d(?:%+|00|[1-9]\d{0,3})"
DIE = re.compile(rf"(?<![\w+]){_TERM}(?: ?\+ ?{_TERM}){{0,3}}(?: ?[+-] ?\d{{1,3}}\b)?(?!\w)", re.I)
_BY_DIGITS = ("44", "66", "88", "444", "666", "888", "6666")
_SIDES = (6, 4, 8, 10, 12, 20, 100)

Span = tuple[int, int]


class Die(Struct, frozen=True):
    """Dice that are added up, or read as the digits of one number."""

    sides: tuple[int, ...]
    plus: int = 0
    digits: bool = False

    def __str__(self) -> str:
        if self.digits:
            return "d" + "".join(map(str, self.sides))
        counts = {sides: self.sides.count(sides) for sides in self.sides}
        dice = "+".join(f"{n if n > 1 else ''}d{sides}" for sides, n in counts.items())
        return dice + f"{self.plus:+}" * bool(self.plus)

    @property
    def totals(self) -> Sequence[int]:
        if self.digits:
            return [self._total(faces) for faces in product(*(range(1, n + 1) for n in self.sides))]
        return range(len(self.sides) + self.plus, sum(self.sides) + self.plus + 1)

    def _total(self, faces: Sequence[int]) -> int:
        return (int("".join(map(str, faces))) if self.digits else sum(faces)) + self.plus

    def roll(self, answers: Answers, who: Person | None, purpose: str) -> int:
        return self._total([answers.die(sides, who, purpose) for sides in self.sides])


def die_in(text: str) -> Die | None:
    """The first dice that a header or a heading mentions."""
    if not (found := DIE.search(text)):
        return None
    text, sides, digits = found[0].lower().replace(" ", ""), list[int](), False
    for count, size in re.findall(r"(\d*)d([\d%]+)", text):
        if size in _BY_DIGITS and text.removeprefix("1").split("+")[0] == f"d{size}":
            sides, digits = list(map(int, size)), True
            break
        percentile = 10 * 10 ** len(size) if "%" in size else 100
        sides += [int(size) if size.strip("%0") else percentile] * int(count or 1)
    plus = re.search(r"[+-]\d+$", text)
    return Die(tuple(sides), int(plus[0]) if plus else 0, digits)


def die_for(spans: Sequence[Span]) -> Die:
    """The die whose totals these numbers cover."""
    ends = [end for span in spans for end in span if abs(end) < OPEN]
    low, high = min(ends), max(ends)
    below, above = min(spans)[0] == -OPEN, any(end == OPEN for _, end in spans)
    for name in _BY_DIGITS:
        die = Die(tuple(map(int, name)), digits=True)
        if low == die.totals[0] and high == die.totals[-1] and set(ends) <= set(die.totals):
            return die
    if below and above and low > 1 and high in range(9, 13):  # as in `6-`, `7-9`, `10+`
        return Die((6, 6))
    if low > 1 and not below:
        for sides in _SIDES:
            if low <= 10 and (high == low * sides or (above and high < low * sides)):
                return Die((sides,) * low)
        if low == 2 or low > 10:  # its first row is likelier lost than its die odd
            usual = Die((6, 6), digits=True) if low == 11 and high <= 66 else None
            return usual or Die((6, 6) if low == 2 and high < 12 else (high,))
    if above:
        high = min([sides for sides in _SIDES if sides >= high and sides != 4], default=high)
    return Die((high + 1,), -1) if low == 0 and not below else Die((max(high, 1),))


class Row(Struct):
    spans: list[Span]
    cells: list[str]
    line: int = 0
    then: "RandomTable | None" = None  # the second die of a two-way grid

    @property
    def numbers(self) -> str:
        return ", ".join(map(_span_text, self.spans))

    def covers(self, total: int) -> bool:
        return any(low <= total <= high for low, high in self.spans)


def _span_text(span: Span) -> str:
    low, high = span
    if low == -OPEN:
        return f"{high} or less"
    return f"{low}+" if high == OPEN else str(low) if low == high else f"{low}-{high}"


class RandomTable(Struct, kw_only=True):
    die: Die
    columns: list[str]  # the results' headers, which may be blank
    rows: list[Row]
    title: str = ""
    aliases: Sequence[str] = ()
    file: str = ""  # none for a book's
    modified: bool = False  # its header adds something to the die, so rows may lie beyond it
    doubtful: bool = False  # a list that is more likely prose: it is found, but never offered
    unread: str = ""  # what could not be made out

    def at(self, line: int) -> str:
        """The start of a sentence about a fault."""
        return ": ".join(filter(None, [self.file, f"line {line}" * bool(line), self.title])) + ": "

    def fault(self) -> str:
        """Why it cannot be rolled, if it cannot."""
        if self.unread:
            return f"{self.at(0)}{self.unread}"
        marks = sorted((span, n) for n, row in enumerate(self.rows) for span in row.spans)
        missing, totals, reached, last = list[str](), self.die.totals, -OPEN - 1, marks[0][1]
        line = 0
        for (low, high), number in [*marks, ((OPEN + 1, OPEN + 1), marks[-1][1])]:
            row, before = self.rows[number], self.rows[last]
            if low <= reached:
                other = f"{before.numbers}, on line {before.line}"
                return f"{self.at(row.line)}an overlap: {row.numbers} shares a number with {other}."
            if low > reached + 1 and (gap := _between(totals, reached, low)):
                missing.append(_span_text((gap[0], gap[-1])))
                line = line or row.line
            reached, last = high, number
        if missing:
            return f"{self.at(line)}a gap: no row has {listed(missing, 'or')} ({self.die})."
        return next(filter(None, (row.then.fault() for row in self.rows if row.then)), "")

    def out_of_reach(self) -> str:
        """A row that the die cannot show. The rest can still be rolled."""
        totals = self.die.totals
        for row in () if self.modified else self.rows:
            is_open = any(abs(end) == OPEN for span in row.spans for end in span)
            if not (is_open or any(_between(totals, a - 1, b + 1) for a, b in row.spans)):
                mend = f"Mend the die, or head it {self.die}+modifier."
                return f"{self.at(row.line)}{self.die} cannot show {row.numbers}. {mend}"
        return ""


def _between(totals: Sequence[int], low: int, high: int) -> Sequence[int]:
    if isinstance(totals, range):
        return range(max(totals.start, low + 1), min(totals.stop, high))
    return [total for total in totals if low < total < high]
