"""The trait builder's three columns of keywords, to move about in and tick."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from derps_tui.core.lines import Line, Span
from derps_tui.games.derp.draft import INITIATIVE, Draft
from derps_tui.games.derp.keywords import in_fifths
from derps_tui.games.derp.library import Library
from derps_tui.ui.cursor import Cursor
from derps_tui.ui.layout import fit, paragraph, rule, spread, styled

PRIMARY, SECONDARY, CAMPAIGN = "Primary", "Secondary", "Campaign"


class Cell(NamedTuple):
    kind: str
    name: str
    value: str
    effect: str


class KeywordGrid:
    least_height = 11

    def __init__(self, library: Library, clicked: Callable[[], None]) -> None:
        own = "this campaign's own. * narrows the trait by it; + broadens."
        quick = "Not a keyword, and free: the trait's bonus also goes on initiative rolls."
        self._columns = {
            PRIMARY: [
                *(Cell(PRIMARY, k.name, str(k.cost), k.effect) for k in library.primaries.values()),
                Cell(INITIATIVE, "(for initiative)", "", quick),
            ],
            SECONDARY: [
                Cell(SECONDARY, k.name, in_fifths(k.worth), k.effect)
                for k in library.secondaries.values()
            ],
            CAMPAIGN: [
                Cell(CAMPAIGN, k.name, in_fifths(k.worth), own) for k in library.campaign.values()
            ],
        }
        self._cursors = {title: Cursor() for title in self._columns}
        self._column, self._clicked = PRIMARY, clicked

    @property
    def _cell(self) -> Cell:
        return self._columns[self._column][self._cursors[self._column].at]

    @property
    def on_campaign_keyword(self) -> bool:
        return self._column == CAMPAIGN

    def about(self) -> str:
        return f"{self._cell.name}: {self._cell.effect}"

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
        kind, name, *_ = cell = self._cell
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
        columns = [
            self._draw_column(title, draft, focused, size, height) for title in self._columns
        ]
        return [
            [span for column in columns for span in fit(column[y] if column[y:] else [], size)]
            for y in range(max(map(len, columns)))
        ]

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
            line = [Span("▸" if here else " ", "key"), name]
            line = spread(line, [Span(f" {cell.value}", "dim")], width - 1)
            lines.append(styled(line, "selected" * here, partial(self._click, title, index)))
        advice = "None yet. ^o adds some, or our starter set. Until then, use Generic."
        return lines if cells else lines + paragraph(advice, width, "dim")[: max(0, height - 1)]


def _ticked(draft: Draft, cell: Cell) -> bool:
    return {
        PRIMARY: cell.name == draft.primary,
        SECONDARY: cell.name in draft.secondary,
        CAMPAIGN: draft.holds(cell.name),
        INITIATIVE: draft.initiative,
    }[cell.kind]
