"""One person's settings, which follow them from campaign to campaign."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from derps_tui.core import shapes
from derps_tui.storage import documents, files, paths


class Preferences(Struct, kw_only=True):
    campaign: str = "default"
    theme: str = "dark"
    real_dice: Literal["nobody", "players", "everyone"] = "nobody"  # in a new fight
    ascii: bool = False
    keys: dict[str, str] = {}  # an action's name, and its key


def path() -> Path:
    return paths.config_folder() / "settings.toml"


def load() -> Preferences:
    table = documents.load(path()) if path().exists() else {}
    with documents.blamed_on(path()):
        return shapes.read(table, Preferences)


def save(**changes: object) -> None:
    from derps_tui.storage.revising import revised

    with files.locked(path().parent):
        before = shapes.filled(load())
        data = files.read_bytes(path()) if path().exists() else b""
        files.write(path(), revised(data, before, before | changes))
