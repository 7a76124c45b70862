"""Reading a fight's history back as rounds."""

from collections.abc import Iterator, Sequence

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Document
from derps_tui.core.scene import LogLine
from derps_tui.export.reports import report_document
from derps_tui.play.session import Session
from derps_tui.play.table.hearsay import without_figures


def as_told(session: Session, log: Sequence[LogLine], players: bool) -> Sequence[LogLine]:
    """Players are told what a seat at the table would be: no secrets, and no NPC's figures."""
    if not players:
        return log
    return without_figures([line for line in log if not line.secret], session.fight)


def latest_first(session: Session, players: bool) -> Iterator[tuple[int, str]]:
    """Each line of the log, with its round. A step is read only when it is reached."""
    timeline = session.header.timeline
    for number in reversed(timeline.numbers()[: timeline.done]):
        step = session.file.steps.read(number)
        heading = f"Round {step.round + 1} begins."
        for line in reversed(as_told(session, step.log, players)):
            if line.text != heading:
                yield step.round, "(secret) " * line.secret + line.text


def round_report(session: Session, players: bool, wanted: int | None = None) -> Document:
    """By default, the latest round in which the reader may know that anything happened."""
    fight, said = session.fight, list[str]()
    if wanted is not None and not 1 <= wanted <= fight.round:
        raise Refusal(f"There is no round {wanted}: this fight is in round {fight.round}.")
    for number, line in latest_first(session, players):
        wanted = wanted or number
        if number < wanted:
            break
        if number == wanted:
            said.append(line)
    return report_document(session.game, fight, {wanted or 1: said[::-1]}, players)


def recap(session: Session, players: bool) -> Document:
    return recap_from(list(latest_first(session, players)), session, players)


def recap_from(said: list[tuple[int, str]], session: Session, players: bool) -> Document:
    rounds: dict[int, list[str]] = {}
    for number, line in reversed(said):
        rounds.setdefault(number, []).append(line)
    return report_document(session.game, session.fight, rounds, players)
