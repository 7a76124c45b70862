"""A fight's results reach each sheet exactly once."""

from derps_tui.core import results
from derps_tui.core.sheet import Result
from tests.samples import derps, party


def sheet(folder, name):
    data = folder.json("show", name)
    return data["vp"], data["state"]


def test_victory_is_paid_once_and_undo_takes_it_back(folder):
    game = party(folder)("Ann: damage 5", "Bo: damage 4", "end winner party")
    game.refuses("end winner party")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((6, "up"), (0, "dead"))
    assert game["Ann"].strength == 6
    game("note still once", "undo", "undo")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((5, "up"), (0, "up"))
    assert (game["Ann"].state, game["Ann"].strength) == ("unconscious", 1)
    game("redo")
    assert folder.json("advance", "Ann", "strength").items() >= {"strength": 7, "vp": 0}.items()


def test_advancing_needs_the_points(folder):
    party(folder)
    assert "costs 6 VP" in folder.refusal("advance", "Ann", "strength")


def test_a_point_already_spent_is_owed_and_not_paid_twice(folder):
    game = party(folder)("end winner party")
    folder.json("advance", "Ann", "strength")
    game("undo")
    assert sheet(folder, "Ann") == (-1, "up")
    game("redo")
    assert sheet(folder, "Ann") == (0, "up")


def test_the_losers_and_the_fled_get_nothing_unless_the_referee_says(folder):
    game = party(folder)("Bo: set state fled", "end winner foes")
    assert sheet(folder, "Ann") == (5, "up")
    game("undo", "end winner party")
    assert sheet(folder, "Bo") == (0, "up")
    game("undo", "end winner party including Bo")
    assert sheet(folder, "Bo") == (1, "up")


def test_two_fights_do_not_erase_each_other(folder):
    first = party(folder)("Bo: damage 9")
    second = folder.fight(derps('character = "Ann"', 'character = "Bo"'), "other")("Bo: damage 9")
    first("end winner party")
    second("end winner party")
    first("undo")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((6, "up"), (0, "dead"))
    second("undo")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((5, "up"), (0, "up"))


def test_a_broken_sheet_is_left_alone_and_settled_once_mended(folder):
    game = party(folder)
    game.session()
    good = folder.read("characters/ann.toml")
    folder.write("characters/ann.toml", good + "oops")
    assert "ann.toml" in folder.run("play", "test", stdin="end winner party").err
    assert folder.read("characters/ann.toml") == good + "oops"
    assert sheet(folder, "Bo") == (1, "up")
    folder.write("characters/ann.toml", good)
    game.session()
    game.session()
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((6, "up"), (1, "up"))


def test_an_edit_made_during_the_fight_survives_with_its_comments(folder):
    game = party(folder)("pass")
    text = '# Mine\ngame = "derps"\nname = "Ann"  # not Anne\nstrength = 6\nVP = "10"  # bribed\n'
    folder.write("characters/ann.toml", text)
    game("end winner party")
    assert text.replace('"10"', "11") in folder.read("characters/ann.toml")


def test_what_found_no_room_on_a_sheet_is_not_taken_back():
    fields, ledger, bounds = {"wounds": 2, "marks": ["lame"]}, {}, {"wounds": (0, 3)}
    result = Result(added={"wounds": 2}, gained={"marks": ["lame", "blind"]})
    results.settle(fields, ledger, "a", result, bounds)
    assert fields == {"wounds": 3, "marks": ["lame", "blind"]}
    assert not results.settle(fields, ledger, "a", result, bounds)
    results.settle(fields, ledger, "a", Result(), bounds)
    assert (fields, ledger) == ({"wounds": 2, "marks": ["lame"]}, {})
