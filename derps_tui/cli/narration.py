"""A fight in sentences: one thing to a line, with nothing that depends on layout."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.lines import Section, prose
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.scene import LogLine
from derps_tui.core.text import listed, percent
from derps_tui.export.documents import progress, status_words
from derps_tui.play.session import Asking, Session

REMEMBERED = 100


def whose_turn(session: Session) -> str:
    game, fight = session.game, session.fight
    if not (turn := game.turn(fight)):
        return f"{progress(game, fight)}."
    return f"{progress(game, fight)}. {turn.name} to play, {_state(session, turn)}."


def _state(session: Session, who: Combatant) -> str:
    game, fight = session.game, session.fight
    row = game.row(fight, who)
    figure = f"{game.gauge_title} {row.figure}" if row.figure[:1].isdigit() else row.figure
    words = [figure, f"at {who.at}" if who.at else "", *status_words(game, fight, who, row)]
    return ", ".join(filter(None, words))


def about(session: Session, who: Combatant) -> Iterator[str]:
    yield f"{who.name}: {who.side}, {_state(session, who)}."
    notes = prose("Notes", who.notes)
    yield from _sections([*session.game.details(session.fight, who), notes])


def board(session: Session) -> list[str]:
    game, fight = session.game, session.fight
    return [*game.picture(fight), *_sections(game.survey(fight))] or ["This fight has no map."]


def _sections(sections: Sequence[Section]) -> Iterator[str]:
    for section in sections:
        if section.facts:
            yield section.heading
            yield from ("  " + ": ".join(filter(None, fact)) for fact in section.facts)


def question(asking: Asking) -> Iterator[str]:
    asked = asking.question
    if asking.so_far:
        yield f"So far: {listed(f'{q.prompt}: {answer}' for q, answer in asking.so_far[-3:])}."
    options = [o.value + (f" ({o.detail})" if o.detail else "") for o in asked.options]
    among = listed([*map(str, asked.faces), *options], "or", most=50)
    yield asked.prompt + f" ({among})" * bool(among) + ", Enter to leave it to the app, or cancel."


def offer(session: Session, offered: Offer) -> str:
    """What it does, with its chance if it rolls."""
    with suppress(Refusal):
        line = offered.rolls or offered.then
        if isinstance(line, str) and (preview := session.preview(line)):
            chance = "" if preview.chance is None else f", {percent(preview.chance)}"
            return preview.action + chance
    return offered.label or offered.key


def choices(menu: Menu) -> list[Offer]:
    return [*menu.offers, *(extra for extra in menu.extras if extra.label)]


def numbered(session: Session, menu: Menu) -> Iterator[str]:
    yield " ".join(filter(None, [menu.title, menu.note]))
    for number, choice in enumerate(choices(menu), 1):
        name, does = choice.label or choice.key, offer(session, choice)
        detail = does if does != name else choice.detail
        yield f"  {number}. {name}" + (f": {detail}" if detail else "")
    ways = ["Give a number"] * bool(choices(menu)) + ["Type it"] * bool(menu.typed)
    yield f"{' or '.join(ways).capitalize() or 'Type a command'}, or cancel."


def unheard(heard: Sequence[LogLine], log: Sequence[LogLine]) -> Sequence[LogLine] | None:
    """What has been added since. None if the log was cut back, as by an undo."""
    for dropped in range(max(1, len(heard)) if len(log) >= REMEMBERED else 1):
        if log[: len(heard) - dropped] == heard[dropped:]:
            return log[len(heard) - dropped :]
    return None
