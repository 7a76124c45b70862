"""The game's tables, with any packs laid over them."""

from contextlib import suppress
from copy import copy
from typing import Any, Self

from msgspec import Struct, convert, structs

from derps_tui.core import shapes
from derps_tui.core.bestiary import read_creatures
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.text import fold
from derps_tui.games.derps.gear import Armor, Weapon, check_weapon
from derps_tui.games.derps.rows import Rows
from derps_tui.games.derps.rows import named as named

DIFFICULTIES = {"easy": 3, "medium": 5, "hard": 7, "very hard": 10}
OURS = "Our invention, not the rulebook's."


class Homebrew(Struct, kw_only=True, omit_defaults=True):
    """The rows that a sheet can use, and so keeps copies of."""

    weapons: list[Weapon] = []
    armor: list[Armor] = []


class Pack(Homebrew, kw_only=True):
    name: str = ""
    hands: str = ""
    creatures: list[dict[str, Any]] = []
    rules: dict[str, str] = {}


class Library:
    """Has a `Rows` under the name of each field of `homebrew_type`."""

    pack_type: type[Any] = Pack
    homebrew_type: type[Homebrew] = Homebrew

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.weapons: Rows[Weapon] = Rows("weapon")
        self.armor: Rows[Armor] = Rows("armour")
        self.creatures: Rows[Any] = Rows("creature")
        self.rules: dict[str, str] = {}

    def load(self, tables: list[dict[str, Any]], packs: list[dict[str, Any]]) -> Self:
        # The book's tables need none of the patience shown to people's files, which takes time.
        book = [convert(table, self.pack_type) for table in tables]
        added = [self._read(table) for table in packs]
        for pack in book:
            self.lay(pack, in_book=True)
        for pack in added:
            self.lay(pack, in_book=False)
        hands = self.weapon([pack.hands for pack in book + added if pack.hands][-1])
        if not hands.unarmed:
            self.weapons.add(structs.replace(hands, unarmed=True), in_book=False)
        self.hands = self.weapon(hands.name)
        for entry in (entry for pack in book for entry in pack.creatures):
            notes = f"{entry['notes']} {OURS}"
            creature = convert(entry | {"game": self.game.id, "notes": notes}, self.game.sheet_type)
            self.creatures.add(creature, in_book=True)
        for pack in added:
            for creature in _once_each(read_creatures(self.game, self, pack.creatures)):
                self.creatures.add(creature, in_book=False)
        for pack in added:
            self.check(pack)
        return self

    def _read(self, table: dict[str, Any]) -> Any:
        keys = set(map(shapes.key_form, table)) - shapes.fields_of(self.pack_type).keys()
        if expansions := keys & {"ancestries", "professions", "spells", "equipment"}:
            raise Refusal(f'a pack with {min(expansions)} needs game = "dungeon-fantasy".')
        return shapes.read(table, self.pack_type)

    def lay(self, pack: Any, in_book: bool) -> None:
        for kind in self.homebrew_type.__struct_fields__:
            for row in _once_each(getattr(pack, kind)):
                getattr(self, kind).add(row, in_book)
        self.rules |= pack.rules

    def check(self, pack: Any) -> None:
        """Refuse rows that read well but cannot work, and respell the names that they hold."""
        for weapon in pack.weapons:
            check_weapon(weapon)

    def remember(self, removed: list[dict[str, Any]]) -> None:
        """Let what still names the rows of these packs find them."""
        packs = []
        for table in removed:
            with suppress(Refusal):
                packs.append(self._read(table))
        for pack in packs:
            for kind in self.homebrew_type.__struct_fields__:
                getattr(self, kind).remember(getattr(pack, kind))
        for pack in packs:
            with suppress(Refusal):
                self.creatures.remember(read_creatures(self.game, self, pack.creatures))
                self.check(pack)

    def with_copies(self, copies: Homebrew | None) -> Self:
        """The library as a sheet with these copies sees it."""
        if copies is None:
            return self
        seen = copy(self)
        for kind in copies.__struct_fields__:
            setattr(seen, kind, getattr(self, kind).with_copies(getattr(copies, kind)))
        return seen

    def keep_copies(self, sheet: Any) -> None:
        """Give a sheet its own copy of every pack's row that it uses, and of no other."""
        seen, kinds = self.with_copies(sheet.homebrew), self.homebrew_type.__struct_fields__
        rows = {kind: getattr(seen, kind).homebrew(sheet.uses(kind)) for kind in kinds}
        sheet.homebrew = self.homebrew_type(**rows) if any(rows.values()) else None

    def weapon(self, item: str | Weapon, prefix: bool = False) -> Weapon:
        return self.weapons.get(item, prefix)

    def piece(self, item: str | Armor, prefix: bool = False) -> Armor:
        return self.armor.get(item, prefix)


def _once_each(rows: list[Any]) -> list[Any]:
    seen: set[str] = set()
    for row in rows:
        if fold(row.name) in seen:
            raise Refusal(f"{row.name} is given twice.")
        seen.add(fold(row.name))
    return rows
