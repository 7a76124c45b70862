"""DERPS's tables as they are shown."""

from collections.abc import Callable, Sequence
from typing import Any

from derps_tui.core.editing import name_of
from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Table
from derps_tui.core.text import fold
from derps_tui.games.derps.library import DIFFICULTIES, OURS, Library
from derps_tui.games.derps.sheet import build


def giving(library: Library, field: str, repeats: bool = False) -> Callable[[Any, str], str]:
    def give(sheet: Any, name: str) -> str:
        held = getattr(sheet, field)
        if not repeats and fold(name) in (fold(name_of(item)) for item in held):
            raise Refusal(f"{sheet.name} already has {name}.")
        held.append(name)
        library.keep_copies(sheet)
        return f"{sheet.name} now has {name}."

    return give


def even_table(
    name: str,
    columns: Sequence[str],
    rows: Sequence[Sequence[str]],
    give: Callable[[Any, str], str] | None = None,
    note: str = "",
) -> Table:
    """One whose rows are all as likely to be rolled."""
    return Table(name, columns, rows, note, [1] * len(rows), give)


def gear_tables(library: Library) -> list[Table]:
    melee = [[w.name, f"{w.to_hit:+}", str(w.damage)] for w in library.weapons if w.melee]
    missiles = [
        [w.name, f"{w.to_hit:+}", str(w.damage), str(w.range)] for w in library.weapons if w.range
    ]
    armor = [[piece.name, f"{piece.defense:+}"] for piece in library.armor]
    arm, note = giving(library, "weapons"), "Not in your own hex; -1 for every full 3 hexes."
    return [
        even_table("Weapons", ["Weapon", "To hit", "Damage"], melee, arm),
        even_table("Missiles", ["Missile", "To hit", "Damage", "Range"], missiles, arm, note),
        even_table("Armour", ["Armour", "Defence"], armor, giving(library, "armor")),
    ]


def _creature(library: Library, creature: Any) -> list[str]:
    seen = library.with_copies(creature.homebrew)
    gear: list[Any] = [*map(seen.weapon, creature.weapons), *map(seen.piece, creature.armor)]
    figures = [f"{item.name} ({item.figures()})" for item in gear]
    return [
        creature.name,
        str(creature.strength),
        "ours" if library.creatures.in_book(creature) else "a pack",
        ", ".join([*figures, *build(creature), *getattr(creature, "spells", ())]),
        " ".join(creature.notes.removesuffix(OURS).split()),
    ]


def common_tables(library: Library) -> list[Table]:
    creatures = [_creature(library, creature) for creature in library.creatures]
    columns = ["Creature", "Strength", "From", "Figures", "Notes"]
    difficulties = [[name.title(), str(number)] for name, number in DIFFICULTIES.items()]
    note = "The rulebooks have no creatures: those marked ours are this app's inventions."
    return [
        even_table("Bestiary", columns, creatures, note=note),
        Table("Difficulties", ["Difficulty", "Number"], difficulties),
        Table("Rules", ["Topic", "In short"], list(library.rules.items())),
    ]
