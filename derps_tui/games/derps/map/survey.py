"""What there is to see on the map, as the marks and words that every view of it shares."""

from collections.abc import Sequence

from derps_tui.core.documents import Section
from derps_tui.core.text import counted, listed
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.grid import grid_of, the_map
from derps_tui.games.derps.map.hexes import Feature, Hex, column_name, distance, hex_at, hex_name
from derps_tui.games.derps.rules.state import DerpsFight, Fighter

WALL, CONJURED_WALL, PIT = "###", "%%%", "~~~"
DOORS = {"open": "-/-", "closed": "-+-", "locked": "-L-", "secret": "-S-"}
FOG = "   "
OTHER_BRACKETS = ("{}", "<>", "||", "!!")
MOST_COLUMNS, MOST_ROWS = 25, 40  # of a picture: the columns fill 80 characters
MOST_STRETCHES = 30


class Sights:
    """Never includes the hidden."""

    def __init__(self, fight: DerpsFight) -> None:
        self.field = the_map(fight)
        self.grid = grid_of(self.field)
        self.features = {hex_at(name): f for f in self.field.features for name in f.hexes}
        self.doors = {hex_at(door.at): door for door in self.field.each_door()}
        self.fog = self.grid.unpack(self.field.fog)
        self.crowds: dict[Hex, list[Fighter]] = {}
        self.brackets = {"party": "()", "foes": "[]"}
        for who in fight.combatants:
            if who.side not in self.brackets and not who.hidden:
                turn = (len(self.brackets) - 2) % len(OTHER_BRACKETS)
                self.brackets[who.side] = OTHER_BRACKETS[turn]
            if who.at and who.fills_space:
                self.crowds.setdefault(hex_at(who.at), []).append(who)

    def bracketed(self, who: Fighter, text: str) -> str:
        """Brackets tell the sides apart. Those lying down have none."""
        return text.join(self.brackets.get(who.side, "??") if who.alert else "__")

    def token(self, who: Fighter) -> str:
        return self.bracketed(who, who.letter or "@")

    def mark(self, place: Hex) -> str:
        """Three characters, or none for bare ground."""
        if not (crowd := self.crowds.get(place)):
            return self.terrain(place)
        if len(crowd) == 1:
            return self.token(crowd[0])
        if len(crowd) == 2:
            return "+/"[crowd[0].side != crowd[1].side].join(c.letter or "@" for c in crowd)
        return f"*{len(crowd) if len(crowd) < 10 else '*'}*"

    def terrain(self, place: Hex) -> str:
        if feature := self.features.get(place):
            return feature_mark(feature)
        if door := self.doors.get(place):
            return DOORS[door.state]
        if self.fog and self.grid.bit(place) & self.fog:
            return FOG
        return WALL if place in self.grid.walls else ""

    def contents(self, place: Hex) -> str:
        """In words. Empty for bare ground."""
        feature = self.features.get(place)
        ground = feature.name if feature else "a wall" * (place in self.grid.walls)
        if door := self.doors.get(place):
            ground = "an open door" if door.open else f"a {door.state} door"
        elif self.grid.bit(place) & self.fog:
            ground = "not seen"
        return "; ".join(filter(None, [versus(self.crowds.get(place, [])), ground]))


def feature_mark(feature: Feature) -> str:
    return CONJURED_WALL if feature.blocks else PIT


def by_side(crowd: Sequence[Fighter]) -> list[list[Fighter]]:
    sides: dict[str, list[Fighter]] = {}
    for who in crowd:
        sides.setdefault(who.side, []).append(who)
    return list(sides.values())


def versus(crowd: Sequence[Fighter]) -> str:
    """`Ann, Bo v Orc`"""
    sides = ([who.name + " (down)" * (not who.alert) for who in side] for side in by_side(crowd))
    return " v ".join(map(", ".join, sides))


COMPASS = {
    (0, -1): "north", (1, -1): "north-east", (1, 0): "east", (1, 1): "south-east",
    (0, 1): "south", (-1, 1): "south-west", (-1, 0): "west", (-1, -1): "north-west",
}  # fmt: skip


