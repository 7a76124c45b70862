"""The referee's notes on where the party is and on who is there."""

from functools import partial

from derps_tui.core.fight import Combatant
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import advice, section_lines
from derps_tui.kit.menu import Menu, Offer, lettered
from derps_tui.kit.spans import Line, Span
from derps_tui.play.session import Session
from derps_tui.ui.menus import notes_menu
from derps_tui.ui.pages.fight_page import RefereePage
from derps_tui.ui.shell import AppShell


class Notes(RefereePage):
    title = "Notes"

    def __init__(self, shell: AppShell, session: Session, first: Combatant | None) -> None:
        super().__init__(shell, session)
        self._first, self._cursor, self._length = first.id if first else 0, Cursor(), 0

    def offers(self) -> list[Offer]:
        found = [Offer("O", "close", self.shell.back, bar=True, id="notes")]
        if self.view.lineup and not self.session.fight.over:
            found.append(Offer("e", "edit", self._whose, "anyone's notes", bar=True))
        return found

    def _whose(self) -> Menu:
        """Copies that share their notes go on sharing them."""
        groups: dict[tuple[str, str], list[Combatant]] = {}
        for who in sorted(self.view.lineup, key=lambda who: who.id != self._first):
            groups.setdefault((who.kind or who.name, who.notes), []).append(who)
        offers = []
        for (kind, notes), people in groups.items():
            name = f"{kind}, all {len(people)}" if people[1:] else people[0].name
            offers.append(Offer("", name, partial(notes_menu, *people), " ".join(notes.split())))
        return Menu("Edit whose notes?", lettered(offers))

    def key(self, key: str) -> bool:
        return not self.prompts and self._cursor.key(key, self._length)

    def body(self, width: int, height: int) -> list[Line]:
        people = self.view.lineup
        sections = self.view.notes([who for who in people if who.id == self._first])
        sections += [each for each in self.view.notes(people) if each not in sections]
        if not sections:
            return advice("Neither this place nor anyone in it has notes.", width)
        lines = section_lines(sections, width)
        self._length = len(lines)
        shown = lines[self._cursor.scroll(len(lines), height)]
        if (below := len(lines) - self._cursor.at - height) > 0 and shown:
            shown[-1] = [Span(f" ↓ {below + 1} more", "key")]
        return shown
