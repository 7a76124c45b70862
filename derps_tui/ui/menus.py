"""Menus that several pages open."""

from collections.abc import Callable
from functools import partial

from derps_tui.core.menu import Menu, Offer, Reply
from derps_tui.games import GAMES


def game_menu(title: str, then: Callable[[str], Reply]) -> Menu:
    offers = [
        Offer(str(number), listing.title, partial(then, game), listing.line)
        for number, (game, listing) in enumerate(GAMES.items(), 1)
    ]
    return Menu(title, offers, tall=True)
