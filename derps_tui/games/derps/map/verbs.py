"""The verbs of the map."""

from collections.abc import Callable
from functools import partial

from derps_tui.core.actions import Slot, Verb
from derps_tui.core.later import later
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.rules.state import DerpsScene


def _rule(path: str) -> Callable[..., None]:
    return later(f"games.derps.map.{path}")


def _sizes(*_: object) -> list[str]:
    return ["on", "off", "12 by 8"]


def _doors(scene: DerpsScene, _: object) -> list[str]:
    field = (rooms.for_players(scene.fight) if scene.seat else scene.fight).map
    return [door.at for door in field.each_door()] if field else []


_MOVE = (Slot("hex", "name"), Slot("to", "who", "to"), Slot("toward", "who", "toward"))
_HEXES = [Slot("hexes", "names", required=True)]
_SIZE = [Slot("size", "name", required=True, choices=_sizes)]
_DOOR = [Slot("hex", "name", required=True, choices=_doors)]
_NEW_DOOR = [
    Slot("hex", "name", required=True),
    *(Slot(word, "flag", words=(word,)) for word in ("locked", "secret")),
]
_mapping = partial(Verb, subject="none", fiat=True)
_move, _set_lock = later("games.derps.rules.movement:move"), _rule("doors:set_lock")

VERBS = [
    Verb("move", "Walk, run or retreat.", _move, _MOVE, "turn", free=True, several=True),
    Verb("open", "Open a door.", _rule("doors:open_door"), _DOOR, "named"),
    Verb("close", "Close a door.", _rule("doors:close_door"), _DOOR, "named"),
    _mapping("lock", "Close and lock a door.", partial(_set_lock, True), _DOOR),
    _mapping("unlock", "Unlock a door.", partial(_set_lock, False), _DOOR),
    _mapping("door", "Make a door, or change one.", _rule("doors:make_door"), _NEW_DOOR),
    _mapping("wall", "Put up walls: F1, or a line, F1-F6.", _rule("placement:wall"), _HEXES),
    _mapping("unwall", "Clear walls, doors and pits.", _rule("placement:unwall"), _HEXES),
    _mapping(
        "map",
        "Add, resize or remove the map: on, 12 by 8, or off.",
        _rule("placement:set_map"),
        _SIZE,
    ),
]
