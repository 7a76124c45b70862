"""A pack's creatures: sheets that belong to nobody."""

from collections.abc import Iterable
from typing import Any

from derps_tui.core import shapes
from derps_tui.core.encounters import entry_label
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.text import find, fold


def read_creatures(game: AnyGame, library: Any, entries: Iterable[dict[str, Any]]) -> list[Any]:
    creatures = []
    for number, entry in enumerate(entries, 1):
        try:
            creature = shapes.read({"game": game.id, **entry}, game.sheet_type)
            creature.game = game.id
            game.check_sheet(creature, library)
        except Refusal as error:
            label = entry_label(shapes.respelled(entry))
            raise Refusal(f"creature {number}{f' ({label})' if label else ''}: {error}") from None
        creatures.append(creature)
    return creatures


def present_or_former(game: AnyGame, library: Any, name: str, former: list[dict[str, Any]]) -> Any:
    """The creature so named: in the bestiary, or else among the entries of packs that have gone."""
    present = game.bestiary(library)
    if fold(name) not in (fold(creature.name) for creature in present):
        for entry in reversed(former):
            if fold(str(shapes.respelled(entry).get("name"))) == fold(name):
                return read_creatures(game, library, [entry])[0]
    return find(name, present, "creature", lambda creature: creature.name, False)
