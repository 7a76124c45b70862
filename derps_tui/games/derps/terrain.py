"""The map itself: its size, its walls, and what spells have put on it."""

from typing import Annotated

from msgspec import Meta, Struct

from derps_tui.core import limits
from derps_tui.core.hexes import Hex
from derps_tui.core.sheet import Name

MapSide = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]


class Feature(Struct, omit_defaults=True):
    """Something passing, such as a conjured wall or a pit. It goes when the clock says `until`."""

    name: Name
    hexes: list[str]
    until: int
    blocks: bool = False


class Map(Struct, omit_defaults=True):
    width: MapSide | None = None  # always set once the fight has begun
    height: MapSide | None = None
    walls: list[str] = []
    features: list[Feature] = []

    @property
    def size(self) -> tuple[int, int]:
        return self.width or 0, self.height or 0

    def holds(self, place: Hex) -> bool:
        return 0 <= place[0] < (self.width or 0) and 0 <= place[1] < (self.height or 0)
