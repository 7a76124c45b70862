"""Rows of cells, from Markdown or a spreadsheet, as the tables that they hold."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from derps_tui.core.random_tables import DIE, Die, RandomTable, Row, die_in
from derps_tui.core.text import shorten
from derps_tui.storage.table_files.numbers import settled, spans_in

_ROLL_WORDS = re.compile(
    r"|[#%d]|no\.?|nr\.?|n|.*\b(roll|die|dice|total|result|range|number)s?\b.*"
)
_FIGURES = re.compile(
    r".*\b(levels?|lvl|rank|tier|hd|hit dice|xp|cr|ac|hp|age|year|cost|price|score|weight|"
    r"qty|quantity|page|str|strength|dex|con|int|wis|cha|modifier|bonus|damage|appearing)\b.*"
)
_DASHES = ("", "-", "–", "—")


class Cells(NamedTuple):
    line: int
    cells: list[str]


def tables_in(grid: Sequence[Cells], hinted: Sequence[Die]) -> list[RandomTable]:
    """None, if it is not for rolling."""
    rows = _trimmed(grid)
    found = []
    for section in _sections(rows):
        found += _read(_trimmed(section), hinted)
    return found


def _trimmed(grid: Sequence[Cells]) -> list[Cells]:
    """Less its empty rows and columns."""
    rows = [row for row in grid if any(row.cells)]
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    return [Cells(line, [cells[n] if n < len(cells) else "" for n in used]) for line, cells in rows]


def _is_caption(row: Cells) -> bool:
    return len(set(row.cells) - {""}) == 1 and not any(map(spans_in, row.cells))


def _sections(rows: list[Cells]) -> list[list[Cells]]:
    """A header with a die in it begins another table, unless the numbers just go on."""
    sections: list[list[Cells]] = [[]]
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        if sections[-1] and row.cells in (earlier.cells for earlier in sections[-1][:3]):
            before = spans_in(sections[-1][-1].cells[0])
            after = spans_in(following.cells[0]) if following else []
            if not spans_in(row.cells[0]) and before and after > before:
                continue
        begins = DIE.fullmatch(row.cells[0]) and any(spans_in(r.cells[0]) for r in sections[-1])
        if begins:
            sections.append([sections[-1].pop()] if _is_caption(sections[-1][-1]) else [])
        sections[-1].append(row)
    return sections


def _read(rows: list[Cells], hinted: Sequence[Die]) -> list[RandomTable]:
    title = ""
    while rows[1:] and len(rows[0].cells) > 1 and _is_caption(rows[0]):
        if spans_in(rows[1].cells[0]) and (DIE.fullmatch(rows[0].cells[0]) or not rows[0].cells[0]):
            break  # a header with a blank in it
        title = title or max(rows[0].cells)
        rows = rows[1:]
    if len(rows := _trimmed(rows)) < 2:
        return []
    hinted = [*filter(None, [die_in(title)]), *hinted]
    if _across(rows[0]) and not any(spans_in(row.cells[0]) for row in rows[1:]):
        if not (die_in(rows[0].cells[0]) or _ROLL_WORDS.fullmatch(rows[0].cells[0].lower())):
            return []
        turned = zip(*(row.cells for row in rows), strict=True)
        rows = [Cells(rows[0].line, list(cells)) for cells in turned]
    elif bands := _in_bands(rows):
        rows = bands
    found = _by_columns(rows, hinted)
    for table in found:
        table.title = table.title or title
    return found


def _in_bands(rows: list[Cells]) -> list[Cells]:
    """Rows of numbers, each with its results beneath it, as one column of each."""
    tops, results = rows[::2], rows[1::2]
    numbers = all(spans_in(cell) for row in tops for cell in row.cells if cell)
    if not (numbers and rows[0].cells[1:]) or len(rows) % 2 or spans_in(results[0].cells[0]):
        return []
    return [
        Cells(top.line, list(pair))
        for top, under in zip(tops, results, strict=True)
        for pair in zip(top.cells, under.cells, strict=True)
    ]


def _across(header: Cells) -> bool:
    """Whether a die's numbers run along it."""
    spans = list(map(spans_in, header.cells[1:]))
    rising = all(spans) and all(a < b for a, b in pairwise(spans))
    return len(spans) > 1 and rising and not spans_in(header.cells[0])


