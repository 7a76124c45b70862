"""Core DERPS without a map. Expected figures are worked from the rulebook."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d10

from derps_tui.core.dice import Roll, chance_to_beat
from tests.samples import ANN, ORC, derps


@pytest.mark.parametrize(("die", "strength"), list(enumerate([3, 4, 4, 5, 5, 5, 5, 6, 6, 7], 1)))
def test_the_strength_table(folder, die, strength):
    assert folder.json("new", "derps", "--dice", die)["strength"] == strength


def test_the_gear_tables_are_the_books(folder):
    tables = {t["name"]: t["rows"] for t in folder.json("tables", "--game", "derps")["tables"]}
    rows = {name: "; ".join(" ".join(row) for row in rows) for name, rows in tables.items()}
    assert (
        rows["Weapons"] == "Bare Hands +0 1; Dagger +0 2; Sword +1 2; Club +1 1; 2-hand Sword +2 2"
    )
    assert (
        rows["Missiles"] == "Dagger +0 2 4; Rock -1 1 3; Bow +1 2 7; Pistol +0 2 5; Rifle +1 3 10"
    )
    assert rows["Armour"] == "Leather +1; Chainmail +2; Plate Mail +3"
    assert rows["Difficulties"] == "Easy 3; Medium 5; Hard 7; Very Hard 10"


def test_a_tie_misses_and_armour_absorbs_nothing(folder):
    game = folder.fight(derps(ANN, ORC))("attack Orc dice 6 6")
    assert (game.last.outcome, game.last.totals) == ("miss", [12, 12])
    game("pass", "attack orc dice 7 6")
    assert (game.last.outcome, game["Orc"].strength) == ("hit", 2)
    assert game.log[-1] == (
        "Ann hits Orc, Str 4 > 2: 7 + Str 5 + Sword 1 = 13 v 6 + Str 4 + Chainmail 2 = 12"
    )


def test_dice_given_in_a_line(folder):
    game = folder.fight(derps(ANN, ORC))
    assert "cannot show 11" in game.refuses("attack Orc dice 11 2")
    assert "Too many dice" in game.refuses("attack Orc dice 1 2 3")
    assert game("attack Orc minus 2 dice 0 ?").last.totals[0] == 10 + 5 + 1 - 2


def test_only_the_referee_can_break_the_order(folder):
    game = folder.fight(derps(ANN, ORC))
    assert "Ann's turn" in game.refuses("Orc: attack Ann")
    game("Orc: attack Ann dice 1 9 anyway")
    assert "overrules" in game.log[0]
    assert game.order == ["Ann"]


def test_a_wound_delays_who_has_not_acted_and_nobody_acts_twice(folder):
    game = folder.fight(
        derps(
            'name = "Bruno", strength = 9',
            'name = "Cora", strength = 8, weapons = "Sword"',
            'name = "Dale", player = true, strength = 8',
            'name = "Ada", player = true, strength = 10, weapons = "Sword"',
        )
    )
    assert game.order == ["Ada", "Bruno", "Dale", "Cora"]
    assert game("attack Bruno dice 5 5").order == ["Dale", "Cora", "Bruno"]
    assert game("pass", "attack Ada dice 9 1").order == ["Bruno"]
    assert game("pass").order == ["Dale", "Ada", "Cora", "Bruno"]
    assert game("Ada: swap Dale").order == ["Ada", "Dale", "Cora", "Bruno"]
    game.refuses("Ada: swap Bruno")


@pytest.mark.parametrize(("hexes", "total"), [(1, 12), (2, 12), (3, 11), (5, 11), (6, 10), (7, 10)])
def test_range_takes_one_for_every_three_hexes(folder, hexes, total):
    game = folder.fight(derps(ANN, ORC))(f"attack Orc range {hexes} dice 6 5")
    assert game.last.totals[0] == total


def test_what_cannot_reach(folder):
    game = folder.fight(derps(ANN, ORC))
    assert "same hex" in game.refuses("attack Orc with Bow range 0")
    assert "reaches 7" in game.refuses("attack Orc with Bow range 8")
    assert "melee" in game.refuses("attack Orc with Sword range 1")


def test_the_weapon_last_used_stays_in_hand(folder):
    game = folder.fight(derps(ANN, ORC))(
        "attack Orc with Bow dice 1 9", "pass", "attack Orc dice 1 9"
    )
    assert "Bow" in game.log[-1]


def test_knocked_out_woken_and_killed(folder):
    game = folder.fight(
        derps(
            'name = "Ogre", strength = 8, weapons = "Sword"',
            'name = "Ann", player = true, strength = 3',
            'name = "Bo", player = true, strength = 2',
        )
    )("attack Ann dice 10 1")
    assert (game["Ann"].state, game.order) == ("unconscious", ["Bo"])
    game("wake Ann")
    assert (game["Ann"].state, game["Ann"].strength, game.turn) == ("up", 1, "Ann")
    game("pass", "attack Bo dice 10 1")
    assert (game["Bo"].state, game["Bo"].strength) == ("dead", 0)
    assert "dead" in game.refuses("Bo: heal 1")


def test_healing_stops_at_the_maximum_and_wakes(folder):
    game = folder.fight(derps(ANN, ORC))("damage 4 to Ann", "Ann: heal 9")
    assert (game["Ann"].state, game["Ann"].strength) == ("up", 5)


def test_someone_who_starts_at_strength_one_is_awake(folder):
    assert folder.fight(derps('name = "Rat", strength = 1')).turn == "Rat"


def test_saving_throws(folder):
    game = folder.fight(derps(ANN, ORC))("Orc: test hard dice 5 2")
    assert (game.last.outcome, game.last.totals, game.turn) == ("failure", [9, 9], "Ann")
    game("act very hard plus 1 dice 8 3")
    assert (game.last.outcome, game.last.totals, game.turn) == ("success", [14, 13], "Orc")
    assert "1 to 10" in game.refuses("test 11")


def test_a_saving_throw_for_the_party(folder):
    game = folder.fight(derps(ANN, 'name = "Bo", player = true, strength = 3', ORC))
    game("test easy for party dice 1 2 1 2")
    assert [line.split(":")[0] for line in game.log] == ["Ann succeeds", "Bo fails"]


def test_a_house_rule_applies_to_a_running_fight(folder):
    game = folder.fight(derps(ANN))("test hard dice 2 1")
    folder.write("campaign.toml", "[house_rules]\nflat_difficulty = true")
    assert game("test hard dice 2").last.totals == [7, 7]
    folder.write("campaign.toml", "[house_rules")
    assert game("test hard dice 3").last.totals == [8, 7]


def test_odds_change_nothing(folder):
    game = folder.fight(derps(ANN, 'name = "Orc", strength = 5'))
    before = game.state
    assert game("odds attack Orc").last.chance == 0.55
    assert game("odds Orc: attack Ann").last.chance == 0.45
    assert game("Orc: odds test hard").last.chance == 0.28
    assert game.state == before


@given(st.integers(-15, 15), st.integers(-15, 15))
def test_chances_agree_with_icepool(mine, theirs):
    chance = chance_to_beat(Roll(10, [("a", mine)]), Roll(10, [("b", theirs)]))
    assert chance == pytest.approx(float((d10 + mine > d10 + theirs).probability(True)))
