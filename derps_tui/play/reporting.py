"""Reading a scene's history back: its battles round by round, and the play between them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, NamedTuple

from derps_tui.core.documents import Document, Section
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Entry, Viewer, told
from derps_tui.core.text import counted
from derps_tui.core.view import view_for
from derps_tui.export.documents import report_document
from derps_tui.play.session import Session
from derps_tui.storage.history import Step

if TYPE_CHECKING:
    from derps_tui.play.posting import Mark


class Stretch(NamedTuple):
    """A round of a battle; or, with battle 0, play in one place between two."""

    battle: int
    round: int
    place: str


Said = tuple[Stretch, Entry]


def _steps(session: Session) -> Iterator[Step]:
    return (session.step(n, whole=False) for n in session.header.timeline.latest_first())


def latest_first(session: Session, viewer: Viewer, battle: int | None = None) -> Iterator[Said]:
    """Each entry that the viewer may read, or one battle's. Steps are read as they are reached."""
    if battle is not None and not 1 <= battle <= session.fight.battle:
        had = counted(session.fight.battle, "battle")
        raise Refusal(f"There is no battle {battle}: this has had {had}.")
    for step in _steps(session):
        if battle and 0 < step.battle < battle:
            return
        if battle in (None, step.battle):
            yield from _said_in(step, viewer)


def _said_in(step: Step, viewer: Viewer) -> Iterator[Said]:
    stretch = Stretch(step.battle, step.round if step.battle else 0, step.place)
    for entry in reversed(step.log):
        if entry.kind != "round" and told([entry], viewer):
            yield stretch, entry


def _latest(said: Iterator[Said]) -> list[Said]:
    """Back to the last stretch that holds more than early dice and bookkeeping."""
    found: list[Said] = []
    for _, run in groupby(said, lambda pair: pair[0]):
        found += run
        if any(entry.kind not in ("die", "setting") for _, entry in found):
            break
    return found


def news(session: Session, viewer: Viewer) -> tuple[Document, Callable[[], None]]:
    """What is new since the last post, and a way to record that it has been posted."""
    from derps_tui.play import posting

    if since := posting.last_post(session):
        steps = (session.step(n, whole=False) for n in posting.steps_since(session, since))
        said = [pair for step in steps for pair in _said_in(step, viewer)]
    else:
        said = _latest(latest_first(session, viewer))
    view = view_for(session.game, session.fight, Viewer.PLAYERS)
    mark = posting.mark_for(session, view, _heading(session, _now(session)))
    return recap_from(said, session, viewer, True, since), partial(posting.keep, session, mark)


def round_report(
    session: Session, viewer: Viewer, wanted: int | None = None, battle: int | None = None
) -> Document:
    """By default, the latest stretch in which the viewer may know that anything happened."""
    fight = session.fight
    if wanted is None:
        return recap_from(_latest(latest_first(session, viewer, battle)), session, viewer, True)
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


def _now(session: Session) -> Stretch:
    fight = session.fight
    round_ = fight.played or fight.round if session.view.decided else fight.round
    return Stretch(*((0, 0) if fight.free else (fight.battle, round_)), fight.place or "")


def _heading(session: Session, stretch: Stretch) -> str:
    if not stretch.battle:
        return stretch.place or "Outside battle"
    if session.fight.kind == "fight" and session.fight.battle <= 1:
        return f"Round {stretch.round}"
    where = f" ({stretch.place})" * bool(stretch.place)
    return f"Battle {stretch.battle}{where}, round {stretch.round}"


def recap_from(
    said: list[Said],
    session: Session,
    viewer: Viewer,
    pings: bool = False,
    since: "Mark | None" = None,
) -> Document:
    view, runs = view_for(session.game, session.fight, viewer), groupby(said[::-1], lambda p: p[0])
    stretches = [(_heading(session, each), [entry for _, entry in run]) for each, run in runs]

    def messages() -> list[str]:
        from derps_tui.play import posting

        seen = view_for(session.game, session.fight, Viewer.PLAYERS)
        now = _heading(session, _now(session))
        return posting.messages(session, seen, stretches, now, pings, since)

    sections = [
        Section(heading, [("", "(secret) " * t.secret + t.text) for t in told(entries, viewer)])
        for heading, entries in stretches
    ]
    document = report_document(view, sections)
    document.messages = messages
    return document
