"""DeRP's keys, menus, board and pages."""

from derps_tui.controls.screens import Screens
from derps_tui.games.derp.screens import board, keys, sheet_menus
from derps_tui.games.derp.screens.board import StagesBoard

SCREENS = Screens(
    offers=keys.offers,
    combatant_offers=sheet_menus.combatant_offers,
    stranger=sheet_menus.stranger,
    board=StagesBoard,
    edits=sheet_menus.edits,
    sheet_offers=sheet_menus.offers,
    question=sheet_menus.wizard_menu,
    encounter_offers=board.encounter_offers,
    settings_offers=sheet_menus.settings_offers,
)
