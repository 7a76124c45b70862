"""The map editor's keys for doors and rooms."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean_prose, fold, valid_name
from derps_tui.games.derps.map.grid import layout_of
from derps_tui.games.derps.map.hexes import Hex, Map, Room, hex_name
from derps_tui.games.derps.map.rooms import rooms_at
from derps_tui.games.derps.rules.state import DerpsEncounter
from derps_tui.games.derps.screens.map_saving import write_rooms
from derps_tui.kit.menu import Menu, Offer

Change = Callable[[Callable[[DerpsEncounter], object]], None]


def next_door(field: Map, name: str) -> Action:
    """Round a door, a locked one, a secret one, and none."""
    if not (door := field.door_at(name)):
        return act("door", hex=name)
    if door.secret:
        return act("unwall", hexes=[name])
    return act("door", hex=name, **{(kind := "secret" if door.locked else "locked"): kind})


def room_menu(field: Map, place: Hex, change: Change) -> Menu:
    """Names the room round a hex, or changes the one that has a name."""
    grid, at = layout_of(field).divided, hex_name(place)
    if not grid.bit(place) & grid.open:
        raise Refusal(f"{at} is a wall or a door. Put the cursor on the room's floor.")

    def save(old: Room | None, new: Room | None) -> None:
        kept = [new if room is old else room for room in field.rooms] + [new] * (not old)
        change(partial(write_rooms, rooms=[room for room in kept if room]))

    def naming(old: Room | None) -> Menu:
        def named(text: str) -> Menu | None:
            name = valid_name(text)
            if any(fold(room.name) == fold(name) and room is not old for room in field.rooms):
                raise Refusal(f"There is already a room called {name}.")
            if not old:
                return noting(None, Room(name, at))
            save(old, structs.replace(old, name=name))
            return None

        return Menu("What is the room called?", typed=named, text=old.name if old else "")

    def noting(old: Room | None, room: Room) -> Menu:
        def noted(text: str) -> None:
            save(old, structs.replace(room, notes=clean_prose(text)))

        unwritten = None if old else partial(noted, "")
        title = f"{room.name}: its notes, for the referee alone"
        return Menu(title, typed=noted, text=room.notes, prose=True, cancel=unwritten)

    if not (room := next(iter(rooms_at(field, place)), None)):
        return naming(None)
    offers = [
        Offer("o", "notes", partial(noting, room, room), " ".join(room.notes.split())),
        Offer("n", "name", partial(naming, room)),
        Offer("h", "label here", partial(save, room, structs.replace(room, at=at))),
        Offer("a", "another name", partial(naming, None), "for this part of it"),
        Offer("X", "remove", partial(save, room, None), "its name and notes; the walls stay"),
    ]
    return Menu(room.name, offers)
