"""A game as a seat sees it: the order and the foes' health are the host's word."""

from typing import Any, cast

from msgspec import structs

from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.lines import Row, Section
from derps_tui.games import game_named
from derps_tui.play.table.messages import Sight

THIRDS = {"unhurt": 3, "hurt": 2, "badly hurt": 1}


class SeenGame:
    def __init__(self, sight: Sight) -> None:
        self._game, self._sight = game_named(sight.fight["game"]), sight

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def order(self, fight: Fight[Any]) -> list[Combatant]:
        return _with_ids(fight, self._sight.order)

    def turn(self, fight: Fight[Any]) -> Combatant | None:
        return fight.with_id(self._sight.order[0]) if self._sight.order else None

    def lineup(self, fight: Fight[Any]) -> list[Combatant]:
        return _with_ids(fight, self._sight.lineup)

    def row(self, fight: Fight[Any], who: Combatant) -> Row:
        row = self._game.row(fight, who)
        if (words := self._sight.health.get(who.id)) is None:
            return row
        blank = [""] * len(row.cells)
        return structs.replace(row, gauge=(THIRDS.get(words, 0), 3), figure=words, cells=blank)

    def details(self, fight: Fight[Any], who: Combatant) -> list[Section]:
        return [] if who.id in self._sight.health else self._game.details(fight, who)


def _with_ids(fight: Fight[Any], ids: list[int]) -> list[Combatant]:
    people = {who.id: who for who in fight.combatants}
    return [people[number] for number in ids if number in people]


def seen_game(sight: Sight) -> AnyGame:
    return cast(AnyGame, SeenGame(sight))
