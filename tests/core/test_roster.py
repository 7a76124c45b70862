"""Who is in a fight, what they are called, and whose turn it stays."""

import pytest

from tests.samples import ANN, ORC, derps, party

GOBLINS = 'name = "Goblin", count = 3, strength = 5'
LURKER = 'name = "Lurker", strength = 9, hidden = true'


@pytest.mark.parametrize("leaving", ["remove", "damage 9", "set state fled", "hide"])
@pytest.mark.parametrize(("who", "turn"), [(1, "Goblin 2"), (2, "Goblin 3"), (3, "Goblin 2")])
def test_losing_someone_does_not_make_the_turn_jump(folder, leaving, who, turn):
    assert folder.fight(derps(GOBLINS))("pass", f"Goblin {who}: {leaving}").turn == turn


def test_a_number_is_never_given_twice_or_changed(folder):
    game = folder.fight(derps(GOBLINS, ORC))("Goblin 3: remove", "add Goblin", "add 2 orc")
    assert game.names == ["Goblin 1", "Goblin 2", "Orc", "Goblin 4", "Orc 2", "Orc 3"]


def test_numbering_steps_round_a_name_that_is_taken(folder):
    game = folder.fight(derps('name = "Goblin 2", strength = 9', GOBLINS))
    assert game.names == ["Goblin 2", "Goblin 1", "Goblin 3", "Goblin 4"]


def test_another_of_a_kind_arrives_unhurt_and_can_act(folder):
    game = folder.fight(derps(ORC, ANN))("Orc: mark dazed", "Orc: damage 9", "add Orc")
    assert vars(game["Orc 2"]).items() >= {"strength": 4, "state": "up", "conditions": []}.items()
    assert game.order == ["Ann", "Orc 2"]


def test_a_newcomers_strength_by_the_table_or_a_plain_d10(folder):
    game = folder.fight(derps(ANN))("add Thug dice 9", "add Ogre d10 with Club dice 9")
    assert (game["Thug"].strength, game["Ogre"].strength) == (6, 9)


def test_a_sheet_can_join_once(folder):
    game = party(folder)
    assert "only once" in game.refuses("add Ann")
    assert game("Ann: remove", "add ann")["Ann"].player


def test_the_hidden_wait_in_the_wings(folder):
    game = folder.fight(derps(LURKER, ANN, ORC))
    assert game.order == ["Ann", "Orc"]
    game.refuses("attack Lurker")
    assert game("pass", "Lurker: reveal").order == ["Lurker", "Orc"]


def test_the_players_view_is_the_same_with_and_without_the_hidden(folder):
    secret = 'name = "Orc", strength = 9, hidden = true'
    folder.fight('name = "X"\n' + derps(ANN, ORC), "plain")("attack Orc dice 9 1")
    folder.fight('name = "X"\n' + derps(secret, LURKER, ANN, ORC), "hiding")(
        "Lurker: mark angry for 1 round",
        "attack Orc dice 9 1",
        "add 2 Wolf hidden",
        "note the wolves are close",
        "secretly Ann: test hard",
    )
    views = [folder.json("show", name, "--players") for name in ("plain", "hiding")]
    assert views[0] == views[1]


def test_a_timer_follows_the_round_and_the_clock(folder):
    game = folder.fight(derps(ANN, ORC))(
        "Orc: mark Dazed for 2 rounds", "Ann: mark ill for 9 rounds"
    )
    assert game("pass all")["Orc"].conditions == ["dazed"]
    assert game("pass all")["Orc"].conditions == []
    assert game("wait 1 minute")["Ann"].conditions == ["ill"]
    assert game("pass all")["Ann"].conditions == []
    assert game.round == 4


def test_with_nobody_left_to_act_the_fight_waits(folder):
    game = folder.fight(derps(ANN, ORC))("Ann: damage 4", "Orc: damage 4")
    assert (game.turn, game.order, game.round) == (None, [], 1)
    game.refuses("pass")
    assert game("end").winner is None


def test_the_referee_can_set_any_number(folder):
    game = folder.fight(derps(ANN, ORC))
    game(
        "Orc: set max_strength 9", "Orc: set strength 7", "Orc: set side PARTY", "Orc: set name Ulf"
    )
    assert (game["Ulf"].strength, game["Ulf"].max_strength, game["Ulf"].side) == (7, 9, "party")
    assert "already" in game.refuses("Ulf: set name ann")
    assert "did you mean strength" in game.refuses("Ulf: set strenght 3")


HIDDEN_GOBLINS = 'name = "Goblin", count = 3, strength = 5, hidden = true'


@pytest.mark.parametrize("line", ["add Goblin", "Goblin 6: reveal"])
def test_the_next_goblin_seen_has_the_next_number_however_many_are_hidden(folder, line):
    folder.fight(derps(GOBLINS, HIDDEN_GOBLINS))(line)
    seen = folder.json("show", "test", "--players")["combatants"]
    assert sorted(who["name"] for who in seen) == [f"Goblin {n}" for n in (1, 2, 3, 4)]
    assert len(set(folder.fight().names)) == len(folder.fight().names)


def test_one_who_has_been_seen_keeps_their_number_in_hiding(folder):
    game = folder.fight(derps(GOBLINS))("Goblin 2: hide", "add Goblin", "Goblin 2: reveal")
    assert game.names == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"]
