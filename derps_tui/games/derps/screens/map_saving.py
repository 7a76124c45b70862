"""An encounter's map as its fight would begin, and the way back from there to the encounter."""

from itertools import chain
from typing import Any

from msgspec import structs

from derps_tui.core.encounters import is_left_out, read_entry
from derps_tui.games.derps.map.grid import layout_of
from derps_tui.games.derps.map.hexes import (
    MOST_SINGLE_WALLS,
    Hex,
    Map,
    Room,
    hex_at,
    hex_name,
    in_rows,
    written_hexes,
)
from derps_tui.games.derps.map.placement import grow
from derps_tui.games.derps.rules.state import DerpsEncounter, DerpsFight, DerpsScene, Fighter

Entry = dict[str, Any]
MOST_HEXES_AN_ENTRY = 12  # so that `at` stays short enough to be read back


def casts(scene: DerpsScene, encounter: DerpsEncounter) -> list[list[Fighter]]:
    """The fighters that each entry made. Followers, who start with their leader, are left out."""
    fighters, found = iter(scene.fight.combatants), []
    for entry in encounter.combatants:
        cast, (placement, sheet) = [], read_entry(entry, scene.game, scene.world)
        for _ in range(0 if is_left_out(entry, placement, sheet) else placement.count):
            cast.append(next(fighters))
            for _follower in scene.game.joining.followers(scene, cast[-1]):
                next(fighters)
        found.append(cast)
    return found


def hold_the_hidden(fight: DerpsFight) -> None:
    """A fight's map grows as they appear. One that is drawn and saved must hold them already."""
    for who in fight.combatants:
        if fight.map and who.hidden and who.at:
            grow(fight.map, hex_at(who.at))


def write_map(encounter: DerpsEncounter, fight: DerpsFight) -> None:
    """Lines of wall stay as they were written, for as long as they are whole."""
    if not (field := fight.map):
        remove_map(encounter)
        return
    walls = field.each_wall()
    standing, kept, covered = set(walls), [], set[str]()
    for written in encounter.map.walls if encounter.map else []:
        if standing.issuperset(names := written_hexes(written)):
            kept.append(written)
            covered.update(names)
    left = [name for name in walls if name not in covered]
    if len(kept) + len(left) > field.size[1] + MOST_SINGLE_WALLS:
        kept, left = in_rows(map(hex_at, walls)), []
    entrance = encounter.map.entrance if encounter.map else ""
    entrance = _floor_near(field, hex_at(entrance)) if entrance else ""
    encounter.map = Map(*field.size, kept + left, field.features, field.doors, entrance=entrance)
    encounter.rooms = field.rooms


def _floor_near(field: Map, place: Hex) -> str:
    """So that an entrance gives way to a wall or a door. Empty if it is off the map."""
    floor = layout_of(field).divided
    start = floor.bit(place)
    near = next(chain([start] if start & floor.open else [], floor.spread(start)), 0)
    return hex_name(floor.hexes(near)[0]) if near else ""


def write_rooms(encounter: DerpsEncounter, rooms: list[Room]) -> None:
    encounter.map, encounter.rooms = structs.replace(encounter.map or Map(), rooms=[]), rooms


def write_entrance(encounter: DerpsEncounter, at: str) -> None:
    encounter.map = structs.replace(encounter.map or Map(), entrance=at)


def write_places(encounter: DerpsEncounter, cast_list: list[list[Fighter]]) -> None:
    """Everyone's, since those placed automatically would otherwise follow the one who moved."""
    entries = zip(encounter.combatants, cast_list, strict=True)
    encounter.combatants = [part for entry, cast in entries for part in _placed(entry, cast)]


def _placed(entry: Entry, cast: list[Fighter]) -> list[Entry]:
    if not (known := next((who.at for who in cast if who.at), None)):
        return [entry]
    places = [who.at or known for who in cast]  # only the hidden can be nowhere
    most = MOST_HEXES_AN_ENTRY
    if len(places) <= most:
        return [entry | {"at": ", ".join(places)}]
    parts = [places[start : start + most] for start in range(0, len(places), most)]
    return [entry | {"count": len(part), "at": ", ".join(part)} for part in parts]


def remove_map(encounter: DerpsEncounter) -> None:
    encounter.map, encounter.rooms = None, []
    unplace(encounter)


def unplace(encounter: DerpsEncounter) -> None:
    entries = encounter.combatants
    encounter.combatants = [{k: v for k, v in entry.items() if k != "at"} for entry in entries]
