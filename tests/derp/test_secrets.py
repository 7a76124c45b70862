"""What players may read of an NPC."""

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer, for_players
from derps_tui.core.scene import Scene
from derps_tui.games.derp.rules.actions import preview_test
from derps_tui.play import sources
from tests.derp.samples import TRAITS, scene
from tests.table.conftest import Evening


def heard(game, viewer=Viewer.PLAYERS):
    return [entry.text for entry in game.session().log(50, viewer)]


@pytest.mark.parametrize(
    ("line", "public"),
    [
        ("test 7 using Marksman, Rage, Trick dice 9 4", ["Knife succeeds: 8 v Average 7"]),
        ("test 7 using Rage dice 3 4", ["Knife fails: 4 v Average 7"]),
        ("defend 5 using Steady dice 4", ["Knife defends: 5 v Easy 5"]),
        ("appear Guild dice 9", []),
        ("appear 9 dice 9", ["It comes into play: 9 v Hard 9"]),
        ("spend Trick", []),
        ("lose Rifle", []),
        ("acquire Scar: Attribute, Generic", []),
        ("damage 2", ["Knife is hurt."]),
        ("heal 1", ["Knife is healed."]),
        ("set wounds 2", []),
        ("mark severely wounded", []),
    ],
)
def test_players_read_only_names_and_totals(folder, line, public):
    assert heard(scene(folder, knife=TRAITS)(f"Knife: {line}")) == public


def test_a_players_traits_are_read_in_full_and_an_npcs_with_the_numbers(folder):
    game = scene(folder, knife=TRAITS)
    game("Vera: contest 7 using Steady against Knife at 7 using Rage dice 7 7 7")
    assert heard(game) == [
        "Vera succeeds, margin +1: 7 + Steady 1 = 8 v Average 7",
        "Knife succeeds, margin +1: 8 v Average 7",
        "Nobody wins the contest.",
    ]
    assert "Knife's Rage comes into play: 7 v Average 7" in heard(game, Viewer.PLAYERS_WITH_NUMBERS)


def test_initiative_and_checks_give_no_trait_and_no_count_of_wounds(folder):
    knife = "wounds = 3\n" + TRAITS.replace('"Steady",', '"Steady", initiative = true,')
    assert heard(scene(folder, knife=knife)("initiative dice 7 4", "check dice 4")) == [
        "Initiative: Knife (8) and Vera (4).",
        "Knife gives way to their wounds, and is unconscious: 4 v Easy 5",
    ]


def test_an_overruled_reason_names_no_trait(folder):
    game = scene(folder, knife=f'lost = ["Rifle"]\n{TRAITS}')
    game("Knife: test 7 using Rifle dice 7 anyway")
    assert heard(game) == ["The referee overrules the rules.", "Knife succeeds: 7 v Average 7"]


@pytest.mark.parametrize("line", ["test 7 using Rifle", "test 7 using R", "appear Gild"])
def test_a_refusal_names_a_trait_only_if_it_is_a_players(folder, line):
    lost = 'lost = ["Rifle"]'
    session, told = scene(folder, lost, f"{lost}\n{TRAITS}").session(), []
    for name in ("Vera", "Knife"):
        with pytest.raises(Refusal) as refusal:
            session.submit(f"{name}: {line}")
        told.append(for_players(refusal.value, Viewer.PLAYERS))
    assert "Rifle" in told[0] or "Guild" in told[0]
    assert told[1] == "That could not be done. Ask the referee."


def test_the_twist_of_an_npcs_trait_is_the_referees_alone(folder):
    game = scene(folder, knife=TRAITS)("real everyone")
    session = game.session()
    session.asks = sources.people_answer
    session.submit("Knife: appear Guild")
    assert session.asking.question.prompt == "Knife: 2d6 for an appearance"
    session.answer(2)
    session.answer("The Guild has disowned him")
    assert game.log[-1] == "Consequence for Knife: The Guild has disowned him"
    assert heard(game) == ["Real dice: everyone."]


def test_a_seat_contests_and_defends_by_keys_without_an_npcs_chances(tmp_path):
    table = Evening(tmp_path, "derp")
    try:
        ann = table.screen(table.seat())
        table("initiative dice 9 4", "act 4 using Nutcracker on Ann dice 9").look(ann)
        assert "wound Ann" not in ann
        assert "Average 58%" in ann.type("g")
        opposed = ann.press("escape").type("cb7").text.split("Orc against Ann")[1]
        assert "%" not in opposed
        table.look(ann.type("9"))
        assert "Brawler 1" in " ".join(table.log)
        assert "wins the contest" in " ".join(table.log)
        assert "Nutcracker" not in table.everything_shared()
    finally:
        table.host.stop()


def test_players_see_the_chance_of_their_own_roll_on_an_npc(folder):
    session = scene(folder, knife=TRAITS).session()
    stage = Scene(session.game, session.fight, None, session.campaign)
    vera, knife = stage.named("Vera"), stage.named("Knife")
    how = {"difficulty": "7", "kind": None, "using": (), "disabled": None, "extra": 0}
    odds = preview_test(stage, vera, knife, None, **how).told(Viewer.PLAYERS)
    assert str(odds) == "Vera: a physical roll on Knife: 58%. 2d6 v Average 7"
    assert preview_test(stage, knife, vera, None, **how).told(Viewer.PLAYERS).chance is None


def test_an_npcs_random_trait_is_not_seen_to_be_waited_for(folder):
    game = scene(folder, knife=TRAITS, heading="pressure = false")
    assert game("await Knife: test 7 using Rage").waiting == ["Knife"]
    assert game("Knife: rolled 9").waiting == []
    assert heard(game).count("Knife rolls.") == 1
    before = heard(game), folder.json("show", "test", "--players")
    assert game("await Knife: appear Guild").waiting == ["Knife"]
    assert (heard(game), folder.json("show", "test", "--players")) == before
    assert game("Knife: rolled 9").last.outcome == "success"
    assert heard(game) == before[0]
