"""What the core itself keeps from the players, whatever the game."""

import pytest

from derps_tui.core import clock, fiat
from derps_tui.core.fight import Combatant, Mark
from derps_tui.core.log import Preview, Viewer, plain, series, told, worded, words
from derps_tui.core.view import publish, view_for
from derps_tui.play import opening
from tests.samples import ANN, ORC, derps

PLAYERS, NUMBERS = Viewer.PLAYERS, Viewer.PLAYERS_WITH_NUMBERS
HERO, FOE = Combatant(name="Ann", player=True), Combatant(name="Orc")
LURKER = Combatant(name="Imp", hidden=True)


def seen(folder, name, text, *lines):
    folder.fight('name = "X"\n' + text, name)(*lines)
    return folder.json("show", name, "--players")


def scene_of(folder):
    folder.write("encounters/test.toml", derps(ANN, ORC))
    return opening.open_named(folder.campaign, "test", False).scene()


def test_the_first_to_be_revealed_does_not_promise_a_second(folder):
    wolves = 'name = "Wolf", strength = 5, hidden = true, count = {}'
    lines = "Wolf 1: reveal", "Wolf 1: damage 1"
    one, pack = (seen(folder, f"w{n}", derps(ANN, wolves.format(n)), *lines) for n in (1, 3))
    assert one == pack
    assert "Wolf" in [who["name"] for who in pack["combatants"]]


def test_a_hidden_character_does_not_put_a_number_on_their_namesake(folder):
    folder.write("characters/orc.toml", 'game = "derps"\nname = "Orc"\nstrength = 6')
    hiding = derps(ANN, 'character = "orc", player = false, hidden = true', ORC)
    assert seen(folder, "a", hiding, "pass") == seen(folder, "b", derps(ANN, ORC), "pass")


def test_the_end_is_told_even_in_secret(folder):
    assert "The fight is over" in str(seen(folder, "a", derps(ANN, ORC), "secretly end")["log"])


def test_only_a_new_players_roll_is_told(folder):
    log = str(seen(folder, "a", derps(ANN), "add Zed player dice 7", "add Yan dice 7")["log"])
    assert "Zed rolls" in log
    assert "Yan rolls" not in log


def test_a_value_beside_a_list_of_npcs_is_private():
    assert worded(words("{} hits {} for {}", HERO, series([FOE]), 5), PLAYERS) is None
    assert worded(words("{} hits {} for {}", HERO, series([HERO]), 5), PLAYERS)


def test_a_long_list_does_not_count_the_hidden():
    assert worded(series([FOE, FOE, LURKER], most=2), NUMBERS) is None
    assert worded(series([FOE, FOE, FOE], most=2), PLAYERS) == "Orc, Orc and 1 more"


def test_there_is_no_chance_against_the_hidden_even_with_numbers():
    assert (
        Preview(words("{} looks for {}", HERO, LURKER), plain("d10"), 0.3).told(NUMBERS).chance
        is None
    )


def test_the_view_has_no_health_for_an_npc_who_has_fled_and_no_former_name(folder):
    scene = scene_of(folder)
    orc = scene.named("Orc")
    orc.state, orc.name = "fled", "Stranger"
    assert publish(scene.game, scene.fight, PLAYERS).health[2] == ""
    assert "Orc" not in str(publish(scene.game, scene.fight, NUMBERS))


@pytest.mark.parametrize("cleared", [False, True])
@pytest.mark.parametrize(
    ("veil", "status"), [("", ["hexed (2 rounds)"]), ("time", ["hexed"]), ("all", [])]
)
def test_a_veiled_condition(folder, veil, status, cleared):
    scene = scene_of(folder)
    ann = scene.named("Ann")
    ann.mark(Mark("hexed", scene.fight.clock + 2, veil=veil))
    for viewer, expected in ((PLAYERS, status), (NUMBERS, ["hexed (2 rounds)"])):
        view = view_for(scene.game, scene.fight, viewer)
        who = view.fight.combatants[0]
        assert view.status(who, view.row(who)) == expected
    fiat.unmark(scene, ann, "hexed") if cleared else clock.pass_time(scene, 2)
    assert len(told(scene.log, NUMBERS)) == 1
    assert len(told(scene.log, PLAYERS)) == len(status)
