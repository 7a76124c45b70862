"""Where the files are."""

import os
from pathlib import Path

from derps_tui.core.text import fold
from derps_tui.storage import files


def typed_path(text: str) -> Path:
    """Unlike `Path.expanduser`, leaves the `~` of an unknown user alone."""
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("derps", appauthor=False)


def config_folder() -> Path:
    from platformdirs import user_config_path

    return user_config_path("derps", appauthor=False)


def shipped(name: str) -> Path:
    """`saves` or `themes`."""
    from importlib import resources

    return Path(str(resources.files("derps_tui") / name))


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def campaign_names() -> list[str]:
    folder = campaigns_folder()
    return sorted(name for name in files.names_in(folder) if (folder / name).is_dir())


def campaign_folder(name: str) -> Path:
    """A name with a path separator is any folder; any other is under the data directory."""
    if "/" in name or os.sep in name or name in (".", ".."):
        return typed_path(name)
    files.make_folder(data_folder(), mode=0o700)  # a referee's secrets are private by default
    existing = {fold(known): known for known in campaign_names()}
    return campaigns_folder() / existing.get(fold(name), files.file_stem(name))
