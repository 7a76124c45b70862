"""What the map looks like: each hex, the light that the choice in hand throws, and the legend."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from msgspec import Struct
from rich.cells import set_cell_size

from derps_tui.controls.people import side_role
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.hexes import Hex, distance, hex_at, hex_name
from derps_tui.games.derps.map.paths import layout_of
from derps_tui.games.derps.map.survey import DOORS, WALL, Sights, by_side, feature_mark
from derps_tui.games.derps.rules import gear, movement
from derps_tui.games.derps.rules.attacks import HEXES_PER_PENALTY
from derps_tui.games.derps.rules.state import DerpsFight, Fighter
from derps_tui.games.derps.screens.hexes.viewport import Scale, Viewport
from derps_tui.games.derps.screens.keys import Mover
from derps_tui.kit.layout import cells, fit, pad, width_of
from derps_tui.kit.spans import Line, Span

MOST_TARGETS = 8  # whose chances are worked out


class Light(NamedTuple):
    """A role for a whole hex, and a mark for bare ground that says the same without colour."""

    mark: str
    role: str


UNLIT = Light("", "")
WALK, RUN, PATH = Light("+", "near"), Light(":", "far"), "o"
UNSEEN = "'"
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
        self._labels = {hex_at(room.at): room.name for room in sights.field.rooms}
        self._taken = {*sights.crowds, *sights.features, *sights.doors}
        self._taken.update(self._lurkers, self._labels)
        self._unseen = sights.grid.open & ~rooms.seen_hexes(sights.field)  # only the referee's
        self._known: dict[tuple[Hex, Scale, Light, str], list[Line]] = {}
        self.tags: Mapping[Hex, str] = {}  # a few characters more, where a hex has room

    def hex(self, place: Hex, scale: Scale, light: Light) -> list[Line]:
        key = place, scale, light, self.tags.get(place, "")
        if key not in self._known:
            spot = Spot(place, self._clicked)
            bit = self._sights.grid.bit(place) if self._unseen or self._sights.fog else 0
            if bit & self._sights.fog:
                lines = _filled(" ", scale, light.role)
            elif place in self._taken:
                lines = _fitted(self._contents(place, scale, key[-1]), scale, light.role)
            elif place in self._sights.grid.walls:
                lines = _filled(WALL[0], scale, light.role)
            elif bit & self._unseen and not light.mark:
                lines = _bare(scale, Light(UNSEEN, f"dim {light.role}"))
            else:
                lines = _bare(scale, light)
            self._known[key] = [[Span(s.text, s.role, spot) for s in line] for line in lines]
        return self._known[key]

    def _contents(self, place: Hex, scale: Scale, tag: str) -> list[Line]:
        sights = self._sights
        if crowd := sights.crowds.get(place):
            if scale.lines > 1:
                return self._named(crowd, scale.inside, tag)
            if scale.inside >= NAMED_WIDTH and len(crowd) == 1:
                name = clipped(crowd[0].name, scale.inside - 2)
                return [[Span(sights.bracketed(crowd[0], name), role_of(crowd[0]))]]
            mark = sights.mark(place)
            if len(crowd) == 2:
                return [list(map(Span, mark, (role_of(crowd[0]), "bold", role_of(crowd[1]))))]
            return [[Span(mark, role_of(crowd[0]) if len(crowd) == 1 else "warning bold")]]
        if door := sights.doors.get(place):
            role = "good" if door.open else "warning bold"
            return [[Span(DOORS[door.state], role)], [Span(door.state, role)]][: scale.lines]
        if terrain := sights.terrain(place):
            role = "dim" if terrain == WALL else "other"
            lines = [[Span(terrain[0] * scale.inside, role)] for _ in range(scale.lines)]
            if scale.lines > 1 and (feature := sights.features.get(place)):
                lines[0] = [Span(clipped(feature.name.split()[-1], scale.inside), role)]
            return lines
        if place not in self._lurkers:
            return [[Span(clipped(self._labels[place], scale.inside), "other")]]
        named = [[Span(clipped(self._lurkers[place].name, scale.inside), "dim")]]
        return [*named * (scale.lines > 1), [Span("?", "dim")]]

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


@cache
def _filled(mark: str, scale: Scale, role: str) -> list[Line]:
    return _fitted([[Span(mark * scale.inside, "dim")]] * scale.lines, scale, role)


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


class Lighting:
    """`key` explains it, in pieces that each stay on one line."""

    key: Sequence[Line] = ()
    tags: Mapping[Hex, str] = {}

    def on(self, place: Hex) -> Light:
        return UNLIT

    def marking(self, places: Iterable[Hex]) -> dict[Hex, Light]:
        """A path or a shape, drawn over the rest."""
        return {p: Light(PATH, f"{self.on(p).role or 'selected'} bold") for p in places}


class Moving(Lighting):
    def __init__(self, mover: Mover) -> None:
        self._grid, rings, walk = mover.ground.grid, mover.reach.rings, mover.walk
        room = ~self._grid.bits(filter(mover.ground.no_room, mover.ground.crowds))
        near, far = sum(rings[1 : walk + 1]) & room, sum(rings[walk + 1 :]) & room
        self._near, self._far = (0, near) if mover.retreats else (near, far)
        costs = [(RUN, f"retreat {walk}")]
        if not mover.retreats:
            costs = [(WALK, f"walk {walk}"), (RUN, f"run {2 * walk}")]
        key = [[Span(f" {mark} ", role), Span(f" {words}", "dim")] for (mark, role), words in costs]
        self.key = [*key, [Span(PATH, "bold"), Span(" path", "dim")]]

    def on(self, place: Hex) -> Light:
        bit = self._grid.bit(place)
        return WALK if bit & self._near else RUN if bit & self._far else UNLIT


class Aiming(Lighting):
    """Lights the foes in reach; and with `all_over`, every hex that the weapons reach."""

    def __init__(
        self,
        sights: Sights,
        who: Fighter,
        weapons: Sequence[gear.Weapon],
        chances: Callable[[list[Fighter]], list[str]],
        all_over: bool,
    ) -> None:
        self._start, self._all_over = movement.whereabouts(who), all_over
        self._walls, self._grid = sights.grid.walls, layout_of(sights.field).passable
        self._open = self._grid.region(self._start) if sights.field.doors else self._grid.whole
        self._range, self._melee = max(w.range for w in weapons), any(w.melee for w in weapons)
        near = sorted(filter(self._reaches, sights.crowds), key=partial(distance, self._start))
        foes = [(p, c) for p in near for c in sights.crowds[p] if who.opposes(c) and c.alert]
        self._targets = {place for place, _ in foes}
        self.key: list[Line] = [[Span("In reach:" if foes else "No foe is in reach.", "dim")]]
        self.tags: dict[Hex, str] = {}
        tags = chances([foe for _, foe in foes[:MOST_TARGETS]])
        for (place, foe), odds in zip(foes, tags, strict=False):
            self.tags[place], hexes = odds, distance(self._start, place)
            penalty = f" at -{hexes // HEXES_PER_PENALTY}" * (hexes >= HEXES_PER_PENALTY)
            token = Span(sights.token(foe), role_of(foe))
            self.key.append([token, Span(f" {odds}".rstrip(), "good"), Span(penalty)])
        if len(foes) > MOST_TARGETS:
            self.key.append([Span(f"and {len(foes) - MOST_TARGETS} more", "dim")])

    def _reaches(self, place: Hex) -> bool:
        if place == self._start:
            return self._melee
        return distance(self._start, place) <= self._range and bool(
            self._grid.bit(place) & self._open
        )

    def on(self, place: Hex) -> Light:
        in_range = self._all_over and place not in self._walls and self._reaches(place)
        if not (in_range or place in self._targets):
            return UNLIT
        penalty = distance(self._start, place) // HEXES_PER_PENALTY
        return Light(str(-penalty), "far" if penalty else "near")


def legend(
    sights: Sights, view: Viewport, key: Sequence[Line], focus: Hex, width: int, height: int
) -> list[Line]:
    """Crowds are listed by name if they all fit, and otherwise by token; nearest `focus` first."""
    crowded = [p for p, crowd in sights.crowds.items() if len(crowd) > 1 and view.sees(p)]
    crowded.sort(key=lambda place: distance(place, focus))
    seen = {feature_mark(f) + " " + f.name for p, f in sights.features.items() if view.sees(p)}
    seen |= {f"{DOORS[d.state]} {d.state}" for p, d in sights.doors.items() if view.sees(p)}
    features = [[Span(text, "other")] for text in sorted(seen)]
    first = _flowed(key, width, max(1, height - bool(crowded or features) - (len(crowded) > 2)))
    room = height - len(first)
    pieces = [each for place in crowded for each in _named(place, sights.crowds[place], width)]
    if len(_flowed([*pieces, *features], width, room + 1)) > room:
        tokens = (_sides(place, sights.crowds[place], sights.token, "") for place in crowded)
        pieces = [[span for side in sides for span in side] for sides in tokens]
    return [*first, *_flowed([*pieces, *features], width, room)][:height]


def _sides(place: Hex, crowd: list[Fighter], name: Callable[[Fighter], str], by: str) -> list[Line]:
    lines: list[Line] = []
    for side in by_side(crowd):
        lead = Span(" v ", "dim") if lines else Span(hex_name(place) + " ", "key")
        names = (Span(by * bool(n) + name(who), plain_role(who)) for n, who in enumerate(side))
        lines.append([lead, *names])
    return lines


def _named(place: Hex, crowd: list[Fighter], width: int) -> list[Line]:
    """On one line, or else a line to a side."""
    sides = _sides(place, crowd, lambda who: who.name, ", ")
    whole = [span for side in sides for span in side]
    return [whole] if width_of(whole) < width else [fit(side, width - 1) for side in sides]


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
