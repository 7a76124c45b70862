"""A game's tables and rules: filtered as one types, sorted, rolled on, and given from."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from derps_tui.core.actions import act
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.library import Table
from derps_tui.core.questions import Answers
from derps_tui.core.random_tables_rolling import Source, catalogue_of, from_book, shown
from derps_tui.core.text import counted, fold, loose
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import cells, filled, pad, paragraph, rule
from derps_tui.kit.menu import Menu, Offer, Reply, lettered
from derps_tui.kit.spans import Line, Span
from derps_tui.play.sources import LineDice
from derps_tui.storage import table_files
from derps_tui.ui.menus import MOST_LETTERED
from derps_tui.ui.pages.fight_page import FightPage, RefereePage
from derps_tui.ui.pages.shelf_page import Undoable
from derps_tui.ui.shell import AppShell

SHORT = 16  # a longer cell is prose
HEADING = -1


class Entry(NamedTuple):
    """Places among the tables and in the table's own order, which outlast sorting."""

    table: int
    row: int = HEADING


def _sort_key(cell: str) -> tuple[int, int, str]:
    """Blanks, then numbers by their size, then words."""
    if number := re.match(r"[+-]?\d{1,9}(?![\d'])", cell):
        return 1, int(number[0]), fold(cell)
    return 2 * bool(cell), 0, fold(cell)


