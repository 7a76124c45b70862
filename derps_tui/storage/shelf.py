"""A folder of files that both people and the app write: sheets, or encounters, by the thousand."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from msgspec import to_builtins

from derps_tui.core import limits, shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Encounter, Sheet
from derps_tui.core.text import clean, fold, listed, loose, shorten, suggestion
from derps_tui.games import game_id
from derps_tui.storage import documents, files
from derps_tui.storage.documents import Table
from derps_tui.storage.paths import typed_path
from derps_tui.storage.trash import Trash, Version

T = TypeVar("T", Sheet, Encounter)
R = TypeVar("R")
# A folder's mtime can be this coarse, so a listing made sooner after it may have missed a change.
COARSEST_MTIME_NS = 2 * 10**9


class Card(NamedTuple):
    """What can be told of a file even if it is broken."""

    signature: files.Signature
    name: str
    game: str
    table: Table | None
    id: str = ""  # in the form that names their account, however a person wrote it

    def text(self, key: str) -> str:
        """Empty if the key is missing, or the file does not parse."""
        return clean(str(documents.value_of(self.table or {}, key) or ""))


class Shelf(Generic[T]):
    def __init__(self, folder: Path, noun: str, reader: Callable[[Table, Path], T]) -> None:
        self.folder, self.noun = folder, noun
        self.trash = Trash(folder.parent / "trash" / folder.name)
        self.interpret: Callable[[Table, Path], T] = reader
        self._cards: dict[Path, Card] = {}
        self._names: list[str] = []
        self._paths: dict[str, Path] = {}  # by file name, in order
        self._stems: dict[str, Path] = {}
        self._trusted: files.Signature = None
        self._unread: list[Path] | None = None

    def stems(self) -> dict[str, Path]:
        now = files.signature(self.folder)
        if now and now == self._trusted:
            return self._stems
        settled = now and time.time_ns() - now[0] > COARSEST_MTIME_NS
        if (names := files.toml_names(self.folder)) != self._names:
            self._names, known = names, self._paths
            ordered = sorted(names, key=lambda name: name[:-5].casefold())
            self._paths = {name: known.get(name) or self.folder / name for name in ordered}
            self._stems = {name[:-5]: path for name, path in self._paths.items()}
        self._trusted = now if settled else None
        return self._stems

    def paths(self) -> list[Path]:
        self.stems()
        return list(self._paths.values())

    def card(self, path: Path) -> Card:
        """Parsed again only when the file changes."""
        now, card = files.signature(path), self._cards.get(path)
        if not card or card.signature != now:
            card = Card(now, clean(path.stem), "", None)
            with suppress(Refusal):
                read = card._replace(table=documents.load(path))
                name, game = read.text("name") or card.name, game_id(read.text("game"))
                written = read.text("id")
                card = read._replace(
                    name=name, game=game, id=written and files.file_stem(written, 80)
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
        """By its file's exact stem, else by its name, else by its stem in any case.

        Last comes its name without accents.
        """
        stems, wanted = self.stems(), fold(name)
        if name in stems:
            return stems[name]
        likely = stems.get(files.file_stem(name))
        if likely and fold(self.name_in(likely)) == wanted:
            return likely
        found = [path for path in self.paths() if fold(self.name_in(path)) == wanted]
        found = found or [path for stem, path in stems.items() if fold(stem) == wanted]
        found = found or [p for p in self.paths() if loose(self.name_in(p)) == loose(name)]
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
            free = f"{name[: limits.NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"
        return free

    def read(self, path: Path) -> T:
        table = self.table(path)
        with documents.blamed_on(path):
            if path.stem != path.stem.encode(errors="replace").decode():
                raise Refusal("the file's name is not UTF-8. Rename it.")
            return self.interpret(table, path)

    def locate(self, name: str) -> Path:
        """By name, stem or path."""
        if name.lower().endswith(".toml") or "/" in name:
            for path in (typed_path(name), self.folder / name):
                if files.signature(path):
                    return path.absolute()
        if found := self.search(name):
            return found
        nearest = suggestion(name, map(self.name_in, self.paths()))
        raise Refusal(f'No {self.noun} is called "{shorten(clean(name))}": {nearest}')

    # Writing

    def locked(self) -> AbstractContextManager[None]:
        return files.locked(self.folder)

    def _check_free(self, name: str) -> None:
        if self.called(name):
            raise Refusal(f"The name {name} is already taken by another {self.noun}.")

    def _free_path(self, stem: str, avoid_trash: bool = True) -> Path:
        # A deleted file's stem is not reused: encounters may still name it.
        taken = set(self.stems())
        taken |= {version.stem for version in self.trash.versions() if avoid_trash}
        return self.folder / f"{files.unused(stem, set(map(fold, taken)))}.toml"

    def create(self, item: T, replacing: Path | None = None) -> Path:
        checked = to_builtins(self.interpret(to_builtins(item), self.folder / "new.toml"))
        heading = {"game": checked["game"], "name": checked["name"]}  # first, as people expect
        return self.put(item.name, documents.dump(heading | checked), replacing)

    def put(self, name: str, data: bytes, replacing: Path | None = None) -> Path:
        with self.locked():
            if replacing:
                self.trash.keep(replacing)
            else:
                self._check_free(name)
            path = replacing or self._free_path(files.file_stem(name))
            files.write(path, data)
        return path

    def update(self, path: Path, change: Callable[[T], R]) -> R:
        """Apply `change` to the file as it is now, so that nobody else's edit is lost."""
        with self.locked():
            return self.rewrite(path, change, keep_version=True)

    def rewrite(
        self, path: Path, change: Callable[[T], R], keep_version: bool, lasting: bool = True
    ) -> R:
        """Call with the shelf locked."""
        with suppress(files.Overtaken):
            return self._rewrite(path, change, keep_version, lasting)
        return self._rewrite(path, change, keep_version, lasting)

    def _rewrite(
        self, path: Path, change: Callable[[T], R], keep_version: bool, lasting: bool
    ) -> R:
        data = files.read_bytes(path)
        with documents.blamed_on(path):
            item = self.interpret(documents.parse(data), path)
        before = shapes.filled(item)
        result = change(item)
        after = shapes.filled(self.interpret(to_builtins(item), path))
        if after == before:
            return result
        if fold(after["name"]) != fold(before["name"]):
            self._check_free(after["name"])
        with documents.blamed_on(path):
            new = documents.revised(data, before, after)
            if shapes.filled(self.interpret(documents.parse(new), path)) != after:
                raise Refusal("the app cannot make that change to this layout. Edit the file.")
        if keep_version:
            self.trash.keep(path)
        files.write(path, new, expected=data, lasting=lasting)
        return result

    def delete(self, path: Path) -> None:
        with self.locked():
            self.trash.keep(path, "deleted")
            with files.explained("delete", path):
                path.unlink()

    def restore(self, version: Version) -> Path:
        """Bring a version back. The file that it replaces goes to the trash in its turn."""
        with self.locked():
            data = files.read_bytes(version.path)
            if path := self._replaced_by(version):
                self.trash.keep(path)
            path = path or self._free_path(version.stem, avoid_trash=False)
            files.write(path, data)
            with files.explained("delete", version.path):
                version.path.unlink()
        return path

    def _replaced_by(self, version: Version) -> Path | None:
        return self.stems().get(version.stem) if version.why == "changed" else None
