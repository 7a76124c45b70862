"""Laying out the map, arriving on it, and the referee's changes to it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, filterfalse
from math import isqrt
from operator import itemgetter

from msgspec import structs

from derps_tui.core import limits, shapes
from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.log import Words, plain
from derps_tui.core.text import listed, shorten, whole_number
from derps_tui.games.derps.map import discovery, rooms
from derps_tui.games.derps.map.grid import grid_of, layout_of, the_map
from derps_tui.games.derps.map.hexes import (
    Hex,
    Map,
    Room,
    hex_at,
    hex_name,
    parts,
    spelt_out,
    stretch,
)
from derps_tui.games.derps.map.paths import Ground
from derps_tui.games.derps.map.standing import GAP, in_the_way, mainland, settle, step_aside
from derps_tui.games.derps.rules.movement import on_map
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter

USUAL_WIDTH, USUAL_HEIGHT = 12, 8


def _spell_places(people: Sequence[Fighter]) -> None:
    copies = Counter[tuple[str, str, bool]]()
    for who in people:
        if who.at:  # with `C4, C5, D4`, a hex for each copy in turn
            kind = who.kind or who.name, who.at, who.hidden
            names = parts(who.at) or [who.at]
            with blaming(who.name):
                who.at = [hex_name(hex_at(name)) for name in names][copies[kind] % len(names)]
            copies[kind] += 1


def hide_the_unseen(scene: DerpsScene, newcomers: Sequence[Fighter]) -> None:
    """Hide those in unseen rooms before they are named, so that no number or letter is theirs."""
    fight = scene.fight
    if not (fight.map and fight.map.doors):
        return
    _spell_places(newcomers)
    if fight.phase == "setup" and not fight.map.seen:
        everyone = [*fight.combatants, *newcomers]
        _spell_places(fight.combatants)
        with blaming("map"):
            lay_out(fight, everyone)
        _first_look(scene, everyone)
    discovery.shut_away(the_map(fight), newcomers)
    if fight.phase != "setup" and any(who.undiscovered for who in newcomers):
        scene.secret = True
        scene.log[:] = [structs.replace(entry, secret=True) for entry in scene.log]


def _first_look(scene: DerpsScene, everyone: Sequence[Fighter]) -> None:
    field = the_map(scene.fight)
    eyes = [hex_at(who.at) for who in rooms.explorers(everyone) if who.at]
    if not field.entrance:
        grid = grid_of(field)
        starts = [*eyes, *(hex_at(room.at) for room in field.rooms)] or grid.hexes(mainland(grid))
        field.entrance = hex_name(starts[0]) if starts else ""
    discovery.see_from(scene, field, eyes or [hex_at(field.entrance or "A1")])


def _check_seen(scene: DerpsScene, who: Fighter) -> None:
    """For someone whom the referee reveals in an unseen room. Overruled, it shows the room."""
    scene.forbid("{} is in a room that the party has not seen. Open a way to it.", who.name)
    who.undiscovered = who.lurks = False
    discovery.see_from(scene, the_map(scene.fight), [hex_at(who.at or "A1")])


def take_places(scene: DerpsScene, arrivals: Sequence[Fighter]) -> None:
    """The hidden have no say in whether there is a map, or how large it is, until they appear."""
    fight = scene.fight
    _spell_places(arrivals)
    if fight.phase == "setup":
        hide_the_unseen(scene, [])
    for who in arrivals:
        if who.undiscovered and not who.hidden:
            _check_seen(scene, who)
    if opening := fight.phase == "setup":
        written = fight.map or Map()
        largest = Map(written.width or limits.MAP_SIDE, written.height or limits.MAP_SIDE)
        for who in arrivals:
            if who.at and who.hidden:
                who.beyond_the_edge = largest.holds(hex_at(who.at))
            elif who.at:
                fight.map = written
        fight.phase = "move" if fight.map else "act"
        if fight.map and not fight.map.seen:
            with blaming("map"):
                lay_out(fight, fight.combatants)
    for who in arrivals:
        if who.beyond_the_edge and not who.hidden:
            who.beyond_the_edge = False
            if who.at and fight.map:
                grow(fight.map, hex_at(who.at))
            elif who.at:
                add_map(scene, Map())
        if who.at and not who.beyond_the_edge:
            with blaming(who.name):
                on_map(fight, who.at)
    if fight.map:
        settle(scene, arrivals, opening)
        discovery.uncover(scene)


def grow(field: Map, place: Hex) -> None:
    """Make room for a hex that is off the map, with one more beyond it."""
    axes = zip(field.size, place, strict=True)
    field.width, field.height = (n if at < n else min(at + 2, limits.MAP_SIDE) for n, at in axes)


def add_map(scene: DerpsScene, field: Map) -> None:
    fight = scene.fight
    fight.map = field
    lay_out(fight, fight.combatants)
    settle(scene, fight.combatants)
    begun = fight.second_blow or any(who.acted_in >= fight.round for who in fight.combatants)
    if not (begun or fight.free):
        fight.phase = "move"
    scene.say("The fight is now on a map, {} by {}.", *map(plain, the_map(fight).size))


def lay_out(fight: DerpsFight, people: Sequence[Fighter]) -> None:
    """Give the map any size that it lacks, and spell its hexes the one way."""
    field = fight.map = structs.replace(the_map(fight))  # the encounter's own stays as written
    field.features = [structs.replace(f, hexes=spelt_out(f.hexes)) for f in field.features]
    named, doorways = _spell_doors_and_rooms(field), {door.at for door in field.each_door()}
    walls = list(filterfalse(doorways.__contains__, field.each_wall()))  # a door breaks a line
    field.build(walls)
    named += chain(walls, *(feature.hexes for feature in field.features))
    if not (field.width and field.height):
        seen = [who for who in people if field.doors or not who.hidden]
        used = [hex_at(name) for name in chain(named, (who.at for who in seen if who.at))]
        side = 0 if field.doors else isqrt(len(seen))
        width = max([USUAL_WIDTH, 2 * side + GAP - 1, *(x + 2 for x, _ in used)])
        height = max([USUAL_HEIGHT, side + 2, *(y + 2 for _, y in used)])
        field.width = field.width or min(width, limits.MAP_SIDE)
        field.height = field.height or min(height, limits.MAP_SIDE)
    if named:
        places = list(map(hex_at, named))
        for furthest in max(places), max(places, key=itemgetter(1)):
            on_map(fight, hex_name(furthest))
    _check_floor(field)


def _spell_doors_and_rooms(field: Map) -> list[str]:
    """Gives the hexes that they name."""

    def spelt(name: str, what: str) -> str:
        with blaming(what):
            return hex_name(hex_at(name))

    doors = [structs.replace(door, at=spelt(door.at, "doors")) for door in field.each_door()]
    for door in doors:
        if door.open and (door.locked or door.secret):
            raise Refusal(f"the door at {door.at} is open, so it cannot be locked or secret.")
    shapes.once_each(doorways := [door.at for door in doors], "doors")
    shapes.once_each((room.name for room in field.rooms), "rooms")
    field.doors = [door.written for door in doors]
    field.rooms = [Room(room.name, spelt(room.at, room.name), room.notes) for room in field.rooms]
    field.entrance = field.entrance and spelt(field.entrance, "entrance")
    return [*doorways, *(room.at for room in field.rooms), *filter(None, [field.entrance])]


def _check_floor(field: Map) -> None:
    spots = [(room.name, room.at) for room in field.rooms] + [("entrance", field.entrance)]
    for name, at in spots:
        if at and not (grid := layout_of(field).divided).bit(hex_at(at)) & grid.open:
            raise Refusal(f"{name} is at {at}, which is a wall or a door. Give a hex of its floor.")


def set_at(scene: DerpsScene, who: Fighter, value: str) -> Words:
    """Hex limits hold where a move ends, so the referee's own hand gets only a warning."""
    ground, place = Ground(scene.fight, who), on_map(scene.fight, value)
    if place in ground.walls or place in ground.grid.doors:
        scene.forbid("{}", plain(ground.no_room(place)))
    elif who.fills_space and (reason := ground.no_room(place)):
        scene.say("{} {} makes one too many.", plain(reason), who, tone="warning")
    who.at = hex_name(place)
    discovery.uncover(scene)
    scene.secret |= who.hidden
    return plain(who.at)


