"""The keys for doors, and for going about the map when there is no battle."""

from collections.abc import Sequence
from functools import partial

from derps_tui.controls.people import group_menu
from derps_tui.core.actions import Action, act, act_for
from derps_tui.core.fight import PARTY
from derps_tui.core.text import listed
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.grid import layout_of, the_map
from derps_tui.games.derps.map.hexes import Door, Hex, distance, hex_at, hex_name, neighbours
from derps_tui.games.derps.map.paths import Ground
from derps_tui.games.derps.rules import movement
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.screens.map_keys import HexPick, cursor_keys, hex_menu, locking
from derps_tui.kit.menu import Menu, Offer

MOST_DOORS = 9


def offers(scene: DerpsScene, turn: Fighter | None) -> list[Offer]:
    fight, found = scene.fight, []
    placed = scene.playable(who for who in fight.combatants if who.at and who.fills_space)
    party = [who for who in placed if who.side == PARTY or scene.seat]
    if fight.free and (party or placed):
        walk = Walk(fight, party or placed[:1], placed, bool(scene.seat))
        about = "by arrows or a click; w picks who goes"
        found.append(Offer("m", "move", walk.menu, about, bar=True))
    if the_map(fight).doors and (party or not scene.seat):
        near = [turn] if turn and turn.at else party
        doors = partial(_doors, fight, near, bool(scene.seat))
        found.append(Offer("o", "door", doors, "open or close one", bar=fight.free))
    return found


def _working(door: Door, people: Sequence[Fighter], seated: bool) -> Action:
    """By whoever is next to it, or else by the referee's own hand."""
    place = hex_at(door.at)
    near = (who for who in people if who.alert and distance(movement.whereabouts(who), place) < 2)
    who = people[0] if seated else next(near, None)
    return act("close" if door.open else "open", who, hex=door.at)


def _doors(fight: DerpsFight, people: Sequence[Fighter], seated: bool) -> Menu:
    """Those that the party has come to, nearest first."""
    field, places = the_map(fight), [movement.whereabouts(who) for who in people] or [(0, 0)]
    layout = layout_of(field)
    at_hand = layout.bare.widened(rooms.open_to(layout, places))

    def remoteness(door: Door) -> tuple[bool, int, bool]:
        place = hex_at(door.at)
        return (
            not layout.bare.bit(place) & at_hand,
            min(distance(place, p) for p in places),
            door.open,
        )

    known = rooms.known_hexes(field)
    doors = [door for door in field.each_door() if layout.bare.bit(hex_at(door.at)) & known]
    found, locks = [], []
    for number, door in enumerate(sorted(doors, key=remoteness)[:MOST_DOORS], 1):
        key = locking(door)
        locks.append(Offer(str(number), f"{key.label} {door.at}", key.then, about=hex_at(door.at)))
        action = _working(door, people, seated)
        label = f"{action.verb} {door.at}" + f" ({door.state})" * (door.locked or door.secret)
        found.append(Offer(str(number), label, action, about=hex_at(door.at)))
    lock = Offer("k", "lock or unlock", partial(Menu, "Which lock?", locks), privileged=True)
    return Menu("Which door?", found, extras=[lock], note="" if found else "None is in sight.")


class Walk:
    """A cursor. Enter takes some people to it, or opens the door there."""

    def __init__(
        self, fight: DerpsFight, people: Sequence[Fighter], others: Sequence[Fighter], seated: bool
    ) -> None:
        self._fight, self._people, self._others, self._seated = fight, people, others, seated
        self._names = listed((who.name for who in people), most=3)

    def _going(self, name: str) -> Action:
        return act_for("move", self._people, hex=name)

    def _outcome(self, goal: Hex) -> tuple[str, str, Action]:
        """What Enter would do: in words, with any more to say, and as an action."""
        field, name = the_map(self._fight), hex_name(goal)
        ground = Ground(self._fight, self._people[0])
        if (door := field.door_at(name)) and not door.open:
            start = movement.whereabouts(ground.who)
            steps = [
                p for p in neighbours(goal) if field.holds(p) and not movement.barrier(ground, p)
            ]
            opening = _working(door, self._people, self._seated)
            if steps and (not opening.actor or (self._seated and distance(start, goal) > 1)):
                step = hex_name(min(steps, key=partial(distance, start)))
                return f"{self._names}: up to the door at {name}", "", self._going(step)
            return f"Open the {door.state} door at {name}", "", opening
        if reason := movement.barrier(ground, goal):
            return f"{self._names} cannot move to {name}", reason, self._going(name)
        room = "".join(f", in {room.name}" for room in rooms.rooms_at(field, goal)[:1])
        return f"{self._names}: to {name}{room}", "", self._going(name)

    def menu(self, goal: Hex | None = None) -> Menu:
        field, start = the_map(self._fight), movement.whereabouts(self._people[0])
        goal = goal or start
        title, note, action = self._outcome(goal)
        known, bare = rooms.known_hexes(field), layout_of(field).bare
        shut = [hex_at(door.at) for door in field.each_door() if not door.open]
        stops = sorted((p for p in shut if bare.bit(p) & known), key=partial(distance, start))
        typed = partial(hex_menu, "To which hex?", hex_name(goal), self._going, moving=True)
        extras = [Offer("enter", "go", action), *cursor_keys(goal, self.menu, stops or [start])]
        extras.append(Offer("/", "hex name", typed))
        if self._others[1:]:
            extras.append(Offer("w", "who", partial(self._choose, goal), "move only some"))
        if (door := field.door_at(hex_name(goal))) and door.locked:
            extras.append(locking(door))
        pick = HexPick(goal, again=self.menu, moving=True)
        return Menu(title, extras=extras, note=note or "Tab goes from door to door.", board=pick)

    def _choose(self, goal: Hex) -> Menu:
        def walk(*people: Fighter) -> Menu:
            return Walk(self._fight, people, self._others, self._seated).menu(goal)

        return group_menu("Who moves?", self._others, walk)
