"""The screens of DERPS: a sheet's keys, and the hex map, whose drawing is loaded when needed."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, cast

from derps_tui.controls.screens import (
    AnyScreens,
    Board,
    Building,
    Change,
    Inventory,
    Screens,
    Workshop,
    edit_list,
    edit_number,
)
from derps_tui.core.actions import act
from derps_tui.games.derps.character.sheet import DerpsSheet, improve, options
from derps_tui.games.derps.game import GAME
from derps_tui.games.derps.rules.gear import Armor, Equipment, Thing, Weapon
from derps_tui.games.derps.rules.state import DerpsFight
from derps_tui.games.derps.screens.keys import combatant_offers, offers, stranger
from derps_tui.games.derps.screens.looting import looting
from derps_tui.games.derps.tables.library import DerpsLibrary
from derps_tui.kit.menu import Menu, Offer, Visit
from derps_tui.kit.spans import Line

if TYPE_CHECKING:
    from derps_tui.games.derps.screens.hexes.live import LiveMap


def encounter_offers(building: Building) -> list[Offer]:
    def editor() -> Visit:
        from derps_tui.games.derps.screens.map_editor import MapEditor

        return Visit(partial(MapEditor, builder=building))

    return [Offer("m", "map", editor, "size, walls and who starts where", bar=True)]


class HexBoard(Board):
    fills = True

    @cached_property
    def _live(self) -> "LiveMap":
        from derps_tui.games.derps.screens.hexes.live import LiveMap

        return LiveMap(self.tracker)

    @property
    def _mapped(self) -> bool:
        fight = cast(DerpsFight, self.tracker.view.fight)
        return bool(fight.map) and not fight.over

    def width(self, available: int) -> int:
        return self._live.width(available) if self._mapped else 0

    def height(self) -> int:
        return self._live.height() if self._mapped else 0

    def draw(self, width: int, height: int) -> list[Line]:
        return self._live.draw(width, height)

    def key(self, key: str) -> bool:
        return self._mapped and self._live.key(key)

    def release(self, click: object) -> None:
        if self._mapped:
            self._live.release(click)

    def offers(self) -> list[Offer]:
        if self._mapped:
            return self._live.offers()
        return [Offer("M", "map", act("map", size="on"), "put this fight on a hex map")]


def inventory() -> Inventory:
    from derps_tui.games.derps.screens.inventory import INVENTORY

    return INVENTORY


def followed_by(change: Change, after: Callable[[Any], object]) -> Change:
    """Like `change`, with one more thing done to the sheet before it is saved."""

    def both(edit: Callable[[Any], object], sheet: DerpsSheet) -> object:
        said = edit(sheet)
        after(sheet)
        return said

    return lambda edit: change(partial(both, edit))


def core_fields(sheet: DerpsSheet, library: DerpsLibrary, change: Change) -> list[Offer]:
    change = followed_by(change, library.keep_copies)

    def gear(label: str, field: str, rows: Callable[[], Iterable[Any]], kind: type[Thing]) -> Offer:
        def invent(name: str, add: Callable[[Any], None]) -> Menu:
            from derps_tui.games.derps.screens import inventing

            return inventing.form(kind(name), add)

        return edit_list(label, field, sheet, change, lambda: options(rows()), invent)

    return [
        edit_number("Strength", "strength", sheet, change, 1),
        edit_number("Victory Points", "vp", sheet, change),
        gear("Weapons", "weapons", library.arms, Weapon),
        gear("Armour", "armor", lambda: library.armor, Armor),
        gear("Equipment", "equipment", lambda: library.equipment, Equipment),
        edit_number("Money", "money", sheet, change),
        edit_number("Extra speed", "speed", sheet, change),
        edit_number("Speed multiplier", "speed_multiplier", sheet, change, 1),
    ]


def sheet_offers(sheet: DerpsSheet, workshop: Workshop, change: Change) -> list[Offer]:
    advance = partial(change, lambda sheet: improve(sheet, ["strength"], workshop.library(GAME)))
    return [Offer("a", "advance", advance, f"+1 Strength for {sheet.strength} VP", bar=True)]


SCREENS: AnyScreens = Screens(
    offers=offers,
    combatant_offers=combatant_offers,
    stranger=stranger,
    board=HexBoard,
    inventory=inventory,
    looting=looting,
    edits=lambda sheet, workshop, change: core_fields(sheet, workshop.library(GAME), change),
    sheet_offers=sheet_offers,
    encounter_offers=encounter_offers,
)
