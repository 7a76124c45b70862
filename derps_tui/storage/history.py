"""A fight's steps: one small file each, holding its log lines and what it changed."""

from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from derps_tui.core.errors import Refusal
from derps_tui.core.scene import LogLine
from derps_tui.storage import documents, files
from derps_tui.storage.documents import Table

# A fight as plain data: its own fields under "fight", and each combatant's under their id.
Parts = dict[str, Table]


class Step(Struct):
    command: str
    round: int
    log: list[LogLine]
    before: dict[str, dict[str, Any]]
    after: dict[str, dict[str, Any]]


def changes(old: Parts, new: Parts) -> tuple[Parts, Parts]:
    """The fields that differ, as they were and as they are."""
    before = {key: part for key, part in old.items() if key not in new}
    after = {key: part for key, part in new.items() if key not in old}
    for key, was in old.items():
        if key in new and (now := new[key]) != was:
            before[key] = {field: value for field, value in was.items() if now.get(field) != value}
            after[key] = {field: value for field, value in now.items() if was.get(field) != value}
    return before, after


def patch(parts: Parts, take: Parts, put: Parts) -> None:
    for key in take.keys() - put.keys():
        parts.pop(key, None)
    for key, fields in put.items():
        gone = take.get(key, {})
        parts[key] = {k: v for k, v in parts.get(key, {}).items() if k not in gone} | fields


class Timeline(Struct, frozen=True):
    """Which step files make up the fight. Undoing and acting afresh leaves the old ones on disk."""

    runs: str = ""  # such as "1-40 43-60"
    done: int = 0  # how many of them are in effect; the rest can be redone
    highest: int = 0

    def ranges(self) -> list[range]:
        pairs = (run.split("-") for run in self.runs.split())
        return [range(int(first), int(last) + 1) for first, last in pairs]

    def numbers(self) -> list[int]:
        numbers: list[int] = []
        for run in self.ranges():
            numbers += run
        return numbers

    def extended(self) -> "Timeline":
        """With one new step after those done."""
        kept, left, number = [], self.done, self.highest + 1
        for run in self.ranges():
            if left > 0:
                kept.append(run[:left])
            left -= len(run)
        first = kept.pop().start if kept and kept[-1].stop == number else number
        runs = " ".join(f"{run[0]}-{run[-1]}" for run in [*kept, range(first, number + 1)])
        return Timeline(runs, self.done + 1, number)


class Steps:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[int, Step] = {}

    def _path(self, number: int) -> Path:
        return self._folder / f"{number:06}.toml"

    def read(self, number: int) -> Step:
        if number not in self._known:
            try:
                self._known[number] = convert(documents.load(self._path(number)), Step)
            except ValidationError as error:
                raise Refusal(f"{self._path(number)} is damaged: {error}") from None
        return self._known[number]

    def write(self, number: int, step: Step) -> None:
        files.write_unreferenced(self._path(number), documents.dump(to_builtins(step)))

    def remember(self, number: int, step: Step) -> None:
        """Only once the state file points to it: until then another writer may take the number."""
        self._known[number] = step
