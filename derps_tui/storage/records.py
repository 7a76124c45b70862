"""A TOML file that only grows, a record at a time. One can be read without parsing the rest."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import tomli
import tomli_w
from msgspec import ValidationError, convert, to_builtins

from derps_tui.core.errors import Refusal
from derps_tui.storage import documents, files

T = TypeVar("T")

# Ends the heading and each record. No string can hold it, since line breaks are written escaped.
END = b"\n# ---"


def record(kind: str, name: object, value: object) -> bytes:
    return b"\n" + tomli_w.dumps({kind: {str(name): to_builtins(value)}}).encode()


class Records:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._signature: files.Signature = None
        self._pieces: list[bytes] = []

    def all(self) -> list[bytes]:
        """Less whatever a crash cut short."""
        return self._read()[1:]

    def _read(self) -> list[bytes]:
        if (now := files.signature(self.path)) != self._signature:
            with files.explained("read", self.path):
                pieces = self.path.read_bytes().split(END)[:-1] if now else []
            with documents.blamed_on(self.path):
                if version := re.search(rb"format = \d+", b"".join(pieces[:1])):
                    documents.parse(version[0])  # refuses a newer one
            self._signature, self._pieces = now, pieces
        return self._pieces

    def read(self, piece: bytes, kind: str, shape: type[T]) -> tuple[str, T]:
        """A record's name and value."""
        try:
            ((name, table),) = tomli.loads(piece.decode().strip())[kind].items()
            return name, convert(table, shape)
        except (ValueError, KeyError, AttributeError, RecursionError, ValidationError):
            raise Refusal(f"{self.path} is damaged.") from None

    def write(self, kept: int, new: Iterable[bytes] = ()) -> None:
        """Keep that many records, add these, and flush. The last END is what makes one count."""
        before = self._read()[: kept + 1]
        if not before and (unreadable := files.read_if_any(self.path)):
            files.write(self.path.with_suffix(".damaged"), unreadable)
        added = [documents.dump({})] * (not before) + list(new)
        size = sum(map(len, before)) + len(END) * len(before)
        with files.explained("save", self.path), files.for_growing(self.path) as file:
            file.seek(size)
            file.truncate()
            file.write(b"".join(piece + END for piece in added) + b"\n")
            files.flush(file)
            status = os.fstat(file.fileno())
        self._pieces = before + added
        self._signature = status.st_mtime_ns, status.st_size, status.st_ino
