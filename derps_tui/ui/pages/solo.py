"""How a character stands: in their own scene."""

from collections.abc import Callable

from derps_tui.core.fight import Combatant
from derps_tui.core.game import Row
from derps_tui.core.view import View
from derps_tui.kit.layout import fit, paragraph
from derps_tui.kit.spans import Line, Span


def card(view: View, who: Combatant, width: int, gauge: Callable[[Row], Line]) -> list[Line]:
    """In place of a roster of one, whose single row has no room for all of it."""
    row, showing = view.row(who), view.game.showing
    health = Span(f"  {showing.gauge_title} {row.figure} ", "bold")
    top = fit([Span(f" {who.name}", "party"), health, *gauge(row)], width)
    held = [
        f"{title}: {cell}" for title, cell in zip(showing.columns, row.cells, strict=False) if cell
    ]
    status = paragraph(", ".join(view.status(who, row)), width, "warning" * (who.state != "up"))
    return [top, *status, *paragraph("; ".join(held), width, "dim")]
