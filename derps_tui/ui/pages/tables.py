"""A game's tables and rules, filtered as one types."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from derps_tui.core.game import AnyGame
from derps_tui.core.lines import Line, Section, Span, Table
from derps_tui.core.menu import Offer
from derps_tui.core.text import fold
from derps_tui.ui.browser import Browser
from derps_tui.ui.layout import cells, filled, pad, rule, section_lines
from derps_tui.ui.shell import Shell


class Entry(NamedTuple):
    """A row, or with no cells its table's heading."""

    table: Table
    cells: Sequence[str] = ()


class Tables(Browser[Entry]):
    takes_text = True

    def __init__(self, shell: Shell, game: AnyGame) -> None:
        self.game, self.title = game, f"{game.title} tables"
        self._tables = game.tables(shell.campaign.library(game))
        self._widths = {
            table.name: [
                max(map(cells, column)) + 2
                for column in zip(table.columns, *table.rows, strict=True)
            ]
            for table in self._tables
        }
        super().__init__(shell)

    def load(self) -> Sequence[Entry]:
        return self._entries([])

    def filtered(self) -> Sequence[Entry]:
        return self._entries(fold(self.filter.text).split())

    def _entries(self, words: list[str]) -> list[Entry]:
        entries = []
        for table in self._tables:
            rows = [
                Entry(table, row)
                for row in table.rows
                if all(word in fold(" ".join([table.name, *row])) for word in words)
            ]
            entries += [Entry(table), *rows] if rows else []
        return entries

    def count(self) -> Line:
        return [Span(f"{sum(bool(entry.cells) for entry in self.shown)} rows ", "dim")]

    def row(self, item: Entry, width: int) -> Line:
        widths = self._widths[item.table.name]
        first = max(widths[0], len(item.table.name) + 2, 18)
        texts = item.cells or [item.table.name, *item.table.columns[1:]]
        rest = "".join(map(pad, texts[1:], widths[1:])).rstrip()
        if item.cells:
            return [Span(" " + pad(texts[0], first)), Span(rest)]
        return [Span(pad(texts[0], first + 1), "title"), Span(rest, "dim")]

    def status(self, width: int) -> list[Line]:
        if not (entry := self.current):
            return []
        facts = list(zip(entry.table.columns[1:], entry.cells[1:], strict=False))
        short = "; ".join(f"{label} {value}" for label, value in facts if 0 < len(value) <= 16)
        texts = [short, *(value for _, value in facts if len(value) > 16), entry.table.note]
        lines = section_lines([Section("", [("", text) for text in texts if text])], width)
        title = entry.cells[0] if entry.cells else entry.table.name
        return [rule(width, title), *filled(lines, max(3, len(lines)))]

    def _next_table(self, by: int) -> None:
        starts = [index for index, entry in enumerate(self.shown) if not entry.cells]
        if starts:
            here = sum(start <= self.cursor.at for start in starts) - 1
            self.cursor.at = self.cursor.top = starts[(here + by) % len(starts)]

    def offers(self) -> list[Offer]:
        return [
            Offer("tab", "next table", partial(self._next_table, 1), bar=True),
            Offer("shift+tab", "previous table", partial(self._next_table, -1)),
        ]
