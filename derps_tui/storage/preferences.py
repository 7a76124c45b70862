"""One person's settings and colour themes, which follow them from campaign to campaign."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from derps_tui.core import shapes
from derps_tui.core.text import find, fold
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
    return documents.load_as(path(), Preferences)


def save(**changes: object) -> None:
    with files.locked(path().parent):
        before = shapes.filled(load())
        files.write(path(), documents.revised(files.read_if_any(path()), before, before | changes))


class Palette(Struct, kw_only=True):
    background: str
    text: str
    dim: str
    rule: str
    bar: str
    selected: str
    title: str
    key: str
    good: str
    warning: str
    bad: str
    party: str
    foes: str
    other: str
    near: str
    far: str


def theme_files() -> dict[str, Path]:
    folders = [paths.shipped("themes"), paths.config_folder() / "themes"]
    return {fold(path.stem): path for folder in folders for path in files.toml_files(folder)}


def load_theme(name: str | None) -> Palette:
    """Without a name, the shipped dark theme, which nobody's file can have broken."""
    if name is None:
        return documents.load_as(paths.shipped("themes") / "dark.toml", Palette)
    known = theme_files()
    return documents.load_as(known[find(name, known, "theme", prefix=False)], Palette)
