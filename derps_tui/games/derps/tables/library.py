"""The game's tables, with any packs laid over them, and as they are shown."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, ClassVar, Self

from msgspec import Struct, structs

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.library import Library, Table, name_of, names_of
from derps_tui.core.sheet import Count
from derps_tui.core.text import fold, near_miss, valid_name
from derps_tui.games.derps.rules.gear import Armor, Equipment, Thing, Weapon, check_weapon
from derps_tui.games.derps.tables.gear_rows import GearRows

DIFFICULTIES = {"easy": 3, "medium": 5, "hard": 7, "very hard": 10}
_HERE = "derps_tui.games.derps.tables"
OURS = "Our invention, not the rulebook's."


class Homebrew(Struct, kw_only=True, omit_defaults=True):
    """The rows that a sheet can use, and so keeps copies of."""

    weapons: list[Weapon] = []
    armor: list[Armor] = []
    equipment: list[Equipment] = []


class Pack(Homebrew, kw_only=True):
    name: str = ""
    hands: str = ""
    prices: dict[str, Count] = {}
    creatures: list[dict[str, Any]] = []
    rules: dict[str, str] = {}


class DerpsLibrary(Library[Any]):
    books: ClassVar[Sequence[tuple[str, str]]] = ((_HERE, "core.toml"), (_HERE, "bestiary.toml"))
    pack_type: ClassVar[type[Any]] = Pack
    homebrew_type: ClassVar[type[Homebrew]] = Homebrew
    kinds: ClassVar[Sequence[str]] = Homebrew.__struct_fields__

    def __init__(self, game: AnyGame, settings: Any) -> None:
        super().__init__(game, settings)
        self.weapons = GearRows("weapon", Weapon)
        self.armor = GearRows("armour", Armor)
        self.equipment = GearRows("equipment", Equipment)
        self._prices: dict[str, Equipment] = {}  # by folded name, which need be in no table
        self._hands = ""

    def load(self, books: list[dict[str, Any]], packs: list[dict[str, Any]]) -> Self:
        super().load(books, packs)
        if not self.hands.unarmed:
            self.weapons.add(structs.replace(self.hands, unarmed=True), in_book=False)
        return self

    @property
    def hands(self) -> Weapon:
        return self.weapons.get(self._hands)

    def read(self, table: dict[str, Any]) -> Any:
        keys = set(map(shapes.key_form, table)) - shapes.fields_of(self.pack_type).keys()
        if expansions := keys & {"ancestries", "professions", "spells"}:
            raise Refusal(f'a pack with {min(expansions)} needs game = "dungeon-fantasy".')
        return super().read(table)

    def lay(self, pack: Any, in_book: bool) -> None:
        super().lay(pack, in_book)
        self._hands = pack.hands or self._hands
        for name, price in pack.prices.items():
            self._prices[fold(name)] = Equipment(valid_name(name), price=price)

    def rows_for(self, row: Thing) -> GearRows[Any]:
        if isinstance(row, Weapon):
            return self.weapons
        return self.armor if isinstance(row, Armor) else self.equipment

    def _row(self, name: str) -> Thing | None:
        return self.weapons.lookup(name) or self.armor.lookup(name) or self.equipment.lookup(name)

    def arms(self) -> list[Weapon]:
        """In the order to choose from."""
        return list(self.weapons)

    def things(self) -> list[Thing]:
        """All that can be owned, with whatever only the price list names."""
        arms = [weapon for weapon in self.arms() if not (weapon.unarmed or weapon.natural)]
        others = [Equipment(row.name) for row in self._prices.values() if not self._row(row.name)]
        return [*arms, *self.armor, *self.equipment, *others]

    def thing(self, name: str) -> Thing | None:
        priced = self._prices.get(fold(name))
        return self._row(name) or (priced and Equipment(priced.name))

    def price_of(self, row: Thing) -> int | None:
        named = (self._prices.get(fold(name)) for name in names_of(row))
        return next(filter(None, named), row).price

    def book_creature(self, entry: dict[str, Any]) -> Any:
        return super().book_creature(entry | {"notes": f"{entry['notes']} {OURS}"})

    def tables(self) -> list[Table]:
        creatures = [_creature(self, creature) for creature in self.creatures]
        columns = ["Creature", "Strength", "From", "Figures", "Notes"]
        note = "The rulebooks have no creatures: those marked ours are this app's inventions."
        found = [*self.own_tables(), even_table("Bestiary", columns, creatures, note=note)]
        goods = [(row, self.price_of(row)) for row in self.things()]
        prices = [[row.name, str(n), row.figures()] for row, n in goods if n is not None]
        note = "From the campaign's packs: the rulebooks have no prices."
        found.append(Table("Prices", ["Item", "Price", "Figures"], prices, note))
        difficulties = [[name.title(), str(number)] for name, number in DIFFICULTIES.items()]
        found += [Table("Difficulties", ["Difficulty", "Number"], difficulties), *super().tables()]
        return [table for table in found if table.rows]

    def own_tables(self) -> list[Table]:
        arms = [(w, [w.name, f"{w.to_hit:+}", str(w.damage)]) for w in self.weapons]
        melee = [row for weapon, row in arms if weapon.melee]
        missiles = [[*row, str(weapon.range)] for weapon, row in arms if weapon.range]
        armor = [[piece.name, f"{piece.defense:+}"] for piece in self.armor]
        items = [[item.name, item.figures()] for item in self.equipment]
        arm, note = giving(self, "weapons"), "Not in your own hex; -1 for every full 3 hexes."
        return [
            even_table("Weapons", ["Weapon", "To hit", "Damage"], melee, arm),
            even_table("Missiles", ["Missile", "To hit", "Damage", "Range"], missiles, arm, note),
            even_table("Armour", ["Armour", "Defence"], armor, giving(self, "armor")),
            even_table("Equipment", ["Item", "Notes"], items, giving(self, "equipment", True)),
        ]

    def check(self, pack: Any) -> None:
        for weapon in pack.weapons:
            check_weapon(weapon)
        for row in (*pack.weapons, *pack.armor, *pack.equipment):
            if row.count:
                raise Refusal(f"{row.name}: a count belongs on a sheet, not in a table.")
        for name in (name for name in pack.prices if not self._row(name)):
            known = [row.name for row in self.things() if self._row(row.name)]
            if meant := near_miss(name, known):
                mend = "If it is something else, give it a row under equipment."
                raise Refusal(f'prices: unknown item "{name}": did you mean {meant}? {mend}')

    def with_copies(self, copies: Homebrew | None) -> Self:
        """The library as a sheet with these copies sees it."""
        if copies is None:
            return self
        seen = copy(self)
        for kind in copies.__struct_fields__:
            setattr(seen, kind, getattr(self, kind).with_copies(getattr(copies, kind)))
        return seen

    def show_copies(self, sheet: Any) -> None:
        for kind in sheet.homebrew.__struct_fields__ if sheet.homebrew else ():
            for row in getattr(sheet.homebrew, kind):
                getattr(self, kind).add(row, in_book=False)

    def keep_copies(self, sheet: Any, unused_too: bool = False) -> None:
        """Give a sheet its own copy of every pack's row that it uses, and of no other.

        With `unused_too` it also keeps those that no pack could give it again.
        """
        seen = self.with_copies(sheet.homebrew)
        rows = {kind: getattr(seen, kind).homebrew(getattr(sheet, kind)) for kind in self.kinds}
        for kind, used in rows.items() if unused_too else ():
            for row in getattr(sheet.homebrew, kind, ()):
                if row not in getattr(self, kind) and row.name not in map(name_of, used):
                    used.append(row)
        sheet.homebrew = self.homebrew_type(**rows) if any(rows.values()) else None


Give = Callable[[Any, str], str]


def giving(library: DerpsLibrary, field: str, repeats: bool = False) -> Give:
    def give(sheet: Any, name: str) -> str:
        held = getattr(sheet, field)
        if not repeats and fold(name) in (fold(name_of(item)) for item in held):
            raise Refusal(f"{sheet.name} already has {name}.")
        held.append(name)
        library.keep_copies(sheet)
        return f"{sheet.name} now has {name}."

    return give


def even_table(
    name: str, columns: list[str], rows: list[list[str]], give: Give | None = None, note: str = ""
) -> Table:
    """One whose rows are all as likely to be rolled."""
    return Table(name, columns, rows, note, [1] * len(rows), give)


def _creature(library: DerpsLibrary, creature: Any) -> list[str]:
    seen = library.with_copies(creature.homebrew)
    gear: list[Any] = list(map(seen.weapons.get, creature.weapons))
    gear += map(seen.armor.get, creature.armor)
    figures = [f"{item.name} ({item.figures()})" for item in gear]
    figures += [*creature.build(), *getattr(creature, "spells", ())]
    source = "ours" if library.creatures.in_book(creature) else "a pack"
    notes = " ".join(creature.notes.removesuffix(OURS).split())
    return [creature.name, str(creature.strength), source, ", ".join(figures), notes]
