"""What differs between systems and shells."""

import os
import shutil
import string
import subprocess
import sys
from pathlib import Path

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.storage import files, paths
from tests.helpers import DERPS
from tests.terminal import Terminal

ROOT = Path(__file__).parents[1]


def test_the_tests_never_see_the_users_own_files(home):
    assert paths.data_folder().is_relative_to(home)
    assert paths.config_folder().is_relative_to(home)


def test_a_second_window_reading_makes_no_save_fail(tmp_path):
    path, stop = tmp_path / "fight.toml", tmp_path / "stop"
    files.write(path, b"whole")
    script = (
        "import sys, time, pathlib; from derps_tui.storage import files\n"
        "path, stop = map(pathlib.Path, sys.argv[1:]); print(flush=True)\n"
        "while not stop.exists(): assert files.read_bytes(path) == b'whole'; time.sleep(0.001)"
    )
    command = [sys.executable, "-c", script, path, stop]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as reader:
        try:
            reader.stdout.readline()
            for _ in range(200):
                files.write(path, b"whole")
        finally:
            stop.touch()
    assert reader.returncode == 0


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has drive letters")
def test_a_missing_drive_is_named():
    drive = next(d for d in string.ascii_uppercase[::-1] if not Path(f"{d}:/").exists())
    with pytest.raises(Refusal, match=f"no drive {drive}:"):
        files.write(Path(f"{drive}:/games/friday/campaign.toml"), b"")


@pytest.mark.skipif(sys.platform != "win32", reason="Unix has shared tables")
def test_windows_says_why_it_cannot_share_a_table(folder, tmp_path):
    command = [DERPS, "join", tmp_path, "--lines", "--campaign", folder.path]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=60)
    assert (done.returncode, b"needs Unix" in done.stderr) == (1, True)


def test_a_closed_pipe_ends_it_quietly(folder):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        command = [DERPS, "tables", "--campaign", str(folder.path)]
        done = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE, timeout=60)
    assert (done.returncode, done.stderr) == (1, b"")


SHELLS = {
    "bash": (["--norc"], 'eval "$(derps completion bash)"'),
    "zsh": (["-f"], 'autoload -U compinit; compinit -u; eval "$(derps completion zsh)"'),
    "fish": (["--no-config"], "derps completion fish | source"),
}


@pytest.mark.unix("its shells")
@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_paths(tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "sheets").mkdir()
    (tmp_path / "sheets/annabel.toml").touch()
    options, set_up = SHELLS[shell]
    env = {"PATH": f"{Path(DERPS).parent}:{os.environ['PATH']}"}
    with Terminal([shell, *options], size=(200, 24), env=env) as terminal:
        terminal.type(f"cd {tmp_path}; {set_up}; expr 1000 + 234\r")
        terminal.wait_for("1234", timeout=60)
        terminal.settle()
        terminal.type("derps import she\t")
        terminal.wait_for("import sheets/")
        terminal.type("an\t")
        terminal.wait_for("import sheets/annabel.toml")
