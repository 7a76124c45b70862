"""What one hex looks like: who is in it, or else the ground, under any light that falls on it."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from rich.cells import set_cell_size

from derps_tui.core.hexes import Hex, hex_at
from derps_tui.core.lines import Line, Span
from derps_tui.games.derps.sights import WALL, Sights, by_side
from derps_tui.games.derps.state import DerpsFight, Fighter
from derps_tui.ui.hexes.viewport import Scale
from derps_tui.ui.layout import cells, pad, width_of
from derps_tui.ui.roster import side_role


class Light(NamedTuple):
    """A role for a whole hex, and a mark for bare ground that says the same without colour."""

    mark: str
    role: str


UNLIT = Light("", "")
NAMED_WIDTH = 5  # a narrower hex holds a letter instead


class Spot(Struct):
    """A hex's `click`. The end of a drag is told which hex by it."""

    place: Hex
    clicked: Callable[[Hex], object]

    def __call__(self) -> object:
        return self.clicked(self.place)


def plain_role(who: Fighter) -> str:
    return side_role(who) if who.alert else "dim"


def role_of(who: Fighter) -> str:
    return plain_role(who) + " bold" * who.alert


def clipped(name: str, width: int) -> str:
    """Keeps a copy's number, which is what tells it from the rest."""
    if cells(name) <= width:
        return name
    kind, _, number = name.rpartition(" ")
    if not (kind and number.isdecimal() and len(number) < width):
        kind, number = name, ""
    return set_cell_size(kind, width - len(number)).rstrip() + number


class Painting:
    def __init__(self, fight: DerpsFight, sights: Sights, clicked: Callable[[Hex], object]) -> None:
        self._sights, self._clicked = sights, clicked
        self._lurkers = {hex_at(c.at): c for c in fight.combatants if c.hidden and c.at}
        self._taken = {*sights.crowds, *sights.features, *self._lurkers}
        self._known: dict[tuple[Hex, Scale, Light, str], list[Line]] = {}
        self.tags: Mapping[Hex, str] = {}  # a few characters more, where a hex has room

    def hex(self, place: Hex, scale: Scale, light: Light) -> list[Line]:
        key = place, scale, light, self.tags.get(place, "")
        if key not in self._known:
            spot = Spot(place, self._clicked)
            if place in self._taken or place in self._sights.grid.walls:
                lines = _fitted(self._contents(place, scale, key[-1]), scale, light.role)
            else:
                lines = _bare(scale, light)
            self._known[key] = [
                [Span(text, role, spot) for text, role, _ in line] for line in lines
            ]
        return self._known[key]

    def _contents(self, place: Hex, scale: Scale, tag: str) -> list[Line]:
        sights = self._sights
        if crowd := sights.crowds.get(place):
            if scale.lines > 1:
                return self._named(crowd, scale.inside, tag)
            if scale.inside >= NAMED_WIDTH and len(crowd) == 1:
                return [
                    [
                        Span(
                            sights.bracketed(crowd[0], clipped(crowd[0].name, scale.inside - 2)),
                            role_of(crowd[0]),
                        )
                    ]
                ]
            mark = sights.mark(place)
            if len(crowd) == 2:
                return [list(map(Span, mark, (role_of(crowd[0]), "bold", role_of(crowd[1]))))]
            return [[Span(mark, role_of(crowd[0]) if len(crowd) == 1 else "warning bold")]]
        if terrain := sights.terrain(place):
            role = "dim" if terrain == WALL else "other"
            lines = [[Span(terrain[0] * scale.inside, role)] for _ in range(scale.lines)]
            if scale.lines > 1 and (feature := sights.features.get(place)):
                lines[0] = [Span(clipped(feature.name.split()[-1], scale.inside), role)]
            return lines
        name = [[Span(clipped(self._lurkers[place].name, scale.inside), "dim")]]
        return [*name * (scale.lines > 1), [Span("?", "dim")]]

    def _named(self, crowd: list[Fighter], width: int, tag: str) -> list[Line]:
        token = self._sights.token
        if len(crowd) == 1:
            who = crowd[0]
            below = [Span(token(who), role_of(who)), Span(tag.rjust(4) if tag else "", "good")]
            return [[Span(clipped(who.name, width), role_of(who))], below]
        if len(crowd) == 2:
            names = (pad(token(c) + clipped(c.name, width - 3), width) for c in crowd)
            return [[Span(name, role_of(c))] for name, c in zip(names, crowd, strict=True)]
        tokens = [Span(token(who), role_of(who)) for side in by_side(crowd) for who in side]
        if len(tokens) > 4:
            tokens[3:] = [Span(f"+{len(tokens) - 3}", "warning")]
        return [tokens[:2], tokens[2:]]


@cache
def _bare(scale: Scale, light: Light) -> list[Line]:
    """Even its blanks are in the outline's role, so that a row is few runs to paint."""
    ground = Span(light.mark) if light.mark else Span("" if scale.edge else "·", "dim")
    return _fitted([[ground]], scale, light.role)


def _fitted(lines: list[Line], scale: Scale, role: str) -> list[Line]:
    """Centred in the hex, and filling it."""
    fitted = []
    for line in [*lines, *[[Span("", lines[0][0].role)]] * (scale.lines - len(lines))]:
        spare, texts = max(0, scale.inside - width_of(line)), [span.text for span in line]
        texts[0] = " " * (spare // 2) + texts[0]
        texts[-1] += " " * (spare - spare // 2)
        roles = (f"{span.role} {role}".strip() for span in line)
        fitted.append(list(map(Span, texts, roles)))
    return fitted
