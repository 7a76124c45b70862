"""The expansion's tables on top of the core's, with any packs laid over both, and as shown."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from msgspec import structs, to_builtins

from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.game import AnyGame
from derps_tui.core.library import Rows, T, Table, named
from derps_tui.core.sheet import Count
from derps_tui.core.text import fold
from derps_tui.games.derps.rules.gear import Weapon, check_weapon
from derps_tui.games.derps.tables.library import DerpsLibrary, Homebrew, even_table, giving
from derps_tui.games.dungeon_fantasy.character.perks import Ancestry, Perk, Profession
from derps_tui.games.dungeon_fantasy.rules.spells import Spell

KNAVE = "The book's spells are from Knave by Ben Milton (CC BY 4.0), in our words."


class FantasyHomebrew(Homebrew, kw_only=True, omit_defaults=True):
    ancestries: list[Ancestry] = []
    professions: list[Profession] = []
    spells: list[Spell] = []


class FantasyPack(FantasyHomebrew, kw_only=True):
    name: str = ""
    hands: str = ""
    prices: dict[str, Count] = {}
    not_at_start: list[str] = []  # rows that a new character cannot pick
    creatures: list[dict[str, Any]] = []
    rules: dict[str, str] = {}


class FantasyLibrary(DerpsLibrary):
    books = (*DerpsLibrary.books, (__name__.rpartition(".")[0], "dungeon-fantasy.toml"))
    pack_type, homebrew_type = FantasyPack, FantasyHomebrew
    kinds = FantasyHomebrew.__struct_fields__

    def __init__(self, game: AnyGame, settings: Any) -> None:
        super().__init__(game, settings)
        self.starting_money: int = settings.starting_money
        self.ancestries: Rows[Ancestry] = Rows("ancestry")
        self.professions: Rows[Profession] = Rows("profession")
        self.spells: Rows[Spell] = Rows("spell")
        self._not_at_start: set[str] = set()

    def lay(self, pack: FantasyPack, in_book: bool) -> None:
        super().lay(pack, in_book)
        self._not_at_start -= {fold(row.name) for kind in self.kinds for row in getattr(pack, kind)}
        self._not_at_start |= set(map(fold, pack.not_at_start))

    def at_start(self, rows: Rows[T]) -> list[T]:
        """The rows that a new character picks from: all, if packs have left none."""
        return [row for row in rows if fold(row.name) not in self._not_at_start] or list(rows)

    def later_only(self, rows: Rows[T]) -> list[T]:
        usual = {row.name for row in self.at_start(rows)}
        return [row for row in rows if row.name not in usual]

    def arms(self) -> list[Weapon]:
        return [*self.at_start(self.weapons), *self.later_only(self.weapons)]

    def casting_professions(self) -> list[str]:
        return [profession.name for profession in self.professions if profession.casts]

    def summoned_by(self, spell: Spell) -> Any:
        """A pack's creature; else the one that came with the spell; else the book's."""
        here = self.creatures.lookup(spell.creature)
        if spell.servant and (not here or self.creatures.in_book(here)):
            return self.servant_of(spell)
        return here

    def servant_of(self, spell: Spell) -> Any:
        with blaming(spell.name):
            return self._creatures(FantasyPack(creatures=[spell.servant]))[0]

    def keep_copies(self, sheet: Any, unused_too: bool = False) -> None:
        super().keep_copies(sheet, unused_too)
        if spells := getattr(sheet.homebrew, "spells", None):
            sheet.homebrew.spells = list(map(self._with_servant, spells))

    def _with_servant(self, spell: Spell) -> Spell:
        creature = self.creatures.lookup(spell.creature)
        if not creature or self.creatures.in_book(creature):
            return spell
        servant = copy(creature)
        servant.notes = ""  # they are the referee's
        super().keep_copies(servant)  # not what it summons in turn, which may be itself
        return structs.replace(spell, servant=to_builtins(servant))

    def own_tables(self) -> list[Table]:
        usual, others = self.at_start(self.weapons), self.later_only(self.weapons)
        equipment, other_equipment = _equipment(self)
        armor = [[a.name, f"{a.defense:+}", f"{a.to_hit:+}", a.worn] for a in self.armor]
        jobs = _numbered([[job.name, job.figures()] for job in self.professions], D10)
        note = "Pieces worn in different places add up. It hinders the wearer's spells."
        wear, take_up = giving(self, "armor"), giving(self, "professions")
        return [
            _spells(self),
            _weapons(self, "Weapons", usual, "At range, -1 for every full 3 hexes."),
            even_table("Armour", ["Armour", "Defence", "To hit", "Worn"], armor, wear, note),
            equipment,
            _ancestries(self),
            even_table("Professions", ["Profession", "d10", "Bonus"], jobs, take_up),
            _weapons(self, "Other weapons", others, "Not for a new character."),
            other_equipment,
        ]

    def check(self, pack: FantasyPack) -> None:
        super().check(pack)
        for ancestry in pack.ancestries:
            with blaming(ancestry.name):
                self._check_perk(ancestry.primary)
                self._check_perk(ancestry.secondary)
        for job in pack.professions:
            with blaming(job.name):
                self._check_perk(job)
                job.equipment = [self.equipment.get(name).name for name in job.equipment]
                job.companions = [self.creatures.get(name).name for name in job.companions]
        for spell in pack.spells:
            with blaming(spell.name):
                spell.check()
                if spell.creature:
                    self.creatures.get(spell.creature)
        for name in pack.not_at_start:
            named(name, [row for kind in self.kinds for row in getattr(self, kind)], "row", False)

    def _check_perk(self, perk: Perk) -> None:
        for weapon in perk.weapons:
            check_weapon(weapon)
        if "" in perk.tasks:
            raise Refusal("a task needs a name.")
        if listed := self.weapons.lookup(perk.weapon):
            perk.weapon = listed.name
        elif perk.weapon:
            perks = [p for a in self.ancestries for p in (a.primary, a.secondary)]
            natural: list[Weapon] = [w for p in [*perks, *self.professions] for w in p.weapons]
            perk.weapon = named(perk.weapon, [*natural, *self.weapons], "weapon", False).name


D66 = [f"{tens}{units}" for tens in range(1, 7) for units in range(1, 7)]
D10 = [str(face) for face in range(1, 11)]


def _numbered(rows: list[list[str]], faces: Sequence[str]) -> list[list[str]]:
    """With the die's face after the name, for as long as the die has faces."""
    left = iter(faces)
    return [[name, next(left, ""), *rest] for name, *rest in rows]


