"""DURPS in a character's own scene."""

from msgspec.structs import replace

from derps_tui.core.actions import ADJUSTMENTS, Slot, Verb
from derps_tui.core.solo import unopposed
from derps_tui.games.durps import game
from derps_tui.games.durps.rules import solo
from derps_tui.games.durps.rules.state import RANGES

_USUAL = game.GAME.verbs
_DEFENCE = (Slot("range", "flag", required=True, words=RANGES), *ADJUSTMENTS)
_VERBS = {
    "attack": unopposed(_USUAL["attack"], "target", solo.attack, solo.preview_blow),
    "defend": Verb("defend", "Roll a defence.", solo.defend, _DEFENCE, preview=solo.preview_blow),
    "test": unopposed(_USUAL["test"], "against", solo.test, solo.preview_test),
}

GAME = replace(game.GAME, verbs={**_USUAL, **_VERBS})
