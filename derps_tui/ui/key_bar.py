"""The keys that work now, along the bottom of the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Offer
from derps_tui.ui.layout import cells, fit, key_name


def key_bar(
    offers: Sequence[Offer],
    press: Callable[[str], object],
    width: int,
    most_rows: int,
    with_help: bool = True,
) -> list[Line]:
    """As many as fit, in order. Help keeps the last place, and lists the rest."""

    def entry(key: str, label: str) -> Line:
        click = partial(press, key)
        return [Span(" " + key_name(key), "key bar", click), Span(f" {label} ", "bar", click)]

    help_width = len(" ? help ") * with_help
    rows: list[Line] = [[] for _ in range(most_rows)]
    room = [width] * (most_rows - 1) + [width - help_width]
    seen = {"", "?"}
    for offer in offers:
        # Enter is on the bar only when marked so: otherwise the page shows what it does.
        if offer.key in seen or (offer.key == "enter" and not offer.bar):
            continue
        seen.add(offer.key)
        size = len(key_name(offer.key)) + cells(offer.label) + 3
        if (row := next((n for n, free in enumerate(room) if size <= free), None)) is not None:
            rows[row] += entry(offer.key, offer.label)
            room[row] -= size
    while len(rows) > 1 and not rows[-1] and room[len(rows) - 2] >= help_width:
        rows.pop()
    last = [*fit(rows.pop(), width - help_width, "bar"), *(entry("?", "help") if with_help else [])]
    return [*(fit(row, width, "bar") for row in rows), last]
