"""Casting, each spell's effect, and enchanting."""

import pytest
from icepool import d10

from tests.fantasy.stage import adept, npc, sheet, stage
from tests.fantasy.test_tables import SPELLS

FIELD = {"width": 12, "height": 9}


def features(fight):
    return [(f.name, f.hexes, f.blocks) for f in fight.session().fight.map.features]


@pytest.mark.parametrize(
    ("caster", "target", "how", "totals"),
    [
        ({}, {"armor": ["Plate"]}, "", [10, 9]),
        ({"armor": ["Plate", "Shield"]}, {}, "", [10, 13]),
        ({"armor": [{"name": "Hide", "defense": 2, "worn": "natural"}]}, {}, "", [10, 9]),
        ({"ancestry": "Elfin"}, {"ancestry": "Hobblit"}, "range 3", [9, 10]),
        ({"ancestry": "Dwarf"}, {"ancestry": ["Goblin", "Hobblit"]}, "plus 2", [12, 11]),
        ({}, {"ancestry": "Giant"}, "range 2", [10, 8]),
    ],
)
def test_the_roll(folder, caster, target, how, totals):
    fight = stage(folder, adept("Charm", **caster), npc(**target))
    chance = (d10 + totals[0] > d10 + totals[1]).probability(True)
    assert fight(f"odds cast Charm on Brute {how}").last.chance == pytest.approx(float(chance))
    fight(f"cast Charm on Brute {how} dice 5 5")
    hit = totals[0] > totals[1]
    assert (fight.last.totals, fight.last.outcome) == (totals, "hit" if hit else "miss")
    assert (fight["Brute"].conditions, fight["Pip"].levels) == (["charm"] * hit, 2)
    assert fight["Pip"].conditions == []


def test_each_foe_is_rolled_for_and_no_ally_is(folder):
    fight = stage(folder, adept("Pacify"), npc("Ann", player=True), npc(count=2))
    fight("odds cast Pacify level 2 on Brute 1, Brute 2")
    assert fight.last.chance == pytest.approx(1 - 0.45**2)
    fight("cast Pacify level 3 on Brute 1, Ann, Brute 2 dice 1 9 9 1")
    assert (fight.last.outcome, fight.last.totals) == ("hit", [6, 13])
    assert [who["conditions"] for who in fight.combatants] == [[], ["pacify"], [], ["pacify"]]


@pytest.mark.parametrize(
    ("line", "reason", "overrulable"),
    [
        ("cast Charm on Brute 1", "does not know Charm", True),
        ("cast Sleep level 4 on Brute 1", "3 Levels left", True),
        ("cast Sleep on Brute 1, Brute 2", "takes 1 creature", True),
        ("cast Hypnotize level 2 on Brute 1, Brute 2", "takes 1 creature", True),
        ("cast Hover on Brute 1", "takes no creature", True),
        ("cast Sleep on Brute 1 range 5", "reaches 4", True),
        ("Brute 1: cast Sleep on Pip", "Pip's turn", True),
        ("cast Sleep", "Say whom", False),
        ("cast Sleep level 0 on Brute 1", "from 1", False),
        ("cast Sleep level 2 on Brute 1, Brute 1", "once", False),
        ("cast Slep on Brute 1", "did you mean Sleep", False),
        ("cast Hover at B2", "nothing on the map", False),
        ("cast Pit at B2", "no map", False),
        ("cast Hover dice 3", "Too many dice", False),
    ],
)
def test_refusals(folder, line, reason, overrulable):
    fight = stage(folder, adept("Sleep", "Hypnotize", "Hover", "Pit"), npc(count=2))
    assert reason in fight.refuses(line)
    if overrulable:
        assert any("overrules" in said for said in fight(f"{line} anyway").log)
    else:
        fight.refuses(f"{line} anyway")


def test_a_huge_level_is_refused_not_waited_for(folder):
    fight = stage(folder, adept("Bend Fate", "Raise Dead", levels=10**6), npc())
    assert "1,000" in fight.refuses("cast Bend Fate level 1000000")
    assert "1,000" in fight.refuses("cast Raise Dead level 1000000")


def test_every_spell_leaves_its_condition_and_undo_takes_it_all_back(folder):
    fight = stage(folder, adept(*SPELLS), npc("Ann", player=True), npc())
    before = fight.state
    for name, (_, targets) in SPELLS.items():
        after = fight(f"cast {name} level 2" + " on Ann" * bool(targets)).combatants
        assert after[bool(targets)]["conditions"] == [name.lower()]
        assert after[0]["levels"] == 1
        assert fight("undo").state == before


@pytest.mark.parametrize(("spell", "minutes"), [("Hover", 20), ("Manse", 24 * 60)])
def test_durations(folder, spell, minutes):
    fight = stage(folder, adept(spell), npc())(f"cast {spell} level 2")
    assert fight(f"wait {minutes - 1} minutes")["Pip"].conditions == [spell.lower()]
    assert fight("wait 1 minute")["Pip"].conditions == []


