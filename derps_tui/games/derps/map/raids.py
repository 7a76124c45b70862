"""One room's fight, set up for a forecast: the party has just opened its door."""

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import PARTY
from derps_tui.core.text import find
from derps_tui.games.derps.map import discovery
from derps_tui.games.derps.map.grid import layout_of, the_map
from derps_tui.games.derps.map.hexes import Door, Hex, Map, hex_at, hex_name
from derps_tui.games.derps.map.standing import settle
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter


def _inside(field: Map, room: str, people: list[Fighter]) -> list[Fighter]:
    grid = layout_of(field).divided
    return grid.among(grid.region(hex_at(room)), people)


def held_rooms(fight: DerpsFight) -> list[str]:
    """Those with a foe of the party in them."""
    party = [who for who in fight.combatants if who.side == PARTY]
    foes = [
        who for who in fight.combatants if party and who.state == "up" and who.opposes(party[0])
    ]
    field = fight.map or Map()
    return [room.name for room in field.rooms if _inside(field, room.at, foes)]


def enter(scene: DerpsScene, name: str) -> None:
    """Everyone else is left out, and every other door stays as it is."""
    fight = scene.fight
    if not (fight.map and fight.map.rooms):
        raise Refusal(f"{fight.name} has no rooms.")
    field = the_map(fight)
    room = find(name, field.rooms, "room", lambda room: room.name)
    party = [who for who in fight.combatants if who.side == PARTY and who.fills_space]
    if not party:
        raise Refusal(f"There is no party in {fight.name} to go into {room.name}.")
    if room.name not in held_rooms(fight):
        raise Refusal(f"There is no foe in {room.name}.")
    within = {who.id for who in _inside(field, room.at, fight.combatants)}
    wanted = within | {who.id for who in party}
    fight.name = f"{fight.name}, {room.name}"
    fight.combatants = [who for who in fight.combatants if who.id in wanted]
    if outside := [who for who in party if who.id not in within]:
        door, doorstep = _way_in(field, hex_at(room.at), hex_at(outside[0].at or room.at))
        field.hang(Door(hex_name(door), open=True))
        discovery.see_from(scene, field, [door])
        for who in outside:
            who.at, who.engages = hex_name(doorstep), 0
        settle(scene, outside, gathering=True)
    discovery.uncover(scene)


def _way_in(field: Map, room: Hex, start: Hex) -> tuple[Hex, Hex]:
    """The room's door that is nearest through any doors at all, and the hex before it."""
    bare, _, divided = layout_of(field)
    doors = bare.widened(divided.region(room)) & bare.bits(divided.doors)
    before = bare.bit(start)
    if before & doors:
        return start, start
    for ring in bare.spread(before):
        if ring & doors:
            door = bare.hexes(ring & doors)[0]
            steps = bare.hexes(bare.widened(bare.bit(door)) & before & divided.open)
            return door, steps[0] if steps else door
        before = ring
    raise Refusal("No door leads from the party to that room.")
