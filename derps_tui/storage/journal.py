"""What was said in each scene's steps, read without parsing them.

Each file of steps has an index in its fight's `.index` folder, already worded for the referee and
for the players. One that is missing, damaged or out of date is simply made again.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import groupby
from pathlib import Path

from msgspec import MsgspecError, Struct, convert, msgpack

from derps_tui import __version__
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Told, Viewer, told
from derps_tui.storage import documents, files
from derps_tui.storage.fights import STATE_FILE
from derps_tui.storage.history import STEPS_A_FILE, Step, Steps, Timeline


class Said(Struct, array_like=True, gc=False):
    """One step."""

    date: str  # in ISO form, with the offset of where it was played
    place: str
    referee: list[Told]
    players: list[str]

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.date)


class Heading(Struct):
    """As much of a fight's state as finds its steps."""

    class Named(Struct):
        name: str

    fight: Named
    seal: str = ""  # none in format 1
    timeline: Timeline = Timeline()


class _Index(Struct, array_like=True):
    version: str
    of: tuple[int, ...]  # the time and size of what it was made from
    steps: dict[int, Said]


def heading(state: Path) -> Heading:
    data = files.read_bytes(state).partition(b"\n[combatants.")[0]
    try:
        return convert(documents.parse(data, by_hand=False), Heading)
    except (Refusal, MsgspecError) as error:
        raise Refusal(f"{state} is damaged: {error}") from None


def last_played(folder: Path) -> datetime:
    """By its latest step, since a copied file has the date of the copy."""
    state = folder / STATE_FILE
    with suppress(Refusal):
        if (known := heading(state)).seal and known.timeline.highest:
            return Steps(folder / "log").read(known.timeline.highest, whole=False).date
    return datetime.fromtimestamp((files.signature(state) or [0])[0] / 1e9).astimezone()


def said_in(step: Step) -> Said:
    players = [line.text for line in told(step.log, Viewer.PLAYERS)]
    return Said(step.date.isoformat(), step.place, told(step.log, Viewer.REFEREE), players)


def indexed(
    folder: Path, source: Path, numbers: Iterable[int], read: Callable[[int], Step]
) -> dict[int, Said]:
    """Those steps, which are all kept in `source`, less any that are damaged."""
    path, now = folder / ".index" / source.stem, (files.signature(source) or ())[:2]
    with suppress(OSError, MsgspecError):
        index = msgpack.decode(path.read_bytes(), type=_Index)
        if (index.version, index.of) == (__version__, now):
            return index.steps
    steps = {}
    for number in numbers:
        with suppress(Refusal):
            steps[number] = said_in(read(number))
    with suppress(Refusal):  # a campaign that cannot be written is still searched
        files.write(path, msgpack.encode(_Index(__version__, now, steps)))
    return steps


def _file(folder: Path, steps: Steps, file: int) -> dict[int, Said]:
    first = file * STEPS_A_FILE + 1
    numbers = range(first, first + STEPS_A_FILE)
    return indexed(folder, steps.path_of(first), numbers, partial(steps.read, whole=False))


def read(folder: Path, numbers: Iterable[int]) -> dict[int, Said]:
    """These steps, and others from the same files."""
    steps, found = Steps(folder / "log"), dict[int, Said]()
    for file, _ in groupby(sorted(numbers), lambda number: (number - 1) // STEPS_A_FILE):
        found |= _file(folder, steps, file)
    return found


def index_latest(folder: Path, highest: int, steps: Steps) -> None:
    """The last file that is full."""
    if highest >= STEPS_A_FILE:
        _file(folder, steps, highest // STEPS_A_FILE - 1)
