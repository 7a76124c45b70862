"""An encounter from the JSON of Watabou's One Page Dungeon. Each square becomes a hex."""

from collections.abc import Sequence
from itertools import chain, count, islice
from math import floor
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean, clean_prose, shorten
from derps_tui.games.derps.map.grid import layout_of
from derps_tui.games.derps.map.hexes import Door, Hex, Map, Room, hex_name, in_rows
from derps_tui.games.derps.rules.state import DerpsEncounter

Square = tuple[int, int]
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]

OPENINGS, PLAIN, LOCKED, SECRET, WAY_IN = (0, 2, 3, 8, 9), (1, 5), (4, 7), (6,), 3
MOST_SQUARES = 4 * limits.MAP_SIDE**2  # counting those that overlap


class Rect(Struct):
    x: int
    y: int
    w: Annotated[int, Meta(ge=1)]
    h: Annotated[int, Meta(ge=1)]
    rotunda: bool = False

    def squares(self) -> list[Square]:
        return [(self.x + dx, self.y + dy) for dy in range(self.h) for dx in range(self.w)]


class Doorway(Struct):
    x: int
    y: int
    type: int = 0


class Point(Struct):
    x: Coordinate
    y: Coordinate

    @property
    def square(self) -> Square:
        return floor(self.x), floor(self.y)


class Note(Struct):
    text: str
    pos: Point
    ref: str | int = ""


class Dungeon(Struct):
    rects: Annotated[list[Rect], Meta(min_length=1)]
    doors: list[Doorway]
    title: str | None = None
    story: str | None = None
    notes: Annotated[list[Note], Meta(max_length=1000)] = []
    columns: list[Point] = []
    water: list[Point] = []


def encounter_from(data: object, game: str, name: str, party: Sequence[str]) -> DerpsEncounter:
    """`name` is for a dungeon with no title."""
    dungeon = _read(data)
    doors = {(door.x, door.y): door.type for door in dungeon.doors if door.type not in OPENINGS}
    squares = {(door.x, door.y) for door in dungeon.doors}
    squares.update(*(rect.squares() for rect in dungeon.rects))
    if not (ground := squares - doors.keys()):
        raise Refusal("this dungeon has doors, but no floor.")
    places, rows = _on_hexes(squares, doors)
    field = Map(max(x for x, _ in places.values()) + 2, len(rows))
    _check_size(*field.size)
    for y, row in enumerate(rows):
        field.walls += in_rows((x, y) for x in range(field.size[0]) if x not in row)
        for x, kind in sorted(row.items()):
            if kind not in OPENINGS:
                field.doors.append(Door(hex_name((x, y)), kind in LOCKED, kind in SECRET).written)
    ways_in = [(door.x, door.y) for door in dungeon.doors if door.type == WAY_IN]
    entrance = places[_nearest((0, 0), ground.intersection(ways_in) or ground)]
    field.entrance = hex_name(entrance)
    return DerpsEncounter(
        game=game,
        name=shorten(clean(dungeon.title or "") or name, limits.NAME_LENGTH - 5),
        notes=clean_prose(dungeon.story or ""),
        combatants=[
            {"character": who, "at": hex_name(place)}
            for who, place in zip(party, _around(entrance, field), strict=False)
        ],
        map=field,
        rooms=[Room(n, hex_name(places[at]), notes) for n, at, notes in _rooms(dungeon, ground)],
    )


def _read(data: object) -> Dungeon:
    if not (isinstance(data, dict) and {"rects", "doors"} <= data.keys()):
        raise Refusal(
            "this JSON is not from Watabou's One Page Dungeon: it has no rects and doors."
        )
    try:
        dungeon = convert(data, Dungeon, strict=False)
    except ValidationError as error:
        raise Refusal(f"this is not as One Page Dungeon writes it: {error}.") from None
    for door in dungeon.doors:
        if door.type not in (*OPENINGS, *PLAIN, *LOCKED, *SECRET):
            raise Refusal(f"the door at {door.x}, {door.y} has the unknown type {door.type}.")
    rects = [*dungeon.rects, *(Rect(door.x, door.y, 1, 1) for door in dungeon.doors)]
    width = max(r.x + r.w for r in rects) - min(r.x for r in rects)
    _check_size(width + 2, max(r.y + r.h for r in rects) - min(r.y for r in rects) + 2)
    if sum(rect.w * rect.h for rect in rects) > MOST_SQUARES:
        raise Refusal("this dungeon is too large: its rooms lie many deep.")
    return dungeon


