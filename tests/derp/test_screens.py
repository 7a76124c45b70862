"""DeRP by keys, at 80x24."""

import shutil

import pytest

from derps_tui.games import GAMES
from derps_tui.storage import paths
from tests.derp.samples import KEYWORDS, STAGES, scene, sheet

DERP = str(list(GAMES).index("derp") + 1)
VET = 'traits = [{ name = "Vet", primary = "Training", campaign = "Medicine * Animal" }]'


def wizard(folder):
    folder.write("campaign.toml", KEYWORDS)
    return folder.keys().type(f"cn{DERP}Vera\nA vet with a past.\n")


def keyword_editor(folder):
    keys = folder.keys().type("s")
    return keys.click("Campaign keywords").press("enter")


def test_a_300_point_character_is_built_and_bleeds_to_death_by_keys_alone(folder):
    keys = wizard(folder)
    for name, keywords in [
        ("Surgeon", "training, med + an, high"),  # 70
        ("Tough", "attr, med + an"),  # 100
        ("Quick", "attr, gen, init"),  # 40
        ("Guild", "stat, med + an"),  # 75
        ("Bag", "poss, gen"),  # 20
        ("Blunt", "apt, sea, disadv"),  # -5
    ]:
        keys.type(f"a{name}\n{keywords}\n")
    assert "300 of 300, 0 left" in keys
    keys.type("\n\n").press("escape")
    assert folder.json("show", "Vera")["points"] == 300
    keys.type(f"n{DERP}\n+Vera\nivb").press("escape").type("D").type("p")
    for _round in range(2):
        keys.type("\n7")
        assert "bleeding check" in keys
        keys.type("\n3 ")
    keys.type("\n7\n33\n7")
    assert "mortal check, or be dead" in keys
    keys.type("\n3e\n")
    assert folder.json("show", "Vera")["state"] == "dead"


def test_the_price_follows_each_key_and_a_forbidden_trait_is_not_saved(folder):
    keys = wizard(folder).type("aVet\ntr, med")
    assert "Training 50 * Medicine 3/5 = 30" in keys
    assert "A vet with a past." in keys
    assert "Costs 12 (+1): 288 left" in keys.type("*an")
    assert "Generic is for traits with no campaign keyword" in keys.type(", gen")
    assert "add a trait" in keys.type("\n").text.split("\n")[0]
    for keyword in ("Status", "Attribute", "Locale-Dependent", "Disadvantage", "Sea Lore"):
        assert f"] {keyword}" in keys


def test_keywords_can_be_ticked_with_the_arrows_or_the_mouse(folder):
    keys = wizard(folder).type("aBoat\n").click("Asset").press("left", "home", "space", "down", "+")
    assert "Asset 25 * (Medicine 3/5 + Animal 2/5) = 25" in keys
    assert "(Medicine + Animal) * Sea Lore" in keys.press("down", "*")
    assert "needs a location" in keys.press("enter")
    assert "= 5; the weir" in keys.type("the weir\n")


def test_the_wizard_changes_and_drops_any_trait_and_takes_that_back(folder):
    keys = wizard(folder).type("aOne\ntr, gen\naTwo: too\ned, gen\n")
    assert "38 of 300" in keys.type("co, hi\n")
    assert "10 of 150" in keys.type("Xob150\n")
    assert "38 of 300" in keys.press("escape", "escape")
    assert "already a trait called" in keys.type("aONE\ntr, gen\n")


def test_a_long_sheet_shows_its_newest_trait_and_scrolls(folder):
    keys = wizard(folder)
    for number in range(30):
        keys.type(f"aSkill {number}\ntr, med * an, hi, stig\n")
    assert "Skill 29" in keys
    assert "Skill 0 " not in keys
    assert "A vet with a past." in keys.press("pageup", "pageup")


