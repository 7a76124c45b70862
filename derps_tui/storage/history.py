"""A fight's steps: what was done and when, what was said, and what it changed."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, groupby
from pathlib import Path

from msgspec import Struct, to_builtins

from derps_tui.core.accounting import Posting
from derps_tui.core.changes import Change
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Entry
from derps_tui.core.questions import Answer
from derps_tui.storage.documents import Table
from derps_tui.storage.records import Records, flat_table

STEPS_A_FILE = 250
_CHANGES = b"\nbefore = "  # where a step's record has said all that it has for the log

# A fight as plain data: its own fields under "fight", and each combatant's under their id.
Parts = dict[str, Table]


class Step(Struct, kw_only=True, omit_defaults=True):
    action: str  # in the fight language, with its actor
    played: list[str] = []  # what `auto` first chose, once the step has been played again
    answers: list[Answer] = []
    date: datetime
    round: int
    battle: int = 1  # 0 between battles
    place: str = ""
    # Each step names the one before, so that files from two copies of a fight cannot pass as one.
    seal: str
    follows: str
    parent: int = 0  # that step's number
    log: list[Entry] = []
    before: Parts = {}
    after: Parts = {}
    sheets: dict[str, Change] = {}  # what it gave to whose account
    paid_as: dict[str, str] = {}  # by account: the seal of the step whose payment it took over
    amends: str = ""  # on the last step of an `amend`: the runs that its undo goes back to

    def postings(self, undone: bool = False) -> list[tuple[str, Posting]]:
        """By account."""
        return [
            (key, Posting(self.paid_as.get(key, self.seal), change, undone))
            for key, change in self.sheets.items()
        ]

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


def runs_of(numbers: Iterable[int]) -> str:
    runs = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return " ".join(f"{run[0][1]}-{run[-1][1]}" for run in runs)


class Timeline(Struct, frozen=True):
    """Which steps make up the fight. Undoing and acting afresh leaves the old ones on disk."""

    runs: str = ""  # such as "1-40 43-60"
    done: int = 0  # how many of them are in effect; the rest can be redone
    highest: int = 0
    shelved: tuple[tuple[str, int], ...] = ()  # `runs` and `done` of each undone amend, for redo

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

    def extended(self, first: int, count: int = 1, replacing: int = 0) -> "Timeline":
        """With new steps after those done, less the last few."""
        kept, last = self._first(self.done - replacing), first + count - 1
        first = kept.pop().start if kept and kept[-1].stop == first else first
        runs = " ".join(f"{run[0]}-{run[-1]}" for run in [*kept, range(first, last + 1)])
        return Timeline(runs, self.done - replacing + count, last)


def _record(number: int, step: Step) -> bytes:
    return flat_table(f"step.{number}", to_builtins(step))


class Steps:
    """Numbered from 1, and never rewritten."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[int, Records] = {}
        self._known: dict[int, Step] = {}
        self._glanced: dict[int, Step] = {}

    def _place(self, number: int) -> tuple[Records, int]:
        file, index = divmod(number - 1, STEPS_A_FILE)
        if file not in self._files:
            self._files[file] = Records(self._folder / f"{file + 1:04}.toml")
        return self._files[file], index

    def path_of(self, number: int) -> Path:
        return self._place(number)[0].path

    def read(self, number: int, whole: bool = True) -> Step:
        """Unless `whole`, it may lack what it changed, which is most of the parsing."""
        if known := self._known.get(number) or (not whole and self._glanced.get(number)):
            return known
        records, index = self._place(number)
        if not (piece := b"".join(records.all()[index : index + 1])).strip():
            raise Refusal(f"{records.path} has lost step {number}.")
        name, step = records.read(piece if whole else piece.partition(_CHANGES)[0], "step", Step)
        if name != str(number):
            raise Refusal(f"{records.path} is damaged: step {name} stands for step {number}.")
        (self._known if whole else self._glanced)[number] = step
        return step

    def highest(self, known: int) -> int:
        """More than the state knows of, after a crash or if it is an old copy."""
        records, index = self._place(known + 1)
        while (beyond := len(records.all()) - index) > 0:
            records, index = self._place((known := known + beyond) + 1)
        return known

    def append(self, steps: Sequence[Step], first: int) -> None:
        """`first` comes after `highest`."""
        numbered = enumerate(steps, first)
        for _, run in groupby(numbered, lambda pair: (pair[0] - 1) // STEPS_A_FILE):
            new = dict(run)
            records, index = self._place(min(new))
            held, pieces = len(records.all()), [_record(n, new[n]) for n in new]
            records.write(held, [*[b"\n"] * (index - held), *pieces])
            self._known |= new

    def replace(self, steps: dict[int, Step]) -> None:
        """Write them all afresh, under these numbers."""
        for first in range(1, max(steps, default=0) + 1, STEPS_A_FILE):
            numbers = range(first, min(first + STEPS_A_FILE, max(steps) + 1))
            pieces = (_record(n, steps[n]) if n in steps else b"\n" for n in numbers)
            self._place(first)[0].write(0, pieces)
