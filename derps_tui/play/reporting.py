"""Reading a scene's history back: its battles round by round, and the play between them."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from derps_tui.core.documents import Document, Section
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer, told
from derps_tui.core.text import counted
from derps_tui.core.view import view_for
from derps_tui.export.documents import report_document
from derps_tui.play.session import Session
from derps_tui.storage.history import Step


class Stretch(NamedTuple):
    """A round of a battle; or, with battle 0, play in one place between two."""

    battle: int
    round: int
    place: str


Said = tuple[Stretch, str]


def _steps(session: Session) -> Iterator[Step]:
    return (session.step(n, whole=False) for n in session.header.timeline.latest_first())


def latest_first(session: Session, viewer: Viewer, battle: int | None = None) -> Iterator[Said]:
    """Each line of the log, or of one battle. A step is read only when it is reached."""
    if battle is not None and not 1 <= battle <= session.fight.battle:
        had = counted(session.fight.battle, "battle")
        raise Refusal(f"There is no battle {battle}: this has had {had}.")
    for step in _steps(session):
        if battle and 0 < step.battle < battle:
            return
        if battle in (None, step.battle):
            stretch = Stretch(step.battle, step.round if step.battle else 0, step.place)
            for line in reversed(told((e for e in step.log if e.kind != "round"), viewer)):
                yield stretch, "(secret) " * line.secret + line.text


def round_report(
    session: Session, viewer: Viewer, wanted: int | None = None, battle: int | None = None
) -> Document:
    """By default, the latest stretch in which the viewer may know that anything happened."""
    fight = session.fight
    if wanted is None:
        latest = groupby(latest_first(session, viewer, battle), lambda pair: pair[0])
        return recap_from(next((list(run) for _, run in latest), []), session, viewer)
    if battle is None and not (battle := fight.battle):
        raise Refusal(f"There is no round {wanted}: there has been no battle yet.")
    lines = latest_first(session, viewer, battle)
    since = list(takewhile(lambda pair: pair[0].round >= wanted, lines)) if wanted > 0 else []
    rounds = rounds_in(session, battle)
    if not 1 <= wanted <= rounds:
        ended = fight.free or battle != fight.battle
        stands = f"battle {battle} ended" if ended else "this fight is"
        raise Refusal(f"There is no round {wanted}: {stands} in round {rounds}.")
    return recap_from([pair for pair in since if pair[0].round == wanted], session, viewer)


def rounds_in(session: Session, battle: int) -> int:
    if battle == session.fight.battle and not session.fight.free:
        return session.fight.round
    return next((step.round for step in _steps(session) if step.battle == battle), 0)


def has_earlier(session: Session) -> bool:
    """Whether there is a round besides the one under way."""
    fight = session.fight
    return fight.battle > 0 if fight.free else fight.round > 1 or fight.battle > 1


def recap(session: Session, viewer: Viewer, battle: int | None = None) -> Document:
    return recap_from(list(latest_first(session, viewer, battle)), session, viewer)


def recap_from(said: list[Said], session: Session, viewer: Viewer) -> Document:
    fight, sections = session.fight, []
    lone = fight.kind == "fight" and fight.battle <= 1
    for stretch, run in groupby(reversed(said), lambda pair: pair[0]):
        if not stretch.battle:
            heading = stretch.place or "Outside battle"
        elif lone:
            heading = f"Round {stretch.round}"
        else:
            where = f" ({stretch.place})" * bool(stretch.place)
            heading = f"Battle {stretch.battle}{where}, round {stretch.round}"
        sections.append(Section(heading, [("", line) for _, line in run]))
    return report_document(view_for(session.game, fight, viewer), sections)
