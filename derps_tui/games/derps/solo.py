"""DERPS in a character's own scene."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from derps_tui.core.actions import ADJUSTMENTS, Verb
from derps_tui.core.game import AnyGame, Row
from derps_tui.core.solo import unopposed
from derps_tui.games.derps import game
from derps_tui.games.derps.rules import solo
from derps_tui.games.derps.rules.state import DerpsFight, Fighter


def _row(usual: Callable[[Any, Any], Row], fight: DerpsFight, who: Fighter) -> Row:
    row = usual(fight, who)
    if who.accounts:
        row.status = [*row.status, f"{who.vp} VP"]
    return row


def on_their_own(usual: AnyGame, row: Callable[[Any, Any], Row], *own: Verb) -> AnyGame:
    attack, test = usual.verbs["attack"], usual.verbs["test"]
    verbs = [
        unopposed(attack, "target", solo.attack, solo.preview_attack),
        unopposed(test, "difficulty", solo.test, solo.preview_test),
        Verb("defend", "Roll a defence.", solo.defend, ADJUSTMENTS, preview=solo.preview_defence),
        *own,
    ]
    showing = replace(usual.showing, row=partial(_row, row))
    return replace(usual, verbs={**usual.verbs, **{v.name: v for v in verbs}}, showing=showing)


GAME = on_their_own(game.GAME, game.GAME.showing.row)