def _check_size(width: int, height: int) -> None:
    if max(width, height) > limits.MAP_SIDE:
        raise Refusal(
            f"this dungeon is too large: it needs a map {width:,} by {height:,}, "
            f"and the largest is {limits.MAP_SIDE} hexes a side."
        )


Row = dict[int, int]  # the columns that are not rock, each with its type of door or else 0


def _on_hexes(
    squares: set[Square], doors: dict[Square, int]
) -> tuple[dict[Square, Hex], list[Row]]:
    """With rock all round.

    A hex touches one of its diagonals, as a square does not. Where that would make a new way
    through, a row is put between, which is floor only where there is floor above and below.
    """
    left, top = (min(axis) - 1 for axis in zip(*squares, strict=True))
    given: list[Row] = [{} for _ in range(max(y for _, y in squares) - top + 1)]
    for x, y in squares:
        given[y - top][x - left] = doors.get((x, y), 0)
    rows, moved_to = [given[0]], [0]
    for row in given[1:]:
        above, slant = rows[-1], -1 if len(rows) % 2 else 1
        if any(x + slant in row and 0 not in (row.get(x), above.get(x + slant)) for x in above):
            rows.append(between := dict.fromkeys(above.keys() & row.keys(), 0))
            for x in between:
                for side in above, row:  # a door on a bend could be walked round
                    if side[x] and not between[x] and (x - 1 in side or x + 1 in side):
                        between[x], side[x] = side[x], 0
        moved_to.append(len(rows))
        rows.append(row)
    return {(x, y): (x - left, moved_to[y - top]) for x, y in squares}, [*rows, {}]


def _nearest(square: Square, among: set[Square]) -> Square:
    if square in among:
        return square
    return min(among, key=lambda each: (abs(each[0] - square[0]) + abs(each[1] - square[1]), each))


def _around(entrance: Hex, field: Map) -> list[Hex]:
    """Where a party can stand without passing a door: singly if there is room, else in pairs."""
    grid = layout_of(field).divided
    near = chain.from_iterable(map(grid.hexes, grid.spread(grid.bit(entrance))))
    return [entrance, *islice(near, 20)] * 8


def _rooms(dungeon: Dungeon, ground: set[Square]) -> list[tuple[str, Square, str]]:
    """Each chamber, and each passage that has a note. A note's number is its room's."""
    notes = [(_nearest(note.pos.square, ground), note) for note in dungeon.notes]
    sights = {
        "Columns.": {each.square for each in dungeon.columns},
        "Water.": {each.square for each in dungeon.water},
    }
    refs = {clean(str(note.ref)) for note in dungeon.notes}
    spare = (str(number) for number in count(1) if str(number) not in refs)
    found: dict[str, tuple[Square, str]] = {}
    passages = [Rect(*square, 1, 1) for square, _ in notes]
    for rect in chain(dungeon.rects, passages):
        inside = ground.intersection(rect.squares())
        own = [note for square, note in notes if square in inside]
        notes = [each for each in notes if each[0] not in inside]
        if inside and (own or min(rect.w, rect.h) > 1):
            ref = shorten(clean(str(own[0].ref)), 20) if own else ""
            lines = [clean_prose(note.text) for note in own] + ["Round."] * rect.rotunda
            lines += [words for words, squares in sights.items() if squares & inside]
            centre = _nearest((rect.x + rect.w // 2, rect.y + rect.h // 2), inside)
            found[ref if ref and ref not in found else next(spare)] = centre, "\n".join(lines)
    order = sorted(found, key=lambda ref: (len(ref), ref))
    return [(f"Room {ref}", *found[ref]) for ref in order]
