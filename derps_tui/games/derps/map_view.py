"""The map in words, and in plain characters."""

from derps_tui.core.hexes import Hex, column_name, distance, hex_at, hex_name
from derps_tui.core.lines import Section
from derps_tui.core.text import counted, listed
from derps_tui.games.derps import turns
from derps_tui.games.derps.sights import WALL, Sights, feature_mark, versus
from derps_tui.games.derps.state import DerpsFight

MOST_COLUMNS, MOST_ROWS = 25, 40  # of a picture: the columns fill 80 characters
MOST_STRETCHES = 30
COMPASS = {
    (0, -1): "north", (1, -1): "north-east", (1, 0): "east", (1, 1): "south-east",
    (0, 1): "south", (-1, 1): "south-west", (-1, 0): "west", (-1, -1): "north-west",
}  # fmt: skip


def bearing(start: Hex, end: Hex) -> str:
    """`3 hexes north-east`"""
    across, down = end[0] - start[0] + (end[1] % 2 - start[1] % 2) / 2, end[1] - start[1]
    x, y = (
        (a > 0) - (a < 0) if 3 * abs(a) > abs(b) else 0 for a, b in ((across, down), (down, across))
    )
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


def survey(fight: DerpsFight) -> list[Section]:
    if not (field := fight.map):
        return []
    corner = hex_name((field.size[0] - 1, field.size[1] - 1))
    facts = [("Size", f"{field.width} by {field.height}, A1 to {corner}")]
    facts += [("Walls", stretches(field.walls))] if field.walls else []
    for feature in field.features:
        lasting = counted(feature.until - fight.clock, "round")
        facts.append((feature.name, f"{stretches(feature.hexes)}, for {lasting}"))
    crowds, viewer = Sights(fight).crowds, turns.turn(fight)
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


def picture(fight: DerpsFight) -> list[str]:
    """Of a large map, the part round whoever's turn it is."""
    if not (field := fight.map):
        return []
    sights, viewer = Sights(fight), turns.turn(fight)
    x, y = hex_at(viewer.at) if viewer and viewer.at else next(iter(sights.crowds), (0, 0))
    columns, rows = _window(field.size[0], MOST_COLUMNS, x), _window(field.size[1], MOST_ROWS, y)
    lines = ["    " + "".join(f"{column_name(x):^3}" for x in columns)]
    for y in rows:
        marks = (sights.mark((x, y)) or " . " for x in columns)
        lines.append(f"{y + 1:>3} " + " " * (y % 2) + "".join(marks))
    if (len(columns), len(rows)) != field.size:
        lines.append(f"This is part of a map {field.width} by {field.height}.")
    shown = [
        c for (x, y), crowd in sights.crowds.items() if x in columns and y in rows for c in crowd
    ]
    key = [f"{sights.token(who)} {who.name}" for who in sorted(shown, key=lambda c: c.id)]
    key += [f"{WALL} wall"] * bool(field.walls)
    key += dict.fromkeys(f"{feature_mark(feature)} {feature.name}" for feature in field.features)
    for index, entry in enumerate(key):
        if index and len(lines[-1]) + len(entry) < 3 * MOST_COLUMNS:
            lines[-1] += "  " + entry
        else:
            lines.append(entry)
    for (x, y), crowd in sights.crowds.items():
        if len(crowd) > 1 and x in columns and y in rows:
            lines.append(f"{sights.mark((x, y))} at {hex_name((x, y))}: {versus(crowd)}")
    return [line.rstrip() for line in lines]
