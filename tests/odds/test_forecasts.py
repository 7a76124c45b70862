"""`derps odds` on fights of any size."""

import pickle

import pytest
from icepool import Die, d6

from derps_tui.forecast import cores, wording
from derps_tui.forecast.results import Tally, margin
from tests.odds.fights import BAND, FIELD, KINDS, encounter, forecaster, simulated

HERO = 'name = "Ann", strength = 7, weapons = ["Sword"], armor = ["Chainmail"]'
GOBLIN = 'name = "Goblin", strength = 4, weapons = ["Club"]'


def odds(folder, text, *options, fights=60):
    folder.write("encounters/test.toml", text)
    return folder.json("odds", "test", "--seed", 1, "--fights", fights, *options)


@pytest.mark.parametrize(("game", "band", "extra"), KINDS.values(), ids=KINDS)
def test_the_figures_hang_together(folder, game, band, extra):
    found = odds(folder, encounter(game, band, band[1:], extra))
    assert (found["method"], found["fights"]) == ("simulated", 60)
    assert sum(found["wins"].values()) + found["draw"] == pytest.approx(1)
    assert found["wins"]["party"] > found["wins"]["foes"]
    for risk in found["combatants"]:
        lost = 1 - found["wins"][risk["side"]]
        assert max(risk["dies"], lost) <= risk["falls"] + 1e-9
    assert sum(found["rounds"].values()) == pytest.approx(1)
    assert "Nobody flees" in found["tactics"]
    assert not (folder.path / "fights").exists()


def test_a_durps_duel_matches_icepool(folder):
    """Ash's edge is 1 at either range, so who declares first makes no difference."""
    lead = d6 + 1 - d6

    def exchange(ash, rat):
        if max(ash, rat) == 3:
            return ash, rat
        return lead.map(lambda by: (ash + (by <= 0), rat + (by >= 0)))

    ends = Die([(0, 0)]).map(exchange, repeat=5)
    text = encounter("durps", ['name = "Ash", skills = { CQC = 1, LRC = 1 }'], ['name = "Rat"'])
    found = odds(folder, text, fights=2000)
    wins = float(ends.map(lambda ash, rat: ash < 3).probability(True))
    assert abs(found["wins"]["party"] - wins) <= found["margin"]
    assert abs(found["draw"] - float(ends.probability((3, 3)))) <= found["margin"]
    rat = found["combatants"][1]
    assert rat["dies"] == pytest.approx(rat["falls"] / 6, abs=0.025)


def test_a_seed_gives_the_same_answer_on_any_number_of_cores(folder, monkeypatch):
    monkeypatch.setattr(cores, "WORTH_SHARING_S", 0)
    monkeypatch.setattr(cores, "BATCH_S", 0.002)
    found = []
    for seed, many in [(5, 1), (5, 2), (5, 3), (6, 1)]:
        match = forecaster(folder, encounter("derps", BAND, BAND), seed)
        assert list(cores.simulate(match, 200, many))[-1] == 200
        found.append(match.forecast())
    assert found[0] == found[1] == found[2] != found[3]


def test_a_long_run_shows_progress_beside_clean_json(folder, monkeypatch):
    monkeypatch.setattr("derps_tui.cli.odds.QUIET_S", 0)
    monkeypatch.setattr(cores, "BATCH_S", 0.001)
    folder.write("encounters/test.toml", encounter("derps", BAND, BAND))
    done = folder.run("odds", "test", "--fights", 300, "--json")
    assert "of 300 fights" in done.err
    assert done.out.startswith("{")


def test_the_woken_count_as_having_fallen(folder):
    party = ['name = "Ann", strength = 9', 'name = "Bo", strength = 2']
    ogre = 'name = "Ogre", strength = 30'
    match = forecaster(folder, encounter("derps", party, [ogre]))
    woken = match.fight.copy()
    woken.combatants[1].strength = 1
    match.tally.count(match.fight, woken, match.playbook.fell, 1)
    assert [risk.falls for risk in match.forecast().combatants] == [0, 1, 0]


@pytest.mark.parametrize(
    ("row", "extra"),
    [
        ('strength = 5, armor = [{ name = "Wall", defense = 9 }]', ""),
        ('strength = 5, armor = [{ name = "Wall", defense = 12 }], weapons = ["Bow"]', FIELD),
        ("strength = 5", 'map = { width = 9, height = 2, walls = ["E1", "E2"] }'),
    ],
)
def test_stalemates_end_at_once(folder, row, extra):
    places = [', at = "A1"', ', at = "I1"'] if "E1" in extra else ["", ""]
    sides = [[f'name = "N{n}", count = 2, {row}{at}'] for n, at in enumerate(places)]
    match = forecaster(folder, encounter("derps", *sides, extra))
    forecast = simulated(match, 1)
    assert (forecast.draw, wording.danger(forecast)[0]) == (1, "stalemate")
    assert match.tally.turns < 200


