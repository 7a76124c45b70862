"""The book's rules, with dice given. The chances are checked against icepool."""

import pytest
from icepool import d6

from derps_tui.core.log import Viewer
from derps_tui.core.view import publish
from tests.durps.casts import encounter, npc, player, sheet

LITERAL = "[house_rules]\nattackers_can_be_attacked = true"


@pytest.fixture
def four(folder):
    """They declare in roster order."""
    cast = player("Ash", CQC=2), player("Bex", CQC=6), npc("Raider", CQC=1), npc("Sniper", LRC=3)
    return folder.fight(encounter(*cast))("mobility dice 6 5 4 3")


@pytest.fixture
def duel(folder):
    cast = player("Cy", MOB=2), npc("Sniper", LRC=1, CQC=6)
    return folder.fight(encounter(*cast))("mobility dice 6 1")


def test_each_tied_group_is_settled_before_the_next_and_keeps_its_place(folder):
    game = folder.fight(encounter("A", "B", "C", "D", npc("E", MOB=1), "F"))
    assert (game.phase, game.turn, game.order) == ("mobility", None, [])
    # B, D and E tie on 5, and then B and E on 2. A and C tie on 2, and roll last.
    game("mobility dice 2 5 2 5 4 3  2 1 1  1 6  5 6")
    assert (game.phase, game.order) == ("declare", ["E", "B", "D", "F", "C", "A"])


def test_a_long_run_of_ties_is_settled(folder):
    game = folder.fight(encounter("A", "B"))("mobility dice " + "3 3 " * 1500 + "1 2")
    assert game.order == ["B", "A"]


def test_mobility_is_rolled_once_and_not_for_the_hidden_or_the_fallen(folder):
    game = folder.fight(encounter("A", "Spy, hidden = true", "Down, wounds = 3", "B"))
    assert "takes 2 dice" in game.refuses("mobility dice 1 2 3")
    assert game("mobility dice 1 2").order == ["B", "A"]
    assert "has been rolled" in game.refuses("mobility")
    assert game("Spy: reveal", "add Late").order == ["B", "A"]
    assert game("pass all", "mobility dice 1 2 3 4").order == ["Late", "B", "Spy", "A"]


def test_the_attacked_lose_their_declaration_and_both_of_a_pair_are_safe(four):
    assert four("attack Raider close").order == ["Bex", "Sniper"]
    assert "being attacked" in four.refuses("attack Raider long")
    assert "in a pair" in four("pass").refuses("attack Ash long")
    assert four("attack Bex long").phase == "combat"


def test_the_literal_reading_exposes_attackers_and_support_goes_to_the_first_pair(folder):
    folder.write("campaign.toml", LITERAL)
    game = folder.fight(encounter(player("Ash"), "One", "Two", player("Bex")))
    game("mobility dice 6 5 4 3", "attack One close", "attack Ash long", "support Ash")
    assert game("resolve dice 1 3 6").last.totals == [6, 3]
    assert game("resolve dice 3 1").last.totals == [3, 1]
    assert (game["Ash"].wounds, game["One"].wounds, game.round) == (1, 1, 2)


@pytest.mark.parametrize(
    ("range", "dice", "winner", "wounds"),
    [
        ("close", "3 3", "Ash", (0, 1)),
        ("close", "3 4", None, (1, 1)),
        ("close", "3 5", "Raider", (1, 0)),
        ("long", "3 3", None, (1, 1)),
    ],
)
def test_the_lower_total_is_wounded_and_a_tie_wounds_both(four, range, dice, winner, wounds):
    four(f"attack Raider {range}", "pass all", f"resolve dice {dice}")
    assert (four.last.winner, (four["Ash"].wounds, four["Raider"].wounds)) == (winner, wounds)
    assert (four.round, four.phase) == (2, "mobility")


