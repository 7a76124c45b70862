"""What a wide window has room for: stat blocks, notes and the party, sharing one column."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from derps_tui.controls.people import side_role
from derps_tui.core.documents import Section
from derps_tui.core.fight import Combatant
from derps_tui.core.view import View
from derps_tui.kit.layout import cells, pad, paragraph, rule, section_lines, shortened, styled
from derps_tui.kit.spans import Line, Span
from derps_tui.ui.pages.tracker import STATE_ROLES, gauge

Panel = Callable[[int], list[Line]]  # as much as fits in so many rows, its heading included
LEAST_ROWS = 3
TERSE = 3  # values no longer than this, such as ranks, run on in a line


def stacked(panels: Sequence[Panel], height: int) -> list[Line]:
    """The short are shown whole, and the long share the rest. The last are the first to go."""
    whole = [(panel, lines) for panel in panels if (lines := panel(height))]
    del whole[max(1, height // LEAST_ROWS) :]
    shown, spare = dict[int, list[Line]](), height
    for index in sorted(range(len(whole)), key=lambda index: len(whole[index][1])):
        (panel, lines), share = whole[index], spare // (len(whole) - len(shown))
        shown[index] = lines if len(lines) <= share else panel(share)
        spare -= len(shown[index])
    gap: list[Line] = [[]] * (spare >= len(shown) - 1)
    return [line for index in sorted(shown) for line in (*shown[index], *gap)][:height]


def within(lines: list[Line], height: int, key: str = "") -> list[Line]:
    """Where some are left off, the last says so, and which key shows them."""
    if len(lines) <= height or height < 2:
        return lines[: max(0, height)]
    rest = f" … {key} shows the rest" if key else f" … and {len(lines) - height + 1} more lines"
    return [*lines[: height - 1], [Span(rest, "dim")]]


def block(top: list[Line], sections: Sequence[Section], width: int, key: str = "") -> Panel:
    """Facts with no headings. For want of room, the longest sections give only their labels."""

    def draw(height: int) -> list[Line]:
        parts = [(each.heading, _facts(each)) for each in sections]
        longest = sorted(range(len(parts)), key=lambda n: -len(str(parts[n][1])))
        while True:
            facts = [fact for _, part in parts for fact in part]
            lines = [*top, *section_lines([Section("", facts)], width)]
            if len(lines) <= height or not longest:
                return within(lines, height, key)
            heading, part = parts[index := longest.pop(0)]
            if heading and len(part) > 1 and all(label for label, _ in part):
                names = ", ".join(label.removeprefix("[x] ") for label, _ in part)
                parts[index] = heading, [(heading.split()[0].rstrip(":"), names)]

    return draw


def _facts(section: Section) -> list[tuple[str, str]]:
    facts = [fact for fact in section.facts if fact[0] not in section.minor]
    if section.heading and len(facts) > 1 and all(0 < len(value) <= TERSE for _, value in facts):
        return [(section.heading, ", ".join(map(" ".join, facts)))]
    return [(label, value or " ") for label, value in facts if label or value]


def stat_block(view: View, who: Combatant, why: str, width: int, secrets: bool) -> Panel:
    """As much as the viewer knows of them."""
    row = view.row(who)
    facts = [who.side, *([f"at {who.at}"] if who.at else [])]
    figure = f" {view.game.showing.gauge_title} " * view.knows(who) or " "
    health = [Span(figure, "bold"), Span(f"{row.figure} "), *gauge(row, min(row.gauge[1], 10))]
    name = shortened(who.name, width - len(why) - 7)
    top = [
        rule(width, name, f"{side_role(who)} bold", why),
        [*health, Span(" " + ", ".join(facts), "dim")],
    ]
    if status := ", ".join(view.status(who, row)):
        top += paragraph(status, width, STATE_ROLES.get(who.state, ""))
    effects = Section("", [(mark.name, mark.detail) for mark in who.marks if mark.detail])
    notes = Section("", [("Notes", " ".join(who.notes.split()))] * bool(secrets and who.notes))
    return block(top, [effects, *view.details(who), notes], width, "i")


def notes_panel(sections: Sequence[Section], width: int, key: str) -> Panel:
    lines: list[Line] = []
    for section in sections:
        lines.append(rule(width, shortened(section.heading, width - 14), right="notes"))
        lines += [line for _, text in section.facts if text for line in paragraph(text, width)]
    return partial(within, lines, key=key)


def party_of(view: View) -> list[Combatant]:
    return sorted(view.fight.party(), key=lambda who: (who.state == "dead", not who.player))


def party_lines(view: View, party: Sequence[Combatant], library: Any, width: int) -> list[Line]:
    """A line each: their health, what they own that is a number, and their state."""
    rows, owned = [view.row(who) for who in party], [_owned(view, who, library) for who in party]
    name = min(max([0, *(cells(who.name) for who in party)]), width // 4)
    figure = max([0, *(len(row.figure) for row in rows)])
    bar = min(max([0, *(row.gauge[1] for row in rows)]), 8 if width > 60 else 5)
    column = max([0, *map(len, owned)])
    lines = []
    for who, row, own in zip(party, rows, owned, strict=True):
        label = pad(shortened(who.name, name), name)
        line = [Span(f" {label}  ", side_role(who) if who.able else "dim")]
        line += [Span(row.figure.rjust(figure) + " "), *gauge(row, bar)]
        line.append(Span(f" {pad(own, column)}  " if column else " "))
        status = ", ".join(view.status(who, row))
        if cells(status) <= width - (name + figure + bar + column + 8):
            line.append(Span(status, STATE_ROLES.get(who.state, "dim")))
        elif who.state != "up":
            line[-1] = Span(f" {who.state}", STATE_ROLES.get(who.state, "dim"))
        lines.append(line)
    return lines


def _owned(view: View, who: Combatant, library: Any) -> str:
    keeping = view.game.keeping
    carried = keeping.carried(who, library) if who.player else {}
    return "  ".join(
        f"{label} {carried[field]}" for field, label in keeping.glance.items() if field in carried
    )


def party_panel(
    view: View, library: Any, width: int, clicked: Callable[[Combatant], object]
) -> Panel:
    party = party_of(view)

    def draw(height: int) -> list[Line]:
        shown = party if len(party) < height else party[: max(0, height - 2)]
        lines = zip(shown, party_lines(view, shown, library, width), strict=True)
        rows = [styled(line, click=partial(clicked, who)) for who, line in lines]
        more = [[Span(f" and {len(party) - len(shown)} more", "dim")]] * (len(shown) < len(party))
        return [rule(width, "Party"), *rows, *more][:height] if party else []

    return draw
