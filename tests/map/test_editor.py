"""The builder's map."""

import tomllib

from derps_tui.ui.pages.builder import Builder
from tests.map.builders import drag, encounter, fighter, hero, marks

CAST = hero("Ann", 5), fighter("Orc", 4, count=3)


def edit(folder, text):
    path = folder.write("encounters/test.toml", text)
    keys = folder.keys()
    keys.shell.open(Builder(keys.shell, path))
    return keys.press("m")


def saved(folder):
    return tomllib.loads(folder.read("encounters/test.toml"))


def tokens(keys):
    return {mark: name for name, mark in marks(keys).items() if mark[:1] in ("(", "[")}


def test_the_map_is_added_sized_and_taken_away(folder):
    keys = edit(folder, "# keep me\n" + encounter(*CAST, size=None))
    assert len(tokens(keys)) == 4 and "auto" in keys and folder.fight().phase == "move"
    keys.type("s9 by 5\n")
    assert saved(folder)["map"] == {"width": 9, "height": 5} and len(marks(keys)) == 45
    assert "like 12 by 8" in keys.type("sbig\n")
    keys.press("escape", "X")
    assert "map" not in saved(folder) and "# keep me" in folder.read("encounters/test.toml")
    keys.press("u")
    assert saved(folder)["map"] == {"width": 9, "height": 5}


def test_dragging_one_of_a_kind_moves_nobody_else_and_the_fight_starts_so(folder):
    keys = edit(folder, encounter(*CAST))
    before = tokens(keys)
    drag(keys, before["[2]"], "A8")
    assert tokens(keys) == before | {"[2]": "A8"}
    assert saved(folder)["combatants"][1]["count"] == 3
    assert [c["at"] for c in folder.fight().combatants] == [
        tokens(keys)[token] for token in ("(a)", "[1]", "[2]", "[3]")
    ]
    assert tokens(keys.press("a")) == before


def test_placing_by_keys(folder):
    keys = edit(folder, encounter(hero("Ann", 5, "B2"), fighter("Imp", 3, hidden=True)))
    keys.press("enter", "right", "down", "enter", "right", "p", "right", "enter")
    assert [entry["at"] for entry in saved(folder)["combatants"]] == ["C3", "D3"]
    assert "hidden: Imp" in keys


def test_a_horde_keeps_its_names_and_places(folder):
    keys = edit(folder, encounter(hero("Ann", 5), fighter("Rat", 2, count=40)))
    before = marks(keys)
    start = tokens(keys)["(a)"]
    drag(keys, start, "A1")
    assert marks(keys) == before | {start: "", "A1": "(a)"}


def test_walls_by_key_line_and_drag(folder):
    keys = edit(folder, encounter(hero("Ann", 5, "A1"), walls=["h1-h3"]))
    assert "Ann steps aside to A2" in keys.press("w") and tokens(keys) == {"(a)": "A2"}
    keys.press("u", "right", "w", "right", "l", "down", "enter")
    drag(keys, "E5", "G5")
    assert saved(folder)["map"]["walls"] == ["h1-h3", "B1", "C1", "C2", "E5", "F5", "G5"]
    drag(drag(keys, "E5", "G5"), "H2").press("w")
    assert sorted(saved(folder)["map"]["walls"]) == ["B1", "C1", "C2", "H1", "H3"]
    assert marks(keys.press("u"))["H2"].startswith("###")


def test_shrinking_keeps_the_encounter_playable(folder):
    edit(folder, encounter(hero("Ann", 5, "L8"), fighter("Orc", 4), walls=["K1"])).type("s5x4\n")
    assert folder.fight()["Ann"].at == "E4"


def test_a_layout_that_cannot_be_drawn_says_why_and_can_be_mended(folder):
    keys = edit(folder, encounter(hero("Ann", 5, "Z9")))
    assert "Ann: Z9 is off the map" in keys.press("down", "w", "enter")
    assert "(a)" in tokens(keys.press("a"))


def test_a_companion_starts_with_its_ranger(folder):
    ranger = hero("Tansy", 5, professions=["Ranger"], companion={"name": "Fang", "strength": 3})
    text = encounter(ranger, fighter("Orc", 4)).replace('"derps"', '"dungeon-fantasy"')
    keys = edit(folder, text)
    start = tokens(keys)
    drag(drag(keys, start["[o]"], "L1"), start["(t)"], "A1")
    assert [c["at"] for c in folder.fight().combatants] == ["A1", "A1", "L1"]


def test_a_map_with_no_size_is_drawn_large_enough_for_the_hidden(folder):
    imp = fighter("Imp", 3, "N2", hidden=True)
    keys = edit(folder, encounter(hero("Ann", 5), imp, size=None))
    assert "hidden: Imp" in keys.press("tab")
    assert saved(folder)["map"] == {"width": 15, "height": 8} and folder.fight()["Imp"].at == "N2"


def test_a_character_who_has_died_is_passed_over(folder):
    folder.write("characters/bo.toml", 'game = "derps"\nname = "Bo"\nstrength = 4\nstate = "dead"')
    keys = edit(folder, encounter({"character": "Bo"}, *CAST))
    drag(keys, tokens(keys)["(a)"], "A1")
    bo, ann, _ = saved(folder)["combatants"]
    assert (bo, ann["at"]) == ({"character": "Bo"}, "A1")


def test_a_wall_or_a_door_may_go_where_the_app_has_put_someone(folder):
    keys = edit(folder, encounter(*CAST))
    drag(keys, wall := tokens(keys)["(a)"]).press("w")
    drag(keys, door := tokens(keys)["[1]"]).press("d")
    assert (marks(keys)[wall], marks(keys)[door], len(tokens(keys))) == ("###", "-+-", 4)
    assert not any("at" in entry for entry in saved(folder)["combatants"])


def test_the_entrance_gives_way_to_a_wall(folder):
    keys = edit(folder, encounter(*CAST, doors=["F4"], entrance="A1"))
    assert "The entrance" in drag(keys, "A1")
    keys.press("w")
    assert saved(folder)["map"]["entrance"] in ("B1", "A2") and marks(keys)["A1"] == "###"
