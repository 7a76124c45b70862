"""Files as people really write them."""

import os
import stat
import subprocess
import unicodedata

import pytest

from derps_tui.storage import files
from tests.helpers import DERPS
from tests.samples import ANN, derps

CLEAN = (
    'game = "derps"\nname = "Zoë Lee"\nstrength = 6\nweapons = ["Sword"]\narmor = ["Plate Mail"]\n'
)
VARIANTS = {
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "case": CLEAN.upper().replace("ZOË LEE", "Zoë Lee"),
    "stray spaces": CLEAN.replace('= "', '=  " ').replace('"\n', ' "  \n').replace("e L", "e  L"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "quoted number": CLEAN.replace("6", '" 6 "'),
    "decimal point": CLEAN.replace("6", "6.0"),
    "one for a list": CLEAN.replace("[", "").replace("]", ""),
    "armour": CLEAN.replace("armor", "Armour"),
    "spaces after prose": CLEAN + 'notes = """a "b" \\" # c"""\u00a0\n',
    "format": 'Format = "1"\n' + CLEAN,
    "controls": CLEAN.replace("Lee", "\\u001b\\u202eLee"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_reads_and_updates_as_a_clean_file_does(folder, variant):
    folder.write("characters/Zoe.TOML", (VARIANTS[variant] + "vp = 7\n").encode())
    expected = {"name": "Zoë Lee", "strength": 6, "weapons": ["Sword"], "armor": ["Plate Mail"]}
    assert folder.json("show", "zoë lee").items() >= expected.items()
    folder.json("advance", "ZOE", "strength")
    assert folder.json("show", "zoë lee").items() >= (expected | {"strength": 7, "vp": 1}).items()


def test_the_locale_makes_no_difference(folder):
    folder.write("characters/zoe.toml", CLEAN)
    folder.fight(derps('character = "Zoë Lee"'))
    env = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "latin-1"}
    for arguments, stdin in [(["show", "Zoë Lee"], ""), (["play", "test"], "Zoë: damage 1")]:
        command = [DERPS, *arguments, "--campaign", folder.path]
        done = subprocess.run(command, input=stdin.encode(), env=env, capture_output=True)
        assert "Zoë Lee" in done.stdout.decode(), done.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("strength", "strenght", 'unknown key "strenght": did you mean strength?'),
        ("Sword", "Swrod", "did you mean Sword?"),
        ('"Zoë Lee"', "Zoe", "line 2: text needs quotes"),
        ('"Zoë Lee"', "“Zoe”", "line 2: use straight quotes"),
        ('"Zoë Lee"', '"Zoe', "line 2: a closing quote"),
        ('"Zoë Lee"', '" "', "name cannot be empty"),
        ("= 6", "= 6.5", 'strength must be a whole number, not "6.5"'),
        ("= 6", "= true", "strength must be a whole number"),
        ("= 6", "= 0", "strength must be from 1"),
        ("= 6", ": 6", "line 3: write = after a key"),
        ("= 6", "= 6\nStrength = 7", "strength is given twice"),
        ("= 6", "= 6\nstrength = 7", "line 4: this key is given twice"),
        ("= 6", "= " + "9" * 5000, "too long"),
        ("= 6", "= " + "[" * 5000, "nested too deeply"),
        ("strength = 6\n", "", "strength is missing"),
        ('game = "derps"\n', "", "game is missing"),
        ('"derps"', '"derpss"', "did you mean derps?"),
        ('"Sword"', '{ name = "Sling", melee = false }', "needs a range"),
        ('"Sword"', '{ name = "Axe", damge = 2 }', "did you mean damage?"),
        ("game", "format = 3\ngame", "newer"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_named_with_its_file_and_mend(folder, old, new, message):
    path = folder.write("characters/zoe.toml", CLEAN.replace(old, new))
    before = path.read_bytes()
    for command in (["check"], ["advance", "zoe", "strength"]):
        error = folder.refusal(*command)
        assert "zoe.toml" in error
        assert message in error
    assert path.read_bytes() == before


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_a_file_that_is_not_utf8_is_told_so(folder, encoding):
    folder.write("characters/zoe.toml", CLEAN.encode(encoding))
    assert "not UTF-8" in folder.refusal("check")


def test_a_broken_file_is_listed_and_stops_nothing_else(folder):
    folder.write("characters/broken.toml", 'game = "derps')
    folder.write("characters/zoe.toml", CLEAN)
    (folder.path / "characters/folder.toml").mkdir()
    getattr(os, "mkfifo", os.mkdir)(folder.path / "characters/pipe.toml")  # Windows has none
    assert folder.json("show", "Zoë Lee")["strength"] == 6
    listed = {entry["file"]: "error" in entry for entry in folder.json("list")["characters"]}
    assert listed == {
        "broken.toml": True,
        "folder.toml": True,
        "pipe.toml": True,
        "zoe.toml": False,
    }
    assert "line 1" in folder.keys().press("c")


def test_an_encounters_slip_names_the_combatant(folder):
    folder.fight(derps(ANN, 'name = "Orc", strength = 4, hiden = true'))
    error = folder.refusal("play", "test")
    assert 'test.toml: combatant 2 (Orc): unknown key "hiden": did you mean hidden?' in error
    assert not list(folder.path.glob("fights/*/*.toml"))


def test_a_house_rule_that_is_misspelt_is_not_ignored(folder):
    folder.write("campaign.toml", "[House_Rules]\nflat_dificulty = true")
    folder.fight(derps(ANN))
    assert "did you mean flat_difficulty?" in folder.refusal("play", "test")


def test_check_changes_nothing(folder):
    folder.fight(derps(ANN))
    before = sorted(folder.path.rglob("*"))
    assert folder.json("check") == {"checked": 1, "problems": []}
    assert sorted(folder.path.rglob("*")) == before


def test_past_a_limit_comes_a_refusal(folder):
    folder.write("characters/huge.toml", CLEAN + "#" * 4_000_000)
    assert "4 MB" in folder.refusal("show", "huge")
    folder.fight(derps('name = "Rat", strength = 2, count = 1000000000'))
    assert "count" in folder.refusal("play", "test")
    folder.fight(derps(*['name = "Rat", strength = 2, count = 1000'] * 1000))
    assert "1,000 combatants" in folder.refusal("play", "test")
    folder.fight(derps(f'name = "Rat", strength = 2, count = 1000, notes = "{"x" * 10**6}"'))
    assert "4 MB" in folder.refusal("play", "test")
    folder.fight("map = { width = 201, height = 9 }\n" + derps(ANN))
    assert "200" in folder.refusal("play", "test")


def test_awkward_names_get_safe_and_distinct_files(folder):
    names = [
        "Con",
        "AUX",
        "李小龍",
        "Zoë",
        "ZOE",
        "../x",
        "...",
        "?",
        "a/b\\c",
        "龍" * 100,
        "𠮷" * 100,
    ]
    for name in names:
        folder.json("new", "derps", "--name", name)
        folder.json("rest", name)
    stems = [path.stem for path in folder.path.parent.rglob("*.toml")]
    assert len({stem.casefold() for stem in stems}) == len(names)
    assert len(list(folder.path.glob("characters/*.toml"))) == len(names)
    assert not {"con", "aux", ""} & set(stems)
    assert [folder.json("show", name)["name"] for name in names] == names
    assert "already" in folder.refusal("new", "derps", "--name", "zoë")


@pytest.mark.unix("file modes and links")
def test_saving_keeps_a_files_mode_and_follows_its_link(tmp_path):
    target, link = tmp_path / "real.toml", tmp_path / "link.toml"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    files.write(link, b"new")
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", 0o640)
