"""A Dungeon Fantasy character's sheet: what makes one legal, and spending Victory Points."""

from collections.abc import Sequence

from msgspec import convert, to_builtins

from derps_tui.core.errors import Refusal
from derps_tui.core.library import name_of
from derps_tui.core.sheet import Count
from derps_tui.core.text import counted, find, listed
from derps_tui.games.derps.character import sheet as core
from derps_tui.games.derps.rules.gear import check_weapon
from derps_tui.games.dungeon_fantasy.character.perks import Companion, Perk, Profession
from derps_tui.games.dungeon_fantasy.rules.spells import Enchantment
from derps_tui.games.dungeon_fantasy.tables.library import FantasyHomebrew, FantasyLibrary

COSTS = {"level": 4, "spell": 4, "profession": 5}


class FantasySheet(core.DerpsSheet, kw_only=True):
    ancestry: str | list[str] = ""  # one, or whose primary and whose secondary feature
    professions: list[str] = []
    levels: Count = 0
    spells: list[str] = []
    free_spells: Count = 0  # came with a profession, and are still to be picked
    enchantments: list[Enchantment] = []
    companion: str | Companion | None = None
    homebrew: FantasyHomebrew | None = None

    @property
    def ancestries(self) -> list[str]:
        names = [self.ancestry] if isinstance(self.ancestry, str) else self.ancestry
        return [name for name in names if name]

    def descend_from(self, names: list[str]) -> None:
        names = list(dict.fromkeys(names))
        self.ancestry = names if len(names) > 1 else "".join(names)

    def jobs(self, library: FantasyLibrary) -> list[Profession]:
        rows = library.with_copies(self.homebrew).professions
        return [rows.get(name) for name in self.professions]

    def perks(self, library: FantasyLibrary) -> list[tuple[str, Perk]]:
        """Each with the name of the ancestry or profession that gives it."""
        rows = library.with_copies(self.homebrew).ancestries
        perks: list[tuple[str, Perk]] = []
        if names := self.ancestries:
            first, last = names[0], names[-1]
            perks = [(first, rows.get(first).primary), (last, rows.get(last).secondary)]
        return perks + [(job.name, job) for job in self.jobs(library)]

    def casts(self, library: FantasyLibrary) -> bool:
        return any(profession.casts for profession in self.jobs(library))

    def check_caster(self, library: FantasyLibrary) -> None:
        if not self.casts(library):
            needed = listed(library.casting_professions(), "or") or "one that casts"
            raise Refusal(f"To have Levels or Spells, {self.name} needs the profession {needed}.")


def companion_like(name: str, library: FantasyLibrary) -> Companion:
    beast = library.creatures.get(name)
    seen = library.with_copies(beast.homebrew)
    weapons = list(map(seen.weapons.get, beast.weapons))
    armor = list(map(seen.armor.get, beast.armor))
    build = beast.speed, beast.speed_multiplier, beast.two_blows
    return Companion(beast.name, beast.strength, weapons, armor, *build)


def _once_each(names: list[str], owner: str) -> list[str]:
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refusal(f"{owner} cannot have {twice[0]} twice.")
    return names


def check(sheet: FantasySheet, library: FantasyLibrary) -> None:
    core.check(sheet, library)
    seen = library.with_copies(sheet.homebrew)
    if len(sheet.ancestries) > 2:
        raise Refusal("ancestry is one name, or two for a blend: [primary, secondary].")
    sheet.descend_from([seen.ancestries.get(name).name for name in sheet.ancestries])
    sheet.professions = _once_each([job.name for job in sheet.jobs(seen)], sheet.name)
    sheet.spells = _once_each([seen.spells.get(name).name for name in sheet.spells], sheet.name)
    for name in sheet.spells if sheet.homebrew else ():
        (spell := seen.spells.get(name)).check()
        if spell.servant:
            library.servant_of(spell)
    if sheet.levels or sheet.spells:
        sheet.check_caster(library)
    if isinstance(sheet.companion, str):
        sheet.companion = companion_like(sheet.companion, library) if sheet.companion else None
    for weapon in sheet.companion.weapons if sheet.companion else ():
        check_weapon(weapon)


def widened(sheet: core.DerpsSheet) -> FantasySheet:
    """A core character, as the expansion sees them."""
    return sheet if isinstance(sheet, FantasySheet) else convert(to_builtins(sheet), FantasySheet)


def summary(sheet: FantasySheet, library: FantasyLibrary) -> str:
    calling = " ".join(filter(None, ["-".join(sheet.ancestries), "/".join(sheet.professions)]))
    magic = [counted(sheet.levels, "Level")] * bool(sheet.levels) + sheet.spells
    gear = map(name_of, [*sheet.weapons, *sheet.armor])
    words = [f"Str {sheet.strength}", calling, *magic, *gear, *sheet.build()]
    return ", ".join(filter(None, words))


def improve(sheet: FantasySheet, words: Sequence[str], library: FantasyLibrary) -> str:
    first, _, name = " ".join(words).strip().partition(" ")
    what = find(first, ["strength", "level", "spell", "profession"], "advance")
    if bool(name) != (what in ("spell", "profession")):
        raise Refusal("Write one of: strength, level, spell SPELL, profession PROFESSION")
    if what == "strength":
        return core.improve(sheet, [what], library)
    if what == "level":
        sheet.check_caster(library)
        core.spend(sheet, COSTS["level"], "A Level")
        sheet.levels += 1
        return f"{sheet.name} spends {COSTS['level']} VP: Level {sheet.levels}."
    said = (_learn if what == "spell" else _take_up)(sheet, name, library)
    library.keep_copies(sheet)
    return said


def _learn(sheet: FantasySheet, name: str, library: FantasyLibrary) -> str:
    spell = library.spells.get(name, prefix=True).name
    sheet.check_caster(library)
    if spell in sheet.spells:
        raise Refusal(f"{sheet.name} already knows {spell}.")
    price = "free" if sheet.free_spells else f"for {COSTS['spell']} VP"
    if sheet.free_spells:
        sheet.free_spells -= 1
    else:
        core.spend(sheet, COSTS["spell"], "A Spell")
    sheet.spells.append(spell)
    return f"{sheet.name} learns {spell}, {price}."


def _take_up(sheet: FantasySheet, name: str, library: FantasyLibrary) -> str:
    profession = library.professions.get(name, prefix=True)
    if profession.name in sheet.professions:
        raise Refusal(f"{sheet.name} already has the profession {profession.name}.")
    core.spend(sheet, COSTS["profession"], "A profession")
    sheet.professions.append(profession.name)
    sheet.levels += profession.levels
    sheet.free_spells += profession.spells
    said = f"{sheet.name} spends {COSTS['profession']} VP: {profession.name}."
    return said + " Advance again to pick the Spell that it brings, free." * bool(profession.spells)


def affordable(sheet: FantasySheet, library: FantasyLibrary) -> list[str]:
    costs = {"Strength": sheet.strength, "a profession": COSTS["profession"]}
    if sheet.casts(library):
        costs |= {"a Level": COSTS["level"], "a Spell": COSTS["spell"]}
    return [what for what, cost in costs.items() if cost <= sheet.vp]
