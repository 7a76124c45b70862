"""The manual's examples work, and its links and commands are real."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from derps_tui.games import GAMES, about_each, game_named
from derps_tui.storage import preferences
from tests.helpers import DERPS

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in sorted(PAGES) if blocks(page, "toml")])
def test_a_pages_examples_make_a_sound_campaign(folder, page):
    """Each file's first line names it. What a console block shows is among what is printed."""
    for block in blocks(page, "toml"):
        name = re.match(r"# (\S+\.toml)\n", block)[1]
        folder.write(preferences.path() if name == "settings.toml" else name, block)
    path = os.pathsep.join([str(Path(DERPS).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "DERPS_CAMPAIGN": str(folder.path)}
    for example in "".join(blocks(page, "console")).split("$ ")[1:]:
        if os.name != "posix":
            pytest.skip("needs Unix: the examples are quoted for its shells")
        command, *shown = example.splitlines()
        done = subprocess.run(command, shell=True, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert set(shown) <= set(done.stdout.splitlines()), done.stdout
    preferences.load()
    assert folder.json("check")["problems"] == []


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_every_verb_house_rule_and_page_is_in_the_manual():
    manual = "".join(map(text_of, PAGES))
    words = {
        *(rule for about in about_each() for rule in about.house_rules),
        *(verb for game in GAMES for verb in game_named(game).verbs),
    }
    assert [word for word in words if not re.search(rf"(`|: |\n){word}\b", manual)] == []
    assert [page for page in PAGES if f"docs/{page}" not in text_of("README.md")] == ["README.md"]


def test_ci_runs_the_readmes_test_command():
    command = next(line for line in text_of("README.md").splitlines() if "bin/pytest" in line)
    assert command in (ROOT / ".ci/run").read_text().splitlines()
