"""The tracker in a wide window. All of it comes from the view, so a seat's keeps the secrets."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from derps_tui.core.actions import Action
from derps_tui.core.fight import Combatant
from derps_tui.core.log import Viewer
from derps_tui.kit.layout import beside, rule
from derps_tui.kit.spans import Line, Span
from derps_tui.ui.pages.panels import Panel, notes_panel, party_panel, stacked, stat_block
from derps_tui.ui.pages.tracker import log_lines

if TYPE_CHECKING:
    from derps_tui.ui.pages.tracker import Tracker

NARROWEST, WIDEST = 38, 70  # the column of panels
LEAST_LOG = 8  # rows that the notes leave to it


def body(page: "Tracker", width: int, height: int) -> list[Line]:
    """The board, the order and the log, beside the panels. A map sends the order over to them."""
    view, side = page.view, max(NARROWEST, min(WIDEST, width * 7 // 20))
    left, right = width - side - 1, list[Line]()
    if page.board.fills and (board := page.board.width(width)):
        left = max(board, min(left, width * 3 // 5))
        side = width - left - 1
        top = page.board.draw(left, page.top_rows(page.board.height(), height))
        right = page.roster(side, min(height, max(13, page.shell.size[1] // 2)))
        right += [[]] * (3 * len(right) < height)
    else:
        top = page.top(left, height)
    referee = view.viewer is Viewer.REFEREE
    notes = view.notes([]) if referee else []
    panels = [stat_block(view, who, why, side, referee) for who, why in _in_focus(page)]
    # By the window's height and not the body's, so that they stay put when a menu opens.
    if (spare := page.shell.size[1] - 8 - len(top) - LEAST_LOG) >= 4 and not right:
        gap: list[Line] = [[]] * (spare > LEAST_LOG)
        written = notes_panel(notes, left, "O")(min(spare, max(4, page.shell.size[1] // 4)))
        top += [*gap, *written, *gap] if written else gap
    else:
        panels.insert(0 if view.fight.free else len(panels), notes_panel(notes, side, "O"))
    panels += _party(page, side)
    if (room := height - len(top) - 1) > 0:
        told = log_lines(page.client.log(room), left, room)
        top += [rule(left, "Log"), *(told or [[Span(" Nothing has happened yet.", "dim")]])]
    return beside(top, [*right, *stacked(panels, height - len(right))], left, height)


def _party(page: "Tracker", width: int) -> list[Panel]:
    if page.view.fight.kind == "solo":
        return []
    return [party_panel(page.view, page.client.scene().library, width, page.clicked)]


def _in_focus(page: "Tracker") -> list[tuple[Combatant, str]]:
    """Whoever acts, and then whoever is pointed at, each with the reason."""
    view = page.view
    people = {who.name: who for who in view.lineup}
    actor, other = view.turn, None
    for named, is_actor in _pointed_at(page):
        if (who := people.get(named)) and is_actor and not actor:
            actor = who
        elif who and who is not actor and not is_actor and not other:
            other = who, "target"
    if page.browsing and not page.prompts:
        chosen = next(iter(view.lineup[page.cursor.at :]), None)
        other = (chosen, "selected") if chosen and chosen is not actor else other
    found = [(actor, "acting")] if actor else []
    found += [other] if other and other[0] is not actor else []
    return found or [(who, "") for who in view.lineup[:1]]


def _pointed_at(page: "Tracker") -> Iterator[tuple[str, bool]]:
    """Names in what Enter would do, from the innermost menu out, and whether each would act."""
    offers = [prompt.highlighted() for prompt in reversed(page.prompts)] or [page.likely()]
    found: list[object] = [page.client.asking.action] if page.client.asking else []
    for offer in filter(None, offers):
        found += [offer.about, offer.rolls or offer.then]
    for each in found:
        if isinstance(each, Combatant):
            yield each.name, False
        elif isinstance(each, Action) and (verb := page.game.verbs.get(each.verb)):
            yield each.actor, verb.subject != "named"
            for slot in verb.slots:
                if slot.kind in ("who", "whos") and (value := each.arguments.get(slot.name)):
                    yield (value if isinstance(value, str) else value[0]), False
