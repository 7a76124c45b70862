"""A character's account: a line for everything that the app has given their sheet or taken from it.

The sheet names the latest line that it includes, so it stays short, and an older copy of it is
simply owed the lines since. A line is written before its fight's state, and counts only once that
state names it. Until the sheet has it too, a second file, `ID.owed`, stands beside the account.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import Struct

from derps_tui.core.accounting import Line
from derps_tui.core.errors import Refusal
from derps_tui.storage import documents, files
from derps_tui.storage.records import END, Records, record

LIKELY = 5  # a sheet is seldom more lines behind
BATCH = 8  # how much of a token is shared by the lines that one save wrote


def new_batch() -> str:
    return os.urandom(BATCH // 2).hex()


class Opening(Struct):
    """The sheet as it was written when the account was opened."""

    name: str
    stem: str
    sheet: dict[str, Any]


class Account:
    def __init__(self, path: Path) -> None:
        self.id, self.records = path.stem, Records(path)
        self.marker = path.with_suffix(".owed")
        self._parsed: dict[bytes, Line] = {}
        self._saved = ""  # the latest batch that is known to count

    def __bool__(self) -> bool:
        return bool(self.records.all())

    def open(self, name: str, stem: str = "", sheet: dict[str, Any] | None = None) -> None:
        """Unless it is open already. A seat's has no file of the referee's, and so no stem."""
        if not self:
            self.records.write(0, [record("opening", "first", Opening(name, stem, sheet or {}))])

    @property
    def opening(self) -> Opening:
        with suppress(Refusal, IndexError):
            return self.records.read(self.records.all()[0], "opening", Opening)[1]
        is_seat = (self.records.path.parent / "guests" / self.records.path.name).exists()
        return Opening("", "" if is_seat else self.id, {})

    @property
    def is_seat(self) -> bool:
        return not self.opening.stem

    def check(self) -> None:
        """Everything else passes over what is damaged, so that the sheet can still play."""
        pieces = self.records.all()
        if pieces or files.read_if_any(self.records.path):
            self.records.read(b"".join(pieces[:1]), "opening", Opening)
        for piece in pieces[1:]:
            self.records.read(piece, "line", Line)

    @property
    def name(self) -> str:
        """Their latest."""
        return (self.last or self.opening).name

    @property
    def last(self) -> Line | None:
        return next(self.newest_first(), None)

    def _line(self, piece: bytes) -> Line | None:
        if piece not in self._parsed:
            with suppress(Refusal):
                self._parsed[piece] = self.records.read(piece, "line", Line)[1]
        return self._parsed.get(piece)

    def _pieces(self) -> list[bytes]:
        """Less the lines of a save that never finished."""
        pieces = self.records.all()[1:]
        last = self._line(pieces[-1]) if pieces else None
        if last and not self._was_saved(last):
            while pieces and f'token = "{last.token[:BATCH]}'.encode() in pieces[-1]:
                pieces.pop()
        return pieces

    def _was_saved(self, line: Line) -> bool:
        batch = line.token[:BATCH]
        if batch != self._saved and line.fight and self.marker.exists():
            state = self.records.path.parent.parent / "fights" / line.fight / "fight.toml"
            if state.exists() and batch.encode() not in files.read_bytes(state):
                return False
        self._saved = batch
        return True

    def confirm(self, batch: str) -> None:
        """The fight's state names it now, which spares looking."""
        self._saved = batch

    def newest_first(self) -> Iterator[Line]:
        return filter(None, map(self._line, reversed(self._pieces())))

    def mentions(self, token: str) -> bool:
        return f'"{token}"'.encode() in b"".join(self._pieces())

    def since(self, token: str) -> list[Line] | None:
        """The lines that a sheet with this `paid` lacks. None if it has been away from here."""
        lines: list[Line] = []
        for line in self.newest_first():
            if token and len(lines) == LIKELY and not self.mentions(token):
                return None  # without parsing the rest
            if line.token == token:
                return lines[::-1]
            lines.append(line)
            if token and line.after == token:
                return lines[::-1]
        return None if token else lines[::-1]

    def unwritten(self) -> list[Line]:
        """The lines that no copy of the sheet has been given."""
        if not self.marker.exists():
            return []
        return self.since(files.read_bytes(self.marker).decode(errors="replace")) or []

    def copy(self) -> bytes:
        """Its lines alone, as a file that another `Account` can read."""
        opening = record("opening", "first", Opening(self.name, "", {}))
        return END.join([documents.dump({}), opening, *self._pieces(), b"\n"])

    def mark_owed(self, lasting: bool = True) -> None:
        """Call with the sheets locked. Unless `lasting`, flush the folder before `append`."""
        if not self.marker.exists():
            last, marker = self.last, self.marker
            with files.explained("save", marker), files.for_growing(marker, lasting) as file:
                file.write(last.token.encode() if last else b"")

    def append(self, lines: Sequence[Line], owed: bool = True) -> None:
        """Call with the sheets locked."""
        for earlier, line in pairwise(lines):
            line.after = earlier.token
        kept = 1 + len(self._pieces())
        if owed:
            self.mark_owed()
        self.records.write(kept, [record("line", line.token, line) for line in lines])

    def mark_written(self) -> None:
        """Call with the sheets locked."""
        if self.marker.exists():
            if (kept := 1 + len(self._pieces())) < len(self.records.all()):
                self.records.write(kept)
            with suppress(Refusal), files.explained("delete", self.marker):
                self.marker.unlink()


class Accounts:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[str, Account] = {}

    def __getitem__(self, sheet_id: str) -> Account:
        if sheet_id not in self._known:
            self._known[sheet_id] = Account(self.folder / f"{files.file_stem(sheet_id, 80)}.toml")
        return self._known[sheet_id]

    def named(self, start: str = "", ending: str = ".toml") -> list[Account]:
        names = sorted(files.names_in(self.folder))
        matching = (name for name in names if name.startswith(start) and name.endswith(ending))
        return [self[name.removesuffix(ending)] for name in matching]
