"""Menus that several pages open."""

import os
from collections import Counter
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
from derps_tui.ui.shell import Shell

SHEETS_SAMPLED = 20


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


def game_menu(shell: Shell, title: str, then: Callable[[str], Reply]) -> Menu:
    """The cursor starts on the game last picked, or else on the one that the campaign plays."""

    def pick(game: str) -> Reply:
        shell.last_game = game
        return then(game)

    sheets = shell.campaign.sheets
    played = Counter(sheets.card(path).game for path in sheets.paths()[:SHEETS_SAMPLED])
    likely = shell.last_game or max(GAMES, key=lambda game: played[game])
    offers = [
        Offer(str(number), listing.title, partial(pick, game), listing.line)
        for number, (game, listing) in enumerate(GAMES.items(), 1)
    ]
    return Menu(title, offers, tall=True, cursor=list(GAMES).index(likely))