def _spells(library: FantasyLibrary) -> Table:
    def rows(level: int) -> list[list[str]]:
        spells = library.spells
        rows = [[s.name, s.lasts(level), str(s.range or "touch"), s.figures(level)] for s in spells]
        return _numbered(rows, D10 * 2)  # the book has two tables of ten

    def give(sheet: Any, name: str) -> str:
        sheet.check_caster(library)
        return giving(library, "spells")(sheet, name)

    table = even_table("Spells", ["Spell", "d10", "Lasts", "Range", "Effect"], rows(0), give, KNAVE)
    return structs.replace(table, at_level=rows, parts=("Spells", "More spells", "Other spells"))


def _weapons(library: FantasyLibrary, name: str, weapons: list[Weapon], note: str) -> Table:
    rows = [
        [w.name, str(w.damage), f"{w.to_hit:+}", str(w.range or ""), "yes" if w.melee else "no"]
        for w in weapons
    ]
    columns = ["Weapon", "Damage", "To hit", "Range", "Melee"]
    return even_table(name, columns, rows, giving(library, "weapons"), note)


def _equipment(library: FantasyLibrary) -> list[Table]:
    usual, give = library.at_start(library.equipment), giving(library, "equipment", repeats=True)
    others = [[item.name, item.figures()] for item in library.later_only(library.equipment)]
    shown = 3 if any(item.figures() for item in usual) else 2  # the book's have no notes
    rows = [row[:shown] for row in _numbered([[item.name, item.figures()] for item in usual], D66)]
    return [
        even_table("Equipment", ["Item", "d66", "Notes"][:shown], rows, give),
        even_table("Other equipment", ["Item", "Notes"], others, give, "Not on the d66 table."),
    ]


def _ancestries(library: FantasyLibrary) -> Table:
    def give(sheet: Any, name: str) -> str:
        sheet.ancestry = name
        library.keep_copies(sheet)
        return f"{sheet.name}'s ancestry is now {name}."

    rows = [
        [row.name, row.primary.figures() or "none", row.secondary.figures() or "none"]
        for row in library.ancestries
    ]
    columns = ["Ancestry", "d10", "Primary", "Secondary"]
    return even_table("Ancestries", columns, _numbered(rows, D10), give)
