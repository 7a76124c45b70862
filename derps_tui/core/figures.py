"""Figures that follow a sheet, but which the referee may `set` for a while."""

from derps_tui.core.changes import Fields
from derps_tui.core.fight import Combatant


def agree(who: Combatant, figures: Fields) -> None:
    """Count from these from now on. Any that differ from the sheet's go back at the next look."""
    if who.arrived:
        who.arrived = who.arrived | figures
