"""DURPS between battles, and those who are out of one."""

from tests.helpers import Adventure

BRAWL = """
game = "durps"
combatants = [
  { name = "Ash", player = true }, { name = "Kael", player = true },
  { name = "Mook" }, { name = "Thug" }, { name = "Cook", side = "neutral" },
]
"""


def paired(folder):
    return folder.fight(BRAWL)("mobility dice 6 5 2 1", "attack Mook close", "attack Thug close")


def test_a_named_fighter_resolves_their_own_pair(folder):
    game = paired(folder)("Kael: resolve dice 3 3")
    assert [game[name].wounds for name in ("Ash", "Kael", "Mook", "Thug")] == [0, 1, 0, 1]
    assert "no pair" in game.refuses("Kael: resolve")


def test_surrender_dissolves_a_pair_and_nobody_turns_on_the_neutral(folder):
    game = paired(folder)("foes: surrender")
    assert game.phase == "mobility"
    game("mobility dice 6 5", "auto", "auto")
    assert (game.round, game["Cook"].wounds) == (3, 0)


def test_wounds_last_through_battles_until_a_rest(folder):
    folder.write("characters/ash.toml", 'game = "durps"\nname = "Ash"\nskills = { CQC = 2 }')
    game = Adventure(folder)("Ash: test CQC against 5 dice 3")
    assert game.last.outcome == "consequences"
    assert "`fight`" in game.refuses("mobility")
    game("Ash: set wounds +1", "add Mook", "fight", "damage 1 to Ash", "Mook: surrender", "end")
    assert folder.json("show", "Ash")["wounds"] == 2
    game("rest 8 hours")
    assert folder.json("show", "Ash")["wounds"] == 0
    folder.json("advance", "Ash", "CQC")
    assert game("Ash: set cqc +1")["Ash"].skills["CQC"] == 4
