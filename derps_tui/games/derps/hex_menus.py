"""Menus that ask for a hex. On the map, the arrows and the mouse answer them too."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from derps_tui.core.hexes import Hex, hex_at, hex_name
from derps_tui.core.menu import Menu, Offer, Reply


class HexPick(Struct):
    """`Menu.board`: the menu has a cursor on the map. Without `again`, its field names the hex."""

    at: Hex  # the cursor
    shape: Callable[[Hex], Iterable[Hex]] | None = None  # what to light up for a cursor's place
    again: Callable[[Hex], Menu] | None = None  # the same menu with the cursor elsewhere
    moving: bool = False  # it picks where whoever's turn it is will move to


def hex_menu(
    title: str,
    start: str,
    then: Callable[[str], Reply],
    hint: Callable[[str], str] | None = None,
    shape: Callable[[Hex], Iterable[Hex]] | None = None,
    moving: bool = False,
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
        board=HexPick(hex_at(start), shape, moving=moving),
    )


def cursor_keys(
    at: Hex, again: Callable[[Hex], Menu], stops: Callable[[], Iterable[Hex]]
) -> list[Offer]:
    """For the key bar of a menu with a cursor: the arrows, and Tab to go round `stops`."""
    return [
        Offer("←↑↓→", "cursor", lambda: again(at), "or click a hex", stay=True),
        Offer("tab", "next", lambda: again(following(at, stops())), "jump to someone", stay=True),
    ]


def following(at: Hex, stops: Iterable[Hex]) -> Hex:
    places = list(dict.fromkeys(stops)) or [at]
    return places[(places.index(at) + 1) % len(places) if at in places else 0]
