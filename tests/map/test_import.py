"""One Page Dungeon's JSON, checked by a flood fill that shares nothing with the app."""

import json
import tomllib
from random import Random

import pytest

from derps_tui.games.derps.map.hexes import hex_at, stretch
from derps_tui.games.derps.map.watabou import encounter_from
from derps_tui.ui.pages.encounters import Encounters
from tests.helpers import Adventure


def rect(x, y, w=1, h=1):
    return {"x": x, "y": y, "w": w, "h": h}


def note(ref, x, y):
    return {"text": f"Note {ref}.", "ref": str(ref), "pos": {"x": x + 0.5, "y": y + 0.5}}


DOORS = [(0, 0, 3), (2, 2, 4), (0, 4, 6), (-2, 2, 1)]
TOMB = {
    "title": "Tomb",
    "story": "Long shut.",
    "rects": [rect(-1, 1, 3, 3), rect(3, 1, 3, 3), rect(-1, 5, 3, 3), rect(-5, 1, 3, 3)],
    "doors": [{"x": x, "y": y, "type": kind} for x, y, kind in DOORS],
    "notes": [note(1, 4, 2)],
}


def flood(start, floor, on_hexes):
    found, edge = {start}, [start]
    while edge:
        x, y = edge.pop()
        near = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        if on_hexes:
            near |= {(x + (1 if y % 2 else -1), y + dy) for dy in (-1, 1)}
        edge += (new := near & floor - found)
        found |= new
    return found


def joined(spots, floor, on_hexes):
    areas = {ref: flood(at, floor, on_hexes) for ref, at in spots.items()}
    return {(a, b) for a in spots for b in spots if spots[b] in areas[a]}


def check_alike(dungeon):
    """The noted spots join just as they did, with every door shut and with every door open."""
    made = encounter_from(dungeon, "derps", "x", [])
    squares = {
        (r["x"] + x, r["y"] + y)
        for r in dungeon["rects"]
        for x in range(r["w"])
        for y in range(r["h"])
    } | {(d["x"], d["y"]) for d in dungeon["doors"]}
    shut = {(d["x"], d["y"]) for d in dungeon["doors"] if d["type"] in (1, 4, 5, 6, 7)}
    hexes = {(x, y) for x in range(made.map.width) for y in range(made.map.height)}
    hexes -= {place for row in made.map.walls for run in row.split(",") for place in stretch(run)}
    doors = {hex_at(door.at) for door in made.map.each_door()}
    was = {n["ref"]: (int(n["pos"]["x"] // 1), int(n["pos"]["y"] // 1)) for n in dungeon["notes"]}
    now = {room.name[5:]: hex_at(room.at) for room in made.rooms if room.name[5:] in was}
    assert len(doors) == len(shut) and now.keys() == was.keys()
    assert joined(was, squares, False) == joined(now, hexes, True)
    assert joined(was, squares - shut, False) == joined(now, hexes - doors, True)


@pytest.mark.parametrize("seed", range(30))
def test_corners_that_touch_stay_apart(seed):
    dice = Random(seed)
    squares = dice.sample([(x, y) for x in range(-4, 4) for y in range(-4, 4)], 34)
    doors = []
    for x, y in squares:  # in a passage or on a bend, and never beside another
        sides = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}.intersection(squares)
        if len(sides) == 2 and all(max(abs(x - a), abs(y - b)) > 1 for a, b in doors):
            doors.append((x, y))
    notes = [note(n, *at) for n, at in enumerate(squares) if at not in doors]
    hung = [{"x": x, "y": y, "type": 1} for x, y in doors]
    check_alike({"rects": [rect(*at) for at in squares], "doors": hung, "notes": notes})


def test_a_dungeon_comes_keyed_with_the_party_at_its_entrance(folder):
    folder.write("characters/ann.toml", 'game = "derps"\nname = "Ann"\nstrength = 5')
    source = folder.write("tomb.json", json.dumps(TOMB))
    assert folder.run("import", source).status == 0
    saved = tomllib.loads(folder.read("encounters/tomb.toml"))
    assert saved["notes"] == "Long shut." and saved["rooms"][0]["notes"] == "Note 1."
    folder.write("characters/bo.toml", 'game = "derps"\nname = "Bo"\nstrength = 5')
    game = Adventure(folder)("go Tomb")
    assert game["Ann"].at == "G2" and game["Bo"].at[1] == "3"
    assert game.doors == {"E4": "closed", "I4": "locked", "G6": "secret"}
    assert len(game.rooms) == 4 and len(game.seen) == 1
    keys = folder.keys()
    keys.shell.open(Encounters(keys.shell))
    assert "Imported Tomb 2" in keys.type(f"i{source}\n")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{"name": "Ann"}', "not from Watabou"),
        ("[1]", "not from Watabou"),
        ("{", "JSON"),
        ("[" * 100_000, "JSON"),
        (json.dumps(TOMB | {"rects": [rect(0, 0, 10**9, 10**9)]}), "too large"),
        (json.dumps(TOMB | {"rects": [rect(0, 0, 0)]}), "rects[0].w"),
        (json.dumps(TOMB | {"doors": [{"x": 0, "y": 0, "type": 77}]}), "type 77"),
    ],
    ids=lambda text: text[:12],
)
def test_any_other_json_is_refused_by_name(folder, text, fault):
    said = folder.refusal("import", folder.write("odd.json", text))
    assert fault in said and "odd.json" in said and not list(folder.path.glob("encounters/*"))
