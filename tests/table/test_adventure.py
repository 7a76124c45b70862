"""The adventure at a shared table: seats last, and between battles nobody waits for anybody."""

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.multiplayer.host import Host
from derps_tui.play import opening, sources
from tests.table.conftest import until


@pytest.fixture
def table(plain):
    plain.host.stop()
    plain.session = opening.open_adventure(plain.folder.campaign, "derps")
    plain.session.asks = sources.people_answer
    plain.host = Host(plain.session, plain.table).start()
    return plain


def test_players_stay_seated_through_places_and_battles(table):
    ann = table.seat()
    for line in ("go ford", "fight", "end winner party", "leave", "rest", "go ford"):
        table(line).catch_up(ann)
        assert (ann.place.state, ann.me.name) == ("seated", "Ann"), line
    screen = table.screen(ann)
    assert "Waiting" not in screen
    before = len(table.log)
    screen.press("t", "5")
    assert len(table.log) > before


def test_one_players_act_does_not_make_anothers_stale(table):
    ann, bo = table.seat(), table.seat("Bo")
    table.catch_up(ann).submit("test 5")
    table("wait 10 minutes")
    bo.submit("test 5")
    assert table.log[-1].startswith("Bo")


@pytest.mark.parametrize("lines", [["go ford"], ["add Rat", "fight", "end winner nobody"]])
def test_a_new_place_or_a_battle_does(table, lines):
    ann = table.seat()
    table(*lines)
    with pytest.raises(Refusal, match="moved on"):
        ann.submit("test 5")


def test_nor_does_a_players_act_make_the_referees_stale(table):
    ann = table.seat()
    referee = table.folder.keys().press("a")
    table.host = referee.shell.host
    referee.press("z")
    table.catch_up(ann).submit("test 5")
    referee.press("h")
    assert table.folder.json("show")["seconds"] == 3600


def test_a_player_gives_up_for_themselves(table):
    ann = table.seat()
    table("add Rat", "fight")
    table.screen(table.catch_up(ann)).press("S", "s")
    assert ann.me.state == "surrendered"


def test_h_enter_reopens_the_last_table_and_a_admits_one(plain):
    plain.host.stop()
    plain.folder.write("campaign.toml", 'game = "derps"')
    referee = plain.folder.keys().press("a", "H", "enter")
    plain.host = referee.shell.host
    assert plain.host.table.path == plain.table
    ann = plain.ask()
    until(plain.host.waiting)
    plain.look(referee)
    referee.press("a")
    assert plain.catch_up(ann).place.state == "seated"
