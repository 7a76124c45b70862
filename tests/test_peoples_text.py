"""Awkward names, and secrets, through every game, screen and export."""

import html
import shutil
from contextlib import suppress
from random import Random

import pytest
import tomli_w
from markdown_it import MarkdownIt

from derps_tui.core.errors import Refusal
from derps_tui.core.language import quoted
from derps_tui.games import GAMES
from derps_tui.kit.layout import width_of
from derps_tui.storage import paths
from tests.samples import ANN, ORC, derps
from tests.screens.test_snapshots import piloted, text_of
from tests.test_properties import random_line

NAMES = [
    "Bob[/]", "[dead]", "[@click=x]y", "<Unknown>", "2*3*4", "**x**", "@everyone", "../x", "Con",
    "李小龍", 'a "b": c', "`x` _y_", "a\\b &lt;", "{0} %s", "\x1b[2J\u202eEve",
]  # fmt: skip
STATS = {"derps": {"strength": 5}, "dungeon-fantasy": {"strength": 5}, "durps": {}, "derp": {}}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("written", NAMES)
def test_a_name_stays_text_everywhere(folder, game, written):
    name = written.replace("\x1b", "").replace("\u202e", "")
    folder.json("new", game, "--name", written)
    cast = [{"character": written}, {"name": "Orc", "notes": written, **STATS[game]}]
    folder.fight(tomli_w.dumps({"game": game, "name": written, "combatants": cast}))(
        f"{quoted(name)}: mark {quoted(written)}", f"{quoted(name)}: damage 1"
    )
    assert len(list(folder.path.glob("characters/*.toml"))) == 1
    for start, keys in [
        *(("test", keys) for keys in ["", "d", "e", "y", "i\n", ":"]),
        *((None, keys) for keys in ["", "c", "e", "ee", "f"]),
    ]:
        app = folder.keys(start).type(keys)
        assert name in app, keys
        assert {width_of(line) for line in app.shell.draw(80, 24)} == {80}
        assert not set(app.text) & set("\x1b\u202e")
        app.shell.quit()
    if game == "derps":
        assert name in text_of(piloted(folder.keys("test").shell, lambda pilot: pilot.pause()))
    for subject in ([name], ["test"], ["test", "--recap"]):
        shown = {
            form: folder.run("show", *subject, "--format", form).out
            for form in ("text", "markdown", "discord", "html")
        }
        assert name in shown["text"]
        assert html.escape(name) in shown["html"]
        assert "@everyone" not in shown["discord"]
        for form in ("markdown", "discord"):
            tokens = [c for token in MarkdownIt().parse(shown[form]) for c in token.children or []]
            assert name in "".join(t.content for t in tokens if t.type == "text").replace(
                "\u200b", ""
            )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_nothing_hidden_reaches_the_players_whatever_is_played(folder, game, seed):
    shutil.copytree(paths.shipped("saves") / game, folder.path, dirs_exist_ok=True)
    name = folder.campaign.encounters.paths()[-1].stem
    session, random = folder.fight(name=name).session(), Random(seed)
    session.seed = seed
    for line in ["add 2 Zzspy hidden", "note Zzplot", "Zzspy 1: mark Zzangry for 1 round"]:
        session.submit(line)
    while session.header.timeline.highest < 70:
        line = random_line(session, random)
        if not any(word in line for word in ("reveal", "undo", "add", "name")):
            with suppress(Refusal):
                session.submit(line)
    session.submit("end")
    views = [["--json"], ["--recap"], ["--recap", "--format", "html"]]
    for options in views:
        done = folder.run("show", name, "--players", *options)
        assert done.status == 0
        assert "Zz" not in done.out
    assert "Zz" in folder.run("show", name, "--recap").out


@pytest.mark.parametrize("leaving", ["remove", "hide", "set name Grub"])
def test_an_npcs_figures_stay_secret_once_their_name_has_gone(folder, leaving):
    folder.fight(derps(ANN, ORC))("attack Orc dice 9 1", f"Orc: {leaving}")
    report = folder.run("show", "test", "--format", "discord").out
    assert "**Ann hits Orc.**\n-# 9 + Str 5 + Sword 1 = 15 v 7" in report
