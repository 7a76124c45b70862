"""DURPS by keys at 80x24."""

from random import Random

import pytest

from derps_tui.core.log import Viewer
from derps_tui.core.scene import Scene
from derps_tui.core.view import View
from derps_tui.export.documents import standings
from derps_tui.games.durps.rules import skill_tests
from derps_tui.ui.pages.characters import Characters
from derps_tui.ui.pages.combatant import RefereeCombatant
from tests.durps.casts import encounter, npc, player, sheet


@pytest.fixture
def game(folder):
    cast = player("Ash", CQC=2), player("Bex"), player("Cy"), npc("Docker", LRC=1), "Eel"
    return folder.fight(encounter(*cast))


def row(app, text):
    return next(line for line in app.text.split("\n") if text in line).split("│")[0].split()


def test_the_demo_is_played_to_the_end_on_enter(folder):
    app = folder.keys()
    app.shell.open_demo("durps")
    assert "MOB CQC LRC" in app
    for _ in range(150):
        if "Settled to the sheets" in app:
            break
        app.press("enter")
    assert "Victory to" in app
    assert "until a rest" in app


def test_declaring_takes_two_keys_and_the_board_shows_it(folder, game):
    game("mobility dice 6 5 4 3 2")
    app = folder.keys("test")
    assert row(app, "d Docker ") == ["d", "Docker", "72%", "28%"]  # 26 and 10 in 36
    app.press("l", "d", "s", "a")
    assert row(app, "Ash v Docker")[-1] == "long"
    assert "+ Bex for Ash" in app
    app.click("42%")
    assert row(app, "Cy v Eel")[-1] == "close"


def test_real_dice_and_the_swap_survive_quitting_at_every_step(folder, game):
    game("real everyone")
    for key in ["enter", *"65431", "enter", "space", "space", "space", "u", "u", "u"]:
        folder.keys("test").press(key)
    folder.keys("test").press("s", "a", "F", "space")
    for key in ["enter", *"135"]:
        folder.keys("test").press(key)
    app = folder.keys("test")
    assert "take the support die?" in app
    assert app.shell.page.session.asking.question.owner == 1
    app.press("k")
    assert (game["Ash"].wounds, game["Cy"].state, game.round) == (1, "fled", 2)


def test_a_test_its_reroll_and_a_fate_by_keys(folder, game):
    app = folder.keys("test").press("t", "a", "c", "1", "enter")
    assert "Ash tests CQC and succeeds" in app
    assert "Ash rerolls" in app.press("R", "a")
    assert "Bex tests MOB against Eel" in app.press("t", "b", "m", "o", "e", "enter")
    app.press("d", "c", "3", "e", "enter", "w", "t")
    assert (game.phase, game["Cy"].fate) == ("over", "taken")
    assert "defeated, taken" in app


def test_no_key_has_two_meanings_in_any_phase(folder, game):
    for line in ["Eel: damage 3", "mobility dice 6 5 4 3", "attack Docker close", "pass all"]:
        game(line, "Ash: test MOB against 3")
        shell = folder.keys("test").shell
        for _ in ("tracker", "wounds"):
            keys = [offer.key for offer in shell.offers(shell.page) if offer.key]
            assert len(keys) == len(set(keys)), keys
            shell.open(RefereeCombatant(shell, shell.page.session, 5))


def test_a_horde_keeps_the_next_pair_in_sight(folder):
    game = folder.fight(encounter("Ally, count = 20, player = true", "Foe, count = 20"))
    app = folder.keys("test").press("enter")
    assert " more" in app
    app.press(*["enter"] * 35)
    assert game.phase == "combat"
    assert "16 of 20" in app
    assert " v " in " ".join(row(app, "▸"))


def test_advancing_and_resting_by_keys(folder):
    sheet(folder, rest="wounds = 3")
    app = folder.keys()
    app.shell.open(Characters(app.shell))
    assert "this time: a combat skill" in app.press("a")
    assert "this time: a utility skill" in app.press("c").type("a daring rescue\n").press("a")
    app.press("escape", "R")
    ash = folder.json("show", "Ash")
    assert (ash["wounds"], ash["state"], ash["skills"]["CQC"]) == (0, "up", 1)
    assert ash["advances"] == [{"skill": "CQC", "reason": "a daring rescue"}]


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (140, 45)])
def test_no_run_of_keys_crashes(folder, game, size):
    folder.write("campaign.toml", "[house_rules]\nattackers_can_be_attacked = true")
    random, app = Random(size[0]), folder.keys("test", size)
    keys = ["enter"] * 8 + ["escape", "space", "tab", *"clsFwRotabcde123uUhvi!+X"]
    for _ in range(300):
        if not hasattr(app.press(random.choice(keys)).shell.page, "session"):
            app = folder.keys("test", size)
    assert app.shell.page.session.header.timeline.highest > 10


def test_the_referee_is_asked_who_tests_even_when_only_one_can(folder):
    folder.fight(encounter(player("Ash")))
    assert "Who makes the test?" in folder.keys("test").press("t")


def test_a_preview_tells_players_whose_roll_they_face_and_no_more(folder, game):
    session = game.session()
    scene = Scene(session.game, session.fight, None, session.campaign)
    preview = skill_tests.preview(scene, scene.named("Ash"), "CQC", "Docker", "LRC", 0)
    odds = preview.told(Viewer.PLAYERS)
    assert (odds.formula, odds.chance) == ("d6 + CQC 2 v Docker's roll.", None)


def test_a_recap_says_defeated_once(game):
    game("Ash: damage 3")("end")
    session = game.session()
    facts = dict(standings(View(session.game, session.fight), "")[0].facts)
    assert facts["Ash"].count("defeated") == 1
    assert "fate open" in facts["Ash"]
