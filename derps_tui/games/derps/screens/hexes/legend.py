"""The lines under the map, which put whatever is in view into words."""

from collections.abc import Sequence

from derps_tui.games.derps.map.hexes import Hex, distance, hex_name
from derps_tui.games.derps.map.survey import DOORS, by_side, feature_mark
from derps_tui.games.derps.screens.hexes.ground import UNSEEN
from derps_tui.games.derps.screens.hexes.lighting import plain_role
from derps_tui.games.derps.screens.hexes.painting import DOOR_ROLES, HIDDEN, Painting, narrowed
from derps_tui.games.derps.screens.hexes.viewport import COMPACT, OVERVIEW, Viewport
from derps_tui.kit.layout import fit, width_of
from derps_tui.kit.spans import Line, Span


def legend(
    painting: Painting, view: Viewport, key: Sequence[Line], focus: Hex, width: int, height: int
) -> list[Line]:
    """The light's `key`; then crowds, nearest `focus` first; then marks, and how to zoom."""
    crowds = painting.sights.crowds
    crowded = [at for at in view.within(crowds) if crowds[at][1:] or not crowds[at][0].alert]
    crowded.sort(key=lambda place: distance(place, focus))
    pieces = [piece for at in crowded[: 4 * height] for piece in _crowd(painting, view, at, width)]
    pieces += marks(painting, view)
    key = () if view.scale is OVERVIEW else key
    first = flowed(key, width, max(1, height - bool(pieces) - (len(crowded) > 2)))
    lines = [*first, *flowed(pieces, width, height - len(first))][:height]
    if hint := view.zoom_hint():
        if len(lines) < height:
            lines.append([Span(" "), *hint])
        elif lines and width_of(lines[-1]) + 2 + width_of(hint) <= width:
            lines[-1] += [Span("  "), *hint]
    return lines


def marks(painting: Painting, view: Viewport) -> list[Line]:
    sights, scale = painting.sights, view.scale
    states = {sights.doors[place].state for place in view.within(sights.doors)}
    found = [
        (narrowed(DOORS[state], scale), role, "door" if state == "closed" else state)
        for state, role in DOOR_ROLES.items()
        if state in states
    ]
    in_view = (sights.features[place] for place in view.within(sights.features))
    features = {(feature_mark(feature), feature.name) for feature in in_view}
    found += [(narrowed(mark, scale), "other", name) for mark, name in sorted(features)]
    if view.within(painting.lurkers.keys() - sights.crowds.keys()):
        found.append((HIDDEN, "foes", "hidden"))
    if scale is OVERVIEW:
        found.append(("█", "rule", "floor"))
    elif sights.doors and any(UNSEEN in painting.terrain.row(y, view.columns) for y in view.rows):
        found.append((UNSEEN, "bold", "not yet seen"))
    return [[Span(mark, role), Span(f" {words}", "dim")] for mark, role, words in found]


def _crowd(painting: Painting, view: Viewport, place: Hex, width: int) -> list[Line]:
    """Its mark, its hex and its names: on one line, or else a line to a side."""
    scale = view.scale if view.scale.inside < COMPACT.inside else COMPACT
    mark = [*painting.contents(place, scale)[0], Span(" ")] * (view.scale.lines == 1)
    sides: list[Line] = []
    for side in by_side(painting.sights.crowds[place]):
        line = [Span("against ", "dim")] if sides else [*mark, Span(f"{hex_name(place)}: ", "dim")]
        for n, who in enumerate(side):
            line.append(
                Span(", " * bool(n) + who.name + " (down)" * (not who.alert), plain_role(who))
            )
        sides.append(line)
    whole = [span for side in sides for span in (Span(" "), *side)][1:]
    if width_of(whole) < width:
        return [whole]
    return [side if width_of(side) < width else fit(side, width - 1) for side in sides]


def flowed(pieces: Sequence[Line], width: int, most: int) -> list[Line]:
    """Run on from line to line. An ellipsis says that there were more."""
    lines: list[Line] = []
    used = width
    for piece in pieces if most > 0 else ():
        size = width_of(piece)
        if used + 2 + size <= width:
            lines[-1] += [Span("  "), *piece]
            used += 2 + size
        elif len(lines) < most:
            lines.append([Span(" "), *piece])
            used = 1 + size
        else:
            lines[-1] = fit([*lines[-1], Span(" …", "dim")], width)
            break
    return lines
