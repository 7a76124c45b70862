"""Who has what, and what is on offer: the same in battle, out of it, and at a seat."""

from derps_tui.games import screens_of
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import advice, beside, rule, section_lines
from derps_tui.kit.menu import Offer
from derps_tui.kit.spans import Line, Span
from derps_tui.play.client import Client
from derps_tui.play.session import Session
from derps_tui.ui.pages.fight_page import FightPage, RefereePage
from derps_tui.ui.pages.tracker import log_lines
from derps_tui.ui.shell import AppShell

WIDE = 110  # enough for two columns
LOG_ROWS = 2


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
        return [rule(width), *log_lines(self.client.log(LOG_ROWS), width, LOG_ROWS)]

    def body(self, width: int, height: int) -> list[Line]:
        if not (sections := self._inventory.sections(self.client.scene())):
            return advice("Nobody here has anything.", width)
        lines = section_lines(sections, width)[1:]
        if width >= WIDE and len(lines) > height and sections[1:]:
            half, middle = width // 2, (len(sections) + 1) // 2
            left, right = (
                section_lines(s, half - 1)[1:] for s in (sections[:middle], sections[middle:])
            )
            lines = beside(left, right, half, max(len(left), len(right)))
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
