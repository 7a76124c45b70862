"""From sheets to adventurers and their companions: what they own, and the magic it lends them."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import structs, to_builtins

from derps_tui.core import changes, limits
from derps_tui.core.text import fold
from derps_tui.games.derps.character.sheet import DerpsSheet
from derps_tui.games.derps.rules import joining as core
from derps_tui.games.derps.rules.state import Fighter
from derps_tui.games.dungeon_fantasy.character.perks import Companion
from derps_tui.games.dungeon_fantasy.character.sheet import FantasySheet, widened
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyFight, FantasyScene
from derps_tui.games.dungeon_fantasy.tables.library import FantasyHomebrew, FantasyLibrary

Rule = Callable[..., object]
OWNED = (*core.OWNED, "levels", "enchantments")
FIGURES = (*core.FIGURES, "ancestry", "professions", "spells")


def enlist(character: DerpsSheet, library: FantasyLibrary) -> Adventurer:
    sheet = widened(character)
    who, seen = core.enlist(Adventurer, sheet, library), library.with_copies(sheet.homebrew)
    for source, perk in sheet.perks(library):
        who.bonuses += perk.bonuses(source)
        who.weapons += perk.weapons
        who.two_blows |= perk.two_blows
        who.slips_away |= perk.slips_away
    who.levels = who.max_levels = sheet.levels
    who.spells = [seen.spells.get(name) for name in sheet.spells]
    who.ancestry, who.professions = sheet.ancestries, list(sheet.professions)
    who.enchantments = list(sheet.enchantments)
    who.companion = sheet.companion if isinstance(sheet.companion, Companion) else None
    who.core_sheet = sheet.game != library.game.id
    who.regear(seen)
    return who


def sheet_of(who: Adventurer, library: FantasyLibrary) -> FantasySheet:
    sheet = widened(core.sheet_of(who, library))
    sheet.descend_from(who.ancestry)
    sheet.professions, sheet.levels = list(who.professions), who.max_levels
    sheet.spells, sheet.homebrew = [s.name for s in who.spells], FantasyHomebrew(spells=who.spells)
    sheet.enchantments = list(who.enchantments)
    sheet.companion = who.companion
    if (sheet.levels or sheet.spells) and not sheet.casts(library):  # by the referee's word
        sheet.professions += library.casting_professions()[:1]
    for _, perk in sheet.perks(library):
        sheet.weapons = [weapon for weapon in sheet.weapons if weapon not in perk.weapons]
        sheet.two_blows &= not perk.two_blows
    library.keep_copies(sheet)
    return sheet


def refresh(copy: Adventurer) -> None:
    core.refresh(copy)
    copy.levels = copy.max_levels
    copy.summoner = copy.serves_until = copy.beast = 0
    copy.is_companion = copy.companion_changed = False
    if copy.companion:
        copy.companion.dead = False


def newcomer(scene: FantasyScene, name: str, known: Adventurer | None, **how: Any) -> Fighter:
    return core.newcomer(scene, name, known or Adventurer(name=name), **how)


def called_back(scene: FantasyScene, name: str) -> Adventurer | None:
    """The companion of that name, if its keeper is here without it."""
    fight = scene.fight
    for keeper in fight.combatants:
        if not beast_of(fight, keeper):
            for beast in followers(scene, keeper):
                if fold(beast.name) == fold(name):
                    keeper.beast, beast.at = fight.last_id + 1, None
                    return beast
    return None


def beast_of(fight: FantasyFight, keeper: Adventurer) -> Adventurer | None:
    beast = fight.with_id(keeper.first_follower)
    return beast if isinstance(beast, Adventurer) and beast.is_companion else None


def followers(scene: FantasyScene, leader: Adventurer) -> list[Adventurer]:
    """An animal companion follows its keeper into every fight, until it dies."""
    if not leader.companion or leader.companion.dead or leader.state == "dead":
        return []
    build = structs.asdict(leader.companion)
    del build["dead"]
    beast = core.enlist(Adventurer, DerpsSheet(game=scene.game.id, **build), scene.library)
    beast.side, beast.hidden, beast.at = leader.side, leader.hidden, leader.at
    beast.notes, beast.is_companion = f"{leader.name}'s companion.", True
    return [beast]


def gear_changed(scene: FantasyScene, who: Adventurer) -> None:
    sheet = scene.world.sheet_for(who)
    who.regear(scene.library.with_copies(getattr(sheet, "homebrew", None)))


def regear(rule: Rule, scene: FantasyScene, who: Adventurer, *values: str, **slots: str) -> Any:
    """One of DERPS's changes of gear, after which the enchantments are counted again."""
    before, said = _written_out(who), rule(scene, who, *values, **slots)
    # An item from no table takes its enchantments along, or they would pass for a trinket's.
    gone = before - _written_out(who)
    who.enchantments = [each for each in who.enchantments if fold(each.item) not in gone]
    gear_changed(scene, who)
    return said


