"""A fight's results reach each sheet exactly once."""

import pytest

from tests.samples import derps, party


def sheet(folder, name):
    data = folder.json("show", name)
    return data["vp"], data["state"]


def test_victory_is_paid_once_and_undo_takes_it_back(folder):
    game = party(folder)("Ann: damage 5", "Bo: damage 4", "end winner party")
    game.refuses("end winner party")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((6, "up"), (0, "dead"))
    assert game["Ann"].strength == 6
    game("note still once", "undo", "undo")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((5, "up"), (0, "up"))
    assert (game["Ann"].state, game["Ann"].strength) == ("unconscious", 1)
    game("redo")
    assert folder.json("advance", "Ann", "strength").items() >= {"strength": 7, "vp": 0}.items()


def test_advancing_needs_the_points(folder):
    party(folder)
    assert "costs 6 VP" in folder.refusal("advance", "Ann", "strength")


def test_a_point_already_spent_is_owed_and_not_paid_twice(folder):
    game = party(folder)("end winner party")
    folder.json("advance", "Ann", "strength")
    game("undo")
    assert sheet(folder, "Ann") == (-1, "up")
    game("redo")
    assert sheet(folder, "Ann") == (0, "up")


def test_the_losers_and_the_fled_get_nothing_unless_the_referee_says(folder):
    game = party(folder)("Bo: set state fled", "end winner foes")
    assert sheet(folder, "Ann") == (5, "up")
    game("undo", "end winner party")
    assert sheet(folder, "Bo") == (0, "up")
    game("undo", "end winner party including Bo")
    assert sheet(folder, "Bo") == (1, "up")


def test_two_fights_do_not_erase_each_other(folder):
    first = party(folder)("Bo: damage 9")
    second = folder.fight(derps('character = "Ann"', 'character = "Bo"'), "other")("Bo: damage 9")
    first("end winner party")
    second("end winner party")
    first("undo")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((6, "up"), (0, "dead"))
    second("undo")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((5, "up"), (0, "up"))


def test_a_broken_sheet_is_left_alone_and_settled_once_mended(folder):
    game = party(folder)
    game.session()
    good = folder.read("characters/ann.toml")
    folder.write("characters/ann.toml", good + "oops")
    assert "ann.toml" in folder.run("play", "test", stdin="end winner party").err
    assert folder.read("characters/ann.toml") == good + "oops"
    assert sheet(folder, "Bo") == (1, "up")
    folder.write("characters/ann.toml", good)
    game.session()
    game.session()
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((6, "up"), (1, "up"))


def test_an_edit_made_during_the_fight_survives_with_its_comments(folder):
    game = party(folder)("pass")
    text = '# Mine\ngame = "derps"\nname = "Ann"  # not Anne\nstrength = 6\nVP = "10"  # bribed\n'
    folder.write("characters/ann.toml", text)
    game("end winner party")
    assert text.replace('"10"', "11") in folder.read("characters/ann.toml")


def test_what_found_no_room_on_a_sheet_is_not_taken_back(folder):
    first, second = two_fights(folder, "derp", "wounds = 1")
    first("Vera: damage 1", "end")
    second("Vera: damage 2", "end", "undo")
    assert folder.json("show", "Vera")["wounds"] == 2


def two_fights(folder, game, sheet=""):
    folder.write("characters/vera.toml", f'game = "{game}"\nname = "Vera"\n{sheet}')
    encounter = f'game = "{game}"\ncombatants = [{{ character = "Vera" }}]'
    return folder.fight(encounter, "a")("note a"), folder.fight(encounter, "b")("note b")


def test_a_renamed_file_is_still_settled_to(folder):
    game = party(folder)("Ann: damage 9")
    (folder.path / "characters/ann.toml").rename(folder.path / "characters/Ann Smith.toml")
    game("end")
    assert sheet(folder, "Ann") == (5, "dead")
    game("undo")
    assert sheet(folder, "Ann") == (5, "up")


@pytest.mark.parametrize("game", ["derps", "durps"])
def test_a_namesake_made_since_inherits_nothing(folder, game):
    party(folder)("Ann: damage 9")
    (folder.path / "characters/ann.toml").unlink()
    folder.json("new", game, "--name", "Ann")
    assert "is gone" in folder.run("play", "test", stdin="end").err
    folder.json("show", "test")
    assert folder.json("show", "Ann")["state"] == "up"


def test_taking_out_a_dead_character_asks_first(folder):
    game = party(folder)("Ann: damage 9")
    assert "keeps nothing" in game.refuses("Ann: remove")


def test_a_fate_chosen_after_a_rest_does_not_wound_again(folder):
    first, _ = two_fights(folder, "durps")
    first("Vera: damage 3", "end")
    folder.json("rest", "Vera")
    first("Vera: fate alone")
    assert folder.json("show", "Vera").items() >= {"wounds": 0, "state": "up"}.items()


def test_undoing_one_fight_leaves_anothers_wounds(folder):
    first, second = two_fights(folder, "derp")
    first("Vera: damage 2", "end")
    second("Vera: damage 3", "end")
    first("undo")
    assert folder.json("show", "Vera")["wounds"] == 3
    second("undo")
    assert folder.json("show", "Vera")["wounds"] == 0


def test_wounds_already_rested_off_are_not_taken_back(folder):
    first, second = two_fights(folder, "durps")
    first("Vera: damage 2", "end")
    folder.json("rest", "Vera")
    second("Vera: damage 1", "end")
    first("undo")
    assert folder.json("show", "Vera")["wounds"] == 1


def test_a_trait_is_acquired_once_and_one_lost_since_blocks_no_undo(folder):
    first, second = two_fights(folder, "derp")
    first("Vera: acquire Rifle: Possession, Generic")
    assert "already" in second.refuses("Vera: acquire Rifle: Possession, Generic, Single-Use")
    assert folder.json("advance", "Vera", "lose", "Rifle")["lost"] == ["Rifle"]
    first("undo")
    assert folder.json("show", "Vera").items() >= {"traits": [], "lost": []}.items()


def test_timing_a_lasting_condition_does_not_clear_it_early(folder):
    first, _ = two_fights(folder, "derp", 'conditions = "disabled arm"')
    first("Vera: mark disabled arm for 2 rounds", "end")
    assert folder.json("show", "Vera")["conditions"] == ["disabled arm"]


def test_the_same_enchantment_in_two_fights_is_had_twice(folder):
    adept = 'strength = 5\nprofessions = "Adept"\nlevels = 2\nweapons = "Sword"'
    for game in two_fights(folder, "dungeon-fantasy", adept):
        game("enchant Sword level 1 as glows dice 9 1", "end")
    made = folder.json("show", "Vera")
    assert (made["levels"], len(made["enchantments"])) == (0, 2)
