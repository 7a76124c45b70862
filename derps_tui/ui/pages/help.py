"""Help and the palette in one: everything that works now, to read, filter and run."""

from collections.abc import Sequence

from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Offer
from derps_tui.ui.browser import Browser
from derps_tui.ui.layout import filled, key_name, pad, paragraph, rule
from derps_tui.ui.page import Page
from derps_tui.ui.shell import Shell, action_name


class Help(Browser[Offer]):
    title = "What works now"
    takes_text = True

    def __init__(self, shell: Shell, about: Page) -> None:
        self._about = about
        super().__init__(shell)

    def load(self) -> Sequence[Offer]:
        page = self._about
        if page.prompts:
            menu = page.prompts[-1].menu
            return [
                offer
                for offer in [*menu.extras, *menu.offers]
                if offer.label or offer in menu.offers
            ]
        keys: dict[object, Offer] = {}
        for offer in self.shell.offers(page):
            keys.setdefault(offer.key or offer.label, offer)
        keys.pop("?", None)
        return [*sorted(keys.values(), key=lambda offer: offer.key != "enter"), *page.reference()]

    def name(self, item: Offer) -> str:
        return item.label

    def more_text(self, item: Offer) -> str:
        return item.detail

    def row(self, item: Offer, width: int) -> Line:
        label = pad(item.label, max(20, len(item.label) + 2))
        key = key_name(item.key)
        return [Span(f"{key:>5}  ", "key"), Span(label), Span(item.detail, "dim")]

    def status(self, width: int) -> list[Line]:
        if not (offer := self.current):
            return []
        text = ": ".join(filter(None, [offer.label, offer.detail]))
        rebinding = f"[keys] {action_name(offer)}" if offer.key not in ("", "enter") else ""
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
