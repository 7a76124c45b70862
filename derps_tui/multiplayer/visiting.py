"""A player's campaign as their seat sees it, so that its menus and tables are the table's."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import structs

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.storage import files, packs
from derps_tui.storage.campaign import Campaign


class Visiting(Campaign):
    """With the referee's settings for the game, and the rows that the player's sheet carries."""

    def __init__(self, own: Campaign) -> None:
        super().__init__(own.folder)
        self._own = own
        self.table_settings: dict[str, Any] = {}
        self.sheet_path: Path | None = None
        self._seen: tuple[object, Any] = None, None

    def library(self, game: AnyGame) -> Any:
        own, path = self._own.library(game), self.sheet_path
        now = own, self.table_settings, path and files.signature(path)
        if now != self._seen[0]:
            library = own
            with suppress(Refusal):  # the referee's app wrote them, and the sheet may have a slip
                theirs = shapes.read(self.table_settings, game.about.settings_type)
                settings = structs.replace(self.usable_settings(), **structs.asdict(theirs))
                library = packs.build_library(game, self.packs_folder, settings)
                if path:
                    library.show_copies(self._own.sheets.read(path))
            self._seen = now, library
        return self._seen[1]
