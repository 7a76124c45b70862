"""A Dungeon Fantasy character's sheet, and what makes one legal."""

from msgspec import convert, to_builtins

from derps_tui.core.editing import name_of
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Count, Signed
from derps_tui.core.text import listed
from derps_tui.games.derps import sheet as core
from derps_tui.games.derps.fantasy.library import FantasyHomebrew, FantasyLibrary
from derps_tui.games.derps.fantasy.perks import Equipment, Perk, Profession
from derps_tui.games.derps.gear import Companion, check_weapon
from derps_tui.games.derps.magic import Enchantment


class FantasySheet(core.DerpsSheet, kw_only=True):
    ancestry: str | list[str] = ""  # one, or whose primary and whose secondary feature
    professions: list[str] = []
    levels: Count = 0
    spells: list[str] = []
    free_spells: Count = 0  # came with a profession, and are still to be picked
    equipment: list[str | Equipment] = []
    enchantments: list[Enchantment] = []
    money: Signed = 0
    companion: str | Companion | None = None
    homebrew: FantasyHomebrew | None = None

    @property
    def ancestries(self) -> list[str]:
        names = [self.ancestry] if isinstance(self.ancestry, str) else self.ancestry
        return [name for name in names if name]

    def descend_from(self, names: list[str]) -> None:
        names = list(dict.fromkeys(names))
        self.ancestry = names if len(names) > 1 else "".join(names)


def professions_of(sheet: FantasySheet, library: FantasyLibrary) -> list[Profession]:
    rows = library.with_copies(sheet.homebrew).professions
    return [rows.get(name) for name in sheet.professions]


def perks_of(sheet: FantasySheet, library: FantasyLibrary) -> list[tuple[str, Perk]]:
    """Each with the name of the ancestry or profession that gives it."""
    rows = library.with_copies(sheet.homebrew).ancestries
    perks: list[tuple[str, Perk]] = []
    if names := sheet.ancestries:
        perks += [(names[0], rows.get(names[0]).primary)]
        perks += [(names[-1], rows.get(names[-1]).secondary)]
    return perks + [(job.name, job) for job in professions_of(sheet, library)]


def casts(sheet: FantasySheet, library: FantasyLibrary) -> bool:
    return any(profession.casts for profession in professions_of(sheet, library))


def check_caster(sheet: FantasySheet, library: FantasyLibrary) -> None:
    if not casts(sheet, library):
        needed = listed(library.casting_professions(), "or") or "one that casts"
        raise Refusal(f"To have Levels or Spells, {sheet.name} needs the profession {needed}.")


def companion_like(name: str, library: FantasyLibrary) -> Companion:
    beast = library.creatures.get(name)
    seen = library.with_copies(beast.homebrew)
    weapons, armor = list(map(seen.weapon, beast.weapons)), list(map(seen.piece, beast.armor))
    build = beast.speed, beast.speed_multiplier, beast.two_blows
    return Companion(beast.name, beast.strength, weapons, armor, *build)


def _once_each(names: list[str], owner: str) -> list[str]:
    for name in set(names):
        if names.count(name) > 1:
            raise Refusal(f"{owner} cannot have {name} twice.")
    return names


def check(sheet: FantasySheet, library: FantasyLibrary) -> None:
    core.check(sheet, library)
    seen = library.with_copies(sheet.homebrew)
    if len(sheet.ancestries) > 2:
        raise Refusal("ancestry is one name, or two for a blend: [primary, secondary].")
    sheet.descend_from([seen.ancestries.get(name).name for name in sheet.ancestries])
    sheet.professions = _once_each([job.name for job in professions_of(sheet, seen)], sheet.name)
    sheet.spells = _once_each([seen.spells.get(name).name for name in sheet.spells], sheet.name)
    for name in sheet.spells if sheet.homebrew else ():
        seen.spells.get(name).check()
    sheet.equipment = seen.equipment.spelled(sheet.equipment)
    if sheet.levels or sheet.spells:
        check_caster(sheet, library)
    if isinstance(sheet.companion, str):
        sheet.companion = companion_like(sheet.companion, library) if sheet.companion else None
    for weapon in sheet.companion.weapons if sheet.companion else ():
        check_weapon(weapon)


def widened(sheet: core.DerpsSheet) -> FantasySheet:
    """A core character, as the expansion sees them."""
    return convert(to_builtins(sheet), FantasySheet)


def summary(sheet: FantasySheet) -> str:
    calling = " ".join(filter(None, ["-".join(sheet.ancestries), "/".join(sheet.professions)]))
    magic = [f"L{sheet.levels}"] * bool(sheet.levels) + sheet.spells
    gear = map(name_of, [*sheet.weapons, *sheet.armor])
    words = [f"Str {sheet.strength}", calling, *magic, *gear, *core.build(sheet)]
    return ", ".join(filter(None, words))
