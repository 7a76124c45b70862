"""Play between battles, in any game. Nothing here knows one game from another."""

from random import Random

import pytest
import tomli_w

from derps_tui.core.errors import Refusal
from derps_tui.export.data import fight_json
from derps_tui.play import opening
from derps_tui.storage.fights import STATE_FILE
from tests.contract.casts import encounter, make
from tests.helpers import Adventure, Folder, Game


def npc(folder, game, name, **keys):
    """An entry with a rolled character's figures, and no sheet."""
    scratch = Folder(folder.path.with_name(f"rolled {name}"))
    make(scratch, game, name)
    sheet = scratch.campaign.sheets
    table = {k: v for k, v in sheet.table(sheet.paths()[0]).items() if k not in ("id", "format")}
    return table | keys


@pytest.fixture
def party(folder, game):
    make(folder, game, "Bo", "Ann")
    places = {
        "Crypt": [npc(folder, game, "Ghast", count=2), npc(folder, game, "Monk", side="neutral")],
        "Inn": [{"character": "Ann"}, npc(folder, game, "Marta", side="neutral")],
    }
    for name, cast in places.items():
        text = tomli_w.dumps({"game": game.id, "name": name, "combatants": cast})
        folder.write(f"encounters/{name.lower()}.toml", text)
    return Adventure(folder)


def sheets(folder):
    return [folder.json("show", name) for name in ("Ann", "Bo")]


def test_it_starts_free_with_the_living_in_order_of_name(party, game):
    assert (party.game, party.phase, party.names) == (game.id, "free", ["Ann", "Bo"])
    assert (party.turn, party.order, party.seconds, party.place) == (None, [], 0, None)
    assert "fight" in party.refuses("end")
    assert party.refuses("explore") and party.refuses("leave")
    assert "Crypt" in party.refuses("go cript")


def test_every_battle_starts_at_round_one_and_ends_free(party):
    party("go crypt")
    for _ in range(2):
        party("fight")
        assert party.round == 1 and party.phase != "free"
        for line in ("fight", "go inn", "leave", "rest"):
            assert "battle" in party.refuses(line)
        for _ in range(3):
            party("auto")
            assert "Monk" not in party.order
        party("end winner nobody", "go crypt afresh", "rest")
        assert (party.phase, party.turn) == ("free", None)


def test_neither_the_surrendered_nor_neutrals_block_a_win(party):
    party("go crypt", "fight", "foes: surrender")
    assert party.session().view.decided
    party("end")
    assert (party.winner, party["Ghast 1"].state) == ("party", "surrendered")


def test_npcs_who_fled_are_gone_and_the_party_comes_back(party):
    party("go crypt", "fight", "Ghast 1: set state fled", "Bo: set state fled", "end")
    assert party.names == ["Ann", "Bo", "Ghast 2", "Monk"]
    assert party["Bo"].state == "up"


def test_a_place_is_found_as_it_was_left_while_its_timers_run_on(party):
    party("go crypt", "Ghast 1: surrender", "Monk: mark praying for 1 hour", "Monk: mark bald")
    party("Ann: mark torch for 2 hours", "go inn")
    assert (party.place, party.names) == ("Inn", ["Ann", "Bo", "Marta"])
    party("wait 59 minutes", "go crypt")
    assert party["Monk"].conditions == ["praying", "bald"]
    party("leave", "wait 1 minute", "Bo: remove", "go crypt")
    assert party.names == ["Ann", "Ghast 1", "Ghast 2", "Monk"]
    assert (party["Monk"].conditions, party["Ann"].conditions) == (["bald"], ["torch"])
    assert (party["Ghast 1"].state, party.seconds) == ("surrendered", 3600)
    assert "afresh" in party.refuses("go crypt")
    assert party("go crypt afresh")["Ghast 1"].state == "up"
    assert party("undo", "go inn", "go crypt")["Ghast 1"].state == "surrendered"


def test_harm_reaches_the_sheet_at_once_and_the_fallen_can_be_replaced(folder, game, party):
    before = sheets(folder)
    party("Ann: damage 99")
    assert sheets(folder) != before
    party("undo")
    assert sheets(folder) == before
    make(folder, game, "Cy")
    assert opening.newcomers(folder.campaign, party.session().fight) == ["Cy"]
    party("Ann: damage 99", "Ann: remove", "add Cy", "go inn")
    assert party.names == ["Bo", "Cy", "Marta"]


