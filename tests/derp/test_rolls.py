"""Success and appearance rolls, defences and contests."""

import icepool
import pytest

from derps_tui.play import sources
from tests.derp.samples import STAGES, scene

TWO_D6 = 2 @ icepool.d6


@pytest.mark.parametrize(
    ("line", "outcome", "totals"),
    [
        ("test average using Steady dice 6", "success", [7, 7]),
        ("test very hard using Marksman, Steady, steady dice 7", "failure", [10, 11]),
        ("test nigh impossible using Limp, Guild plus 2 dice 11", "success", [12, 12]),
        ("test 4 using Marksman, Steady dice 2", "spectacular", [5, 4]),
        ("test 7 using Rage dice 6 6", "failure", [6, 7]),
        ("test 7 using Rage dice 7 6", "success", [7, 7]),
        ("test 7 using Rage dice 2 6", "success", [7, 7]),
        ("test 7 using Marksman disabled dice 11", "failure", [13, 7]),
        ("test 7 using Marksman disabled dice 12", "success", [14, 7]),
        ("test 12 using Limp disabled dice 12", "failure", [11, 12]),
        ("defend easy dice 5", "success", [5, 5]),
        ("appear 11 dice 2", "twist", [2, 11]),
        ("appear rare dice 8", "failure", [8, 9]),
        ("appear Guild dice 5", "success", [5, 5]),
        ("appear Guild at 12 dice 11", "success", [11, 11]),
        ("appear Guild at 2 dice 3", "success", [3, 2]),
        ("appear Steady dice 6", "failure", [6, 7]),
    ],
)
def test_a_roll(folder, line, outcome, totals):
    game = scene(folder)(f"Vera: {line}")
    assert (game.last.outcome, game.last.totals) == (outcome, totals)


@pytest.mark.parametrize(("wounds", "physical", "mental"), [(1, -1, 0), (2, -2, -1), (3, -2, -1)])
def test_wounds_hinder_success_rolls_and_nothing_else(folder, wounds, physical, mental):
    game = scene(folder, f"wounds = {wounds}")
    assert (game["Vera"].physical, game["Vera"].mental) == (physical, mental)
    for kind, penalty in [("", physical), ("mental", mental), ("neither", 0)]:
        assert game(f"Vera: test 7 {kind} dice 8").last.totals == [8 + penalty, 7]
    assert game("Vera: appear 7 dice 7").last.outcome == "success"
    assert game("initiative dice 7 7").order == ["Vera", "Knife"]


def test_ties_can_fail(folder):
    game = scene(folder, rules="ties_fail")
    assert game("Vera: test 7 dice 7").last.outcome == "failure"
    assert game("appear 7 dice 7").last.outcome == "failure"


def test_a_single_use_trait_is_spent_once_and_undo_gives_it_back(folder):
    game = scene(folder)("Vera: odds test 7 using Trick", "Vera: test 7 using Trick dice 3")
    assert "already spent" in game.refuses("Vera: test 7 using Trick")
    assert "already spent" in game.refuses("Vera: appear Trick")
    assert game("Vera: test 7 using Trick dice 6 anyway").last.totals == [7, 7]
    assert game("undo", "undo")["Vera"].spent == []


def test_a_lost_possession_cannot_be_invoked_until_it_is_recovered(folder):
    game = scene(folder)("Vera: lose Rifle")
    assert "lost" in game.refuses("Vera: test 7 using Rifle")
    assert game("Vera: recover Rifle", "Vera: test 7 using Rifle dice 7").last.totals == [7, 7]


@pytest.mark.parametrize(
    ("dice", "winner"),
    [
        ("10 8", "Knife"),  # both pass, by 1 and by 3
        ("8 3", "Vera"),  # both fail, by 1 and by 2
        ("9 4", "Vera"),
        ("10 6", None),
        ("3 2", "Knife"),  # a natural 2 is a failure like any other: by 3, against 6
        ("2 2", "Knife"),
        ("6 2", None),
    ],
)
def test_a_contest_goes_to_the_better_margin(folder, dice, winner):
    assert scene(folder)(f"Vera: contest 9 against Knife at 5 dice {dice}").last.winner == winner


def test_each_half_of_a_contest_keeps_its_own_words_in_any_order(folder):
    game = scene(folder, "wounds = 1", "wounds = 1")
    game("Vera: contest 7 using Steady plus 2 mental against Knife at 7 minus 3 dice 7 7")
    assert game.last.totals == [10, 3]
    game("Knife: contest 7 against Vera at 7 using Marksman neither dice 7 7")
    assert game.last.totals == [6, 9]


def test_a_contest_takes_the_turn_only_if_it_is_the_subjects(folder):
    game = scene(folder)("initiative dice 9 4", "Vera: contest 7 against Knife at 7")
    assert game.turn == "Knife"
    assert game("contest 7 against Vera at 7").turn == "Vera"


def passes(target, bonus):
    return icepool.map(lambda face, b: face > 2 and face + b >= target, TWO_D6, bonus)


RAGE = TWO_D6.map(lambda face: int(face >= 7 or face == 2))


@pytest.mark.parametrize(
    ("line", "die"),
    [
        ("test 2 using Marksman", passes(2, 2)),
        ("test 9 using Marksman, Limp", passes(9, 1)),
        ("test 9 using Rage, Steady", passes(9, RAGE + 1)),
        ("test 7 disabled", TWO_D6 == 12),
        ("appear Guild at 11", TWO_D6.map(lambda face: face >= 9 or face == 2)),
        (
            "contest 9 using Rage against Knife at 5",
            icepool.map(
                lambda a, rage, b: (a + rage >= 9, a + rage - 9) > (b >= 5, b - 5),
                *(TWO_D6, RAGE, TWO_D6),
            ),
        ),
    ],
)
def test_chances_agree_with_icepool(folder, line, die):
    assert scene(folder)(f"Vera: odds {line}").last.chance == pytest.approx(die.probability(True))


def test_a_natural_2_asks_the_referee_and_logs_the_answer(folder):
    session = scene(folder)("real players").session()
    session.asks = sources.people_answer
    session.submit("Vera: test 7")
    assert session.asking.question.owner == session.scene().named("Vera").id
    session.answer(2)
    assert session.asking.question.owner == 0
    session.answer("The rifle [jams]")
    assert session.log(1)[0].text == "Consequence for Vera: The rifle [jams]"


def test_touch_needs_the_same_stage_and_anything_else_a_line_of_sight(folder):
    game = scene(folder, knife='at = "Catwalk"', heading=STAGES)
    assert "no line of sight" in game.refuses("Vera: test 7 on Knife")
    game("Vera: set at Floor", "Vera: test 7 on Knife")
    assert "must first move" in game.refuses("Vera: test 7 on Knife contact")


def test_a_passed_defence_stops_the_action_whatever_its_margin(folder):
    game = scene(folder)("initiative dice 9 4", "act 4 on Vera dice 12", "Vera: defend 9 dice 9")
    assert "stops Knife" in game.log[-1]
    assert game.turn == "Vera"


@pytest.mark.parametrize("line", ["test 7", "defend 7", "contest 7 against Knife at 7"])
def test_the_unconscious_cannot_roll(folder, line):
    assert "unconscious" in scene(folder, 'conditions = "unconscious"').refuses(f"Vera: {line}")


@pytest.mark.parametrize("dice", ["1", "13", "7 7"])
def test_an_impossible_or_spare_die_is_refused(folder, dice):
    assert scene(folder).refuses(f"Vera: test 7 dice {dice}")
