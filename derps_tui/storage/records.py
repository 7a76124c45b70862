"""A TOML file that only grows, a record at a time. One can be read without parsing the rest."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import tomli
import tomli_w
from msgspec import ValidationError, convert, json, to_builtins

from derps_tui.core.errors import Refusal
from derps_tui.storage import documents, files

T = TypeVar("T")

# Ends the heading and each record. No string can hold it, since line breaks are written escaped.
END = b"\n# ---"
LONG = 30  # items in a list


def record(kind: str, name: object, value: object) -> bytes:
    return b"\n" + tomli_w.dumps({kind: {str(name): to_builtins(value)}}).encode()


def flat_table(heading: str, table: documents.Table) -> bytes:
    """A line for each key. For what every action saves: tomli_w is twice as slow."""
    lines = (_pair(key, value) + b"\n" for key, value in table.items())
    return (b"\n[%b]\n%b" % (heading.encode(), b"".join(lines))).replace(b"\x7f", b"\\u007f")


def _pair(key: str, value: object) -> bytes:
    is_bare = key.isascii() and (key.isidentifier() or key.isdecimal())
    return b"%b = %b" % (key.encode() if is_bare else json.encode(key), _inline(value))


def _inline(value: object) -> bytes:
    """TOML spells strings, numbers and booleans as JSON does, but for DEL."""
    if type(value) in (str, int, bool):  # as most are
        return json.encode(value)
    if isinstance(value, dict):
        return b"{ %b }" % b", ".join([_pair(key, each) for key, each in value.items()])
    if isinstance(value, list | tuple):
        if len(value) > LONG:
            return _long_list(json.encode(value))
        return b"[%b]" % b", ".join([_inline(each) for each in value])
    if value is None:
        raise TypeError("TOML has no null.")
    return json.encode(value)


@lru_cache(maxsize=16)
def _long_list(encoded: bytes) -> bytes:
    """A map's walls and rooms are saved, unchanged, with every door that opens."""
    return b"[%b]" % b", ".join(map(_inline, json.decode(encoded)))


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
