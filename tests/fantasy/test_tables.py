"""Every row, against figures copied from the rulebook."""

import ast
from pathlib import Path

import pytest

from derps_tui import games
from derps_tui.games import game_named
from derps_tui.games.dungeon_fantasy.rules.spells import worked_out
from tests.fantasy.stage import FANTASY, npc, rows, sheet, stage

# Damage, to hit, range: the book's column order.
WEAPONS = {
    "Battle Axe": (2, 0, 0), "Bow": (2, 1, 7), "Club": (2, 0, 0), "Dagger": (1, 1, 0),
    "Mace": (2, 1, 0), "Open Hand": (1, 2, 0), "Short Sword": (2, 0, 0), "Spear": (2, 1, 5),
    "Staff": (2, 0, 0), "Sword": (2, 1, 0), "Throwing Dagger": (2, 0, 4), "War Hammer": (2, 0, 0),
    "Whip": (1, 1, 2), "Zweihander": (2, 2, 0),
}  # fmt: skip
ARMOUR = {
    "Padded": (1, 0), "Leather": (1, 0), "Studded Leather": (1, 0), "Chainmail": (2, 0),
    "Plate": (3, -1), "Shield": (1, 0), "Helmet": (1, 0),
}  # fmt: skip
D66 = """
11 Acid|41 Chalk|12 Blanket|42 Healers kit|13 10' Chain|43 10' Ladder|14 Crowbar|44 Pot of Honey
15 Pick|45 Shovel|16 Hammer|46 Tent|21 Holy Water|51 Waterskin|22 Animal Traps|52 Artisans Tools
23 Lantern & Oil|53 Bedroll|24 Magnifying Glass|54 Flint & Steel|25 Musical Instrument|55 Mule
26 Iron Pot|56 Steel Mirror|31 50' Rope|61 Iron Spikes|32 Fool's Gold|62 10' Collapsible Pole
33 Spyglass|63 Caltrops|34 Pen & Parchment|64 Thieves Tools|35 Antitoxin|65 Grappling Hook
36 Candle|66 Rations
"""
ANCESTRIES = {
    "Human": ("none", "none"),
    "Dwarf": ("+1 to hit in melee", "+2 on rolls for poison"),
    "Elfin": ("+1 to hit at range", "-2 on rolls for muscle"),
    "Hobblit": ("+2 speed", "+1 defence against spells"),
    "Goblin": ("+1 defence", "-1 damage"),
    "Giant": ("+1 damage", "-1 defence"),
    "Scalykind": ("breathes under water", "Bite (+2 to hit, 2 damage)"),
    "Ribbit": (
        "Latching Tongue (+1 to hit, 1 damage, melee or range 2)",
        "+2 speed; Prodigious Leap",
    ),
    "Owlin": ("+2 on rolls for stealth", "+1 speed; Limited Flight"),
    "Meowth": ("infrared vision", "Beastspeech"),
}
PROFESSIONS = {
    "Warrior": "+1 to hit in melee",
    "Adept": "casts, starting with 1 Level and 1 Spell",
    "Thief": "+1 on rolls for sneaking, thieving; +2 on rolls for perception, detection",
    "Ranger": "+1 to hit at range; +2 on rolls for tracking, trapping, nature, survival; "
    "an animal companion",
    "Monk": "two unarmed blows; never pinned; +1 speed",
    "Acolyte": "+1 damage with Mace; +1 on rolls for holy symbol, healing, medicine; "
    "starts with Holy Symbol and Holy Water",
    "Merchant": "+1 on rolls for haggling, negotiating; starting money x2; shops charge 10% less",
    "Entertainer": "+1 on rolls for performance, persuasion; starts with Musical Instrument; "
    "pays half at any inn or tavern where they can play",
    "Occultist": "+2 on rolls for monster lore, occult lore, esoteric lore, "
    "myths, research, library",
    "Archaeologist": "+1 to hit with Whip; +1 damage with Whip; "
    "+1 on rolls for searching, identify treasure, identify curse",
}
# At Level 3: the spell's quantity, and the most targets.
SPELLS = {
    "Bend Fate": ("4 d10s", 0), "Charm": ("3 creatures", 3), "Disassemble": ("3 body parts", 0),
    "Elasticity": ("30 feet", 0), "Elemental Wall": ("120 feet", 0),
    "Filch": ("3 one-handed items", 0), "Hover": ("3 people", 0), "Hypnotize": ("3 questions", 1),
    "Manse": ("36 hours", 0), "Miniaturize": ("3 creatures", 3),
    "Mirror Image": ("3 phantom doubles", 0), "Pacify": ("3 creatures", 3), "Pit": ("15 feet", 0),
    "Push Pull": ("3 men", 0), "Raise Dead": ("3 skeletons", 0), "Raise Spirit": ("3 questions", 0),
    "Shroud": ("3 creatures", 3), "Shuffle": ("3 creatures", 3), "Sleep": ("3 creatures", 3),
    "Telekinesis": ("3 one-handed items", 0),
}  # fmt: skip


