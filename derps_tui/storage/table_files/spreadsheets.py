"""CSV, with commas, semicolons or tabs."""

import csv
import io
import re
from collections import Counter

from derps_tui.core.errors import Refusal
from derps_tui.core.random_tables import DIE, Die, RandomTable, die_in
from derps_tui.core.text import clean, fold
from derps_tui.storage.table_files import grids, lists
from derps_tui.storage.table_files.grids import Cells
from derps_tui.storage.table_files.numbers import spans_in

_HEADERS = ("result", "name", "item", "entry", "text", "description", "value")


def tables_in(text: str, hinted: list[Die], stem: str) -> list[RandomTable]:
    text = re.sub(r"\Asep=.(?=\n)", "", text)
    rows = max((_rows(text, delimiter) for delimiter in "\t;,"), key=_likelihood)
    if any(sum(map(bool, row.cells)) > 1 for row in rows):
        return grids.tables_in(_with_whole_results(rows), hinted)
    items = [lists.Item(line, max(cells)) for line, cells in rows]
    if not items:
        return []
    first = items[0].text
    plain = fold(DIE.sub("", first)).strip(" ():").removesuffix("s")
    die = die_in(first)
    headed = plain in (*_HEADERS, fold(stem).removesuffix("s"))
    headed |= bool(die and len(die.totals) == len(items) - 1 and not first[0].isdecimal())
    headed |= not first[0].isdecimal() and lists.are_numbered(items[1:]) and bool(items[2:])
    if not (items := items[headed:]):
        return []
    dice = [die, *hinted] if die and headed else hinted
    table = lists.list_table(items, dice, lists.are_numbered(items))
    table.columns = [DIE.sub("", first).strip(" ():") * headed]
    return [table]


def _rows(text: str, delimiter: str) -> list[Cells]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cleaned := list(map(clean, cells))):
                rows.append(Cells(line, cleaned))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"line {line}: {error}. Is a quotation mark left open?") from None
    return rows


def _likelihood(rows: list[Cells]) -> tuple[int, int]:
    """The right delimiter sets the rows' numbers apart, and gives the rows one width."""
    split = [row.cells for row in rows if row.cells[1:]]
    widths = Counter(map(len, split))
    if 2 * len(split) < len(rows):
        return -bool(split), 0
    return sum(any(map(spans_in, cells)) for cells in split), max(widths.values(), default=0)


def _with_whole_results(rows: list[Cells]) -> list[Cells]:
    """Typed by hand, the last cell has commas that nobody quoted."""
    width = min((len(row.cells) for row in rows if row.cells[1:]), default=0)
    header = next(row for row in rows if row.cells[1:])
    if len(header.cells) != width or (spans_in(header.cells[0]) and width > 2):
        return rows
    return [
        Cells(line, [*cells[: width - 1], ", ".join(filter(None, cells[width - 1 :]))])
        for line, cells in rows
    ]
