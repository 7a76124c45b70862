"""Distance, reach and hex limits, against plain searches over hexes laid out on paper."""

import math
from collections import Counter
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derps_tui.core import commands
from derps_tui.core.errors import Refusal
from derps_tui.core.language import parse
from derps_tui.core.scene import Scene
from derps_tui.games.derps.game import GAME
from derps_tui.games.derps.map.hexes import (
    Map,
    distance,
    hex_at,
    hex_name,
    line,
    neighbours,
    stretch,
)
from derps_tui.games.derps.map.paths import Ground
from derps_tui.games.derps.rules.gear import Weapon
from derps_tui.games.derps.rules.state import DerpsFight, Fighter
from derps_tui.play.sources import app_dice

hexes = st.tuples(st.integers(0, 15), st.integers(0, 15))


def centre(place):
    """On paper, with a hex 1 across. Rows 2, 4, 6... (here 1, 3, 5...) sit to the right."""
    return place[0] + place[1] % 2 / 2, place[1] * math.sqrt(3) / 2


def touching(place):
    around = product(range(place[0] - 1, place[0] + 2), range(place[1] - 1, place[1] + 2))
    return {p for p in around if math.isclose(math.dist(centre(p), centre(place)), 1)}


def search(start, can_enter, can_leave=lambda place: True):
    found, queue = {start: 0}, [start]
    for place in queue:
        if place == start or can_leave(place):
            for step in touching(place) - found.keys():
                if can_enter(step):
                    found[step] = found[place] + 1
                    queue.append(step)
    return found


@st.composite
def fights(draw):
    """A small, crowded, legal position."""
    width, height = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    places = st.sampled_from(list(product(range(width), range(height))))
    fighters = []
    for number, place in enumerate(draw(st.lists(places, min_size=1, max_size=14)), 1):
        side = draw(st.sampled_from(["party", "foes", "foes", "wolves"]))
        here = [c for c in fighters if c.at == hex_name(place)]
        if len(here) < 4 and sum(c.side == side for c in here) < 2:
            strength = draw(st.integers(1, 4))
            who = Fighter(id=number, name=f"F{number}x", strength=strength, max_strength=4)
            who.side, who.at = side, hex_name(place)
            if fighters:
                who.state = draw(st.sampled_from(["up"] * 4 + ["unconscious", "dead", "fled"]))
                who.hidden = draw(st.sampled_from([False] * 5 + [True]))
            fighters.append(who)
    walls = {hex_name(p) for p in draw(st.lists(places, max_size=14))} - {c.at for c in fighters}
    fight = DerpsFight(game="derps", name="t", phase="move", hands=Weapon("Bare Hands"))
    fight.map, fight.combatants = Map(width, height, sorted(walls)), fighters
    return fight


def by_the_book(fight, who):
    foes = {c.at for c in fight.combatants if c.standing and c.side != who.side}
    field = fight.map
    return search(
        hex_at(who.at),
        lambda p: field.holds(p) and hex_name(p) not in field.walls,
        lambda p: hex_name(p) not in foes,
    )


def run(fight, text):
    scene = Scene(GAME, fight.copy(), app_dice(1), None)
    commands.run(scene, parse(text, scene))
    return scene.fight


def test_b2_touches_the_six_hexes_that_the_manual_names():
    assert set(map(hex_name, neighbours(hex_at("B2")))) == {"B1", "C1", "A2", "C2", "B3", "C3"}


@given(st.integers(0, 199), st.integers(0, 199))
def test_names_and_neighbours_on_any_row(x, y):
    assert hex_at(hex_name((x, y)).lower()) == (x, y)
    assert set(neighbours((x, y))) == touching((x, y))


@settings(max_examples=25)
@given(hexes)
def test_distance_is_the_fewest_steps(start):
    steps = search(start, lambda p: -1 <= p[0] <= 16 and 0 <= p[1] <= 15)
    assert all(distance(start, p) == distance(p, start) == n for p, n in steps.items())


@given(hexes, hexes, st.integers(1, 30))
def test_a_line_is_unbroken_and_straight(start, towards, length):
    found = line(start, towards, length)
    assert [distance(start, place) for place in found] == list(range(length))
    assert all(b in touching(a) for a, b in pairwise(found))
    assert towards in found or length <= distance(start, towards)


@settings(max_examples=300)
@given(hexes, hexes)
def test_a_stretch_of_wall_has_no_gaps_and_stays_between_its_ends(start, end):
    found = stretch(f"{hex_name(start)}-{hex_name(end)}")
    assert (found[0], found[-1]) == (start, end)
    assert all(b in touching(a) for a, b in pairwise(found))
    assert all(min(start[0], end[0]) <= x <= max(start[0], end[0]) for x, _ in found)


@given(fights(), st.integers(0, 12))
def test_reach_and_paths_go_round_walls_and_standing_foes(fight, most):
    who = fight.combatants[0]
    ground, start = Ground(fight, who), hex_at(who.at)
    reach = ground.steps(start, most)
    assert dict(reach) == {p: n for p, n in by_the_book(fight, who).items() if n <= most}
    for goal, steps in reach.items():
        path = reach.path(goal)
        assert len(path) == steps and [start, *path][-1] == goal
        assert all(b in touching(a) for a, b in pairwise([start, *path]))
        assert not ground.walls & set(path) and not ground.stops & set(path[:-1])


@settings(max_examples=60)
@given(fights())
def test_a_move_is_allowed_exactly_when_the_rules_allow_it(fight):
    who = fight.combatants[0]
    for other in fight.combatants[1:]:
        other.moved_in = 1
    steps = by_the_book(fight, who)
    for place in product(range(fight.map.width), range(fight.map.height)):
        name = hex_name(place)
        here = [c for c in fight.combatants[1:] if c.at == name and not c.hidden]
        here = [c.side for c in here if c.state in ("up", "unconscious")]
        room = len(here) < 4 and here.count(who.side) < 2
        if name == who.at or (room and steps.get(place, 99) <= 2 * who.strength):
            moved = run(fight, f"move {name}").combatants[0]
            assert (moved.at, moved.acted_in == 1) == (name, steps[place] > who.strength)
        else:
            with pytest.raises(Refusal):
                run(fight, f"move {name}")


@settings(max_examples=60)
@given(fights(), st.lists(st.integers(0, 99), min_size=20, max_size=20))
def test_no_play_overfills_a_hex_or_enters_a_wall(fight, picks):
    fight = run(fight, "note begin")
    for pick in picks:
        other = fight.combatants[pick % len(fight.combatants)].name
        lines = ["auto", f"move to {other}", f"move toward {other}", f"{other}: reveal"]
        try:
            fight = run(fight, lines[pick // 25])
        except Refusal:
            continue
        present = [c for c in fight.combatants if c.fills_space]
        assert max(Counter(c.at for c in present).values(), default=0) <= 4
        assert max(Counter((c.at, c.side) for c in present).values(), default=0) <= 2
        assert not {c.at for c in present} & set(fight.map.walls)
