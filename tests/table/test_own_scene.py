"""A character's own scene, shared at a table."""

import pytest

from derps_tui.multiplayer.host import Host
from derps_tui.play import opening
from tests.table import samples

ROLLS = {
    "derps": [("t", "enter"), ("g", "enter"), ("a", "enter")],
    "dungeon-fantasy": [("t", "enter"), ("g", "m"), ("a", "enter")],
    "durps": [("a", "c"), ("g", "l"), ("s", "enter")],
    "derp": [("t", "enter"), ("g", "enter")],
}


@pytest.fixture
def table(evening, game):
    table = evening(game)
    table.host.stop()
    sheet = table.folder.write("characters/bo.toml", samples.sheet(game, "Bo"))
    table.session = opening.open_solo(table.folder.campaign, sheet)
    table.table = table.path / "own"
    table.host = Host(table.session, table.table).start()
    return table


@samples.every_game
def test_a_seat_rolls_its_sum_alone_by_keys(table, game):
    ann = table.screen(table.seat())
    for keys in ROLLS[game]:
        before = len(table.log)
        table.look(ann.press(*keys))
        (rolled,) = table.log[before:]
        assert rolled.startswith("Ann rolls ") and " v " not in rolled
