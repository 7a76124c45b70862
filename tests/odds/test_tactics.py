"""`auto`, one situation at a time, and whole fights against random play."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derps_tui.forecast.results import Tally
from derps_tui.games.derps.map.hexes import distance, hex_at, hex_name
from tests.odds.fights import KINDS, against_random_play, encounter, forecaster

OPEN = "map = { width = 30, height = 9 }"


def start(folder, party, foes, extra="", game="derps"):
    return folder.fight(encounter(game, party, foes, extra))


def apart(fight, a, b):
    return distance(hex_at(fight[a].at), hex_at(fight[b].at))


@pytest.mark.parametrize(("game", "band", "extra"), KINDS.values(), ids=KINDS)
def test_tactics_clearly_beat_random_play(folder, game, band, extra):
    assert against_random_play(folder, game, band, extra, fights=120) > 0.75


def test_it_takes_the_best_weapon_and_the_target_that_it_can_fell(folder):
    fight = start(
        folder,
        ['name = "Ann", strength = 7, weapons = ["Club", "2-hand Sword"]'],
        ['name = "Ogre", strength = 6', 'name = "Imp", strength = 3'],
    )
    before = fight.state
    fight("auto dice 10 1")
    assert "Ann hits Imp" in fight.log[-1]
    assert "2-hand Sword" in fight.log[-1]
    assert fight("undo").state["combatants"] == before["combatants"]


def test_with_no_good_blow_it_wakes_a_friend(folder):
    party = ['name = "Ann", strength = 3', 'name = "Bo", strength = 4']
    fight = start(folder, party, ['name = "Ogre", strength = 9'])
    fight("Bo: damage 3", "pass", "auto")
    assert fight["Bo"].state == "up"


def test_with_a_good_blow_it_strikes_instead(folder):
    party = ['name = "Ann", strength = 7', 'name = "Bo", strength = 4']
    fight = start(folder, party, ['name = "Imp", strength = 3'])
    assert fight("Bo: damage 3", "auto").last.outcome in ("hit", "miss")


def test_sleepers_are_left_until_last_and_the_hidden_alone(folder):
    foes = ['name = "Imp", strength = 2', 'name = "Orc", strength = 6']
    foes += ['name = "Spy", strength = 2, hidden = true']
    fight = start(folder, ['name = "Ann", strength = 7'], foes)
    fight("Imp: mark sleep", "auto dice 1 10")
    assert any("Ann misses Orc" in line for line in fight.log)
    fight("Orc: damage 9", "auto dice 10 1")
    assert fight["Imp"].state == "unconscious"


def test_a_swordsman_walks_in_and_keeps_his_action(folder):
    ann = 'name = "Ann", strength = 5, weapons = ["Sword"], at = "A5"'
    fight = start(folder, [ann], ['name = "Orc", strength = 6, at = "E5"'], OPEN)
    fight("auto")
    assert (fight["Ann"].at, fight.order) == ("E5", ["Orc", "Ann"])


def test_a_swordsman_runs_at_an_archer(folder):
    ann = 'name = "Ann", strength = 4, weapons = ["Sword"], at = "A5"'
    fight = start(folder, [ann], ['name = "Orc", strength = 6, weapons = ["Bow"], at = "I5"'], OPEN)
    assert fight("auto")["Ann"].at == "I5"


def test_an_archer_keeps_the_range(folder):
    ann = 'name = "Ann", strength = 4, weapons = ["Bow"], at = "K5"'
    fight = start(folder, [ann], ['name = "Orc", strength = 5, at = "M5"'], OPEN)
    assert apart(fight("auto"), "Ann", "Orc") == 6


def test_it_goes_round_a_wall_and_past_a_foe_who_is_walled_in(folder):
    field = 'map = { width = 20, height = 3, walls = ["A2", "B2", "B1"] }'
    foes = ['name = "Rat", strength = 5, at = "A1"', 'name = "Orc", strength = 5, at = "T3"']
    fight = start(folder, ['name = "Ann", strength = 4, at = "C1"'], foes, field)
    before = apart(fight, "Ann", "Orc")
    assert apart(fight("auto"), "Ann", "Orc") == before - 8


def adept(spells, more=""):
    return (
        f'name = "Pip", strength = 6, professions = ["Adept"], levels = 2, spells = {spells}{more}'
    )


def test_it_puts_as_many_to_sleep_as_it_can_and_a_friend_wakes_one(folder):
    orcs = 'name = "Orc", strength = 5, count = 3'
    fight = start(folder, [adept(["Sleep"])], [orcs], game="dungeon-fantasy")
    fight("auto dice 10 1 10 1")
    assert [fight[f"Orc {n}"].conditions for n in (1, 2, 3)] == [["sleep"], ["sleep"], []]
    assert fight["Pip"].levels == 0
    assert fight("auto")["Orc 1"].conditions == []


def test_a_caster_comes_within_range_and_no_nearer(folder):
    orc = 'name = "Orc", strength = 7, at = "H5"'
    fight = start(folder, [adept(["Sleep"], ', at = "A5"')], [orc], OPEN, "dungeon-fantasy")
    assert apart(fight("auto"), "Pip", "Orc") == 2


def test_it_bends_fate_with_no_good_blow_and_picks_its_own_dice(folder):
    orc = 'name = "Orc", strength = 5, armor = [{ name = "Shell", defense = 7 }]'
    fight = start(folder, [adept(["Bend Fate"])], [orc], game="dungeon-fantasy")
    assert fight("auto dice 2 9 5", "pass")["Pip"].fate == [2, 5, 9]
    keys = folder.keys("test").press("A")
    assert fight["Pip"].fate == [2, 5]
    assert not keys.shell.page.prompts


def test_a_monk_strikes_twice(folder):
    monk = 'name = "Lin", strength = 6, professions = ["Monk"]'
    fight = start(folder, [monk], ['name = "Orc", strength = 5'], game="dungeon-fantasy")
    assert fight("auto dice 10 1", "auto dice 10 1")["Orc"].strength == 3
    assert fight.turn == "Orc"


def test_durps_takes_the_better_range_and_supports_with_no_target(folder):
    party = ['name = "Ash", skills = { LRC = 3, CQC = 1 }', 'name = "Bea"']
    fight = start(folder, party, ['name = "Rat"'], game="durps")
    fight("auto dice 6 4 1", "auto", "auto")
    assert fight.log[-2:] == ["Ash attacks Rat at long range.", "Bea supports Ash."]


HEXES = st.tuples(st.integers(0, 6), st.integers(0, 4)).map(hex_name)
GEAR = st.lists(st.sampled_from(["Bow", "Dagger", "Sword", "Rock"]), max_size=2, unique=True)
SIDE = st.lists(st.tuples(st.integers(1, 9), GEAR), min_size=1, max_size=5)


@settings(max_examples=40)
@given(SIDE, SIDE, st.none() | st.lists(HEXES, max_size=8, unique=True))
def test_tactics_break_no_rule_and_the_turn_heads_the_order(folder, party, foes, walls):
    """A refused move would raise."""
    rows = [
        [f'name = "N", strength = {strength}, weapons = {gear}' for strength, gear in side]
        for side in (party, foes)
    ]
    field = "" if walls is None else f"map = {{ width = 7, height = 5, walls = {walls} }}"
    match = forecaster(folder, encounter("derps", *rows, field), simulate=True)
    scene, tally = match.simulator._scene, Tally()
    for _ in match.simulator.play(range(2), tally):
        assert scene.game.turn(scene.fight) is next(iter(scene.game.turns.order(scene.fight)), None)
    assert tally.total == 2
