"""Which files a folder holds and what they are called, kept quick for thousands of them."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean, fold, listed
from derps_tui.games import game_id
from derps_tui.storage import documents, files
from derps_tui.storage.documents import Table

# A folder's mtime can be this coarse, so a listing made sooner after it may have missed a change.
COARSEST_MTIME_NS = 2 * 10**9


class Card(NamedTuple):
    """What can be told of a file even if it is broken."""

    signature: files.Signature
    name: str
    game: str
    table: Table | None

    def text(self, key: str) -> str:
        """Empty if the key is missing, or the file does not parse."""
        return clean(str(documents.value_of(self.table or {}, key) or ""))


class Catalogue:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._cards: dict[Path, Card] = {}
        self._names: list[str] = []
        self._paths: dict[str, Path] = {}  # by file name, in order
        self._stems: dict[str, Path] = {}
        self._trusted: files.Signature = None
        self._unread: list[Path] | None = None

    def _list(self) -> None:
        now = files.signature(self.folder)
        if now and now == self._trusted:
            return
        settled = now and time.time_ns() - now[0] > COARSEST_MTIME_NS
        if (names := files.toml_names(self.folder)) != self._names:
            self._names, known = names, self._paths
            ordered = sorted(names, key=lambda name: name[:-5].casefold())
            self._paths = {name: known.get(name) or self.folder / name for name in ordered}
            self._stems = {name[:-5]: path for name, path in self._paths.items()}
        self._trusted = now if settled else None

    def paths(self) -> list[Path]:
        self._list()
        return list(self._paths.values())

    def stems(self) -> dict[str, Path]:
        self._list()
        return self._stems

    def card(self, path: Path) -> Card:
        """Parsed again only when the file changes."""
        now, card = files.signature(path), self._cards.get(path)
        if not card or card.signature != now:
            card = Card(now, clean(path.stem), "", None)
            with suppress(Refusal):
                card = card._replace(table=documents.load(path))
            card = card._replace(
                name=card.text("name") or card.name, game=game_id(card.text("game"))
            )
            self._cards[path] = card
        return card

    def read_ahead(self, seconds: float) -> bool:
        """Read a few more cards while nobody is waiting. Says whether any are left."""
        deadline = time.perf_counter() + seconds
        self._unread = self.paths() if self._unread is None else self._unread
        while self._unread and time.perf_counter() < deadline:
            self.card(self._unread.pop())
        return bool(self._unread)

    def table(self, path: Path) -> Table:
        table = self.card(path).table
        return documents.load(path) if table is None else table  # which says what is wrong

    def name_in(self, path: Path) -> str:
        return self.card(path).name

    def search(self, name: str) -> Path | None:
        """By its file's exact stem, else by its name, else by its stem in any case."""
        stems, wanted = self.stems(), fold(name)
        if name in stems:
            return stems[name]
        likely = stems.get(files.file_stem(name))
        if likely and fold(self.name_in(likely)) == wanted:
            return likely
        found = [path for path in self.paths() if fold(self.name_in(path)) == wanted]
        found = found or [path for stem, path in stems.items() if fold(stem) == wanted]
        if len(found) > 1:
            raise Refusal(f'"{name}" could be {listed((p.name for p in found), "or")}.')
        return found[0] if found else None

    def called(self, name: str) -> Path | None:
        """The file of the one with this very name, whatever its stem."""
        wanted = fold(name)
        return next((path for path in self.paths() if fold(self.name_in(path)) == wanted), None)

    def unused_name(self, name: str) -> str:
        taken, free, number = {fold(self.name_in(path)) for path in self.paths()}, name, 1
        while fold(free) in taken:
            number += 1
            free = f"{name} {number}"
        return free