def test_the_starter_set_is_one_key_away_and_labelled_as_ours(folder):
    keys = folder.keys().type(f"cn{DERP}Vera\n\naFists\ntr, comb").press("ctrl+o", "s")
    assert "ours, not the rulebook's" in keys
    assert "Combat 5/5 = 50" in keys.press("escape")
    keys.type("\na").press("ctrl+o", "X")
    assert "Change those of Vera first" in keys


def test_a_new_value_says_whose_sheets_it_reprices_before_and_after(folder):
    folder.write("campaign.toml", "# mine\n" + KEYWORDS)
    sheet(folder, traits=VET)
    folder.write("encounters/farm.toml", f'game = "derp"\n[[combatants]]\nname = "Doc"\n{VET}')
    keys = keyword_editor(folder).type("\n4/5")
    assert "Reprices Vera 12 > 16 and Doc in farm 12 > 16." in keys
    assert "Reprices Vera 12 > 16" in keys.type("\n")
    assert folder.json("show", "Vera")["points"] == 16
    keys.type("u")
    assert folder.json("show", "Vera")["points"] == 12
    assert "# mine" in folder.read("campaign.toml")


def test_no_change_to_a_keyword_can_break_a_sheet(folder):
    folder.write("campaign.toml", KEYWORDS)
    sheet(folder, "wonds = 1", traits=VET)  # counted even while it has a fault of its own
    keys = keyword_editor(folder)
    assert "Change those of Vera first" in keys.type("X")
    assert "divided by zero" in keys.type("\n1/0\n")
    assert "cannot hold +" in keys.press("escape").type("nC++\n")
    assert folder.read("campaign.toml") == KEYWORDS
    keys.press("escape", "end", "X").type("nOld Maps\n\n")
    assert list(folder.campaign.settings().keywords) == ["Medicine", "Animal", "Old Maps"]


def test_a_sheet_acquires_loses_and_spends_traits(folder):
    sheet(folder)
    keys = folder.keys().type("ca*Scar\nattr, gen\n").type("ats").type("ail")
    vera = folder.json("show", "Vera")
    assert (vera["spent"], vera["lost"], vera["points"]) == (["Trick"], ["Rifle"], 126)
    assert vera["traits"][-1]["acquired"]
    keys.type("aic").press("up").type("s\n")
    assert folder.json("show", "Vera")["lost"] == ["Rifles"]
    keys.type("aiX")
    assert folder.json("show", "Vera")["lost"] == []


def test_a_roll_outside_a_fight_spends_the_trait_and_keeps_a_log(folder):
    sheet(folder)
    keys = folder.keys().type("ct").press("escape", "escape")
    assert "Vera spends Trick" in keys.type("tt7")
    assert "SPENT" in keys.press("escape")
    assert "Vera spends Trick" in folder.run("journal").out


def test_rolls_that_a_closed_terminal_left_unsettled_are_settled_next_time(folder):
    sheet(folder)
    folder.keys().type("ctt7")
    assert "Trick" not in folder.keys().type("ct").text.split("how hard?")[1]


def test_an_action_shows_its_chances_and_its_wound_is_one_more_key(folder):
    game = scene(folder)("real players", "initiative dice 4 9")
    keys = folder.keys("test").press("enter")
    assert "[x] Limp -1" in keys
    assert "Average 42%" in keys
    assert "Average 72%" in keys.type("m")
    assert "w wound Knife" in keys.type("79")
    keys.type("ww")
    assert game["Knife"].wounds == 2
    keys.type(" \n12")
    assert "2d6 + Marksman 2 - Limp 1 v Average 7" in keys


def test_the_target_changes_by_key_or_by_click(folder):
    scene(folder)("add Guard", "initiative dice 4 9 3")
    keys = folder.keys("test").press("enter")
    assert "Vera acts on Guard" in keys.click("Guard")
    assert "Vera acts (physical)" in keys.type(">")


def test_a_natural_2_opens_a_prompt(folder):
    game = scene(folder)("real everyone")
    keys = folder.keys("test").type("tk72")
    assert "what else goes wrong?" in keys
    keys.type("Drops the knife\n")
    assert game.log[-1] == "Consequence for Knife: Drops the knife"


