"""The numbers of a table's row, as people print them: `4`, `01-05`, `96-00`, `7+`, `1 or less`."""

import re
from collections.abc import Sequence

from derps_tui.core.random_tables import OPEN, Die, Span, die_for

DASH = r"(?:[-‐‑‒–—―−~]{1,3}|\.\.\.?|…|to)"
_NUMBER = r"-?\d{1,5}"
_ABOVE = r"\+|(?:or|and|&) (?:more|higher|greater|above|over|up|better)"
_BELOW = r"(?:or|and|&) (?:less|lower|fewer|below|under|worse)"
# For a list, where the text follows on the same line.
LEADING = (
    rf"(?:[<>≤≥]=? ?)?\d{{1,5}}(?: ?{DASH} ?\d{{1,5}}(?![d\d])|(?:, ?\d{{1,2}})+"
    rf"|\+| (?:{_ABOVE}|{_BELOW})(?<!\+))?"
)


def spans_in(cell: str) -> list[Span]:
    """None at all, unless the whole cell is numbers."""
    text = cell.lower().removeprefix("=").strip("\"'()[]*†#.:% ")
    text = re.sub(r"(?<=\d)\.0+$|(?<=\d)(?:%|\.(?=[-–]))", "", text)
    text = re.sub(r"^[−–](?=\d)", "-", text)
    found = [_span(part.strip()) for part in re.split(r",|&(?= \d)| or (?=\d)", text)]
    return [span for span in found if span] if all(found) else []


def _span(text: str) -> Span | None:
    if re.fullmatch(_NUMBER, text):
        return _value(text), _value(text)
    if ends := re.fullmatch(rf"({_NUMBER}) ?{DASH} ?({_NUMBER})", text):
        low, high = int(ends[1]), _value(ends[2]) or 10 * (int(ends[1]) > 0)
        return (low, high) if low <= high else None
    if end := re.fullmatch(rf"({_NUMBER})(?: ?{DASH} ?(\d+))? ?(?:{_ABOVE})", text):
        return _value(end[1]), OPEN
    if end := re.fullmatch(rf"({_NUMBER}) ?(?:{_BELOW}|[-–−])", text):
        return -OPEN, int(end[1])
    if end := re.fullmatch(rf"(<=?|≤|>=?|≥|up to|under|below|over|above) ?({_NUMBER})", text):
        sign, number = end[1], int(end[2])
        if sign in ("<", "<=", "≤", "up to", "under", "below"):
            return -OPEN, number - (sign in ("<", "under", "below"))
        return number + (sign in (">", "over", "above")), OPEN
    return None


def _value(digits: str) -> int:
    """On percentile dice, 00 is a hundred."""
    return 10 ** len(digits) if len(digits) > 1 and not digits.strip("0") else int(digits)


def settled(rows: Sequence[list[Span]], stated: Die | None, hinted: Sequence[Die]) -> Die:
    """The die for these rows' numbers. A 0 or 00 is moved to the end of the die where it is meant.

    A `stated` die is the header's. One `hinted` in a heading counts only if the rows fit it.
    """
    first, last = rows[0], rows[-1]
    if len(rows) > 1 and first[0][0] == first[0][1] in (100, 1000) and rows[1][0][0] == 1:
        first[0] = 0, 0  # 00 to 99
    if len(rows) > 1 and last[-1] == (0, 0) and rows[-2][-1][1] == 9:
        last[-1] = 10, 10
    spans = [span for row in rows for span in row]
    ends = [end for span in spans for end in span if abs(end) < OPEN]
    fitting = (die for die in hinted if {*ends} - {0} <= set(die.totals))
    die = stated or next(fitting, None) or die_for(spans)
    if min(ends) == 0 and die.totals[0] == 1 and max(ends) == die.totals[-1] - 1:
        die = Die(die.sides, -1)
    if die.plus == -1 and die.sides in ((10,), (100,)) and first[0][0] == 0:
        # These dice show a 0, so the face that is read is the row that is meant.
        top, high = die.sides[0], first[0][1]
        first[:1] = [(1, high)] * bool(high) + [(top, top)]
        return Die(die.sides)
    return die
