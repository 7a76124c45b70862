"""The whole of a map that is too large for its hexes to be drawn: a plan, in half blocks."""

from collections.abc import Mapping

from derps_tui.games.derps.map.hexes import Hex, column_name
from derps_tui.games.derps.screens.hexes.ground import FLOOR, UNSEEN, Clicked, Terrain
from derps_tui.games.derps.screens.hexes.lighting import Light
from derps_tui.games.derps.screens.hexes.viewport import Spot, Viewport
from derps_tui.kit.spans import Line, Span

BLOCKS = " ▄▀█"  # by which halves are floor
NAMED_EVERY = 5  # characters, along the top


def _shares(hexes: int, parts: int) -> list[range]:
    size = -(-hexes // parts)
    return [range(start, min(start + size, hexes)) for start in range(0, hexes, size)]


def _floor(kinds: str) -> bool:
    """A third is enough, or passages would vanish."""
    return 3 * (kinds.count(FLOOR) + kinds.count(UNSEEN)) >= max(1, len(kinds))


def draw(
    terrain: Terrain,
    things: Mapping[Hex, Span],
    view: Viewport,
    lights: Mapping[Hex, Light],
    clicked: Clicked,
) -> list[Line]:
    """Of the `things` that share a character, the last is shown, and a click goes to it."""
    columns, rows = map(_shares, view.size, view.space)
    kinds = [terrain.row(y, view.columns) for y in view.rows]
    partly_seen = any(UNSEEN in row for row in kinds)

    def character(place: Hex) -> Hex:
        return place[0] // len(columns[0]), place[1] // len(rows[0])

    shown = {character(place): place for place in things}
    tints = {character(place): light.tint for place, light in lights.items() if light.tint}
    tints |= {character(at): light.tint for at, light in lights.items() if "cursor" in light.tint}
    names = (f"{column_name(xs[0]):{NAMED_EVERY}}" for xs in columns[:-1:NAMED_EVERY])
    lines = [[Span(" " * view.gutter + "".join(names).rstrip(), "dim")]]
    for down, ys in enumerate(rows):
        halves = kinds[ys[0] : ys[0] + (len(ys) + 1) // 2], kinds[ys[0] + len(ys) // 2 : ys.stop]
        lines.append(line := view.label(ys[0]))
        for across, xs in enumerate(columns):
            if place := shown.get((across, down)):
                text, role, _ = things[place]
            else:
                top, foot = ("".join(row[xs[0] : xs.stop] for row in half) for half in halves)
                text = BLOCKS[2 * _floor(top) + _floor(foot)]
                role = "dim" if partly_seen and FLOOR in top + foot else "rule"
                floor = ((x, y) for y in ys for x in xs if kinds[y][x] in (FLOOR, UNSEEN))
                place = next(floor, (xs[0], ys[0]))
            if tint := tints.get((across, down)):
                text, role = " " if text in BLOCKS else text, f"{role} {tint}"
            line.append(Span(text, role, Spot(place, clicked)))
    return lines
