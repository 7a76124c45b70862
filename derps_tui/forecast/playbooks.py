"""What a forecast assumes about each game: who plays the turns, and what counts as a fall."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.scene import Scene

DOWN = ("unconscious", "defeated", "dead")


def is_down(before: Any, after: Any) -> bool:
    return after.state in DOWN


def is_down_or_woken(before: Any, after: Any) -> bool:
    """In DERPS, whoever has been brought to Strength 1 fell, though they may be up again."""
    return after.state in DOWN or (
        after.strength == 1 and (before.strength > 1 or before.state in DOWN)
    )


class Playbook(Struct):
    play: Callable[[Scene[Any], Any], None]
    tactics: str
    fell: Callable[[Any, Any], bool] = is_down
    aftermath: Callable[[Scene[Any]], None] | None = None
    cost: int = 1  # of one turn, beside a turn of DERPS without a map


def can_forecast(game: AnyGame) -> bool:
    return game.id != "derp"


def check_forecastable(game: AnyGame) -> None:
    if not can_forecast(game):
        raise Refusal(
            "DeRP has no damage rule, so its fights cannot be forecast. "
            "In a fight, `odds COMMAND` gives the exact chance of any roll."
        )


def playbook_for(game: AnyGame, fight: Fight[Any]) -> Playbook:
    return _derps(game, fight) if game.admits("derps") else _durps(game)


def _derps(game: AnyGame, fight: Any) -> Playbook:
    habits = ["Each takes the weapon and target likeliest to fell a foe"]
    if fight.map:
        habits.append("archers keep their distance and the rest close in")
    habits.append("those with no good blow wake a friend")
    if any(who.levels for who in fight.combatants):
        habits.append("Adepts cast Sleep and Bend Fate, but no other spell")
    tactics = "; ".join(habits) + ". Nobody flees."
    return Playbook(game.play_turn, tactics, is_down_or_woken, cost=3 if fight.map else 1)


def _durps(game: AnyGame) -> Playbook:
    tactics = (
        "Each attacks the free foe, at the range, that gives the best edge, or else supports an "
        "ally. The defeated roll for their fate. Nobody flees."
    )
    return Playbook(game.play_turn, tactics, aftermath=_roll_fates, cost=2)


def _roll_fates(scene: Scene[Any]) -> None:
    from derps_tui.games.durps import harm

    for who in scene.fight.combatants:
        if harm.awaits_fate(who):
            harm.fate(scene, who, None)
