"""Rooms: what connects to what, which the party has seen, and what players may know of the map."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from msgspec import structs

from derps_tui.core.documents import Section, prose
from derps_tui.core.fight import PARTY
from derps_tui.core.log import Objection, plain
from derps_tui.games.derps.map.grid import Grid, Layout, layout_of
from derps_tui.games.derps.map.hexes import Hex, Map, Room, distance, hex_at, hex_name, in_rows
from derps_tui.games.derps.rules.state import DerpsEncounter, DerpsFight, DerpsScene, Fighter


def map_of(encounter: DerpsEncounter) -> Map | None:
    """With its rooms in it, and nothing seen yet."""
    if not (encounter.map or encounter.rooms):
        return None
    field = encounter.map or Map()
    return structs.replace(field, rooms=[*field.rooms, *encounter.rooms], seen="", fog="")


def explorers(people: Iterable[Fighter]) -> list[Fighter]:
    """Whose eyes are the players'. A friend locked in a far cell is not one of them."""
    present = [who for who in people if who.fills_space]
    return [who for who in present if who.player] or [who for who in present if who.side == PARTY]


def open_to(layout: Layout, places: Iterable[Hex]) -> int:
    return reduce(or_, map(layout.passable.region, places), 0)


def seen_hexes(field: Map) -> int:
    """On a map with no doors, that is all of them."""
    bare = layout_of(field).bare
    return bare.unpack(field.seen) & bare.open if field.doors else bare.open


def known_hexes(field: Map) -> int:
    """Those seen, and the walls and doors round them."""
    bare = layout_of(field).bare
    return bare.widened(seen_hexes(field)) if field.doors else bare.whole & ~bare.unpack(field.fog)


def known_size(field: Map) -> tuple[int, int]:
    """The map's size as players have it: as far as the last column and row that they know."""
    rows = layout_of(field).bare.rows(known_hexes(field)) or [0]
    return max(1, *(row.bit_length() for row in rows)), len(rows)


def is_known(field: Map, name: str) -> bool:
    return not field.doors or bool(layout_of(field).bare.bit(hex_at(name)) & known_hexes(field))


def check_known(scene: DerpsScene, name: str) -> None:
    """To a seat, rock, a room and what is off the map are all one until they have been seen."""
    if scene.seat and (field := scene.fight.map) and not is_known(field, name):
        raise Objection("The party has not seen {}.", plain(hex_name(hex_at(name))))


def cut_off(fight: DerpsFight, who: Fighter, other: Fighter) -> bool:
    """Whether no open door leads from one to the other."""
    if not (fight.map and fight.map.doors and who.at and other.at) or who.at == other.at:
        return False
    grid = layout_of(fight.map).passable
    return not grid.region(hex_at(who.at)) & grid.bit(hex_at(other.at))


def within_reach(fight: DerpsFight, who: Fighter, people: list[Fighter]) -> list[Fighter]:
    """Those of them who are not `cut_off`."""
    if not (fight.map and fight.map.doors and who.at):
        return people
    grid = layout_of(fight.map).passable
    region = grid.region(hex_at(who.at))
    return [other for other in people if not other.at or region & grid.bit(hex_at(other.at))]


def check_reach(scene: DerpsScene, who: Fighter, target: Fighter) -> None:
    if cut_off(scene.fight, who, target):
        scene.forbid("No open door leads from {} to {}.", who, target)


def rooms_in(field: Map, hexes: int) -> list[Room]:
    return layout_of(field).bare.among(hexes, field.rooms)


def rooms_at(field: Map, place: Hex) -> list[Room]:
    """Nearest first: chambers with no door between them are one room under several names."""
    if not field.rooms:
        return []
    found = rooms_in(field, layout_of(field).divided.region(place))
    return sorted(found, key=lambda room: distance(place, hex_at(room.at)))


def here(fight: DerpsFight) -> list[Section]:
    """The key of each room that the party is in."""
    if not (fight.map and fight.map.rooms):
        return []
    places = dict.fromkeys(hex_at(who.at) for who in explorers(fight.combatants) if who.at)
    region = layout_of(fight.map).divided.region
    one_in_each = {region(place): place for place in reversed(places)}
    ordered = [place for place in places if place in one_in_each.values()]
    found = {room.name: room for place in ordered for room in rooms_at(fight.map, place)}
    return [prose(room.name, room.notes) for room in found.values()]


def fight_json(fight: DerpsFight) -> dict[str, Any]:
    field = fight.map or Map()
    seen = rooms_in(field, seen_hexes(field)) if field.rooms else []
    return {
        "rooms": [room.name for room in field.rooms],
        "seen": [room.name for room in seen],
        "doors": {door.at: door.state for door in field.each_door()},
    }


def for_players(fight: DerpsFight) -> DerpsFight:
    return structs.replace(fight, map=_as_seen(fight.map)) if fight.map else fight


def _as_seen(field: Map) -> Map:
    """Drawn afresh from what has been seen, so that not even its size or order tells of more."""
    rooms = [Room(room.name, room.at) for room in field.rooms]
    if not field.doors:
        return Map(*field.size, in_rows(layout_of(field).bare.walls), field.features, rooms=rooms)
    layout, known = layout_of(field), known_hexes(field)
    bare, doors = layout.bare, field.each_door()
    shown = [door for door in doors if not door.secret and bare.bit(hex_at(door.at)) & known]
    solid = known & ~layout.passable.open & ~bare.bits(hex_at(door.at) for door in shown)
    smaller = Grid(*known_size(field))
    features = [
        structs.replace(feature, hexes=hexes)
        for feature in field.features
        if (hexes := [name for name in feature.hexes if bare.bit(hex_at(name)) & known])
    ]
    seen = seen_hexes(field)
    return Map(
        smaller.width,
        smaller.height,
        in_rows(bare.hexes(solid)),
        features,
        doors=[door.written for door in sorted(shown, key=lambda door: hex_at(door.at))],
        rooms=[room for room in rooms if bare.bit(hex_at(room.at)) & seen],
        seen=bare.pack(seen) if shown else "",
        fog=smaller.pack(smaller.whole & ~smaller.unpack(bare.pack(known))),
    )
