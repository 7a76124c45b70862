"""What stands on the map's ground: people, doors, the names of rooms, and light."""

from collections.abc import Mapping
from functools import cache

from rich.cells import set_cell_size

from derps_tui.controls.people import side_role
from derps_tui.games.derps.map.hexes import Hex, hex_at
from derps_tui.games.derps.map.survey import DOORS, Sights, by_side, feature_mark
from derps_tui.games.derps.rules.state import DerpsFight, Fighter
from derps_tui.games.derps.screens.hexes import ground
from derps_tui.games.derps.screens.hexes.ground import BLANK, FLOOR, UNSEEN, Ground, Terrain
from derps_tui.games.derps.screens.hexes.lighting import PATH, UNLIT, Light, role_of
from derps_tui.games.derps.screens.hexes.viewport import OVERVIEW, Scale, Viewport
from derps_tui.kit.layout import cells, pad, width_of
from derps_tui.kit.spans import Line, Span

NAMED_WIDTH = 5  # a narrower hex holds a letter instead
DOOR_ROLES = {"open": "good", "closed": "title", "locked": "bad bold", "secret": "other bold"}
HIDDEN = "?"
Face = list[Line]  # what fills a hex


def clipped(name: str, width: int) -> str:
    """Keeps a copy's number, which is what tells it from the rest."""
    if cells(name) <= width:
        return name
    kind, _, number = name.rpartition(" ")
    if not (kind and number.isdecimal() and len(number) < width):
        kind, number = name, ""
    return set_cell_size(kind, width - len(number)).rstrip() + number


def narrowed(mark: str, scale: Scale) -> str:
    """A mark of three characters, in a hex that holds fewer. Its middle says most."""
    if scale is OVERVIEW:
        return mark[1]
    if scale.inside > 2:
        return mark
    return mark[1] if mark[0] in "([{<|!" else mark[:2]  # half a pair of brackets is only noise


