"""Exact duels, against icepool and against the simulator."""

from functools import cache
from typing import NamedTuple

import pytest
from icepool import Die, Reroll, d10

from tests.odds.fights import encounter


class Duellist(NamedTuple):
    strength: int
    to_hit: int = 0
    damage: int = 1
    armour: int = 0
    blows: int = 1

    def row(self, name):
        row = f'name = "{name}", strength = {self.strength}'
        row += f', armor = [{{ name = "Hide", defense = {self.armour} }}]'
        if self.blows == 2:
            return row + ', professions = ["Monk"]'
        arm = f'name = "Arm", to_hit = {self.to_hit}, damage = {self.damage}'
        return row + f", weapons = [{{ {arm} }}]"


def by_icepool(ann, orc):
    """The die of final (Ann's Strength, Orc's Strength, loser), written from the rulebook."""
    pair = ann, orc

    def blow(state, me):
        if state[2] >= 0:
            return Die([state])
        left = max(0, state[1 - me] - pair[me].damage)
        hurt = (state[0], left) if me == 0 else (left, state[1])
        hits = d10 + state[me] + pair[me].to_hit > d10 + state[1 - me] + pair[1 - me].armour
        return hits.map(lambda hit: (*hurt, 1 - me if left <= 1 else -1) if hit else state)

    def one_round(state):
        die, first = Die([state]), 0 if state[0] >= state[1] else 1
        for me in [first] * pair[first].blows + [1 - first] * pair[1 - first].blows:
            die = die.map(lambda s, me=me: blow(s, me), star=False)
        return die

    @cache
    def end(state):
        if state[2] >= 0:
            return Die([state])
        return (
            one_round(state).map(lambda s: Reroll if s == state else end(s), star=False).simplify()
        )

    start = ann.strength, orc.strength, -1
    return end(start), one_round(start).map(one_round, star=False)


def write(folder, ann, orc, game="derps"):
    folder.write("encounters/duel.toml", encounter(game, [ann.row("Ann")], [orc.row("Orc")]))


DUELS = [
    (Duellist(7), Duellist(7)),
    (Duellist(5, 1, 2, 2), Duellist(8, 0, 2)),
    (Duellist(6, -1, 3), Duellist(5, 2, 1, 1)),
    (Duellist(1, 2, 2), Duellist(2)),
    (Duellist(3, armour=8), Duellist(3, armour=8)),
    (Duellist(20), Duellist(4, 3, 2)),
]


def check_against_icepool(odds, ann, orc):
    ends, after_two_rounds = by_icepool(ann, orc)

    def chance(die, test):
        return pytest.approx(float(die.map(test, star=False).probability(True)), abs=1e-9)

    assert (odds["method"], odds["fights"], odds["margin"], odds["draw"]) == ("exact", 0, 0, 0)
    assert odds["wins"]["party"] == chance(ends, lambda s: s[2] == 1)
    for me, risk in enumerate(odds["combatants"]):
        assert risk["falls"] == chance(ends, lambda s, me=me: s[2] == me)
        assert risk["dies"] == chance(ends, lambda s, me=me: s[me] == 0)
    short = odds["rounds"].get("1", 0) + odds["rounds"].get("2", 0)
    assert short == chance(after_two_rounds, lambda s: s[2] >= 0)


@pytest.mark.parametrize(("ann", "orc"), DUELS)
def test_exact_figures_match_icepool(folder, ann, orc):
    write(folder, ann, orc)
    check_against_icepool(folder.json("odds", "duel"), ann, orc)


def test_a_monks_two_blows_are_exact_too(folder):
    monk, orc = Duellist(5, to_hit=2, blows=2), Duellist(6, 1, 2, 1)
    write(folder, monk, orc, "dungeon-fantasy")
    check_against_icepool(folder.json("odds", "duel"), monk, orc)


def test_magic_makes_a_duel_simulated(folder):
    pip = 'name = "Pip", strength = 5, professions = ["Adept"], levels = 1, spells = ["Sleep"]'
    text = encounter("dungeon-fantasy", [pip], ['name = "Orc", strength = 5'])
    folder.write("encounters/duel.toml", text)
    odds = folder.json("odds", "duel", "--fights", 10)
    assert odds["method"] == "simulated"
    assert "Sleep" in odds["tactics"]


@pytest.mark.parametrize(("ann", "orc"), DUELS[:4])
def test_simulated_duels_agree_within_their_margin(folder, ann, orc):
    write(folder, ann, orc)
    exact = folder.json("odds", "duel")
    played = folder.json("odds", "duel", "--simulate", "--fights", 1500, "--seed", 1)
    assert (played["method"], played["fights"]) == ("simulated", 1500)
    assert abs(played["wins"]["party"] - exact["wins"]["party"]) <= played["margin"] < 0.03
    for sure, seen in zip(exact["combatants"], played["combatants"], strict=True):
        assert seen["dies"] == pytest.approx(sure["dies"], abs=0.04)
    for rounds, chance in played["rounds"].items():
        assert chance == pytest.approx(exact["rounds"][rounds], abs=0.04)


@pytest.mark.parametrize("options", [[], ["--simulate", "--fights", 50]])
def test_a_duel_that_nobody_can_win_is_a_draw(folder, options):
    write(folder, Duellist(5, armour=9), Duellist(5, armour=9))
    odds = folder.json("odds", "duel", *options)
    assert (odds["draw"], odds["wins"], odds["rounds"]) == (1, {"party": 0, "foes": 0}, {})
    assert "stalemate" in folder.run("odds", "duel", *options).out


def test_both_methods_keep_the_weapon_in_hand(folder):
    """A Club, though the Sword is better."""
    orc = 'name = "Orc", strength = 5, weapons = ["Sword"]'
    ann = 'name = "Ann", strength = 5, weapons = ["Club", "2-hand Sword"]'
    folder.write("encounters/duel.toml", encounter("derps", [ann], [orc]))
    exact = folder.json("odds", "duel")
    check_against_icepool(exact, Duellist(5, 1, 1), Duellist(5, 1, 2))
    played = folder.json("odds", "duel", "--simulate", "--fights", 1000, "--seed", 1)
    assert abs(played["wins"]["party"] - exact["wins"]["party"]) <= played["margin"]


def test_from_the_middle_of_a_round(folder):
    """Ann has missed. Any hit fells, so Orc wins 0.45 + 0.55 of what Ann leaves him."""
    write(folder, Duellist(2), Duellist(2))
    folder.fight(name="duel")("attack Orc dice 1 10")
    ann_going_first = 0.45 / (1 - 0.55**2)
    assert folder.json("odds", "duel")["wins"]["party"] == pytest.approx(ann_going_first)
    now = folder.json("odds", "duel", "--now")
    assert now["wins"]["party"] == pytest.approx(0.55 * ann_going_first)


def test_giants_are_simulated_and_their_fights_end(folder):
    write(folder, Duellist(1_000_000), Duellist(1_000_000))
    odds = folder.json("odds", "duel", "--fights", 2)
    assert (odds["method"], odds["draw"]) == ("simulated", 1)