def test_contests_defences_and_appearances_by_keys(folder):
    scene(folder)("real everyone", "initiative dice 4 9")
    keys = folder.keys("test")
    assert "Vera wins the contest" in keys.type("cs9594")
    assert "Knife defends, and stops Vera" in keys.type("g55")
    assert "wound Knife" not in keys
    assert "Vera's Guild comes into play: 5 v Easy 5" in keys.type("pvg75")


def test_the_board_shows_who_is_where_with_links_and_sight(folder):
    scene(folder, knife='at = "Catwalk"', heading=STAGES)("add Spy hidden at Floor")
    board = [row.split("│")[0].split() for row in folder.keys("test").text.split("\n")[1:7]]
    assert board == [
        ["Stage", "Links", "Sees"],
        ["1", "Yard", "Floor", "Floor"],
        ["Vera"],
        ["2", "Floor", "all", "all"],
        ["3", "Catwalk", "Floor", "Floor"],
        ["Knife"],
    ]


def test_stages_are_edited_in_mid_scene(folder):
    scene(folder, heading=STAGES)
    keys = folder.keys("test").type("s+Roof\n41b").press("escape", "escape")
    assert not keys.shell.page.prompts
    assert "Roof: nobody; leads to Yard and Catwalk; no sight of Floor" in (
        folder.run("show", "test").out
    )


def test_stages_are_edited_in_the_builder_and_people_follow_a_new_name(folder):
    game = scene(folder)
    keys = folder.keys().type("eegYard\n+Loft\n1b").press("escape", "escape")
    keys.type("mk2g2rAttic\n")
    assert (game["Knife"].at, game["Vera"].at) == ("Attic", "Yard")
    assert "no line of sight" in game.refuses("Vera: test 7 on Knife")


def test_the_order_gives_everyones_penalties_beside_the_stages(folder):
    scene(folder, heading=STAGES)(
        "Vera: set wounds 2", "Knife: set wounds 1", "Knife: mark bleeding"
    )
    order, _, log = folder.keys("test").text.partition("───")
    assert "Vera: wounds are now 2." in log
    assert all(words in order for words in ("-2 physical", "-1 mental", "-1 physical", "bleeding"))


def test_the_party_s_move_is_one_line(folder):
    game = scene(folder, knife='side = "party"', heading=STAGES + "pressure = false")
    assert game("party: move Catwalk").log[-1] == "Knife and Vera move to Catwalk."


def test_the_conditions_screen_shows_the_ladder_and_the_net_penalty(folder):
    scene(folder, 'wounds = 2\nconditions = ["bleeding", "disabled eyes"]')
    keys = folder.keys("test").type("iv")
    for held in ("Wounded", "Severely wounded", "Bleeding out", "Disabled"):
        assert f"[x] {held}" in keys
    for absent in ("Mortally wounded", "Unconscious", "Dead"):
        assert f"[ ] {absent}" in keys
    assert "physical -2, mental -1" in keys
    assert "[x] Unconscious" in keys.type("o")
    assert "Vera acquires Scar" in keys.type("T*Scar\nattr, gen\n")


def test_out_of_pressure_enter_runs_the_clock_to_the_next_check(folder):
    game = scene(folder, 'conditions = "bleeding"')("real players")
    keys = folder.keys("test").type("l\n3")
    assert "No pressure, 2:00 gone" in keys
    assert game["Vera"].wounds == 1
    assert "Roll initiative" in keys.type("l")


@pytest.mark.parametrize("start", ["", "\n", "l", "\niv"])
def test_the_demo_opens_and_no_key_has_two_meanings(folder, start):
    shutil.copytree(paths.shipped("saves") / "derp", folder.path, dirs_exist_ok=True)
    assert folder.run("check").status == 0
    shell = folder.keys("warehouse").type(start).shell
    keys = [offer.key for offer in shell.offers(shell.page) if offer.key]
    assert len(keys) == len(set(keys))
