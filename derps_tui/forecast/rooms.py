"""The fight in one room of a place."""

from collections.abc import Sequence
from typing import Any

from derps_tui.core import defaults
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import NEUTRAL, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.scene import AnyScene, Scene, World
from derps_tui.forecast.simulation import QuickDice


def in_room(game: AnyGame, fight: Fight[Any], world: World, room: str) -> Fight[Any]:
    """A copy, with just the party and whoever is in that room."""
    if not game.tactics or game.tactics.enter is defaults.nothing:
        raise Refusal(f"{game.title} has no rooms.")
    scene: AnyScene = Scene(game, staged := fight.copy(), QuickDice(), world, heard=False)
    game.tactics.enter(scene, room)
    if staged.free:
        staged.round = 1
        game.turns.ready(scene)
    game.turns.advance(scene)
    return staged


def awaiting(game: AnyGame, fight: Fight[Any]) -> Sequence[str]:
    """The rooms to choose from, if there is no fight without going into one."""
    sides = {c.side for c in fight.combatants if c.state == "up" and not c.shut_away} - {NEUTRAL}
    return game.tactics.rooms(fight) if game.tactics and len(sides) < 2 else []
