"""Colour themes: those shipped, and people's own."""

from pathlib import Path

from msgspec import Struct

from derps_tui.core import shapes
from derps_tui.core.text import find, fold
from derps_tui.storage import documents, files, paths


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
    path = paths.shipped("themes") / "dark.toml"
    if name is not None:
        known = theme_files()
        path = known[find(name, known, "theme", prefix=False)]
    table = documents.load(path)
    with documents.blamed_on(path):
        return shapes.read(table, Palette)
