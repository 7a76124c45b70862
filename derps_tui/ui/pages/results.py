"""How a fight ended, and what lies on the field."""

from collections.abc import Callable

from derps_tui.controls.people import side_role
from derps_tui.core.log import Viewer
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import counted
from derps_tui.core.view import View
from derps_tui.games import screens_of
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import beside, cells, pad, paragraph, rule, section_lines, shortened
from derps_tui.kit.spans import Line, Span
from derps_tui.play.client import Client
from derps_tui.ui.pages.tracker import STATE_ROLES, log_lines


def spoils_lines(scene: AnyScene, width: int, most: int) -> list[Line]:
    screens = screens_of(scene.game)
    if not (screens.inventory and screens.looting(scene, lambda loot: loot)):
        return []
    lines = section_lines([screens.inventory().spoils(scene)], width)
    if len(lines) > most > 0:
        lines[most - 1 :] = [[Span(" … and more", "dim")]]
    return lines[:most]


def result_lines(view: View, note: Span, cursor: Cursor, width: int, height: int) -> list[Line]:
    """A finished fight, under a note about the sheets."""
    fight = view.fight
    verdict = f"Victory to {fight.winner}" if fight.winner else "Nobody wins"
    after = Span(f"  after {counted(fight.round, 'round')}", "dim")
    title = [Span(f"  {verdict}", "title"), after]
    lines = [[], title, *paragraph(note.text, width, note.role, 2), []]
    people = sorted(fight.combatants, key=lambda who: (not who.player, who.side != fight.winner))
    name = min(max([4, *(cells(who.name) for who in people)]), width // 3) + 2
    room = height - len(lines) - 1
    for who in people[cursor.scroll(len(people), room)]:
        loose = view.viewer is Viewer.REFEREE and who.player and not who.accounts
        label = Span(
            "  " + pad(shortened(who.name, name - 2), name) + pad(who.side, 8), side_role(who)
        )
        outcome = who.outcome if view.knows(who) else who.state
        tone = STATE_ROLES.get(who.state, "" if who.player else "dim")
        lines.append([label, Span(outcome, tone), Span("  (no sheet)" * loose, "dim")])
    if (below := len(people) - cursor.at - room) > 0:
        lines.append([Span(f"  ↓ {below} more", "key")])
    return lines


def with_log(
    results: Callable[[int, int], list[Line]], client: Client, width: int, height: int
) -> list[Line]:
    """For a wide window: the results, and beside them how it came to that."""
    left = max(78, width // 2)
    side = width - left - 1
    told = [rule(side, "Log"), *log_lines(client.log(height), side, height - 1)]
    return beside(results(left, height), told, left, height) if told[1:] else results(width, height)
