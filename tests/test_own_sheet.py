"""A sheet on its own, and a sheet that travels."""

import pytest

from tests.helpers import Adventure, Folder, Game

PIP = """
game = "dungeon-fantasy"
name = "Pip"
strength = 4
professions = ["Adept"]
levels = 2
spells = ["Sleep"]
weapons = ["Sword"]
armor = ["Leather"]
money = 12
"""
LASER = 'game = "derps"\nweapons = [{ name = "Laser", damage = 3, range = 9, melee = false }]'
HOMEBREW = {
    "derps": ("packs/kit.toml", LASER, 'strength = 5\nweapons = ["Laser"]', "Laser"),
    "durps": (
        "campaign.toml",
        'utility_skills = { MEC = "Mechanics" }',
        "skills = { Mechanics = 2 }",
        "Mechanics (MEC)",
    ),
    "derp": (
        "packs/kit.toml",
        'game = "derp"\nprimary = [{ name = "Power", cost = 150, bonus = 1 }]\n'
        'secondary = [{ name = "Tiring", value = "4/5" }]\nkeywords = { Fire = "2/5" }',
        'traits = [{ name = "Torch", primary = "Power", campaign = "Fire", secondary = "Tiring" }]',
        "= 48",
    ),
}


def own(folder, game, keys):
    folder.write("characters/ann.toml", f'game = "{game}"\nname = "Ann"\n{keys}')
    return Game(folder, "Ann")


def test_a_caster_rolls_their_own_side(folder):
    folder.write("characters/pip.toml", PIP)
    game = Game(folder, "Pip")
    assert game("attack dice 7").last.totals == [12]
    assert game("damage 1", "defend dice 3").last.totals == [7]
    assert game("defend magic dice 3").last.totals == [6]
    assert game("cast Sleep range 3 dice 5").last.totals == [7]
    assert game("test plus 1 dice 6").last.totals == [10]
    assert game("test hard dice 6 1").last.totals == [9, 8]
    assert game["Pip"].levels == 1
    assert "1 Level left" in game.refuses("cast Sleep level 2")
    assert "Sword" in game.refuses("attack with Sword range 2")
    keys = folder.keys().type("c")
    assert "Strength 3/4" in keys
    assert all(text in keys.type("p") for text in ("3/4", "Levels 1/2", "12 coins", "0 VP"))
    assert "to attack with Sword" in keys.type("a\n")


def test_durps_and_derp_give_a_sum_alone(folder, tmp_path):
    game = own(folder, "durps", "skills = { CQC = 2, MED = 3 }")
    lines = "attack close", "defend long", "test Medicine"
    assert [game(f"{line} dice 4").last.totals for line in lines] == [[6], [4], [7]]
    trait = '{ name = "Vet", primary = "Training", secondary = ["Generic", "High-Level"] }'
    game = own(Folder(tmp_path / "other"), "derp", f"wounds = 1\ntraits = [{trait}]")
    assert game("test using Vet dice 7").last.totals == [8]
    assert game("defend mental dice 2").last.outcome == "spectacular"
    assert game("appear Vet dice 6").last.outcome == "failure"


def test_the_odds_of_a_sum_alone_are_its_formula(folder):
    folder.write("characters/pip.toml", PIP)
    said = folder.run("play", "Pip", stdin="odds defend").out
    assert said.strip() == "Pip defends: d10 + Str 4 + Leather 1"


def test_a_rest_from_outside_reaches_the_scenes_that_are_not_in_battle(folder):
    folder.write("characters/pip.toml", PIP)
    alone = Game(folder, "Pip")("damage 1", "cast Sleep dice 5")
    party = Adventure(folder)("Pip: damage 2")
    assert "the party's `rest`" in folder.run("rest", "Pip").err
    assert (alone["Pip"].strength, alone["Pip"].levels, party["Pip"].strength) == (4, 2, 2)
    alone("damage 1")
    assert "Rested: Pip." in folder.keys().type("cZy")
    assert (alone["Pip"].strength, party["Pip"].strength) == (4, 4)
    party("add Orc strength 3", "fight", "Pip: damage 1")
    assert folder.json("rest", "--all") == {"rested": [], "faults": []}
    assert party["Pip"].strength == 3


def test_elsewhere_a_roll_needs_its_other_side(folder):
    game = folder.fight('game = "derps"\ncombatants = [{ name = "Orc", strength = 3 }]')
    assert "Missing" in game.refuses("attack")
    assert "Missing" in game.refuses("test")


@pytest.mark.parametrize("game", HOMEBREW)
def test_a_sheet_opens_whole_in_another_campaign(folder, tmp_path, game):
    file, text, keys, shown = HOMEBREW[game]
    folder.write(file, text)
    own(folder, game, keys)
    sheet = folder.run("show", "Ann", "--format", "toml").out
    piped, pasted = Folder(tmp_path / "piped"), Folder(tmp_path / "pasted")
    piped.json("import", "-", stdin=f"Here she is:\n```toml\n{sheet}```\nThanks!")
    pasted.keys().type("c").shell.paste(piped.keys().type("cS").shell.clipboard)
    for elsewhere in (piped, pasted):
        assert shown in elsewhere.run("show", "Ann").out
        assert Game(elsewhere, "Ann")("damage 1").names == ["Ann"]


def test_what_is_not_a_sheet_is_refused(folder):
    assert "empty" in folder.refusal("import", "-")
    assert "game is missing" in folder.refusal("import", "-", stdin='name = "Ann"')
    assert "Only a character" in folder.refusal("show", "--format", "toml")


def test_a_game_master_gives_traits_on_the_spot(folder):
    game = folder.fight('game = "derp"\npressure = false')
    game("add 2 Thugs with Brawler: Training, Generic; Jumpy", "foes: acquire Soaked")
    assert game("Thug 2: test 7 using Brawler, Jumpy, Soaked dice 6").last.totals == [7, 7]
    assert game("add Bruiser", "Bruiser: test 7 using Strong dice 6").last.totals == [7, 7]
    assert "not a trait" in game.refuses("Bruiser: acquire Scarred, Generic")
