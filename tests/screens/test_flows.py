"""The app, used by keys and mouse as a new user would."""

from unittest.mock import patch

import pytest

from derps_tui.play.session import Session
from tests.samples import ANN, ORC, derps, party


def fight(folder, *combatants):
    game = folder.fight(derps(*combatants or (ANN, ORC)))
    return game, folder.keys("test")


def test_an_empty_campaign_says_what_to_do_and_offers_the_demo(folder):
    app = folder.keys()
    assert "This campaign is empty" in app
    assert "Round 1" in app.press("enter", "enter")
    assert not list(folder.path.iterdir())


def test_home_resumes_the_latest_running_fight(folder):
    folder.fight(derps(ANN, ORC))("pass all")
    folder.fight(derps(ANN), "done")("end")
    assert "Round 2" in folder.keys().press("enter")


def test_the_wizard_goes_back_at_any_step(folder):
    app = folder.keys().type("cn1Ann\n1\n")
    assert "Strength        3" in app
    app.press("backspace").type("0s\nc")
    assert "Chainmail" in app
    app.press("escape").type("l\n")
    expected = {"strength": 7, "weapons": ["Sword"], "armor": ["Leather"]}
    assert folder.json("show", "Ann").items() >= expected.items()
    assert "already" in app.type("nann\n")


def test_one_key_rolls_a_whole_character(folder):
    folder.keys().type("cn1").press("ctrl+r", "enter").type("r1")
    assert folder.json("check") == {"checked": 2, "problems": []}


def test_a_sheet_is_edited_advanced_copied_deleted_and_brought_back(folder):
    party(folder)
    app = folder.keys().type("cev6\n").press("escape").type("aewbow\n").press("escape")
    expected = {"strength": 7, "vp": 0, "weapons": ["Bow"]}
    assert folder.json("show", "Ann").items() >= expected.items()
    assert "costs 7 VP" in app.type("a")
    app.type("u")
    assert folder.json("show", "Ann")["weapons"] == []
    app.type("cX")
    folder.refusal("show", "Ann 2")
    folder.keys().type("cz\n")
    assert folder.json("show", "Ann 2")["strength"] == 7


def test_going_back_to_an_old_version_keeps_later_victories(folder):
    game = party(folder)
    folder.keys().type("ces9\n")
    game("end winner party")
    folder.keys().type("cz\n")
    assert folder.json("show", "Ann").items() >= {"strength": 6, "vp": 6}.items()


def test_an_edit_made_while_the_app_is_open_is_picked_up_and_kept(folder):
    party(folder)
    app = folder.keys().type("cev")
    folder.write("characters/ann.toml", 'game = "derps"\nname = "Ann"\nstrength = 9 # potion\n')
    assert "Strength        9" in app.type("2\n")
    assert "strength = 9 # potion" in folder.read("characters/ann.toml")


def test_building_an_encounter_and_fighting_it(folder):
    party(folder)
    app = folder.keys().type("enAmbush\np").press("tab").type("aZorg\n35club\n+")
    app.type("aYeti\n1dsword\nhsbeasts\nf")
    game = folder.fight(name="Ambush")
    assert game.names == ["Ann", "Bo", "Zorg 1", "Zorg 2", "Zorg 3", "Zorg 4", "Yeti"]
    assert (game["Zorg 4"].strength, game["Yeti"].hidden, game["Yeti"].side) == (5, True, "beasts")
    assert "Round 1" in app


def test_the_builder_keeps_a_files_comments(folder):
    text = '# Act one\ngame = "derps"\n\n[[combatants]]\nName = "Orc"  # big\nstrength = 4\n'
    folder.write("encounters/test.toml", text)
    folder.keys().type("ee+aZorg\n15club\nXu")
    assert "# Act one" in folder.read("encounters/test.toml")
    assert 'Name = "Orc"  # big' in folder.read("encounters/test.toml")
    assert folder.fight().names == ["Orc 1", "Orc 2", "Zorg"]


def test_a_fight_with_no_preparation(folder):
    party(folder)
    app = folder.keys().type("n\n\nann\n+Zorg\n24club\n")
    assert folder.fight(name="Skirmish").names == ["Ann", "Zorg 1", "Zorg 2"]
    assert "Ann: Bare Hands at Zorg 1" in app


