"""A fight as one viewer may see it. Screens, exports and seats all draw from a `View`.

The players' view is built from a copy of the fight that holds only what is declared `PUBLIC`. The
hidden are left out of it, and the rest are numbered afresh, so that no gap shows.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, convert, structs, to_builtins

from derps_tui.core.changes import only
from derps_tui.core.clock import time_left
from derps_tui.core.documents import Section, prose
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame, Row
from derps_tui.core.log import Viewer

THIRDS = {"unhurt": 3, "hurt": 2, "badly hurt": 1}
# Not even of a player's character, or with the numbers shown.
_NEVER = {"kind", "notes", "seat", "arrived", "sheet", "sheet_id", "overridden", "unseen"}
_NEVER |= {"handle"}


class Published(Struct):
    """The players' view as plain data. What takes the NPCs' figures to work out is given."""

    fight: dict[str, Any]
    order: list[int]
    lineup: list[int]
    health: dict[int, str]  # in words, for those whose figures are left out
    numbers: bool
    waiting: dict[int, str] = {}


class View:
    """The referee's."""

    viewer = Viewer.REFEREE

    def __init__(self, game: AnyGame, fight: Fight[Any]) -> None:
        self.game, self.fight = game, fight

    @cached_property
    def turn(self) -> Combatant | None:
        return self.game.turn(self.fight)

    @cached_property
    def order(self) -> list[Combatant]:
        return [] if self.fight.free else self.game.turns.order(self.fight)

    @cached_property
    def lineup(self) -> list[Combatant]:
        return self.game.showing.lineup(self.fight)

    @cached_property
    def decided(self) -> bool:
        return not self.fight.free and self.game.turns.decided(self.fight)

    @cached_property
    def owing(self) -> dict[int, str]:
        """By id, those who owe a die in this phase, and which."""
        return {die.who: die.name for die, _ in reversed(self.game.owed(self.fight))}

    @property
    def waiting(self) -> list[Combatant]:
        return [who for who in self.fight.combatants if who.id in self.owing]

    def knows(self, who: Combatant) -> bool:
        """Whether the viewer has their figures."""
        return True

    def row(self, who: Combatant) -> Row:
        return self.game.showing.row(self.fight, who)

    def status(self, who: Combatant, row: Row) -> list[str]:
        words = ["hidden"] * who.hidden + [who.state] * (who.state != "up") + list(row.status)
        for mark in who.marks:
            left = time_left(self.fight, mark, self.game.turns.seconds_per_round)
            words.append(f"{mark.name} ({left})" if left else mark.name)
        return words

    def details(self, who: Combatant) -> list[Section]:
        return self.game.showing.details(self.fight, who) if self.knows(who) else []

    def notes(self, people: Sequence[Combatant]) -> list[Section]:
        """The room's, these people's, and the place's. Copies of one creature share theirs."""
        theirs = dict.fromkeys((who.kind or who.name, who.notes) for who in people if who.notes)
        sections = [*self.game.showing.here(self.fight), *(prose(*about) for about in theirs)]
        sections.append(prose(self.fight.place or self.fight.name, self.fight.notes))
        return [section for section in sections if section.facts]

    def survey(self) -> Sequence[Section]:
        return self.game.showing.survey(self.fight, self.turn)

    def picture(self) -> Sequence[str]:
        return self.game.showing.picture(self.fight, self.turn)


class PlayersView(View):
    def __init__(self, game: AnyGame, published: Published) -> None:
        super().__init__(game, convert(published.fight, game.turns.fight_type, str_keys=True))
        people = {who.id: who for who in self.fight.combatants}
        self.viewer = Viewer.PLAYERS_WITH_NUMBERS if published.numbers else Viewer.PLAYERS
        self.order = [people[number] for number in published.order]
        self.lineup = [people[number] for number in published.lineup]
        self.turn = next(iter(self.order), None)
        self.health, self.owing = published.health, published.waiting

    def knows(self, who: Combatant) -> bool:
        return who.id not in self.health

    def row(self, who: Combatant) -> Row:
        row = super().row(who)
        if self.knows(who):
            return row
        words, blank = self.health[who.id], [""] * len(row.cells)
        return structs.replace(row, gauge=(THIRDS.get(words, 0), 3), figure=words, cells=blank)


def view_for(game: AnyGame, fight: Fight[Any], viewer: Viewer) -> View:
    referee = viewer is Viewer.REFEREE
    return View(game, fight) if referee else PlayersView(game, publish(game, fight, viewer))


def public_ids(fight: Fight[Any]) -> dict[int, int]:
    seen = (who for who in fight.combatants if not who.hidden)
    return {who.id: number for number, who in enumerate(seen, 1)}


def publish(game: AnyGame, fight: Fight[Any], viewer: Viewer) -> Published:
    fight = game.showing.for_players(fight)
    whole, ids = View(game, fight), public_ids(fight)
    numbers = viewer is Viewer.PLAYERS_WITH_NUMBERS
    people, health = [], {}
    for who in (who for who in fight.combatants if not who.hidden):
        fields = to_builtins(who, str_keys=True)
        if who.marks and not numbers:  # a condition's detail is worked out from its caster's Level
            fields["marks"] = [
                {"name": mark.name, "until": None if mark.veil else mark.until}
                for mark in who.marks
                if mark.veil != "all"
            ]
        if numbers or who.player:
            people.append(only(fields, fields.keys() - _NEVER))
            continue
        people.append(only(fields, who.PUBLIC))
        left, most = whole.row(who).gauge
        words = "unhurt" if left >= most else "hurt" if 2 * left > most else "badly hurt"
        health[ids[who.id]] = words if who.state == "up" else ""
    fields = only(to_builtins(structs.replace(fight, combatants=[]), str_keys=True), fight.PUBLIC)
    return Published(
        _renumbered(fields | {"combatants": people}, fight, ids),
        [ids[who.id] for who in whole.order if who.id in ids],
        [ids[who.id] for who in whole.lineup if who.id in ids],
        health,
        numbers,
        {
            ids[die.who]: die.name if due.public else "a die"
            for die, due in reversed(game.owed(fight))
            if die.who in ids and not due.secret
        },
    )


def _renumbered(value: Any, fight: Fight[Any], ids: dict[int, int], is_id: bool = False) -> Any:
    if isinstance(value, dict):
        return {
            name: _renumbered(part, fight, ids, name in fight.REFERENCES)
            for name, part in value.items()
            if name not in fight.WITHHELD
        }
    if isinstance(value, list | tuple):
        return [_renumbered(item, fight, ids, is_id) for item in value]
    return ids.get(value, 0) if is_id and isinstance(value, int) else value
