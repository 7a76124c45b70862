"""The host holds a seat to its rights, whatever the seat's own app lets through."""

import json
import os

import pytest

from derps_tui.core.actions import open_to_seats
from derps_tui.core.errors import Refusal
from derps_tui.games import GAMES, game_named
from derps_tui.multiplayer import admitting, folder
from tests.table.conftest import until
from tests.table.samples import every_game


def refused(table, seat, text, kind="line"):
    """Sent straight to the host, past the seat's own checks."""
    before = table.log, table.session.header.pending
    with pytest.raises(Refusal) as refusal:
        table.catch_up(seat)._send(kind, text)
    assert (table.log, table.session.header.pending) == before
    return str(refusal.value)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Orc: damage 9", "Only the referee can use `damage`"),
        ("undo", "Only the referee can undo"),
        ("attack Orc anyway", "overrule"),
        ("attack Orc plus 9", "bonus"),
        ("attack Orc dice 10 1", "The app rolls your dice"),
        ("secretly roll d6", "secret"),
        ("pass all", "everyone"),
        ("test 5 for foes", "whole side"),
        ("Orc: test 5", "You play Ann, not Orc"),
    ],
)
def test_a_seat_has_nothing_of_the_referees(plain, line, why):
    assert why in refused(plain, plain.seat(), line)


def test_only_these_verbs_are_open_to_seats():
    core = "attack pass move wake test act roll rolled open close"
    core += " give use drop pay buy sell loot split"
    expected = {
        "derps": core,
        "dungeon-fantasy": f"{core} cast enchant",
        "durps": "attack support flee pass test fate roll rolled",
        "derp": "check act test defend contest appear move pass roll rolled",
    }
    for game in GAMES:
        verbs = game_named(game).verbs.values()
        assert {v.name for v in verbs if open_to_seats(v)} == {
            *expected[game].split(),
            "surrender",
            "flee",
        }


@every_game
def test_a_seat_cannot_take_anothers_turn(evening, game):
    table = evening(game)
    ann, bo = table.seat("Ann"), table.seat("Bo")
    table.until_called(bo)
    assert "It is Bo's turn, not Ann's" in refused(table, ann, "pass")


def test_a_seat_must_be_admitted_and_can_be_removed(plain):
    assert "not given you a seat" in refused(plain, plain.ask(), "pass")
    seat = plain.seat()
    admitting.bar(plain.session, seat.key)
    assert "not given you a seat" in refused(plain, seat, "pass")
    assert "taken your seat away" in seat.situation()
    plain.seat().submit("pass")
    assert plain.log[-1] == "Ann passes."


def test_undoing_an_admission_leaves_no_hold_on_the_next_to_join(plain):
    seat = plain.seat()
    plain("undo", "add Ogre strength 10")
    assert "not given you a seat" in refused(plain, seat, "pass")


def test_a_request_is_never_applied_to_a_later_turn(plain):
    seat = plain.seat()
    plain("pass", "pass")  # round 2, and Ann's turn again; her seat has not looked
    with pytest.raises(Refusal, match="moved on"):
        seat.submit("attack Orc")
    assert plain.log[-1] == "Round 2 begins."


def test_a_request_is_applied_once_even_by_a_host_that_starts_again(plain):
    seat = plain.seat()
    seat.submit("roll d6")
    plain("undo")
    plain.host.stop()
    (plain.table / "view.json").unlink()
    plain.come_back()
    plain.catch_up(seat)._post()
    plain.host.step()
    assert not any("Roll" in line for line in plain.log)


def test_typed_dice_are_only_ever_the_players_own(plain):
    seat = plain.seat()
    plain("Ann: set rolls real")
    assert "Too many dice" in refused(plain, seat, "attack Orc dice 10 1")
    plain("Orc: set rolls real")
    plain.catch_up(seat).submit("attack Orc")
    assert "cannot show 11" in refused(plain, seat, "11", "answer")
    seat.answer(2)
    assert seat.situation() == "Waiting for the referee to answer."
    assert "Nothing is waiting for your answer" in refused(plain, seat, "1", "answer")
    assert "Nothing is waiting" in refused(plain, seat, "", "cancel")
    assert "under way" in refused(plain, seat, "attack Orc")
    plain.session.answer(10)
    assert plain.log[-1] == "Ann misses Orc: 2 + Str 9 + Sword 1 = 12 v 10 + Str 3 = 13"


def test_a_seat_cannot_take_back_a_roll_that_it_has_seen(plain):
    seat = plain.seat()
    plain("Ann: set rolls real", "pass", "attack Ann")
    assert "Only the referee can take this back" in refused(plain, seat, "", "cancel")


def _link(path, table):
    path.symlink_to(table.session.file.path)


def _hard_link(path, table):
    path.hardlink_to(table.folder.write("copy.json", '{"sheet": {}}'))


def _open_to_all(path, _):
    draft = path.with_name(".draft")
    draft.write_text('{"sheet": {}}')
    draft.chmod(0o660)
    draft.replace(path)


def _holding(data):
    return lambda path, _: folder.post(path, data)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (_link, "is a link"),
        (_hard_link, "not a plain file"),
        (lambda path, _: os.mkfifo(path), "not a plain file"),
        (lambda path, _: path.mkdir(), "not a plain file"),
        (_open_to_all, "someone else"),
        (_holding(b" " * 200_000), "over the limit"),
        (_holding(b""), "damaged"),
        (_holding(b"\xff\x00"), "damaged"),
        (_holding(b"[" * 50_000), "damaged"),
        (_holding(b'{"format": 1}'), "another version"),
        (_holding(b'{"sheet": {"game": "derps", "name": "X", "strength": -1}}'), "strength"),
        (_holding(b'{"sheet": {"game": "durps", "name": "X"}}'), "a durps character"),
        (_holding(b'{"sheet": {"game": null, "name": [1.5]}}'), "game"),
    ],
)
def test_a_bad_seat_file_is_refused_and_the_table_carries_on(plain, make, why):
    seat, key = plain.seat(), f"{os.geteuid()}-bad"
    make(plain.table / "seats" / f"{key}.json", plain)
    until(lambda: why in plain.view["seats"].get(key, {}).get("fault", ""))
    plain.catch_up(seat).submit("pass")
    assert plain.log[-1] == "Ann passes."
    assert "Lurker" not in (plain.table / "view.json").read_text()
    assert "held up" not in plain.host.take_news()


def test_a_file_named_for_another_user_is_no_seat(plain):
    folder.post(plain.table / "seats" / f"{os.geteuid() + 1}-x.json", b'{"sheet": {}}')
    plain.host.step()
    assert plain.host.guests == {}


def test_a_sheets_text_cannot_reach_the_terminal_as_codes(plain):
    sheet = {"game": "derps", "name": "E\x1b[2Jve\u202e", "strength": 4}
    path = plain.table / "seats" / f"{os.geteuid()}-eve.json"
    folder.post(path, json.dumps({"sheet": sheet}).encode())
    plain.host.step()
    assert plain.host.take_news().startswith("E[2Jve (")
