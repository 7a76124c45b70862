"""Making doors, opening and closing them, and their locks."""

from msgspec import structs

from derps_tui.core.errors import Refusal
from derps_tui.core.log import Objection, plain
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.discovery import uncover
from derps_tui.games.derps.map.grid import layout_of, the_map
from derps_tui.games.derps.map.hexes import Door, distance, hex_at, hex_name
from derps_tui.games.derps.map.standing import in_the_way, step_aside
from derps_tui.games.derps.rules.movement import on_map, whereabouts
from derps_tui.games.derps.rules.state import DerpsScene, Fighter


def _door(scene: DerpsScene, name: str) -> Door:
    """A seat is told the same of a secret door as of a wall."""
    field, name = the_map(scene.fight), hex_name(hex_at(name))
    door, known = field.door_at(name), rooms.is_known(field, name)
    if not door or (scene.seat and (door.secret or not known)):
        raise Objection("There is no door at {}.", plain(name))
    scene.secret |= not known
    return door


def _check_at_hand(scene: DerpsScene, who: Fighter, door: Door) -> None:
    """A door is part of a move: just before it, or after it and before the action."""
    fight = scene.fight
    if not who.alert:
        scene.forbid("{} is in no state to work a door.", who)
    elif distance(whereabouts(who), hex_at(door.at)) > 1:
        scene.forbid("{} must be next to the door at {}.", who, plain(door.at))
    if fight.free or scene.game.turn(fight) is who:
        return
    if who.moved_in != fight.round or (fight.phase != "move" and who.acted_in == fight.round):
        scene.forbid("A door is part of a move, and it is not {}'s.", who)


def _check_doorway(scene: DerpsScene, name: str) -> None:
    for who in scene.fight.combatants:
        if who.at == name and who.fills_space:
            raise Objection("{} is in the doorway at {}.", who, plain(name))


def open_door(scene: DerpsScene, who: Fighter | None, hex: str) -> None:
    door = _door(scene, hex)
    if door.open:
        raise Objection("The door at {} is already open.", plain(door.at))
    if who:
        _check_at_hand(scene, who, door)
    if door.locked:
        scene.forbid("The door at {} is locked.", plain(door.at))
    the_map(scene.fight).hang(Door(door.at, open=True))
    which = plain(f"{'secret ' * door.secret}door at {door.at}")
    if who:
        scene.say("{} opens the {}.", who, which)
    else:
        scene.say("The {} opens.", which)
    uncover(scene)


def close_door(scene: DerpsScene, who: Fighter | None, hex: str) -> None:
    door = _door(scene, hex)
    if not door.open:
        raise Objection("The door at {} is not open.", plain(door.at))
    if who:
        _check_at_hand(scene, who, door)
    _check_doorway(scene, door.at)
    the_map(scene.fight).hang(Door(door.at))
    if who:
        scene.say("{} closes the door at {}.", who, plain(door.at))
    else:
        scene.say("The door at {} closes.", plain(door.at))


def set_lock(locked: bool, scene: DerpsScene, _: None, hex: str) -> None:
    door, state = _door(scene, hex), "locked" if locked else "unlocked"
    if door.locked == locked:
        raise Refusal(f"The door at {door.at} is already {state}.")
    _check_doorway(scene, door.at)
    the_map(scene.fight).hang(structs.replace(door, locked=locked, open=False))
    scene.secret |= door.secret
    scene.say("The door at {} is {}.", plain(door.at), plain(state))


def make_door(scene: DerpsScene, _: None, hex: str, locked: str | None, secret: str | None) -> None:
    """In place of any wall or door there."""
    field, name = the_map(scene.fight), hex_name(on_map(scene.fight, hex))
    yielding, staying = in_the_way(scene.fight, [name])
    if staying:
        raise Objection("{} is in the doorway at {}.", staying[0], plain(name))
    for room in field.rooms:
        if room.at == name:
            raise Refusal(f"{room.name} is named at {name}. Put the door in another hex.")
    scene.secret |= bool(secret) or not rooms.is_known(field, name)
    if not field.doors:  # until now, all of it was in plain sight
        field.seen = layout_of(field).bare.pack(rooms.seen_hexes(field))
    field.build([wall for wall in field.each_wall() if wall != name])
    field.hang(door := Door(name, bool(locked), bool(secret)))
    scene.say("There is now a {} door at {}.", plain(door.state), plain(name))
    step_aside(scene, yielding)
