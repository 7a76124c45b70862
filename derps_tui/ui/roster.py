"""The tracker's list of combatants, and its log."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.lines import Line, Row, Span
from derps_tui.core.scene import LogLine
from derps_tui.export.documents import status_words
from derps_tui.ui.cursor import Cursor
from derps_tui.ui.layout import cells, fit, pad, spread, styled, width_of, wrap

ROOMY = 70  # wide enough for the side and the game's own columns
STATE_ROLES = {"dead": "bad", "unconscious": "warning", "defeated": "warning"}


def role_of_side(side: str) -> str:
    return side if side in ("party", "foes") else "other"


def side_role(who: Combatant) -> str:
    return role_of_side(who.side)


def gauge(row: Row, width: int) -> Line:
    """One block a point, for as long as they fit."""
    left, most = row.gauge
    length = min(most, width)
    full = min(length, -(-left * length // max(1, most)))
    role = "good" if 3 * left > 2 * most else "warning" if 3 * left > most else "bad"
    return [Span("■" * full, role), Span("·" * (length - full) + " " * (width - length + 1), "dim")]


class Roster:
    def __init__(self, pick: Callable[[Combatant], object]) -> None:
        self.cursor, self._pick = Cursor(), pick
        self.browsing = False  # the arrows have taken the cursor away from whoever's turn it is

    def draw(
        self,
        game: AnyGame,
        fight: Fight[Any],
        people: Sequence[Combatant],
        turn: Combatant | None,
        width: int,
        height: int,
    ) -> list[Line]:
        if not self.browsing and turn:
            self.cursor.at = next(i for i, who in enumerate(people) if who is turn)
        window = self.cursor.window(len(people), height - 1, margin=height // 4)
        rows = [game.row(fight, people[index]) for index in window]
        roomy = width >= ROOMY
        name = min(max([5, *(cells(who.name) for who in people)]), width // 4) + 1
        side = min(max(cells(who.side) for who in people), 10) + 1 if roomy else 0
        figure = max([5, *(len(row.figure) for row in rows)])
        bar = min(max([3, *(row.gauge[1] for row in rows)]), 10 if roomy else 5)
        state = game.state_width if width < 100 else 36
        spare = width - (4 + name + side + figure + 1 + bar + 1) - state
        columns = self._column_widths(game, rows, spare)
        heads = [
            " " * 4 + pad("Who", name),
            pad("Side", side),
            pad(game.gauge_title, figure + bar + 2),
        ]
        heads += [pad(title, size) for title, size in zip(game.columns, columns, strict=False)]
        above, below = window.start, len(people) - window.stop
        more = f"{f'↑{above} ' * bool(above)}{f'↓{below} ' * bool(below)}"
        lines = [spread([Span("".join(heads) + "State", "dim")], [Span(more, "key")], width)]
        for index, row in zip(window, rows, strict=True):
            who = people[index]
            faded = "dim" if row.done or not who.standing else ""
            pointer = "▸" if who is turn else "✓" if row.done else " "
            own = "".join(pad(pad(c, n - 1), n) for c, n in zip(row.cells, columns, strict=False))
            line = [
                Span(f"{pointer} {who.letter or ' '} ", "dim" if faded else "key"),
                Span(
                    pad(pad(who.name, name - 1), name) + pad(who.side, side),
                    faded or side_role(who),
                ),
                Span(row.figure.rjust(figure) + " ", faded),
            ]
            middle = [*gauge(row, bar), Span(own, "dim")]
            status = ", ".join(status_words(game, fight, who, row))
            # The bar only repeats the figure, so it gives way to a long state.
            crowded = not roomy and not own and width_of(line + middle) + cells(status) > width
            line += [*([] if crowded else middle), Span(status, STATE_ROLES.get(who.state, ""))]
            here = index == self.cursor.at if self.browsing else who is turn
            lines.append(styled(fit(line, width), "selected" * here, partial(self._pick, who)))
        return lines

    @staticmethod
    def _column_widths(game: AnyGame, rows: list[Row], spare: int) -> list[int]:
        widths = []
        for column, title in enumerate(game.columns):
            wanted = max([len(title), *(cells(row.cells[column]) for row in rows)]) + 2
            if spare < min(wanted, 12):
                break
            widths.append(min(wanted, spare))
            spare -= widths[-1]
        return widths


def log_lines(log: Sequence[LogLine], width: int, height: int) -> list[Line]:
    """The latest that fit, newest last. A sum too long to go beside its words goes under them."""
    lines: list[Line] = []
    for entry in log:
        text = "(secret) " * entry.secret + entry.text
        words, colon, sums = text.partition(": ")
        if cells(text) < width - 1 or cells(words) > width - 3 or " = " not in sums:
            rows = list(wrap(text, width - 2) if cells(text) < width - 1 else wrap(text, width - 4))
        else:
            rows = [words + colon.strip(), *wrap(sums, width - 4)]
        lines += [[Span(("   " if n else " ") + row, entry.tone)] for n, row in enumerate(rows)]
    return lines[-height:] if height > 0 else []
