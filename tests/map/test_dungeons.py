"""Doors, rooms, and going about between battles."""

import tomllib

import pytest
import tomli_w

from derps_tui.ui.pages.builder import Builder
from tests.helpers import Adventure
from tests.map.builders import drag, fighter, hero, marks
from tests.table.conftest import evening  # noqa: F401

ROOMS = [
    {"name": "Hall", "at": "A1", "notes": "Damp"},
    {"name": "Vault", "at": "G1", "notes": "Zanzibar"},
    {"name": "Cell", "at": "K1"},
]
CAST = hero("Ann", 6, "A2", weapons=["Bow"]), hero("Bo", 5, "A1"), fighter("Ghast", 2, "F2")


def crypt(*cast, doors=("D2", {"at": "H2", "secret": True}), rooms=ROOMS, **more):
    """Three rooms in a row, parted at D and H."""
    field = {"width": 11, "height": 3, "walls": ["D1-D3", "H1-H3"], "doors": list(doors), **more}
    table = {"game": "derps", "combatants": list(cast or CAST), "rooms": rooms, "map": field}
    return tomli_w.dumps(table)


def exploring(folder, *cast, **more):
    return folder.fight(crypt(*cast, **more))("end", "explore")


def test_opening_a_door_shows_the_room_and_who_is_in_it(folder):
    game = exploring(folder)
    assert (game.rooms, game.seen) == (["Hall", "Vault", "Cell"], ["Hall"])
    assert game.doors == {"D2": "closed", "H2": "secret"} and game["Ghast"].hidden
    assert "No open path" in game.refuses("Ann: move F1")
    assert "next to" in game.refuses("Ann: open D2")
    game("Ann: move C2", "Ann: open D2")
    assert game.seen == ["Hall", "Vault"] and not game["Ghast"].hidden
    assert "Zanzibar" in str(game.log)
    game("undo")
    assert game.seen == ["Hall"] and game["Ghast"].hidden


def test_locks_and_doorways(folder):
    game = exploring(folder)("lock D2")
    assert "locked" in game.refuses("open D2") and "already" in game.refuses("lock D2")
    assert game("open D2 anyway", "Ann: move D2").doors["D2"] == "open"
    assert "doorway" in game.refuses("close D2") and "no door" in game.refuses("open A1")
    assert game("Ann: move E2", "lock D2", "unlock D2").doors["D2"] == "closed"


def test_the_party_gathers_two_to_a_hex(folder):
    game = exploring(folder, *CAST, hero("Cy", 4, "B1"))("open D2", "party: move E2")
    assert game["Ann"].at == game["Bo"].at == "E2" and game["Cy"].at in (
        "E1",
        "F1",
        "F2",
        "E3",
        "F3",
    )


def test_the_party_s_move_is_one_line(folder):
    game = exploring(folder, *CAST, hero("Cy", 4, "B1"))("open D2", "party: move E2")
    assert game.log[-1] == "Ann, Bo and Cy gather at E2."
    assert game("Cy: move C2").log[-1] == "Cy goes to C2."


def test_a_door_is_part_of_a_move_in_battle(folder):
    game = folder.fight(crypt(hero("Ann", 6, "B2"), hero("Bo", 5, "C1"), fighter("Ghast", 2, "F2")))
    game("Bo: move C2", "Bo: open D2")
    assert game.turn == "Ghast"
    game("pass", "Ann: move E2")
    assert game.phase == "act"


def test_nobody_is_attacked_or_hunted_through_a_closed_door(folder):
    game = exploring(folder)("open D2", "close D2", "fight", "pass all")
    assert "No open door" in game.refuses("attack Ghast with Bow")
    game(*["auto"] * 9)
    assert (game["Ghast"].strength, game["Ghast"].at, game["Ann"].at) == (2, "F2", "A2")


def test_an_ambusher_stays_hidden_when_the_room_is_seen(folder):
    game = exploring(folder, *CAST, fighter("Spy", 2, "G2", hidden=True))
    assert "not seen" in game.refuses("Spy: reveal")
    assert game("open D2")["Spy"].hidden and not game("Spy: reveal")["Spy"].hidden


