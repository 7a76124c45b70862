"""Killed processes, full disks, read-only folders and racing writers lose nothing."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from random import Random

import pytest

from derps_tui.storage import accounts, files, records
from tests.helpers import DERPS, Folder
from tests.samples import ANN, ORC, derps, party

SCRIPT = ["attack Orc dice 9 1", "Bo: damage 4", "end winner party", "undo", "redo", "undo", "undo"]
KILLS = 500
WRITERS = {
    files.__file__: ("write", "flush", "_create", "for_growing", "locked"),
    records.__file__: ("write",),
    accounts.__file__: ("append", "mark_written"),
}


def play_and_die(game, at, acknowledge):
    """In a child: play the script, and die by SIGKILL at the `at`th call that writes."""
    calls = 0

    def count(frame, event, _):
        nonlocal calls
        caller = frame.f_back if event in ("call", "return") else frame
        if caller.f_code.co_name in WRITERS.get(caller.f_code.co_filename, ()):
            calls += 1
            if calls == at:
                os.kill(os.getpid(), signal.SIGKILL)

    session = game.session()
    sys.setprofile(count)
    for line in SCRIPT:
        session.submit(line)
        acknowledge()
    sys.setprofile(None)
    return calls


def sheets(folder, how="read"):
    campaign = folder.campaign
    return [(s.vp, s.state) for s in map(getattr(campaign.sheets, how), campaign.sheets.paths())]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("share", range(4))
@pytest.mark.unix("fork")
def test_a_kill_at_any_point_loses_nothing_acknowledged(tmp_path, share):
    def fresh(name):
        folder = Folder(shutil.copytree(tmp_path / "start", tmp_path / name))
        return folder, folder.fight()

    party(Folder(tmp_path / "start")).session()
    folder, game = fresh("whole")
    states = [game.state]
    calls = play_and_die(game, 0, lambda: None)
    folder, game = fresh("states")
    states += [game(line).state for line in SCRIPT]
    assert len(game.session().step(3).sheets) == 2  # the end pays Ann and kills Bo, or neither
    for point in Random(1).sample(range(1, calls + 1), KILLS)[share::4]:
        folder, game = fresh(f"kill{point}")
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                play_and_die(game, point, lambda writer=writer: os.write(writer, b"."))
            finally:
                os._exit(0)
        os.close(writer)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        with os.fdopen(reader, "rb") as pipe:
            done = len(pipe.read())
        as_owed = sheets(folder, "as_owed")  # as another fight would find them
        state = game.state
        assert state in states[done : done + 2], point
        paid = [(6, "up"), (0, "dead")] if state["phase"] == "over" else [(5, "up"), (0, "up")]
        assert sheets(folder) == as_owed == paid, point
        game("note and play goes on", "undo")
        shutil.rmtree(folder.path)


@pytest.mark.parametrize("room", [0, 100, 400])
@pytest.mark.unix("limits on a file's size")
def test_a_file_that_cannot_grow_leaves_the_old_one_whole(folder, room):
    """The kernel's file size limit cuts a write short, just as a full disk does."""
    import resource

    game = party(folder)("pass")
    before = game.state
    done = subprocess.run(
        [DERPS, "play", "test", "--campaign", folder.path],
        input=b"Orc: damage 1",
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"Could not save" in done.stderr
    assert game.state == before
    assert not list(folder.path.rglob(".*.tmp"))


@pytest.mark.parametrize("error", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize("failing_from", range(1, 11))
def test_a_save_that_fails_says_so_and_is_never_shown_as_done(
    folder, monkeypatch, error, failing_from
):
    game = party(folder)("Orc: damage 9")
    app, flushes, flush = folder.keys("test").press("enter"), 0, os.fsync

    def failing(descriptor):
        nonlocal flushes
        flushes += 1
        if flushes >= failing_from:
            raise OSError(error, os.strerror(error))
        flush(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        app.press("enter")
    if "Settled to the sheets" in app:
        assert sheets(folder) == [(6, "up"), (1, "up")]
    elif sheets(folder) != [(6, "up"), (1, "up")]:
        assert os.strerror(error) in " ".join(app.text.split())
    over = game.phase == "over"
    assert over == app.shell.page.session.fight.over
    assert sheets(folder) == [(5 + over, "up"), (0 + over, "up")]


@pytest.mark.unix("fcntl")
def test_a_drive_with_no_locks_is_refused_in_words(folder, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    party(folder).session()
    monkeypatch.setattr("fcntl.lockf", no_locks)
    assert "No locks available" in folder.refusal("play", "test", stdin="pass")


@pytest.mark.unix("fcntl")
def test_on_macos_a_save_empties_the_drives_own_cache(folder, monkeypatch):
    session, asked = party(folder).session(), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda _, command: asked.append(command))
    session.submit("pass")
    assert asked == [51, 51]  # the step, and the state


@pytest.mark.unix("file modes")
def test_a_read_only_campaign_can_be_read_and_refuses_changes(folder):
    game = party(folder)("pass")
    before = game.state
    # Root ignores file modes, so the child gives up that power.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if plain and not shutil.which("setpriv"):
        pytest.skip("running as root, without setpriv to drop its override of file modes")
    subprocess.run(["chmod", "-R", "a-w", folder.path], check=True)
    try:
        for arguments, line, status in [
            ("play test", "look", 0),
            ("show test", "", 0),
            ("play test", "pass", 1),
            ("new derps", "", 1),
        ]:
            command = [*plain, DERPS, *arguments.split(), "--campaign", folder.path]
            done = subprocess.run(command, input=line, capture_output=True, text=True)
            assert done.returncode == status, done.stderr
            assert ("Permission denied" in done.stderr) == bool(status)
    finally:
        subprocess.run(["chmod", "-R", "u+w", folder.path], check=True)
    assert game.state == before


def race(folder, scripts):
    command = [DERPS, "play", "test", "--campaign", folder.path]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    writers = [subprocess.Popen(command, text=True, **pipes) for _ in scripts]
    for writer, script in zip(writers, scripts, strict=True):
        writer.stdin.write(script)
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=120)
    return [writer.returncode for writer in writers]


def test_eight_writers_lose_no_command(folder):
    game = folder.fight(derps(ANN, ORC.replace("4", "500")))
    assert race(folder, ["Orc: damage 1\n" * 20] * 8) == [0] * 8
    assert game["Orc"].strength == 500 - 160
    assert len(list(folder.path.glob("fights/*/fight.toml"))) == 1
    game.session().jump(0)
    assert game["Orc"].strength == 500


def test_eight_writers_end_a_fight_once(folder):
    party(folder)
    assert sorted(race(folder, ["end winner party\n"] * 8)) == [0] + [1] * 7
    assert sheets(folder) == [(6, "up"), (1, "up")]
