"""`format-1/` is a campaign saved by the first release. Every later one must open it whole.

Never edit or regenerate it: a change of format needs a migration, and a new folder beside it.
"""

import shutil
import tomllib
from pathlib import Path

import pytest

from derps_tui.core.log import Viewer
from derps_tui.storage.fights import parts_of

FROZEN = Path(__file__).parent / "format-1"
FIGHTS = sorted(path.name for path in (FROZEN / "fights").iterdir())


@pytest.fixture
def frozen(folder):
    shutil.copytree(FROZEN, folder.path, dirs_exist_ok=True)
    return folder


def holds(model, written):
    """Whether everything that was written is still there."""
    if isinstance(written, dict):
        return all(key in model and holds(model[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(model) == len(written) and all(map(holds, model, written))
    return model == written


def test_every_file_is_sound(frozen):
    assert frozen.json("check")["problems"] == []
    assert frozen.json("show", "Ann")["vp"] == 6


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_keeps_every_value_and_its_whole_history(frozen, name):
    written = tomllib.loads(frozen.read(f"fights/{name}/fight.toml"))
    session = frozen.fight(name=name).session()
    for who in written["combatants"].values():
        who.pop("arrived", None), who.pop("vp", None)  # the app's own bookkeeping
        if who.get("money") == 0:  # the default, and so not written
            del who["money"]
    assert holds(parts_of(session.fight), {"fight": written["fight"], **written["combatants"]})
    paths = [FROZEN / f"fights/{name}/steps/{n:06}.toml" for n in session.header.timeline.numbers()]
    steps = [tomllib.loads(path.read_text()) for path in paths[: written["timeline"]["done"]]]
    prose = [line["text"] for step in steps for line in step["log"]]
    assert [line.text for line in session.log(999)] == prose
    assert all(line.text.startswith("Round") for line in session.log(999, Viewer.PLAYERS))
    saved = session.fight.copy()
    session.jump(0)
    assert session.fight != saved
    session.jump(written["timeline"]["done"])
    assert session.fight == saved


def test_a_half_answered_attack_on_a_map_goes_on(frozen):
    game = frozen.fight(name="bridge")
    assert (game["Tollman"].strength, game["Bo"].conditions) == (4, ["dazed"])
    assert game["Ann"].pinned_by == ["Tollman"]
    session = game.session()
    session.answer(2)
    assert session.last.totals == [7 + 4 + 1, 2 + 6 + 2]
    assert game("add Goblin").names[-1] == "Goblin 4"


def test_a_settled_victory_can_still_be_taken_back(frozen):
    frozen.fight(name="bridge.1")("undo")
    assert frozen.json("show", "Ann")["vp"] == 5


def test_magic_goes_on(frozen):
    game = frozen.fight(name="barrow")
    assert (game["Pip"].fate, game["Pip"].levels, game["Wolf"].conditions) == ([2], 0, ["sleep"])
    game("end winner party")
    sheet = frozen.json("show", "Pip")
    assert (sheet["levels"], sheet["enchantments"][0]["text"]) == (3, "glows")


def test_a_durps_pair_goes_on(frozen):
    game = frozen.fight(name="dock")("pass all", "resolve dice 1 3 6")
    assert (game.last.totals, game.last.winner) == ([6 + 2, 3 + 2], "Ash")


def test_a_derp_scene_goes_on(frozen):
    game = frozen.fight(name="warehouse")
    assert (game.order, game["Vera"].conditions) == (["Moss", "Knife", "Guard"], ["disabled eyes"])
    assert game("act 7 dice 9").last.totals == [9 - 2, 7]
    assert game("pass")["Guard"].due == ["bleeding"]


def test_a_fight_from_a_newer_release_is_refused_untouched(frozen):
    newer = frozen.read("fights/dock.1/fight.toml").replace("format = 1", "format = 3")
    frozen.write("fights/dock.1/fight.toml", newer)
    assert "newer" in frozen.refusal("play", "dock", stdin="pass")
    assert frozen.read("fights/dock.1/fight.toml") == newer
    assert "newer" in frozen.keys().type("f/dock")
