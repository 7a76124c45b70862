"""Coins and things changing hands, by line and by key."""

from collections import Counter
from random import Random

import pytest

from derps_tui.core.actions import overreach
from derps_tui.core.changes import applied, difference, shortfall
from derps_tui.core.errors import Refusal
from derps_tui.core.language import parse
from derps_tui.core.log import Viewer
from derps_tui.core.view import publish
from tests.fantasy.stage import FANTASY, npc, sheet, stage, tracking
from tests.helpers import Adventure

EITHER_GAME = pytest.mark.parametrize("game", ["derps", FANTASY])
ANN, BO = {"character": "Ann"}, {"character": "Bo"}
KIT = """game = "derps"
equipment = [{ name = "Potion", heals = 2, price = 25 }]
prices = { Rations = 2, Sword = 30, Lodging = 5 }"""


def rations(count):
    return {"name": "Rations", "count": count}


def party(folder, game=FANTASY, **bo):
    folder.write("packs/kit.toml", KIT)
    sheet(folder, "Ann", 6, game, money=40, weapons=["Sword"], equipment=[rations(5)])
    sheet(folder, "Bo", 5, game, money=100, **bo)
    return Adventure(folder)


def owns(folder, name):
    shown = folder.json("show", name)
    return shown["money"], shown["belongings"]


def test_a_stack_changes_by_count_whatever_has_happened_to_it():
    ate_two = difference({"kit": [rations(5)]}, {"kit": [rations(3)]})
    assert applied(ate_two, {"kit": [rations(9)]}, {}) == {"kit": [rations(7)]}
    assert applied(ate_two.reversed(), {"kit": ["Rations"]}, {}) == {"kit": [rations(3)]}
    assert applied(ate_two.reversed(), {"kit": []}, {}) == {"kit": [rations(2)]}
    assert shortfall(ate_two, {"kit": ["Rations"]}, {})
    assert ate_two.in_words() == ["loses Rations x2"]


@EITHER_GAME
def test_a_sheet_stays_tidy(folder, game):
    party(folder, game)("Bo: get 2 Potions", "Bo: get Potion", "Bo: get 2 Sword", "Bo: drop Sword")
    assert 'equipment = [{name = "Potion", count = 3}]' in folder.read("characters/bo.toml")
    assert folder.json("show", "Bo")["weapons"] == ["Sword"]


def test_a_stack_of_weapons_has_the_tables_figures(folder):
    party(folder)("Bo: get 3 Spears")
    assert "Spear x3: +1 to hit, 2 damage" in folder.run("show", "Bo").out


@pytest.mark.parametrize(
    ("profession", "line", "left"),
    [
        ("Merchant", "buy 3 Potion", 100 - 68),
        ("Merchant", "buy Lodging for 20 at inn", 80),
        ("Entertainer", "buy Lodging at inn", 97),
        ("Entertainer", "buy Lodging", 95),
        ("Thief", "buy 2 Sword for 11", 89),
    ],
)
def test_discounts_are_rounded_down(folder, profession, line, left):
    assert party(folder, professions=[profession])(f"Bo: {line}")["Bo"].money == left


def test_names(folder):
    game = party(folder)("Bo: get 50' Rope", "Bo: get 2 rope", 'Bo: get "Swrod"', "Bo: get Idol")
    assert game["Bo"].belongings == {"50' Rope": 3, "Swrod": 1, "Idol": 1}
    assert "did you mean Crowbar?" in game.refuses("Bo: get Crowbra")
    assert "how many" in game.refuses("Bo: get coins")
    for line in ["pay 101", "give 101 coins to Ann", "give Idol to Bo", "sell Idol", "use 2 Idol"]:
        game.refuses(f"Bo: {line}")
    assert owns(folder, "Bo") == (100, game["Bo"].belongings)


def test_an_invented_weapon_keeps_its_figures_in_other_hands(folder):
    party(folder)("Ann: get Moonblade damage 3 to_hit 2 as hums", "Ann: give moon to Bo")
    assert "Moonblade: +2 to hit, 3 damage" in folder.run("show", "Bo").out


def test_an_enchantment_goes_with_the_last_of_its_kind(folder):
    magic = [{"item": "Mace", "to_hit": 3}, {"item": "Ring", "defense": 1}]
    game = party(folder, weapons=["Mace", "Mace"], enchantments=magic)("Bo: give Mace to Ann")
    assert folder.json("show", "Ann")["enchantments"] == []
    game("Bo: give Mace to Ann", "Bo: give Ring to Ann")
    assert folder.json("show", "Ann")["enchantments"] == magic
    assert folder.json("show", "Bo")["enchantments"] == []
    game("add Orc", "fight", "Ann: attack Orc with Mace dice 1 10 anyway")
    assert game.last.totals[0] == 1 + 6 + 1 + 3


def test_using_is_the_action_and_giving_is_not(folder):
    party(folder, equipment=["Potion"])
    fight = stage(folder, ANN, BO, npc(strength=2))("Ann: give Rations to Bo", "damage 3 to Bo")
    assert fight.turn == "Ann"
    fight.refuses("Bo: use Potion")
    fight("Bo: give Potion to Ann", "use Potion on Bo")
    assert (fight["Bo"].strength, fight.turn) == (4, "Bo")


