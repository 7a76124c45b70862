"""DeRP in a character's own scene."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from derps_tui.core.game import Row
from derps_tui.core.solo import unopposed
from derps_tui.games.derp import game
from derps_tui.games.derp.rules import solo, view
from derps_tui.games.derp.rules.conditions import LEVELS
from derps_tui.games.derp.rules.state import Actor, DerpFight


def _row(fight: DerpFight, who: Actor) -> Row:
    row = view.row(fight, who)
    gone = [*(f"{name} spent" for name in who.spent), *(f"{name} lost" for name in who.lost)]
    row.status = [*[LEVELS[who.wounds]] * bool(who.wounds), *row.status, *gone]
    return row


_USUAL = game.GAME.verbs
_RUNS: dict[str, Callable[..., None]] = {
    "act": solo.act,
    "test": partial(solo.roll, "to succeed"),
    "defend": partial(solo.roll, "to defend"),
}
_VERBS = {v: unopposed(_USUAL[v], "difficulty", run, solo.preview) for v, run in _RUNS.items()}

GAME = replace(game.GAME, verbs={**_USUAL, **_VERBS}, showing=replace(game.GAME.showing, row=_row))
