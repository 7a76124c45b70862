"""By keys: casting, the wizard, advancing, the tables and the combatant page."""

import pytest

from derps_tui.games import GAMES
from tests.fantasy.stage import FANTASY, adept, npc, rows, sheet, stage

GAME_KEY = str(list(GAMES).index(FANTASY) + 1)


def tracker(folder, *combatants, **more):
    return stage(folder, *combatants, **more), folder.keys("test")


def test_the_demo_opens_on_a_caster(folder):
    app = folder.keys()
    app.shell.open_demo(FANTASY)
    assert "c cast" in app and "Sleep" in app.press("c")


def test_a_spell_takes_four_keys(folder):
    fight, app = tracker(folder, adept("Charm", "Sleep"), npc("Ann", player=True), npc())
    assert "55%" in app.type("cs1")
    app.type("a")
    assert (fight["Ann"].conditions, fight["Pip"].levels) == (["sleep"], 2)


def test_nothing_with_one_answer_is_asked(folder):
    fight, app = tracker(folder, adept("Hover", levels=1), npc())
    assert "c cast" not in app.type("c").press("space")
    assert fight["Pip"].conditions == ["hover"]


def test_targets_are_ticked_and_unticked(folder):
    friends = [npc(name, player=True) for name in ("Ann", "Bo", "Di")]
    fight, app = tracker(folder, adept("Shroud"), *friends)
    assert "2 of 3" in app.type("c3abad")
    app.press("tab")
    assert [bool(who["conditions"]) for who in fight.combatants] == [False, False, True, True]


def test_a_wall_is_placed_on_the_map(folder):
    fight, app = tracker(folder, adept("Elemental Wall", at="A1"), npc(at="H5"), map={})
    app.type("Pc1B3\nC3\n")
    assert fight.session().fight.map.features[0].hexes == ["B3", "C3", "D3", "E3"]


def test_enchanting(folder):
    fight, app = tracker(folder, adept(weapons=["Staff"], real_dice=True), npc())
    assert "lacks the list" in app.type("E\n2")
    app.type("hhdDtglows\n\n0")
    (made,) = fight.session().fight.combatants[0].enchantments
    assert (made.item, made.levels, made.to_hit, made.damage) == ("Staff", 2, 2, 0)
    assert made.text == "glows"


def test_task_bonuses_are_ticked_on_a_saving_throw(folder):
    fight, app = tracker(folder, npc("Ann", ancestry="Dwarf", player=True))
    assert "[x] poison" in app.type("taa")
    app.type("5")
    assert "+ poison 2" in fight.log[-1]


def test_the_wizard_keeps_the_cost_in_view(folder):
    app = folder.keys().type(f"cn{GAME_KEY}Pip\n8" + "67" + "1")
    assert "Str 6 > 5" in app
    assert "Str 5 > 3" in app.type("2n")
    app.type("2sleep\n\nstaff\nn41\nmule\nrope\n\n")
    made = folder.json("show", "Pip")
    assert (made["strength"], made["levels"], made["spells"]) == (4, 2, ["Sleep"])
    assert (made["ancestry"], made["professions"]) == (["Giant", "Scalykind"], ["Warrior", "Adept"])
    assert made["equipment"] == ["Chalk", "Mule", "50' Rope"]


def test_advancing_shows_what_can_be_afforded(folder):
    sheet(folder, strength=6, vp=5)
    app = folder.keys().type("ca")
    assert all(text in app for text in ("6 VP, 1 short", "4 VP, needs Adept", "5 VP, affordable"))
    app.type("padept\nsleep\n")
    after = folder.json("show", "Pip")
    assert (after["vp"], after["levels"], after["spells"]) == (0, 1, ["Sleep"])


def test_editing_loot_a_companion_and_an_enchantment(folder):
    sheet(folder)
    app = folder.keys().type("ce/equip\nGolden idol\n\n/compan\nwolf\n/compan\ns6\n")
    app.press("escape").type("/enchant\nRing\ne2\n")
    after = folder.json("show", "Pip")
    assert after["equipment"] == [{"name": "Golden idol"}]
    assert (after["companion"]["name"], after["companion"]["strength"]) == ("Wolf", 6)
    assert after["enchantments"] == [{"item": "Ring", "defense": 2}]


def tables(folder):
    keys = folder.keys().press("b")
    return keys if "Dungeon Fantasy tables" in keys else keys.type(GAME_KEY)


def test_a_spell_is_worked_out_for_the_level_chosen(folder):
    app = tables(folder).type("elemental")
    assert "L x 40 feet" in app
    assert "12 hexes (120 feet)" in app.press("right", "right", "right")
    assert "30 minutes" in app