def test_a_rest_does_what_it_does_to_a_sheet_and_earns_nothing(folder, party):
    party("Ann: damage 1", "rest 8 hours")
    rested = sheets(folder), party["Ann"]
    party("undo")
    folder.run("rest", "Ann")
    assert sheets(folder) == rested[0]
    assert (party("rest 8 hours")["Ann"], party.seconds) == (rested[1], 8 * 3600)


def test_a_character_has_a_scene_of_their_own(folder, party):
    own = Game(folder, "Ann")("wait 2 minutes")
    assert (own.names, own.phase) == (["Ann"], "free")
    path = folder.path / "characters/ann.toml"
    path.rename(path.with_stem("moved"))
    assert (own.seconds, party.seconds) == (120, 0)


def test_an_encounter_is_explored_and_paid_once(folder, game, party):
    fight = folder.fight(encounter(game, '{ character = "Ann" }'))("end")
    paid = sheets(folder)
    assert fight("explore").phase == "free"
    assert fight("go inn").names == ["Ann", "Marta"]
    assert fight("end").phase == "over"
    assert sheets(folder) == paid


def test_the_state_does_not_grow_with_places_and_battles(folder, party):
    session, sizes = party.session(), []
    for number in range(12):
        folder.write(f"encounters/p{number:02}.toml", folder.read("encounters/crypt.toml"))
        for line in (f"go p{number:02}", "fight", "foes: surrender", "end"):
            session.submit(line)
        sizes.append((session.file.folder / STATE_FILE).stat().st_size)
    assert sizes[-1] - sizes[4] < 40  # the counters' digits


LINES = [
    *["fight", "end", "auto", "auto", "auto"] * 3,
    *["go crypt", "go inn", "go crypt afresh", "leave", "explore", "end winner foes"],
    *["rest", "rest 1d4 hours", "wait 3 minutes", "wait 2 rounds", "undo", "undo", "redo"],
    *["add Ann", "add Bo", "add Stranger", "add Ghast side party", "foes: surrender"],
    *["WHO: damage 1", "WHO: damage 3", "WHO: heal 1", "WHO: mark lit for 2 minutes"],
    *["WHO: surrender", "WHO: flee", "WHO: remove", "WHO: hide", "WHO: reveal"],
    *["WHO: set side neutral", "WHO: set side party", "WHO: set state up"],
]


@pytest.mark.parametrize("seed", range(3))
def test_random_lines_undo_to_the_start_and_redo_to_the_end(folder, party, seed):
    def everything():
        return fight_json(party.session().view, []), sheets(folder)

    random, session, start = Random(seed), party.session(), everything()
    session.seed = seed
    for _ in range(150):
        people, before = session.fight.combatants, (session.fight.copy(), session.position)
        line = random.choice(LINES).replace("WHO", random.choice(people).name if people else "Ann")
        try:
            session.submit(line)
        except Refusal:
            assert (session.fight, session.position) == before, line
        names = [who.name for who in session.fight.combatants]
        assert len(set(names)) == len(names), line
    done, end = session.header.timeline.done, everything()
    assert done > 40
    session.jump(0)
    assert everything() == start
    session.jump(done)
    assert everything() == end
    assert folder.json("check")["problems"] == []


@pytest.mark.unix("a shared table")
def test_a_seat_stays_seated_through_places_and_battles(tmp_path, folder, game, party):
    from derps_tui.multiplayer import admitting
    from derps_tui.multiplayer.host import Host
    from derps_tui.multiplayer.seat import Seat

    make(player := Folder(tmp_path / "player"), game, "Cy")
    session = party.session()
    host = Host(session, tmp_path / "table").start()
    try:
        seat = Seat(player.campaign, tmp_path / "table")
        seat.bring(seat.campaign.sheets.locate("Cy"))
        admitting.admit(session, host.guests[seat.key])
        for line in ("go crypt", "fight", "foes: surrender", "end", "go inn"):
            session.refresh()
            session.submit(line)
        host.step()
        seat.refresh()
        assert [who.name for who in seat.view.fight.combatants] == ["Ann", "Bo", "Cy", "Marta"]
        seat.submit("roll 2d6")
        assert party.log[-1].startswith("Cy: Roll")
        for line in ("go crypt", "fight", "rest", "Ann: surrender"):
            with pytest.raises(Refusal):
                seat.submit(line)
    finally:
        host.stop()
