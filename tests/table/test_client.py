"""A seat as a client of its host: what it may do, its chances, and its sheet's changes."""

import io
import json

import pytest

from derps_tui.cli.host_lines import HostConversation
from derps_tui.core.actions import UNDO, act
from derps_tui.core.errors import Refusal
from derps_tui.multiplayer.host import host_table
from derps_tui.storage import files
from tests.table.conftest import until
from tests.table.test_line_mode import Talk

ATTACK, SAVE = act("attack", target="Orc"), act("test", difficulty=9)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr("derps_tui.multiplayer.seat.ODDS_PATIENCE_S", 5)


def test_a_seat_is_told_the_verbs_that_it_may_use_now(plain):
    ann, bo = plain.seat("Ann"), plain.seat("Bo")
    plain.catch_up(ann)
    assert ann.allows(ATTACK) and not bo.allows(ATTACK) and bo.allows(SAVE)
    assert not any(map(ann.allows, [UNDO, ATTACK.given(extra=1), act("damage", amount=1)]))
    assert not plain.watch().allows(SAVE)
    plain("end")
    assert not plain.catch_up(bo).allows(SAVE)


def test_chances_are_asked_for_once_and_disturb_no_other_seat(plain):
    seat = plain.seat()
    view = files.signature(plain.table / "view.json")
    batch = [SAVE, act("pass"), act("attack", target="Lurker")]
    save, nothing, refusal = seat.odds(batch)
    assert (save.chance, nothing) == (0.45, None) and isinstance(refusal, Refusal)
    asked = files.signature(plain.table / "seats")
    assert seat.odds(batch) == [save, nothing, refusal]
    assert files.signature(plain.table / "seats") == asked
    with pytest.raises(Refusal):
        seat.submit(UNDO)
    assert files.signature(plain.table / "view.json") == view
    plain("Ann: damage 1")
    assert plain.catch_up(seat).odds([SAVE])[0].chance == 0.36


def test_there_are_no_chances_while_the_host_is_away(plain):
    seat = plain.seat()
    assert seat.odds([SAVE])[0]
    plain.host.stop()
    assert seat.odds([SAVE]) == [None]


def test_a_slow_hosts_chances_are_shown_when_they_come(plain, monkeypatch):
    seat = plain.seat()
    monkeypatch.setattr("derps_tui.multiplayer.seat.ODDS_PATIENCE_S", 0.01)
    with plain.host._lock:
        assert seat.odds([SAVE]) == [None]
    assert until(lambda: seat.odds([SAVE])[0]).chance == 0.45


def test_odds_can_be_typed_at_a_seat(plain):
    seat = plain.seat()
    seat.submit("odds test 9")
    assert "45%" in seat.news[0].text
    with pytest.raises(Refusal, match="No odds"):
        seat.submit("odds attack Orc")


def test_a_table_left_open_in_format_1_is_hosted_again(plain):
    plain.host.stop()
    old = {"format": 1, "id": plain.view["id"], "moment": 40, "sight": {}, "seats": {}}
    (plain.table / "view.json").write_text(json.dumps(old))
    plain.host = host_table(plain.session, None)
    assert (plain.view["format"], plain.view["moment"]) == (2, 41)


def cheat(table, seat):
    path = seat.sheet_path
    path.write_text(path.read_text().replace("strength = 9", "strength = 99"))
    until(lambda: table.catch_up(seat) and table.host.guests[seat.key].sheet.strength == 99)


def test_line_mode_says_how_a_sheet_has_changed_until_it_is_accepted(plain):
    cheat(plain, plain.seat())
    referee = Talk(HostConversation(plain.session, io.StringIO(), plain.host))
    assert "Sheet changed: strength +90." in referee("table")
    assert "Sheet changed" in referee("admit Ann")
    assert "Sheet changed" not in referee("table")


def test_the_table_page_shows_a_changed_sheet_and_enter_accepts_it(plain):
    cheat(plain, plain.seat())
    referee = plain.folder.keys("ford").press("H")
    plain.host = referee.shell.host
    assert "seated, changed" in referee and "Sheet changed" in referee
    assert "seated, changed" not in referee.press("enter", "H")


def test_admitting_everyone_to_the_next_fight_tells_what_changed(plain):
    ann, bo = plain.seat("Ann"), plain.seat("Bo")
    plain("end")
    cheat(plain, ann)
    plain.folder.write("encounters/dock.toml", 'game = "derps"')
    referee = plain.folder.keys("dock").press("H").type(f"{plain.table}\n")
    plain.host = referee.shell.host
    plain.catch_up(ann), plain.catch_up(bo), plain.host.step()
    assert "asking for a seat. Sheet changed" in plain.host.take_news()
    assert "Sheet changed" in referee.press("a") and "Shared table" not in referee
