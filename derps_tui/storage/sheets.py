"""The shelf of character sheets."""

import os
from pathlib import Path

from msgspec import structs

from derps_tui.core import results
from derps_tui.core.sheet import Sheet
from derps_tui.games import game_named
from derps_tui.storage.documents import Table
from derps_tui.storage.shelf import Shelf


class Sheets(Shelf[Sheet]):
    def create(self, item: Sheet) -> Path:
        return super().create(structs.replace(item, id=os.urandom(4).hex()))

    def edited(self, before: Table, item: Sheet) -> None:
        for key in game_named(item.game).healing_fields:
            if key in before and getattr(item, key) < before[key]:
                results.heal(item.fights, key)
