"""A page with a list to move in and filter, and perhaps a pane about the item at the cursor."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from derps_tui.core.errors import Refusal
from derps_tui.core.text import loose
from derps_tui.kit.cursor import Cursor, Sideways, matching
from derps_tui.kit.field import Field
from derps_tui.kit.layout import (
    beside,
    centred,
    filled,
    fit,
    key_name,
    pad,
    paragraph,
    pointed,
    rule,
    spread,
)
from derps_tui.kit.menu import Offer
from derps_tui.kit.page import Page
from derps_tui.kit.spans import Line, Span

if TYPE_CHECKING:
    from derps_tui.kit.shell import Shell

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
        self._pane = Sideways()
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
        self.shown, self.cursor.at, self._pane.top = self.filtered(), 0, 0

    def paste(self, text: str) -> None:
        if self._filtering:
            self.filter.paste(text)
            self._refilter()

    def key(self, key: str) -> bool:
        if self.prompts:
            return False
        if not self.filter.text and self._pane.key(key):
            return True
        if self.cursor.key(key, len(self.shown)):
            self._pane.top = 0
        elif key == "/" and self._filtering and not self.filter.text:
            pass  # it would start the filter, which is already open
        elif self._filtering and key != "?" and self.filter.key(key):
            self._refilter()
        elif key == "escape" and self.filter.text and not self.takes_text:
            self._filtering, self.filter = False, Field()
            self._refilter()
        elif key in ("enter", "escape", "backspace") and self._filtering and not self.takes_text:
            self._filtering = False
        else:
            return False
        return True

    def offers(self) -> list[Offer]:
        def start() -> None:
            self._filtering = True

        offer = Offer("/", "filter", start, "narrow the list", bar=len(self.items) > 12)
        return [] if self.takes_text else [offer]

    def _clicked(self, index: int) -> None:
        if self.prompts:
            return
        if index == self.cursor.at:
            self.shell.press("enter")
        else:
            self.cursor.at, self._pane.top = index, 0

    def list_lines(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        if self._filtering or self.filter.text:
            typed = self.filter.draw(width - 14) if self._filtering else [Span(self.filter.text)]
            typed += [] if self.filter.text else [Span(" type to filter", "dim")]
            lines.append(spread([Span(" / ", "key"), *typed], self.count(), width))
        for index in self.cursor.window(len(self.shown), height - len(lines)):
            row = fit(self.row(self.shown[index], width - 2), width - 1)
            lines.append(pointed(row, index == self.cursor.at, partial(self._clicked, index)))
        return lines if self.shown else [*lines, [Span(" Nothing matches.", "dim")]]

    def count(self) -> Line:
        return [Span(f"{len(self.shown)} of {len(self.items)} ", "dim")]

    def body(self, width: int, height: int) -> list[Line]:
        if not self.items:
            return centred(self.empty, width, height)
        left = self.list_width(width)
        lines = self.list_lines(left, height)
        if left >= width:
            return lines
        try:
            pane = [] if self.current is None else self.pane(self.current, width - left - 1)
        except Refusal as error:
            pane = paragraph(str(error), width - left - 1, "warning")
        return beside(lines, self._pane.shown(pane, height), left, height)


class Help(Browser[Offer]):
    """Help and the palette in one: everything that works now, to read, filter and run."""

    title = "What works now"
    takes_text = True

    def __init__(self, shell: "Shell", about: Page) -> None:
        self._about = about
        super().__init__(shell)

    def load(self) -> Sequence[Offer]:
        page = self._about
        if page.prompt:
            menu = page.prompt.menu
            return [*(offer for offer in menu.extras if offer.label), *menu.offers]
        keys: dict[object, Offer] = {}
        for offer in self.shell.offers(page):
            keys.setdefault(offer.key or offer.label, offer)
        keys.pop("?", None)
        return [*sorted(keys.values(), key=lambda offer: offer.key != "enter"), *page.reference()]

    def name(self, item: Offer) -> str:
        return item.label

    def more_text(self, item: Offer) -> str:
        return " ".join([item.detail, *self.shell.other_words(item, self._about)])

    def filtered(self) -> Sequence[Offer]:
        """What people mean by a word comes before what only has those letters in it."""
        typed = loose(self.filter.text).strip()

        def rank(offer: Offer) -> tuple[bool, bool]:
            words = self.shell.other_words(offer, self._about)
            return loose(offer.label) != typed, typed not in words

        return sorted(super().filtered(), key=rank) if typed else self.items

    def row(self, item: Offer, width: int) -> Line:
        label = pad(item.label, max(20, len(item.label) + 2))
        return [Span(f"{key_name(item.key):>5}  ", "key"), Span(label), Span(item.detail, "dim")]

    def status(self, width: int) -> list[Line]:
        if not (offer := self.current):
            return []
        text = ": ".join(filter(None, [offer.label, offer.detail]))
        name = self.shell.binding_name(offer)
        rebinding = f"[keys] {name}" if offer.key not in ("", "enter") else ""
        return [rule(width, right=rebinding), *filled(paragraph(text, width), 2)]

    def key(self, key: str) -> bool:
        if key in ("?", "ctrl+p", "f1"):
            self.shell.back()
            return True
        return super().key(key)

    def offers(self) -> list[Offer]:
        def run() -> None:
            if offer := self.current:
                self.shell.back()
                self.shell.choose(offer, self._about)

        return [Offer("enter", "do it", run, bar=True)]
