"""What the lists of characters and of encounters share: files, deleting, and bringing back."""

import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import shortened
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.spans import Line, Span
from derps_tui.storage.shelf import Shelf
from derps_tui.storage.trash import Version
from derps_tui.ui.shell import AppShell

MOST_VERSIONS = 200


class Undoable:
    """The app's changes to a shelf, newest last, as versions to go back to."""

    def __init__(self, shelf: Shelf[Any]) -> None:
        self._shelf = shelf
        self.versions: list[Version] = []

    def do(self, change: Callable[[], object]) -> object:
        before = self._shelf.trash.latest
        result = change()
        if (version := self._shelf.trash.latest) and version is not before:
            self.versions.append(version)
        return result

    def undo(self) -> Path:
        path = self._shelf.restore(self.versions[-1])
        self.versions.pop()
        return path


class ShelfPage(Browser[Path]):
    shell: AppShell

    def __init__(self, shell: AppShell, shelf: Shelf[Any]) -> None:
        self.shelf, self.changes = shelf, Undoable(shelf)
        super().__init__(shell)

    def load(self) -> Sequence[Path]:
        self._name_in = cache(self.shelf.name_in)
        return self.shelf.paths()

    def watched(self) -> list[Path]:
        campaign = self.shell.campaign
        current = [self.current] if self.current else []
        return [self.shelf.folder, campaign.settings_path, campaign.packs_folder, *current]

    def name(self, item: Path) -> str:
        return self._name_in(item)

    def list_width(self, width: int) -> int:
        return min(40, width * 3 // 10)

    def label(self, item: Path, width: int) -> Line:
        return [Span(shortened(self.shelf.read(item).name, width))]

    def row(self, item: Path, width: int) -> Line:
        try:
            return self.label(item, width)
        except Refusal:
            return [Span(f"{clean(item.name)} !", "warning")]

    def offers(self) -> list[Offer]:
        found = []
        if path := self.current:
            delete = partial(self._delete, path)
            found.append(Offer("X", "delete", delete, "it can be brought back", bar=True))
        if (changes := self.changes).versions:
            about = "the last change made here"
            found.append(Offer("u", "undo", lambda: self._brought(changes.undo()), about, bar=True))
        bring = Offer("z", "bring back", self._versions, "something deleted, or an earlier version")
        return [*found, *super().offers(), bring]

    def _delete(self, path: Path) -> None:
        name = self.name(path)
        self.changes.do(partial(self.shelf.delete, path))
        self.reload()
        self.shell.tell(f"Deleted {name}. Press u to undo, or z at any later time.")

    def _brought(self, path: Path) -> None:
        self.reveal(path)
        self.shell.tell(f"{self.name(path)} is back as before.")

    def _versions(self) -> Menu | None:
        def bring(version: Version) -> None:
            self.changes.versions = [v for v in self.changes.versions if v != version]
            self._brought(self.shelf.restore(version))

        offers = []
        versions = sorted(self.shelf.trash.versions(), key=lambda v: v.why != "deleted")
        for version in versions[:MOST_VERSIONS]:
            what = "deleted" if version.why == "deleted" else "as it was until"
            when = time.strftime("%d %b %Y %H:%M", time.localtime(version.when_ns / 1e9))
            offers.append(Offer("", clean(version.stem), partial(bring, version), f"{what} {when}"))
        if not offers:
            self.shell.tell("Nothing has been deleted or changed.")
        return Menu("Bring back", offers) if offers else None
