"""Setting out, arriving, and changing the map under a running fight."""

from collections import Counter

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.games.derps.map.hexes import distance, hex_at
from tests.map.builders import encounter, fighter, hero

PAIR = hero("Ann", 5, "A1"), fighter("Orc", 4, "L8")


def places(game, side=None):
    return [hex_at(c["at"]) for c in game.combatants if c["at"] and side in (None, c["side"])]


def field(game):
    return game.session().fight.map


@pytest.mark.parametrize("size", [(12, 8), (100, 100)])
def test_sides_start_together_facing_each_other_with_archers_behind(folder, size):
    cast = hero("Bo", 5, weapons=["Bow"]), hero("Guard", 5, count=4), fighter("Orc", 4, count=4)
    game = folder.fight(encounter(*cast, size=size))
    party, foes = places(game, "party"), places(game, "foes")
    assert len(set(party + foes)) == 9
    assert max(distance(a, b) for side in (party, foes) for a in side for b in side) <= 2
    assert 5 <= min(distance(a, b) for a in party for b in foes) <= 8
    assert distance(party[0], foes[0]) == max(distance(a, foes[0]) for a in party)


def test_nobody_is_placed_where_they_could_never_get_out(folder):
    walls = ["A2-E2", "E3-E6", "A6-D6"]
    game = folder.fight(encounter(hero("Ann", 99), fighter("Orc", 100), walls=walls))
    assert game("move to Orc")["Ann"].pinned_by == ["Orc"]


def test_a_map_with_no_size_is_made_large_enough(folder):
    game = folder.fight(encounter(hero("Ann", 5, "ad 30"), fighter("Rat", 2, count=999), size=None))
    assert game["Ann"].at == "AD30" and len(set(places(game))) == 1000


def test_a_small_map_fills_up_to_the_limits_and_then_refuses(folder):
    game = folder.fight(encounter(hero("Elf", 5, count=4), fighter("Orc", 4, count=4), size=(2, 1)))
    assert set(Counter((c["at"], c["side"]) for c in game.combatants).values()) == {2}
    assert "no room" in game.refuses("add Orc")


def test_copies_gather_round_one_hex_or_take_a_hex_each(folder):
    cast = fighter("Orc", 4, "C3", count=4), fighter("Rat", 2, "h1,  H2 ,h3", count=3)
    game = folder.fight(encounter(*cast))
    assert [distance(place, (2, 2)) for place in places(game)[:4]] == [0, 0, 1, 1]
    assert [game[f"Rat {n}"].at for n in (1, 2, 3)] == ["H1", "H2", "H3"]


