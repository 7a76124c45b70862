"""The table by keys: the referee's page, and the players' tracker."""

import pytest

from derps_tui.multiplayer import admitting
from derps_tui.play import opening
from tests.table import samples
from tests.table.conftest import until
from tests.table.samples import every_game


def keys_of(screen):
    return {offer.key for offer in screen.shell.offers(screen.shell.page)}


@pytest.fixture
def referee(plain):
    """The tracker opens on a fight that was left at a table, and so hosts it again."""
    screen = plain.folder.keys("ford")
    plain.host = screen.shell.host
    return screen


def test_hosting_from_inside_the_app(folder, tmp_path):
    folder.write("encounters/ford.toml", samples.encounter("derps"))
    screen = folder.keys("ford").press("H").type(f"{tmp_path}/no/such\n")
    assert "Run: mkdir -p" in " ".join(screen.text.split())
    screen.press("escape", "H").type(f"{tmp_path}/t\n")
    assert "Players run: derps join" in screen
    assert folder.json("join", tmp_path / "t")["host"] == "present"
    screen.press("C")
    assert folder.json("join", tmp_path / "t")["host"] == "away"
    assert folder.keys("ford").shell.host is None


def test_the_referee_admits_lets_type_dice_shows_numbers_and_removes(plain, referee):
    ann = plain.screen(plain.watch()).press("c", "enter")
    assert "Waiting for the referee to admit Ann." in ann
    referee.press("b")  # any page will do
    plain.look(referee)
    assert "asking for a seat" in referee
    assert "Sword" in referee.press("escape", "H")
    referee.press("enter")
    plain.look(ann, referee)
    assert "Your turn" in ann and "unhurt" in ann and "3/3" not in ann
    assert "is playing Ann" in referee
    referee.press("H", "d", "n")
    plain.look(ann)
    assert "3/3" in ann and "Ann: d10 to attack" in ann.press("enter")
    ann.press("escape")
    plain.look(referee)
    referee.press("X")
    plain.look(ann)
    assert "taken your seat away" in ann and "enter" not in keys_of(ann)


def test_a_character_is_rolled_on_the_spot(plain, referee, folder):
    from derps_tui.multiplayer.seat import Seat

    new = plain.screen(Seat(folder.campaign, plain.table)).press("c", "ctrl+r", "enter")
    (name,) = folder.campaign.character_names(plain.session.game)
    plain.look(new, referee)
    assert f"Waiting for the referee to admit {name}." in new
    referee.press("H", "enter")
    assert plain.log[-1] == f"{name} joins the fight (party)."


def test_the_bell_rings_once_for_each_turn(plain):
    ann = plain.screen(plain.seat())
    rings = []
    for line in ("note Nothing", "pass", "Orc: mark dazed", "pass", "Orc: unmark dazed"):
        ann.shell.bell = False
        plain(line).look(ann)
        rings.append(ann.shell.bell)
    assert rings == [False, False, False, True, False]


def test_a_wide_seat_has_stat_blocks_and_no_secrets(plain, referee):
    ann = plain.screen(plain.seat())
    plain("Orc: set notes a coward")("Ann: set notes cursed").look(ann, referee)
    ann.size = referee.size = 140, 45
    for secret in ("a coward", "cursed", "Nutcracker", "3/3"):
        assert secret in referee and secret not in ann
    assert " target ─" in ann and "Sword" in ann and "─ Party ─" in ann


def test_a_players_keys_are_the_referees_less_the_fiat(plain):
    ann, bo = (plain.screen(plain.seat(name)) for name in ("Ann", "Bo"))
    plain.look(ann, bo)
    assert keys_of(ann) == {"enter", "space", *"atTS:rib$?q"}
    assert keys_of(bo) == set("tS:rib$?q")
    assert "bonus" not in ann.press("a")
    assert "Bo: what Difficulty?" in bo.press("t")
    bo.press("5")
    assert plain.log[-1].startswith(("Bo succeeds", "Bo fails"))
    assert "remove" not in bo.press("i", "o") and "Nutcracker" not in bo


def test_the_map_has_no_referees_tools_for_a_player(evening):
    table = evening("derps")
    ann = table.screen(table.until_called(table.seat()))
    assert "wall" not in ann.press("M", "right") and "cursor" in ann
    ann.press("escape", "left", "enter")
    assert any(line.startswith("Ann walks") for line in table.log)


def test_a_player_acting_does_not_throw_the_referee_out_of_a_menu(plain, referee):
    seat = plain.seat()
    plain.look(referee)
    referee.press("n").type("Half a ")
    seat.submit("roll d6")
    plain.look(referee)
    referee.type("thought\n")
    assert plain.log[-1] == "Note: Half a thought"
    referee.press("T")
    plain.catch_up(seat).submit("pass")
    plain.look(referee)
    assert "A player acted" in referee.press("5")
    assert plain.log[-1] == "Ann passes."


@every_game
@pytest.mark.parametrize("numbers", [False, True])
def test_a_player_fights_by_enter_and_can_open_every_key(evening, game, numbers):
    table = evening(game)
    admitting.change_terms(table.session, numbers=numbers)
    seat = table.seat()
    ann, display = table.screen(seat), table.screen(table.watch("Wall"), (140, 45))
    for _ in range(3):
        table.until_called(seat)
        table.look(ann, display)
        before = table.log
        for offer in ann.shell.offers(ann.shell.page):
            if callable(offer.then) and offer.key not in ("q", "m", "enter"):
                assert "Lurker" not in ann.press(offer.key) and "! " not in ann
                ann.press("escape")
        for _ in range(4):
            if table.log == before:
                ann.press("enter")
            while table.log == before and table.session.asking:  # a natural 2 in DeRP
                table.session.answer(None)
        assert "Ann" in table.log[len(before)]
        table.look(display)
        assert table.view["sight"]["log"][-1]["text"][:20] in display


def test_a_player_picks_their_own_bend_fate_die(evening):
    table = evening()
    ann = table.screen(table.seat())
    table("cast Bend Fate level 2 dice 2 5 9", "attack Ann").look(ann)
    assert "Ann: a Bend Fate die to defend" in ann
    ann.press("5")
    assert any(" v 5 + Str 9" in line for line in table.log)


def test_a_player_chooses_whether_to_take_a_support_die(evening):
    table = evening("durps")
    ann, bo = table.seat("Ann"), table.seat("Bo")
    table("mobility dice 1 6 5").catch_up(ann).submit("attack Orc close")
    table.catch_up(bo).submit("support Ann")
    table("real everyone", "resolve")
    table.catch_up(ann).answer(1)
    table.session.refresh()
    table.session.answer(3)
    table.catch_up(bo).answer(6)
    assert bo.situation() == "Waiting for Ann to answer."
    table.screen(table.catch_up(ann)).press("enter")
    assert any("6 + CQC 6 = 12" in line for line in table.log)


def test_the_seats_follow_the_table_to_a_fight_in_another_game(plain, referee):
    ann = plain.screen(plain.seat())
    plain.folder.write("encounters/dock.toml", samples.encounter("durps"))
    referee.shell.track(opening.open_named(plain.folder.campaign, "dock"))
    referee.press("H", "enter")
    plain.host = referee.shell.host
    until(lambda: plain.look(ann) or "DURPS" in ann)
    assert "a derps character, and this is durps" in ann and "c" in keys_of(ann)


def test_a_player_casts_with_the_referees_keys(evening):
    table = evening()
    ann = table.screen(table.seat())
    ann.press("c")
    while ann.shell.page.prompts:
        assert "! " not in ann.press("enter")
    assert any(line.startswith("Ann casts Bend Fate") for line in table.log)
