"""What the game gives the app. The tactics themselves are loaded when they are first wanted."""

from collections.abc import Callable
from typing import Any

from derps_tui.core.actions import Action
from derps_tui.core.game import Playbook
from derps_tui.core.scene import AnyScene
from derps_tui.games.derps.rules.harm import is_down_or_woken
from derps_tui.games.derps.rules.state import DerpsScene, Fighter

FEW = 12  # among more, the same situation seldom comes twice


def choose(scene: DerpsScene, who: Fighter | None) -> Action:
    from derps_tui.games.derps.tactics import deeds

    return deeds.choose(scene, who)


def playbook(scene: DerpsScene) -> Playbook:
    from derps_tui.games.derps.tactics import deeds, duel, situations

    fight = scene.fight
    if not duel.is_duel(fight) or _anyone_can_heal(scene):
        book = skirmish(scene, deeds.choose if fight.map else deeds.best_action)
        plain = not any(who.marks or who.fate for who in fight.combatants)
        plain = plain and not (fight.map and fight.map.features)
        if plain and len(fight.combatants) <= FEW and not _anyone_can_heal(scene):
            book.situation = situations.on_a_map if fight.map else situations.without_a_map
            book.shortcut = situations.MOVES if fight.map else None
        return book
    habit = "Both attack every turn with the weapon in hand. Nobody flees."
    small = all(who.strength <= duel.MOST_STRENGTH for who in fight.combatants if who.standing)
    exact = duel.solve if small else None
    return Playbook(duel.keep_weapon, habit, is_down_or_woken, exact=exact)


def _anyone_can_heal(scene: DerpsScene) -> bool:
    from derps_tui.games.derps.rules.holdings import remedies

    return any(remedies(who, scene.library) for who in scene.fight.combatants if who.fills_space)


def skirmish(scene: DerpsScene, choose: Callable[[AnyScene, Any], Action], *more: str) -> Playbook:
    from derps_tui.games.derps.tactics.prospects import PASS

    fight = scene.fight
    habits = ["Each takes the weapon and target that spare their side most harm"]
    if fight.map:
        habits.append("archers keep their distance, retreating if it pays, and the rest close in")
        habits += ["nobody opens a door"] * bool(fight.map.doors)
    habits += ["those with no good blow wake a friend"]
    habits += ["the badly hurt use what heals"] * _anyone_can_heal(scene)
    habits += more
    tactics = "; ".join(habits) + ". Nobody flees."
    cost = (2 if fight.map else 1) * (2 if more else 1)
    return Playbook(choose, tactics, is_down_or_woken, cost=cost, idle=PASS, vigour=_strength)


def _strength(who: Fighter) -> int:
    return who.strength
