"""The three ways in that the tests use: lines of the fight language, the command line, and keys."""

import io
import json
import sysconfig
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from derps_tui.cli.main import main
from derps_tui.core.errors import Refusal
from derps_tui.export.data import fight_json
from derps_tui.play import opening
from derps_tui.storage.campaign import Campaign
from derps_tui.ui.launch import Derps

DERPS = str(Path(sysconfig.get_path("scripts"), "derps"))


class Folder:
    """A scratch campaign."""

    def __init__(self, path):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)

    @property
    def campaign(self):
        return Campaign(self.path)

    def write(self, name, text):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return path

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def fight(self, encounter=None, name="test"):
        if encounter:
            self.write(f"encounters/{name}.toml", encounter)
        return Game(self, name)

    def run(self, *arguments, stdin=""):
        """`derps ARGUMENTS`, in this process."""
        out, err = io.StringIO(), io.StringIO()
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        with (
            redirect_stdout(out),
            redirect_stderr(err),
            patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))),
            patch("gc.freeze"),
        ):
            try:
                status = main([*map(str, arguments), "--campaign", str(self.path)])
            except SystemExit as leaving:
                status = leaving.code
        assert "hit a bug" not in err.getvalue(), Path(err.getvalue().split()[-1]).read_text()
        return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())

    def json(self, *arguments, stdin=""):
        done = self.run(*arguments, "--json", stdin=stdin)
        assert done.status == 0, done.err
        return json.loads(done.out)

    def refusal(self, *arguments, stdin=""):
        done = self.run(*arguments, stdin=stdin)
        assert done.status == 1, done.out
        return done.err

    def keys(self, encounter=None, size=(80, 24), seed=1):
        """The app on the home screen, or on the tracker if an encounter's name is given."""
        shell = Derps(self.campaign, seed)
        if encounter:
            shell.track(opening.open_named(shell.campaign, encounter))
        return Keys(shell, size)


class Game:
    """A fight that is read back from disk for every line, so that each also tests saving."""

    def __init__(self, folder, name):
        self.folder, self.name, self.last = folder, name, None

    def session(self):
        return opening.open_named(self.folder.campaign, self.name)

    def __call__(self, *lines):
        for line in lines:
            session = self.session()
            session.seed = 1
            session.submit(line)
            self.last = session.last
        return self

    def refuses(self, line):
        before = self.state
        with pytest.raises(Refusal) as refusal:
            self(line)
        assert self.state == before
        return str(refusal.value)

    @property
    def state(self):
        session = self.session()
        return fight_json(session.view, session.log(20))

    def __getattr__(self, key):
        """`game.turn`, `game.order`, `game.log`: the JSON's keys."""
        return self.state[key]

    def __getitem__(self, name):
        """`game["Ann"].strength`"""
        return SimpleNamespace(**next(c for c in self.combatants if c["name"] == name))

    @property
    def names(self):
        return [combatant["name"] for combatant in self.combatants]


class Adventure(Game):
    def __init__(self, folder):
        super().__init__(folder, "")

    def session(self):
        return opening.open_adventure(self.folder.campaign)


class Keys:
    """Drives the screens as the Textual app does, and reads them as text."""

    def __init__(self, shell, size=(80, 24)):
        self.shell, self.size = shell, size
        self.shell.draw(*size)

    def press(self, *keys):
        for key in keys:
            self.shell.press(key)
            self.shell.draw(*self.size)
        return self

    def type(self, text):
        return self.press(
            *({" ": "space", "\n": "enter", "\t": "tab"}.get(key, key) for key in text)
        )

    def click(self, text):
        """Click the first place that shows this text."""
        y, row = next((y, r) for y, r in enumerate(self.text.split("\n")) if text in r)
        self.shell.click(row.index(text), y)
        self.shell.release(row.index(text), y)
        return self

    def finish_work(self):
        while self.shell.busy:
            self.shell.work()
        return self

    @property
    def text(self):
        frame = self.shell.draw(*self.size)
        return "\n".join("".join(span.text for span in line).rstrip() for line in frame)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return "\n" + self.text
