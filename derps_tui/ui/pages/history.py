"""Every step of a fight. Enter goes back, or forward again, to the one at the cursor."""

from collections.abc import Sequence
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Offer
from derps_tui.core.scene import LogLine
from derps_tui.play.session import Session
from derps_tui.ui.browser import Browser
from derps_tui.ui.layout import filled, rule
from derps_tui.ui.roster import log_lines
from derps_tui.ui.shell import Shell

STEPS_A_SLICE = 30


class History(Browser[int]):
    """An item is how many steps are in effect after it."""

    def __init__(self, shell: Shell, session: Session) -> None:
        self.session, self.title = session, f"History of {session.fight.name}"
        super().__init__(shell)
        self.cursor.at = session.header.timeline.done

    def load(self) -> Sequence[int]:
        self.session.refresh()
        self._numbers = self.session.header.timeline.numbers()
        self._unread, self.busy = list(range(len(self._numbers) + 1)), True
        return range(len(self._numbers) + 1)

    def work(self) -> bool:
        """Read the steps ahead of the filter, newest first."""
        for item in self._unread[-STEPS_A_SLICE:]:
            self._step(item)
        del self._unread[-STEPS_A_SLICE:]
        self.busy = bool(self._unread)
        return False

    def watched(self) -> list[Path]:
        return self.session.watched()

    def _step(self, item: int) -> tuple[int, list[LogLine]]:
        if not item:
            return 1, [LogLine("The fight begins.")]
        try:
            step = self.session.file.steps.read(self._numbers[item - 1])
        except Refusal as error:
            return 0, [LogLine(str(error), "warning")]
        return step.round, step.log or [LogLine(step.command)]

    def name(self, item: int) -> str:
        return " ".join(line.text for line in self._step(item)[1])

    def row(self, item: int, width: int) -> Line:
        done, (round_, log) = self.session.header.timeline.done, self._step(item)
        place = "now" if item == done else "undone" if item > done else ""
        return [
            Span(f"{item:>4}  R{round_:<3}", "dim"),
            Span(f"{place:<7}", "key"),
            Span(log[0].text, "dim" if item > done else log[0].tone),
        ]

    def status(self, width: int) -> list[Line]:
        log = [] if self.current is None else self._step(self.current)[1]
        return [rule(width), *filled(log_lines(log, width, 99), max(3, min(8, len(log) + 1)))]

    def offers(self) -> list[Offer]:
        def jump() -> None:
            if self.current is not None:
                self.session.jump(self.current)
                self.shell.back()

        go = Offer("enter", "go to this step", jump, "later steps can still be redone", bar=True)
        return [go, *super().offers(), Offer("escape", "back", self.shell.back, bar=True)]