def read_size(text: str) -> tuple[int, int]:
    """`12 by 8`, `12x8` or `12 8`."""
    sides = text.lower().replace("by", " ").translate(dict.fromkeys(map(ord, "x×,"), " ")).split()
    if len(sides) != 2:
        raise Refusal(f'Write the size as columns by rows, like 12 by 8, not "{shorten(text)}".')
    width, height = (whole_number(side, "A map's side", 1, limits.MAP_SIDE) for side in sides)
    return width, height


def set_map(scene: DerpsScene, _: None, size: str) -> None:
    fight = scene.fight
    if size.lower() == "off":
        the_map(fight)
        fight.map, fight.phase = None, fight.phase if fight.free else "act"
        for who in fight.combatants:
            who.at, who.engages, who.undiscovered, who.lurks = None, 0, False, False
        scene.say("The map is put away.")
    elif not fight.map:
        add_map(scene, Map() if size.lower() == "on" else Map(*read_size(size)))
    elif size.lower() == "on":
        raise Refusal("This fight already has a map.")
    else:
        _resize(scene, *read_size(size))


def _resize(scene: DerpsScene, width: int, height: int) -> None:
    field = the_map(scene.fight)
    field.width, field.height = width, height
    field.keep(lambda name: field.holds(hex_at(name)))
    field.rooms = [room for room in field.rooms if field.holds(hex_at(room.at))]
    if field.entrance and not field.holds(hex_at(field.entrance)):
        field.entrance = ""
    outside = []
    for who in scene.fight.combatants:
        if who.at and not field.holds(place := hex_at(who.at)):
            who.at = hex_name((min(place[0], width - 1), min(place[1], height - 1)))
            outside.append(who)
    scene.say("The map is now {} by {}.", plain(width), plain(height), secret=bool(field.doors))
    settle(scene, outside)
    discovery.uncover(scene)
    if moved := [f"{who.name} to {who.at}" for who in outside if not who.hidden]:
        scene.say("Moved inside its edge: {}.", plain(listed(moved)))


