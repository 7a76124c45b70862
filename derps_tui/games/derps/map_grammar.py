"""The map's part of the fight language."""

from derps_tui.core.language import Slot, Verb
from derps_tui.games.derps import movement

_MOVE = (Slot("hex", "name"), Slot("to", "who", "to"), Slot("toward", "who", "toward"))

VERBS = [Verb("move", "Walk, run or retreat.", movement.move, _MOVE, "turn")]