def test_a_round_with_no_pairs_ends_with_its_declarations(four):
    assert (four("pass all").round, four.phase) == (2, "mobility")
    assert "no pair" in four.refuses("resolve")


def test_a_pair_dissolves_when_either_is_out(four):
    four("attack Raider close", "attack Sniper close", "Raider: remove")
    assert four("resolve dice 1 1").last.totals == [7, 1]
    assert four.round == 2


@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("resolve dice 1 4 3", [5, 5]),
        ("resolve dice 5 4 3", [7, 5]),
        ("resolve keep dice 1 4 3", [3, 5]),
        ("resolve reroll Ash dice 2 4 6 1", [3, 5]),
        ("resolve reroll Raider dice 1 4 3 6", [5, 7]),
        ("resolve minus 1 dice 1 4 3", [4, 5]),
    ],
)
def test_support_lends_the_die_and_not_the_skill(four, line, totals):
    assert four("attack Raider close", "support Ash", "pass", line).last.totals == totals
    assert four["Bex"].wounds == 0


def test_support_needs_an_ally_in_a_pair(four):
    assert "not in a pair" in four.refuses("support Bex")
    assert "side" in four("attack Raider close").refuses("support Raider")


def test_an_attacked_supporter_still_supports_but_one_who_is_out_does_not(four):
    four("attack Raider close", "support Ash", "attack Bex long")
    assert four("resolve dice 1 1 6").last.totals == [8, 2]
    assert "takes 2 dice" in four("undo", "Bex: damage 3").refuses("resolve dice 1 1 6")


def test_a_reroll_after_the_dice_takes_back_the_wounds_and_is_allowed_once(four):
    four("Ash: damage 2", "attack Raider close", "pass all", "resolve dice 1 4")
    assert four["Ash"].state == "defeated"
    four("Ash: reroll dice 6")
    assert (four["Ash"].state, four["Ash"].wounds, four["Raider"].wounds) == ("up", 2, 1)
    assert "once" in four.refuses("Ash: reroll")
    assert "once" in four.refuses("Ash: swap 5")
    assert "no die" in four.refuses("Bex: reroll")
    assert "straight after" in four("Bex: damage 1").refuses("Raider: reroll")


def test_a_support_die_uses_up_the_one_change(four):
    four("attack Raider close", "support Ash", "pass", "resolve dice 1 6 3")
    assert "once" in four.refuses("Ash: reroll")


@pytest.mark.parametrize(
    ("dice", "winner", "state", "wounds"),
    [("4 3", "Sniper", "up", 1), ("6 1", "Sniper", "up", 1), ("4 4", "Cy", "fled", 0)],
)
def test_pursuit_is_mob_against_lrc_and_never_hurts_the_pursuer(duel, dice, winner, state, wounds):
    duel("flee", "attack Cy close", f"resolve dice {dice}")
    assert (duel.last.winner, duel["Cy"].state, duel["Cy"].wounds) == (winner, state, wounds)
    assert duel["Sniper"].wounds == 0


def test_the_unpursued_are_gone_only_when_declarations_end(duel):
    assert duel("flee")["Cy"].state == "up"
    assert duel("pass")["Cy"].state == "fled"
    assert duel("undo", "attack Cy long", "Sniper: damage 3")["Cy"].state == "fled"


def test_a_reroll_can_undo_an_escape(duel):
    duel("flee", "attack Cy close", "resolve dice 4 4", "Sniper: reroll dice 6")
    assert (duel["Cy"].state, duel["Cy"].wounds) == ("up", 1)


def test_a_pursuit_takes_no_support(folder):
    game = folder.fight(encounter(player("Cy"), "Hound", player("Bex")))("mobility dice 6 5 4")
    assert "pursuit" in game("flee", "attack Cy long").refuses("support Cy")


