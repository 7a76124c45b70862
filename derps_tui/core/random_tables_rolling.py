"""Finding a table by any of its names, and rolling it and the tables that it calls."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from derps_tui.core.dice import throw
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.library import Library, Table
from derps_tui.core.questions import Answers, Person
from derps_tui.core.random_tables import DIE, Die, RandomTable, Row, die_in
from derps_tui.core.text import listed, loose, shorten, suggestion

DEEPEST, MOST_ROLLS, LONGEST = 20, 200, 20_000
CALL = re.compile(r"\[\[([^\[\]]+)\]\]")
_DICE = r"\d*d(?:\d+|%)(?:k[hl]\d+)?"
_NUMBER = r"\d+(?:,\d{3})*"
_LEADING_DICE = re.compile(
    rf"(?>{_DICE}(?:(?: ?[+x×*] ?|[-−–]| [-−–] (?=\d+ ))(?:{_DICE}|{_NUMBER}))*)"
    r"(?=[cspge]p\b|(?![\w'’]))",
    re.IGNORECASE,
)
_NOTHING = ("", "-", "–", "—")


class Source(NamedTuple):
    """What a name stands for: a table's whole rows, or one column of them."""

    table: RandomTable
    column: int | None = None

    @property
    def names(self) -> list[str]:
        """From the shortest to the one that says the most."""
        table = self.table
        titles = [table.title, *table.aliases]
        place = table.file.rpartition(".")[0] or "book"
        own = titles if self.column is None else [table.columns[self.column]]
        inner = [] if self.column is None else [f"{title}/{own[0]}" for title in titles]
        placed = [f"{at}/{name}" for at in (place, table.file) if at for name in [*own, *inner]]
        return [*own, *inner, *placed]

    def cells(self, row: Row) -> list[tuple[str, str]]:
        cells = list(zip(self.table.columns, row.cells, strict=True))
        if self.column is not None:
            return [cells[self.column]]
        return cells if self.table.file else cells[:1]  # a book's row is known by its name


class Rolled(NamedTuple):
    name: str
    die: str
    total: int
    row: Row
    text: str

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.die}: {self.total})"


def _key(name: str) -> str:
    return re.sub(r" ?[/#] ?", "/", loose(name).replace("_", " ").replace("-", " ")).strip("/")


class Catalogue:
    """A campaign's tables hide a book's of the same name, and both hide a doubtful list."""

    def __init__(self, tables: Iterable[RandomTable]) -> None:
        self.tables = list(tables)
        self.sources = [source for table in self.tables for source in _sources(table)]
        self._by_name: dict[str, list[Source]] = {}
        for source in sorted(self.sources, key=_rank):
            for key in dict.fromkeys(map(_key, source.names)):
                rivals = self._by_name.setdefault(key, [])
                hidden = rivals and _rank(rivals[0]) < _rank(source)
                if not (hidden or (rivals and rivals[-1].table is source.table)):
                    rivals.append(source)

    def name_of(self, source: Source) -> str:
        """The shortest that is its alone."""
        for name in source.names:
            first, *rivals = self._by_name[_key(name)]
            if not rivals and first.table is source.table and first.column == source.column:
                return name
        return source.names[-1]

    def offered(self) -> list[tuple[str, Source]]:
        """Less the doubtful, and a table's only column."""
        shown = (s for s in self.sources if s.column is None or len(s.table.columns) > 1)
        return [(self.name_of(source), source) for source in shown if not source.table.doubtful]

    def find(self, name: str, caller: RandomTable | None = None) -> Source:
        """A table that calls another names it in full, and looks in its own file first."""
        key = _key(name)
        found = self._by_name.get(key, [])
        if caller:
            found = [source for source in found if source.table.file == caller.file] or found
        elif key and not found:
            found = [source for full, source in self.offered() if _key(full).startswith(key)]
        if len(found) == 1:
            return found[0]
        if found:
            each = (f"{self.name_of(s)} ({s.table.file or 'the book'})" for s in found)
            raise Unclear(f'"{shorten(name)}" could be {listed(each, "or")}.')
        within = [s for s in self.sources if s.column is None and key in _key(s.table.file)]
        names = [full for full, _ in self.offered()]
        if key and any(_key(s.table.file.rpartition(".")[0]) == key for s in within):
            each = (self.name_of(s) for s in within if not s.table.doubtful)
            raise Unclear(f'"{shorten(name)}" holds several tables: {listed(each, "or")}.')
        what = "a table" if caller else "dice, such as 2d6+1, nor a table"
        raise Unclear(f'"{shorten(name)}" is not {what}: {suggestion(name, names)}')

    def roll(
        self, source: Source, answers: Answers, who: Person | None = None, extra: int = 0
    ) -> Rolled:
        return _Rolling(self, answers, who).roll(source, 1, extra)

    def faults(self, table: RandomTable) -> list[str]:
        found = [table.fault() or table.out_of_reach()]
        for row, name in _calls(Source(table)):
            try:
                self.find(name, table)
            except Refusal as error:
                found.append(f"{table.at(row.line)}{error}")
        return list(dict.fromkeys(filter(None, [*found, self._circle(table)])))

    def _circle(self, table: RandomTable) -> str:
        for start in (source for source in _sources(table) if any(_calls(source))):
            trails, seen = [(start, [self.name_of(start)], 0)], set[tuple[int, int | None]]()
            for source, trail, line in trails:
                for row, name in _calls(source):
                    try:
                        called = self.find(name, source.table)
                    except Refusal:
                        continue
                    onward = [*trail[: DEEPEST + 1], self.name_of(called)]
                    if called.table is table and called.column == start.column:
                        return f"{table.at(line or row.line)}a circle: {' calls '.join(onward)}."
                    if (mark := (id(called.table), called.column)) not in seen:
                        seen.add(mark)
                        trails.append((called, onward, line or row.line))
        return ""


