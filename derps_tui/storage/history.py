"""A fight's steps: what was done and when, what was said, and what it changed."""

import sys
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from pathlib import Path

from msgspec import Struct

from derps_tui.core.changes import Change
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Entry
from derps_tui.core.questions import Answer
from derps_tui.storage.documents import Table
from derps_tui.storage.records import Records, record

STEPS_A_FILE = 250

# A fight as plain data: its own fields under "fight", and each combatant's under their id.
Parts = dict[str, Table]


class Step(Struct, kw_only=True, omit_defaults=True):
    action: str  # in the fight language, with its actor
    answers: list[Answer] = []
    date: datetime
    round: int
    # Each step names the one before, so that files from two copies of a fight cannot pass as one.
    seal: str
    follows: str
    parent: int = 0  # that step's number
    log: list[Entry] = []
    before: Parts = {}
    after: Parts = {}
    sheets: dict[str, Change] = {}  # what it gave to whose account

    def cross(self, parts: Parts, back: bool) -> Parts:
        """The fight on the other side of this step."""
        take, put = (self.after, self.before) if back else (self.before, self.after)
        new = {key: part for key, part in parts.items() if key in put or key not in take}
        for key, fields in put.items():
            gone = take.get(key, {})
            new[key] = {k: v for k, v in new.get(key, {}).items() if k not in gone} | fields
        return new


def changes(old: Parts, new: Parts) -> tuple[Parts, Parts]:
    """The fields that differ, as they were and as they are."""
    before = {key: part for key, part in old.items() if key not in new}
    after = {key: part for key, part in new.items() if key not in old}
    for key, was in old.items():
        if key in new and (now := new[key]) != was:
            before[key] = {field: value for field, value in was.items() if now.get(field) != value}
            after[key] = {field: value for field, value in now.items() if was.get(field) != value}
    return before, after


class Timeline(Struct, frozen=True):
    """Which steps make up the fight. Undoing and acting afresh leaves the old ones on disk."""

    runs: str = ""  # such as "1-40 43-60"
    done: int = 0  # how many of them are in effect; the rest can be redone
    highest: int = 0

    def _first(self, count: int) -> list[range]:
        """That many steps, still in runs, so that a long fight is as quick as a new one."""
        kept = []
        for first, last in (map(int, run.split("-")) for run in self.runs.split()):
            if count > 0:
                kept.append(range(first, last + 1)[:count])
            count -= last + 1 - first
        return kept

    def numbers(self) -> list[int]:
        return list(chain(*self._first(sys.maxsize)))

    def latest_first(self) -> Iterator[int]:
        """The numbers of those in effect."""
        return chain(*map(reversed, reversed(self._first(self.done))))

    def extended(self, number: int) -> "Timeline":
        """With one new step after those done."""
        kept = self._first(self.done)
        first = kept.pop().start if kept and kept[-1].stop == number else number
        runs = " ".join(f"{run[0]}-{run[-1]}" for run in [*kept, range(first, number + 1)])
        return Timeline(runs, self.done + 1, number)


class Steps:
    """Numbered from 1, and never rewritten."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[int, Records] = {}
        self._known: dict[int, Step] = {}

    def _place(self, number: int) -> tuple[Records, int]:
        file, index = divmod(number - 1, STEPS_A_FILE)
        if file not in self._files:
            self._files[file] = Records(self._folder / f"{file + 1:04}.toml")
        return self._files[file], index

    def read(self, number: int) -> Step:
        if number not in self._known:
            records, index = self._place(number)
            if not (piece := b"".join(records.all()[index : index + 1])).strip():
                raise Refusal(f"{records.path} has lost step {number}.")
            name, step = records.read(piece, "step", Step)
            if name != str(number):
                raise Refusal(f"{records.path} is damaged: step {name} stands for step {number}.")
            self._known[number] = step
        return self._known[number]

    def append(self, step: Step, highest: int) -> int:
        """Gives its number. Steps that the state does not know of, as after a crash, are kept."""
        records, index = self._place(number := highest + 1)
        while index < len(records.all()):
            records, index = self._place(number := number + 1)
        held = len(records.all())
        records.write(held, [*[b"\n"] * (index - held), record("step", number, step)])
        self._known[number] = step
        return number

    def replace(self, steps: dict[int, Step]) -> None:
        """Write them all afresh, under these numbers."""
        for first in range(1, max(steps, default=0) + 1, STEPS_A_FILE):
            numbers = range(first, min(first + STEPS_A_FILE, max(steps) + 1))
            pieces = (record("step", n, steps[n]) if n in steps else b"\n" for n in numbers)
            self._place(first)[0].write(0, pieces)
