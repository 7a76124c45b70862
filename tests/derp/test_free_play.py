"""DeRP between battles, and those who are out of one."""

from tests.fantasy.stage import tracking
from tests.helpers import Adventure


def party(folder, *lines):
    folder.write("characters/vera.toml", 'game = "derp"\nname = "Vera"')
    return Adventure(folder)(*lines)


def test_survival_checks_fall_every_two_minutes_however_they_are_waited(folder):
    game = party(folder, "Vera: mark bleeding", "wait 1 minute", "wait 3 rounds")
    assert game["Vera"].wounds == 0
    assert game("wait 1 round dice 3")["Vera"].wounds == 1
    assert game("wait 4 minutes dice 9 4")["Vera"].wounds == 2


def test_pressure_begins_a_battle_at_round_one(folder):
    game = party(folder, "add Knife", "fight", "initiative dice 9 4", "pass all", "pressure off")
    assert game.phase == "free"
    game("Vera: act average dice 7", "pressure on")
    assert (game.phase, game.round) == ("initiative", 1)


def test_those_out_of_the_battle_roll_initiative_only_for_their_checks(folder):
    game = party(folder, "add Knife", "add Club", "add Cook side neutral", "fight")
    game("foes: surrender", "Knife: mark bleeding", "initiative dice 4 9")
    assert game.order == ["Knife", "Vera"]
    assert game("check dice 9").turn == "Vera"


def test_two_digits_are_one_difficulty(folder):
    game = party(folder)
    tracking(game).press("t", "1", "2")
    assert any("Nigh-Impossible 12" in line for line in game.log)