def _rank(source: Source) -> int:
    return 2 if source.table.doubtful else 0 if source.table.file else 1


def _sources(table: RandomTable) -> list[Source]:
    named = [n for n, header in enumerate(table.columns) if header and table.file]
    return [Source(table), *(Source(table, column) for column in named)]


def _calls(source: Source) -> Iterator[tuple[Row, str]]:
    for outer in source.table.rows:
        for row in outer.then.rows if outer.then else [outer]:
            for _, cell in source.cells(row):
                for name in CALL.findall(cell):
                    if not _LEADING_DICE.fullmatch(name.strip()):
                        yield row, name.partition("|")[0]


class _Rolling:
    """One roll that someone asked for, with all that it leads to."""

    def __init__(self, catalogue: Catalogue, answers: Answers, who: Person | None) -> None:
        self.catalogue, self.answers, self.who, self.rolls = catalogue, answers, who, 0

    def roll(self, source: Source, depth: int, extra: int = 0) -> Rolled:
        table, name = source.table, self.catalogue.name_of(source)
        self.rolls += 1
        if depth > DEEPEST or self.rolls > MOST_ROLLS:
            limit = f"{DEEPEST} deep, and {MOST_ROLLS} times in one roll"
            raise Refusal(f"{table.at(0)}tables may call each other {limit}. Is there a circle?")
        if fault := table.fault():
            raise Refusal(fault)
        total = table.die.roll(self.answers, self.who, f"on {name}") + extra
        row = outer = _row_for(table, total)
        die = f"{table.die}{f'{extra:+}' * bool(extra)}"
        if inner := row.then:
            die, total = (
                f"{die}: {total}, {inner.die}",
                inner.die.roll(self.answers, self.who, "across"),
            )
            row = _row_for(inner, total)
        cells = source.cells(row)
        texts = [(header, self._filled(cell, table, row, depth)) for header, cell in cells]
        text = _whole_row(texts) if texts[1:] else texts[0][1]
        if len(text) > LONGEST:
            raise Refusal(f"{table.at(row.line)}a result can be at most {LONGEST:,} characters.")
        return Rolled(name, die, total, outer, text or "nothing")

    def _filled(self, cell: str, table: RandomTable, row: Row, depth: int) -> str:
        def call(match: re.Match[str]) -> str:
            if _LEADING_DICE.fullmatch(name := match[1].partition("|")[0].strip()):
                return self._thrown(name)
            try:
                called = self.catalogue.find(name, table)
            except Refusal as error:
                raise Refusal(f"{table.at(row.line)}{error}") from None
            return self.roll(called, depth + 1).text

        if dice := _LEADING_DICE.match(cell):
            return self._thrown(dice[0]) + CALL.sub(call, cell[dice.end() :])
        return CALL.sub(call, cell)

    def _thrown(self, dice: str) -> str:
        return str(throw(dice.replace(",", ""), self.answers).total)


def _row_for(table: RandomTable, total: int) -> Row:
    """A modifier that goes past the last row stops there."""
    spans = [span for row in table.rows for span in row.spans]
    total = min(max(total, min(spans)[0]), max(high for _, high in spans))
    if row := next((row for row in table.rows if row.covers(total)), None):
        return row
    raise Refusal(f"{table.at(0)}no row has {total}.")


def _whole_row(cells: Sequence[tuple[str, str]]) -> str:
    cells = [(header, text) for header, text in cells if text not in _NOTHING]
    if len(cells) == 2 and not (cells[0][0] or cells[1][0]):
        return f"{cells[0][1].rstrip(':.')}: {cells[1][1]}"
    return "; ".join(f"{header}: {text}" if header else text for header, text in cells)


def from_book(table: Table) -> list[RandomTable]:
    """By the numbers in its die's column, or else with one die that has a side for each row.

    Where the numbers start again, so does another table. A row's `line` is its place, from 1.
    """
    if not (table.rolls and table.rows):
        return []
    at = next((n for n, header in enumerate(table.columns) if DIE.fullmatch(header)), None)
    kept = [n for n in range(len(table.columns)) if n != at]
    runs: list[list[Row]] = [[]]
    for place, cells in enumerate(table.rows, 1):
        ends = [] if at is None else [int(end) for end in re.findall(r"\d+", cells[at])]
        row = Row([(ends[0], ends[-1])] if ends else [], [cells[n] for n in kept], place)
        if table.parts and runs[-1] and runs[-1][-1].spans and ends[:1] in ([], [1]):
            runs.append([])
        runs[-1].append(row)
    found = []
    for name, rows in zip(table.parts or [table.name], runs, strict=False):
        die = at is not None and all(row.spans for row in rows) and die_in(table.columns[at])
        for face, row in enumerate([] if die else rows, 1):
            row.spans = [(face, face)]
        columns = [table.columns[n] for n in kept]
        found.append(
            RandomTable(die=die or Die((len(rows),)), columns=columns, rows=rows, title=name)
        )
    return found


def shown(table: RandomTable, name: str) -> Table:
    """For the tables screen. A two-way grid has a row for each pair of dice."""
    rows = [
        [", then ".join([outer.numbers, row.numbers][: 2 if outer.then else 1]), *row.cells]
        for outer in table.rows
        for row in (outer.then.rows if outer.then else [outer])
    ]
    columns = [str(table.die), *table.columns]
    return Table(f"{name} ({table.die})", columns, rows, table.fault() or f"From {table.file}.")


def catalogue_of(library: Library[Any]) -> Catalogue:
    books = (rolled for table in library.tables() for rolled in from_book(table))
    return Catalogue([*library.random_tables(), *books])
