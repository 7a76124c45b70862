"""Results on the players' own sheets, and links that drop."""

import shutil

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.play import opening
from derps_tui.play.table import admitting, results
from derps_tui.play.table.host import Host, left_open
from derps_tui.play.table.seat import Seat
from tests.table import samples
from tests.table.samples import SAMPLES, every_game


@every_game
def test_a_player_who_left_early_gets_the_results_once_and_undo_takes_them_back(evening, game):
    table, (field, amount) = evening(game), SAMPLES[game].settled
    table.seat().leave()
    table("Ann: damage 1", "end winner party")
    ann = table.player()
    assert ann.json("show", "Ann")[field] == 0
    for _ in range(2):
        ann.json("join", table.table)
        assert ann.json("show", "Ann")[field] == amount
    assert ann.json("show", "Ann")["notes"] == "Is a spy"
    table("undo")
    ann.json("join", table.table)
    assert ann.json("show", "Ann")[field] == 0
    assert table.folder.campaign.sheets.paths() == []


def test_a_death_reaches_the_sheet_after_the_table_has_moved_on(plain):
    plain.seat().leave()
    plain("Ann: damage 9", "end")
    plain.session = opening.open_named(plain.folder.campaign, "ford", restart=True)
    plain.come_back()
    ann = plain.player()
    assert results.collect_everywhere(ann.campaign) == ["Ann's sheet is up to date with the table."]
    assert ann.json("show", "Ann")["state"] == "dead"


def test_results_are_posted_even_if_the_fight_is_ended_with_no_host(plain):
    seat = plain.seat()
    plain.host.stop()
    plain.folder.run("play", "ford", stdin="end winner party")
    seat.refresh()
    assert plain.player().json("show", "Ann")["vp"] == 1


def test_a_namesake_in_another_campaign_gets_nothing(plain, folder):
    plain.seat()
    plain("end winner party")
    folder.write("characters/Ann.toml", samples.sheet("derps"))
    folder.json("join", plain.table)
    assert folder.json("show", "Ann")["vp"] == 0


def test_a_broken_sheet_is_settled_once_it_is_mended(plain):
    seat, ann = plain.seat(), plain.player()
    ann.write("characters/Ann.toml", "strength = ")
    plain("end winner party")
    assert "Not settled" in plain.catch_up(seat).take_notices()
    ann.write("characters/Ann.toml", samples.sheet("derps"))
    assert "up to date" in plain.catch_up(seat).take_notices()
    assert ann.json("show", "Ann")["vp"] == 1


@pytest.mark.parametrize("shared", [False, True])
def test_a_player_takes_over_their_character_from_the_encounter(plain, shared):
    plain.folder.write("characters/Ann.toml", samples.sheet("derps"))
    plain("add Ann")
    own = plain.folder if shared else plain.player()
    seat = Seat(own.campaign, plain.table)
    seat.bring(own.path / "characters/Ann.toml")
    admitting.admit(plain.session, plain.host.guests[seat.key])
    assert [who.name for who in plain.catch_up(seat).fight.combatants] == ["Orc", "Ann"]
    plain("end winner party").catch_up(seat)
    assert [each.json("show", "Ann")["vp"] for each in (own, plain.folder)] == [1, 1]


def test_results_wait_for_a_table_that_has_been_deleted(plain):
    plain.seat()
    plain.host.stop()
    shutil.rmtree(plain.table)
    plain("end winner party")
    assert "is gone" in plain.session.warnings[0]
    plain.come_back()
    plain.watch()
    assert plain.player().json("show", "Ann")["vp"] == 1


def test_both_sides_come_back_to_a_half_answered_roll(plain):
    seat = plain.seat()
    plain("Ann: set rolls real", "pass", "attack Ann")
    rolled = plain.catch_up(seat).asking.so_far[0][1]
    plain.host.stop()
    assert "referee is away" in plain.catch_up(seat).situation()
    with pytest.raises(Refusal, match="away"):
        seat.answer(7)
    plain.session = opening.open_named(plain.folder.campaign, "ford")
    assert left_open(plain.session) == str(plain.table)
    plain.come_back()
    again = plain.ask()
    assert again.asking.question.prompt == "Ann: d10 to defend"
    again.answer(7)
    assert plain.log[-2].endswith(f"{rolled} + Str 3 = {rolled + 3} v 7 + Str 9 = 16")


def test_a_new_host_takes_over_from_one_left_on_a_dead_link(plain):
    seat, old = plain.seat(), plain.host
    plain.host = Host(plain.session, plain.table).start()
    old.stop()
    assert "Another derps is hosting" in old.take_news()
    plain.catch_up(seat).submit("pass")
    assert plain.log.count("Ann passes.") == 1
