"""The sizes that the map is drawn at, and what its marks are said to mean."""

import pytest

from derps_tui.kit.layout import width_of
from derps_tui.ui.app import ASCII
from tests.map.builders import drag, encounter, fighter, hero, marks, on_screen
from tests.map.test_board import start
from tests.map.test_dungeons import crypt, exploring
from tests.map.test_editor import edit, saved
from tests.table.conftest import evening  # noqa: F401

APART = hero("Ann", 3, "C3"), fighter("Orc", 4, "BH40")


def test_a_wider_window_shows_more(folder):
    start(folder, *APART, size=(60, 40))
    shown = [len(marks(folder.keys("test", size))) for size in ((80, 24), (140, 45))]
    assert shown[1] > 2 * shown[0]


@pytest.mark.parametrize("zoom", ["]]]]", "]]]", "]]", "]", "", "["])
def test_the_mouse_finds_its_hex_at_each_zoom(folder, zoom):
    game, keys = start(folder, *APART, size=(60, 40))
    assert "Ann walks 1 hex to D3" in drag(keys.type(zoom), "D3")
    assert set(keys.text.translate(ASCII)) <= set(map(chr, range(128)))
    drag(keys, "D3")
    assert game["Ann"].at == "D3"


def test_a_click_on_an_outline_is_for_the_hex_under_it(folder):
    _, keys = start(folder, screen=(140, 45))
    for name in ("C2", "C3"):
        (x, y), _ = on_screen(keys)[name]
        keys.shell.click(x + 3, y - 1)
        assert f"to {name}" in keys
        keys.press("escape")


def test_zooming_leaves_the_cursor_where_it_was(folder):
    _, keys = start(folder, *APART, size=(60, 40))
    before = len(marks(keys.press("down")))
    assert len(marks(keys.press("["))) > before and "Ann walks 1 hex to C4" in keys


@pytest.mark.parametrize("screen", [(40, 12), (80, 24), (140, 45)])
def test_fit_shows_the_whole_map_and_then_goes_back(folder, screen):
    game, keys = start(folder, *APART, size=(60, 40), screen=screen)
    before = marks(keys)
    seen = marks(keys.press("\\"))
    assert (seen["C3"], seen["BH40"]) == ("a", "o")
    assert {width_of(line) for line in keys.shell.draw(*screen)} == {screen[0]}
    assert marks(keys.press("\\")) == before
    assert "BH40" in drag(keys.press("\\"), "BH40") and game["Ann"].at == "C3"


def test_the_editor_zooms(folder):
    keys = edit(folder, encounter(*APART, size=(60, 40)))
    drag(keys.press("\\"), "BH40").press("]", "left", "w")
    assert saved(folder)["map"]["walls"] == ["BG40"] and marks(keys)["BG40"] == "###"


def test_a_seat_that_zooms_out_sees_no_more_than_the_party_has(evening):  # noqa: F811
    table = evening("derps", crypt(fighter("Ghast", 2, "F2")))
    ann = table.screen(table.seat())
    assert len(marks(ann.type("]]]"))) < len(marks(ann.press("\\")))
    assert not {"E2", "F2"} & marks(ann).keys() and "Vault" not in ann


def test_reach_tints_nothing(folder):
    _, keys = start(folder, hero("Ann", 6, "F4"), fighter("Orc", 7, "L8"))
    roles = {role for _, span in on_screen(keys).values() for role in span.role.split()}
    assert not roles & {"near", "far"}


def test_marks_in_view_are_put_into_words(folder):
    exploring(folder)
    keys = folder.keys("test")
    assert all(words in keys for words in ("-+- door", "-S- secret", "? hidden", "' not yet seen"))
    assert "Vault" in keys
