"""Undo, redo, half-answered rolls, and two windows on one fight."""

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.play.session import Stale
from derps_tui.play.sources import people_answer
from tests.samples import ANN, ORC, derps


def test_redo_brings_back_the_same_dice(folder):
    game = folder.fight(derps(ANN, ORC))
    start = game.state
    game.session().submit("attack Orc")
    after = game.state
    assert game("undo").state == start
    game.refuses("undo")
    assert game("redo").state == after
    game.refuses("redo")


def test_acting_after_an_undo_starts_a_new_line_and_deletes_nothing(folder):
    game = folder.fight(derps(ANN, ORC))("note a", "note b", "note c", "undo", "undo", "note d")
    assert game.log == ["Note: a", "Note: d"]
    game.refuses("redo")
    assert game("undo", "undo", "redo", "redo", "note e").log == ["Note: a", "Note: d", "Note: e"]
    assert len(list(folder.path.glob("fights/*/steps/*.toml"))) == 5


def test_jumping_to_any_step(folder):
    game = folder.fight(derps(ANN, ORC))
    states = [game.state]
    for line in ["add 2 Rat", "Orc: remove", "Ann: mark ill", "pass all", "Rat 1: damage 9", "end"]:
        states.append(game(line).state)
    for done in [0, 6, 2, 5, 1, 3]:
        game.session().jump(done)
        assert game.state == states[done]


def test_a_half_answered_roll_survives_a_restart(folder):
    game = folder.fight(derps(ANN, ORC))("real everyone")

    def window():
        session = game.session()
        session.asks = people_answer
        return session

    window().submit("attack Orc")
    window().answer(9)
    assert window().asking.question.prompt == "Orc: d10 to defend"
    with pytest.raises(Refusal):
        window().answer(11)
    last = window()
    last.answer(2)
    assert (last.last.totals, last.asking) == ([15, 8], None)


def test_a_stale_window_is_refused_and_then_follows(folder):
    game = folder.fight(derps(ANN, ORC))
    first, second = game.session(), game.session()
    first.submit("pass")
    with pytest.raises(Stale):
        second.submit("pass")
    assert (game.turn, game.round) == ("Orc", 1)
    second.submit("pass")
    assert first.refresh()
    assert first.fight.round == 2


def test_a_new_fight_never_replaces_a_paused_one(folder):
    folder.fight(derps(ANN, ORC))("Orc: damage 1")
    assert folder.json("play", "test", "--restart")["combatants"][1]["strength"] == 4
    assert folder.json("play", "test.1")["combatants"][1]["strength"] == 3


def test_a_fight_outlives_its_encounter_and_its_steps(folder):
    game = folder.fight(derps(ANN, ORC))("Orc: damage 1")
    (folder.path / "encounters/test.toml").unlink()
    next(folder.path.glob("fights/*/steps/*.toml")).write_text("junk")
    assert game("Orc: damage 1")["Orc"].strength == 2
    assert "000001.toml" in game("undo").refuses("undo")


def test_a_seed_repeats_the_dice_however_the_lines_are_split(folder):
    folder.fight(derps(ANN, ORC))
    whole = folder.json("play", "test", "--seed", 7, stdin="roll 5d10\nroll 5d10\n")["log"]
    folder.json("play", "test", "--seed", 7, "--restart", stdin="roll 5d10")
    assert folder.json("play", "test", "--seed", 7, stdin="roll 5d10")["log"] == whole
    assert whole[0] != whole[1]
