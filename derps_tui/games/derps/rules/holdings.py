"""What someone owns, as lots that can be counted, taken from them and handed to another."""

from typing import Any

from msgspec import Struct, structs

from derps_tui.core import limits
from derps_tui.core.library import name_of, named, names_of
from derps_tui.core.log import Objection, plain
from derps_tui.core.text import fold, singular_among
from derps_tui.games.derps.rules import gear
from derps_tui.games.derps.rules.gear import Armor, Equipment, Thing, Weapon, count_of
from derps_tui.games.derps.rules.state import DerpsScene, Fighter
from derps_tui.games.derps.tables.library import DerpsLibrary


class Lot(Struct):
    """So many of one thing."""

    row: Thing
    count: int = 1
    entry: str | Thing | None = None  # as its owner's sheet has it; none for a mere enchantment
    magic: list[Any] = []  # the enchantments that travel with it

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def aliases(self) -> list[str]:
        return self.row.aliases


def tables_of(scene: DerpsScene, who: Fighter) -> DerpsLibrary:
    sheet = scene.world.sheet_for(who) if who.accounts and scene.heard else None
    return scene.library.with_copies(getattr(sheet, "homebrew", None))


def _entries(who: Fighter, row: Thing) -> list[Any]:
    if isinstance(row, Weapon):
        return who.own_weapons
    return who.own_armor if isinstance(row, Armor) else who.equipment


def lots(who: Fighter, library: DerpsLibrary) -> list[Lot]:
    """All that can leave them, and so nothing that is part of their body."""
    found = []
    lists: list[tuple[Any, Any, list[Any]]] = [
        (who.own_weapons, library.weapons, who.weapons),
        (who.own_armor, library.armor, who.armor),
        (who.equipment, library.equipment, []),
    ]
    for entries, rows, in_use in lists:
        for entry in entries:
            if isinstance(entry, str) and not rows.lookup(entry):  # from a pack that is not here
                row = next((r for r in in_use if entry in names_of(r)), None) or Equipment(entry)
            else:
                row = rows.get(entry)
            if not who.is_body(row):
                found.append(Lot(row, count_of(entry), entry))
    known = {fold(name) for lot in found for name in names_of(lot.row)}
    return found + [Lot(Equipment(name)) for name in who.charms(library) if fold(name) not in known]


def totals(held: list[Lot]) -> list[Lot]:
    """One lot for each name."""
    by_name: dict[str, Lot] = {}
    for lot in held:
        by_name.setdefault(fold(lot.name), Lot(lot.row, 0, lot.entry)).count += lot.count
    return list(by_name.values())


def remedies(who: Fighter, library: DerpsLibrary) -> list[tuple[str, int]]:
    """What they carry that heals, and by how much."""
    rows = (
        library.equipment.lookup(e) if isinstance(e, str) else library.equipment.get(e)
        for e in who.equipment
    )
    return [(row.name, row.heals) for row in rows if row and row.heals]


def meant(name: str, held: list[Any], whose: str) -> Any:
    """By its name, an alias, its plural or its first letters."""
    if all(fold(name) not in map(fold, names_of(each)) for each in held):
        name = singular_among(name, map(name_of, held)) or name
    return named(name, held, f"belonging of {whose}")


def take(scene: DerpsScene, who: Fighter, name: str, count: int) -> list[Lot]:
    """Enchantments go with the last of a kind, so the plain ones leave first."""
    library = tables_of(scene, who)
    held = lots(who, library)
    whole: Lot = meant(name, totals(held), who.name)
    if count > whole.count:
        raise Objection("{} has only {}.", who, gear.in_words(whole.name, whole.count, "1 "))
    taken, left = [], count
    for lot in reversed([lot for lot in held if fold(lot.name) == fold(whole.name)]):
        if share := min(left, lot.count):
            _subtract(who, lot, share, library)
            taken.append(Lot(lot.row, share, lot.entry))
            left -= share
    if count == whole.count:
        taken[0].magic = who.part_with(names_of(whole.row))
        who.weapons = [each for each in who.weapons if each.name != whole.name or who.is_body(each)]
        if any(piece.name == whole.name for piece in who.armor):
            spares = [lot.row for lot in lots(who, library) if isinstance(lot.row, Armor)]
            kept = [piece for piece in who.armor if piece.name != whole.name]
            bared = {piece.worn for piece in who.armor} - {piece.worn for piece in kept}
            who.armor = gear.worn(kept + [piece for piece in spares if piece.worn in bared])
    who.regear(library)
    return taken


def _subtract(who: Fighter, lot: Lot, count: int, library: DerpsLibrary) -> None:
    for entries in (who.own_weapons, who.own_armor, who.equipment):
        for place, entry in reversed(list(enumerate[Any](entries))):
            if entry is lot.entry:
                fewer = [library.rows_for(lot.row).stack(entry, lot.count - count)]
                entries[place : place + 1] = fewer if lot.count > count else []
                return


def give(scene: DerpsScene, who: Fighter, lot: Lot) -> None:
    row, library = lot.row, tables_of(scene, who)
    if who.is_body(row) and not Fighter.is_body(who, row):  # it could never be taken back
        raise Objection("{} cannot carry weapons or armour.", who)
    if lot.magic:
        if who.guest:
            raise Objection("{}'s sheet is for core DERPS, and cannot keep an enchantment.", who)
        who.take_on(lot.magic)
    if lot.entry is not None:
        _add(who, row, lot.count, library)
    if isinstance(row, Weapon) and all(each.name != row.name for each in who.weapons):
        who.weapons.append(row)
    elif isinstance(row, Armor):
        who.armor = gear.worn([*who.armor, row])
    who.regear(library)


def _add(who: Fighter, row: Thing, count: int, library: DerpsLibrary) -> None:
    rows, entries = library.rows_for(row), _entries(who, row)
    for place, entry in enumerate(entries):
        if (rows.lookup(entry) if isinstance(entry, str) else rows.get(entry)) == row:
            if count_of(entry) + count > limits.NUMBER:
                raise Objection("Nobody can have more than {} of a thing.", plain(limits.NUMBER))
            entries[place] = rows.stack(entry, count_of(entry) + count)
            return
    # It is written out in full where the sheet's own tables may not know its name.
    foreign = who.guest or (who.seat and not rows.in_book(row))
    by_name = rows.lookup(row.name) == row and not foreign
    entries.append(rows.stack(row.name if by_name else structs.replace(row), count, by_name))


def earn(who: Fighter, coins: int) -> None:
    if who.money + coins > limits.NUMBER:
        raise Objection("A purse holds {} coins at most.", plain(f"{limits.NUMBER:,}"))
    who.money += coins


def spend(who: Fighter, coins: int) -> None:
    if coins > max(0, who.money):
        raise Objection("{} has {}, and that takes {}.", who, gear.coins(who.money), coins)
    who.note_kit()
    who.money -= coins
