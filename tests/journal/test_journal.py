import re
import shutil

import pytest

from tests.journal.test_amend import LOUTS
from tests.storage.test_format_1 import FROZEN


def texts(folder, *arguments):
    return [entry["text"] for entry in folder.json("journal", *arguments)["entries"]]


@pytest.fixture
def told(folder):
    folder.fight(LOUTS)("note Zoë owes us a boat", "Ann: mark Søren's guest")
    folder.fight(LOUTS, "inn")("note The mayor owes us a horse", "attack Lout 1 dice 5 5")
    return folder


def test_every_word_in_any_case_with_or_without_accents(told):
    assert texts(told, "owes") == ["Note: Zoë owes us a boat", "Note: The mayor owes us a horse"]
    assert texts(told, "ZOE", "ówes") == texts(told, "zoë boat") == ["Note: Zoë owes us a boat"]
    assert len(texts(told, "soren’s")) == 1
    assert texts(told, "zoe", "horse") == []
    assert {"date", "scene", "text"} <= told.json("journal")["entries"][0].keys()


def test_scenes_played_within_one_second_are_in_order(folder):
    cave, inn = folder.fight(LOUTS), folder.fight(LOUTS, "inn")
    for number, scene in enumerate([cave, inn, cave, inn, cave]):
        scene(f"note {number}")
    assert texts(folder, "note") == [f"Note: {number}" for number in range(5)]


def test_players_search_only_what_they_may_read(told):
    told.fight()("add Wraith strength 3 hidden", "Wraith: mark angry")
    for word in ("owes", "wraith", "angry"):
        assert texts(told, word) and not texts(told, word, "--players")
    assert texts(told, "hits", "--players")
    assert "owes" not in told.run("journal", "--format", "discord").out


def test_the_undone_is_not_in_it(told):
    told.fight()("note a red herring")
    assert texts(told, "herring")
    told.fight()("undo")
    assert not texts(told, "herring")


@pytest.mark.parametrize(("hour", "evenings"), [("14:00:01", 1), ("14:00:00", 2)])
def test_six_idle_hours_part_two_evenings(told, hour, evenings):
    for name, time in (("test", hour), ("inn", "20:00:00")):
        path = f"fights/{name}.1/log/0001.toml"
        told.write(path, re.sub('date = ".*"', f'date = "2026-03-01T{time}Z"', told.read(path)))
    assert len(texts(told, "owes", "--last")) == 3 - evenings


def test_the_index_can_be_thrown_away_and_damage_costs_only_its_own_lines(told):
    whole = texts(told)
    told.write("fights/test.1/.index/0001", b"\x93junk")
    shutil.rmtree(told.path / "fights/inn.1/.index")
    assert texts(told) == whole
    told.write("fights/test.1/fight.toml", "[")
    done = told.run("journal", "owes")
    assert "horse" in done.out and "test.1" in done.err


def test_format_1_is_searched_as_it_is(folder):
    shutil.copytree(FROZEN, folder.path, dirs_exist_ok=True)
    before = sorted(folder.path.glob("fights/*/steps/*"))
    assert texts(folder, "hits") and not texts(folder, "hits", "--players")
    assert sorted(folder.path.glob("fights/*/steps/*")) == before


def test_the_screen_searches_as_one_types_and_exports_the_evening(told):
    app = told.keys().press("J").type("zoe")
    assert "boat" in app and "horse" not in app
    assert "horse" in app.press("enter")
    assert "owes" not in app.press("tab")
    app.press("tab", "ctrl+x", "enter")
    assert "hits Lout 1" in app.shell.clipboard and "owes" not in app.shell.clipboard


def test_reports_tell_battles_apart(folder):
    folder.write("characters/ann.toml", 'game = "derps"\nname = "Ann"\nstrength = 6\n')
    lines = []
    for foe in ("Lout", "Thug"):
        lines += [f"add {foe} strength 5", "fight", f"attack {foe} dice 1 10", "pass", "pass"]
        lines += [f"{foe}: surrender", "end", f"Ann: mark rid of the {foe}"]
    folder.json("play", stdin="\n".join(lines))
    headings = re.findall(r"^(?:Battle|Outside).*", folder.run("show", "--recap").out, re.MULTILINE)
    rounds = [[f"Battle {battle}, round {n}" for n in (1, 2)] for battle in (1, 2)]
    outside = "Outside battle"
    assert headings == [outside, *rounds[0], outside, *rounds[1], outside]
    assert "misses Lout" not in (latest := folder.run("show", "--round", 1).out)
    assert "misses Thug" in latest
    assert "misses Lout" in folder.run("show", "--round", 1, "--battle", 1).out
    assert "no round 3" in folder.refusal("show", "--round", 3)
    assert "no battle 3" in folder.refusal("show", "--battle", 3)
