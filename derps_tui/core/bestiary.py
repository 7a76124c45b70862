"""A pack's creatures: sheets that belong to nobody."""

from collections.abc import Iterable
from typing import Any

from derps_tui.core import shapes
from derps_tui.core.encounters import entry_label
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame


def read_creatures(game: AnyGame, library: Any, entries: Iterable[dict[str, Any]]) -> list[Any]:
    creatures = []
    for number, entry in enumerate(entries, 1):
        try:
            creature = shapes.read({"game": game.id, **entry}, game.sheet_type)
            creature.game = game.id
            game.check_sheet(creature, library)
        except Refusal as error:
            label = entry_label(entry)
            raise Refusal(f"creature {number}{f' ({label})' if label else ''}: {error}") from None
        creatures.append(creature)
    return creatures