def bearing(start: Hex, end: Hex) -> str:
    """`3 hexes north-east`"""
    across, down = end[0] - start[0] + (end[1] % 2 - start[1] % 2) / 2, end[1] - start[1]
    axes = (across, down), (down, across)
    x, y = ((a > 0) - (a < 0) if 3 * abs(a) > abs(b) else 0 for a, b in axes)
    return f"{counted(distance(start, end), 'hex', 'hexes')} {COMPASS[x, y]}"


def stretches(names: list[str]) -> str:
    """`F1-F3 and H2`: neighbours in a column or a row run together."""
    left, found = set(map(hex_at, names)), []
    for start in sorted(left):
        if start in left:
            dx, dy = (0, 1) if (start[0], start[1] + 1) in left else (1, 0)
            end = start
            while (following := (end[0] + dx, end[1] + dy)) in left:
                left.remove(end := following)
            found.append("-".join(dict.fromkeys(map(hex_name, (start, end)))))
    return listed(found, most=MOST_STRETCHES)


def survey(fight: DerpsFight, viewer: Fighter | None) -> list[Section]:
    if not (field := fight.map):
        return []
    facts = [("Size", f"{field.width} by {field.height}, A1 to {field.corner}")]
    facts += [("Walls", stretches(field.each_wall()))] if field.walls else []
    known = rooms.known_hexes(field)
    near = [door for door in field.each_door() if grid_of(field).bit(hex_at(door.at)) & known]
    if near:
        facts.append(("Doors", ", ".join(f"{door.at} {door.state}" for door in near)))
    if seen := rooms.rooms_in(field, rooms.seen_hexes(field)):
        facts.append(("Seen", ", ".join(f"{room.name} ({room.at})" for room in seen)))
    for feature in field.features:
        lasting = f", for {counted(feature.ends - fight.clock, 'round')}" if feature.ends else ""
        facts.append((feature.name, stretches(feature.hexes) + lasting))
    crowds = Sights(fight).crowds
    start = hex_at(viewer.at) if viewer and viewer.at else None
    for place in sorted(crowds, key=lambda place: distance(start or (0, 0), place)):
        words = versus(crowds[place])
        if viewer and start and place != start:
            words += f"; {bearing(start, place)} of {viewer.name}"
        facts.append((hex_name(place), words))
    return [Section("Map", facts)]


def _window(size: int, most: int, centre: int) -> range:
    first = max(0, min(centre - most // 2, size - most))
    return range(first, min(size, first + most))


def focus(fight: DerpsFight, turn: Fighter | None) -> Hex:
    """Where the action is: with whoever's turn it is, or else with the party."""
    people = [turn] if turn else rooms.explorers(fight.combatants)
    people += (who for who in fight.combatants if who.fills_space)
    return next((hex_at(who.at) for who in people if who.at), (0, 0))


def picture(fight: DerpsFight, viewer: Fighter | None) -> list[str]:
    """Of a large map, the part round whoever's turn it is."""
    if not (field := fight.map):
        return []
    sights = Sights(fight)
    x, y = focus(fight, viewer)
    columns, rows = _window(field.size[0], MOST_COLUMNS, x), _window(field.size[1], MOST_ROWS, y)
    lines = ["    " + "".join(f"{column_name(x):^3}" for x in columns)]
    for y in rows:
        marks = (sights.mark((x, y)) or " . " for x in columns)
        lines.append(f"{y + 1:>3} " + " " * (y % 2) + "".join(marks))
    if (len(columns), len(rows)) != field.size:
        lines.append(f"This is part of a map {field.width} by {field.height}.")
    crowds = {p: crowd for p, crowd in sights.crowds.items() if p[0] in columns and p[1] in rows}
    shown = [who for crowd in crowds.values() for who in crowd]
    key = [f"{sights.token(who)} {who.name}" for who in sorted(shown, key=lambda c: c.id)]
    key += [f"{WALL} wall"] * bool(field.walls)
    key += dict.fromkeys(f"{DOORS[door.state]} {door.state} door" for door in field.each_door())
    key += dict.fromkeys(f"{feature_mark(feature)} {feature.name}" for feature in field.features)
    for index, entry in enumerate(key):
        if index and len(lines[-1]) + len(entry) < 3 * MOST_COLUMNS:
            lines[-1] += "  " + entry
        else:
            lines.append(entry)
    lines += [f"{sights.mark(p)} at {hex_name(p)}: {versus(c)}" for p, c in crowds.items() if c[1:]]
    return [line.rstrip() for line in lines]