@pytest.mark.parametrize(
    ("at", "walls", "cause"),
    [
        ("M1", [], "Ann: M1 is off the map"),
        ("4C", [], 'Ann: "4C" is not a hex'),
        (",", [], "not a hex"),
        ("B2", ["b2"], "Ann cannot start at B2, which is a wall"),
        ("A1", ["B9"], "map: B9 is off the map"),
        ("A1", ["B1-"], "not a hex"),
        ("A1", ["B1-B200"] * 401, "far more hexes"),
        ("ZZ1", [], "largest map"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause(folder, at, walls, cause):
    with pytest.raises(Refusal, match=cause):
        folder.fight(encounter(hero("Ann", 5, at), walls=walls)).session()


@pytest.mark.parametrize("walls", ['["F1", "F2", "F3"]', '"f1-f3"', '["F1, F2", " f 3 ", "F2"]'])
def test_walls_as_people_write_them(folder, walls):
    game = folder.fight(f'game = "derps"\n[Map]\nWidth = "9"\nwalls = {walls}')
    assert (field(game).size, field(game).walls) == ((9, 8), ["F1", "F2", "F3"])


def test_the_hidden_take_no_room_and_come_in_beside_a_full_or_walled_hex(folder):
    cast = *PAIR, fighter("Imp", 3, "C3", hidden=True), fighter("Rat", 2, "C3", count=2)
    game = folder.fight(encounter(*cast))
    assert game["Rat 2"].at == "C3"
    assert distance(hex_at(game("Imp: reveal")["Imp"].at), (2, 2)) == 1
    assert game("undo", "Imp: reveal anyway")["Imp"].at == "C3"
    game("undo", "Imp: set at E5", "wall E5", "Imp: reveal")
    assert distance(hex_at(game["Imp"].at), (4, 4)) == 1 and "E5 is a wall" in game.log[-2]


def test_the_hidden_change_nobody_s_place(folder):
    cast = hero("Elf", 5, count=3), fighter("Orc", 4, count=3)
    lurkers = fighter("Imp", 3, count=60, hidden=True), fighter("Rat", 2, "J4", hidden=True)
    plain = folder.fight(encounter(*cast, size=None, walls=["A1"]), "plain")
    ambush = folder.fight(encounter(*lurkers, *cast, size=None, walls=["A1"]), "ambush")
    assert places(ambush)[1:] == places(plain) and field(ambush) == field(plain)


def test_newcomers_join_their_side_or_come_where_told(folder):
    game = folder.fight(encounter(*PAIR))("add Orc", "add 3 Rat strength 2 at c3")
    assert distance(hex_at(game["Orc 2"].at), hex_at("L8")) == 1
    assert [distance(place, (2, 2)) for place in places(game)[3:]] == [0, 0, 1]
    assert "off the map" in game.refuses("add Orc at Z9")


def test_the_referee_s_hand_is_warned_of_a_crush_and_stopped_by_a_wall(folder):
    game = folder.fight(encounter(*PAIR, fighter("Rat", 2, "C3", count=2), walls=["B1"]))
    assert game("Orc: set at C3")["Orc"].at == "C3" and "one too many" in game.log[-2]
    assert game.refuses("Orc: set at B1") == "B1 is a wall."


def test_walls_go_up_and_come_down(folder):
    game = folder.fight(encounter(*PAIR))("wall b1-b3, D4")
    assert field(game).walls == ["B1", "B2", "B3", "D4"]
    assert field(game("unwall B2-D2")).walls == ["B1", "B3", "D4"]
    assert game.refuses("wall A1") == "Ann is at A1."
    for line in ["wall D4", "unwall H1", "wall A2-Z2", "wall ,", "wall", "wall 7"]:
        game.refuses(line)
    assert field(game("undo", "undo")).walls == []


def test_a_map_comes_and_goes_in_a_running_fight(folder):
    game = folder.fight(encounter(hero("Ann", 5), fighter("Orc", 4), size=None))
    for line in ["move A1", "wall A1", "map off", "Ann: set at A1", "add Orc at A1"]:
        assert "no map" in game.refuses(line)
    assert (game("map on").phase, len(places(game))) == ("move", 2)
    assert (game("undo", "pass", "map 9x5").order, field(game).size) == (["Orc"], (9, 5))
    game("pass", "move to Ann", "map off")
    assert (game.phase, places(game), game["Ann"].pinned_by) == ("act", [], [])


def test_shrinking_brings_everyone_inside(folder):
    cast = *PAIR, fighter("Imp", 3, "K8", hidden=True)
    game = folder.fight(encounter(*cast, walls=["D3", "J1"]))("map 4 by 3")
    assert field(game).walls == ["D3"] and "Imp" not in "".join(game.log)
    assert all(map(field(game).holds, places(game))) and game["Orc"].at != "D3"
    for line in ["map 0 by 3", "map 201 by 3", "map 5", "map big", "map on"]:
        game.refuses(line)


def test_whoever_the_app_placed_steps_aside_for_a_wall(folder):
    game = folder.fight(encounter(hero("Ann", 5), fighter("Orc", 4)))
    before = game["Ann"].at
    assert distance(hex_at(game(f"wall {before}")["Ann"].at), hex_at(before)) == 1
    assert game("Ann: set at A1").refuses("wall A1") == "Ann is at A1."
