"""Real Unix users for the tests: bare uids, and an install that they can all read.

Nothing outside one temporary folder is changed. Only root can do this.
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

import derps_tui
from derps_tui.storage.paths import shipped
from tests.terminal import Terminal

GROUP = 61000
UIDS = {"referee": 61001, "alice": 61002, "bob": 61003, "outsider": 61004}


def as_user(name):
    uid = UIDS[name]
    groups = "--clear-groups" if name == "outsider" else f"--groups={GROUP}"
    return [shutil.which("setpriv"), f"--reuid={uid}", f"--regid={uid}", groups]


def why_not():
    if os.geteuid() != 0 or not shutil.which("setpriv"):
        return "acting as several Unix users needs root, and setpriv from util-linux"
    if not shared_python():
        return "no Python of this version can be run by other users"
    return ""


def shared_python():
    """This one may be inside a private home."""
    name = "python{}.{}".format(*sys.version_info)
    for python in (os.path.realpath(sys.executable), f"/usr/bin/{name}"):
        trial = [*as_user("alice"), "env", python, "-c", "import json"]
        if subprocess.run(trial, cwd="/", capture_output=True).returncode == 0:
            return python
    return None


def _needed(name, found):
    distribution = metadata.distribution(name)
    if distribution.name not in found:
        found[distribution.name] = distribution
        for needs in map(Requirement, distribution.requires or []):
            if not needs.marker or needs.marker.evaluate({"extra": ""}):
                _needed(needs.name, found)
    return found


def install(folder):
    """Copy derps and its libraries to where everybody can run them. Gives the command."""
    library, package = folder / "lib", Path(derps_tui.__file__).parent
    shutil.copytree(package, library / package.name)
    for name in ("saves", "themes"):
        shutil.copytree(shipped(name), library / package.name / name, dirs_exist_ok=True)
    for name, distribution in _needed("derps", {}).items():
        tops = {file.parts[0] for file in distribution.files if name != "derps"}
        for source in map(Path, map(distribution.locate_file, tops - {"..", "__pycache__"})):
            if source.is_dir():
                shutil.copytree(source, library / source.name, dirs_exist_ok=True)
            else:
                shutil.copy2(source, library)
    compileall.compile_dir(library / package.name, quiet=2)
    command = folder / "derps"
    python = f"{shared_python()} -S -X home=$HOME"  # the option only labels the process
    command.write_text(f'#!/bin/sh\ncd\nPYTHONPATH={library} exec {python} -m derps_tui "$@"\n')
    subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
    command.chmod(0o755)
    return command


class User:
    def __init__(self, name, server):
        self.name, self.uid, self.server = name, UIDS[name], server
        self.home = server.path / name
        self.campaign = self.home / ".local/share/derps/campaigns/default"
        self.umask = "022"
        self.home.mkdir()
        self.home.chmod(0o755)  # derps must keep its own files private
        os.chown(self.home, self.uid, self.uid)

    def argv(self, *command):
        environment = [f"HOME={self.home}", "PATH=/usr/bin:/bin", "TERM=xterm", "LANG=C.UTF-8"]
        masked = ["sh", "-c", f'umask {self.umask}; exec "$@"', "sh"]
        return [*as_user(self.name), "env", "-i", *environment, *masked, *map(str, command)]

    def shell(self, script, stdin=""):
        return self._run(["sh", "-c", script], stdin)

    def derps(self, *arguments, stdin=""):
        return self._run([self.server.command, *arguments], stdin)

    def _run(self, command, stdin):
        return subprocess.run(
            self.argv(*command), input=stdin, text=True, capture_output=True, cwd="/", timeout=60
        )

    def json(self, *arguments):
        done = self.derps(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def write(self, name, text):
        if not self.campaign.parent.parent.exists():
            self.derps("list")
        path = self.campaign / name
        assert self.shell(f"mkdir -p {path.parent} && cat > {path}", text).returncode == 0

    def terminal(self, *arguments):
        return self.server.keep(Terminal(self.argv(self.server.command, *arguments)))


class Server:
    """Laid out as docs/shared-server.md says."""

    def __init__(self, path, command):
        self.path, self.command, self._terminals = path, command, []
        path.chmod(0o755)
        self.shared = path / "srv"
        self.shared.mkdir()
        os.chown(self.shared, 0, GROUP)
        self.shared.chmod(0o3770)
        self.table = self.shared / "friday"
        self.referee, self.alice, self.bob, self.outsider = (User(name, self) for name in UIDS)

    def keep(self, terminal):
        self._terminals.append(terminal)
        return terminal

    def close(self):
        for terminal in self._terminals:
            terminal.close()

    @property
    def view(self):
        return json.loads((self.table / "view.json").read_bytes())