def _hexes(fight: DerpsFight, stretches: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for places in map(stretch, stretches):
        for end in (places[0], places[-1]):
            on_map(fight, hex_name(end))
        names |= dict.fromkeys(map(hex_name, places))
    if not names:
        raise Refusal("Say which hexes, like F1, or F1-F6 for a line of them.")
    return list(names)


def wall(scene: DerpsScene, _: None, hexes: list[str]) -> None:
    fight = scene.fight
    field, names = the_map(fight), _hexes(fight, hexes)
    standing = {*field.each_wall(), *(door.at for door in field.each_door())}
    if not (new := [name for name in names if name not in standing]):
        what = "door" if field.door_at(names[0]) else "wall"
        raise Refusal(f"There is already a {what} at {listed(names)}.")
    for room in field.rooms:
        if room.at in new:
            raise Refusal(f"{room.name} is named at {room.at}, so no wall can go there.")
    scene.secret |= not all(rooms.is_known(field, name) for name in new)
    yielding, staying = in_the_way(fight, new)
    for who in staying:
        scene.forbid("{} is at {}.", who, plain(who.at or ""))
    field.build([*field.each_wall(), *new])
    scene.say("A wall goes up at {}.", plain(listed(new)))
    step_aside(scene, yielding)


def unwall(scene: DerpsScene, _: None, hexes: list[str]) -> None:
    """Clears doors, and what spells have left there, too."""
    field, names = the_map(scene.fight), _hexes(scene.fight, hexes)
    wanted = set(names)
    there = field.obstacles()
    if not (cleared := [name for name in there if name in wanted]):
        raise Refusal(f"There is nothing to clear at {listed(names)}.")
    unknown = not all(rooms.is_known(field, name) for name in cleared)
    field.keep(lambda name: name not in wanted)
    scene.say("The way is cleared at {}.", plain(listed(dict.fromkeys(cleared))), secret=unknown)
    discovery.uncover(scene)
