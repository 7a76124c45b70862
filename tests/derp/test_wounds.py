"""Wounds, survival checks, and what reaches the sheet."""

import pytest

from derps_tui.play import sources
from tests.derp.samples import scene

BLEEDING = 'conditions = ["Bleeding out"]'


def test_bleeding_to_death_with_one_check_of_each_kind_a_turn(folder):
    game = scene(folder, BLEEDING, rules="initiative_once")("initiative dice 4 9")
    assert game["Vera"].due == ["bleeding"]
    assert (game("check dice 5")["Vera"].wounds, game["Vera"].due) == (0, [])
    assert "No survival check" in game("add Guard", "Guard: remove").refuses("check")
    for wounds in (1, 2):
        assert game("pass all", "check dice 4")["Vera"].wounds == wounds
    game("pass all", "check dice 4 5")
    assert (game["Vera"].wounds, game["Vera"].state) == (3, "up")
    assert game("pass all")["Vera"].due == ["mortal"]
    assert (game("check dice 4")["Vera"].state, game.turn) == ("unconscious", "Knife")
    assert (game("pass", "check dice 5")["Vera"].state, game.turn) == ("unconscious", "Knife")
    assert game("pass", "check dice 4")["Vera"].state == "dead"


@pytest.mark.parametrize(
    "line",
    ["pass", "pass all", "act 7", "test 7", "defend 7", "appear Guild", "move B", "pressure off",
     "contest 7 against Knife at 7", "Knife: contest 7 against Vera at 7"],
)  # fmt: skip
def test_nothing_comes_before_a_check_that_is_due(folder, line):
    game = scene(folder, BLEEDING, heading='stages = ["A", "B"]')("initiative dice 4 9")
    assert "check comes first" in game.refuses(line)


def test_passing_for_everyone_stops_at_the_next_check(folder):
    game = scene(folder, BLEEDING)("initiative dice 9 4", "pass all")
    assert (game.turn, game["Vera"].due) == ("Vera", ["bleeding"])


def test_harm_from_the_action_before_brings_a_check_and_harm_in_mid_turn_does_not(folder):
    game = scene(folder)("initiative dice 9 4", "act 7 on Vera dice 9", "Vera: damage 3")
    assert game["Vera"].due == ["mortal"]
    assert game("check dice 9", "Vera: damage 1")["Vera"].due == []
    game("pass", "initiative dice 9 4", "Knife: mark bleeding")
    assert game["Knife"].due == []


def test_a_check_is_no_longer_due_once_its_cause_is_gone(folder):
    game = scene(folder, BLEEDING)("initiative dice 4 9", "unmark bleeding")
    assert game("pass").turn == "Knife"


def test_the_unconscious_are_skipped_unless_they_have_a_check(folder):
    game = scene(folder, 'conditions = "unconscious"')("initiative dice 9 4")
    assert game.order == ["Knife"]
    assert game("Vera: mark bleeding").order == ["Knife", "Vera"]


@pytest.mark.parametrize(("rules", "total"), [("", 6), ("wounds_hinder_survival", 4)])
def test_wounds_hinder_survival_only_as_a_house_rule(folder, rules, total):
    game = scene(folder, "wounds = 3", rules=rules)("initiative dice 4 9", "check dice 6")
    assert game.last.totals == [total, 5]


def test_traits_help_a_check_but_not_a_natural_2(folder):
    game = scene(folder, "wounds = 3")("initiative dice 4 9")
    assert game("check using Steady dice 4")["Vera"].state == "up"
    assert game("undo", "check plus 9 dice 2")["Vera"].state == "unconscious"


def test_waiting_brings_checks_every_two_minutes_in_roster_order(folder):
    game = scene(folder, BLEEDING, BLEEDING, "pressure = false")
    assert "Too many dice" in game.refuses("wait 1 minute dice 4")
    game("wait 3 minutes dice 4 9", "wait 1 minute dice 4 4")
    assert (game["Knife"].wounds, game["Vera"].wounds) == (2, 1)
    assert game("wait 1000000 minutes")["Vera"].state == "dead"


def test_bleeding_that_wears_off_stops_its_checks(folder):
    game = scene(folder)("Vera: mark bleeding for 9 rounds", "wait 60 minutes dice 4")
    assert (game["Vera"].wounds, game["Vera"].conditions) == (1, [])


def test_a_fourth_wound_changes_nothing_unless_the_referee_says_so(folder):
    game = scene(folder)("Knife: damage 5")
    assert (game["Knife"].wounds, game["Knife"].state) == (3, "up")
    session = game.session()
    session.asks = sources.people_answer
    session.submit("Knife: damage 1")
    session.answer("dead")
    assert game["Knife"].state == "dead"


