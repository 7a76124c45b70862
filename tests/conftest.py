import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import Folder

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if sys.platform == "win32":
        if mark := item.get_closest_marker("unix"):
            pytest.skip(f"needs Unix: {mark.args[0]}")
        if item.path.parent.name == "table":
            pytest.skip("needs Unix: shared tables")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may see, or touch, the files of whoever runs it."""
    for name in list(os.environ):
        if name.startswith(("XDG_", "DERPS_")) or name == "NO_COLOR":
            monkeypatch.delenv(name)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    for name in ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=sys.platform == "win32")
def no_shared_tables(monkeypatch):
    """On Windows, a test goes as far as the first table that it would share."""
    monkeypatch.setattr(
        "derps_tui.multiplayer.folder.TableFolder.__init__",
        lambda *_: pytest.skip("needs Unix: shared tables"),
    )


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "campaign")