def test_a_horde_gets_fewer_fights(folder):
    text = encounter("derps", [HERO + ", count = 60"], [GOBLIN + ", count = 120"])
    match = forecaster(folder, text)
    cores.finish(match.begin())
    assert 20 <= match.affordable < 1000


def test_the_hidden_stay_out_unless_asked_for(folder):
    text = encounter("derps", [HERO], [GOBLIN, 'name = "Troll", strength = 20, hidden = true'])
    without, revealed = odds(folder, text), odds(folder, text, "--hidden")
    assert (without["method"], without["hidden"], len(without["combatants"])) == ("exact", 1, 2)
    assert without["wins"]["party"] > 0.9
    assert (revealed["hidden"], revealed["wins"]["party"]) == (0, 0)


def test_three_sides(folder):
    found = odds(folder, encounter("derps", [HERO], [GOBLIN, HERO + ', side = "guard"']))
    assert list(found["wins"]) == ["party", "foes", "guard"]
    assert sum(found["wins"].values()) == pytest.approx(1)


def test_from_where_a_fight_stands(folder):
    fight = folder.fight(encounter("derps", [HERO], [GOBLIN + ", count = 2"]))
    assert "has not been started" in folder.refusal("odds", "test", "--now")
    fight("Ann: damage 5")
    before = fight.state
    start = folder.json("odds", "test", "--fights", 100)["wins"]["party"]
    assert folder.json("odds", "test", "--now", "--fights", 100)["wins"]["party"] < 0.5 < start
    assert fight.state == before
    fight("end")
    assert "is over" in folder.refusal("odds", "test", "--now")


def test_the_report_reads(folder):
    folder.write("encounters/test.toml", encounter("derps", [HERO], [GOBLIN + ", count = 2"]))
    text = folder.run("odds", "test", "--fights", 100, "--seed", 1).out
    for words in ("for party (100 fights)", "+/-", "Falls", "Goblin 2", "Length", "#", "Tactics"):
        assert words in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--fights", 0], "--fights must be from 1"),
        (["--fights", 10**12], "--fights must be from 1"),
        (["--chance", 50], "goes with --balance"),
        (["--balance", "Goblin", "--chance", 100], "--chance must be from 1 to 99"),
        (["--balance", "Goblin", "--now"], "does not go with --now"),
        (["--balance", "Goblin", "--fights", 0], "does not go with --fights"),
        (["--balance", "Gobiln"], "did you mean Goblin?"),
    ],
)
def test_bad_options_are_refused(folder, options, cause):
    folder.write("encounters/test.toml", encounter("derps", [HERO], [GOBLIN]))
    assert cause in folder.refusal("odds", "test", *options)


def test_one_side_is_no_fight(folder):
    folder.write("encounters/test.toml", encounter("derps", [HERO], []))
    assert "two sides" in folder.refusal("odds", "test")


@pytest.mark.parametrize("chance", [50, 75])
def test_balancing_finds_the_nearest_number(folder, chance):
    chances = {}
    for count in range(1, 7):
        text = encounter("derps", [HERO], [f"{GOBLIN}, count = {count}"])
        chances[count] = odds(folder, text, fights=400)["wins"]["party"]
    found = folder.json("odds", "test", "--balance", "gob", "--chance", chance, "--seed", 2)
    assert found["count"] == min(chances, key=lambda n: abs(chances[n] - chance / 100))
    assert found["chance"] == pytest.approx(chances[found["count"]], abs=0.08)


def test_balancing_allies_counts_upwards(folder):
    folder.write("encounters/test.toml", encounter("derps", [GOBLIN], [HERO]))
    found = folder.json("odds", "test", "--balance", "Goblin", "--seed", 1)
    assert found["count"] > 2
    assert found["tried"][0]["chance"] < 0.25 < found["chance"] < 0.75


def test_balancing_stops_when_the_map_is_full(folder):
    giant = 'name = "Giant", strength = 40'
    text = encounter("derps", [giant], [GOBLIN], "map = { width = 2, height = 2 }")
    folder.write("encounters/test.toml", text)
    done = folder.run("odds", "test", "--balance", "Goblin")
    assert "No number of Goblin" in done.out


def test_the_margin_is_the_textbook_one():
    assert margin(0.5, 10_000) == pytest.approx(0.0098, abs=1e-4)
    assert 0 < margin(1, 100) < 0.04


@pytest.mark.parametrize(("game", "band", "extra"), KINDS.values(), ids=KINDS)
def test_a_simulator_can_be_sent_to_a_process_that_was_not_forked(folder, game, band, extra):
    match = forecaster(folder, encounter(game, band, band, extra))
    tally = Tally()
    cores.finish(pickle.loads(pickle.dumps(match.simulator)).play(range(5), tally))
    cores.finish(match.up_to(5))
    assert (tally.turns, tally.falls) == (match.tally.turns, match.tally.falls)


@pytest.mark.parametrize(("width", "shown"), [(0.014, "2"), (0.01, "1"), (0.0031, "0.4")])
def test_a_margin_is_never_shown_narrower_than_it_is(width, shown):
    assert wording.with_margin(0.5, width) == f"50% +/-{shown}"
