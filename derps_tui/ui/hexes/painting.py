"""What one hex looks like: who is in it, or else the ground, under any light that falls on it."""

from collections.abc import Callable, Mapping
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
        self._known: dict[tuple[Hex, Scale, Light, str], list[Line]] = {}
        self.tags: Mapping[Hex, str] = {}  # a few characters more, where a hex has room

    def hex(self, place: Hex, scale: Scale, light: Light) -> list[Line]:
        key = place, scale, light, self.tags.get(place, "")
        if key not in self._known:
            spot, width = Spot(place, self._clicked), scale.inside
            lines = self._contents(*key)
            lines += [[] for _ in range(scale.lines - len(lines))]
            self._known[key] = [_centred(line, width, light.role, spot) for line in lines]
        return self._known[key]

    def _contents(self, place: Hex, scale: Scale, light: Light, tag: str) -> list[Line]:
        sights = self._sights
        if crowd := sights.crowds.get(place):
            if scale.lines > 1:
                return self._named(crowd, scale.inside, tag)
            if scale.edge and len(crowd) == 1:
                return [
                    [Span(sights.bracketed(crowd[0], clipped(crowd[0].name, 3)), role_of(crowd[0]))]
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
        if lurker := self._lurkers.get(place):
            name = [[Span(clipped(lurker.name, scale.inside), "dim")]]
            return [*name * (scale.lines > 1), [Span("?", "dim")]]
        if light.mark:
            return [[Span(light.mark, "" if "bold" in light.role else "dim")]]
        return [[] if scale.edge else [Span("·", "dim")]]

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


def _centred(line: Line, width: int, role: str, spot: Spot) -> Line:
    spare = max(0, width - width_of(line))
    before, after = " " * (spare // 2), " " * (spare - spare // 2)
    spans = line or [Span("")]
    texts = [span.text for span in spans]
    texts[0] = before + texts[0]
    texts[-1] += after
    return [
        Span(text, f"{span.role} {role}".strip(), spot)
        for text, span in zip(texts, spans, strict=True)
    ]