@EITHER_GAME
def test_bodies_are_not_loot_and_the_woken_can_be_looted(folder, game):
    party(folder, game)
    foes = {"from": "Bear"}, npc(money=7, armor=["Leather"])
    fight = stage(folder, ANN, BO, *foes, game=game)("add Thug strength 2 with Club")
    fight("Bear: set state dead", "damage 3 to Brute", "Thug: surrender", "end")
    fight("Bo: loot all split")
    assert (owns(folder, "Ann")[0], owns(folder, "Bo")) == (44, (103, {"Leather": 1, "Club": 1}))


def test_a_newcomer_has_what_the_looted_of_its_kind_began_with(folder):
    party(folder)
    fight = stage(folder, ANN, npc(money=7, weapons=["Club"]))
    fight("damage 4 to Brute", "Ann: loot Brute", "add Brute")
    assert (fight["Brute 2"].money, fight["Brute 2"].belongings) == (7, {"Club": 1})


def test_a_gift_that_has_been_sold_elsewhere_cannot_be_undone(folder):
    game = party(folder)("Ann: give Sword to Bo")
    stage(folder, BO, npc())("Bo: sell Sword for 9")
    assert "no longer has Sword" in game.refuses("undo")


def wealth(folder, fight):
    """All that there is, on the sheets and on the one NPC."""
    total = Counter()
    for money, things in [*(owns(folder, name) for name in ("Ann", "Bo", "Cy"))]:
        total += Counter(things) + Counter(coins=money)
    return total + Counter(fight["Brute"].belongings) + Counter(coins=fight["Brute"].money)


@EITHER_GAME
@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_made_or_lost_across_two_scenes(folder, game, seed):
    adventure, random = party(folder, game, equipment=["Potion", "Potion"]), Random(seed)
    sheet(folder, "Cy", 4, game)
    foe = npc(money=23, weapons=["Sword"], equipment=[rations(4)], state="dead")
    fight = stage(folder, ANN, BO, {"character": "Cy"}, foe, game=game)
    start, done = wealth(folder, fight), 0
    for _ in range(70):
        scene = random.choice([adventure, fight])
        one, other = random.sample(["Ann", "Bo", "Cy"], 2)
        other = "Brute" if scene is fight and random.random() < 0.2 else other
        thing = random.choice(["Rations", "2 Rations", "Sword", "Potion", "7 coins"])
        lines = [f"{one}: give {thing} to {other}"] * 5 + ["undo"] * 3 + ["redo"]
        lines += [f"{one}: split {random.randint(1, 20)}", f"{one}: loot Brute split"]
        try:
            scene(line := random.choice(lines))
            done += 1
        except Refusal:
            continue
        assert wealth(folder, fight) == start, line
    assert done > 20


def test_a_seats_rights_and_what_it_sees_of_a_shop(folder):
    party(folder)
    stock = [{"name": "Potion", "count": 2, "price": 30}, "Forged deed"]
    fight = stage(folder, ANN, npc("Pedlar", side="neutral", weapons=["Sword"], equipment=stock))
    session = fight.session()
    ann = session.fight.combatants[0]
    for line in ["get Sword", "buy Sword for 1", "sell Sword for 99", "buy Sword at inn", "shop"]:
        assert "referee" in overreach(parse(line, session.scene()), session.game.verbs, ann)
    with pytest.raises(Refusal, match="nothing on offer"):
        session.submit("buy Potion from Pedlar", by=ann.id)
    session.submit("Pedlar: shop")
    session.submit("buy Potion from Pedlar", by=ann.id)
    seen = publish(session.game, session.fight, Viewer.PLAYERS).fight["combatants"][1]
    assert seen["wares"] == [{"name": "Potion", "price": 30, "count": 1, "figures": "heals 2"}]
    assert "deed" not in str(seen) and "Sword" not in str(seen)
    assert (fight["Ann"].money, fight["Pedlar"].money) == (10, 30)


@pytest.mark.parametrize(
    ("keys", "name", "after"),
    [
        ("$bpot\nb", "Bo", (75, {"Potion": 1})),
        ("$grat\nb", "Bo", (100, {"Rations": 1})),
        ("$grat\n*b", "Bo", (100, {"Rations": 5})),
        ("$erat\n", "Ann", (40, {"Sword": 1, "Rations": 4})),
        ("$sswo\n12\n", "Ann", (52, {"Rations": 5})),
        ("$+Zorb\nwd3\nab", "Bo", (100, {"Zorb": 1})),
        ("$S9\n*", "Bo", (104, {})),
        ("$p9\nb", "Bo", (91, {})),
    ],
)
def test_keys(folder, keys, name, after):
    screen = tracking(party(folder)).type(keys)
    assert owns(folder, name) == after, screen


@pytest.mark.parametrize("adventure", [True, False])
def test_the_fallen_are_stripped_from_the_end_page_in_two_keys(folder, adventure):
    game = party(folder)
    fight = stage(folder, ANN, BO, npc(money=9, weapons=["Mace"]))
    (game("go test", "fight") if adventure else fight)("damage 4 to Brute")
    screen = (tracking(game) if adventure else folder.keys("test")).type("e")
    assert "9 coins, Mace" in screen
    screen.type("lb")
    assert (owns(folder, "Ann")[0], owns(folder, "Bo")) == (45, (104, {"Mace": 1}))


def test_one_key_takes_what_a_table_found(folder):
    folder.write("packs/hoard.txt", "1. 20 coins and 2 Potions\n2. dust\n")
    tracking(party(folder)).type(":roll hoard dice 1\n&")
    assert owns(folder, "Ann") == (50, {"Sword": 1, "Rations": 5, "Potion": 2})
