"""What a character owns, between a fight and their sheet."""

import pytest

from tests.fantasy.stage import FANTASY, adept, npc, sheet, stage

PIP = {"character": "Pip"}
EITHER_GAME = pytest.mark.parametrize("game", ["derps", FANTASY])


def owns(folder, field, name="Pip"):
    return folder.json("show", name)[field]


def test_the_purse_is_adjusted_at_once_and_never_overdrawn(folder):
    sheet(folder, money=5)
    fight = stage(folder, PIP)("set money +20", "set money -8")
    assert owns(folder, "money") == 17
    fight.refuses("set money -18")
    fight("undo", "undo")
    assert owns(folder, "money") == 5


@EITHER_GAME
def test_gear_reaches_the_sheet_and_spare_armour_stays(folder, game):
    sheet(folder, game=game, weapons=["Club", "Club"], armor=["Leather", "Chainmail"])
    fight = stage(folder, PIP, npc(), game=game)("set weapon Sword", "drop Club", "set armor none")
    assert (owns(folder, "weapons"), owns(folder, "armor")) == (["Club", "Sword"], ["Leather"])
    fight("attack Brute dice 1 10")
    assert any("Sword" in line for line in fight.log[-2:])
    fight("undo", "undo", "undo", "undo")
    assert owns(folder, "weapons") == ["Club", "Club"]
    assert owns(folder, "belongings") == {"Club": 2, "Leather": 1, "Chainmail": 1}


@EITHER_GAME
def test_a_packs_weapon_outlives_the_pack_and_an_undone_drop(folder, game):
    pack = folder.write(
        "packs/arms.toml", f'game = "{game}"\nweapons = [{{ name = "Pike", damage = 4 }}]'
    )
    sheet(folder, game=game)
    fight = stage(folder, PIP, npc(), game=game)("set weapon Pike")
    pack.unlink()
    for copy in folder.path.glob("trash/last-good-packs/*"):
        copy.unlink()
    fight("drop Pike", "undo")
    assert "Pike: +0 to hit, 4 damage" in folder.run("show", "Pip").out


def test_natural_weapons_are_not_owned(folder):
    perk = '{ weapons = [{ name = "Horn" }] }'
    folder.write(
        "packs/a.toml", f'game = "{FANTASY}"\nancestries = [{{ name = "Ox", primary = {perk} }}]'
    )
    sheet(folder, ancestry="Ox")
    stage(folder, PIP, npc())("set weapon Mace", "drop Horn", "end")
    assert owns(folder, "weapons") == ["Mace"]


def test_a_core_sheet_keeps_its_spelling_and_can_read_what_it_gains(folder):
    sheet(folder, game="derps", weapons=["2-hand Sword"], armor=["Plate Mail"])
    stage(folder, PIP, npc())("set weapon Zweihander", "set weapon Mace", "set armor none")
    shown = folder.run("show", "Pip").out
    assert "2-hand Sword" in shown and "Mace: +1 to hit, 2 damage" in shown
    assert "Plate" not in shown and "Zweihander" not in shown


def test_an_edit_reaches_the_fight_and_spent_levels_stay_spent(folder):
    magic = {"professions": ["Adept"], "spells": ["Bend Fate", "Shroud"]}
    sheet(folder, levels=2, **magic)
    fight = stage(folder, PIP, npc())("cast Shroud", "pass")
    ring = {"item": "Ring", "to_hit": 3}
    sheet(
        folder,
        levels=4,
        weapons=["Sword"],
        enchantments=[ring],
        id=fight.session().fight.combatants[0].sheet_id,
        **magic,
    )
    fight("attack Brute with Sword dice 1 1")
    assert fight.last.totals[0] == 1 + 5 + 1 + 3
    assert (fight["Pip"].levels, fight["Pip"].max_levels) == (3, 4)


def test_enchanted_armour_guards_only_while_it_is_worn(folder):
    sheet(folder, strength=3, armor=["Leather"], enchantments=[{"item": "Leather", "defense": 2}])
    fight = stage(folder, PIP, npc())("Pip: set armor none", "attack Pip dice 1 10")
    assert fight.last.totals[1] == 10 + 3


def test_a_win_at_the_most_vp_does_not_overflow(folder):
    sheet(folder, vp=1_000_000)
    stage(folder, PIP, npc())("damage 9 to Brute", "end")
    assert owns(folder, "vp") == 1_000_000


def test_an_ally_with_a_sheet_earns_a_point(folder):
    sheet(folder)
    stage(folder, PIP | {"player": False, "side": "party"}, npc())("damage 9 to Brute", "end")
    assert owns(folder, "vp") == 1


def test_a_dead_companion_stays_dead_until_that_is_undone(folder):
    sheet(folder, professions=["Ranger"], companion="Hawk")
    fight = stage(folder, PIP, npc())("damage 9 to Hawk", "end")
    assert owns(folder, "companion")["dead"]
    assert folder.fight(folder.read("encounters/test.toml"), "next").names == ["Pip", "Brute"]
    fight("undo")
    assert not owns(folder, "companion").get("dead")


def test_players_read_only_the_totals_of_an_npcs_spell(folder):
    witch = adept("Charm", name="Witch", strength=731, player=False, armor=["Chainmail"])
    stage(folder, witch, npc("Ann", player=True))("cast Charm level 2 on Ann dice 5 5")
    assert folder.json("show", "test", "--players")["log"][-3:] == [
        "Witch casts a spell.",
        "Witch hits Ann: 736 v 11",
        "Ann: charm.",
    ]
