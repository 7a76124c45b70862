"""The JSON that scripts read."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from derps_tui.core import shapes
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.scene import Last, LogLine
from derps_tui.core.sheet import Sheet
from derps_tui.export.documents import health_in_words


def sheet_json(game: AnyGame, sheet: Sheet, library: Any, players: bool = False) -> dict[str, Any]:
    data = shapes.filled(sheet) | game.sheet_json(sheet, library)
    del data["id"]
    return data | {"notes": ""} if players else data


def fight_json(
    game: AnyGame,
    fight: Fight[Any],
    log: Sequence[LogLine],
    last: Last | None = None,
    players: bool = False,
) -> dict[str, Any]:
    order = [who.name for who in game.order(fight)]
    seen = [who for who in fight.combatants if not (players and who.hidden)]
    return {
        "game": fight.game,
        "name": fight.name,
        "round": fight.round,
        "phase": fight.phase,
        "turn": order[0] if order else None,
        "order": order,
        "winner": fight.winner,
        "combatants": [_combatant(game, fight, who, players) for who in seen],
        "log": [line.text for line in log if not (players and line.secret)],
        "last": to_builtins(last),
    }


def _combatant(game: AnyGame, fight: Fight[Any], who: Combatant, players: bool) -> dict[str, Any]:
    data = {
        "name": who.name,
        "side": who.side,
        "player": who.player,
        "hidden": who.hidden,
        "state": who.state,
        "conditions": [name.lower() for name in game.conditions(who)],
        "at": who.at,
    }
    if players and not who.player:
        return data | {"health": health_in_words(game.row(fight, who))}
    return data | game.combatant_json(fight, who)
