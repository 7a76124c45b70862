"""The campaign's log across all its scenes, by date, as one viewer may read it."""

import heapq
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from msgspec import Struct

from derps_tui.core.documents import Document, Section
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer
from derps_tui.core.text import clean, counted
from derps_tui.storage import fights, journal
from derps_tui.storage.campaign import Campaign

IDLE = timedelta(hours=6)  # that parts two evenings
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters whose accent is no separate mark, and what else a keyboard may not have.
_PLAIN = str.maketrans("øłđðħı’‘“”", "olddhi''\"\"") | {ord("æ"): "ae", ord("œ"): "oe"}


class Line(Struct, gc=False):
    date: datetime
    scene: str
    place: str
    text: str
    tone: str = ""
    secret: bool = False

    @property
    def where(self) -> str:
        return self.place or self.scene


def entries(
    campaign: Campaign, viewer: Viewer, warn: Callable[[str], object] = lambda _: None
) -> list[Line]:
    """Oldest first. What is damaged costs only its own lines, and `warn` is told."""
    scenes = []
    for folder in reversed(fights.by_recency(campaign)):
        try:
            scenes.append(list(_scene(folder, viewer, warn)))
        except Refusal as error:
            warn(str(error))
    return list(heapq.merge(*scenes, key=attrgetter("date")))


def _scene(folder: Path, viewer: Viewer, warn: Callable[[str], object]) -> Iterator[Line]:
    heading = journal.heading(folder / fights.STATE_FILE)
    name, numbers = heading.fight.name, heading.timeline.numbers()[: heading.timeline.done]
    if heading.seal:
        steps = journal.read(folder, numbers)
    else:
        from derps_tui.play.migration import old_step

        every = range(1, heading.timeline.highest + 1)
        steps = journal.indexed(folder, folder / "steps", every, partial(old_step, folder))
    if lost := sum(number not in steps for number in numbers):
        warn(f"{counted(lost, 'step')} of {clean(folder.name)} could not be read.")
    for step in filter(None, map(steps.get, numbers)):
        time = step.time
        if viewer is Viewer.REFEREE:
            for said in step.referee:
                yield Line(time, name, step.place, said.text, said.tone, said.secret)
        else:
            for text in step.players:
                yield Line(time, name, step.place, text)


def searchable(text: str) -> str:
    """In lower case, and without accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)


def holding(words: str, texts: Sequence[str]) -> Sequence[int]:
    """Which of these `searchable` texts hold every word."""
    found: Sequence[int] = range(len(texts))
    for word in searchable(clean(words)).split():
        found = [place for place in found if word in texts[place]]
    return found


def search(lines: Sequence[Line], words: str) -> list[Line]:
    return [lines[place] for place in holding(words, [searchable(line.text) for line in lines])]


def last_evening(lines: Sequence[Line]) -> Sequence[Line]:
    start = len(lines) - 1
    while start > 0 and lines[start].date - lines[start - 1].date < IDLE:
        start -= 1
    return lines[max(0, start) :]


def day(date: datetime) -> str:
    return f"{date:%a} {date.day} {date:%b %Y}"


def document(campaign: Campaign, lines: Iterable[Line]) -> Document:
    """A section for each day in each place."""
    sections = []
    for (_, where), run in groupby(lines, lambda line: (line.date.date(), line.where)):
        said = list(run)
        facts = [("", "(secret) " * line.secret + line.text) for line in said]
        sections.append(Section(f"{day(said[0].date)}, {said[0].date:%H:%M}: {where}", facts))
    count = counted(sum(len(section.facts) for section in sections), "entry", "entries")
    subtitle = count if sections else "Nothing was found."
    return Document(f"Journal of {campaign.name}", subtitle, sections)
