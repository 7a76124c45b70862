"""Every screen's keys, and the words that people use for them. A test holds the screens to it.

A meaning has one key. Enter is always the likely action, and a menu's letters come from its rows.
"""

from msgspec import Struct


class Meaning(Struct, frozen=True):
    key: str
    names: str  # of the offers that have it, as `[keys]` knows them, with commas between
    words: str = ""  # what else `?` finds it by
    differs: dict[str, str] = {}  # by kind of screen: it was released so, or `key` is typed there
    on: str = ""  # the one kind of screen where the name has this sense


HEALTH = "hp, health, hit points"
GOLD = "gold, money, coins, cash"
GEAR = "inventory, items, gear, equipment"
ORDER = "initiative, turn order"

ANYWHERE = [
    Meaning("?", "help"),
    Meaning("q", "quit", "exit"),
    Meaning("escape", "back, keep fighting, save and close, leave them", "cancel"),
    Meaning("/", "filter", "search, find"),
    Meaning("u", "undo", "oops, mistake", {"ProseEditor": "ctrl+z", "Tables": "ctrl+y"}),
    Meaning("U", "redo", "", {"ProseEditor": "ctrl+y"}),
    Meaning("tab", "next, next table, next message, secrets"),
    Meaning("shift+tab", "previous, previous table, previous message"),
    Meaning("%", "forecast, odds", "odds, forecast, chance", {"Builder": "o", "Encounters": "o"}),
    Meaning("f", "fight, resume", "battle, combat, start, brawl"),
    Meaning("G", "go, go there, explore", "travel, enter"),
    Meaning("b", "tables, Tables", "rules, reference, look up, prices"),
    Meaning("J", "journal, Journal", "diary, log"),
    Meaning("x", "export, export the evening", "print, discord, pdf", {"Journal": "ctrl+x"}),
    Meaning("n", "new, New fight", "create, make"),
    Meaning("n", "note, notes"),
    Meaning("O", "notes", "description", on="RefereeTracker"),
    Meaning("O", "notes", on="Notes"),
    Meaning("e", "edit", f"change, {HEALTH}, {GOLD}, {GEAR}"),
    Meaning("r", "rename"),
    Meaning("X", "remove, delete, drop, no map"),
    Meaning("D", "real dice, own dice", "physical, manual"),
    Meaning("s", "side", "team, faction, ally", {"RefereeCombatant": "S"}),
    Meaning("P", "player", "pc, npc", {"RefereeCombatant": "p"}),
    Meaning("M", "map", "grid, hexes", {"Builder": "m"}),
    Meaning("]", "zoom in", "bigger, closer"),
    Meaning("[", "zoom out", "smaller"),
    Meaning("\\", "fit", "zoom"),
    Meaning("s", "stages", "zones", {"Builder": "g"}),
    Meaning("l", "pressure, leave pressure"),
    Meaning("Z", "rest, rest everyone", "sleep, camp, recover"),
    Meaning("t", "test", "check, save, saving throw, skill"),
]
TRACKER = [
    Meaning("space", "pass", "skip, next turn, end turn"),
    Meaning("P", "pass all", "next round"),
    Meaning("d", "damage", f"{HEALTH}, hurt, harm, kill"),
    Meaning("h", "heal", f"{HEALTH}, cure"),
    Meaning("k", "condition", "status, effect, poison, stun, buff"),
    Meaning("S", "give up", "flee, run away, escape, surrender, yield"),
    Meaning("i", "wounds", f"{HEALTH}, stats, stat block, sheet, inspect"),
    Meaning("$", "belongings", f"loot, potion, drink, shop, treasure, {GOLD}, {GEAR}"),
    Meaning("+", "add", "monster, enemy, summon, reinforcements"),
    Meaning("V", "invite", "join, recruit"),
    Meaning("v", "reveal", "unhide, ambush"),
    Meaning("A", "auto"),
    Meaning("N", "NPCs", "monsters"),
    Meaning("W", "one die"),
    Meaning("r", "roll", "dice", {"Tables": "ctrl+r"}),
    Meaning("&", "result"),
    Meaning("z", "wait", "time, clock"),
    Meaning("y", "history", "log, rewind"),
    Meaning("H", "table", "host, multiplayer, online"),
    Meaning(":", "line", "command"),
    Meaning("e", "end", "finish, stop, xp, experience"),
    Meaning("L", "leave the place"),
    Meaning("m", "move", "walk, run"),
    Meaning("o", "door"),
    # Each game's own
    Meaning("a", "attack", "hit, strike, shoot"),
    Meaning("c", "attack close", "hit, strike, melee"),
    Meaning("l", "attack long", "shoot, ranged"),
    Meaning("a", "act", "stunt, improvise", {"RefereeTracker": "T"}),  # where `a` attacks
    Meaning("w", "wake"),
    Meaning("l", "loot", f"treasure, {GOLD}"),
    Meaning("c", "cast", "spell, magic"),
    Meaning("E", "enchant", "magic"),
    Meaning("s", "support", "help, assist, aid"),
    Meaning("F", "flee", "run away, escape"),
    Meaning("o", "options"),
    Meaning("R", "reroll"),
    Meaning("w", "fate"),
    Meaning("I", "initiative", ORDER),
    Meaning("C", "check with traits"),
    Meaning("p", "appear"),
    Meaning("w", "wound"),
    Meaning("g", "defend", "dodge, block, parry"),
    Meaning("c", "contest", "opposed"),
]
COMBATANT = [
    Meaning("t", "state", "dead, kill, revive, unconscious"),
    Meaning("x", "clear it"),
    Meaning("w", "wounds", HEALTH, on="RefereeCombatant"),
    Meaning("B", "to the bestiary"),
    Meaning("s", "Strength", HEALTH),
    Meaning("m", "full Strength, Vitality", HEALTH),
    Meaning("W", "set wounds", HEALTH),
    Meaning("w", "weapons"),
    Meaning("a", "armour", "armor, ac"),
    Meaning("$", "purse", GOLD),
    Meaning("V", "Victory Points", "xp, experience, vp"),
    Meaning("=", "swap", ORDER),
    Meaning("s", "skills"),
    Meaning("l", "Levels", "mana, spell slots"),
    Meaning("L", "most Levels"),
    Meaning("c", "add a Spell"),
    Meaning("P", "make a sheet"),
    Meaning("T", "traits", on="RefereeCombatant"),
    Meaning("a", "disable a part"),
    Meaning("b", "bleeding"),
    Meaning("o", "unconscious"),
    Meaning("m", "stage"),
]
BELONGINGS = [
    Meaning("g", "give", "trade, hand over"),
    Meaning("e", "use", "potion, drink, eat"),
    Meaning("b", "buy", "shop, purchase"),
    Meaning("s", "sell", "shop"),
    Meaning("+", "get", "find, pick up"),
    Meaning("S", "split", GOLD),
    Meaning("p", "pay", GOLD),
    Meaning("o", "shop", "store, merchant"),
]
LISTS = [
    Meaning("r", "random", "generate"),
    Meaning("a", "advance, traits", "xp, experience, level up"),
    Meaning("R", "rest", "sleep, recover", on="Characters"),
    Meaning("t", "roll", "test, check, saving throw", on="Characters"),
    Meaning("p", "play"),
    Meaning("S", "share"),
    Meaning("c", "copy", "duplicate, clone"),
    Meaning("z", "bring back", "restore, undelete"),
    Meaning("i", "import", "load"),
    Meaning("R", "restart", "reset"),
]
BUILDER = [
    Meaning("p", "party", "players, heroes"),
    Meaning("a", "add foes", "monster, enemy"),
    Meaning("+", "more"),
    Meaning("-", "fewer"),
    Meaning("#", "count"),
    Meaning("h", "hide", "ambush"),
    Meaning("b", "balance", "difficulty"),
    Meaning("m", "place", "", {"MapEditor": "p"}),
    Meaning("w", "wall"),
    Meaning("l", "line", on="MapEditor"),
    Meaning("d", "door", on="MapEditor"),
    Meaning("r", "room"),
    Meaning("e", "entrance"),
    Meaning("s", "size"),
    Meaning("a", "automatic"),
]
OTHER_SCREENS = [
    Meaning("r", "Resume", "continue"),
    Meaning("a", "Adventure"),
    Meaning("c", "Characters", "party, sheets"),
    Meaning("e", "Encounters"),
    Meaning("f", "Fights"),
    Meaning("p", "Campaigns"),
    Meaning("s", "Settings", "options, preferences, theme"),
    Meaning("d", "Demo"),
    Meaning("t", "retarget"),
    Meaning("w", "who did it"),
    Meaning("c", "change the line"),
    Meaning("w", "winner"),
    Meaning("space", "change"),
    Meaning("ctrl+o", "sort"),
    Meaning("ctrl+r", "revert"),
    Meaning("ctrl+s", "save"),
    Meaning("ctrl+o", "your editor"),
]
EXPORT = [
    Meaning("w", "write a file", "save"),
    Meaning("e", "earlier round"),
    Meaning("r", "report"),
    Meaning("f", "recap"),
    Meaning("j", "evening"),
    Meaning("s", "sheet"),
    Meaning("l", "rules"),
    Meaning("o", "roster"),
    Meaning("d", "Discord"),
    Meaning("t", "Text"),
    Meaning("m", "Markdown"),
    Meaning("h", "HTML", "print"),
]
KEYS = [*ANYWHERE, *TRACKER, *COMBATANT, *BELONGINGS, *LISTS, *BUILDER, *OTHER_SCREENS, *EXPORT]

# What has no key of its own: the likely action, and verbs of the fight language.
KEYLESS = {"Roll Mobility": ORDER, "Roll initiative": ORDER, "mobility": ORDER}


def meaning_of(name: str, screen: str) -> Meaning | None:
    found = [m for m in KEYS if m.on in ("", screen) and name in m.names.split(", ")]
    return max(found, key=lambda meaning: meaning.on, default=None)


def words_for(name: str, screen: str) -> list[str]:
    meaning = meaning_of(name, screen)
    words = meaning.words if meaning else KEYLESS.get(name, "")
    return words.split(", ") if words else []
