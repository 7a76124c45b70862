"""An animal companion stays with its keeper through an adventure."""

from tests.fantasy.stage import npc, sheet, stage
from tests.helpers import Adventure


def ranger(folder):
    sheet(folder, "Tansy", professions=["Ranger"], companion="Hawk")
    return Adventure(folder)("wait 1")


def test_it_comes_back_with_its_keeper_under_its_own_name(folder):
    game = ranger(folder)
    assert game("Tansy: remove").names == []
    assert game("add Tansy").names == ["Tansy", "Hawk"]


def test_added_again_by_itself_it_is_still_theirs(folder):
    game = ranger(folder)
    was = game["Hawk"]
    assert game("Hawk: remove", "add Hawk side foes")["Hawk 2"].side == "foes"
    game("Hawk 2: remove", "add Hawk")
    assert (game["Hawk"].side, game["Hawk"].strength) == ("party", was.strength)
    game("damage 9 to Hawk")
    assert folder.json("show", "Tansy")["companion"]["dead"]
    assert game("undo", "Tansy: remove").names == []


def test_one_written_onto_the_sheet_joins_at_the_next_step(folder):
    sheet(folder, "Tansy", professions=["Ranger"])
    game = Adventure(folder)("add Orc")
    path = "characters/tansy.toml"
    folder.write(path, 'companion = "Hawk"\n' + folder.read(path))
    assert game("wait 1").names == ["Tansy", "Orc", "Hawk"]
    assert game("undo", "wait 1", "wait 1").names == ["Tansy", "Orc", "Hawk"]
    assert game("Tansy: remove").names == ["Orc"]


def test_its_death_elsewhere_shows_at_the_next_look(folder):
    game = ranger(folder)
    stage(folder, {"character": "Tansy"}, npc())("damage 9 to Hawk", "end")
    assert game["Hawk"].state == "dead"
