"""A game's content: the book's tables, with the campaign's packs laid over them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar, cast

from msgspec import Struct, convert, structs

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.sheet import Sheet, entry_label
from derps_tui.core.text import find, fold

if TYPE_CHECKING:
    from derps_tui.core.game import AnyGame

S = TypeVar("S", bound=Sheet)


class Named(Protocol):
    name: str


T = TypeVar("T", bound=Named)


def name_of(item: Any) -> str:
    """A list on a sheet holds names, or things written out in full."""
    return item if isinstance(item, str) else str(item.name)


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
    """One table of named rows: the book's, with what packs add and replace."""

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


class Table(Struct):
    """As it is shown."""

    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]  # each starts with its name
    note: str = ""
    rolls: Sequence[int] = ()  # each row's share of a roll, if the table can be rolled
    give: Callable[[Any, str], str] | None = None  # puts the named row on a sheet, and says so
    at_level: Callable[[int], Sequence[Sequence[str]]] | None = None  # the rows, worked out
    in_summary: bool = False  # it is part of the rules in short
    parts: Sequence[str] = ()  # if its die's numbers start again, the name of each run of rows


class Pack(Struct, kw_only=True):
    """The keys that every game's packs have."""

    name: str = ""
    creatures: list[dict[str, Any]] = []
    rules: dict[str, str] = {}


class Library(Generic[S]):
    """A subclass has a `Rows` under each name in `kinds`, which are lists in its `pack_type`."""

    books: ClassVar[Sequence[tuple[str, str]]] = ()  # package and TOML file, read in this order
    pack_type: ClassVar[type[Any]] = Pack
    kinds: ClassVar[Sequence[str]] = ()

    def __init__(self, game: "AnyGame", settings: Any) -> None:
        """`settings` has the keys of the game's `About.settings_type`."""
        self.game = game
        self.creatures: Rows[S] = Rows("creature")
        self.rules: dict[str, str] = {}
        # The campaign's `RandomTable`s. Their files are read only when this is called.
        self.random_tables: Callable[[], Sequence[Any]] = tuple

    def load(self, books: list[dict[str, Any]], packs: list[dict[str, Any]]) -> Self:
        # The book's tables need none of the patience shown to people's files, which takes time.
        book = [convert(table, self.pack_type) for table in books]
        added = [self.read(table) for table in packs]
        for pack in book:
            self.lay(pack, in_book=True)
        for pack in added:
            self.lay(pack, in_book=False)
        for entry in (entry for pack in book for entry in pack.creatures):
            self.creatures.add(self.book_creature(entry), in_book=True)
        for pack in added:
            creatures = self._creatures(pack)
            shapes.once_each(map(name_of, creatures))
            for creature in creatures:
                self.creatures.add(creature, in_book=False)
        for pack in added:
            self.check(pack)
        return self

    def read(self, table: dict[str, Any]) -> Any:
        return shapes.read(table, self.pack_type)

    def lay(self, pack: Any, in_book: bool) -> None:
        for kind in self.kinds:
            shapes.once_each(map(name_of, getattr(pack, kind)))
            for row in getattr(pack, kind):
                getattr(self, kind).add(row, in_book)
        self.rules |= pack.rules

    def book_creature(self, entry: dict[str, Any]) -> S:
        return cast(S, convert(entry | {"game": self.game.id}, self.game.characters.sheet_type))

    def check(self, pack: Any) -> None:
        """Refuse rows that read well but cannot work, and respell the names that they hold."""

    def remember(self, removed: list[dict[str, Any]]) -> None:
        """Let what still names the rows of these packs find them, though they are never listed."""
        packs = []
        for table in removed:
            with suppress(Refusal):
                packs.append(self.read(table))
        for pack in packs:
            self.remember_rows(pack)
        for pack in packs:
            with suppress(Refusal):
                self.creatures.remember(self._creatures(pack))
                self.check(pack)

    def remember_rows(self, pack: Any) -> None:
        for kind in self.kinds:
            getattr(self, kind).remember(getattr(pack, kind))

    def keep_copies(self, sheet: S) -> None:
        """Give a sheet its own copy of all that it takes from the campaign, so that it travels."""

    def show_copies(self, sheet: S) -> None:
        """List what a sheet carries among the tables, for a player who has none of the packs."""

    def tables(self) -> list[Table]:
        return [Table("Rules", ["Topic", "In short"], list(self.rules.items()), in_summary=True)]

    def _creatures(self, pack: Any) -> list[S]:
        game, creatures = self.game, []
        for number, entry in enumerate(pack.creatures, 1):
            with blaming(entry_label(shapes.respelled(entry), f"creature {number}")):
                creature = shapes.read({"game": game.id, **entry}, game.characters.sheet_type)
                creature.game = game.id
                game.characters.check(creature, self)
            creatures.append(creature)
        return creatures