class Tables(Browser[Entry]):
    shell: AppShell
    takes_text = True

    def __init__(self, shell: AppShell, game: AnyGame) -> None:
        # Opened from a scene, it rolls there.
        self._scene_page = shell.page if isinstance(shell.page, RefereePage) else None
        # At a seat, the tables are the shared table's.
        self._client = shell.page.client if isinstance(shell.page, FightPage) else None
        self.game, self.title = game, f"{game.title} tables"
        self._level, self._random = 0, Random(shell.seed)
        self._sorts: dict[str, tuple[int, bool]] = {}  # by table: the column, and if descending
        self._recipient: Path | None = None
        self._gifts = Undoable(shell.campaign.sheets)
        super().__init__(shell)
        shell.attempt(shell.campaign.check_packs)

    def watched(self) -> list[Path]:
        folder = self.shell.campaign.packs_folder
        return [folder, *table_files.paths_in(folder)]

    def load(self) -> Sequence[Entry]:
        world = self._client.scene().world if self._client else self.shell.campaign
        library = world.library(self.game)
        self._catalogue = catalogue_of(library)
        offered = self._catalogue.offered()
        own = [(name, s) for name, s in offered if s.table.file and s.column is None]
        self._own = [source for _, source in own]  # they come first
        self._tables = [*(shown(source.table, name) for name, source in own), *library.tables()]
        self._rows = [t.at_level(self._level) if t.at_level else t.rows for t in self._tables]
        self._widths = [
            [max(map(cells, column)) + 2 for column in zip(table.columns, *rows, strict=True)]
            for table, rows in zip(self._tables, self._rows, strict=True)
        ]
        return self._entries([])

    def filtered(self) -> Sequence[Entry]:
        return self._entries(loose(self.filter.text).split())

    def _entries(self, words: list[str]) -> list[Entry]:
        entries = []
        for number, (table, rows) in enumerate(zip(self._tables, self._rows, strict=True)):
            heading = table.columns if number < len(self._own) else []
            texts = [loose(" ".join([table.name, *heading, *row])) for row in rows]
            places = [n for n, text in enumerate(texts) if all(word in text for word in words)]
            if table.name in self._sorts:
                column, descending = self._sorts[table.name]
                keys = [_sort_key(row[column]) for row in rows]
                places.sort(key=keys.__getitem__, reverse=descending)
            entries += [Entry(number), *(Entry(number, n) for n in places)] if places else []
        return entries

    def _refilter(self) -> None:
        """Land on the best match, so that Enter can give it."""
        super()._refilter()
        typed, rows = fold(self.filter.text), [e for e in self.shown if e.row != HEADING]
        if typed and rows:
            names = {entry: fold(self._cells(entry)[0]) for entry in rows}
            self.select(min(rows, key=lambda e: (names[e] != typed, typed not in names[e])))

    def _cells(self, entry: Entry) -> Sequence[str]:
        return () if entry.row == HEADING else self._rows[entry.table][entry.row]

    # Drawing

    def count(self) -> Line:
        level = f"Level {self._level}, " * bool(self._level)
        rows = counted(sum(entry.row != HEADING for entry in self.shown), "row")
        return [Span(f"{level}{rows} ", "dim")]

    def key_rows(self, height: int) -> int:
        return 1

    def row(self, item: Entry, width: int) -> Line:
        table, (first, *widths) = self._tables[item.table], self._widths[item.table]
        sizes = [max(first, len(table.name) + 3, 18), *widths]
        sizes[:-1] = [min(size, width * 2 // 5) for size in sizes[:-1]]
        if texts := self._cells(item):
            padded = (pad(text, size - 1) for text, size in zip(texts, sizes, strict=True))
            return [Span(" " + " ".join(padded).rstrip())]
        column, descending = self._sorts.get(table.name, (-1, False))
        heading = []
        for n, title in enumerate([table.name, *table.columns[1:]]):
            text = pad(title + "↑↓"[descending] * (n == column), sizes[n] + (n == 0))
            heading.append(Span(text, "dim" if n else "title", partial(self._sort, table, n)))
        return heading

    def status(self, width: int) -> list[Line]:
        if not (entry := self.current):
            return []
        table, row = self._tables[entry.table], self._cells(entry)
        facts = list(zip(table.columns[1:], row[1:], strict=False))
        short = "; ".join(f"{k} {value}".strip() for k, value in facts if 0 < len(value) <= SHORT)
        prose = [(label, value) for label, value in facts if len(value) > SHORT]
        texts = [f"{label}: {value}" if label and prose[1:] else value for label, value in prose]
        texts = [text for text in (short, *texts, table.note) if text]
        lines = [line for text in texts for line in paragraph(text, width)]
        lines = lines or paragraph("The highlighted row is shown whole here.", width, "dim")
        title = row[0] if row else table.name
        title += f", at Level {self._level}" * bool(table.at_level and self._level)
        return [rule(width, title), *filled(lines, min(8, max(4, len(lines))))]

    # Keys

    def key(self, key: str) -> bool:
        levelled = self.current and self._tables[self.current.table].at_level
        return False if levelled and key in ("left", "right") else super().key(key)

    def _next_table(self, by: int) -> None:
        starts = [index for index, entry in enumerate(self.shown) if entry.row == HEADING]
        if starts:
            here = sum(start <= self.cursor.at for start in starts) - 1
            self.cursor.at = self.cursor.top = starts[(here + by) % len(starts)]

    def _set_level(self, level: int) -> None:
        self._level = max(0, level)
        self.reload()

    def _sort(self, table: Table, column: int | None) -> None:
        """A second time reverses it."""
        before = self._sorts.pop(table.name, None)
        if column is not None:
            self._sorts[table.name] = column, before == (column, False)
        self.shown = self.filtered()
        self.select(Entry([each.name for each in self._tables].index(table.name)))
        self.cursor.top = self.cursor.at

    def _sort_menu(self, table: Table) -> Menu:
        sort = partial(self._sort, table)
        names = [name or f"column {n}" for n, name in enumerate(table.columns, 1)]
        offers = [Offer("", name, partial(sort, n)) for n, name in enumerate(names)]
        offers.append(Offer("0", "the book's order", partial(sort, None)))
        return Menu(f"Sort {table.name} by what? Again reverses", lettered(offers), compact=True)

    def _source(self, entry: Entry) -> Source:
        if entry.table < len(self._own):
            return self._own[entry.table]
        runs = from_book(self._tables[entry.table])
        run = next(run for run in runs if entry.row < run.rows[-1].line)
        return self._catalogue.find(f"book/{run.title}")

    def _roll_menu(self, entry: Entry) -> Reply:
        whole = self._source(entry)
        parts = [(n, s) for n, s in self._catalogue.offered() if s.table is whole.table]
        if not parts[1:]:
            self._roll(entry.table, whole)
            return None
        roll = partial(self._roll, entry.table)
        columns = lettered(Offer("", name, partial(roll, source)) for name, source in parts[1:])
        offers = [Offer("enter", "the whole row", partial(roll, whole)), *columns]
        return Menu(f"Roll what of {parts[0][0]}?", offers, compact=True)

    def _roll(self, number: int, source: Source) -> None:
        if page := self._scene_page:
            page.reload()
            page.submit(act("roll", dice=self._catalogue.name_of(source)))
            last = page.session.last
            if page.session.asking or source.table.file or not (last and last.result):
                self.shell.back()
                return
            # A book's row stays under the cursor, to be read or given.
            text, name = last.result, source.table.title
            row = next(row for row in source.table.rows if row.cells[0] == text)
        else:
            rolled = self._catalogue.roll(source, Answers(LineDice([], self._random)))
            text, name, row = rolled.text, rolled.name, rolled.row
        place = row.line - 1
        if source.table.file:
            before = source.table.rows[: source.table.rows.index(row)]
            place = sum(len(each.then.rows) if each.then else 1 for each in before)
        self.reveal(Entry(number, place))
        self.shell.tell(f"Rolled on {name}: {text}" + "." * text[-1].isalnum())

    def _give(self, entry: Entry, path: Path) -> None:
        give, name = self._tables[entry.table].give, self._cells(entry)[0]
        assert give
        sheets = self.shell.campaign.sheets
        said = self._gifts.do(partial(sheets.update, path, lambda sheet: give(sheet, name)))
        self._recipient = path
        self.shell.tell(str(said))

    def _to_whom(self, entry: Entry) -> Reply:
        sheets = self.shell.campaign.sheets
        paths = [path for path in sheets.paths() if sheets.card(path).game == self.game.id]
        if not paths:
            raise Refusal(f"There are no {self.game.title} characters yet: make some from Home.")
        offers = [Offer("", sheets.name_in(p), partial(self._give, entry, p)) for p in paths]
        if len(paths) == 1:
            self._give(entry, paths[0])
            return None
        keyed = lettered(offers) if len(offers) <= MOST_LETTERED else offers
        return Menu(f"Give {self._cells(entry)[0]} to whom?", keyed)

    def _undo(self) -> None:
        name = self.shell.campaign.sheets.name_in(self._gifts.undo())
        self.shell.tell(f"Taken back from {name}.")

    def _giving(self, entry: Entry) -> list[Offer]:
        ask = partial(self._to_whom, entry)
        if not self._recipient:
            return [Offer("enter", "give", ask, "put this row on a sheet", bar=True)]
        name = self.shell.campaign.sheets.name_in(self._recipient)
        again = partial(self._give, entry, self._recipient)
        return [
            Offer("enter", f"give to {name}", again, bar=True, id="give"),
            Offer("ctrl+t", "to another", ask, "give this row to someone else", bar=True),
        ]

    def offers(self) -> list[Offer]:
        found = []
        if entry := self.current:
            table, level = self._tables[entry.table], self._level
            if table.give and entry.row != HEADING:
                found += self._giving(entry)
            if table.at_level:
                higher, lower = (partial(self._set_level, level + by) for by in (1, -1))
                found.append(Offer("right", "Level", higher, "work the figures out", bar=True))
                found.append(Offer("left", "lower Level", lower))
            if table.rolls or entry.table < len(self._own):
                roll, about = partial(self._roll_menu, entry), "a random row of this table"
                key = "ctrl+r" if table.rolls else "enter"
                found.append(Offer(key, "roll", roll, about, bar=True))
                found += [] if table.rolls else [Offer("ctrl+r", "roll", roll, about)]
            found.append(Offer("ctrl+o", "sort", partial(self._sort_menu, table), bar=True))

        if self._gifts.versions:
            found.append(Offer("ctrl+y", "take back", self._undo, "the last gift", True, id="undo"))
        return [
            *found,
            Offer("tab", "next table", partial(self._next_table, 1), bar=True),
            Offer("shift+tab", "previous table", partial(self._next_table, -1)),
        ]
