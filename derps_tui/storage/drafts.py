"""Unfinished work. It is one person's, so it is kept in their own folder, for their eyes alone."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

from msgspec import MsgspecError, json

from derps_tui.core.errors import Refusal
from derps_tui.storage import files, paths

T = TypeVar("T")


class DraftFile(Generic[T]):
    def __init__(self, campaign: Path, subject: str, shape: type[T]) -> None:
        name = f"{crc32(os.fsencode(campaign.resolve())):08x}-{crc32(subject.encode()):08x}.json"
        self.path, self._shape = paths.data_folder() / "drafts" / name, shape
        self._written = b""

    def read(self) -> T | None:
        with suppress(Refusal, MsgspecError, UnicodeError):
            return json.decode(files.read_bytes(self.path), type=self._shape)
        return None

    def keep(self, draft: T) -> None:
        if (data := json.encode(draft)) != self._written:
            files.make_folder(paths.data_folder(), mode=0o700)
            files.make_folder(self.path.parent, mode=0o700)
            files.write(self.path, data, mode=0o600, lasting=False)
            self._written = data

    def discard(self) -> None:
        self._written = b""
        with suppress(OSError):
            self.path.unlink()