def test_a_roll_shows_its_modifiers_and_chance_before_and_its_sum_after(folder):
    game, app = fight(folder)
    assert "d10 + Str 5 + Sword 1 v d10 + Str 4 + Chainmail 2" in app
    assert "45%" in app
    app.type("Dp\n9")
    assert game.log[-1].startswith("Ann ")
    assert "9 + Str 5 + Sword 1 = 15 v" in app


@pytest.mark.parametrize(
    ("keys", "logged"),
    [
        ("\n", "Sword 1"),
        (" ", "Ann passes"),
        ("ao", "Chainmail 2"),
        ("to7", "Hard 7"),
        ("t*3", "Easy 3"),
        ("do2", "Orc takes 2"),
        ("kop", "Orc: prone."),
        ("ko2d", "Orc: dazed for 2 rounds."),
        ("a>>>+\n", "Bow 1 - range 1 + referee 1"),
        (":att\to\t\n", "Sword 1"),
    ],
)
def test_the_key_counts(folder, keys, logged):
    game, app = fight(folder)
    app.type(keys)
    assert logged in game.log[-1]


def test_a_refusal_says_why_and_can_be_overruled(folder):
    game, app = fight(folder)
    assert "It is Ann's turn" in app.type(":Orc: pass\n")
    assert game.log == []
    app.type("!")
    assert game.log[-1] == "Orc passes."


def test_the_tables_keep_ones_place_in_the_fight(folder):
    _, app = fight(folder)
    before = app.text
    assert "Plate Mail" in app.type("bplate")
    assert "Leather" not in app
    assert app.press("escape").text == before


def test_the_palette_filters_and_runs(folder):
    game, app = fight(folder)
    app.press("ctrl+p").type("pass all\n")
    assert game.round == 2


def test_conditions_are_added_changed_and_cleared(folder):
    game, app = fight(folder)
    assert "3 rounds left" in app.type("iok'on fire\n\n3")
    assert game["Orc"].conditions == ["on fire"]
    app.type("x")
    assert game["Orc"].conditions == []


def test_the_end_is_one_page_and_settles_on_enter(folder):
    game = party(folder)("Bo: damage 2", "Orc: damage 9")
    app = folder.keys("test").press("enter")
    assert "Victory to party" in app
    assert "heals from 2 to 4, +1 VP" in app
    assert folder.json("show", "Bo")["vp"] == 0
    assert "Settled" in app.press("enter")
    assert folder.json("show", "Bo")["vp"] == 1
    app.type("u")
    assert (game.phase, folder.json("show", "Bo")["vp"]) == ("act", 0)


def test_the_history_jumps_to_a_step(folder):
    game, app = fight(folder)
    app.type("do1do1do1y").press("up", "up", "enter")
    assert game["Orc"].strength == 3


def test_a_key_meant_for_an_old_state_is_not_played(folder):
    game, app = fight(folder)
    game("pass")
    assert "another window" in app.press("enter")
    assert game.log == ["Ann passes."]
    assert "Orc: Bare Hands at Ann" in app


def test_a_horde_scrolls_with_the_turn(folder):
    _, app = fight(folder, 'name = "Rat", count = 40, strength = 3', ANN)
    app.type(" " * 30)
    assert app.text.count("Rat ") >= 8
    assert any(line.startswith("▸") and "Rat 30" in line for line in app.text.splitlines())


def test_the_mouse(folder):
    game, app = fight(folder)
    app.click("a attack").click("Orc")
    assert game.turn == "Orc"
    app.click("undo").click("Orc")
    assert (game.turn, "Wounds and conditions" in app) == ("Ann", True)


def test_a_house_rule_is_switched_on_screen(folder):
    folder.write("campaign.toml", "# Ours\n")
    folder.keys().type("s\n")
    assert folder.campaign.house_rules() == ["flat_difficulty"]
    assert "# Ours" in folder.read("campaign.toml")


def test_a_new_campaign_is_remembered(folder, home):
    assert "iron-coast" in folder.keys().type("pnIron Coast\n")
    assert 'campaign = "iron-coast"' in next(home.rglob("settings.toml")).read_text()


def test_keys_can_be_rebound(folder, home):
    game, app = fight(folder)
    app.shell.prefer(keys={"pass": "u", "undo": "ctrl+y"})
    app = folder.keys("test").press("u")
    assert game.turn == "Orc"
    assert "^y undo" in app
    app.press("ctrl+y")
    assert game.turn == "Ann"


def test_the_dice_mode_is_remembered_and_covers_those_who_turn_up(folder):
    party(folder)
    folder.keys().shell.prefer(real_dice="players")
    app = folder.keys().type("n1\n\nann\n+Zorg\n14club\n\n")
    assert "Ann: d10 to attack" in app
    assert "9 + Str 6 = 15 v" in app.type("9")