def test_push_pull_lasts_one_round(folder):
    assert stage(folder, adept("Push Pull"), npc())("cast push", "pass")["Pip"].conditions == []


def test_recasting_never_shortens(folder):
    fight = stage(folder, adept("Hover"), npc())("cast Hover level 2", "pass", "cast Hover")
    assert fight("wait 15 minutes")["Pip"].conditions == ["hover"]


def test_levels_come_back_after_the_fight(folder):
    assert stage(folder, adept("Hover"), npc())("cast Hover level 3", "end")["Pip"].levels == 3


def test_a_sleeper_takes_no_turns_until_hurt_or_woken(folder):
    fight = stage(folder, adept("Sleep"), npc(count=3))
    fight("cast Sleep level 2 on Brute 1, Brute 2 dice 9 1 9 1")
    assert fight.order == ["Brute 3"]
    assert (fight["Brute 1"].state, fight["Brute 1"].strength) == ("up", 4)
    assert fight("Brute 1: damage 1", "wake Brute 2").order == ["Brute 2", "Brute 1"]


def test_bend_fate_feeds_every_kind_of_roll(folder):
    other = adept("Charm", name="Witch", strength=4, player=False)
    fight = stage(folder, adept("Bend Fate", "Sleep", levels=7), other)
    assert fight("cast Bend Fate level 4 dice 8 1 4 6 2")["Pip"].fate == [1, 2, 4, 6, 8]
    assert "pick" in fight.refuses("cast Charm on Pip dice 1 3")
    assert fight("cast Charm on Pip dice 1 4").last.totals == [5, 9]
    assert fight("cast Sleep on Witch dice 1 9", "pass")["Pip"].fate == [2, 6, 8]
    assert fight("enchant Ring level 1 dice ? 1", "pass").session().fight.combatants[0].fate == [
        2,
        6,
    ]
    assert fight("test easy dice 2 1").last.totals == [7, 4]
    assert fight("attack Witch dice ? 10").last.totals == [13, 14]
    assert fight["Pip"].conditions == []


def test_bend_fate_recast_adds_fresh_dice_and_they_end_with_the_spell(folder):
    fight = stage(folder, adept("Bend Fate"), npc())
    fight("cast Bend Fate dice 3 4", "pass", "cast Bend Fate dice 9 0")
    assert fight["Pip"].fate == [3, 4, 9, 10]
    assert fight("wait 10 minutes")["Pip"].fate == []


def test_the_players_do_not_see_an_npcs_stored_dice(folder):
    stage(folder, adept("Bend Fate", player=False), npc())("cast Bend Fate dice 3 8")
    assert "3 and 8" in folder.run("show", "test").out
    assert "8" not in folder.run("show", "test", "--players").out


def test_shroud_ends_on_moving(folder):
    fight = stage(folder, adept("Shroud", at="A1"), npc(at="L9"), map=FIELD)
    assert "moves before" in fight("pass").refuses("cast Shroud")
    fight("pass", "cast Shroud", "pass", "pass all", "pass all", "pass")
    assert fight["Pip"].conditions == ["shroud"]
    assert fight("move B1")["Pip"].conditions == []


def test_miniaturize_takes_the_caster_too_and_works_by_touch(folder):
    friends = [npc(name, player=True, at=at) for name, at in (("Ann", "A1"), ("Bo", "B1"))]
    fight = stage(folder, adept("Miniaturize", at="A1"), *friends, map=FIELD)("pass all")
    assert "touch" in fight.refuses("cast Miniaturize on Bo")
    fight("cast Miniaturize on Ann")
    assert [bool(who["conditions"]) for who in fight.combatants] == [True, True, False]


def test_skeletons_rise_beside_the_caster_and_go_with_the_spell(folder):
    fight = stage(folder, adept("Raise Dead", at="C3"), npc(at="L9"), map=FIELD)
    risen = fight("pass all", "cast Raise Dead level 3").combatants[2:]
    assert [who["name"] for who in risen] == ["Skeleton 1", "Skeleton 2", "Skeleton 3"]
    assert {(who["side"], who["player"], who["strength"]) for who in risen} == {("party", False, 3)}
    assert {who["at"] for who in risen} <= {"C3", "B3", "D3", "B2", "C2", "B4", "C4"}
    assert "Skeleton 1" in fight.order
    assert {who["state"] for who in fight("wait 30 minutes").combatants[2:]} == {"dead"}


def test_shuffle_moves_everyone_that_it_hits(folder):
    foes = [npc(name, at=at) for name, at in (("X", "B1"), ("Y", "C1"), ("Z", "D1"))]
    fight = stage(folder, adept("Shuffle", levels=4, at="A1"), *foes, map=FIELD)
    fight("pass all", "cast Shuffle level 4 on Pip, X, Y, Z dice 9 1 9 1 1 9")
    places = [who["at"] for who in fight.combatants]
    assert places in (["B1", "C1", "A1", "D1"], ["C1", "A1", "B1", "D1"])