@pytest.mark.parametrize(
    ("face", "fate"), list(enumerate(["dies", "taken", "taken", "taken", "alone", "alone"], 1))
)
def test_the_defeat_table(duel, face, fate):
    assert "not defeated" in duel.refuses("Cy: fate")
    assert (duel("Cy: damage 9")["Cy"].wounds, duel["Cy"].fate) == (3, None)
    duel(f"Cy: fate dice {face}")
    assert (duel["Cy"].fate, duel["Cy"].state) == (fate, "dead" if face == 1 else "defeated")
    assert "already settled" in duel.refuses("Cy: fate alone")


def test_healing_brings_back_the_defeated(duel):
    duel("Cy: damage 3", "Cy: fate taken", "Cy: heal 1")
    assert (duel["Cy"].state, duel["Cy"].wounds, duel["Cy"].fate) == ("up", 2, None)


@pytest.mark.parametrize(
    ("rest", "outcome"),
    [
        ("CQC against 5 dice 4", "success"),
        ("close quarters combat against 5 dice 3", "consequences"),
        ("cqc against 5 dice 2", "failure"),
        ("Medicine against 5 plus 1 dice 4", "consequences"),
        ("CQC against Raider dice 3 4", "consequences"),
        ("CQC against Sniper using LRC dice 3 3", "failure"),
    ],
)
def test_tests_have_three_results_and_take_no_turn(four, rest, outcome):
    assert (four(f"test {rest}").last.outcome, four.turn) == (outcome, "Ash")


def test_a_test_can_be_swapped_or_rerolled_for_the_worse(four):
    assert four("test CQC against 5 dice 6", "reroll dice 1").last.outcome == "failure"
    assert four("test CQC against 5 dice 1", "swap 3").last.outcome == "consequences"
    assert "from 1 to 6" in four("test CQC against 5").refuses("swap 7")


def test_a_test_against_the_hidden_is_secret(folder):
    game = folder.fight(encounter(player("Ash"), "Spy, hidden = true"))
    game("Ash: test PER against Spy using MOB", "Ash: reroll")
    assert game.session().log(9, Viewer.PLAYERS) == []


def test_chances_agree_with_icepool(four):
    def chance(line):
        return pytest.approx(four(f"odds {line}").last.chance)

    assert chance("attack Raider close") == float((d6 + 2 > d6 + 1).probability(True))
    assert chance("attack Sniper long plus 1") == float((d6 + 1 > d6 + 3).probability(True))
    assert chance("test CQC against 6") == float((d6 + 2 >= 6).probability(True))
    assert chance("test MOB against Sniper using LRC") == float((d6 >= d6 + 3).probability(True))
    four("attack Raider close")
    supported = float((d6.highest(2) + 2 > d6 + 1).probability(True))
    assert chance("support Ash") == supported
    four("support Ash", "support Raider")
    assert chance("resolve") == float((d6.highest(2) + 2 > d6.highest(2) + 1).probability(True))
    assert chance("resolve keep") == float((d6 + 2 > d6 + 1).probability(True))
    four("resolve", "mobility dice 6 5 4 3", "flee", "pass", "pass")
    assert chance("attack Ash close") == float((d6 + 3 >= d6).probability(True))


def test_auto_picks_the_better_range_and_supports_when_no_foe_is_free(folder):
    game = folder.fight(encounter(player("Ash", CQC=2), player("Bex"), npc("Brute", CQC=5)))
    game("auto dice 6 5 4", "auto", "auto")
    assert game.log[-2:] == ["Ash attacks Brute at long range.", "Bex supports Ash."]
    assert game("auto dice 1 2 3")["Brute"].wounds == 1