def test_a_win_with_a_rounds_last_blow_is_reported_in_that_round(folder):
    game = party(folder)("pass", "pass", "Orc: damage 1", "pass")
    game("undo", "Orc: set strength 2", "Bo: attack Orc dice 9 1 anyway")
    assert game.round == 2
    assert "after 1 round" in folder.keys("test").press("enter", "enter")
    assert "Bo hits Orc" in folder.run("show", "test", "--format", "discord").out


def test_the_game_menu_starts_on_the_campaigns_game(folder):
    folder.json("new", "derp")
    folder.keys().type("cr\n")
    assert [sheet["game"] for sheet in folder.json("list")["characters"]] == ["derp", "derp"]


def test_bare_hands_are_never_the_weapon_in_hand_when_there_is_another(folder):
    made = folder.json("new", "derps", "--weapon", "bare hands", "--weapon", "sword")
    assert made["weapons"] == ["Sword", "Bare Hands"]


def test_a_long_sum_goes_under_its_words_whatever_the_names_hold(folder):
    game = folder.fight(derps(ANN.replace("Ann", "Ann: a = b"), ORC))
    game("attack Orc dice 1 9")
    rows = folder.keys("test", size=(60, 24)).text.splitlines()
    words = next(n for n, row in enumerate(rows) if row.startswith(" Ann: a = b misses"))
    assert rows[words].endswith("Orc:")
    assert rows[words + 1].startswith("   1 + Str 5 + Sword 1 = 7 v")


def test_a_menus_chances_are_asked_for_together(folder):
    _, app = fight(folder, ANN, 'name = "Rat", count = 5, strength = 3')
    with patch.object(Session, "odds", autospec=True, side_effect=Session.odds) as odds:
        app.press("a")
    targets = [[action.arguments["target"] for action in c.args[1]] for c in odds.call_args_list]
    assert targets == [[f"Rat {n}" for n in range(1, 6)], ["Rat 1"]]


def test_a_gift_from_the_tables_reaches_a_fight_under_way(folder):
    game = party(folder)
    app = folder.keys("test").type("bsword\na").press("escape")
    assert "Ann: Sword at Orc" in app
    app.press("enter")
    assert "Str 6 + Sword 1" in game.log[0]


def test_home_shows_a_result_that_is_owed_and_pays_it_once_it_can(folder):
    game = party(folder)("Orc: damage 9")
    sound = folder.read("characters/bo.toml")
    folder.write("characters/bo.toml", sound + "strength = = 4\n")
    assert "could not be settled" in folder.keys("test").press("enter", "enter")
    assert game.phase == "over"
    app = folder.keys()
    assert "Not yet on the sheets" not in app  # the first frame does not wait for it
    assert "Bo" in app.finish_work().text.partition("Not yet on the sheets")[2]
    folder.write("characters/bo.toml", sound)
    app.shell.reload()
    assert "Not yet on the sheets" not in app.finish_work()
    assert "vp = 1" in folder.read("characters/bo.toml")


def test_every_game_offers_rolls_outside_a_fight(folder):
    party(folder)
    assert "Ann: what Difficulty?" in folder.keys().type("ct")
    folder.json("new", "derp", "--name", "Aa")
    app = folder.keys().type("c")
    assert "t roll" in app
    assert "Aa rolls (physical)" in app.type("t")


def test_home_pays_one_account_at_a_time_between_keys(folder, monkeypatch):
    paid = []

    def paying(_):
        for name in ("Ann", "Bo", "Cy"):
            paid.append(name)
            yield ""

    monkeypatch.setattr("derps_tui.play.debts.paying", paying)
    monkeypatch.setattr("derps_tui.kit.page.SLICE_S", -1)
    app = folder.keys()
    app.shell.work()
    assert paid == ["Ann"]
    app.press("down").finish_work()
    assert paid == ["Ann", "Bo", "Cy"]


def test_a_fights_export_finds_a_sheet_by_its_id(folder):
    party(folder)("pass")
    for name in ("ann", "bo"):
        (folder.path / f"characters/{name}.toml").rename(folder.path / f"characters/{name}-2.toml")
    folder.write("characters/ann.toml", 'game = "derps"\nname = "Impostor"\nstrength = 3')
    app = folder.keys("test").type("xsa")
    assert "Export: Ann" in app
    assert "Impostor" not in app
