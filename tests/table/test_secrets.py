"""What players' files may hold."""

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.scene import LogLine
from derps_tui.play.table import admitting
from derps_tui.play.table.hearsay import without_figures
from tests.table import samples
from tests.table.samples import every_game


@every_game
@pytest.mark.parametrize("numbers", [False, True])
def test_the_view_is_the_same_with_and_without_a_hidden_foe(evening, game, numbers):
    tables = [evening(game, samples.encounter(game, lurker)) for lurker in (True, False)]
    for table in tables:
        admitting.change_terms(table.session, numbers=numbers)
        table.seat("Ann"), table.seat("Bo")
        table("add 2 Orc")
    for step in range(14):
        views = [table.view for table in tables]
        assert views[0]["sight"] == views[1]["sight"]
        if not step:
            first = [view["moment"] for view in views]
        assert views[0]["moment"] - first[0] == views[1]["moment"] - first[1]
        tables[0]("Lurker: mark eager", "note They suspect nothing")
        tables[1]("note One", "note Two")  # the seeded dice follow the count of steps
        for table in tables:
            table.session.asks = lambda *_: False
            table("auto")
    assert len(views[0]["sight"]["log"]) > 10


@every_game
def test_no_secret_is_in_any_shared_file(evening, game):
    table = evening(game)
    table.seat()
    table("note Kill the bard", "secretly roll 3d97+1", "Lurker: damage 1", "Ann: set notes Cursed")
    table("add Orc hidden", "real everyone", "secretly roll 1d89+1")
    assert table.session.asking
    assert table.view["sight"]["waiting"] is None
    shared = table.everything_shared()
    table.session.cancel()
    table("end")
    shared += table.everything_shared()
    for secret in "Lurker|bard|d97+1|d89+1|Cursed|spy|ambush|bribes|Orc 2|Nutcracker".split("|"):
        assert secret not in shared


def test_a_foes_figures_are_shared_only_while_the_referee_shows_numbers(plain):
    seat = plain.seat()
    plain("Orc: set max_strength 7351", "Orc: set strength 7351", "Orc: damage 5000")
    plain("Orc: attack Ann dice 1 1 anyway", "undo", "Orc: test 5 dice 1 1", "end", "undo", "pass")
    plain.catch_up(seat)
    assert "Str 2351" not in plain.everything_shared()
    assert "7351" not in str(plain.view["sight"])
    assert seat.preview("attack Orc").chance is None
    assert seat.preview("attack Orc").formula == "d10 + Str 9 + Sword 1 v ?"
    assert seat.preview("test 9").chance == 0.45
    orc = plain.player().json("join", plain.table)["combatants"][0]
    assert (orc["health"], "strength" in orc) == ("badly hurt", False)
    admitting.change_terms(plain.session, numbers=True)
    assert plain.catch_up(seat).preview("attack Orc").chance == 0
    assert plain.player().json("join", plain.table)["combatants"][0]["strength"] == 2351


def test_hiding_a_foe_does_not_bring_their_figures_back_into_the_log(plain):
    plain.seat()
    plain("attack Orc dice 1 10", "Orc: hide")
    assert "Str 3" not in plain.everything_shared()


@pytest.mark.parametrize("line", ["attack Lurker", "attack Lurkr", "Lurker: pass", "attack L"])
def test_a_refusal_reads_the_same_whether_or_not_someone_is_hiding(evening, line):
    messages = []
    for lurker in (True, False):
        table = evening("derps", samples.encounter("derps", lurker))
        seat = table.until_called(table.seat())
        with pytest.raises(Refusal) as refusal:
            seat._send("line", line)
        messages.append(str(refusal.value))
    assert messages[0] == messages[1]


def test_a_hidden_namesake_does_not_get_in_a_players_way(plain):
    seat = plain.seat()
    plain("Orc: set name Orchid", "Lurker: set name Orc")
    plain.catch_up(seat).submit("attack Orc")
    assert "Orchid" in plain.log[-2]


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        (
            "Ann hits Orc, Str 6 > 4: 8 + Str 5 + Sword 1 = 14 v 4 + Str 6 = 10",
            "Ann hits Orc: 8 + Str 5 + Sword 1 = 14 v 10",
        ),
        (
            "Orc hits Ann, Str 5 > 3: 8 + Str 6 = 14 v 4 + Str 5 = 9",
            "Orc hits Ann, Str 5 > 3: 14 v 4 + Str 5 = 9",
        ),
        ("Initiative: Bo (9), Orc (5 + Quick 1 = 6)", "Initiative: Bo (9), Orc (6)"),
        ("Orc takes 2: Str 6 > 4.", "Orc takes 2."),
        ("Orc: strength is now 3.", "Orc: strength is changed."),
        ("Mobility: Bo 4, Orc 3 + MOB 2 = 5, Ann 1 + MOB 1 = 2",
         "Mobility: Bo 4, Orc 5, Ann 1 + MOB 1 = 2"),
    ],
)  # fmt: skip
def test_the_log_keeps_the_players_sums_and_loses_the_foes(said, heard):
    people = [Combatant(name=name, player=name != "Orc") for name in ("Ann", "Bo", "Orc")]
    assert without_figures(
        [LogLine(said)], Fight(game="", name="", phase="", combatants=people)
    ) == [LogLine(heard)]
