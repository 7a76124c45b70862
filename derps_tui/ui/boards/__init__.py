"""What a game draws beside the order: a map, pairs or stages."""

from importlib import import_module
from typing import TYPE_CHECKING

from derps_tui.core.lines import Line
from derps_tui.core.menu import Menu, Offer

if TYPE_CHECKING:
    from derps_tui.ui.pages.tracker import Tracker

# Each game's module here, which has a `Board` subclass called `GameBoard`.
MODULES = {"derps": "hexmap", "dungeon-fantasy": "hexmap", "durps": "pairs", "derp": "stages"}


class Board:
    def __init__(self, tracker: "Tracker") -> None:
        self.tracker = tracker

    def width(self, available: int) -> int:
        """0 while there is nothing to draw."""
        return 0

    def height(self) -> int:
        """The rows that it would like."""
        return 0

    def draw(self, width: int, height: int) -> list[Line]:
        return []

    def key(self, key: str) -> bool:
        """The first look at every key. Says whether it was taken."""
        return False

    def release(self, click: object) -> None:
        """The mouse button came up: the end of a drag."""

    def offers(self) -> list[Offer]:
        return []

    def explain_menu(self, menu: Menu, width: int) -> list[Line]:
        return []


def board_for(tracker: "Tracker", game: str) -> Board:
    kind: type[Board] = import_module(f"{__name__}.{MODULES[game]}").GameBoard
    return kind(tracker)