class Painting:
    def __init__(self, fight: DerpsFight, sights: Sights, floor: Ground) -> None:
        self.sights, self.terrain, self.ground = sights, Terrain(sights), floor
        self.lurkers = {hex_at(c.at): c for c in fight.combatants if c.hidden and c.at}
        self.taken = {*sights.crowds, *sights.features, *sights.doors, *self.lurkers}
        self._names = {hex_at(room.at): room.name for room in sights.field.rooms}

    def draw(
        self, view: Viewport, lights: Mapping[Hex, Light], tags: Mapping[Hex, str]
    ) -> list[Line]:
        """`tags` are a few characters more, for where a hex has room."""
        if (scale := view.scale) is OVERVIEW:
            from derps_tui.games.derps.screens.hexes import overview

            places = *self.sights.features, *self.sights.doors, *self.lurkers, *self.sights.crowds
            things = {place: self.contents(place, scale)[0][0] for place in places}
            return overview.draw(self.terrain, things, view, lights, self.ground.clicked)
        rows, left = view.rows, view.corner[0]
        kinds = {y: self.terrain.row(y, view.columns) for y in rows}
        outlined = {y: row.replace(UNSEEN, FLOOR) for y, row in kinds.items()}  # seen or not
        faces = {
            (x, y): _lit(kinds[y][x - left], scale, lights[x, y]) for x, y in view.within(lights)
        }
        faces |= self._labels(view, lights)
        for place in view.within(self.taken):
            if kinds[place[1]][place[0] - left] != BLANK or place in self.sights.crowds:
                faces[place] = self._face(place, scale, lights.get(place, UNLIT), tags)
        by_row: dict[int, dict[int, Face]] = {y: {} for y in rows}
        for (x, y), face in faces.items():
            by_row[y][x - left] = face
        lines, margin = [view.heading()], Span(" " * view.gutter, "rule")
        for y in range(rows.start, rows.stop + 1):
            if scale.edge:
                above, below = outlined.get(y - 1, ""), outlined.get(y, "")
                lines.append([margin, *self.ground.edge((left, y), above, below, scale)])
            for number in range(scale.lines * (y in rows)):
                row = self.ground.row((left, y), kinds[y], scale, number)
                inset = Span(" " * (scale.across // 2 * (y % 2)), ground.role(scale))
                start = [margin] if number else view.label(y)
                lines.append([*start, inset, *_covered(row, by_row[y], number, scale)])
        return lines

    def _labels(self, view: Viewport, lights: Mapping[Hex, Light]) -> dict[Hex, Face]:
        """Each room's name runs across the free floor round its hex."""
        scale, faces = view.scale, dict[Hex, Face]()
        for at in view.within(self._names):
            name = self._names[at]
            run = self._free_run(at, -(-(cells(name) + 1) // scale.across), view, faces)
            if not run or (room_for := len(run) * scale.across - bool(scale.edge)) < 3:
                continue
            text = clipped(name, room_for)
            if cells(text) != len(text):  # wide characters cannot be shared between hexes
                continue
            text = " " * bool(scale.edge) + text.center(room_for)
            for n, place in enumerate(run):
                light = lights.get(place, UNLIT)
                if light.mark == PATH:
                    continue
                part = text[n * scale.across : (n + 1) * scale.across][not n and bool(scale.edge) :]
                below = Span(" " * scale.inside, f"rule {light.tint}".strip())
                faces[place] = [[Span(part, f"dim {light.tint}".strip())], [below]]
        return faces

    def _free_run(
        self, at: Hex, wanted: int, view: Viewport, used: Mapping[Hex, object]
    ) -> list[Hex]:
        """Up to so many hexes in a row: through `at`, or else just above or below it."""
        best: list[Hex] = []
        for y in (y for y in (at[1], at[1] - 1, at[1] + 1) if y in view.rows):
            kinds, left = self.terrain.row(y, view.columns), view.corner[0]
            xs: list[int] = []
            for step in range(2 * wanted + 1):
                x = at[0] + (step + 1) // 2 * (1 if step % 2 else -1)
                joins = x - 1 in xs or x + 1 in xs or not step
                if joins and len(xs) < wanted and x in view.columns:
                    free = (x, y) not in self.taken and (x, y) not in used
                    xs += [x] * (free and kinds[x - left] in (FLOOR, UNSEEN))
            if len(best := max(best, [(x, y) for x in sorted(xs)], key=len)) == wanted:
                break
        return best

    def _face(self, place: Hex, scale: Scale, light: Light, tags: Mapping[Hex, str]) -> Face:
        standing = any(who.alert for who in self.sights.crowds.get(place, ()))
        lines = self.contents(place, scale, tags.get(place, ""))
        return _fitted(lines, scale, light.tint or "bar" * standing)

    def contents(self, place: Hex, scale: Scale, tag: str = "") -> list[Line]:
        """Of a hex that is `taken`."""
        sights = self.sights
        if crowd := sights.crowds.get(place):
            return (
                self._named(crowd, scale.inside, tag)
                if scale.lines > 1
                else [self._mark(place, scale)]
            )
        if door := sights.doors.get(place):
            mark, role = narrowed(DOORS[door.state], scale), DOOR_ROLES[door.state]
            return [[Span(mark, role)], [Span(door.state, role)]][: scale.lines]
        if feature := sights.features.get(place):
            lines = [[Span(feature_mark(feature)[0] * scale.inside, "other")]] * scale.lines
            if scale.lines > 1:
                lines[0] = [Span(clipped(feature.name.split()[-1], scale.inside), "other")]
            return lines
        role = side_role(who := self.lurkers[place])
        named = [[Span(clipped(who.name, scale.inside), "dim")]]
        return [*named * (scale.lines > 1), [Span(HIDDEN, role)]]

    def _mark(self, place: Hex, scale: Scale) -> Line:
        """Whoever is there, on one line."""
        sights, crowd = self.sights, self.sights.crowds[place]
        if len(crowd) == 1:
            if scale.inside >= NAMED_WIDTH:
                name = clipped(crowd[0].name, scale.inside - 2)
                return [Span(sights.bracketed(crowd[0], name), role_of(crowd[0]))]
            return [Span(narrowed(sights.mark(place), scale), role_of(crowd[0]))]
        if len(crowd) == 2 and scale.inside > 2:
            roles = role_of(crowd[0]), "bold", role_of(crowd[1])
            return list(map(Span, sights.mark(place), roles))
        mark = f"*{len(crowd) if len(crowd) < 10 else '*'}*"
        role = role_of(crowd[0]) if len(by_side(crowd)) == 1 else "warning bold"
        return [Span(mark[: scale.inside], role)]

    def _named(self, crowd: list[Fighter], width: int, tag: str) -> list[Line]:
        token = self.sights.token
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


def _covered(row: Line, faces: Mapping[int, Face], number: int, scale: Scale) -> Line:
    """A row of ground, with that line of each face in place of its hex's inside."""
    if not faces:
        return row
    line: Line = []
    for n, bare in enumerate(row):
        if n not in faces:
            line.append(bare)
            continue
        spans, (side, role, spot) = faces[n][number], bare
        if scale.edge and cells(spans[0].text) < scale.across:  # a room's name covers the side
            line.append(Span(side[0], role, spot))
        for text, look, _ in spans:
            line.append(Span(text, look, spot))
    return line


@cache
def _lit(kind: str, scale: Scale, light: Light) -> Face:
    if light.mark and kind in (FLOOR, UNSEEN):
        return _fitted([[Span(light.mark, light.ink)]], scale, light.tint)
    lines = [[Span(ground.inside(kind, scale, line), "dim")] for line in range(scale.lines)]
    return _fitted(lines, scale, light.tint)


def _fitted(lines: list[Line], scale: Scale, role: str) -> Face:
    """Centred in the hex, and filling it."""
    fitted = []
    for line in [*lines, *[[Span("", lines[0][0].role)]] * (scale.lines - len(lines))]:
        spare, texts = max(0, scale.inside - width_of(line)), [span.text for span in line]
        texts[0] = " " * (spare // 2) + texts[0]
        texts[-1] += " " * (spare - spare // 2)
        roles = (f"{span.role} {role}".strip() for span in line)
        fitted.append(list(map(Span, texts, roles)))
    return fitted
