"""The hex map's place in the tracker. A fight without a map loads none of the drawing."""

from functools import cached_property
from typing import TYPE_CHECKING

from derps_tui.core.lines import Line
from derps_tui.core.menu import Offer
from derps_tui.ui.boards import Board

if TYPE_CHECKING:
    from derps_tui.ui.hexes.live import LiveMap


class GameBoard(Board):
    @cached_property
    def _live(self) -> "LiveMap":
        from derps_tui.ui.hexes.live import LiveMap

        return LiveMap(self.tracker)

    @property
    def _mapped(self) -> bool:
        fight = self.tracker.session.fight
        return bool(getattr(fight, "map", None)) and not fight.over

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
        return [Offer("M", "map", "map on", "put this fight on a hex map")]
