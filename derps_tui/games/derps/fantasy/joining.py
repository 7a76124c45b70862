"""Dungeon Fantasy sheets into fighters, and back again."""

from typing import Any

from msgspec import structs, to_builtins

from derps_tui.core.editing import name_of
from derps_tui.core.text import fold
from derps_tui.games.derps import joining as core
from derps_tui.games.derps.fantasy.library import FantasyHomebrew, FantasyLibrary
from derps_tui.games.derps.fantasy.perks import Equipment
from derps_tui.games.derps.fantasy.sheet import FantasySheet, casts, perks_of, widened
from derps_tui.games.derps.gear import Companion
from derps_tui.games.derps.library import Library
from derps_tui.games.derps.magic import Enchantment
from derps_tui.games.derps.sheet import DerpsSheet
from derps_tui.games.derps.state import DerpsScene, Fighter


def enlist(sheet: FantasySheet, library: FantasyLibrary) -> Fighter:
    who, seen = core.enlist(sheet, library), library.with_copies(sheet.homebrew)
    for source, perk in perks_of(sheet, library):
        who.bonuses += perk.bonuses(source)
        who.weapons += perk.weapons
        who.two_blows |= perk.two_blows
        who.slips_away |= perk.slips_away
    who.levels = who.max_levels = sheet.levels
    who.spells = [seen.spells.get(name) for name in sheet.spells]
    who.ancestry, who.professions = sheet.ancestries, list(sheet.professions)
    who.equipment = [name_of(item) for item in sheet.equipment]
    who.companion = sheet.companion if isinstance(sheet.companion, Companion) else None
    who.money = sheet.money if sheet.game == library.game.id else None
    for enchantment in sheet.enchantments:
        bear(who, enchantment, seen)
    return who


def bear(who: Fighter, enchantment: Enchantment, library: Library) -> None:
    """A weapon or armour from the tables lends its magic only while it is carried or worn."""
    who.enchantments.append(enchantment)
    listed = library.weapons.lookup(enchantment.item) or library.armor.lookup(enchantment.item)
    key = fold(listed.name if listed else enchantment.item)
    weapon = next((w for w in [*who.weapons, library.hands] if fold(w.name) == key), None)
    if weapon:
        who.bonuses += structs.replace(enchantment, item=weapon.name).bonuses(is_weapon=True)
    elif not listed or any(fold(piece.name) == key for piece in who.armor):
        who.bonuses += enchantment.bonuses()


def sheet_of(game: str, who: Fighter, library: FantasyLibrary) -> FantasySheet:
    sheet = widened(core.sheet_of(game, who, library))
    sheet.descend_from(who.ancestry)
    sheet.professions, sheet.levels = list(who.professions), who.max_levels
    sheet.spells, sheet.homebrew = [s.name for s in who.spells], FantasyHomebrew(spells=who.spells)
    sheet.equipment = [n if library.equipment.lookup(n) else Equipment(n) for n in who.equipment]
    sheet.enchantments, sheet.money = list(who.enchantments), who.money or 0
    sheet.companion = who.companion
    if (sheet.levels or sheet.spells) and not casts(sheet, library):  # by the referee's word
        sheet.professions += library.casting_professions()[:1]
    for _, perk in perks_of(sheet, library):
        sheet.weapons = [weapon for weapon in sheet.weapons if weapon not in perk.weapons]
        sheet.two_blows &= not perk.two_blows
    library.keep_copies(sheet)
    return sheet


def followers(scene: DerpsScene, leader: Fighter) -> list[Fighter]:
    if not leader.companion or leader.state == "dead":
        return []
    sheet = DerpsSheet(game=scene.game.id, **structs.asdict(leader.companion))
    beast = core.enlist(sheet, scene.library)
    beast.side, beast.hidden, beast.at = leader.side, leader.hidden, leader.at
    beast.notes = f"{leader.name}'s companion."
    return [beast]


def carried(who: Fighter) -> dict[str, Any]:
    if who.money is None:
        return core.carried(who)
    own = {"levels": who.max_levels, "money": who.money}
    return core.carried(who) | own | {"enchantments": to_builtins(who.enchantments)}
