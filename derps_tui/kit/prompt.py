"""An open menu, at the foot of the screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean, fold
from derps_tui.kit.cursor import Cursor, matching
from derps_tui.kit.field import Field
from derps_tui.kit.layout import (
    cells,
    filled,
    fit,
    key_name,
    pad,
    paragraph,
    pointed,
    rule,
    shortened,
    styled,
    wrap,
)
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.spans import Line, Span

if TYPE_CHECKING:
    from derps_tui.kit.page import Page


CHANCE_WIDTH = 5
MOST_OVERFLOW = 6  # lines under the highlighted row, for what does not fit on it


class Prompt:
    def __init__(self, menu: Menu, within_a_form: bool = False) -> None:
        self.is_form = bool(menu.again or (menu.part and within_a_form))
        self.menu, self.cursor = menu, Cursor(menu.cursor)
        self.keyed = any(offer.key for offer in menu.offers) or not (menu.offers or menu.typed)
        self.field = None if self.keyed else Field(menu.text)
        if self.field and menu.complete:
            self.field.suggested = False
        self._columns = 1
        self._shown: tuple[str | None, list[Offer]] = None, []
        self._tabs: list[str] = []  # the lines that Tab is cycling through
        self._recalled = 0

    def remade(self, beneath: "Prompt | None") -> Menu | None:
        """A form with its values as they now are, unless it is finished with."""
        if self.menu.again:
            return self.menu.again()
        offers = beneath.menu.offers if beneath else ()
        ways = [offer.then for offer in offers if self.menu.part in (offer.id, offer.label)]
        menu = ways[0]() if ways and callable(ways[0]) else None
        return menu if isinstance(menu, Menu) and menu.part == self.menu.part else None

    def show(self, menu: Menu) -> None:
        self.menu, self._shown = menu, (None, [])

    def used(self, offer: Offer) -> None:
        """A form's cursor rests on the last field changed, and its filter is cleared."""
        if self.is_form and not offer.stay:
            offers = enumerate(self.menu.offers)
            self.cursor.at = next((n for n, each in offers if each is offer), self.cursor.at)
            self.field, self._shown = None if self.keyed else Field(), (None, [])

    def offers(self) -> list[Offer]:
        typed = self.field.text if self.field else ""
        if self._shown[0] != typed:
            found = matching(self.menu.offers, typed, lambda o: o.label, lambda o: o.detail)
            exact = bool(found) and fold(found[0].label) == fold(typed)
            if self.menu.typed and self.menu.offers and clean(typed) and not exact:
                literal = partial(self.menu.typed, clean(typed))
                found.append(Offer("", f'"{clean(typed)}"', literal, "as typed"))
            if self._shown[0] is not None:
                self.cursor.at = 0
            self._shown = typed, found
        return self._shown[1]

    def highlighted(self) -> Offer | None:
        offers = self.offers()
        return offers[min(self.cursor.at, len(offers) - 1)] if offers else None

    def key(self, key: str, cancel: Callable[[], None]) -> Offer | None:
        """Take a key, and give the offer that it picks, if any."""
        menu, field = self.menu, self.field
        if key != "tab":
            self._tabs = []
        starts_filter = key == "/" and menu.offers and field and not field.text
        if starts_filter or (field and field.key(key)):
            return None
        for offer in [*menu.extras, *([] if field else menu.offers)]:
            if offer.key == key:
                return offer
        if key == "enter":
            if field and menu.typed and not menu.offers:
                return Offer("", "", partial(menu.typed, clean(field.text)))
            return self.highlighted()
        if key in ("escape", "backspace"):
            if field and self.keyed:
                self.field = None
            else:
                cancel()
        elif key == "/" and menu.offers:
            self.field = Field()
        elif field and not menu.offers:
            self._edit(key, field)
        else:
            self._navigate(key)
        return None

    def paste(self, text: str) -> Offer | None:
        """Several lines go whole to a menu that wants them. Otherwise they are typed as one."""
        if not (field := self.field):
            return None
        self._tabs = []
        if self.menu.pasted and len([line for line in text.splitlines() if clean(line)]) > 1:
            kept = "" if field.suggested else field.text
            lines = map(clean, (kept[: field.at] + text + kept[field.at :]).splitlines())
            return Offer("", "", partial(self.menu.pasted, [line for line in lines if line]))
        field.paste(text)
        return None

    def _edit(self, key: str, field: Field) -> None:
        history = self.menu.history
        if key == "tab":
            found = self.menu.complete(field.text) if self.menu.complete and not self._tabs else []
            ways = [field.text[:start] + ending for start, ending in found]
            self._tabs = self._tabs[1:] + self._tabs[:1] + ways
            if len(self._tabs) > 1:
                field.set(self._tabs[0])
            elif self._tabs:
                only = self._tabs.pop()
                field.set(only if only[-1] in "/\\" else only + " ")
        elif key in ("up", "down") and history:
            self._recalled = max(0, min(len(history), self._recalled + (1 if key == "up" else -1)))
            field.set(history[-self._recalled] if self._recalled else "")

    def _navigate(self, key: str) -> None:
        count = len(self.offers())
        across = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns}
        if key in across:
            self.cursor.move(self.cursor.at + across[key], count)
        else:
            self.cursor.key(key, count)

    def keys(self) -> list[Offer]:
        """For the key bar, which only presses them."""
        menu, found = self.menu, [(o.key, o.label) for o in self.menu.extras if o.label]
        found += [("tab", "complete")] if menu.complete else []
        claimed = "enter" in [*dict(found), *(offer.key for offer in menu.offers[:1])]
        if not claimed and (menu.offers or menu.typed):
            found.insert(0, ("enter", "choose" if menu.offers else "done"))
        if self.keyed and not self.field and len(menu.offers) > 12:
            found.append(("/", "filter"))
        leave = "done" if self.is_form else "back"
        return [Offer(*key, lambda: None, bar=True) for key in [*found, ("escape", leave)]]

    def draw(self, page: "Page", width: int, most: int) -> list[Line]:
        menu, field = self.menu, self.field
        most = max(most, page.shell.size[1] - 6) if self.is_form else most
        lines = paragraph(menu.note, width, "dim")[:3] if menu.note else []
        if field:
            empty = [Span(" type to filter" + " or name" * bool(menu.typed), "dim")]
            shown = field.draw(width - 4) + (empty if menu.offers and not field.text else [])
            lines.append([Span(" > ", "key"), *shown])
        position = ""
        if menu.compact and not field:
            lines += self._run_on(page, width)
        elif menu.tall and not field:
            for index, offer in enumerate(menu.offers):
                name = [Span(f"{offer.key} ", "key"), Span(offer.label)]
                lines += [self._entry(page, index, fit(name, width - 1))]
                lines += paragraph(offer.detail, width, "dim", 3)
        elif menu.offers:
            grid, position = self._grid(page, width, max(1, most - len(lines)))
            lines += grid
        elif field:
            lines += self._help(field.text, width)
        lines += page.explain(menu, self.highlighted(), width)
        return [rule(width, menu.title, right=position), *lines]

    def _help(self, text: str, width: int) -> list[Line]:
        lines: list[Line] = []
        if self.menu.complete:
            endings = [ending for _, ending in self.menu.complete(text)[:30]]
            lines.append([Span("   " + "  ".join(endings), "key")])
        if self.menu.hint:
            try:
                hint, role = self.menu.hint(clean(text)), "dim"
            except Refusal as error:
                hint, role = str(error), "warning"
            lines += filled(paragraph(hint, width, role, 3), 2)
        return lines

    def _entry(self, page: "Page", index: int, spans: Line) -> Line:
        choose = partial(page.shell.choose, self.offers()[index])
        return pointed(spans, index == self.cursor.at, choose)

    def _run_on(self, page: "Page", width: int) -> list[Line]:
        lines: list[Line] = [[]]
        for index, offer in enumerate(self.offers()):
            label = f" {offer.label} " if offer.label else " "
            entry = self._entry(page, index, [Span(key_name(offer.key), "key"), Span(label)])
            if offer.starts_line or sum(cells(span.text) for span in lines[-1] + entry) > width:
                lines.append([])
            lines[-1] += entry
        return lines

    def _grid(self, page: "Page", width: int, most: int) -> tuple[list[Line], str]:
        offers, everything = self.offers(), self.menu.offers
        keys = max(len(key_name(offer.key)) for offer in everything) if not self.field else 0
        detailed = any(offer.detail for offer in everything)
        chances_of = page.chances_of(self.menu)
        chances = CHANCE_WIDTH if chances_of else 0
        widest = width // 2 if detailed else width - keys - chances - 4
        label = min(max(cells(o.label) for o in [*everything, *offers[-1:]]), widest)
        cell = width if detailed else min(width, keys + label + chances + 4)
        self._columns = columns = max(1, width // cell)
        start = keys + 2 + label + 2 * detailed + chances  # where the details begin
        overflow = partial(_overflow, label, start, width)
        longest = max(everything, key=lambda o: len(o.detail) + width * (len(o.label) > label))
        # Room is kept for the longest, so that the menu stands still as the cursor moves.
        extra = min(len(overflow(longest)[1]), MOST_OVERFLOW, page.shell.size[1] // 6)
        most = max(min(most, 5), most - extra)
        height = min(most, -(-(len(everything) + bool(self.menu.typed)) // columns))
        self.cursor.move(self.cursor.at, len(offers))
        rows = Cursor(self.cursor.at // columns, self.cursor.top)
        lines: list[Line] = []
        window = rows.window(-(-len(offers) // columns), height, margin=0)
        first = window.start * columns
        visible = offers[first : window.stop * columns]
        percentages = chances_of(visible) if chances_of else [""] * len(visible)
        for place, offer in enumerate(visible):
            if place % columns == 0:
                lines.append([])
            detail, rest = offer.detail, list[Line]()
            if (here := first + place == self.cursor.at) and extra:
                detail, rest = overflow(offer)
            spans = [
                Span(pad(key_name(offer.key), keys) + " ", "key"),
                Span(pad(shortened(offer.label, label), label + 2 * detailed), offer.role),
                Span(percentages[place].rjust(chances), "good"),
                Span(detail, "" if self.is_form or here else "dim"),
            ]
            lines[-1] += self._entry(page, first + place, fit(spans, cell - 1))
            lines += [styled(fit(line, width), "selected") for line in rest[:extra]]
        self.cursor.top = rows.top
        hidden = len(offers) > height * columns
        shown = lines or [[Span("   Nothing matches.", "dim")]]
        position = f"{self.cursor.at + 1} of {len(offers)}" if hidden else ""
        return filled(shown, height + extra), position


def _overflow(label: int, start: int, width: int, offer: Offer) -> tuple[str, list[Line]]:
    """An offer in full: the detail that stays on its row, and the lines that go under it."""
    if cells(offer.label) > label:
        return "", paragraph(": ".join(filter(None, [offer.label, offer.detail])), width, "", 4)
    if cells(offer.detail) <= width - start:
        return offer.detail, []
    first = wrap(offer.detail, width - start - 1)[0]
    rest = offer.detail.removeprefix(first).lstrip()
    return first, paragraph(rest, width, "", start if start < width // 3 else 4)
