"""The JSON that scripts read."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from derps_tui.core import shapes
from derps_tui.core.fight import Combatant
from derps_tui.core.game import AnyGame
from derps_tui.core.log import Told
from derps_tui.core.scene import Last
from derps_tui.core.sheet import Sheet
from derps_tui.core.view import PlayersView, View


def sheet_json(game: AnyGame, sheet: Sheet, library: Any, players: bool = False) -> dict[str, Any]:
    data = shapes.filled(sheet) | game.characters.json(sheet, library)
    data = {key: value for key, value in data.items() if key not in ("id", "paid")}
    return data | {"notes": ""} if players else data


def fight_json(view: View, log: Sequence[Told], last: Last | None = None) -> dict[str, Any]:
    fight, order = view.fight, [who.name for who in view.order]
    return {
        "game": fight.game,
        "name": fight.name,
        "round": fight.round,
        "phase": fight.phase,
        "turn": order[0] if order else None,
        "order": order,
        "waiting": [who.name for who in view.waiting],
        "winner": fight.winner,
        "seconds": fight.clock * view.game.turns.seconds_per_round,
        "place": fight.place,
        **view.game.showing.fight_json(fight),
        "combatants": [_combatant(view, who) for who in fight.combatants],
        "log": [line.text for line in log],
        "last": to_builtins(last),
    }


def _combatant(view: View, who: Combatant) -> dict[str, Any]:
    data = {
        "name": who.name,
        "side": who.side,
        "player": who.player,
        "hidden": who.hidden,
        "state": who.state,
        "conditions": [name.lower() for name in view.game.harm.conditions(who)],
        "at": who.at,
    }
    if isinstance(view, PlayersView) and not view.knows(who):
        return data | {"health": view.health[who.id]}
    return data | view.game.showing.json(view.fight, who)
