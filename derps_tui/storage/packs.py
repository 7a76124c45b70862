"""A game's own tables, and the campaign's packs laid over them."""

from pathlib import Path
from typing import Any

from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import Settings
from derps_tui.storage import documents
from derps_tui.storage.paths import PACKAGE


def build_library(game: AnyGame, folder: Path, settings: Settings) -> Any:
    tables = [documents.load(PACKAGE / "games" / name) for name in game.table_files]
    return game.library(tables, [], settings)
