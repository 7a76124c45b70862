"""The app's own marks and files, after editors, version control and synced folders."""

import re
import shutil

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.storage import files

ANN = 'game = "dungeon-fantasy"\nname = "Ann"\nstrength = 6\nmoney = 10\n'
FIGHT = 'game = "dungeon-fantasy"\ncombatants = [{ character = "Ann" }, { from = "Orc" }]'
EARN, WIN = "Ann: set money +5", "end winner party"


@pytest.fixture
def game(folder):
    folder.write("characters/ann.toml", ANN)
    return folder.fight(FIGHT)


def has(folder):
    """What the file itself says."""
    sheet = folder.campaign.sheets.read(folder.path / "characters/ann.toml")
    return sheet.money, sheet.vp


def spoil(folder, pattern, old, new):
    for path in folder.path.glob(pattern):
        path.write_bytes(re.sub(old, new, path.read_bytes()))


@pytest.mark.parametrize("written", ["Ann Smith", "ANN1", "ann/1"])
def test_an_id_may_be_any_text(folder, game, written):
    folder.write("characters/ann.toml", f'{ANN}id = "{written}"\n')
    assert game(EARN, WIN).session().warnings == []
    assert has(folder) == (15, 1)


@pytest.mark.parametrize("paid", [b'paid = "Ann"', b'paid = "x"', b""])
def test_a_spoilt_paid_pays_nothing_twice(folder, game, paid):
    game(EARN, EARN)
    spoil(folder, "characters/*.toml", rb"paid = .*", paid)
    game(EARN)
    assert has(folder) == (25, 0)


def test_a_sheet_that_loses_its_id_is_known_by_its_paid(folder, game):
    game(EARN)
    spoil(folder, "characters/*.toml", rb"(?m)^id = .*", b"")
    spoil(folder, "characters/*.toml", b"strength = 6", b"strength = 7")
    game(WIN)
    assert has(folder) == (15, 1)
    assert "\nid = " in folder.read("characters/ann.toml")


def test_a_death_paid_to_an_early_copy_can_be_undone(folder, game):
    game("Ann: damage 9", "end")
    folder.write("characters/ann.toml", ANN)
    assert folder.json("show", "Ann")["state"] == "dead"
    game("undo")
    assert folder.json("show", "Ann")["state"] == "up"


def test_line_ends_may_be_converted(folder, game):
    game(EARN, EARN)
    spoil(folder, "**/*.toml", b"\n", b"\r\n")
    game("undo", "undo", "redo", WIN)
    assert has(folder) == (15, 1)
    assert folder.json("check")["problems"] == []


@pytest.mark.parametrize("lost", [b"token", b"stem", b"# ---", b"(?s).+"])
def test_a_damaged_account_is_named_and_the_sheet_plays_on(folder, game, lost):
    game(EARN, EARN)
    spoil(folder, "accounts/*.toml", lost, b"?")
    assert "is damaged" in folder.refusal("check")
    game("undo", "redo", WIN)
    assert has(folder) == (20, 1)


def test_a_log_that_cannot_be_read_is_kept_aside(folder, game):
    game(EARN)
    spoil(folder, "fights/*/log/*", b"# ---", b"")
    unreadable = folder.read("fights/test.1/log/0001.toml")
    game(EARN)
    assert folder.read("fights/test.1/log/0001.damaged") == unreadable


@pytest.mark.parametrize("since", [[WIN], ["pass", "pass"]])
def test_a_state_older_than_its_steps_is_named(folder, game, since):
    game(EARN)
    older = folder.read("fights/test.1/fight.toml")
    game(*since)
    folder.write("fights/test.1/fight.toml", older)
    assert "older than its steps" in folder.refusal("check")


def test_undo_still_reaches_the_sheet_without_the_accounts(folder, game):
    game(EARN, WIN)
    shutil.rmtree(folder.path / "accounts")
    game("undo", "undo", "redo")
    assert has(folder) == (15, 0)


def test_a_sheet_that_cannot_be_written_plays_and_is_owed(folder, game, monkeypatch):
    def write(path, *rest, whole=files.write, **more):
        if path.parent.name == "characters":
            raise Refusal("Permission denied.")
        whole(path, *rest, **more)

    with monkeypatch.context() as patch:
        patch.setattr(files, "write", write)
        assert "Permission denied" in game(EARN, WIN).session().warnings[0]
    game.session()
    assert has(folder) == (15, 1)


def test_a_party_that_joins_reads_the_other_sheets_once(folder, monkeypatch):
    for name in "ABCDE":
        folder.write(f"characters/{name}.toml", ANN.replace("Ann", name) + f'id = "{name}0"')
    party = ", ".join(f'{{ character = "{name}" }}' for name in "ABCD")
    read, whole = [], files.read_bytes
    monkeypatch.setattr(files, "read_bytes", lambda path: read.append(path.name) or whole(path))
    folder.fight(f'game = "dungeon-fantasy"\ncombatants = [{party}]').session()
    assert read.count("E.toml") == 1