def _written_out(who: Adventurer) -> set[str]:
    return {fold(i.name) for i in [*who.own_weapons, *who.own_armor] if not isinstance(i, str)}


def change_max_levels(who: Adventurer, most: int) -> None:
    """Those that are spent stay spent."""
    who.levels, who.max_levels = max(0, most - (who.max_levels - who.levels)), most


def spells_known(who: Adventurer) -> changes.Fields:
    return {"spells": [spell.name for spell in who.spells]} if not who.core_sheet else {}


def carried(who: Adventurer, library: FantasyLibrary) -> changes.Fields:
    fields = core.carried(who, library)
    if not who.core_sheet:
        fields |= {"levels": who.max_levels, "enchantments": to_builtins(who.enchantments)}
        fields |= {"companion": to_builtins(who.companion)} if who.companion else {}
        ancestry = who.ancestry[0] if len(who.ancestry) == 1 else list(who.ancestry)
        fields |= {"ancestry": ancestry, "professions": list(who.professions)}
        fields |= spells_known(who)
    return fields


def take(
    who: Adventurer, sheet: DerpsSheet, fields: Collection[str], library: FantasyLibrary
) -> None:
    core.take(who, sheet, fields, library)
    whole, who.core_sheet = widened(sheet), sheet.game != library.game.id
    if "levels" in fields:
        change_max_levels(who, whole.levels)
    if "enchantments" in fields:
        who.enchantments = list(whole.enchantments)
    if "spells" in fields:
        who.spells = list(map(library.with_copies(whole.homebrew).spells.get, whole.spells))
    if "two_blows" in fields:
        who.two_blows |= any(perk.two_blows for _, perk in whole.perks(library))
    grown = not {"ancestry", "professions"}.isdisjoint(fields)
    if grown and (who.ancestry, who.professions) != (whole.ancestries, whole.professions):
        _take_perks(who, whole, library)
    if "companion" in fields or (grown and not who.companion):
        companion = whole.companion if isinstance(whole.companion, Companion) else None
        who.companion_changed |= companion != who.companion
        who.companion = companion
    if not {"weapons", "armor", "enchantments"}.isdisjoint(fields):
        who.regear(library.with_copies(sheet.homebrew))


def _take_perks(who: Adventurer, sheet: FantasySheet, library: FantasyLibrary) -> None:
    fresh, held = enlist(sheet, library), [weapon.name for weapon in who.weapons[:1]]
    who.ancestry, who.professions, who.bonuses = fresh.ancestry, fresh.professions, fresh.bonuses
    who.two_blows, who.slips_away = fresh.two_blows, fresh.slips_away
    who.weapons = sorted(fresh.weapons, key=lambda weapon: weapon.name not in held)
    who.regear(library.with_copies(sheet.homebrew))


def bounds(sheet: DerpsSheet) -> changes.Bounds:
    return {**core.bounds(sheet), "levels": (0, limits.NUMBER)}


def tidy(sheet: DerpsSheet, library: FantasyLibrary) -> None:
    """What a core sheet gains here is written out in full, and needs no copy."""
    if sheet.game == library.game.id:
        core.tidy(sheet, library)
