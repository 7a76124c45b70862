"""The map in the tracker, by keys and by mouse."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from derps_tui.kit.layout import width_of
from derps_tui.play import opening
from derps_tui.storage import demo
from derps_tui.ui.app import ASCII
from derps_tui.ui.launch import Derps
from tests.helpers import Keys
from tests.map.builders import drag, encounter, fighter, hero, marks, on_screen
from tests.table.conftest import evening  # noqa: F401

CAST = (
    hero("Ann", 3, "A1", weapons=["Bow", "Dagger"]),
    fighter("Orc", 4, "D1"),
    fighter("Rat", 5, "H1"),
)


def start(folder, *cast, screen=(80, 24), **more):
    game = folder.fight(encounter(*(cast or CAST), **more))
    return game, folder.keys("test", screen)


def test_the_map_shows_walks_and_runs_without_colour(folder):
    _, keys = start(folder, hero("Ann", 2, "A1"), fighter("Orc", 4, "L8"), walls=["A2"])
    seen = marks(keys.press("m"))
    assert len(seen) == 12 * 8
    assert [seen[f"{column}1"] for column in "ABCDEF"] == ["(a)", "+", "+", ":", ":", "·"]
    assert (seen["A2"], seen["L8"]) == ("###", "[o]")


def test_the_arrows_show_the_path_and_its_cost(folder):
    game, keys = start(folder)
    keys.press("down", "down", "down")
    assert "Ann walks 3 hexes to A4" in keys and "Keeps the action" in keys
    assert [name for name, mark in marks(keys).items() if mark == "o"] == ["A2", "A3", "A4"]
    keys.press("down")
    assert "Ann runs 4 hexes to A5" in keys and "Costs this round's action" in keys
    keys.press("enter")
    assert game["Ann"].at == "A5" and "no action" in keys


@pytest.mark.parametrize(
    ("typed", "at"),
    [("mo", "D1"), ("mr", "C2"), ("m/b3\n", "B3"), ("mB3\n", "B3"), ("m\t\n", "D1")],
)
def test_moving_by_letter_and_by_name(folder, typed, at):
    game, keys = start(folder)
    keys.press(*({"\n": "enter", "\t": "tab"}.get(key, key) for key in typed))
    assert game["Ann"].at == at


def test_one_click_shows_the_move_and_a_second_makes_it(folder):
    game, keys = start(folder)
    assert "Ann walks 2 hexes to B3" in drag(keys, "B3") and game["Ann"].at == "A1"
    drag(keys, "B3")
    assert game["Ann"].at == "B3"


def test_dragging_moves_the_mover_and_puts_down_anyone_else(folder):
    game, keys = start(folder)
    drag(drag(keys, "H1", "L8"), "A1", "A3")
    assert (game["Rat"].at, game["Ann"].at, game.turn) == ("L8", "A3", "Orc")


def test_a_refused_move_says_why_and_can_be_overruled(folder):
    game, keys = start(folder, walls=["B1"])
    assert "B1 is a wall" in keys.press("right")
    assert "Against the rules" in keys.press("enter") and game["Ann"].at == "A1"
    keys.press("!")
    assert game["Ann"].at == "B1"


def test_attacking_shows_reach_penalty_and_chance(folder):
    game, keys = start(folder)
    keys.press("P", "space", "space", "a")
    # Bow at 3 hexes: d10 + 3 beats d10 + 4 in 36 of 100. At 7: d10 + 2 beats d10 + 5 in 21.
    assert "[o] 36% at -1" in keys and "[r] 21% at -2" in keys
    assert [marks(keys)[f"{column}1"] for column in "BCEGI"] == ["0", "0", "-1", "-2", "·"]
    assert "[o] 28% at -1" in keys.press("tab") and "[r] 21%" not in keys
    drag(keys, "D1")
    assert any(line.startswith("Ann") and "Orc" in line and "=" in line for line in game.log)


def test_crowds_are_listed_and_pins_are_named(folder):
    cast = hero("Ann", 6, "C3"), hero("Bo", 5, "C3"), fighter("Orc", 4, "C3"), hero("Cy", 3, "A1")
    game, keys = start(folder, *cast, size=(8, 6))
    assert "*3* C3: Ann, Bo against Orc" in keys and marks(keys)["C3"] == "*3*"
    assert "pinned by Orc" in keys
    game("pass all", "attack Orc dice 10 1", "pass all", "pass", "pass")
    keys.shell.reload()
    assert "may retreat" in keys and "retreat 6" in keys and "+" not in marks(keys).values()


def test_with_room_it_draws_hexagons_with_names(folder):
    _, keys = start(folder, screen=(170, 50))
    assert "▁─▔▔▔─▁" in keys and marks(keys)["D1"] == "Orc" and len(marks(keys)) == 12 * 8


def test_the_map_follows_the_turn_and_the_cursor(folder):
    _, keys = start(folder, hero("Ann", 3, "A1"), fighter("Orc", 4, "CV100"), size=(100, 100))
    assert marks(keys)["A1"] == "(a)"
    assert marks(keys.press("space"))["CV100"] == "[o]"
    assert "cursor" in on_screen(keys.press(*["up"] * 30))["CV70"][1].role
    assert "CV70" not in marks(keys.click("←"))


def test_features_are_drawn_and_named(folder):
    pit = {"name": "Pit", "hexes": ["A2"], "until": 9}
    ice = {"name": "Ice", "hexes": ["B1"], "until": 9, "blocks": True}
    _, keys = start(folder, features=[pit, ice])
    assert (marks(keys)["A2"], marks(keys)["B1"]) == ("~~~", "%%%") and "~~~ Pit" in keys
    assert "The path enters Pit" in keys.press("down", "down")


def test_the_referee_s_keys_add_change_and_remove_the_map(folder):
    game, keys = start(folder, hero("Ann", 3), fighter("Orc", 4), size=None)
    assert not marks(keys) and len(marks(keys.press("M"))) == 12 * 8
    keys.press("M", *["home", "pageup"] * 2, "w", "down", "down", "enter")
    assert [marks(keys)[f"A{row}"] for row in (1, 2, 3)] == ["###"] * 3
    keys.press("M", *["home", "pageup"] * 2, "c", "enter", "M", *["home", "pageup"] * 2, "p", "o")
    assert game["Orc"].at == "A1"
    assert len(marks(keys.type("Ms6x5\n"))) == 30
    assert not marks(keys.press("M", "X")) and game.phase == "act"


@pytest.mark.parametrize("seed", range(3))
def test_enter_alone_plays_the_demo_to_its_end(seed):
    campaign, path = demo.install("derps")
    shell = Derps(campaign, seed)
    shell.track(session := opening.open_encounter(campaign, Path(path)))
    keys = Keys(shell)
    assert marks(keys)
    for _ in range(200):
        if not session.view.decided:
            keys.press("enter")
    assert session.view.decided and session.fight.round <= 12


@pytest.mark.parametrize("screen", [(40, 12), (80, 24), (100, 30), (120, 36), (170, 55)])
def test_any_keys_and_clicks_leave_a_whole_screen(folder, screen):
    cast = *CAST, fighter("李小龍[/]", 5, "D1", count=3), fighter("Imp", 2, "B2", hidden=True)
    _, keys = start(folder, *cast, size=(14, 9), walls=["C2-C5"], screen=screen)
    dice, tracker = random.Random(screen[0]), keys.shell.page
    choices = [*"mmMMawcpsovu!/B3 ", "tab", "escape", "end", "up", "down", "left", "right"]
    for _ in range(150):
        if dice.random() < 0.2 and (hexes := list(marks(keys))):
            keys.shell.click(*on_screen(keys)[dice.choice(hexes)][0])
            keys.shell.release(dice.randrange(screen[0]), dice.randrange(screen[1]))
        else:
            keys.press(dice.choice([*choices, *["enter"] * 5]))
        keys.shell.pages[:] = [tracker]
        assert {width_of(line) for line in keys.shell.draw(*screen)} == {screen[0]}
        assert set(keys.text.translate(ASCII)) - set("李小龍") <= set(map(chr, range(128)))


def test_a_fight_without_a_map_loads_none_of_the_drawing(folder):
    folder.fight(encounter(hero("Ann", 3), fighter("Orc", 4), size=None))
    script = (
        "import sys; from pathlib import Path; from tests.helpers import Folder;"
        "assert 'Orc' in Folder(Path(sys.argv[1])).keys('test').press('a'); print(*sys.modules)"
    )
    command, root = [sys.executable, "-c", script, folder.path], Path(__file__).parents[2]
    loaded = subprocess.check_output(command, cwd=root, text=True)
    assert "screens.keys" in loaded and "screens.hexes" not in loaded


def test_a_seat_looks_round_and_moves_only_itself_and_only_in_its_turn(evening):  # noqa: F811
    table = evening("derps", encounter(fighter("Orc", 3, "A1"), size=(8, 4)))
    ann = table.screen(seat := table.seat())
    start = next(name for name, mark in marks(ann).items() if mark == "(a)")
    assert "+" not in marks(ann).values()  # the Orc is to move, and its pace is a secret
    assert "A1: Orc" in drag(ann, "A1") and not {"wall", "put", "size"} & set(ann.text.split())
    drag(drag(ann.press("w", "X", "escape"), "A1", "B2"), start, "C3").press("escape", "left")
    assert marks(ann)["A1"] == "[o]" and marks(ann)[start] == "(a)" and not ann.shell.notice
    table("pass").look(ann)
    assert seat.called and "walk 9" in ann
    drag(ann, start, "C3")
    assert table.log[-1] == "Ann walks to C3."
