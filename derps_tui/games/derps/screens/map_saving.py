"""An encounter's map as its fight would begin, and the way back from there to the encounter."""

from itertools import groupby
from typing import Any

from msgspec import structs

from derps_tui.core.encounters import is_left_out, read_entry
from derps_tui.games.derps.map.hexes import Map, Room, hex_at, hex_name
from derps_tui.games.derps.map.placement import grow, written_hexes
from derps_tui.games.derps.rules.state import DerpsEncounter, DerpsFight, DerpsScene, Fighter

Entry = dict[str, Any]
MOST_SINGLE_WALLS = 30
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
    standing, kept, covered = set(field.walls), [], set[str]()
    for written in encounter.map.walls if encounter.map else []:
        if standing.issuperset(names := written_hexes(written)):
            kept.append(written)
            covered.update(names)
    left = [name for name in field.walls if name not in covered]
    walls = [*kept, *left]
    if len(left) > MOST_SINGLE_WALLS or len(kept) > 4 * (MOST_SINGLE_WALLS + field.size[1]):
        walls = min(walls, [*kept, *_in_rows(left)], _in_rows(field.walls), key=len)
    entrance = encounter.map.entrance if encounter.map else ""
    entrance = entrance if entrance and field.holds(hex_at(entrance)) else ""
    encounter.map = Map(*field.size, walls, field.features, field.doors, entrance=entrance)
    encounter.rooms = field.rooms


def _in_rows(walls: list[str]) -> list[str]:
    """A file that lists thousands of hexes is slow to read and to change."""
    places = enumerate(sorted(map(hex_at, walls), key=lambda place: place[::-1]))
    runs = groupby(places, lambda each: (each[1][1], each[1][0] - each[0]))
    rows = ([hex_name(place) for _, place in run] for _, run in runs)
    return ["-".join(dict.fromkeys([row[0], row[-1]])) for row in rows]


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