def _heads_numbers(row: Cells) -> bool:
    first = row.cells[0].lower()
    return bool(first and (DIE.fullmatch(first) or _ROLL_WORDS.fullmatch(first)))


def _by_columns(rows: list[Cells], hinted: Sequence[Die]) -> list[RandomTable]:
    width = len(rows[0].cells)
    start = next((n for n, row in enumerate(rows[:6]) if spans_in(row.cells[0])), 1)
    start = next((n for n, row in enumerate(rows[:start], 1) if _heads_numbers(row)), start)
    header, body = rows[start - 1] if start else Cells(0, [""] * width), rows[start:]
    heads = header.cells

    def numbered(column: int) -> bool:
        cells = [row.cells[column] for row in body if row.cells[column] not in _DASHES]
        read = sum(bool(spans_in(cell)) for cell in cells)
        return read > (0 if DIE.fullmatch(heads[column]) else len(cells) // 2)

    def part(column: int, results: Sequence[int]) -> list[Cells]:
        return [Cells(row.line, [row.cells[n] for n in (column, *results)]) for row in body]

    if width == 1 or not numbered(0):
        others = [n for n in range(1, width) if die_in(heads[n]) and numbered(n)]
        if others:
            results = [n for n in range(width) if n not in others]
            tables = (
                _table(heads[n], [heads[r] for r in results], part(n, results), hinted)
                for n in others
            )
            return list(filter(None, tables))
        return _unnumbered(header, body, hinted)
    if _across(header):
        return _two_way(header, body)
    if width > 2 and body[1:] and numbered(1) and _nested(body):
        return _two_dice(heads, body)
    leading = next((n for n in range(width) if not numbered(n)), width)
    if 1 < leading < width and not die_in(heads[0]):  # a column of numbers for each terrain
        results = list(range(leading, width))
        each = [
            _table("", [""] * len(results), part(n, results), hinted, heads[n])
            for n in range(leading)
        ]
        if all(table and not table.fault() for table in each[:2]):
            return list(filter(None, each))
    starts = [0]
    for n in range(2, width - 1):
        alike = heads[n] == heads[0] or DIE.fullmatch(heads[n])
        if alike and n > starts[-1] + 1 and numbered(n) and not numbered(n + 1):
            starts.append(n)
    groups: list[tuple[list[str], list[Cells]]] = []
    for first, end in pairwise([*starts, width]):
        cells = [row for row in part(first, range(first + 1, end)) if any(row.cells)]
        if groups and len(groups[-1][0]) == end - first and _goes_on(groups[-1][1], cells):
            groups[-1][1].extend(cells)
        else:
            groups.append((heads[first:end], cells))
    return list(filter(None, (_table(h[0], h[1:], cells, hinted) for h, cells in groups)))


def _goes_on(before: list[Cells], after: list[Cells]) -> bool:
    """One long table in several columns, whether it is read down or across."""
    first, then = (next(filter(None, (spans_in(r.cells[0]) for r in p))) for p in (before, after))
    return then != first and then[0][0] > 1


def _table(
    corner: str, heads: list[str], body: list[Cells], hinted: Sequence[Die], title: str = ""
) -> RandomTable | None:
    stated, rows, unread = die_in(corner), list[Row](), ""
    for line, (numbers, *cells) in body:
        if spans := spans_in(numbers):
            rows.append(Row(spans, cells, line))
        elif not numbers and rows and not title:
            rows[-1].cells = [
                f"{a} {b}".strip() for a, b in zip(rows[-1].cells, cells, strict=True)
            ]
        elif (numbers not in _DASHES or not title) and any(cells):
            mend = "Write them like 4, 1-3 or 7+; a spreadsheet may have made a date of them."
            unread = unread or f'line {line}: "{shorten(numbers)}" is not a row\'s numbers. {mend}'
    if len(rows) < (1 if stated else 2) or (not stated and _FIGURES.fullmatch(corner.lower())):
        return None
    die = settled([row.spans for row in rows], stated, hinted)
    rest = DIE.sub("", corner).strip(" ():")
    modified = bool(stated and re.search(r"[+±]|\bplus\b|\bmod", rest, re.IGNORECASE))
    if stated and not (modified or title or _ROLL_WORDS.fullmatch(rest.lower()) or any(heads)):
        title = rest
    table = RandomTable(
        die=die, columns=heads, rows=rows, title=title, modified=modified, unread=unread
    )
    meant = stated or title or die in hinted or _ROLL_WORDS.fullmatch(corner.lower())
    return table if meant or not table.fault() or _mostly_in_step(rows) else None


def _mostly_in_step(rows: list[Row]) -> bool:
    steps = [b.spans[0][0] - a.spans[-1][1] for a, b in pairwise(rows)]
    return rows[0].spans[0][0] <= 3 and 2 * steps.count(1) >= len(steps)


def _unnumbered(header: Cells, body: list[Cells], hinted: Sequence[Die]) -> list[RandomTable]:
    """With no numbers, it takes one column, or a die that has a side for each row."""
    heads = header.cells
    stated = die_in(heads[0])
    fitting = [die for die in (stated, *hinted) if die and len(die.totals) == len(body)]
    if not (fitting or len(heads) == 1):
        return []
    die = fitting[0] if fitting else Die((len(body),))
    rows = [Row([(n, n)], row.cells, row.line) for n, row in zip(die.totals, body, strict=True)]
    heads = [DIE.sub("", head).strip(" ():") for head in heads]
    return [RandomTable(die=stated or die, columns=heads, rows=rows)]


def _two_way(header: Cells, body: list[Cells]) -> list[RandomTable]:
    """One die for the row, and then one for the column."""
    corner = header.cells[0]
    dice = DIE.findall(corner)
    split = not dice[1:] and (die := die_in(corner)) and (die.digits or len(die.sides) > 1)
    if not (table := _table("" if split else corner, header.cells[1:], body, ())):
        return []
    for row in table.rows:
        across = [
            Cells(row.line, list(pair)) for pair in zip(header.cells[1:], row.cells, strict=True)
        ]
        row.then, row.cells = _table(dice[1] if dice[1:] else "", [""], across, ()), [""]
    table.columns = [""]
    return [table]


def _nested(body: list[Cells]) -> bool:
    """Whether the second column's numbers start again for each number in the first."""
    firsts, seconds = ([row.cells[n] for row in body] for n in (0, 1))
    return firsts[1] in ("", firsts[0]) and seconds.count(seconds[0]) == len(set(firsts) - {""}) > 1


def _two_dice(heads: list[str], body: list[Cells]) -> list[RandomTable]:
    for above, below in pairwise(body):
        below.cells[0] = below.cells[0] or above.cells[0]
    runs = [list(run) for _, run in groupby(body, lambda row: row.cells[0])]
    blank = [""] * len(heads[2:])
    outer = [Cells(run[0].line, [run[0].cells[0], *blank]) for run in runs]
    if not (table := _table(heads[0] if die_in(heads[0]) else "", heads[2:], outer, ())):
        return []
    by_line = {run[0].line: [Cells(line, cells[1:]) for line, cells in run] for run in runs}
    for row in table.rows:
        row.then = _table(heads[1] if die_in(heads[1]) else "", heads[2:], by_line[row.line], ())
    return [table]
