"""A table of gear, whose rows a sheet may hold by the stack."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import structs

from derps_tui.core.library import Rows, name_of
from derps_tui.games.derps.rules.gear import Equipment, Thing

G = TypeVar("G", bound=Thing)


class GearRows(Rows[G]):
    """An entry with only a name, and a count or a price, stands for the row of that name."""

    def __init__(self, what: str, kind: type[G]) -> None:
        super().__init__(what)
        self._kind: type[G] = kind

    def _refers(self, entry: G) -> bool:
        if entry.count is None and entry.price is None and self._kind is not Equipment:
            return False
        bare = self._kind(entry.name, price=entry.price, count=entry.count)
        return entry == bare and bool(self.lookup(entry.name))

    def get(self, item: str | G, prefix: bool = False) -> G:
        if isinstance(item, str) or self._refers(item):
            return super().get(name_of(item), prefix)
        return structs.replace(item, count=None) if item.count else item

    def homebrew(self, items: Iterable[str | G]) -> list[G]:
        names = (name_of(item) for item in items if isinstance(item, str) or self._refers(item))
        return super().homebrew(names)

    def stack(self, entry: Any, count: int, by_name: bool = True) -> Any:
        """That many of it, in the shortest form that a sheet can hold."""
        if isinstance(entry, str):
            return entry if count == 1 else self._kind(entry, count=count)
        if count > 1:
            return structs.replace(entry, count=count)
        named = by_name and entry.price is None and self._refers(entry)
        return entry.name if named else structs.replace(entry, count=None)
