"""Several lines pasted at `:`. They are shown first, and then run one by one."""

from collections.abc import Callable

from derps_tui.core.actions import Action
from derps_tui.core.errors import Refusal
from derps_tui.core.text import counted, shorten
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import paragraph
from derps_tui.kit.menu import Menu, Offer, Reply, Visit
from derps_tui.kit.spans import Line, Span
from derps_tui.ui.pages.fight_page import FightPage

Read = Callable[[str], Action | None]


def shown(tracker: FightPage, lines: list[str], read: Read) -> Reply:
    commands = [line.strip() for line in lines if not line.strip().startswith("#")]
    return Visit(lambda _: Pasted(tracker, commands, read)) if commands else None


class Pasted(FightPage):
    """Each line is a step of its own. A refusal stops there, with the rest still to run."""

    title = "Pasted lines"

    def __init__(self, tracker: FightPage, lines: list[str], read: Read) -> None:
        super().__init__(tracker.shell, tracker.client)
        self._lines, self._read, self._done, self._cursor = lines, read, 0, Cursor()
        self._half_done = False  # the latest line is waiting for a die

    def offers(self) -> list[Offer]:
        left = counted(len(self._lines) - self._done, "command")
        return [
            Offer("enter", f"run {left}", self._run_on, bar=True),
            Offer("s", "skip one", self._skip, "leave out the line that is next", bar=True),
            Offer("escape", "leave them", self.shell.back, bar=True),
        ]

    def _skip(self) -> None:
        del self._lines[self._done : self._done + 1]
        if self._done == len(self._lines):
            self.shell.back()

    def _run_on(self) -> Menu | None:
        self._half_done = False
        while not self.client.asking and self._done < len(self._lines):
            line, self._cursor.at = self._lines[self._done], self._done
            try:
                if action := self._read(line):
                    self.submit(action)
            except Refusal as error:
                raise Refusal(f"Stopped at `{shorten(line, 40)}`: {error}") from None
            self._done += 1
        self._half_done = bool(self.client.asking)
        if self._half_done:
            return self.question()
        self.shell.back()
        return None

    def question(self, after: Callable[[], Reply] = lambda: None) -> Menu | None:
        """Once the lines have begun to run, a real die is only a pause."""
        if self._half_done and not self.client.asking:  # it was taken back
            self._done, self._half_done = self._done - 1, False
        return super().question(self._run_on if self._done else after)

    def key(self, key: str) -> bool:
        return not self.prompts and self._cursor.key(key, len(self._lines))

    def body(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        for number, line in enumerate(self._lines):
            done = number < self._done
            rows = paragraph(line, width - 2, "dim" if done else "")
            mark = "✓" if done else "▸" if number == self._done else " "
            lines += [[Span(" " + (" " if n else mark), "key"), *row] for n, row in enumerate(rows)]
        shown = lines[self._cursor.scroll(len(lines), height)]
        if (below := len(lines) - self._cursor.at - height) > 0 and shown:
            shown[-1] = [Span(f" ↓ {below + 1} more", "key")]
        return shown
