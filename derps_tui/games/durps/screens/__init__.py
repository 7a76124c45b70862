"""DURPS's keys, menus and board."""

from derps_tui.controls.screens import AnyScreens, Screens
from derps_tui.games.durps.screens import keys, sheet_menus
from derps_tui.games.durps.screens.board import PairsBoard

SCREENS: AnyScreens = Screens(
    offers=keys.offers,
    closing_offers=keys.fate_offers,
    combatant_offers=keys.combatant_offers,
    stranger=keys.stranger,
    board=PairsBoard,
    edits=sheet_menus.edits,
    sheet_offers=sheet_menus.offers,
    settings_offers=sheet_menus.settings_offers,
)
