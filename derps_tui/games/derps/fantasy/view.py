"""A Dungeon Fantasy character in words: on the sheet, and in a fight."""

from derps_tui.core.editing import name_of
from derps_tui.core.lines import Section
from derps_tui.core.text import counted, listed
from derps_tui.games.derps import sheet as core_sheet
from derps_tui.games.derps import view as core_view
from derps_tui.games.derps.attacks import aim, arsenal
from derps_tui.games.derps.fantasy.advancement import affordable
from derps_tui.games.derps.fantasy.casting import hindrance
from derps_tui.games.derps.fantasy.joining import enlist
from derps_tui.games.derps.fantasy.library import FantasyLibrary
from derps_tui.games.derps.fantasy.sheet import FantasySheet, perks_of, professions_of
from derps_tui.games.derps.gear import Weapon, bonus_figures
from derps_tui.games.derps.movement import pace
from derps_tui.games.derps.state import DerpsFight, Fighter


def _wielded(fight: DerpsFight, who: Fighter, weapon: Weapon) -> str:
    """Its figures with every certain bonus counted, just as an attack counts them."""
    near, far = (aim(fight, who, who, weapon, hexes) for hexes in (0, 1))
    melee, ranged = (blow.attack.bonus - who.strength for blow in (near, far))
    text = f"{melee if weapon.melee else ranged:+} to hit, {near.damage} damage"
    if weapon.range:
        text += f", {'melee or ' * weapon.melee}range {weapon.range}"
        text += f" at {ranged:+}" * (weapon.melee and melee != ranged)
    return text + ", twice" * (who.two_blows and weapon.unarmed)


def _magic(who: Fighter, levels: str) -> Section:
    if hindered := sum(amount for _, amount in hindrance(who)):
        levels += f"; armour gives targets {hindered:+}"
    facts = [("Levels", levels)] if who.max_levels or who.spells else []
    return Section("Magic", [*facts, *((spell.name, spell.figures()) for spell in who.spells)])


def _enchantments(who: Fighter) -> Section:
    return Section("Enchantments", [(each.item, each.figures()) for each in who.enchantments])


def _features(sheet: FantasySheet, library: FantasyLibrary) -> Section:
    features: dict[str, list[str]] = {}
    for source, perk in perks_of(sheet, library):
        features.setdefault(source, []).append(perk.figures())
    facts = [(name, "; ".join(filter(None, words))) for name, words in features.items()]
    facts = [(name, words or "no features") for name, words in facts]
    if build := core_sheet.build(sheet):
        facts.append(("By nature", ", ".join(build)))
    return Section("Ancestry and professions", facts)


def _belongings(sheet: FantasySheet, who: Fighter, library: FantasyLibrary) -> Section:
    items = [library.equipment.get(item) for item in sheet.equipment]
    facts = [("Equipment", ", ".join(item.name for item in items))] if items else []
    facts += [(item.name, item.text) for item in items if item.text]
    facts.append(("Purse", str(sheet.money)))
    if beast := who.companion:
        figures = [beast.name, f"Str {beast.strength}", *map(name_of, beast.weapons)]
        facts.append(("Companion", ", ".join(figures)))
    elif any(job.companions for job in professions_of(sheet, library)):
        facts.append(("Companion", "none yet"))
    return Section("Belongings", facts)


def describe(sheet: FantasySheet, library: FantasyLibrary) -> list[Section]:
    if not sheet.strength:
        return core_sheet.describe(sheet, library)
    who, library = enlist(sheet, library), library.with_copies(sheet.homebrew)
    who.strength = sheet.strength  # the sheet of the dead shows them as they were
    fight = DerpsFight(game=sheet.game, name="", phase="act", hands=library.hands)
    buys = affordable(sheet, library)
    guard = aim(fight, who, who, library.hands, 0).defence.bonus - who.strength
    facts = [
        ("Strength", str(sheet.strength)),
        ("Victory Points", str(sheet.vp) + f", enough for {listed(buys, 'or')}" * bool(buys)),
        ("In a fight", f"{guard:+} defence, walks {pace(who)}"),
    ]
    levels = str(sheet.levels)
    if sheet.free_spells:
        levels += f"; {counted(sheet.free_spells, 'free Spell')} to pick"
    return [
        Section("", facts),
        _features(sheet, library),
        Section("Weapons", [(w.name, _wielded(fight, who, w)) for w in arsenal(fight, who)]),
        core_sheet.armor_section(sheet, library),
        _enchantments(who),
        _magic(who, levels),
        _belongings(sheet, who, library),
    ]


def details(fight: DerpsFight, who: Fighter) -> list[Section]:
    sources: dict[str, list[str]] = {name: [] for name in [*who.ancestry, *who.professions]}
    for source in sources:
        sources[source] = bonus_figures(bonus for bonus in who.bonuses if bonus.source == source)
    facts = [(name, "; ".join(words)) for name, words in sources.items()]
    held = [("Equipment", ", ".join(who.equipment))] if who.equipment else []
    held += [("Purse", str(who.money))] if who.sheet and who.money is not None else []
    gear = [(weapon.name, _wielded(fight, who, weapon)) for weapon in arsenal(fight, who)]
    return [
        core_view.wounds(who),
        Section("Gear", [*gear, *((piece.name, piece.figures()) for piece in who.armor)]),
        _magic(who, f"{who.levels} of {who.max_levels}"),
        _enchantments(who),
        Section("Ancestry and professions", facts),
        Section("Belongings", held),
    ]
