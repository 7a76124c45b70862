"""The stated margin covers the truth as often as it claims, though sampling stops on it."""

from collections import defaultdict
from math import exp, lgamma, log

import pytest

from derps_tui.forecast import forecaster as forecasting
from derps_tui.forecast import wording
from derps_tui.forecast.cores import finish, simulate
from derps_tui.forecast.results import Forecast, Risk, margin
from derps_tui.forecast.stopping import LOOKS, is_enough
from tests.odds.fights import BAND, encounter, forecaster


def binomial(fights, chance):
    def of(wins):
        ways = lgamma(fights + 1) - lgamma(wins + 1) - lgamma(fights - wins + 1)
        return exp(ways + wins * log(chance) + (fights - wins) * log(1 - chance))

    return {wins: p for wins in range(fights + 1) if (p := of(wins)) > 1e-7}


def coverage(chance, affordable):
    """Worked out over every way that the sampling can go."""
    going, done, covered = {0: 1.0}, 0, 0
    for look in LOOKS:
        reached, more = defaultdict(float), binomial(look - done, chance) if going else {}
        for wins, p in going.items():
            for extra, q in more.items():
                reached[wins + extra] += p * q
        going, done = {}, look
        for wins, p in reached.items():
            if is_enough(look, stated := margin(wins / look, look), affordable):
                covered += p * (abs(wins / look - chance) <= stated)
            elif p > 1e-7:
                going[wins] = p
    return covered


@pytest.mark.parametrize("affordable", [20, 25, 70, 500, 10_000])
def test_stopping_never_overstates_the_margin(affordable):
    for chance in (0.5, 0.6, 0.75, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995):
        assert coverage(chance, affordable) >= 0.95


@pytest.mark.parametrize("strength", [3, 4, 5])
def test_the_margin_covers_an_exact_duel(folder, monkeypatch, strength):
    monkeypatch.setattr(forecasting, "EFFORT", 10_000)
    text = encounter(
        "derps", [f'name = "Ann", strength = {strength}'], ['name = "Imp", strength = 2']
    )
    exact = forecaster(folder, text)
    finish(exact.work())
    truth, covered = exact.forecast().wins["party"], 0
    for seed in range(60):
        match = forecasting.Forecaster(
            exact.simulator._scene.game, exact.fight, folder.campaign, seed, True
        )
        finish(match.work())
        found = match.forecast()
        covered += abs(found.wins["party"] - truth) <= found.margin_of(found.wins["party"])
    assert covered >= 54  # a true 95% falls short of this three times in a hundred


def test_a_clear_answer_stops_early_and_at_the_same_fight_on_any_number_of_cores(folder):
    text, found = encounter("derps", BAND, ['name = "Imp", strength = 2, count = 2']), []
    for cores in (1, 2):
        finish(simulate(match := forecaster(folder, text), None, cores))
        found.append(match.forecast())
    assert found[0] == found[1]
    assert found[0].fights < 1000 and found[0].margin <= 0.01


@pytest.mark.parametrize(
    ("wins", "dies", "word", "catch"),
    [
        (1, 0.4, "fair", "A sure win, but Pip dies in 40% of fights."),
        (0.93, 0.2, "fair", "A likely win, but Pip dies in 20% of fights."),
        (1, 0.01, "trivial", ""),
        (0.5, 0.4, "even", ""),
    ],
)
def test_the_headline_says_why_a_sure_win_is_dangerous(wins, dies, word, catch):
    forecast = Forecast(
        method="exact",
        wins={"party": wins, "foes": 1 - wins},
        draw=0,
        fights=0,
        margin=0,
        combatants=[Risk("Pip", "party", dies, dies, False)],
        rounds={3: 1},
        tactics="",
        hidden=0,
        revealed=0,
    )
    assert (wording.danger(forecast)[0], wording.catch(forecast)) == (word, catch)
