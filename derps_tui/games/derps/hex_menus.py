"""Menus that ask for a hex. On the map, the arrows and the mouse answer them too."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from derps_tui.core.hexes import Hex, hex_at, hex_name
from derps_tui.core.menu import Menu, Reply


class HexPick(Struct):
    """`Menu.board` for a field that holds the name of a hex."""

    at: Hex  # the cursor
    shape: Callable[[Hex], Iterable[Hex]] | None = None  # what to light up for a cursor's place


def hex_menu(
    title: str,
    start: str,
    then: Callable[[str], Reply],
    hint: Callable[[str], str] | None = None,
    shape: Callable[[Hex], Iterable[Hex]] | None = None,
) -> Menu:
    def named(text: str) -> str:
        return hex_name(hex_at(text))

    def help_with(text: str) -> str:
        place = named(text)
        return hint(place) if hint else "Use the arrows, click a hex, or type its name."

    return Menu(
        title,
        typed=lambda text: then(named(text)),
        text=start,
        hint=help_with,
        board=HexPick(hex_at(start), shape),
    )