def test_weapons(folder):
    table = rows(folder, "weapons")
    assert {name: (int(d), int(h), int(r or 0)) for name, d, h, r, _ in table} == WEAPONS
    assert [row[0] for row in table if row[-1] == "no"] == ["Bow", "Throwing Dagger"]
    assert [row[0] for row in rows(folder, "other weapons")] == ["Rock", "Pistol", "Rifle"]


def test_armour(folder):
    assert {name: (int(d), int(h)) for name, d, h, _ in rows(folder, "armour")} == ARMOUR


def test_equipment(folder):
    book = sorted(D66.strip().replace("\n", "|").split("|"))
    assert [f"{face} {name}" for name, face in rows(folder, "equipment")] == book


def test_ancestries_and_professions(folder):
    assert rows(folder, "ancestries") == [
        [name, str(face), *features] for face, (name, features) in enumerate(ANCESTRIES.items(), 1)
    ]
    assert rows(folder, "professions") == [
        [name, str(face), bonus] for face, (name, bonus) in enumerate(PROFESSIONS.items(), 1)
    ]


def test_spells(folder):
    spells = list(folder.campaign.library(game_named(FANTASY)).spells)
    assert [spell.name for spell in spells] == list(SPELLS)
    lasts = {"Manse": "36 hours"} | dict.fromkeys(["Push Pull", "Filch", "Shuffle"], "1 round")
    for spell in spells:
        words, targets = SPELLS[spell.name]
        assert words in spell.figures(3)
        assert spell.most_targets(3) == targets
        assert spell.lasts(3) == lasts.get(spell.name, "30 minutes")
        assert spell.range == (0 if spell.name == "Miniaturize" else 4)
    assert "Knave by Ben Milton (CC BY 4.0)" in folder.run("tables", "spells").out


@pytest.mark.parametrize(
    ("text", "level", "expected"),
    [
        ("{L man/men}", 1, "1 man"),
        ("{L man/men}", 0, "L men"),
        ("{40L foot/feet}", 0, "L x 40 feet"),
        ("{Lx40 foot/feet}", 2, "80 feet"),
        ("{L+1} dice", 0, "L+1 dice"),
        ("{2*l+1} and {3 rat}", 2, "5 and 3 rats"),
    ],
)
def test_quantities(text, level, expected):
    assert worked_out(text, level) == expected


def test_the_cores_names_mean_the_expansions_rows(folder):
    sheet(folder, weapons=["bare hands", "2-hand sword", "Rifle"], armor=["Plate Mail"])
    shown = folder.json("show", "Pip")
    assert (shown["weapons"], shown["armor"]) == (["Open Hand", "Zweihander", "Rifle"], ["Plate"])


def test_no_ancestry_or_profession_is_named_in_the_code():
    for path in Path(games.__file__).parent.glob("derps/**/*.py"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        text = " ".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
        assert [name for name in [*ANCESTRIES, *PROFESSIONS] if name in text] == []


def test_the_expansion_is_a_pack_that_a_referee_could_have_written(folder):
    table = Path(games.__file__).parent / "dungeon_fantasy/tables/dungeon-fantasy.toml"
    before = rows(folder, "professions"), rows(folder, "spells")
    folder.write("packs/again.toml", f'game = "{FANTASY}"\n{table.read_text(encoding="utf-8")}')
    assert folder.json("check")["problems"] == []
    assert (rows(folder, "professions"), rows(folder, "spells")) == before


@pytest.mark.parametrize("game", ["derps", FANTASY])
def test_the_whole_bestiary_can_fight_and_is_labelled_ours(folder, game):
    table = rows(folder, "bestiary", game)
    names = [row[0] for row in table]
    assert len(names) >= 30 and {"Rat", "Dragon"} <= set(names)
    assert {row[2] for row in table} == {"ours"}
    fight = stage(folder, *({"from": name} for name in names), game=game)
    assert fight.names == names
    assert all("Our invention" in who.notes for who in fight.session().fight.combatants)


def test_a_stat_block_holds_natural_attacks_armour_and_speed(folder):
    beast = npc(
        "Beast",
        5,
        weapons=[{"name": "Claws", "unarmed": True}, {"name": "Horn", "to_hit": 2, "damage": 3}],
        armor=[{"name": "Hide", "defense": 2, "worn": "natural"}, "Leather"],
        speed=1,
        speed_multiplier=2,
        two_blows=True,
        at="A1",
    )
    ann = npc("Ann", 9, player=True, at="Y1")
    fight = stage(folder, beast, ann, game="derps", map={"width": 30, "height": 1})
    fight.refuses("move Z1")  # (5 + 1) x 2 is a walk, and 24 a run
    fight("Beast: set at M1", "move Y1", "attack Beast dice 1 2")
    assert fight.last.totals == [10, 10]
    fight("attack Ann with Claws dice 1 9")
    assert fight.turn == "Beast"
    assert "two blows" in fight.refuses("attack Ann with Horn")


def test_the_command_line_works_spells_out_and_rolls(folder):
    assert "Raise 8 hexes (80 feet)" in folder.run("tables", "spells", "--level", 2).out
    ((name, face),) = folder.json("tables", "equipment", "--roll")["tables"][0]["rows"]
    assert f"{face} {name}" in D66
