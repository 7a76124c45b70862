"""The games. Each package has `ABOUT`, `game.GAME` and `screens.SCREENS`, loaded when used.

With `solo.GAME` and `screens.solo.SCREENS` too, it plays by those in a character's own scene.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from derps_tui.core.about import About
from derps_tui.core.fight import Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.text import find, fold

if TYPE_CHECKING:
    from derps_tui.controls.screens import AnyScreens

GAMES = {
    "derps": "derps_tui.games.derps",
    "dungeon-fantasy": "derps_tui.games.dungeon_fantasy",
    "durps": "derps_tui.games.durps",
    "derp": "derps_tui.games.derp",
}
_SOLO: dict[str, AnyGame] = {}  # those loaded so far


def game_id(name: str) -> str:
    return fold(name).replace(" ", "-").replace("_", "-")


def about_each() -> list[About]:
    return [import_module(package).ABOUT for package in GAMES.values()]


@cache
def game_named(name: str) -> AnyGame:
    known = find(game_id(name), GAMES, "game", prefix=False)
    return cast(AnyGame, import_module(f"{GAMES[known]}.game").GAME)


def game_of(fight: Fight[Any]) -> AnyGame:
    return game_for(fight.game, fight.kind)


def game_for(name: str, kind_of_scene: str | None) -> AnyGame:
    game = game_named(name)
    if kind_of_scene == "solo":
        from importlib.util import find_spec

        if find_spec(module := f"{GAMES[game.id]}.solo"):
            game = _SOLO[game.id] = import_module(module).GAME
    return game


def screens_of(game: AnyGame) -> "AnyScreens":
    module = "screens.solo" if game is _SOLO.get(game.id) else "screens"
    return cast("AnyScreens", import_module(f"{GAMES[game.id]}.{module}").SCREENS)