def test_someone_added_is_hidden_only_in_an_unseen_room(folder):
    game = exploring(folder)("add Ghast at B1", "add Rat strength 1 at E1")
    assert [who["name"] for who in game.combatants if not who["hidden"]] == ["Ann", "Bo", "Ghast"]
    assert not game("Rat: set at C1")["Rat"].hidden and game("Rat: set at J1")["Rat"].hidden


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"doors": ["Z9"]}, "off the map"),
        ({"doors": ["D2", "d2"]}, "twice"),
        ({"doors": [{"at": "D2", "open": True, "locked": True}]}, "cannot be locked"),
        ({"rooms": [{"name": "Hall", "at": "D1"}]}, "Hall is at D1"),
        ({"rooms": ROOMS + ROOMS[:1]}, "Hall is given twice"),
    ],
)
def test_a_faulty_dungeon_is_refused(folder, change, fault):
    folder.write("encounters/test.toml", crypt(**change))
    assert fault in folder.refusal("play", "test")


def test_a_forecast_is_for_one_room(folder):
    folder.write("encounters/test.toml", crypt(*CAST, fighter("Ogre", 9, "J2")))
    assert "Vault and Cell" in folder.refusal("odds", "test")
    assert "no foe in Hall" in folder.refusal("odds", "test", "--room", "Hall")
    for room, foe in ("vault", "Ghast"), ("cell", "Ogre"):
        forecast = folder.json("odds", "test", "--room", room, "--fights", 20, "--seed", 1)
        assert [who["name"] for who in forecast["combatants"]] == ["Ann", "Bo", foe]
        assert forecast["draw"] == 0


def test_the_party_is_walked_by_keys_and_mouse(folder):
    game = exploring(folder)
    keys = folder.keys("test")
    assert marks(keys)["D2"] == "-+-" and marks(keys)["H2"] == "-S-"
    keys.press("right", "tab", "enter")
    assert game["Ann"].at in ("C2", "D1", "D3")
    keys.press("o", "1")
    assert game.doors["D2"] == "open" and "Hall: Damp" in keys
    drag(drag(keys, "E2"), "E2")
    assert game["Bo"].at == "E2" and "Hall: Damp" not in keys and "Zanzibar" in keys


def test_doors_and_rooms_are_drawn_in_the_editor(folder):
    path = folder.write("encounters/test.toml", crypt(doors=[], rooms=[]))
    keys = folder.keys()
    keys.shell.open(Builder(keys.shell, path))
    keys.press("m")
    drag(drag(keys, "D2"), "D2").press("d")
    drag(keys, "G1").type("rVault\nGold").press("escape")
    saved = tomllib.loads(folder.read("encounters/test.toml"))
    assert saved["map"]["doors"] == [{"at": "D2", "locked": True}]
    assert saved["rooms"] == [{"name": "Vault", "at": "G1", "notes": "Gold"}]
    assert marks(keys)["D2"] == "-L-" and "g" in marks(keys)["F2"].lower()
    assert folder.fight().seen == []


def test_a_seat_explores_for_itself(evening):  # noqa: F811
    table = evening("derps", crypt(fighter("Ghast", 2, "F2")))
    ann = table.screen(table.seat())
    table("end", "explore").look(ann)
    assert "E2" not in marks(ann) and "Ghast" not in table.everything_shared()
    for _ in range(2):  # up to the door, and then through it
        table.look(ann.press("m", "tab", "enter"))
    assert marks(ann)["F2"] == "[g]" and marks(ann)["H2"] == "###" and "I2" not in marks(ann)
    assert "Zanzibar" not in table.everything_shared() and "Cell" not in table.everything_shared()


def test_nobody_in_an_unseen_room_is_walled_up_unawares(folder):
    assert exploring(folder).refuses("wall F2") == "Ghast is at F2."


def test_a_room_s_key_is_on_a_small_screen_beside_a_tall_map(folder):
    exploring(folder, height=30, walls=["D1-D30", "H1-H30"])("party: move B2", "party: move B9")
    assert "Hall: Damp" in folder.keys("test")


@pytest.mark.parametrize(("change", "placed"), [("map 3 by 3", True), ("map off", False)])
def test_the_party_can_come_back_to_a_map_that_was_cut_down(folder, change, placed):
    folder.write("characters/ann.toml", 'game = "derps"\nname = "Ann"\nstrength = 5')
    folder.write("encounters/crypt.toml", crypt({"character": "Ann", "at": "K2"}))
    game = Adventure(folder)("go crypt", change, "leave", "go crypt")
    assert bool(game["Ann"].at) == placed
