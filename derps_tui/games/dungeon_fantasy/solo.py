"""Dungeon Fantasy in a character's own scene."""

from copy import copy

from derps_tui.core.actions import ADJUSTMENTS, Slot, Verb
from derps_tui.core.game import Row
from derps_tui.core.text import counted
from derps_tui.games.derps.solo import on_their_own
from derps_tui.games.dungeon_fantasy import game
from derps_tui.games.dungeon_fantasy.rules import solo
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyFight


def _row(fight: FantasyFight, who: Adventurer) -> Row:
    row = game.GAME.showing.row(fight, who)
    if who.accounts:
        row.status = [*row.status, counted(who.money or 0, "coin")]
    return row


_CAST = copy(game.GAME.verbs["cast"])
_CAST.run, _CAST.preview = solo.cast, solo.preview_cast
_DEFEND = Verb(
    "defend",
    "Roll a defence, against a weapon or against magic.",
    solo.defend,
    (Slot("magic", "flag", words=("magic",)), *ADJUSTMENTS),
    preview=solo.preview_defence,
)

GAME = on_their_own(game.GAME, _row, _CAST, _DEFEND)
