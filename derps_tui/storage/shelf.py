"""A folder of files that both people and the app write: sheets, or encounters."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import to_builtins

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Encounter, Sheet
from derps_tui.core.text import clean, fold, shorten, suggestion
from derps_tui.storage import documents, files
from derps_tui.storage.catalogue import Catalogue
from derps_tui.storage.documents import Table
from derps_tui.storage.paths import typed_path
from derps_tui.storage.trash import Trash, Version

T = TypeVar("T", Sheet, Encounter)
R = TypeVar("R")


class Shelf(Catalogue, Generic[T]):
    def __init__(self, folder: Path, noun: str, reader: Callable[[Table, Path], T]) -> None:
        super().__init__(folder)
        self.noun = noun
        self.trash = Trash(folder.parent / "trash" / folder.name)
        self._reader: Callable[[Table, Path], T] = reader

    def read(self, path: Path) -> T:
        table = self.table(path)
        with documents.blamed_on(path):
            if path.stem != path.stem.encode(errors="replace").decode():
                raise Refusal("the file's name is not UTF-8. Rename it.")
            return self._reader(table, path)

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

    def _check_free(self, name: str) -> None:
        if self.called(name):
            raise Refusal(f"The name {name} is already taken by another {self.noun}.")

    def _free_path(self, stem: str, avoid_trash: bool = True) -> Path:
        # A deleted file's stem is not reused: old fights still settle to it.
        taken = set(self.stems())
        taken |= {version.stem for version in self.trash.versions() if avoid_trash}
        return self.folder / f"{files.unused(stem, set(map(fold, taken)))}.toml"

    def create(self, item: T) -> Path:
        checked = to_builtins(self._reader(to_builtins(item), self.folder / "new.toml"))
        return self.put(item.name, documents.dump(_headed(checked)))

    def put(self, name: str, data: bytes, replacing: Path | None = None) -> Path:
        with files.locked(self.folder):
            if replacing:
                self.trash.keep(replacing, files.read_bytes(replacing), "changed")
            else:
                self._check_free(name)
            path = replacing or self._free_path(files.file_stem(name))
            files.write(path, data)
        return path

    def update(self, path: Path, change: Callable[[T], R], keep_version: bool = True) -> R:
        """Apply `change` to the file as it is now, so that nobody else's edit is lost."""
        from derps_tui.storage.revising import revised

        with files.locked(self.folder):
            data = files.read_bytes(path)
            with documents.blamed_on(path):
                item = self._reader(documents.parse(data), path)
            before = shapes.filled(item)
            result = change(item)
            if keep_version:
                self.edited(before, item)
            after = shapes.filled(self._reader(to_builtins(item), path))
            if after == before:
                return result
            if fold(after["name"]) != fold(before["name"]):
                self._check_free(after["name"])
            new = revised(data, before, after)
            with documents.blamed_on(path):
                if shapes.filled(self._reader(documents.parse(new), path)) != after:
                    raise Refusal("the app cannot make that change to this layout. Edit the file.")
            if keep_version:
                self.trash.keep(path, data, "changed")
            files.write(path, new)
        return result

    def edited(self, before: Table, item: T) -> None:
        """A person has just changed it, and it is about to be saved."""

    def delete(self, path: Path) -> None:
        with files.locked(self.folder):
            self.trash.keep(path, files.read_bytes(path), "deleted")
            with files.explained("delete", path):
                path.unlink()

    def restore(self, version: Version) -> Path:
        """Bring a version back. The file that it replaces goes to the trash in its turn."""
        with files.locked(self.folder):
            data = files.read_bytes(version.path)
            current = self.stems().get(version.stem)
            if current and version.why == "changed":
                path = current
                self.trash.keep(path, files.read_bytes(path), "changed")
            else:
                path = self._free_path(version.stem, avoid_trash=False)
            files.write(path, data)
            with files.explained("delete", version.path):
                version.path.unlink()
        return path


def _headed(table: Table) -> Table:
    """Game and name first, as people expect them."""
    return {"game": table["game"], "name": table["name"], **table}
