"""A game's own tables, and the campaign's packs laid over them.

A broken pack is left out, and stops nothing else. The last good copy of each is kept, so that
files which name its rows still open once it is gone or broken.
"""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.text import clean, find, listed
from derps_tui.games import GAMES, game_id, game_named
from derps_tui.storage import documents, files
from derps_tui.storage.documents import Table
from derps_tui.storage.settings import Settings, settings_type

Faults = dict[Path, str]
_only_looking = ContextVar("only_looking", default=False)


class Pack(NamedTuple):
    path: Path
    data: bytes
    game: str
    table: Table  # less `game`


@contextmanager
def only_looking() -> Iterator[None]:
    """Keep no copies meanwhile."""
    token = _only_looking.set(True)
    try:
        yield
    finally:
        _only_looking.reset(token)


def game_in(table: Table) -> str:
    if (name := documents.value_of(table, "game")) is None:
        raise Refusal(f'game is missing: add game = "derps" ({listed(GAMES, "or")}).')
    return find(game_id(shapes.read(name, str, "game")), GAMES, "game", prefix=False)


def parse(path: Path, data: bytes) -> Pack:
    with documents.blamed_on(path):
        table = documents.parse(data)
        game = game_in(table)
    return Pack(path, data, game, {k: v for k, v in table.items() if shapes.key_form(k) != "game"})


def _read_all(folder: Path) -> tuple[list[Pack], Faults]:
    packs, faults = [], {}
    for path in files.toml_files(folder):
        try:
            packs.append(parse(path, files.read_bytes(path)))
        except Refusal as error:
            faults[path] = str(error)
    return packs, faults


@cache
def _book(package: str, name: str) -> Table:
    return documents.parse(pkgutil.get_data(package, name) or b"", by_hand=False)


def _lay(game: AnyGame, packs: list[Pack], settings: Settings) -> tuple[Any, list[Pack], Faults]:
    """The library with every pack that works, those packs, and what is wrong with the rest."""

    def library_with(chosen: list[Pack]) -> Any:
        books = [_book(*book) for book in game.library_type.books]
        return game.library_type(game, settings).load(books, [pack.table for pack in chosen])

    packs = [pack for pack in packs if game.admits(pack.game)]
    with suppress(Refusal):
        return library_with(packs), packs, {}
    good: list[Pack] = []
    faults: Faults = {}
    library, before = library_with(good), -1
    while len(good) > before:  # a pack may need one that comes after it
        before, faults = len(good), {}
        for pack in [pack for pack in packs if pack not in good]:
            trial = [other for other in packs if other is pack or other in good]
            try:
                library, good = library_with(trial), trial
            except Refusal as error:
                faults[pack.path] = f"{clean(pack.path.name)}: {error}"
    return library, good, faults


def books_only(game: AnyGame) -> Any:
    """The library of a campaign that has no packs and no settings."""
    return _lay(game, [], settings_type()())[0]


def build_library(game: AnyGame, folder: Path, settings: Settings) -> Any:
    library, good, _ = _lay(game, _read_all(folder)[0], settings)
    with suppress(Refusal):  # a campaign that cannot be written to can still be read
        if removed := _keep_copies(game, good, folder.parent / "trash" / "last-good-packs"):
            library.remember(removed)
    library.random_tables = partial(_random_tables, folder)
    return library


def _random_tables(folder: Path) -> list[Any]:
    from derps_tui.storage import table_files

    return table_files.read_all(folder)


def _keep_copies(game: AnyGame, good: list[Pack], folder: Path) -> list[Table]:
    """Gives the copies of the packs that are no longer good, oldest first."""
    copies = {copy.path.name: copy for copy in _read_all(folder)[0]}
    for pack in good:
        copy = copies.pop(pack.path.name, None)
        if not (_only_looking.get() or (copy and copy.data == pack.data)):
            with suppress(Refusal):
                files.write(folder / pack.path.name, pack.data)
    removed = sorted(copies.values(), key=lambda copy: files.signature(copy.path) or (0, 0, 0))
    return [copy.table for copy in removed if game.admits(copy.game)]


def faults(folder: Path, settings: Settings, extra: Pack | None = None) -> Faults:
    """What is wrong with each broken pack.

    `extra` is tried in place of any with its name, and in every game that would load it.
    """
    packs, found = _read_all(folder)
    if extra:
        packs = [pack for pack in packs if pack.path.name != extra.path.name] + [extra]
        packs.sort(key=lambda pack: pack.path.stem.casefold())
        found.pop(extra.path, None)
    for game in GAMES if extra else dict.fromkeys(pack.game for pack in packs):
        if not extra or game_named(game).admits(extra.game):
            found = _lay(game_named(game), packs, settings)[2] | found
    return found


def check(folder: Path, settings: Settings, path: Path, data: bytes) -> None:
    """Refuse a pack that would not work among those in the folder."""
    if fault := faults(folder, settings, parse(path, data)).get(path):
        raise Refusal(fault)
