"""Who has what, and what is on offer: the same in battle, out of it, and at a seat."""

from derps_tui.core.documents import Section
from derps_tui.core.log import Viewer
from derps_tui.games import screens_of
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import advice, beside, filled, fit, rule, section_lines
from derps_tui.kit.menu import Offer
from derps_tui.kit.spans import Line, Span
from derps_tui.play.client import Client
from derps_tui.play.session import Session
from derps_tui.ui.pages.fight_page import FightPage, RefereePage
from derps_tui.ui.pages.tracker import log_lines
from derps_tui.ui.shell import AppShell

WIDE = 110  # enough for a line to each thing, and the prices beside them
NARROWEST_COLUMN = 36
LOG_ROWS = 2
NOTHING = "Nobody here has anything."


def _columns(sections: list[Section], width: int) -> list[Line]:
    """Side by side, in as many rows as that takes."""
    across = max(1, min(len(sections), width // NARROWEST_COLUMN))
    each, lines = width // across, list[Line]()
    for start in range(0, len(sections), across):
        parts = [section_lines([one], each)[1:] for one in sections[start : start + across]]
        tallest = max(map(len, parts))
        for row in zip(*(filled(part, tallest) for part in parts), strict=True):
            lines.append([span for part in row for span in fit(part, each)])
        lines.append([])
    return lines


class InventoryPage(FightPage):
    title = "Belongings"

    def __init__(self, shell: AppShell, client: Client) -> None:
        super().__init__(shell, client)
        inventory = screens_of(self.game).inventory
        assert inventory
        self._inventory, self._cursor, self._length = inventory(), Cursor(), 0

    def offers(self) -> list[Offer]:
        return self._inventory.offers(self.client.scene())

    def key(self, key: str) -> bool:
        return not self.prompts and self._cursor.key(key, self._length)

    def status(self, width: int) -> list[Line]:
        return [] if width >= WIDE else [rule(width), *self._log(width, LOG_ROWS)]

    def _log(self, width: int, rows: int) -> list[Line]:
        return log_lines(self.client.log(rows), width, rows)

    def body(self, width: int, height: int) -> list[Line]:
        if width >= WIDE:
            return self._wide(width, height)
        if not (sections := self._inventory.sections(self.client.scene())):
            return advice(NOTHING, width)
        return self._scrolled(section_lines(sections, width)[1:], height)

    def _wide(self, width: int, height: int) -> list[Line]:
        """The log has whatever rows the lists leave."""
        referee = self.client.view.viewer is Viewer.REFEREE
        owned, offered = self._inventory.itemised(self.client.scene(), referee)
        left = width - width // 3 - 1 if offered else width
        lines = _columns(owned, left) or advice(NOTHING, left)
        if prices := section_lines(offered, width - left - 1)[1:]:
            lines = beside(lines, prices, left, max(len(lines), len(prices) + 1))
        least = 0 if self.prompts else LOG_ROWS + 1
        lines = self._scrolled(lines, max(1, height - least))
        if (rows := height - len(lines) - 1) > 0:
            lines += [rule(width, "Log"), *self._log(width, rows)]
        return lines

    def _scrolled(self, lines: list[Line], height: int) -> list[Line]:
        if len(lines) > height:
            lines = [line for line in lines if line]
        self._length = len(lines)
        shown = lines[self._cursor.scroll(len(lines), height)]
        if (below := len(lines) - self._cursor.at - height) > 0 and shown:
            shown[-1] = [Span(f" ↓ {below + 1} more", "key")]
        return shown


class RefereeInventory(InventoryPage, RefereePage):
    def __init__(self, shell: AppShell, session: Session) -> None:
        super().__init__(shell, session)

    def offers(self) -> list[Offer]:
        return [*super().offers(), *self.undo_offers()]
