"""Undo, redo, half-answered rolls, and two windows on one fight."""

import shutil
import tomllib
from datetime import datetime

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.play.client import Stale
from derps_tui.play.sources import people_answer
from tests.helpers import Folder
from tests.samples import ANN, ORC, derps


def steps_written(folder):
    logs = sorted(folder.path.glob("fights/*/log/*.toml"))
    return [step for log in logs for step in tomllib.loads(log.read_text())["step"].values()]


def test_a_step_keeps_its_date_its_actor_and_its_dice(folder):
    began = datetime.now().astimezone().replace(microsecond=0)
    folder.fight(derps(ANN, ORC))("attack Orc dice 9 2")
    (step,) = steps_written(folder)
    assert (step["action"], step["answers"]) == ('"Ann": attack "Orc"', [9, 2])
    assert datetime.fromisoformat(step["date"]) >= began


def test_a_long_fight_is_a_few_files_and_undoes_across_them(folder):
    session = folder.fight(derps(ANN, ORC.replace("4", "900"))).session()
    for _ in range(600):
        session.submit("Orc: damage 1")
    assert len(list(folder.path.glob("fights/*/log/*"))) == 3
    folder.fight().session().jump(100)
    assert folder.fight()["Orc"].strength == 800


@pytest.mark.parametrize("theirs", ["fight.toml", "log/0001.toml"])
def test_two_machines_files_mixed_by_a_synced_folder_are_named(folder, tmp_path, theirs):
    game = folder.fight(derps(ANN, ORC))("note a")
    laptop = Folder(shutil.copytree(folder.path, tmp_path / "laptop"))
    game("Orc: damage 1")
    laptop.fight()("Ann: damage 2")
    shutil.copy(laptop.path / "fights/test.1" / theirs, folder.path / "fights/test.1" / theirs)
    assert "two copies" in folder.refusal("check")
    assert "two copies" in game.refuses("undo")
    assert game("pass", "undo").turn


def test_a_lost_step_is_named_and_the_fight_goes_on(folder):
    game = folder.fight(derps(ANN, ORC))("Orc: damage 1")
    older = folder.read("fights/test.1/log/0001.toml")
    game("Orc: damage 1")
    folder.write("fights/test.1/log/0001.toml", older)
    assert "lost step 2" in folder.refusal("check")
    assert game("Ann: damage 1", "undo")["Orc"].strength == 2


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
    assert [(step["action"], step.get("parent", 0)) for step in steps_written(folder)] == [
        (f'note "{text}"', parent) for text, parent in zip("abcde", [0, 1, 2, 1, 4], strict=True)
    ]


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
    next(folder.path.glob("fights/*/log/*.toml")).write_text("junk")
    assert game("Orc: damage 1")["Orc"].strength == 2
    assert "lost step 1" in game("undo").refuses("undo")


def test_a_seed_repeats_the_dice_however_the_lines_are_split(folder):
    folder.fight(derps(ANN, ORC))
    whole = folder.json("play", "test", "--seed", 7, stdin="roll 5d10\nroll 5d10\n")["log"]
    folder.json("play", "test", "--seed", 7, "--restart", stdin="roll 5d10")
    assert folder.json("play", "test", "--seed", 7, stdin="roll 5d10")["log"] == whole
    assert whole[0] != whole[1]
