"""The command line, as scripts use it."""

import json
import os
import subprocess
import sys

import pytest

from derps_tui import __version__
from tests.helpers import DERPS
from tests.samples import ANN, ORC, derps, party

SHEET = '# From a friend\ngame = "derps"\nname = "Ann"\nstrength = 3\n'


def test_a_script_stops_at_its_first_refused_line_and_still_prints_the_fight(folder):
    folder.fight(derps(ANN, ORC))
    script = "\ufeff# round one\r\n\r\nattack Orc dice 9 1\r\nattack Nobody\r\npass\r\n"
    done = folder.run("play", "test", "--json", stdin=script)
    fight = json.loads(done.out)
    assert (done.status, fight["turn"], fight["last"]["outcome"]) == (1, "Orc", "hit")
    assert "line 4" in done.err


def test_the_fights_json_has_every_promised_key(folder):
    folder.fight(derps(ANN, ORC))
    fight = folder.json("play", "test")
    assert fight.keys() >= set("game name round phase turn order combatants log last".split())
    assert fight["last"] is None
    assert fight["combatants"][0].keys() >= set(
        "name side player hidden state conditions at strength max_strength pinned_by levels "
        "max_levels fate".split()
    )
    last = folder.json("play", "test", stdin="pass")["last"]
    assert last == dict.fromkeys(["outcome", "totals", "winner", "chance", "result"])


@pytest.mark.parametrize("arguments", [["fly"], ["new"], ["roll", "d6", "--seed", "x"]])
def test_bad_usage_exits_2(folder, arguments):
    assert folder.run(*arguments).status == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show Anne", "did you mean Ann?"),
        ("play tset", "did you mean test?"),
        ("new derpz", "did you mean derp"),
        ("new derps --spell Sleep", "cannot take --spell Sleep"),
        ("new derps --dice 11", "cannot show 11"),
        ("advance Ann charm", "strength"),
        ("check nowhere.toml", "No such file"),
        ("import ~nobody-at-all/x.toml", "No such file"),
        ("tables spoons", "Unknown table"),
    ],
)
def test_a_refusal_names_its_cause(folder, arguments, cause):
    party(folder)
    assert cause in folder.refusal(*arguments.split())


def test_new_takes_what_is_given_and_rolls_the_rest(folder):
    made = folder.json(
        "new", "derps", "--weapon", "bow", "--weapon", "dagger", "--armor", "leather"
    )
    assert (made["weapons"], made["armor"]) == (["Bow", "Dagger"], ["Leather"])
    assert 3 <= made["strength"] <= 7
    assert folder.read(f"characters/{made['name'].lower()}.toml").startswith("format = 2\n")


def test_an_encounter_elsewhere_has_a_fight_of_its_own(folder, tmp_path):
    folder.fight(derps(ANN, ORC))("pass")
    (tmp_path / "test.toml").write_text(derps(ORC))
    assert len(folder.json("play", tmp_path / "test.toml")["combatants"]) == 1


def test_importing_keeps_comments_and_never_overwrites_unasked(folder, tmp_path):
    party(folder)
    (source := tmp_path / "gift.toml").write_text(SHEET)
    assert folder.json("import", source)["name"] == "Ann 2"
    assert "# From a friend" in folder.read("characters/ann-2.toml")
    assert folder.json("import", source, "--as", "Cy")["name"] == "Cy"
    assert folder.json("show", "Ann")["strength"] == 6
    folder.keys().type(f"ci{tmp_path}/gi\t\nr")
    assert folder.json("show", "Ann")["strength"] == 3
    folder.keys().type("cz\n")
    assert folder.json("show", "Ann")["strength"] == 6


def test_a_named_campaign_is_private_and_in_the_data_directory(home):
    def run(*arguments):
        return subprocess.run(
            [DERPS, *arguments], capture_output=True, text=True, check=True
        ).stdout

    run("--campaign", "Iron Coast", "new", "derps", "--name", "Ann")
    assert "Ann" in run("list", "--campaign", "iron coast")
    assert "Ann" not in run("list")
    campaigns = next(home.rglob("campaigns"))
    assert str(campaigns) in run("paths")
    if os.name == "posix":  # on Windows, all of AppData is private
        assert campaigns.parent.stat().st_mode & 0o077 == 0
    assert run("--version") == f"derps {__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"), [("derps adva", "advance"), ("derps fight t", "test")]
)
@pytest.mark.unix("bash")
def test_completion_in_bash(folder, typed, offered):
    party(folder)
    script = f"""eval "$({DERPS} completion bash)"; COMP_LINE='{typed}'; COMP_POINT={len(typed)}
        _python_argcomplete {DERPS} 2>/dev/null; echo $COMPREPLY"""
    env = os.environ | {"DERPS_CAMPAIGN": str(folder.path)}
    done = subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.strip() == offered


def test_a_script_may_end_its_lines_with_carriage_returns(folder):
    folder.fight(derps(ANN, ORC))
    assert folder.json("play", "test", stdin="# two passes\rpass\rpass\r")["round"] == 2


def test_a_script_loads_nothing_of_the_screens(folder):
    folder.fight(derps(ANN, ORC))
    done = subprocess.run(
        [sys.executable, "-v", "-m", "derps_tui", "play", "test", "--campaign", folder.path],
        input="pass\nlook\nmap\nhelp\n",
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = [line.split("'")[1] for line in done.stderr.split("\n") if line.startswith("import '")]
    parts = {part for name in loaded for part in name.split(".")}
    assert "narrator" in parts and not parts & {"screens", "kit", "controls", "rich", "textual"}


def test_list_and_play_say_what_a_broken_sheet_is_owed(folder):
    party(folder)("pass")
    sheet = folder.read("characters/ann.toml")
    folder.write("characters/ann.toml", sheet + "oops = \n")
    assert "ann.toml" in folder.run("play", "test", stdin="end winner party").err
    assert "ann.toml" in folder.run("play", "test").err
    (debt,) = folder.json("list")["owed"]
    assert debt in folder.run("list").out
    folder.write("characters/ann.toml", sheet)
    assert folder.json("show", "Ann")["vp"] == 5 + 1
    assert folder.json("list")["owed"] == []
