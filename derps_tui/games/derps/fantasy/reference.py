"""The expansion's tables as they are shown."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from msgspec import structs

from derps_tui.core.lines import Table
from derps_tui.games.derps.fantasy.creation import D66
from derps_tui.games.derps.fantasy.library import FantasyLibrary
from derps_tui.games.derps.fantasy.sheet import FantasySheet, check_caster
from derps_tui.games.derps.gear import Weapon
from derps_tui.games.derps.reference import common_tables, even_table, giving

KNAVE = "The book's spells are from Knave by Ben Milton (CC BY 4.0), in our words."
D10 = [str(face) for face in range(1, 11)]


def _numbered(rows: Sequence[Sequence[str]], faces: Sequence[str]) -> list[list[str]]:
    """With the die's face after the name, for as long as the die has faces."""
    pairs = zip_longest(rows, faces[: len(rows)], fillvalue="")
    return [[row[0], face, *row[1:]] for row, face in pairs]


def _spells(library: FantasyLibrary) -> Table:
    def rows(level: int) -> list[list[str]]:
        return [
            [s.name, s.lasts(level), str(s.range or "touch"), s.figures(level)]
            for s in library.spells
        ]

    def give(sheet: FantasySheet, name: str) -> str:
        check_caster(sheet, library)
        return giving(library, "spells")(sheet, name)

    table = even_table("Spells", ["Spell", "Lasts", "Range", "Effect"], rows(0), give, KNAVE)
    return structs.replace(table, at_level=rows)


def _weapons(library: FantasyLibrary) -> list[Table]:
    def table(name: str, weapons: Iterable[Weapon], note: str) -> Table:
        rows = [
            [w.name, str(w.damage), f"{w.to_hit:+}", str(w.range or ""), "yes" if w.melee else "no"]
            for w in weapons
        ]
        columns = ["Weapon", "Damage", "To hit", "Range", "Melee"]
        return even_table(name, columns, rows, giving(library, "weapons"), note)

    usual, others = library.at_start(library.weapons), library.later_only(library.weapons)
    return [
        table("Weapons", usual, "At range, -1 for every full 3 hexes."),
        table("Other weapons", others, "Not for a new character."),
    ]


def _equipment(library: FantasyLibrary) -> list[Table]:
    usual, give = library.at_start(library.equipment), giving(library, "equipment", repeats=True)
    others = [[item.name, item.text] for item in library.later_only(library.equipment)]
    shown = 3 if any(item.text for item in usual) else 2  # the book's have no notes
    rows = [row[:shown] for row in _numbered([[item.name, item.text] for item in usual], D66)]
    return [
        even_table("Equipment", ["Item", "d66", "Notes"][:shown], rows, give),
        even_table("Other equipment", ["Item", "Notes"], others, give, "Not on the d66 table."),
    ]


def _ancestries(library: FantasyLibrary) -> Table:
    def give(sheet: FantasySheet, name: str) -> str:
        sheet.ancestry = name
        library.keep_copies(sheet)
        return f"{sheet.name}'s ancestry is now {name}."

    rows = [
        [row.name, row.primary.figures() or "none", row.secondary.figures() or "none"]
        for row in library.ancestries
    ]
    columns = ["Ancestry", "d10", "Primary", "Secondary"]
    return even_table("Ancestries", columns, _numbered(rows, D10), give)


def tables(library: FantasyLibrary) -> list[Table]:
    weapons, other_weapons = _weapons(library)
    equipment, other_equipment = _equipment(library)
    armor = [[a.name, f"{a.defense:+}", f"{a.to_hit:+}", a.worn] for a in library.armor]
    jobs = _numbered([[job.name, job.figures()] for job in library.professions], D10)
    found = [
        _spells(library),
        weapons,
        even_table(
            "Armour",
            ["Armour", "Defence", "To hit", "Worn"],
            armor,
            giving(library, "armor"),
            "Pieces worn in different places add up. It hinders the wearer's spells.",
        ),
        equipment,
        _ancestries(library),
        even_table(
            "Professions", ["Profession", "d10", "Bonus"], jobs, giving(library, "professions")
        ),
        other_weapons,
        other_equipment,
        *common_tables(library),
    ]
    return [table for table in found if table.rows]
