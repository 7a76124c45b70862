"""The map's part of the fight language."""

from derps_tui.core.language import Slot, Verb
from derps_tui.games.derps import landscaping, movement

_MOVE = (Slot("hex", "name"), Slot("to", "who", "to"), Slot("toward", "who", "toward"))
_HEXES = [Slot("hexes", "names", required=True)]
_SIZE = [Slot("size", "name", required=True, choices=lambda *_: ("on", "off", "12 by 8"))]

VERBS = [
    Verb("move", "Walk, run or retreat.", movement.move, _MOVE, "turn"),
    Verb(
        "wall", "Put up walls: F1, or a line, F1-F6.", landscaping.wall, _HEXES, "none", fiat=True
    ),
    Verb("unwall", "Clear walls and pits.", landscaping.unwall, _HEXES, "none", fiat=True),
    Verb(
        "map",
        "Add, resize or remove the map: on, 12 by 8, or off.",
        landscaping.set_map,
        _SIZE,
        "none",
        fiat=True,
    ),
]
