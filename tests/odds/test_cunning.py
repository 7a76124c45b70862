"""Tactics that honour conditions, retreat, heal and cast; and that beat the baseline."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derps_tui.forecast import simulation
from tests.odds import baseline
from tests.odds.fights import BAND, BANDS, FIELD, POTION, encounter, forecaster, mirrored, simulated
from tests.odds.test_tactics import HEXES, OPEN, adept, apart, start

FANTASY = "dungeon-fantasy"
ANN = 'name = "Ann", strength = 7'
IMP, ORC = 'name = "Imp", strength = 2', 'name = "Orc", strength = 5'
SPELLS = [
    "Sleep",
    "Charm",
    "Pacify",
    "Shroud",
    "Raise Dead",
    "Shuffle",
    "Elemental Wall",
    "Bend Fate",
]


@pytest.mark.parametrize("name", ["mixed band", "Raise Dead"])
def test_tactics_beat_the_baseline(folder, name):
    won, lost = mirrored(folder, baseline.choose, *BANDS[name], fights=200)
    assert won > lost + 0.14  # twice the error of the difference


@pytest.mark.parametrize("change", ["mark shroud", "mark pacify", "surrender", "set side neutral"])
def test_the_easy_target_is_passed_over(folder, change):
    fight = start(folder, [ANN], [IMP, ORC], game=FANTASY)
    fight(f"Imp: {change}", "auto dice 1 10")
    assert any("Ann misses Orc" in line for line in fight.log)


def test_the_shrouded_are_left_alone_until_they_attack(folder):
    fight = start(folder, [ANN], [ORC], game=FANTASY)
    assert fight("Orc: mark shroud", "auto").log[-1] == "Ann passes."
    fight("auto dice 1 10", "auto dice 10 1")
    assert fight["Orc"].strength == 4


def test_a_shrouded_archer_with_a_shot_keeps_still(folder):
    ann = 'name = "Ann", strength = 4, weapons = ["Bow"], at = "K5"'
    fight = start(folder, [ann], [ORC + ', at = "M5"'], OPEN, FANTASY)
    assert fight("Ann: mark shroud", "auto")["Ann"].conditions == ["shroud"]


def test_the_pacified_cast_nothing(folder):
    fight = start(folder, [adept(SPELLS)], [ORC], game=FANTASY)
    assert fight("Pip: mark pacify", "auto").log[-1] == "Pip passes."


def test_a_forecast_waits_for_a_spell_to_wear_off(folder):
    fight = start(folder, [ANN], [IMP], game=FANTASY)
    fight("Ann: mark pacify for 30 rounds", "Imp: mark pacify for 30 rounds")
    found = folder.json("odds", "test", "--now", "--fights", 20)
    assert found["draw"] == 0 and min(map(int, found["rounds"])) > 30


@pytest.mark.parametrize(("spell", "mark"), [("Pacify", "pacify"), ("Charm", "charm")])
def test_it_bewitches_a_foe(folder, spell, mark):
    fight = start(folder, [adept([spell])], [ORC], game=FANTASY)
    assert fight("auto dice 10 1")["Orc"].conditions == [mark]
    fight("auto")
    assert "Orc passes." in fight.log


def test_it_raises_all_the_dead_that_it_can(folder):
    fight = start(folder, [adept(["Raise Dead"])], [ORC], game=FANTASY)("auto")
    assert [fight[f"Skeleton {n}"].side for n in (1, 2)] == ["party", "party"]


def test_the_summoned_can_win_for_a_fallen_caster(folder):
    fight = start(folder, [adept(["Raise Dead"])], [IMP], game=FANTASY)
    fight("auto", "Pip: damage 9")
    raised = folder.json("odds", "test", "--now", "--fights", 50)
    assert raised["wins"]["party"] > 0.9
    match = forecaster(folder, encounter(FANTASY, [adept(["Raise Dead"])], [IMP]))
    match.tally.count(match.fight, fight.session().fight, match.playbook.fell, 1)
    assert match.tally.wins == {None: 1}  # the Imp and the skeletons both still stand


def test_it_shrouds_a_friend_who_is_about_to_fall(folder):
    orc = ORC + ', armor = [{ name = "Shell", defense = 7 }]'
    fight = start(folder, [adept(["Shroud"]), IMP], [orc], game=FANTASY)
    assert fight("auto")["Imp"].conditions == ["shroud"]


def test_it_shuffles_a_fighter_into_its_own_melee(folder):
    ogre = 'name = "Ogre", strength = 5, weapons = [{ name = "Maul", damage = 5 }], at = "C5"'
    knight = 'name = "Knight", strength = 9, weapons = ["2-hand Sword"], at = "A5"'
    fight = start(folder, [adept(["Shuffle"], ', at = "C5"'), knight], [ogre], OPEN, FANTASY)
    fight("pass all", "pass", "auto")
    assert (fight["Pip"].at, fight["Knight"].at) == ("A5", "C5")


def test_it_walls_off_a_passage_for_an_archer(folder):
    archer = 'name = "Bo", strength = 4, weapons = ["Bow"], at = "A1"'
    field = "map = { width = 12, height = 2 }"
    party = [adept(["Elemental Wall"], ', at = "A2"'), archer]
    fight = start(folder, party, [ORC + ', at = "G1"'], field, FANTASY)
    assert "Elemental Wall appears" in fight("pass all", "auto").log[-1]


@pytest.mark.parametrize(("wound", "strength"), [(0, 7), (1, 6), (3, 7)])
def test_it_drinks_a_potion_when_little_is_wasted(folder, wound, strength):
    orc = 'name = "Orc", strength = 3, armor = [{ name = "Shell", defense = 4 }]'
    fight = start(folder, [f"{ANN}, {POTION}"], [orc])
    fight(*[f"Ann: damage {wound}"] * bool(wound), "auto")
    assert fight["Ann"].strength == strength
    assert any("uses" in line for line in fight.log) == (wound == 3)


def test_it_gives_a_potion_to_a_fallen_friend(folder):
    fight = start(folder, [f"{ANN}, {POTION}", 'name = "Bo", strength = 4'], [ORC])
    fight("Bo: damage 3", "auto")
    assert (fight["Bo"].state, fight["Bo"].strength) == ("up", 4)


def test_a_duel_with_a_potion_is_simulated(folder):
    assert not forecaster(folder, encounter("derps", [f"{ANN}, {POTION}"], [ORC])).exact


@pytest.mark.parametrize(("weapon", "retreats"), [("Bow", True), ("Sword", False)])
def test_an_archer_who_has_earned_it_retreats_from_a_slower_foe(folder, weapon, retreats):
    ann = f'name = "Ann", strength = 6, weapons = ["{weapon}"], at = "K5"'
    orc = ORC + ', weapons = [{ name = "Maul", to_hit = 2, damage = 5 }], at = "K5"'
    fight = start(folder, [ann], [orc], OPEN)
    fight("attack Orc with Bare Hands dice 10 1", "attack Ann dice 1 10", "auto")
    assert (apart(fight, "Ann", "Orc") > 4) == retreats


@pytest.mark.parametrize(("game", "band"), [("derps", BAND), BANDS["Raise Dead"]])
def test_short_cuts_change_no_fight(folder, monkeypatch, game, band):
    found = []
    for crowd, shared in [(0, 3), (1000, 0)]:
        monkeypatch.setattr(simulation, "CROWD", crowd)
        monkeypatch.setattr(simulation, "SHARED_ROUNDS", shared)
        found.append(simulated(forecaster(folder, encounter(game, band * 2, band * 2, FIELD)), 20))
    assert found[0] == found[1]


@pytest.mark.parametrize("extra", ["", FIELD])
def test_remembered_situations_change_no_fight(folder, extra):
    text = encounter("derps", BAND, BAND, extra)
    quick, plain = forecaster(folder, text), forecaster(folder, text)
    assert quick.playbook.situation
    plain.playbook.situation = plain.playbook.shortcut = None
    assert simulated(quick, 400) == simulated(plain, 400)
    assert quick.tally.turns == plain.tally.turns


ADEPTS = st.lists(
    st.tuples(
        st.integers(2, 8), st.lists(st.sampled_from(SPELLS), min_size=1, max_size=2, unique=True)
    ),
    min_size=1,
    max_size=3,
)


@settings(max_examples=40)
@given(ADEPTS, ADEPTS, st.none() | st.lists(HEXES, max_size=14, unique=True))
def test_casters_break_no_rule(folder, party, foes, walls):
    """A refused action would raise."""
    row = 'name = "N", professions = ["Adept"], levels = 6, weapons = ["Bow"], ' + POTION
    rows = [
        [f"{row}, strength = {strength}, spells = {spells}" for strength, spells in side]
        for side in (party, foes)
    ]
    rows[1] = [row.replace('"Bow"', '"Sword"') for row in rows[1]]
    field = "" if walls is None else f"map = {{ width = 7, height = 5, walls = {walls} }}"
    assert simulated(forecaster(folder, encounter(FANTASY, *rows, field)), 3).fights == 3


def test_the_npcs_turns_are_saved_together_but_undone_one_by_one(folder):
    fight = start(folder, [IMP.replace("2", "4")], ['name = "Rat", strength = 5, count = 3'], OPEN)
    fight("pass")
    before = fight.state["combatants"]
    keys = folder.keys("test").press("N")
    assert fight.turn == "Imp"
    steps = keys.shell.page.session.header.timeline.highest - 1
    assert steps >= 3
    assert fight("undo").turn == "Rat 3"
    assert fight(*["undo"] * (steps - 1)).state["combatants"] == before


def test_rounds_spent_drinking_are_no_stalemate(folder):
    potions = ", ".join(f'{{ name = "Potion {letter}", heals = 2 }}' for letter in "ABC")
    ann, orc = (f'name = "{n}", strength = 10, equipment = [{potions}]' for n in ("Ann", "Orc"))
    start(folder, [ann], [orc])("Ann: damage 6", "Orc: damage 6")
    assert folder.json("odds", "test", "--now", "--fights", 20)["draw"] == 0


def test_a_round_in_which_everyone_runs_is_counted_in_every_fight(folder):
    sling = '{ name = "Sling", damage = 2, range = 2 }'
    ann = f'name = "Ann", strength = 3, weapons = [{sling}], at = "A5"'
    orc = 'name = "Orc", strength = 5, weapons = ["Sword"], at = "O5"'
    text = encounter("derps", [ann], [orc], OPEN)
    shared, plain = forecaster(folder, text), forecaster(folder, text)
    plain.simulator._shared_rounds = 0
    assert simulated(shared, 30).rounds == simulated(plain, 30).rounds
