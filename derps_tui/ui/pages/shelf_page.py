"""What the lists of characters and of encounters share: files, deleting, and bringing back."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.text import clean
from derps_tui.storage.shelf import Shelf
from derps_tui.storage.trash import Version
from derps_tui.ui.browser import Browser
from derps_tui.ui.shell import Shell

MOST_VERSIONS = 200


class Undoable:
    """The app's changes to a shelf, newest last, as versions to go back to."""

    def __init__(self, shelf: Shelf[Any], restore: Callable[[Version], Path]) -> None:
        self._shelf, self._restore = shelf, restore
        self.versions: list[Version] = []

    def do(self, change: Callable[[], object]) -> object:
        before = self._shelf.trash.latest
        result = change()
        if (version := self._shelf.trash.latest) and version is not before:
            self.versions.append(version)
        return result

    def undo(self) -> Path:
        path = self._restore(self.versions[-1])
        self.versions.pop()
        return path


class ShelfPage(Browser[Path]):
    def __init__(self, shell: Shell, shelf: Shelf[Any]) -> None:
        self.shelf, self.changes = shelf, Undoable(shelf, self.restore)
        self._names: dict[Path, str] = {}
        super().__init__(shell)

    def restore(self, version: Version) -> Path:
        return self.shelf.restore(version)

    def load(self) -> Sequence[Path]:
        self._names = {}
        return self.shelf.paths()

    def watched(self) -> list[Path]:
        campaign = self.shell.campaign
        current = [self.current] if self.current else []
        return [self.shelf.folder, campaign.settings_path, campaign.packs_folder, *current]

    def name(self, item: Path) -> str:
        if item not in self._names:
            self._names[item] = self.shelf.name_in(item)
        return self._names[item]

    def list_width(self, width: int) -> int:
        return min(40, width * 3 // 10)

    def trouble(self, item: Path) -> Line:
        return [Span(clean(item.name), "warning"), Span(" !", "warning")]

    def offers(self) -> list[Offer]:
        found = []
        if path := self.current:
            found.append(
                Offer(
                    "X", "delete", partial(self._delete, path), "it can be brought back", bar=True
                )
            )
        if self.changes.versions:
            found.append(Offer("u", "undo", self._undo, "the last change made here", bar=True))
        bring = Offer("z", "bring back", self._versions, "something deleted, or an earlier version")
        return [
            *found,
            *super().offers(),
            bring,
            Offer("escape", "back", self.shell.back, bar=True),
        ]

    def _delete(self, path: Path) -> None:
        name = self.name(path)
        self.changes.do(partial(self.shelf.delete, path))
        self.reload()
        self.shell.tell(f"Deleted {name}. Press u to undo, or z at any later time.")

    def _undo(self) -> None:
        self._brought(self.changes.undo())

    def _brought(self, path: Path) -> None:
        self.reveal(path)
        self.shell.tell(f"{self.name(path)} is back as before.")

    def _versions(self) -> Menu | None:
        def bring(version: Version) -> None:
            self.changes.versions = [v for v in self.changes.versions if v != version]
            self._brought(self.restore(version))

        versions = sorted(self.shelf.trash.versions(), key=lambda v: v.why != "deleted")
        offers = [
            Offer(
                "",
                clean(version.stem),
                partial(bring, version),
                ("deleted " if version.why == "deleted" else "as it was until ")
                + time.strftime("%d %b %Y %H:%M", time.localtime(version.when_ns / 1e9)),
            )
            for version in versions[:MOST_VERSIONS]
        ]
        if not offers:
            self.shell.tell("Nothing has been deleted or changed.")
        return Menu("Bring back", offers) if offers else None
