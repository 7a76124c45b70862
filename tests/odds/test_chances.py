"""`odds COMMAND` in every game, against icepool."""

import pytest
from icepool import d6, d10

from tests.odds.fights import encounter

ANN = 'name = "Ann", strength = 6, weapons = ["Sword", "Bow"]'
ORC = 'name = "Orc", strength = 5, armor = ["Chainmail"]'


def check(fight, line, event):
    before = fight.state
    assert fight(f"odds {line}").last.chance == pytest.approx(float(event.probability(True)))
    assert fight.state == before


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("attack Orc", d10 + 6 + 1 > d10 + 5 + 2),
        ("attack Orc with Bow range 7", d10 + 6 + 1 - 2 > d10 + 5 + 2),
        ("attack Orc with Bare Hands minus 3", d10 + 6 - 3 > d10 + 5 + 2),
        ("Orc: attack Ann plus 20", d10 + 25 > d10 + 6),
        ("test very hard", d10 + 6 > d10 + 10),
        ("Orc: test 2", d10 + 5 > d10 + 2),
    ],
)
def test_derps(folder, line, event):
    check(folder.fight(encounter("derps", [ANN], [ORC])), line, event)


def test_a_flat_difficulty(folder):
    folder.write("campaign.toml", "[house_rules]\nflat_difficulty = true")
    check(folder.fight(encounter("derps", [ANN], [ORC])), "test 10", d10 + 6 > 10)


def test_bend_fate_and_spells(folder):
    pip = 'name = "Pip", strength = 6, professions = ["Adept"], levels = 3'
    pip += ', spells = ["Bend Fate", "Sleep"], weapons = ["Sword"]'
    fight = folder.fight(encounter("dungeon-fantasy", [pip], [ORC]))
    check(fight, "cast Sleep on Orc range 3", d10 + 6 - 1 > d10 + 5)
    fight("cast Bend Fate dice 3 8")
    check(fight, "Pip: test hard", d10 + 7 < 8 + 6)
    check(fight, "Orc: attack Pip", d10 + 5 + 2 > 8 + 6)


def test_durps_with_support(folder):
    party = ['name = "Ash", skills = { CQC = 2, MED = 1 }', 'name = "Bea"', 'name = "Cy"']
    fight = folder.fight(encounter("durps", party, ['name = "Rat", skills = { CQC = 1 }']))
    check(fight, "Ash: test MED against 4", d6 + 1 >= 4)
    check(fight, "Ash: test CQC against Rat", d6 + 2 >= d6 + 1)
    fight("mobility dice 6 5 4 1")
    check(fight, "attack Rat close", d6 + 2 > d6 + 1)
    fight("attack Rat close")
    check(fight, "support Ash", d6.highest(2) + 2 > d6 + 1)
    fight("support Ash", "support Ash")
    check(fight, "resolve", d6.highest(3) + 2 > d6 + 1)
    check(fight, "resolve keep", d6 + 2 > d6 + 1)


@pytest.mark.parametrize(
    ("line", "passes"),
    [
        ("test 7", lambda roll: roll >= 7),
        ("test 2 plus 5", lambda roll: roll > 2),
        ("test 9 minus 1", lambda roll: roll - 1 >= 9),
        ("test 5 disabled", lambda roll: roll == 12),
        ("test 12 minus 1 disabled", lambda roll: roll > 12),
        ("appear 9", lambda roll: roll >= 9 or roll == 2),
    ],
)
def test_derp(folder, line, passes):
    fight = folder.fight(encounter("derp", ['name = "Vera"'], ['name = "Rat"']))
    check(fight, f"Vera: {line}", (2 @ d6).map(passes))


def test_derp_has_no_forecast_and_says_why(folder):
    folder.write("encounters/test.toml", encounter("derp", ['name = "Vera"'], ['name = "Rat"']))
    assert "no damage rule" in folder.refusal("odds", "test")
    assert "no damage rule" in folder.refusal("odds", "test", "--balance", "Rat")
    assert "no damage rule" in folder.keys().press("e", "e").finish_work()
    assert "no damage rule" in folder.keys("test").press("%").finish_work()
