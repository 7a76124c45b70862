"""Dice that arrive one at a time, in every game."""

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.play import sources

DUEL = """
game = "{}"
combatants = [
  {{ name = "Ann", player = true, strength = 5, weapons = ["Sword"] }},
  {{ name = "Orc", strength = 4 }},
]
"""
CHASE = """
game = "derp"
pressure = true
combatants = [{ name = "Sly", player = true }, { name = "Tor" }, { name = "Spy", hidden = true }]
"""


@pytest.fixture(params=["derps", "dungeon-fantasy"])
def duel(folder, request):
    return folder.fight(DUEL.format(request.param))


def test_an_awaited_attack_is_made_when_its_last_die_is_in(duel):
    assert "No roll is due" in duel.refuses("Ann: rolled 7")
    assert duel("await attack Orc").waiting == ["Ann", "Orc"]
    assert duel("Orc: rolled 2").waiting == ["Ann"]
    assert "cannot show 11" in duel.refuses("Ann: rolled 11")
    assert "in already" in duel.refuses("Orc: rolled 3")
    assert duel("Ann: rolled 7").last.totals == [13, 6]
    assert (duel.waiting, duel.turn) == ([], "Orc")
    assert duel("undo").waiting == ["Ann"]
    assert duel("undo").waiting == ["Ann", "Orc"]


def test_the_line_itself_uses_the_dice_given_so_far(duel):
    duel("await attack Orc", "Orc: rolled 2", "attack Orc dice 7")
    assert (duel.last.totals, duel.waiting) == ([13, 6], [])


@pytest.mark.parametrize("line", ["await nothing", "pass", "Orc: remove", "end"])
def test_a_roll_that_can_no_longer_be_made_is_forgotten_with_its_dice(duel, line):
    assert duel("await attack Orc", "Ann: rolled 7", line).waiting == []
    assert duel.session().fight.given == []


@pytest.mark.parametrize(
    "line", ["pass", "undo", "attack Orc dice 3", "await attack Orc", "nothing"]
)
def test_only_a_roll_can_be_awaited(duel, line):
    duel.refuses(f"await {line}")


def test_a_roll_that_is_asking_for_dice_takes_them_out_of_order(duel):
    session = duel("real everyone").session()
    session.asks = sources.people_answer
    session.submit("attack Orc")
    with pytest.raises(Refusal):
        session.answer("Orc: rolled 12")
    assert session.asking
    session.answer("Orc: rolled 2")
    assert duel.waiting == ["Ann"]
    assert duel("Ann: rolled 7").last.totals == [13, 6]


def test_a_secret_roll_is_not_seen_to_be_waited_for(folder, duel):
    before = folder.json("show", "test", "--players")
    duel("await secretly Ann: test hard")
    assert duel.waiting == ["Ann"]
    assert folder.json("show", "test", "--players") == before


def test_initiative_takes_each_persons_two_dice_as_their_sum(folder):
    game = folder.fight(CHASE)
    assert game("Tor: rolled 11").waiting == ["Sly"]
    game.refuses("Sly: rolled 1")
    game.refuses("Spy: rolled 7")
    assert game("Sly: rolled 4").order == ["Tor", "Sly"]
    assert game("undo", "initiative dice 12").order == ["Sly", "Tor"]


def test_a_survival_check_is_waited_for(folder):
    game = folder.fight(CHASE)("Sly: set wounds 3", "initiative dice 12 3")
    assert game.waiting == ["Sly"]
    assert game("Sly: rolled 12").last.outcome == "success"
