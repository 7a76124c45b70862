"""The history and the journal in line mode, for the referee."""

from functools import partial

from derps_tui.cli.narrator import Aside, Narrator
from derps_tui.core.log import Viewer
from derps_tui.core.text import whole_number
from derps_tui.export.text import as_text
from derps_tui.play.session import Session


def asides(narrator: Narrator, session: Session) -> list[Aside]:
    steps = "The latest steps, numbered for amend, and those that were abandoned."
    going = "Go to just after a step, even an abandoned one."
    evening = "The last evening, or every entry that holds the words."
    return [
        Aside("history [N]", steps, partial(_history, narrator, session)),
        Aside("return to STEP", going, partial(_return, session)),
        Aside("journal [WORDS]", evening, partial(_journal, narrator, session)),
    ]


def _history(narrator: Narrator, session: Session, typed: str) -> None:
    from derps_tui.play.history import Timelines

    most = whole_number(typed or "10", "The number of steps", 1)
    steps, done = Timelines(session), session.header.timeline.done
    kept = steps.numbers[: len(steps.numbers) - len(steps.abandoned)]
    shown = [*kept[max(1, done + 1 - most) : done + 1 + most], *steps.abandoned[:most]]
    for number in shown:
        moment = steps[number]
        standing = f"{moment.back} back" if moment.back else moment.standing
        narrator.say(f"Step {number}, {standing}: {moment.log[0].text}")
    ways = "amend N to LINE changes the step N back, and return to STEP goes to one."
    narrator.say(ways if shown else "Nothing has happened yet.")


def _return(session: Session, typed: str) -> None:
    number = typed.lower().removeprefix("to ").removeprefix("step ")
    session.return_to(whole_number(number, "The step, as `history` numbers it,"))


def _journal(narrator: Narrator, session: Session, words: str) -> None:
    from derps_tui.play import journal

    lines = journal.entries(session.campaign, Viewer.REFEREE, narrator.say)
    found = journal.search(lines, words) if words else journal.last_evening(lines)
    narrator.say(as_text(journal.document(session.campaign, found)))
