"""`format-1-owing/` was saved by the first release with results still on their way to the sheets.

Never edit or regenerate it. In it:

- Ann, a player's, has not collected her VP for ford.1, and in ford.2 has spent 6 of her 10 coins.
- In road, Bo has gone from 20 coins to 12 and taken a Mace. Going on to 7 can be redone.
- Cy died in pit while his sheet had a typo, which has been mended since.
- Ash took two wounds in dock.1, rested, and took one in dock.2.
- In alley, Vera has spent a trait, acquired another, and been wounded.
"""

import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from derps_tui.multiplayer import admitting
from derps_tui.multiplayer.host import Host
from derps_tui.play import migration, opening
from derps_tui.storage import files, records
from tests.helpers import Folder

FROZEN = Path(__file__).parent / "format-1-owing"


def thaw(place):
    """With this user's number in the seats' keys, and this place for the table."""
    seat = f"{os.geteuid()}-ann" if hasattr(os, "geteuid") else "0-ann"
    for source in (path for path in FROZEN.rglob("*") if path.is_file()):
        text = source.read_text("utf-8").replace("/srv/derps/friday", (place / "table").as_posix())
        name = str(source.relative_to(FROZEN)).replace("0-ann", seat)
        Folder(place).write(name, text.replace("0-ann", seat)).chmod(0o640)
    return Folder(place / "referee"), Folder(place / "player")


@pytest.fixture
def referee(tmp_path):
    return thaw(tmp_path)[0]


def has(folder, name, *fields):
    sheet = folder.json("show", name)
    return tuple(sheet[field] for field in fields)


def test_a_running_fights_purse_is_paid_once_and_its_history_still_moves_it(referee):
    road = referee.fight(name="road")
    road.session(), road.session()
    assert has(referee, "Bo", "money") == (12,)
    assert road("Bo: attack Orc with Mace dice 9 1").last.outcome == "hit"
    road.session().jump(0)
    assert has(referee, "Bo", "money") == (20,)
    assert referee.json("check", referee.path / "fights/road.1/fight.toml")["problems"] == []


def test_a_step_that_was_undone_can_be_redone(referee):
    referee.fight(name="road")("redo")
    assert has(referee, "Bo", "money") == (7,)


def test_an_unsettled_death_is_seen_and_paid_before_he_fights_again(referee):
    assert "pit.1" in referee.refusal("check")
    assert [who["name"] for who in referee.json("play", "pit", "--restart")["combatants"]] == [
        "Orc"
    ]
    assert has(referee, "Cy", "state") == ("dead",)
    referee.fight(name="pit.1")("undo")
    assert has(referee, "Cy", "state") == ("up",)


def test_wounds_that_were_rested_off_stay_so(referee):
    first = referee.fight(name="dock.1")
    for line in ("undo", "redo"):
        first(line)
        assert has(referee, "Ash", "wounds") == (1,)
    referee.fight(name="dock.2")("undo")
    assert has(referee, "Ash", "wounds") == (0,)
    assert "fights" not in referee.read("characters/ash.toml")


def test_traits_arrive_at_once_and_wounds_at_the_end(referee):
    alley = referee.fight(name="alley")
    alley.session()
    spent, traits, wounds = has(referee, "Vera", "spent", "traits", "wounds")
    assert (spent, [trait["name"] for trait in traits], wounds) == (
        ["Pardon"],
        ["Pardon", "Scarred"],
        0,
    )
    alley("end")
    assert has(referee, "Vera", "wounds") == (1,)


@pytest.mark.unix("shared tables")
def test_a_tables_results_are_collected_once_and_its_fight_goes_on(tmp_path):
    referee, player = thaw(tmp_path)
    table = tmp_path / "table"
    referee.json("play", "ford", "--table", table)
    for _ in range(2):
        player.json("join", table)
        assert has(player, "Ann", "vp", "money") == (1, 4)
    referee.fight(name="ford.1")("undo")
    referee.fight(name="ford.2")("Ann: damage 9", "end")
    assert player.json("join", table, "--character", "Ann")["seat"] == "seated"
    assert has(player, "Ann", "vp", "state") == (0, "dead")


@pytest.mark.unix("shared tables")
def test_a_tables_results_are_named_and_then_paid_by_any_command(tmp_path):
    player = thaw(tmp_path)[1]
    assert "vp +1" in player.refusal("check")
    assert has(player, "Ann", "vp") == (1,)
    assert player.json("check")["problems"] == []


@pytest.mark.unix("shared tables")
def test_a_seats_old_file_is_no_fault_and_its_player_comes_back(tmp_path):
    referee, player = thaw(tmp_path)
    session = referee.fight(name="ford").session()
    os.utime(next((tmp_path / "table/seats").iterdir()), (0, 0))
    host = Host(session, tmp_path / "table").start()
    try:
        [old] = host.guests.values()
        assert admitting.standing(session, old) == "away"
        assert player.json("join", tmp_path / "table", "--character", "Ann")["seat"] == "seated"
        host.step()
        assert [guest.fault for guest in host.guests.values()] == [""]
    finally:
        host.stop()


@pytest.mark.unix("shared tables")
def test_a_seats_old_file_does_not_linger_in_a_later_fight(tmp_path):
    session = opening.open_named(thaw(tmp_path)[0].campaign, "ford", restart=True)
    os.utime(next((tmp_path / "table/seats").iterdir()), (0, 0))
    host = Host(session, tmp_path / "table").start()
    host.stop()
    assert [admitting.standing(session, guest) for guest in host.guests.values()] == ["gone"]


def test_a_damaged_step_is_kept_and_the_rest_still_opens(referee):
    referee.write("fights/road.1/steps/000001.toml", "junk")
    road = referee.fight(name="road")("undo", "undo")
    assert "step 1" in road.refuses("undo")
    assert referee.read("fights/road.1/steps/000001.toml") == "junk"


def open_and_die(folder, at):
    calls = 0

    def count(frame, event, _):
        nonlocal calls
        caller = frame.f_back if event in ("call", "return") else frame
        name, source = caller.f_code.co_name, caller.f_code.co_filename
        writing = source in (files.__file__, records.__file__) and name in ("write", "flush")
        if writing or (source, name) == (migration.__file__, "upgrade"):
            calls += 1
            if calls == at:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(count)
    folder.fight(name="road").session()
    sys.setprofile(None)
    return calls


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.unix("fork")
def test_a_migration_killed_at_any_point_loses_nothing(tmp_path):
    whole = thaw(tmp_path / "whole")[0]
    calls, state = open_and_die(whole, 0), whole.fight(name="road").state
    for point in range(1, calls + 1, 7):
        folder = thaw(tmp_path / "killed")[0]
        if (child := os.fork()) == 0:
            try:
                open_and_die(folder, point)
            finally:
                os._exit(0)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL, point
        road = folder.fight(name="road")
        assert (road.state, has(folder, "Bo", "money")) == (state, (12,)), point
        road.session().jump(0)
        assert has(folder, "Bo", "money") == (20,), point
        shutil.rmtree(tmp_path / "killed")
