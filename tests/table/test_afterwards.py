"""Results on the players' own sheets, and links that drop."""

import shutil

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.multiplayer import admitting, results
from derps_tui.multiplayer.host import Host, host_table
from derps_tui.multiplayer.seat import Seat
from derps_tui.play import opening
from tests.helpers import Folder
from tests.table import samples
from tests.table.samples import SAMPLES, every_game


@every_game
def test_a_player_who_left_early_gets_the_results_once_and_undo_takes_them_back(evening, game):
    table, (field, amount) = evening(game), SAMPLES[game].settled
    table.seat().leave()
    table("Ann: damage 1", "end winner party")
    ann = table.player()
    before = ann.read("characters/Ann.toml")
    assert "Ann is owed a result" in ann.refusal("check")
    assert f"{field} +{amount}" in ann.json("list")["owed"][0]
    assert ann.read("characters/Ann.toml") == before
    for _ in range(2):
        assert ann.json("show", "Ann")[field] == amount
        ann.json("join", table.table)
    assert ann.json("check")["problems"] == []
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
    assert [who.name for who in plain.catch_up(seat).view.fight.combatants] == ["Orc", "Ann"]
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
    assert plain.catch_up(seat).asking.so_far == []  # beside its total, it gives the Strength
    plain.session.refresh()
    rolled = plain.session.asking.so_far[0][1]
    plain.host.stop()
    assert "referee is away" in plain.catch_up(seat).situation()
    with pytest.raises(Refusal, match="away"):
        seat.answer(7)
    plain.session = opening.open_named(plain.folder.campaign, "ford")
    plain.host = host_table(plain.session, None)
    assert plain.host.table.path == plain.table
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


def test_a_new_character_at_the_same_path_inherits_nothing(plain):
    plain.seat().leave()
    plain("Ann: damage 9", "end")
    ann = plain.player()
    newcomer = ann.write("../new.toml", samples.sheet("derps"))
    ann.json("import", newcomer, "--replace")
    ann.json("join", plain.table)
    assert ann.json("show", "Ann")["state"] == "up"


def test_a_result_finds_a_renamed_file_in_a_moved_campaign(plain):
    plain.seat().leave()
    plain("Ann: damage 9", "end")
    moved = Folder(plain.player().path.rename(plain.path / "moved"))
    (moved.path / "characters/Ann.toml").rename(moved.path / "characters/bold.toml")
    moved.json("join", plain.table)
    assert moved.json("show", "Ann")["state"] == "dead"


def edit(folder, old, new):
    folder.write("characters/Ann.toml", folder.read("characters/Ann.toml").replace(old, new))


def test_the_referee_sees_what_has_changed_on_a_returning_sheet(plain):
    plain.seat().leave()
    plain("end winner party")
    plain.watch()
    edit(plain.player(), "strength = 9", "strength = 99")
    plain.session = opening.open_named(plain.folder.campaign, "ford", restart=True)
    plain.come_back()
    key = plain.catch_up(plain.ask()).key
    guest = plain.host.guests[key]
    assert admitting.differences(plain.session, guest) == ["strength +90"]
    admitting.admit(plain.session, guest)
    assert "strength +90" in plain.log[-1]


def test_a_seats_purse_is_spent_once_and_grows_only_with_the_referees_leave(evening):
    table = evening()
    seat, ann = table.seat(), table.player()
    table("Ann: set money +10").catch_up(seat)
    ann.fight('game = "dungeon-fantasy"\ncombatants = [{ character = "Ann" }]')("Ann: set money -8")
    table.catch_up(seat), table.catch_up(seat)
    with pytest.raises(Refusal, match="is 2"):
        table("Ann: set money -8")
    edit(ann, "money = 2", "money = 500")
    table.catch_up(seat), table.catch_up(seat)
    assert "money +498" in table.host.take_news()
    with pytest.raises(Refusal, match="is 2"):
        table("Ann: set money -8")
    admitting.admit(table.session, table.host.guests[seat.key])
    table("Ann: set money -8").catch_up(seat)
    assert ann.json("show", "Ann")["money"] == 492


def test_a_death_at_a_table_keeps_her_out_of_a_fight_at_home(plain):
    plain.seat().leave()
    plain("Ann: damage 9", "end")
    ann = plain.player()
    ann.fight(
        'game = "derps"\ncombatants = [{ character = "Ann" }, { name = "Oaf", strength = 3 }]'
    )
    assert [who["name"] for who in ann.json("play", "test")["combatants"]] == ["Oaf"]


def test_damaged_results_are_named_and_never_passed_over(plain):
    plain.seat().leave()
    plain("end winner party")
    ann, sent = plain.player(), next((plain.table / "results").iterdir())
    whole = sent.read_bytes()
    sent.write_bytes(whole.replace(b"token", b"tok en"))
    assert "is damaged" in ann.refusal("check")
    assert "is damaged" in ann.run("show", "Ann").err
    sent.write_bytes(whole)
    assert ann.json("show", "Ann")["vp"] == 1


@pytest.mark.parametrize(("strength", "state"), [(9, "dead"), (7, "up")])
def test_a_death_reaches_an_early_copy_and_spares_a_successor_written_by_hand(
    plain, strength, state
):
    plain.seat().leave()
    plain("Ann: damage 9", "end")
    ann = plain.player()
    ann.write("characters/Ann.toml", samples.sheet("derps"))
    edit(ann, "strength = 9", f"strength = {strength}")
    assert [ann.json("show", "Ann")["state"] for _ in range(2)] == [state, state]
    assert ann.json("check")["problems"] == []


def test_results_survive_a_stale_save_and_lost_accounts_at_either_end(plain):
    plain.seat().leave()
    ann = plain.player()
    older = ann.read("characters/Ann.toml")
    plain("end winner party")
    assert ann.json("show", "Ann")["vp"] == 1
    ann.write("characters/Ann.toml", older)
    assert ann.json("show", "Ann")["vp"] == 1
    shutil.rmtree(ann.path / "accounts")
    assert ann.json("show", "Ann")["vp"] == 1
    shutil.rmtree(plain.folder.path / "accounts")
    plain("undo")
    assert ann.json("show", "Ann")["vp"] == 0
