"""The cursor of a menu that asks for a hex."""

from contextlib import suppress
from functools import partial

from derps_tui.core.errors import Refusal
from derps_tui.core.hexes import Hex, hex_at, hex_name
from derps_tui.core.menu import Offer
from derps_tui.games.derps.hex_menus import HexPick
from derps_tui.games.derps.terrain import Map
from derps_tui.ui.page import Page


def open_pick(page: Page, field: Map) -> HexPick | None:
    """That of the menu on top, with its cursor following what has been typed."""
    if not (page.prompts and isinstance(pick := page.prompts[-1].menu.board, HexPick)):
        return None
    if typed := page.prompts[-1].field:
        with suppress(Refusal):
            if field.holds(place := hex_at(typed.text.strip())):
                pick.at = place
    return pick


def point(page: Page, pick: HexPick, place: Hex) -> None:
    if pick.again:
        page.shell.choose(Offer("", "", partial(pick.again, place), stay=True), page)
    elif typed := page.prompts[-1].field:
        typed.set(hex_name(place))
        pick.at, typed.suggested = place, True


def confirm(page: Page) -> None:
    """As Enter would."""
    if offer := page.prompts[-1].key("enter", page.prompts.clear):
        page.shell.choose(offer, page)
