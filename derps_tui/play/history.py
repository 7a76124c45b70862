"""A fight's steps as the referee looks through them, on a screen or in lines."""

from typing import NamedTuple

from derps_tui.core.errors import Refusal
from derps_tui.core.log import Told, Viewer, told
from derps_tui.play import journal, travel
from derps_tui.play.session import Session
from derps_tui.storage.history import Step
from derps_tui.storage.journal import read


class Moment(NamedTuple):
    """Just after a step. Step 0 is the beginning."""

    step: Step | None
    log: list[Told]
    back: int  # its number for `amend`; 0 unless it is in effect
    standing: str  # now, undone, abandoned or nothing


class Timelines:
    """`numbers` has those in effect, then the undone, then the abandoned. Steps are read late."""

    def __init__(self, session: Session) -> None:
        self._session, timeline = session, session.header.timeline
        kept = [0, *timeline.numbers()]
        self.now, self.abandoned = kept[timeline.done], travel.abandoned(session)
        self.numbers = kept + self.abandoned
        self._done, self._places = timeline.done, dict(zip(kept, range(len(kept)), strict=True))
        self._texts: list[str] = []

    def __getitem__(self, number: int) -> Moment:
        place, back = self._places.get(number), 0
        if place is None:
            standing = "abandoned"
        elif place > self._done:
            standing = "undone"
        else:
            standing, back = "now" * (place == self._done), self._done + 1 - place
        if not number:
            return Moment(None, [Told("The beginning.")], 0, standing)
        try:
            step = self._session.step(number, whole=False)
        except Refusal as error:
            return Moment(None, [Told(str(error), "warning")], 0, standing)
        return Moment(step, told(step.log, Viewer.REFEREE) or [Told(step.action)], back, standing)

    def holding(self, words: str) -> list[int]:
        if not words.strip():
            return self.numbers
        if not self._texts:
            known = read(self._session.file.folder, self.numbers[1:])
            logs = (known[n].referee if n in known else self[n].log for n in self.numbers)
            self._texts = [journal.searchable(" ".join(said.text for said in log)) for log in logs]
        return [self.numbers[place] for place in journal.holding(words, self._texts)]
