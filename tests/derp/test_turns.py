"""Initiative, stages and pressure."""

import pytest

from tests.derp.samples import STAGES, scene

QUICK = (
    'traits = [{ name = "Wiry", primary = "Attribute", secondary = "Generic", initiative = true }]'
)


def test_initiative_is_rolled_every_round_with_marked_traits_and_players_win_ties(folder):
    game = scene(folder, knife=QUICK)
    assert (game.phase, game.turn, game.order) == ("initiative", None, [])
    assert game("initiative dice 7 7").order == ["Knife", "Vera"]
    assert "once a round" in game.refuses("initiative")
    assert (game("pass all").round, game.phase) == (2, "initiative")
    assert game("initiative dice 7 8").order == ["Vera", "Knife"]


def test_newcomers_and_the_revealed_wait_for_the_next_order(folder):
    game = scene(folder)("add Spy hidden", "initiative dice 9 4", "add Guard", "Spy: reveal")
    assert game.order == ["Knife", "Vera"]
    assert game("pass all", "initiative dice 3 4 5 6").order == ["Guard", "Spy", "Vera", "Knife"]


def test_a_standing_order_takes_in_a_newcomer_who_rolls_alone(folder):
    game = scene(folder, rules="initiative_once")("initiative dice 9 4", "pass all")
    assert (game.round, game.order) == (2, ["Knife", "Vera"])
    game("add Guard", "pass all", "initiative dice 6")
    assert (game.round, game.order) == (3, ["Knife", "Guard", "Vera"])


def test_a_turn_is_neither_jumped_nor_given_twice(folder):
    game = scene(folder)("add Guard", "initiative dice 7 7 3", "Knife: set player yes")
    assert game.order == ["Vera", "Knife", "Guard"]
    game("Knife: set state dead", "pass", "Knife: set state up")
    assert game.order == ["Guard"]


def test_with_everyone_down_the_rounds_stop(folder):
    game = scene(folder, rules="initiative_once")("initiative dice 9 4")
    game("Vera: mark unconscious", "Knife: set state dead")
    assert (game.round, game.turn) == (2, None)
    assert game("Vera: unmark unconscious").turn == "Vera"


def test_crossing_one_link_is_an_action(folder):
    game = scene(folder, heading=STAGES)("initiative dice 4 9")
    assert "go by Floor" in game.refuses("move Catwalk")
    assert "Vera's turn" in game.refuses("Knife: move Floor")
    assert (game("move fl")["Vera"].at, game.turn) == ("Floor", "Knife")
    assert game("move Catwalk anyway")["Knife"].at == "Catwalk"


def test_stages_are_all_linked_unless_the_encounter_says_otherwise(folder):
    game = scene(folder, heading='stages = ["A", "B", "C"]')("initiative dice 4 9", "move C")
    assert game["Vera"].at == "C"
    assert "no link" in game("stage unlink A, C").refuses("move C")
    assert game("move B")["Knife"].at == "B"


def test_stages_change_in_mid_scene_without_stranding_anybody(folder):
    game = scene(folder)("stage add Yard", 'stage add "Stairs, upper"', "stage rename Yard, Court")
    assert game["Vera"].at == "Court"
    assert "would have to leave" in game.refuses("stage remove Court")
    assert "already a stage" in game.refuses("stage add COURT")
    assert game("stage remove Court anyway")["Knife"].at == "Stairs, upper"
    assert game("stage remove Stairs")["Knife"].at is None


@pytest.mark.parametrize(
    ("heading", "knife", "reason"),
    [
        (STAGES, 'at = "Yrad"', "did you mean Yard?"),
        ("", 'at = "Yard"', "no stages"),
        ('stages = ["A", "a"]', "", "already a stage"),
        ('stages = ["A", "B"]\nlinks = [["A", "C"]]', "", 'Unknown stage "C"'),
        ('stages = ["A", "B", "C"]\nlinks = [["A", "B", "C"]]', "", "pairs of stages"),
    ],
)
def test_a_fault_in_the_stages_is_named(folder, heading, knife, reason):
    scene(folder, knife=knife, heading=heading)
    assert reason in folder.refusal("check")


def test_one_pair_may_stand_for_the_list_of_links(folder):
    scene(folder, heading='stages = ["A", "B", "C"]\nlinks = ["a", "b"]')
    assert "C: nobody; leads nowhere" in folder.run("show", "test").out


def test_out_of_pressure_there_are_no_turns_and_going_back_rolls_initiative(folder):
    game = scene(folder, heading=STAGES, rules="initiative_once")("initiative dice 4 9")
    assert (game("pressure off").phase, game.turn) == ("free", None)
    assert game("Knife: move Catwalk")["Knife"].at == "Catwalk"
    assert "only under pressure" in game.refuses("initiative")
    assert game("pressure on", "initiative dice 9 4").order == ["Knife", "Vera"]


def test_a_round_is_fifteen_seconds(folder):
    game = scene(folder)("Vera: mark dazed for 5 rounds", "wait 1 minute")
    assert game["Vera"].conditions == ["dazed"]
    assert game("initiative", "pass all")["Vera"].conditions == []


def test_auto_rolls_initiative_closes_in_and_leaves_wounds_to_the_referee(folder):
    game = scene(folder, knife='at = "Catwalk"', heading=STAGES)("auto", "auto")
    assert "Floor" in (game["Vera"].at, game["Knife"].at)
    game(*["auto"] * 10)
    assert (game.round, game["Vera"].wounds, game["Knife"].wounds) == (5, 0, 0)


def test_the_hidden_are_on_no_stage_that_players_see(folder):
    scene(folder, heading=STAGES)("add Spy hidden at Catwalk", "Spy: test 7 dice 9", "add Guard")
    shown = folder.run("show", "test", "--players").out
    assert "Spy" not in shown
    assert "Catwalk: nobody" in shown
