"""Reading a fight's history back as rounds."""

from collections.abc import Iterator

from derps_tui.core.documents import Document
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer, told
from derps_tui.core.view import view_for
from derps_tui.export.documents import report_document
from derps_tui.play.session import Session


def latest_first(session: Session, viewer: Viewer) -> Iterator[tuple[int, str]]:
    """Each line of the log, with its round. A step is read only when it is reached."""
    for step in map(session.step, session.header.timeline.latest_first()):
        for line in reversed(told((entry for entry in step.log if entry.kind != "round"), viewer)):
            yield step.round, "(secret) " * line.secret + line.text


def round_report(session: Session, viewer: Viewer, wanted: int | None = None) -> Document:
    """By default, the latest round in which the viewer may know that anything happened."""
    fight, said = session.fight, []
    if wanted is not None and not 1 <= wanted <= fight.round:
        raise Refusal(f"There is no round {wanted}: this fight is in round {fight.round}.")
    for number, line in latest_first(session, viewer):
        wanted = wanted or number
        if number < wanted:
            break
        if number == wanted:
            said.append((number, line))
    return recap_from(said, session, viewer)


def recap(session: Session, viewer: Viewer) -> Document:
    return recap_from(list(latest_first(session, viewer)), session, viewer)


def recap_from(said: list[tuple[int, str]], session: Session, viewer: Viewer) -> Document:
    rounds: dict[int, list[str]] = {}
    for number, line in reversed(said):
        rounds.setdefault(number, []).append(line)
    return report_document(view_for(session.game, session.fight, viewer), rounds)