def test_wounds_and_fates_reach_the_sheet_once_and_stay_until_a_rest(folder):
    sheet(folder, rest="wounds = 2")
    game = folder.fight('game = "durps"\ncombatants = [{character = "Ash"}, {from = "Mook"}]')
    game("mobility dice 6 1", "attack Mook long", "resolve dice 4 4", "end")

    def ash():
        return tuple(map(folder.json("show", "Ash").get, ["wounds", "state", "fate"]))

    assert (game["Mook"].state, game.winner, ash()) == ("defeated", None, (3, "defeated", None))
    game("Ash: fate dies")
    assert ash() == (3, "dead", "dies")
    assert "dead" in folder.refusal("rest", "Ash")
    game("undo", "undo")
    assert ash() == (2, "up", None)
    game("end", "Ash: fate taken")
    folder.json("rest", "Ash")
    game("note after the rest")
    assert ash() == (0, "up", None)


@pytest.mark.parametrize("last_word", ["Ash: mark dazed", "Ash: set state fled"])
def test_wounds_from_two_open_fights_add_up_to_a_defeat(folder, last_word):
    sheet(folder)
    cast = 'game = "durps"\ncombatants = [{character = "Ash"}, {from = "Mook"}]'
    first, second = folder.fight(cast, "first"), folder.fight(cast, "second")
    second("Ash: damage 2", last_word)
    first("Ash: damage 1", "end")
    second("end")
    assert (second["Ash"].wounds, second["Ash"].state) == (3, "defeated")
    assert second.log[-1] == "Ash: defeated, fate open, 3 wounds until a rest."
    assert "What becomes of Ash?" in folder.keys("second").press("w")
    second("Ash: fate alone")
    ash = folder.json("show", "Ash")
    assert (ash["wounds"], ash["state"], ash["fate"]) == (3, "defeated", "alone")
    second("undo", "undo")
    ash = folder.json("show", "Ash")
    assert (ash["wounds"], ash["state"], ash["fate"]) == (1, "up", None)


def test_vitality_given_for_one_fight_is_not_taken_back_by_its_end(folder):
    sheet(folder)
    game = folder.fight('game = "durps"\ncombatants = [{character = "Ash"}]')
    assert game("Ash: set vitality 5", "Ash: damage 4", "end")["Ash"].state == "up"
    assert folder.json("show", "Ash")["wounds"] == 3


def test_players_read_no_die_that_is_in_an_npcs_total(four):
    four("attack Raider close", "support Ash", "support Raider", "resolve dice 1 2 3 5")
    four("Ash: test CQC against Raider dice 1 2", "Raider: reroll dice 6")
    assert [line.text for line in four.session().log(7, Viewer.PLAYERS)] == [
        "In support Bex rolls 3; Ash takes the 3 in place of 1.",
        "In support Sniper rolls a die; Raider chooses.",
        "Raider wounds Ash, Vitality 3 > 2: 6 v 3 + CQC 2 = 5",
        "Round 2 begins.",
        "Ash tests CQC against Raider and succeeds, with consequences: 1 + CQC 2 = 3 v 3",
        "Raider rerolls their die.",
        "Ash tests CQC against Raider and fails: 1 + CQC 2 = 3 v 7",
    ]


def test_the_referees_bonus_to_an_npc_is_not_published(four):
    session = four("pass", "pass", "attack Ash close plus 3").session()
    [pair] = publish(session.game, session.fight, Viewer.PLAYERS).fight["pairs"]
    assert pair == {"attacker": 3, "defender": 1, "range": "close"}


def test_newcomers_and_the_referees_figures(four):
    four("add 2 Thug cqc 3 vitality 2", "Thug 1: set skill Medicine 4", "Thug 2: set lrc 1")
    assert four["Thug 1"].skills == {"MOB": 0, "CQC": 3, "LRC": 0, "MED": 4}
    assert (four["Thug 2"].skills["LRC"], four["Thug 2"].vitality) == (1, 2)
    assert "from 0 to 6" in four.refuses("add Giant cqc 7")
    assert four("Thug 1: set wounds 2")["Thug 1"].state == "defeated"
    assert four("Thug 1: set vitality 4")["Thug 1"].state == "up"
    assert "rounds" in four.refuses("wait 2 minutes")
