"""What ancestries and professions do in a fight."""

import pytest

from tests.fantasy.stage import npc, sheet, stage


def hero(**keys):
    return npc("Ann", 5, player=True, **keys)


@pytest.mark.parametrize(
    ("keys", "how", "to_hit", "damage"),
    [
        ({"ancestry": "Dwarf", "professions": ["Warrior"], "weapons": ["Spear"]}, "", 3, 2),
        ({"ancestry": "Dwarf", "professions": ["Warrior"], "weapons": ["Spear"]}, "range 1", 1, 2),
        ({"ancestry": "Elfin", "professions": ["Ranger"], "weapons": ["Spear"]}, "", 1, 2),
        ({"ancestry": "Elfin", "professions": ["Ranger"], "weapons": ["Spear"]}, "range 3", 2, 2),
        ({"ancestry": "Giant", "professions": ["Acolyte"], "weapons": ["Mace"]}, "", 1, 4),
        ({"professions": ["Acolyte"], "weapons": ["Club"], "armor": ["Plate"]}, "", -1, 2),
        ({"professions": ["Archaeologist"], "weapons": ["Sword"]}, "", 1, 2),
        ({"professions": ["Archaeologist"], "ancestry": "Ribbit"}, "range 2", 2, 2),
        ({"professions": ["Warrior"], "ancestry": ["Human", "Scalykind"]}, "", 3, 2),
        ({"ancestry": "Scalykind", "weapons": ["Dagger"]}, "", 1, 1),
        ({"ancestry": "Goblin", "weapons": ["Dagger"]}, "", 1, 1),
        ({"ancestry": ["Giant", "Goblin"], "weapons": ["Sword"]}, "", 1, 2),
        ({"professions": ["Warrior"]}, "", 3, 1),
    ],
)
def test_attacks(folder, keys, how, to_hit, damage):
    fight = stage(folder, hero(**keys), npc(strength=5))(f"attack Brute {how} dice 9 1")
    assert fight.last.totals == [14 + to_hit, 6]
    assert fight["Brute"].strength == 5 - damage


def test_damage_can_be_zero_by_house_rule(folder):
    folder.write("campaign.toml", "house_rules.damage_can_be_zero = true")
    assert (
        stage(folder, hero(ancestry="Goblin"), npc())("attack Brute dice 9 1")["Brute"].strength
        == 4
    )


@pytest.mark.parametrize(
    ("keys", "defence"),
    [
        ({"armor": ["Leather", "Chainmail", "Shield", "Helmet"]}, 4),
        ({"ancestry": "Goblin"}, 1),
        ({"ancestry": "Giant"}, -1),
        ({"ancestry": "Hobblit"}, 0),
    ],
)
def test_defence(folder, keys, defence):
    assert stage(folder, hero(), npc(**keys))("attack Brute dice 1 5").last.totals[1] == 9 + defence


def test_task_bonuses_count_only_when_ticked_and_stack(folder):
    keys = {"ancestry": ["Owlin", "Elfin"], "professions": ["Thief", "Occultist"]}
    fight = stage(folder, hero(**keys))
    ticks = {"": 0, "using stealth, sneaking": 3, "using muscle": -2, "using lore": 2}
    for using, bonus in ticks.items():
        assert fight(f"test easy {using} dice 5 5").last.totals == [10 + bonus, 8]
    fight.refuses("test easy using poison")


def test_a_monk_strikes_twice_and_the_second_blow_sees_the_first(folder):
    fight = stage(folder, hero(professions=["Monk"]), npc())("attack Brute dice 5 5")
    assert (fight.turn, fight.last.totals) == ("Ann", [12, 9])
    assert fight("attack Brute dice 5 5").last.totals == [12, 8]
    assert fight.turn == "Brute"


def test_a_monks_bite_is_one_attack(folder):
    fight = stage(folder, hero(professions=["Monk"], ancestry="Scalykind"), npc())
    assert fight("attack Brute with Bite dice 1 9").turn == "Brute"


def test_a_monk_walks_out_of_a_pin_with_speed_and_keeps_the_action(folder):
    monk = hero(professions=["Monk"], ancestry="Hobblit", at="A1")
    fight = stage(folder, monk, npc(strength=6, at="A1"), map={"width": 20, "height": 2})
    fight.refuses("move R1")
    assert fight("move I1", "pass").order == ["Brute", "Ann"]


def test_a_companion_joins_as_an_ally_and_earns_nothing(folder):
    sheet(folder, professions=["Ranger"], companion="Wolf")
    fight = stage(folder, {"character": "Pip"}, npc())
    assert (fight["Wolf"].side, fight["Wolf"].player, fight["Wolf"].strength) == ("party", False, 4)
    fight("end winner party")
    assert folder.json("show", "Pip")["vp"] == 1
    assert 'companion = "Wolf"' in folder.read("characters/pip.toml")


def test_a_companion_comes_with_a_ranger_added_later(folder):
    sheet(folder, professions=["Ranger"], companion={"name": "Burr", "strength": 2})
    fight = stage(folder, npc(), map={})("add Pip")
    assert fight.names == ["Brute", "Pip", "Burr"] and fight["Burr"].at


def test_core_characters_join_with_the_expansions_gear(folder):
    sheet(folder, "Ann", game="derps", weapons=["Club"])
    sheet(folder, "Bo", 3, game="derps")
    fight = stage(folder, {"character": "Ann"}, npc())("add Bo", "attack Brute dice 9 1")
    assert (fight.last.totals, fight["Brute"].strength) == ([14, 5], 2)
    fight("Bo: set money 3", "end winner party")
    assert folder.json("show", "Bo")["money"] == 3
    assert [folder.json("show", name)["vp"] for name in ("Ann", "Bo")] == [1, 1]
