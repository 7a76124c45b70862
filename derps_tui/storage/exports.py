"""Where exports are written, and under what names."""

import os
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.storage import files
from derps_tui.storage.campaign import Campaign


def unused_file_name(campaign: Campaign, title: str, extension: str) -> str:
    names = map(Path, files.names_in(campaign.folder / "exports"))
    taken = {name.stem.casefold() for name in names if name.suffix.lower() == f".{extension}"}
    return f"{files.unused(files.file_stem(title), taken)}.{extension}"


def save(campaign: Campaign, name: str, text: str) -> Path:
    """In `exports/`, unless `name` is a whole path. Never over another file."""
    if not name:
        raise Refusal("Give the file a name.")
    path = campaign.folder / "exports" / os.path.expanduser(name)  # noqa: PTH111 (Path's can raise)
    if files.signature(path):
        raise Refusal(f"{path} already exists. Choose another name.")
    with files.explained("save", path):
        files.write(path, f"{text}\n".encode())
    return path
