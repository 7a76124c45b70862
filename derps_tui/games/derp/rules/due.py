"""The rolls that DeRP waits for: initiative, and a survival check."""

from derps_tui.core.actions import Due, act
from derps_tui.core.questions import Die
from derps_tui.games.derp.rules import harm, turns
from derps_tui.games.derp.rules.conditions import MORTAL
from derps_tui.games.derp.rules.state import DerpFight


def due(fight: DerpFight) -> list[Due]:
    if fight.phase == "initiative":
        dice = [Die(who.id, "for initiative", 6, 2) for who in turns.rollers(fight)]
        return [Due(act("initiative"), dice)] if dice else []
    if (who := turns.current(fight)) and harm.due(fight, who):
        danger = "a mortal wound" if who.wounds == MORTAL else "bleeding"
        return [Due(act("check", who), [Die(who.id, f"against {danger}", 6, 2)], who.player)]
    return []
