"""A Dungeon Fantasy character in words: on the sheet, and in a fight."""

from derps_tui.core import changes, game
from derps_tui.core.documents import Section, Track
from derps_tui.core.library import name_of
from derps_tui.core.text import counted, listed
from derps_tui.games.derps.character import sheet as core_sheet
from derps_tui.games.derps.rules import view as core_view
from derps_tui.games.derps.rules.attacks import aim, arsenal
from derps_tui.games.derps.rules.gear import Weapon, bonus_figures
from derps_tui.games.derps.rules.movement import pace
from derps_tui.games.dungeon_fantasy.character.sheet import FantasySheet, affordable
from derps_tui.games.dungeon_fantasy.rules import casting, joining
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyFight
from derps_tui.games.dungeon_fantasy.tables.library import FantasyLibrary


def _wielded(fight: FantasyFight, who: Adventurer, weapon: Weapon) -> str:
    """Its figures with every certain bonus counted, just as an attack counts them."""
    near, far = (aim(fight, who, who, weapon, hexes) for hexes in (0, 1))
    melee, ranged = (blow.attack.bonus - who.strength for blow in (near, far))
    text = f"{melee if weapon.melee else ranged:+} to hit, {near.damage} damage"
    if weapon.range:
        text += f", {'melee or ' * weapon.melee}range {weapon.range}"
        text += f" at {ranged:+}" * (weapon.melee and melee != ranged)
    return text + ", twice" * (who.two_blows and weapon.unarmed)


def _magic(who: Adventurer, levels: str) -> tuple[Section, Section]:
    """What they cast, and what they have that is enchanted."""
    if hindered := sum(amount for _, amount in casting.hindrance(who)):
        levels += f"; armour gives targets {hindered:+}"
    facts = [("Levels", levels)] if who.max_levels or who.spells else []
    facts += [(spell.name, spell.figures()) for spell in who.spells]
    items = [(each.item, each.figures()) for each in who.enchantments]
    return Section("Magic", facts), Section("Enchantments", items)


def _features(sheet: FantasySheet, library: FantasyLibrary) -> Section:
    features: dict[str, list[str]] = {}
    for source, perk in sheet.perks(library):
        features.setdefault(source, []).append(perk.figures())
    facts = [(name, "; ".join(filter(None, words))) for name, words in features.items()]
    facts = [(name, words or "no features") for name, words in facts]
    if build := sheet.build():
        facts.append(("By nature", ", ".join(build)))
    return Section("Ancestry and professions", facts)


def _belongings(sheet: FantasySheet, who: Adventurer, library: FantasyLibrary) -> Section:
    facts = list(core_sheet.belongings_section(sheet, library).facts)
    if beast := who.companion:
        figures = [beast.name, f"Str {beast.strength}", *map(name_of, beast.weapons)]
        figures += ["dead"] * beast.dead
        facts.append(("Companion", ", ".join(figures)))
    elif any(job.companions for job in sheet.jobs(library)):
        facts.append(("Companion", "none yet"))
    return Section("Belongings", facts)


def describe(sheet: FantasySheet, library: FantasyLibrary) -> list[Section]:
    if not sheet.strength:
        return core_sheet.describe(sheet, library)
    who, library = joining.enlist(sheet, library), library.with_copies(sheet.homebrew)
    who.strength = sheet.strength  # the sheet of the dead shows them as they were
    fight = FantasyFight(game=sheet.game, name="", phase="act", hands=library.hands)
    buys = affordable(sheet, library)
    guard = aim(fight, who, who, library.hands, 0).defence.bonus - who.strength
    facts = [
        ("Strength", str(sheet.strength)),
        ("Victory Points", str(sheet.vp) + f", enough for {listed(buys, 'or')}" * bool(buys)),
        ("In a fight", f"{guard:+} defence, walks {pace(who)}"),
    ]
    arms = [(w.name, _wielded(fight, who, w)) for w in arsenal(fight, who)]
    levels = str(sheet.levels)
    if sheet.free_spells:
        levels += f"; {counted(sheet.free_spells, 'free Spell')} to pick"
    return [
        Section("", facts),
        _features(sheet, library),
        Section("Weapons", core_sheet.with_counts(arms, sheet.weapons)),
        core_sheet.armor_section(sheet, library),
        *reversed(_magic(who, levels)),
        _belongings(sheet, who, library),
    ]


def details(fight: FantasyFight, who: Adventurer) -> list[Section]:
    facts = [
        (name, "; ".join(bonus_figures(bonus for bonus in who.bonuses if bonus.source == name)))
        for name in dict.fromkeys([*who.ancestry, *who.professions])
    ]
    gear = [(weapon.name, _wielded(fight, who, weapon)) for weapon in arsenal(fight, who)]
    return [
        core_view.wounds(who),
        Section("Gear", [*gear, *((piece.name, piece.figures()) for piece in who.armor)]),
        *_magic(who, f"{who.levels} of {who.max_levels}"),
        Section("Ancestry and professions", facts),
        core_view.belongings(who),
    ]


def row(fight: FantasyFight, who: Adventurer) -> game.Row:
    shown = core_view.row(fight, who)
    casts = who.max_levels > 0 and who.state != "dead"
    levels = [f"Levels {who.levels}/{who.max_levels}"] * casts
    fate = ["fate " + " ".join(map(str, who.fate))] * bool(who.fate)
    shown.status = [*shown.status, *levels, *fate]
    return shown


def combatant_json(fight: FantasyFight, who: Adventurer) -> changes.Fields:
    magic = {"levels": who.levels, "max_levels": who.max_levels}
    return core_view.combatant_json(fight, who) | magic


def tracks(sheet: FantasySheet, library: FantasyLibrary) -> list[Track]:
    who = joining.enlist(sheet, library)
    strength = Track("Strength", who.max_strength, note="mark as it is lost")
    return [strength, Track("Levels", who.max_levels, who.max_levels - who.levels, "mark as spent")]
