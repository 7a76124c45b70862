"""Seeded random play in every game, by lines and by keys."""

import json
import shutil
import string
from random import Random

import pytest

from derps_tui.core import shapes
from derps_tui.core.completion import completions
from derps_tui.core.errors import Refusal
from derps_tui.core.language import quoted
from derps_tui.games import GAMES
from derps_tui.kit.layout import width_of
from derps_tui.play import opening
from derps_tui.storage import paths

ODD_WORDS = ["anyway", "dice 1", "dice ? 6", "0", "1", "3", "12", "-1", "C4", "x", '"', ",", ":"]
KEYS = [
    *string.ascii_letters, *string.digits, *"+-=<>:?/*'!#",
    *["enter"] * 25, *["escape"] * 6, *["down", "up", "left", "right", "tab", "space"] * 3,
    "backspace", "pagedown", "home", "end", "ctrl+r", "ctrl+p", "shift+tab", "龍",
]  # fmt: skip


def sample_campaign(folder, game):
    shutil.copytree(paths.shipped("saves") / game, folder.path, dirs_exist_ok=True)
    return folder.campaign.encounters.paths()


def random_line(session, random):
    """Mostly what completion suggests, so that a good share is legal."""
    if random.random() < 0.25:
        return random.choice(["auto", "auto", "auto", "auto", "pass", "undo", "redo"])
    people = session.fight.combatants
    line = f"{quoted(random.choice(people).name)}: " if people and random.random() < 0.4 else ""
    line += random.choice([verb for verb in session.game.verbs if verb != "end"]) + " "
    for _ in range(random.randrange(5)):
        options = completions(line, session.scene())
        if options and random.random() < 0.75:
            start, text = random.choice(options)
            line = f"{line[:start]}{text} "
        else:
            line += random.choice(ODD_WORDS) + " "
    return line


def sheets_in(campaign):
    """Gear that is taken back comes last in its list."""
    sheets = [
        shapes.filled(campaign.sheets.read(path)) | {"paid": ""} for path in campaign.sheets.paths()
    ]
    return [
        {k: sorted(v, key=str) if isinstance(v, list) else v for k, v in s.items()} for s in sheets
    ]


def check_invariants(session):
    game, fight = session.game, session.fight
    people, order = fight.combatants, game.turns.order(fight)
    for values in (
        [c.id for c in people],
        [c.name.casefold() for c in people],
        [c.id for c in order],
    ):
        assert len(set(values)) == len(values)
    letters = [who.letter for who in people if who.letter]
    assert len(set(letters)) == len(letters)
    assert sorted(who.id for who in game.showing.lineup(fight)) == [who.id for who in people]
    assert not any(who.hidden or who.state in ("dead", "fled") for who in order)
    for who in people:
        left, most = game.showing.row(fight, who).gauge
        assert 0 <= left <= most
        assert who.state in game.harm.states
        assert all(mark.until is None or mark.until > fight.clock for mark in who.marks)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_random_commands_keep_the_invariants_and_undo_to_the_start(folder, game, seed):
    random, campaign = Random(seed), folder.campaign
    encounters = sample_campaign(folder, game)
    session = opening.open_encounter(campaign, encounters[seed % len(encounters)])
    session.seed, start = seed, session.fight.copy()
    sheets = sheets_in(campaign)
    while session.header.timeline.highest < 80:
        line, before = random_line(session, random), session.fight.copy()
        try:
            session.submit(line)
        except Refusal:
            assert session.fight == before, line
        else:
            check_invariants(session)
            assert opening.resume(campaign, session.file.folder).fight == session.fight, line
    session.submit("end")
    assert not session.warnings
    ended, done = session.fight.copy(), session.header.timeline.done
    session.jump(0)
    assert session.fight == start
    assert sheets_in(campaign) == sheets
    session.jump(done)
    assert session.fight == ended


@pytest.mark.parametrize("start", ["", "c", "cn", "ee", "e\n", "n", "b", "s"])
@pytest.mark.parametrize("game", GAMES)
def test_random_keys_and_clicks_never_crash_or_spoil_a_file(folder, monkeypatch, game, start):
    monkeypatch.chdir(folder.path)  # keys can name files to write
    sample_campaign(folder, game)
    random = Random(game + start)
    size = random.choice([(80, 24), (80, 24), (140, 45), (40, 12)])
    opener = start + str(list(GAMES).index(game) + 1) * (start in ("cn", "n", "b"))
    app = folder.keys(size=size).type(opener)
    for _ in range(400):
        if random.random() < 0.08:
            place = random.randrange(size[0]), random.randrange(size[1])
            app.shell.click(*place)
            app.shell.release(*place)
        app.press(random.choice(KEYS))
        app.shell.work()
        if app.shell.finished or (app.shell.page.is_home and start):
            app.shell.quit()
            app = folder.keys(size=size).type(opener)
        frame = app.shell.draw(*size)
        assert [width_of(line) for line in frame] == [size[0]] * size[1]
    app.shell.quit()
    # Deleting a sheet may well break an encounter that names it, and `check` says so.
    problems = json.loads(folder.run("check", "--json").out)["problems"]
    assert [problem for problem in problems if "no character" not in problem["error"]] == []


@pytest.mark.parametrize("leaving", ["set state dead", "remove"])
@pytest.mark.parametrize("game", GAMES)
def test_every_key_with_everybody_dead_or_nobody_there(folder, game, leaving):
    name = sample_campaign(folder, game)[0].stem
    fight = folder.fight(name=name)
    fight(*(f"{quoted(who)}: {leaving} anyway" for who in fight.names))
    assert (fight.turn, fight.order) == (None, [])
    emptied = shutil.copytree(folder.path, folder.path.with_name("emptied"))
    for key in dict.fromkeys(KEYS):
        app = folder.keys(name).press(key, "enter", "enter")
        app.shell.quit()
        check_invariants(fight.session())
        shutil.copytree(emptied, folder.path, dirs_exist_ok=True)
