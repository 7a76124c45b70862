"""The campaign's journal, searched as one types."""

from collections.abc import Sequence
from pathlib import Path

from derps_tui.core.log import Told, Viewer
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import filled, rule
from derps_tui.kit.menu import Offer
from derps_tui.kit.spans import Line, Span
from derps_tui.play import journal
from derps_tui.storage import fights
from derps_tui.ui import pages
from derps_tui.ui.pages.tracker import log_lines
from derps_tui.ui.shell import AppShell


class Journal(Browser[int]):
    """An item is an entry's place among them all. The cursor starts on the latest."""

    shell: AppShell
    title = "Journal"
    takes_text = True

    def __init__(self, shell: AppShell) -> None:
        self._viewer = Viewer.REFEREE
        super().__init__(shell)
        self._to_the_end()

    def load(self) -> Sequence[int]:
        self._lines = journal.entries(self.shell.campaign, self._viewer, self.shell.warn)
        self._texts = [journal.searchable(line.text) for line in self._lines]
        self.empty = "Nothing has happened yet. All that is played or noted is kept here."
        if self._viewer is not Viewer.REFEREE:
            self.empty = "Nothing has happened that the players may read."
        return range(len(self._lines))

    def watched(self) -> list[Path]:
        host = self.shell.host  # only at a table does anyone else write while this is open
        latest = fights.by_recency(self.shell.campaign)[:1] if host else []
        return [folder / fights.STATE_FILE for folder in latest]

    def filtered(self) -> Sequence[int]:
        return journal.holding(self.filter.text, self._texts)

    def _refilter(self) -> None:
        super()._refilter()
        self._to_the_end()

    def _to_the_end(self) -> None:
        self.cursor.at = max(0, len(self.shown) - 1)

    def header(self) -> tuple[Line, Line]:
        secrets = self._viewer is Viewer.REFEREE
        return super().header()[0], [Span("with secrets " if secrets else "for players ", "dim")]

    def row(self, item: int, width: int) -> Line:
        line = self._lines[item]
        return [Span(f"{line.date:%Y-%m-%d %H:%M}  ", "dim"), Span(line.text, line.tone)]

    def status(self, width: int) -> list[Line]:
        if self.current is None:
            return []
        line = self._lines[self.current]
        whole = log_lines([Told(line.text, line.tone, line.secret)], width, 99)
        where = line.scene + f": {line.place}" * (line.place not in ("", line.scene))
        heading = rule(width, where, right=journal.day(line.date))
        return [heading, *filled(whole, max(2, min(8, len(whole))))]

    def offers(self) -> list[Offer]:
        label = "for players" if self._viewer is Viewer.REFEREE else "with secrets"
        export = "the last evening, for the players: for Discord, or to print"
        found = [
            Offer("tab", label, self._switch, "notes and the hidden", bar=True, id="secrets"),
            Offer("ctrl+x", "export the evening", self._export, export, bar=True),
        ]
        if self.filter.text and self.shown:
            around = "the entries before and after this one"
            found.insert(0, Offer("enter", "read around it", self._around, around, bar=True))
        return found

    def _around(self) -> None:
        self.filter.set("")
        item, self.shown = self.current, self.filtered()
        self.cursor.at = item or 0
        self.cursor.top = max(0, self.cursor.at - 6)

    def _switch(self) -> None:
        self._viewer = Viewer.PLAYERS if self._viewer is Viewer.REFEREE else Viewer.REFEREE
        self.reload()
        self._to_the_end()

    def _export(self) -> None:
        self.shell.visit(pages.export.Export, self.shell.campaign)