def test_a_spell_that_hits_earns_a_retreat(folder):
    fight = stage(folder, adept("Charm", at="A1"), npc(at="A1"), map=FIELD)
    assert fight("cast Charm on Brute dice 9 1", "pass", "move C1")["Pip"].at == "C1"


def test_a_wall_is_four_hexes_a_level_blocks_and_ends(folder):
    caster, foe = adept("Elemental Wall", at="A2"), npc(strength=2, at="A4")
    fight = stage(folder, caster, foe, map=FIELD)("pass all")
    assert "reaches 4" in fight.refuses("cast Elemental Wall at F3")
    fight("cast Elemental Wall level 2 at A3 toward C3", "pass")
    assert features(fight) == [("Elemental Wall", [f"{column}3" for column in "ABCDEFGH"], True)]
    fight.refuses("move A2")
    assert features(fight("wait 20 minutes")) == []
    assert fight("move A2")["Brute"].at == "A2"


def test_a_wall_leaves_gaps_for_people_and_can_be_dismissed(folder):
    fight = stage(folder, adept("Elemental Wall", at="A1"), npc(at="K1"), map=FIELD)
    fight("Pip: set at H1", "pass all", "cast Elemental Wall level 2 at J1 toward K1")
    assert features(fight)[0][1] == ["J1", "L1"]
    assert features(fight("Pip: unmark elemental wall")) == []


def test_a_pit_is_one_hex_and_opens_towards_the_foe_unless_placed(folder):
    fight = stage(folder, adept("Pit", at="A1"), npc(at="D1"), map=FIELD)("pass all")
    assert features(fight("cast Pit level 2")) == [("Pit", ["B1"], False)]
    assert "10 feet deep" in " ".join(fight.log)
    assert "under Brute" in fight("undo", "cast Pit at D1").log[-1]


def enchanter(folder, *others, **keys):
    sheet(folder, professions=["Adept"], levels=3, spells=["Charm"], weapons=["Staff"], **keys)
    return stage(folder, {"character": "Pip"}, *others, npc())


def test_an_enchantment_works_at_once_and_in_later_fights(folder):
    fight = enchanter(folder, armor=["Leather"])
    fight("enchant staff level 2 to_hit 2 damage 1 as hums on stormy days dice 3 5")
    assert (fight.last.totals, fight["Pip"].max_levels) == ([8, 7], 1)
    assert fight("pass", "attack Brute dice 5 1").last.totals[0] == 12
    fight("end")
    after = folder.json("show", "Pip")
    kept = {"item": "Staff", "text": "hums on stormy days", "levels": 2, "to_hit": 2, "damage": 1}
    assert (after["levels"], after["enchantments"]) == (1, [kept])
    assert "Staff: +2 to hit, 3 damage" in folder.run("show", "Pip").out
    again = folder.json("play", "test", "--restart", stdin="attack Brute with open dice 5 1")
    assert again["last"]["totals"][0] == 12  # Open Hand's own +2, and no more


def test_undoing_an_enchantment_takes_it_off_the_sheet(folder):
    fight = enchanter(folder)("enchant Ring level 1 dice 9 1")
    assert folder.json("show", "Pip")["levels"] == 2
    fight("undo")
    after = folder.json("show", "Pip")
    assert (after["levels"], after["enchantments"]) == (3, [])


def test_the_same_enchantment_twice_is_kept_twice_and_stops_no_spell(folder):
    fight = enchanter(folder, adept("Charm", name="Witch", strength=4, player=False))
    fight(*["enchant Ring level 1 defense 1 dice 9 1", "pass all"] * 2, "pass")
    assert fight("cast Charm on Pip dice 1 5").last.totals[1] == 10
    assert fight("attack Pip dice 1 5").last.totals[1] == 12
    fight("end")
    assert len(folder.json("show", "Pip")["enchantments"]) == 2


def test_a_friends_item_can_be_enchanted(folder):
    sheet(folder, "Ann", 3, weapons=["Sword"])
    enchanter(folder, {"character": "Ann"})("enchant Sword level 1 held_by Ann dice 9 1", "end")
    assert folder.json("show", "Ann")["enchantments"] == [{"item": "Sword", "levels": 1}]
    assert folder.json("show", "Pip")["levels"] == 2


@pytest.mark.parametrize(("recharges", "levels"), [("false", 1), ("true", 3)])
def test_a_failed_enchantment(folder, recharges, levels):
    folder.write("campaign.toml", f"house_rules.failed_enchantment_recharges = {recharges}")
    fight = enchanter(folder)("enchant Staff level 2 dice 1 5")
    assert (fight.last.outcome, fight["Pip"].levels) == ("failure", 1)
    fight("end")
    after = folder.json("show", "Pip")
    assert (after["levels"], after["enchantments"]) == (levels, [])


def test_each_castings_skeletons_keep_their_own_time(folder):
    fight = stage(folder, adept("Raise Dead"), npc())
    fight("cast Raise Dead", "wait 9 minutes", "pass all", "cast Raise Dead", "wait 5 minutes")
    assert [who["state"] for who in fight.combatants[2:]] == ["dead", "up"]
