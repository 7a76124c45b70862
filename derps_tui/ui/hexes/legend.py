"""The lines under the map: what its lights mean, and who is in each crowded hex."""

from collections.abc import Callable, Sequence

from derps_tui.core.hexes import Hex, distance, hex_name
from derps_tui.core.lines import Line, Span
from derps_tui.games.derps.sights import Sights, by_side, feature_mark
from derps_tui.games.derps.state import Fighter
from derps_tui.ui.hexes.painting import plain_role
from derps_tui.ui.hexes.viewport import Viewport
from derps_tui.ui.layout import fit, width_of


def legend(
    sights: Sights, view: Viewport, key: Sequence[Line], focus: Hex, width: int, height: int
) -> list[Line]:
    """Crowds are listed by name if they all fit, and otherwise by token; nearest `focus` first."""
    crowded = [
        place for place, crowd in sights.crowds.items() if len(crowd) > 1 and view.sees(place)
    ]
    crowded.sort(key=lambda place: distance(place, focus))
    seen = {feature_mark(f) + " " + f.name for p, f in sights.features.items() if view.sees(p)}
    features = [[Span(text, "other")] for text in sorted(seen)]
    first = _flowed(key, width, max(1, height - bool(crowded or features) - (len(crowded) > 2)))
    room = height - len(first)
    pieces = [each for place in crowded for each in _named(place, sights.crowds[place], width)]
    if len(_flowed([*pieces, *features], width, room + 1)) > room:
        pieces = [_tokens(place, sights) for place in crowded]
    return [*first, *_flowed([*pieces, *features], width, room)][:height]


def _sides(
    place: Hex, crowd: list[Fighter], name: Callable[[Fighter], str], comma: str
) -> list[Line]:
    return [
        [
            Span(" v ", "dim") if number else Span(hex_name(place) + " ", "key"),
            *(Span(comma * bool(n) + name(who), plain_role(who)) for n, who in enumerate(side)),
        ]
        for number, side in enumerate(by_side(crowd))
    ]


def _named(place: Hex, crowd: list[Fighter], width: int) -> list[Line]:
    """On one line, or else a line to a side."""
    sides = _sides(place, crowd, lambda who: who.name, ", ")
    whole = [span for side in sides for span in side]
    return [whole] if width_of(whole) < width else [fit(side, width - 1) for side in sides]


def _tokens(place: Hex, sights: Sights) -> Line:
    return [span for side in _sides(place, sights.crowds[place], sights.token, "") for span in side]


def _flowed(pieces: Sequence[Line], width: int, most: int) -> list[Line]:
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
