"""Menus that several pages open."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.core.menu import Menu, Offer, Reply
from derps_tui.core.text import clean
from derps_tui.games import GAMES
from derps_tui.storage import files
from derps_tui.storage.paths import typed_path


def path_menu(title: str, then: Callable[[Path], Reply]) -> Menu:
    def complete(typed: str) -> list[tuple[int, str]]:
        folder, start = os.path.split(typed)
        with suppress(Refusal):
            here = typed_path(folder)
            names = sorted(name for name in files.names_in(here) if name.startswith(start))
            ends = [clean(name) + os.sep * os.path.isdir(here / name) for name in names[:50]]  # noqa: PTH112
            return [(len(typed) - len(start), ending) for ending in ends]
        return []

    def chosen(typed: str) -> Reply:
        # A file dropped on a terminal arrives in quotes.
        return then(typed_path(typed.strip("'\"")))

    return Menu(title, typed=chosen, complete=complete)


def game_menu(title: str, then: Callable[[str], Reply]) -> Menu:
    offers = [
        Offer(str(number), listing.title, partial(then, game), listing.line)
        for number, (game, listing) in enumerate(GAMES.items(), 1)
    ]
    return Menu(title, offers, tall=True)
