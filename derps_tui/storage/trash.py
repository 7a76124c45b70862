"""Earlier versions of people's files, kept whenever the app deletes or changes one."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from derps_tui.storage import files

_NAME = re.compile(r"(?P<stem>.+)~(?P<when>\d+)~(?P<why>deleted|changed)")


class Version(NamedTuple):
    when_ns: int
    stem: str
    why: str
    path: Path


class Trash:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.latest: Version | None = None  # the last one kept by this process

    def keep(self, path: Path, why: str = "changed") -> None:
        now = time.time_ns()
        copy = self.folder / f"{path.stem}~{now}~{why}.toml"
        files.write(copy, files.read_bytes(path))
        self.latest = Version(now, path.stem, why, copy)

    def versions(self) -> list[Version]:
        """Newest first."""
        matches = ((_NAME.fullmatch(path.stem), path) for path in files.toml_files(self.folder))
        found = [Version(int(m["when"]), m["stem"], m["why"], path) for m, path in matches if m]
        return sorted(found, reverse=True)
