"""The forecast page, the builder's panel, and the keys that play for the referee."""

import re

import pytest

from tests.odds.fights import BAND, CREW, encounter

ANN = 'name = "Ann", strength = 7, weapons = ["Sword"], armor = ["Chainmail"]'
GOBLIN = 'name = "Goblin", strength = 4, weapons = ["Club"]'
ORCS = 'name = "Orc", strength = 9, count = 3, weapons = [{ name = "Twig", to_hit = -9 }]'


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    monkeypatch.setattr("derps_tui.forecast.forecaster.EFFORT", 100_000)


def tracker(folder, text, **options):
    folder.write("encounters/test.toml", text)
    return folder.keys("test", **options)


def builder(folder, text):
    folder.write("encounters/test.toml", text)
    return folder.keys().press("e", "e")


def party_chance(keys):
    return int(re.search(r"party +[<>]?(\d+)%", keys.finish_work().text)[1])


def test_the_page_shows_the_whole_forecast_and_follows_the_fight(folder):
    keys = tracker(folder, encounter("derps", [ANN], [GOBLIN + ", count = 2"])).press("%")
    before = party_chance(keys)
    for words in (
        "for party",
        "+/-",
        "Falls",
        "Dies",
        "Goblin 2",
        "Length",
        "■",
        "Tactics assumed",
    ):
        assert words in keys
    folder.fight()("Ann: damage 5")
    keys.shell.reload()
    assert party_chance(keys) < 50 < before
    assert "Round 1" in keys.press("escape")


def test_leaving_the_page_stops_the_work(folder):
    keys = tracker(folder, encounter("derps", BAND, BAND)).press("%")
    assert keys.shell.page.busy
    assert not keys.press("escape").shell.page.busy


def test_more_fights_and_the_hidden(folder):
    foes = [GOBLIN + ", count = 2", 'name = "Troll", strength = 20, hidden = true']
    keys = tracker(folder, encounter("derps", [ANN], foes)).press("%").finish_work()
    fights = int(re.search(r"(\d+) fights, without 1 hidden", keys.text)[1])
    assert f"{2 * fights} fights" in keys.press("m").finish_work()
    assert party_chance(keys.press("h")) == 0
    assert "HOPELESS" in keys


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (140, 45)])
def test_a_horde_scrolls_at_any_size(folder, size):
    keys = tracker(folder, encounter("derps", [ANN], [GOBLIN + ", count = 50"]), size=size)
    assert "Goblin 50" not in keys.press("%").finish_work()
    assert "Goblin 50" in keys.press("end")


def test_the_builder_follows_the_foes(folder):
    keys = builder(folder, encounter("derps", [ANN], [GOBLIN])).press("down")
    one = party_chance(keys)
    assert "TRIVIAL" in keys
    assert "exact" in keys
    assert party_chance(keys.press("#", "9")) < 10 < one
    assert "HOPELESS" in keys
    assert "Tactics assumed" in keys.press("o").finish_work()


def test_the_builder_says_how_many_make_it_even(folder):
    keys = builder(folder, encounter("derps", [ANN], [GOBLIN])).press("down", "b", "enter")
    count = re.search(r"Goblin x(\d+) is nearest to 50%", keys.finish_work().text)[1]
    assert "count" not in folder.read("encounters/test.toml")
    assert 20 < party_chance(keys.press("y")) < 80
    assert f"count = {count}" in folder.read("encounters/test.toml")
    assert "nearest" not in keys


def test_the_builder_says_what_a_forecast_lacks(folder):
    assert "needs two sides" in builder(folder, encounter("derps", [ANN], [])).finish_work()


def test_one_key_plays_the_npcs_and_each_turn_can_be_undone(folder):
    keys, fight = tracker(folder, encounter("derps", [ANN], [ORCS])), folder.fight()
    keys.press("N")
    assert (fight.turn, len(fight.log)) == ("Ann", 3)
    assert "they are a player" in keys.press("N")
    keys.press("u")
    assert fight.turn == "Orc 3"


def test_the_npcs_play_on_after_a_real_die(folder):
    keys = tracker(folder, encounter("derps", [ANN + ", real_dice = true"], [ORCS])).press("N")
    for _ in range(3):
        assert "Ann: d10 to defend" in keys
        keys.press("0")
    assert folder.fight().turn == "Ann"


def test_with_no_players_it_plays_one_round(folder):
    tracker(folder, encounter("derps", [], [ORCS, ORCS + ', side = "rivals"'])).press("N")
    assert folder.fight().round == 2


def test_in_durps_it_rolls_mobility_too(folder):
    party = ['name = "Ash", skills = { MOB = 6 }']
    tracker(folder, encounter("durps", party, CREW[3:])).press("N")
    assert folder.fight().turn == "Ash"


def test_the_builder_warns_of_what_the_hidden_would_do(folder):
    foes = [GOBLIN, 'name = "Troll", strength = 20, hidden = true']
    keys = builder(folder, encounter("derps", [ANN], foes)).finish_work()
    assert "TRIVIAL" in keys
    assert "With the hidden: HOPELESS 0%" in keys


def test_an_ambush_is_forecast_with_the_hidden(folder):
    keys = builder(folder, encounter("derps", [ANN], [GOBLIN + ", count = 9, hidden = true"]))
    assert party_chance(keys) < 10
    assert "with 9 hidden" in keys


def test_balancing_from_a_characters_row_means_the_foes(folder):
    folder.write("characters/bo.toml", 'game = "derps"\nname = "Bo"\nstrength = 5')
    keys = builder(folder, encounter("derps", ['character = "Bo"'], [GOBLIN]))
    assert "How many of Goblin" in keys.press("b")


def test_in_derp_it_plays_past_an_unconscious_npc(folder):
    foes = ['name = "Rat"', 'name = "Cat", wounds = 3, conditions = ["unconscious"]']
    keys = tracker(folder, encounter("derp", ['name = "Vera"'], foes))
    keys.type(":initiative dice 2 12 11\n").press("N")
    assert folder.fight().turn == "Vera"
