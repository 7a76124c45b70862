"""A trait's keywords, faults and all: typed in any order, or ticked in a grid of three columns."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.shapes import key_form
from derps_tui.core.text import listed, shorten, suggestion
from derps_tui.games.derp.character import keywords
from derps_tui.games.derp.character.keywords import CampaignKeyword, in_fifths, names_in, tokens
from derps_tui.games.derp.tables.library import DerpLibrary
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import fit, paragraph, pointed, rule, spread
from derps_tui.kit.spans import Line, Span

INITIATIVE = "initiative"
PRIMARY, SECONDARY, CAMPAIGN = "Primary", "Secondary", "Campaign"


class Draft(Struct):
    primary: str = ""
    campaign: str = ""
    secondary: list[str] = []
    initiative: bool = False
    unread: list[str] = []  # kept as typed, until they are mended
    fault: str = ""

    def text(self, library: DerpLibrary) -> str:
        # Brackets pick the campaign's keyword, where the rulebook has one of the same name.
        alone = key_form(self.campaign) in library.campaign
        taken = alone and _kind_of(self.campaign, library)[0] != CAMPAIGN
        parts = [self.primary, f"({self.campaign})" if taken else self.campaign, *self.secondary]
        return ", ".join(filter(None, [*parts, INITIATIVE * self.initiative, *self.unread]))

    def join(self, keyword: str, sign: str) -> None:
        """Narrow (`*`) or broaden (`+`) all that is there so far."""
        grouped = f"({self.campaign})" if sign == "*" and "+" in self.campaign else self.campaign
        self.campaign = f"{grouped} {sign} {keyword}" if self.campaign else keyword

    def drop(self, keyword: str) -> None:
        parts = _ungrouped(tokens(self.campaign))
        while keyword in parts:
            at = parts.index(keyword)
            follows_sign = parts[at - 1 : at] in (["*"], ["+"])
            start = at - 1 if follows_sign and parts[at + 1 : at + 2] != ["*"] else at
            parts = _ungrouped(parts[:start] + parts[start + 2 :])
        self.campaign = " ".join(parts).replace("( ", "(").replace(" )", ")")


def _ungrouped(parts: list[str]) -> list[str]:
    """Without brackets that hold a single keyword."""
    for at in range(len(parts) - 2):
        if (parts[at], parts[at + 2]) == ("(", ")"):
            return _ungrouped([*parts[:at], parts[at + 1], *parts[at + 3 :]])
    return parts


def read_draft(text: str, library: DerpLibrary) -> Draft:
    draft = Draft()
    for item in filter(None, map(str.strip, text.split(","))):
        try:
            _take(draft, item, library)
        except Refusal as error:
            draft.unread.append(item)
            draft.fault = draft.fault or str(error)
    return draft


def _take(draft: Draft, item: str, library: DerpLibrary) -> None:
    def keyword(start: str) -> CampaignKeyword:
        known = [k for form, k in library.campaign.items() if form.startswith(key_form(start))]
        if len(known) > 1 and key_form(start) not in library.campaign:
            raise Refusal(f'"{start}" could be {listed((k.name for k in known), "or")}.')
        return known[0] if len(known) == 1 else library.keyword(start)

    kind, name = _kind_of(item, library) if tokens(item) == names_in(item) else (CAMPAIGN, item)
    if kind == PRIMARY:
        if draft.primary:
            raise Refusal(f"A trait has one primary keyword: {draft.primary} or {name}.")
        draft.primary = name
    elif kind == SECONDARY:
        draft.secondary.append(name)
    elif kind == INITIATIVE:
        draft.initiative = True
    else:
        formula = keywords.read_formula(name, keyword).text
        if draft.campaign:
            raise Refusal(f"Join {draft.campaign} and {formula}: * narrows them, + broadens.")
        draft.campaign = formula


def _kind_of(start: str, library: DerpLibrary) -> tuple[str, str]:
    known = [(PRIMARY, k.name, k.aliases) for k in library.primary]
    known += [(SECONDARY, k.name, k.aliases) for k in library.secondary]
    known += [(INITIATIVE, INITIATIVE, [])]
    known += [(CAMPAIGN, k.name, []) for k in library.campaign.values()]
    wanted = key_form(start)
    for matches in (str.__eq__, str.startswith):
        found = [
            (kind, name)
            for kind, name, aliases in known
            if any(matches(key_form(spelling), wanted) for spelling in (name, *aliases))
        ]
        if len(found) == 1 or (found and matches is str.__eq__):
            return found[0]
    if found:
        raise Refusal(f'"{start}" could be {listed((name for _, name in found), "or")}.')
    advice = suggestion(start, (name for _, name, _ in known))
    if not advice.endswith("?"):
        advice = "put commas between keywords." if " " in start else "the campaign could add it."
    raise Refusal(f'Unknown keyword "{shorten(start)}": {advice}')


class Cell(NamedTuple):
    kind: str
    name: str
    value: str
    effect: str


class KeywordGrid:
    least_height = 11

    def __init__(self, library: DerpLibrary, clicked: Callable[[], None]) -> None:
        own = "this campaign's own. * narrows the trait by it; + broadens."
        quick = "Not a keyword, and free: the trait's bonus also goes on initiative rolls."
        primary = [Cell(PRIMARY, k.name, str(k.cost), k.effect) for k in library.primary]
        primary.append(Cell(INITIATIVE, "(for initiative)", "", quick))
        more = [Cell(SECONDARY, k.name, in_fifths(k.worth()), k.effect) for k in library.secondary]
        ours = [Cell(CAMPAIGN, k.name, in_fifths(k.worth), own) for k in library.campaign.values()]
        self._columns = {PRIMARY: primary, SECONDARY: more, CAMPAIGN: ours}
        self._cursors = {title: Cursor() for title in self._columns}
        self._column, self._clicked = PRIMARY, clicked

    @property
    def cell(self) -> Cell:
        return self._columns[self._column][self._cursors[self._column].at]

    def key(self, key: str) -> bool:
        """Says whether the key was the grid's. Up from the top row is not."""
        cursor = self._cursors[self._column]
        if key in ("left", "right"):
            titles = [title for title, cells in self._columns.items() if cells]
            step = 1 if key == "right" else -1
            self._column = titles[(titles.index(self._column) + step) % len(titles)]
            self._cursors[self._column].move(cursor.at, len(self._columns[self._column]))
            return True
        return (key, cursor.at) != ("up", 0) and cursor.key(key, len(self._columns[self._column]))

    def tick(self, draft: Draft, sign: str) -> None:
        kind, name, *_ = cell = self.cell
        ticked = _ticked(draft, cell)
        if kind == PRIMARY:
            draft.primary = "" if ticked else name
        elif kind == INITIATIVE:
            draft.initiative = not ticked
        elif kind == SECONDARY:
            draft.secondary = [k for k in draft.secondary if k != name] + [name] * (not ticked)
        else:
            draft.drop(name)
            if sign or not ticked:
                draft.join(name, sign or "*")

    def _click(self, title: str, index: int) -> None:
        self._column, self._cursors[title].at = title, index
        self._clicked()

    def draw(self, draft: Draft, focused: bool, width: int, height: int) -> list[Line]:
        size = min(width // 3, 36)
        columns = [self._draw_column(each, draft, focused, size, height) for each in self._columns]
        rows = zip_longest(*columns, fillvalue=list[Span]())
        return [[span for part in row for span in fit(part, size)] for row in rows]

    def _draw_column(
        self, title: str, draft: Draft, focused: bool, width: int, height: int
    ) -> list[Line]:
        cells, cursor = self._columns[title], self._cursors[title]
        window = cursor.window(len(cells), height - 1)
        hidden = len(cells) - len(window)
        lines = [rule(width - 1, title, right=f"{hidden} more" if hidden else "")]
        for index in window:
            cell, ticked = cells[index], _ticked(draft, cells[index])
            here = focused and title == self._column and index == cursor.at
            name = Span(f"[{'x' if ticked else ' '}] {cell.name}", "good" if ticked else "")
            line = spread([name], [Span(f" {cell.value}", "dim")], width - 2)
            lines.append(pointed(line, here, partial(self._click, title, index)))
        advice = "None yet. ^o adds some, or our starter set. Until then, use Generic."
        return lines if cells else lines + paragraph(advice, width, "dim")[: max(0, height - 1)]


def _ticked(draft: Draft, cell: Cell) -> bool:
    has = {PRIMARY: [draft.primary], SECONDARY: draft.secondary, CAMPAIGN: names_in(draft.campaign)}
    return draft.initiative if cell.kind == INITIATIVE else cell.name in has[cell.kind]
