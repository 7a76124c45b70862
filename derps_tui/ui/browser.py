"""A page with a list to move in and filter, and perhaps a pane about the item at the cursor."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Offer
from derps_tui.ui.cursor import Cursor, matching
from derps_tui.ui.field import Field
from derps_tui.ui.layout import beside, fit, paragraph, spread, styled
from derps_tui.ui.page import Page

if TYPE_CHECKING:
    from derps_tui.ui.shell import Shell

T = TypeVar("T")


class Browser(Page, Generic[T]):
    """With `takes_text`, typing filters at once. Otherwise `/` starts a filter."""

    empty = "Nothing here."

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.cursor, self.filter = Cursor(), Field()
        self.items: Sequence[T] = []
        self.shown: Sequence[T] = []
        self._filtering = self.takes_text
        self._scrolled = 0  # in the pane
        self.reload()

    def load(self) -> Sequence[T]:
        raise NotImplementedError

    def name(self, item: T) -> str:
        raise NotImplementedError

    def more_text(self, item: T) -> str:
        """What the filter searches besides the name."""
        return ""

    def row(self, item: T, width: int) -> Line:
        return [Span(self.name(item))]

    def list_width(self, width: int) -> int:
        """Less than `width` leaves room for the pane."""
        return width

    def pane(self, item: T, width: int) -> list[Line]:
        return []

    @property
    def current(self) -> T | None:
        return self.shown[min(self.cursor.at, len(self.shown) - 1)] if self.shown else None

    def reload(self) -> None:
        current = self.current
        self.items = self.load()
        self.shown = self.filtered()
        if current is not None:
            self.select(current)

    def filtered(self) -> Sequence[T]:
        if not self.filter.text:
            return self.items
        return matching(self.items, self.filter.text, self.name, self.more_text)

    def select(self, item: T) -> None:
        if item in self.shown:
            self.cursor.at = self.shown.index(item)

    def reveal(self, item: T) -> None:
        """Go to an item that has just been made."""
        self.filter = Field()
        self.reload()
        self.select(item)

    def _refilter(self) -> None:
        self.shown, self.cursor.at, self._scrolled = self.filtered(), 0, 0

    def paste(self, text: str) -> None:
        if self._filtering:
            self.filter.insert(text)
            self._refilter()

    def key(self, key: str) -> bool:
        if self.prompts:
            return False
        if key in ("left", "right") and not self.filter.text:
            self._scrolled = max(0, self._scrolled + (8 if key == "right" else -8))
        elif self.cursor.key(key, len(self.shown)):
            self._scrolled = 0
        elif self._filtering and key != "?" and self.filter.key(key):
            self._refilter()
        elif key == "escape" and self.filter.text and not self.takes_text:
            self._filtering = False
            self.filter = Field()
            self._refilter()
        elif key in ("enter", "escape", "backspace") and self._filtering and not self.takes_text:
            self._filtering = False
        else:
            return False
        return True

    def offers(self) -> list[Offer]:
        def start() -> None:
            self._filtering = True

        useful = len(self.items) > 12
        return (
            [] if self.takes_text else [Offer("/", "filter", start, "narrow the list", bar=useful)]
        )

    def _clicked(self, index: int) -> None:
        if self.prompts:
            return
        if index == self.cursor.at:
            self.shell.press("enter")
        else:
            self.cursor.at, self._scrolled = index, 0

    def list_lines(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        if self._filtering or self.filter.text:
            typed = self.filter.draw(width - 14) if self._filtering else [Span(self.filter.text)]
            typed += [] if self.filter.text else [Span(" type to filter", "dim")]
            lines.append(spread([Span(" / ", "key"), *typed], self.count(), width))
        for index in self.cursor.window(len(self.shown), height - len(lines)):
            here = index == self.cursor.at
            row = [Span("▸" if here else " ", "key"), *self.row(self.shown[index], width - 2)]
            lines.append(styled(fit(row, width), "selected" * here, partial(self._clicked, index)))
        return lines if self.shown else [*lines, [Span(" Nothing matches.", "dim")]]

    def count(self) -> Line:
        return [Span(f"{len(self.shown)} of {len(self.items)} ", "dim")]

    def body(self, width: int, height: int) -> list[Line]:
        if not self.items:
            return [[], *paragraph(self.empty, width, indent=2)]
        left = self.list_width(width)
        lines = self.list_lines(left, height)
        if left >= width:
            return lines
        try:
            pane = [] if self.current is None else self.pane(self.current, width - left - 1)
        except Refusal as error:
            pane = paragraph(str(error), width - left - 1, "warning")
        self._scrolled = min(self._scrolled, max(0, len(pane) - height))
        pane = pane[self._scrolled :]
        if len(pane) > height > 0:
            pane[height - 1] = [Span(" → more", "key", partial(self.key, "right"))]
        return beside(lines, pane, left, height)
