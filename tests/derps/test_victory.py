"""A Victory Point needs a foe who stood."""

import pytest

from tests.fantasy.stage import FANTASY, npc, sheet, stage
from tests.helpers import Adventure

CRYPT = {"map": {"width": 7, "height": 3, "walls": ["D1", "D3"], "doors": [{"at": "D2"}]}}


def points(folder):
    return folder.json("show", "Ann")["vp"]


@pytest.mark.parametrize("game", ["derps", FANTASY])
def test_the_beaten_are_not_beaten_twice(folder, game):
    sheet(folder, "Ann", 6, game)
    play = Adventure(folder)("add Lout strength 3", "fight", "damage 2 to Lout", "end")
    assert points(folder) == 1
    assert "earns no VP" in str(play("fight", "end").log)
    assert points(folder) == 1
    play("fight", "add Oaf strength 3", "remove Oaf", "end")
    assert points(folder) == 2
    play("fight", "end winner party")
    assert points(folder) == 3


@pytest.mark.parametrize("in_the_adventure", [False, True])
def test_a_foe_who_was_never_found_was_not_beaten(folder, in_the_adventure):
    sheet(folder, "Ann", 6, "derps")
    people = {"character": "Ann", "at": "C2"}, npc(at="F2")
    play = stage(folder, *people, game="derps", **CRYPT)
    if in_the_adventure:
        play = Adventure(folder)("go test", "fight")
    play("end")
    assert points(folder) == 0
    play("undo", "Ann: open D2", "damage 4 to Brute", "end")
    assert points(folder) == 1