def test_healing_neither_wakes_nor_stops_bleeding(folder):
    game = scene(folder, 'wounds = 3\nconditions = ["bleeding", "unconscious"]')("Vera: heal 9")
    assert (game["Vera"].wounds, game["Vera"].conditions) == (0, ["bleeding", "unconscious"])


def test_a_slip_in_a_conditions_name_is_not_taken_as_free_text(folder):
    game = scene(folder)
    assert "did you mean bleeding?" in game.refuses("Vera: mark bleed")
    assert game("Vera: mark Blinded", "Vera: mark wounded")["Vera"].conditions == ["blinded"]
    assert game["Vera"].wounds == 1


def test_everything_lasting_reaches_the_sheet_once_and_undo_takes_it_back(folder):
    game = scene(folder, "# her own comment")
    before = folder.json("show", "Vera")
    game(
        "Vera: test 7 using Trick", "Vera: lose Rifle", "Vera: damage 2", "Vera: mark bleeding",
        "Vera: mark disabled left arm", "Vera: mark dazed for 3 rounds", "Vera: mark unconscious",
        "Vera: acquire Scar: Attribute, Medicine", "end", "undo", "redo",
    )  # fmt: skip
    after = folder.json("show", "Vera")
    assert after["conditions"] == ["bleeding", "disabled left arm", "unconscious"]
    assert (after["wounds"], after["state"]) == (2, "unconscious")
    assert (after["spent"], after["lost"], after["points"]) == (["Trick"], ["Rifle"], 126)
    assert [t["name"] for t in after["traits"] if t["acquired"]] == ["Scar"]
    assert "# her own comment" in folder.read("characters/vera.toml")
    next_scene = folder.fight('game = "derp"\ncombatants = [{ character = "Vera" }]', "next")
    assert (next_scene["Vera"].state, next_scene["Vera"].spent) == ("unconscious", ["Trick"])
    game(*["undo"] * 9)
    assert folder.json("show", "Vera") == before


@pytest.mark.parametrize("keys", ['state = "unconscious"', 'conditions = ["unconscious"]'])
def test_waking_reaches_the_sheet_however_it_was_written(folder, keys):
    scene(folder, keys)("Vera: unmark unconscious", "end")
    woken = folder.json("show", "Vera")
    assert (woken["state"], woken["conditions"]) == ("up", [])


def test_a_trait_dropped_from_the_sheet_in_mid_scene_does_not_block_settling(folder):
    game = scene(folder)("Vera: test 7 using Trick", "Vera: damage 1")
    lines = folder.read("characters/vera.toml").splitlines()
    folder.write("characters/vera.toml", "\n".join(x for x in lines if "Single-Use" not in x))
    assert folder.json("show", "Vera")["spent"] == ["Trick"]
    game("end")
    vera = folder.json("show", "Vera")
    assert (vera["wounds"], vera["spent"], len(vera["traits"])) == (1, [], 6)


def test_traits_reach_the_sheet_at_once_and_wounds_when_the_pressure_is_off(folder):
    game = scene(folder)
    game("Vera: test 7 using Trick", "Vera: acquire Scar: Attribute, Generic", "Vera: damage 1")
    vera = folder.json("show", "Vera")
    assert (vera["spent"], vera["traits"][-1]["name"], vera["wounds"]) == (["Trick"], "Scar", 0)
    game("pressure off", "Vera: mark bleeding")
    vera = folder.json("show", "Vera")
    assert (vera["wounds"], vera["conditions"]) == (1, ["bleeding"])


def test_a_trait_spent_in_one_scene_is_spent_in_another(folder):
    game = scene(folder)("initiative dice 9 4")
    other = folder.fight('game = "derp"\ncombatants = [{ character = "Vera" }]', "other")
    other("Vera: test 7 using Trick", "Vera: acquire Scar: Attribute, Generic, High-Level")
    assert "already spent" in game.refuses("Vera: test 7 using Trick")
    assert game("Vera: test 7 using Scar dice 5").last.totals == [7, 7]


def test_out_of_pressure_the_sheet_is_followed_and_a_timed_condition_stays(folder):
    game = scene(folder, BLEEDING, heading="pressure = false")("Vera: mark dazed for 9 rounds")
    edited = 'wounds = 2\nconditions = ["disabled arm", "unconscious"]'
    folder.write(
        "characters/vera.toml", folder.read("characters/vera.toml").replace(BLEEDING, edited)
    )
    vera = game("note she was ambushed")["Vera"]
    assert (vera.wounds, vera.state) == (2, "unconscious")
    assert vera.conditions == ["dazed", "disabled arm", "unconscious"]


def test_the_end_counts_the_wounds_of_another_scene(folder):
    game = scene(folder)("Vera: damage 1")
    folder.fight('game = "derp"\ncombatants = [{ character = "Vera" }]', "other")(
        "Vera: damage 1", "Vera: mark bleeding", "end"
    )
    assert game("end").session().scene().named("Vera").outcome == "severely wounded, bleeding"
