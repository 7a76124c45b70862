"""Creation, sheets and advancement."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derps_tui.core.questions import Answers
from derps_tui.games import game_named
from tests.fantasy.stage import FANTASY, sheet
from tests.fantasy.test_tables import ANCESTRIES, ARMOUR, D66, PROFESSIONS, SPELLS, WEAPONS

STRENGTH = {1: 3, 2: 4, 3: 4, 4: 5, 5: 5, 6: 5, 7: 5, 8: 6, 9: 6, 10: 7}
GRANTED = {"Acolyte": ["Holy Symbol", "Holy Water"], "Entertainer": ["Musical Instrument"]}


def new(options):
    return ["new", FANTASY, "--name", "Pip", *(w.replace("_", " ") for w in options.split())]


@settings(max_examples=150)
@given(random=st.randoms(use_true_random=False))
def test_any_answers_make_a_legal_character(folder, random):
    def anything(question):
        return random.randint(1, 10) if question.sides else random.choice(question.options).value

    game, answers = game_named(FANTASY), Answers(anything)
    library, made = folder.campaign.library(game), game.characters.blank(FANTASY, "Pip")
    game.characters.create(made, answers, library)
    game.characters.check(made, library)
    adept = "Adept" in made.professions
    bought = len(made.professions) - 1 + (made.levels - 1 + len(made.spells) - 1) * adept
    assert made.strength == STRENGTH[answers.asked[0][1]] - bought >= 2
    assert made.ancestries and set(made.ancestries) <= set(ANCESTRIES)
    assert len(set(made.professions) & set(PROFESSIONS)) == len(made.professions) > 0
    assert bool(made.levels) == bool(made.spells) == adept
    assert len(set(made.spells) & set(SPELLS)) == len(made.spells)
    assert len(made.weapons) == 1 and made.weapons[0] in WEAPONS
    assert len(made.armor) <= 1 and set(made.armor) <= set(ARMOUR)
    assert made.equipment[:-3] == [item for p in made.professions for item in GRANTED.get(p, [])]
    assert all(f" {item}" in D66 for item in made.equipment[-3:])
    assert bool(made.companion) == ("Ranger" in made.professions)
    assert game.joining.enlist(made, library).strength == made.strength
    assert game.characters.describe(made, library)


def test_further_professions_levels_and_spells_cost_strength(folder):
    options = "--dice 10 --profession Thief --profession Adept --levels 3 --spell Pit --spell Hover"
    made = folder.json(*new(options))
    assert (made["strength"], made["levels"], made["spells"]) == (3, 3, ["Pit", "Hover"])


def test_the_free_level_can_be_named_with_no_strength_to_spare(folder):
    made = folder.json(*new("--dice 1 --profession Monk --profession Adept --levels 1"))
    assert (made["strength"], made["levels"], len(made["spells"])) == (2, 1, 1)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--dice 1 --profession Adept --levels 3", "2 must be left"),
        ("--dice 1 --profession Monk --profession Thief --profession Ranger", "2 must be left"),
        ("--dice 8 --profession Thief --spell Sleep", "profession that casts"),
        ("--profession Thief --profession thief", "Thief twice"),
        ("--weapon Pistol", "not on the list"),
        ("--weapon Bow --weapon Sword", "one weapon"),
        ("--armor Shield --armor Helmet", "one piece of armour"),
        ("--ancestry Giant --ancestry Owlin --ancestry Human", "blend is of two"),
        ("--ancestry Hobbit", "did you mean Hobblit"),
    ],
)
def test_what_cannot_be_had_is_refused_with_the_reason(folder, options, reason):
    assert reason in folder.refusal(*new(options))
    assert folder.campaign.sheets.paths() == []


def test_what_is_left_out_is_rolled_to_fit_the_rest(folder):
    made = folder.json(*new("--spell Sleep --levels 3 --seed 1"))
    assert (made["professions"], made["spells"], made["levels"]) == (["Adept"], ["Sleep"], 3)


def test_a_blend_and_other_names_for_gear(folder):
    options = (
        "--ancestry giant --ancestry scaly --weapon 2-hand_Sword --armor none --equipment rope"
    )
    made = folder.json(*new(options + " --profession Thief"))
    assert made["ancestry"] == ["Giant", "Scalykind"]
    assert (made["weapons"], made["armor"], made["equipment"][0]) == (
        ["Zweihander"],
        [],
        "50' Rope",
    )


@pytest.mark.parametrize(("profession", "money"), [("Merchant", 60), ("Thief", 30)])
def test_the_purse(folder, profession, money):
    folder.write("campaign.toml", "starting_money = 30")
    assert folder.json(*new(f"--profession {profession}"))["money"] == money


def test_the_sheet_shows_every_bonus_and_the_weapons_with_them(folder):
    keys = {"professions": ["Warrior", "Archaeologist"], "weapons": ["Whip"], "armor": ["Plate"]}
    sheet(folder, ancestry=["Giant", "Dwarf"], **keys)
    text = folder.run("show", "Pip").out
    assert "Giant: +1 damage" in text and "Dwarf: +2 on rolls for poison" in text
    assert "Whip: +2 to hit, 3 damage, melee or range 2 at +1" in text


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"spells": ["Sleep"]}, "needs the profession Adept"),
        ({"professions": ["Monk", "monk"]}, "Monk twice"),
        ({"ancestry": ["Giant", "Owlin", "Human"]}, "two for a blend"),
        ({"equipment": ["Chlak"]}, "did you mean Chalk"),
        ({"companion": "Wolff"}, "did you mean Wolf"),
    ],
)
def test_an_illegal_sheet_says_why(folder, keys, reason):
    sheet(folder, **keys)
    assert reason in folder.refusal("check")


def test_advancement(folder):
    sheet(folder, vp=22, professions=["Monk"])
    assert "Adept" in folder.refusal("advance", "Pip", "level")
    assert "Adept" in folder.refusal("advance", "Pip", "spell", "Sleep")
    assert "already" in folder.refusal("advance", "Pip", "profession", "Monk")
    after = folder.json("advance", "Pip", "profession", "adept")
    assert (after["vp"], after["levels"]) == (17, 1)
    assert folder.json("advance", "Pip", "spell", "bend", "fate")["vp"] == 17  # Adept's own
    assert "already" in folder.refusal("advance", "Pip", "spell", "Bend Fate")
    assert folder.json("advance", "Pip", "spell", "Sleep")["vp"] == 13
    assert folder.json("advance", "Pip", "level")["levels"] == 2
    after = folder.json("advance", "Pip", "strength")
    assert (after["vp"], after["strength"], after["spells"]) == (4, 6, ["Bend Fate", "Sleep"])
    assert "5 VP" in folder.refusal("advance", "Pip", "profession", "Thief")


def test_a_later_profession_brings_no_items(folder):
    sheet(folder, vp=5, professions=["Monk"])
    assert folder.json("advance", "Pip", "profession", "Acolyte")["equipment"] == []


def test_the_dead_neither_advance_nor_rest(folder):
    sheet(folder, vp=9, state="dead")
    assert "dead" in folder.refusal("advance", "Pip", "profession", "Monk")
    assert "dead" in folder.refusal("rest", "Pip")
