"""What the game gives the app. The tactics themselves are loaded when they are first wanted."""

from collections.abc import Callable
from typing import Any

from derps_tui.core.actions import Action
from derps_tui.core.game import Playbook
from derps_tui.core.scene import AnyScene
from derps_tui.games.derps.rules.harm import is_down_or_woken
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter


def choose(scene: DerpsScene, who: Fighter | None) -> Action:
    from derps_tui.games.derps.tactics import deeds

    return deeds.choose(scene, who)


def playbook(fight: DerpsFight) -> Playbook:
    from derps_tui.games.derps.tactics import deeds, duel

    if not duel.is_duel(fight):
        return skirmish(fight, deeds.choose if fight.map else deeds.best_action)
    habit = "Both attack every turn with the weapon in hand. Nobody flees."
    small = all(who.strength <= duel.MOST_STRENGTH for who in fight.combatants if who.standing)
    exact = duel.solve if small else None
    return Playbook(duel.keep_weapon, habit, is_down_or_woken, exact=exact)


def skirmish(fight: DerpsFight, choose: Callable[[AnyScene, Any], Action], *more: str) -> Playbook:
    from derps_tui.games.derps.tactics.prospects import PASS

    habits = ["Each takes the weapon and target that spare their side most harm"]
    if fight.map:
        habits.append("archers keep their distance, retreating if it pays, and the rest close in")
        habits += ["nobody opens a door"] * bool(fight.map.doors)
    habits += ["those with no good blow wake a friend"]
    habits += ["the badly hurt use what heals"] * any(who.equipment for who in fight.combatants)
    habits += more
    tactics = "; ".join(habits) + ". Nobody flees."
    cost = (2 if fight.map else 1) * (2 if more else 1)
    return Playbook(choose, tactics, is_down_or_woken, cost=cost, idle=PASS)
