"""One table of named rows: the book's, with what packs add and replace."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec import structs

from derps_tui.core.text import find, fold


class Named(Protocol):
    name: str


T = TypeVar("T", bound=Named)


def names_of(row: Named) -> list[str]:
    return [row.name, *getattr(row, "aliases", ())]


def named(name: str, items: Iterable[T], what: str, prefix: bool = True) -> T:
    """By its name, else by an alias, else by a unique prefix."""
    known = {fold(item.name): item for item in items}
    if exact := known.get(fold(name)):
        return exact
    for item in known.values():
        if fold(name) in map(fold, names_of(item)):
            return item
    return find(name, known.values(), what, lambda item: item.name, prefix)


class Rows(Generic[T]):
    def __init__(self, what: str) -> None:
        self.what = what
        self._rows: list[T] = []
        self._by_name: dict[str, T] = {}  # aliases too
        self._book: dict[str, T] = {}
        self._removed: dict[str, T] = {}  # from packs that have gone: found, but never listed

    def __iter__(self) -> Iterator[T]:
        return iter(self._rows)

    def add(self, row: T, in_book: bool) -> None:
        """It replaces any row that shares a name with it, and answers to that row's names too.

        A pack's row takes the old one's place, so that a die still finds it.
        """
        keys = [key for key in map(fold, names_of(row)) if key in self._by_name]
        place = len(self._rows)
        if replaced := [self._by_name[key] for key in keys]:
            place = self._rows.index(replaced[0])
            self._rows = [each for each in self._rows if each not in replaced]
            row = _answering_to(row, [name for old in replaced for name in names_of(old)])
        self._rows.insert(len(self._rows) if in_book else place, row)
        self._by_name |= _index([row])
        if in_book:
            self._book[fold(row.name)] = row

    def remember(self, rows: Iterable[T]) -> None:
        self._removed |= _index(rows)

    def lookup(self, name: str) -> T | None:
        return self._by_name.get(fold(name)) or self._removed.get(fold(name))

    def get(self, item: str | T, prefix: bool = False) -> T:
        """A sheet holds names, or rows written out in full."""
        if not isinstance(item, str):
            return item
        return self.lookup(item) or named(item, self._rows, self.what, prefix)

    def spelled(self, items: Iterable[str | T]) -> list[str | T]:
        return [self.get(item).name if isinstance(item, str) else item for item in items]

    def shortest(self, rows: Iterable[T]) -> list[str | T]:
        """Each by its name, where the name says it all."""
        return [row.name if self.lookup(row.name) == row else row for row in rows]

    def in_book(self, row: T) -> bool:
        return self._book.get(fold(row.name)) == row

    def homebrew(self, items: Iterable[str | T]) -> list[T]:
        """The rows behind these names that a sheet should keep copies of."""
        rows = {item: self.get(item) for item in items if isinstance(item, str)}
        return [row for row in rows.values() if not self.in_book(row)]

    def with_copies(self, copies: Sequence[T]) -> Self:
        """As one sheet sees them: its copies stand in for the rows that no pack now gives."""
        seen = copy(self)
        seen._by_name = dict(self._by_name)
        for kept in copies:
            current = self._by_name.get(fold(kept.name))
            if current is None or self.in_book(current):
                latest = self._removed.get(fold(kept.name), kept)
                seen._by_name |= _index([_answering_to(latest, names_of(kept))])
        return seen


def _index(rows: Iterable[T]) -> dict[str, T]:
    return {fold(name): row for row in rows for name in names_of(row)}


def _answering_to(row: Any, names: list[str]) -> Any:
    if not hasattr(row, "aliases"):
        return row
    others = {fold(name): name for name in [*row.aliases, *names] if fold(name) != fold(row.name)}
    return structs.replace(row, aliases=list(others.values()))