def test_sorting_by_key_and_by_click(folder):
    app = tables(folder).press("tab", "ctrl+o", "r", "ctrl+o", "r")
    assert app.text.index("Bow") < app.text.index("Spear") < app.text.index("Whip")
    app.click("To hit")
    assert app.text.index("Club") < app.text.index("Bow") < app.text.index("Zweihander")


def test_a_rolled_row_is_given_with_one_key_and_can_be_taken_back(folder):
    sheet(folder)
    app = tables(folder).press("tab", "tab", "tab", "ctrl+r")
    rolled = app.shell.notice[0]
    app.press("enter")
    (item,) = folder.json("show", "Pip")["equipment"]
    assert rolled == f"Rolled on Equipment: {item}."
    app.press("ctrl+y")
    assert folder.json("show", "Pip")["equipment"] == []


def test_giving_asks_whom_once_and_refuses_what_is_illegal(folder):
    sheet(folder), sheet(folder, "Ann")
    app = tables(folder).type("sword\np")
    assert "already has Sword" in app.press("enter")
    assert "needs the profession Adept" in app.press("ctrl+u").type("sleep\n")
    assert [folder.json("show", name)["weapons"] for name in ("Pip", "Ann")] == [["Sword"], []]


@pytest.mark.parametrize("game", ["derps", FANTASY])
def test_the_bestiary_is_searched_in_mid_fight(folder, game):
    fight, app = tracker(folder, npc(), game=game)
    app.type("+tusks\n2")
    assert fight.names == ["Brute", "Boar 1", "Boar 2"]


def test_the_bestiary_is_searched_in_the_builder(folder):
    fight = stage(folder, npc())
    folder.keys().type("eeafiery\n1")
    assert fight.names == ["Brute", "Dragon"]


def test_a_combatant_saved_to_the_bestiary_comes_back_whole(folder):
    keys = {"ancestry": "Scalykind", "speed": 1, "armor": [{"name": "Hide", "defense": 2}]}
    witch = adept("Sleep", name="Witch", player=False, professions=["Adept", "Monk"], **keys)
    fight, app = tracker(folder, witch)
    app.type("iwB\n").type("m9\n").type("B\n").type("BCrone\n")
    assert [row[:3] for row in rows(folder, "bestiary")[-2:]] == [
        ["Witch", "9", "a pack"],
        ["Crone", "9", "a pack"],
    ]
    old, new = fight("add Crone").session().fight.combatants
    for field in ("weapons", "armor", "bonuses", "spells", "max_levels", "two_blows"):
        assert getattr(new, field) == getattr(old, field)


def test_saving_to_a_broken_bestiary_leaves_it_alone(folder):
    path = folder.write(f"packs/bestiary-{FANTASY}.toml", f'game = "{FANTASY}"\ncreatures = 3\n')
    before = path.read_bytes()
    assert "must be a table" in tracker(folder, npc())[1].type("ibB\n")
    assert path.read_bytes() == before


@pytest.mark.parametrize("game", ["derps", FANTASY])
def test_a_promoted_combatant_earns_on_the_new_sheet(folder, game):
    fight, app = tracker(folder, {"from": "Wolf", "player": True}, npc(), game=game)
    app.type("iwPFang\n")
    fight("end winner party")
    made = folder.json("show", "Fang")
    assert (made["vp"], made["strength"], made["speed_multiplier"]) == (1, 4, 2)


@pytest.mark.parametrize("game", list(GAMES))
def test_every_game_can_promote_and_those_with_a_bestiary_can_save(folder, game):
    folder.fight(f'game = "{game}"')("add Stranger")
    app = folder.keys("test").type("isP\n")
    assert folder.json("show", "Stranger")["game"] == game
    if "bestiary" in app:
        assert "is in the bestiary" in app.type("B\n")
    assert folder.json("check")["problems"] == []


@pytest.mark.parametrize(("typed", "money"), [("+20", 30), ("-4", 6), ("7", 7), ("", 10)])
def test_the_purse_takes_an_amount_or_a_change(folder, typed, money):
    sheet(folder, money=10)
    tracker(folder, {"character": "Pip"}, npc())[1].type(f"ip${typed}\n")
    assert folder.json("show", "Pip")["money"] == money


def test_a_dead_companion_is_shown_and_can_be_revived(folder):
    sheet(folder, companion={"name": "Fang", "strength": 3, "dead": True})
    app = folder.keys().type("ce/compan")
    assert "Fang (dead)" in app
    app.type("\nr")
    assert stage(folder, {"character": "Pip"}).names == ["Pip", "Fang"]
