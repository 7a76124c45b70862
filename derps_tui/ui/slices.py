"""Long work, done a moment at a time between keys."""

from collections.abc import Iterator
from time import perf_counter

from derps_tui.core.errors import Refusal

SLICE_S = 0.002
FIRST_SHOWN_S, SHOWN_EVERY_S = 0.04, 0.15


class Slices:
    def __init__(self, work: Iterator[None]) -> None:
        self._work = work
        self._show_at = perf_counter() + FIRST_SHOWN_S
        self.busy, self.trouble = True, ""

    def next(self) -> bool:
        """Do one slice. Says whether it is time to show how things stand."""
        deadline = perf_counter() + SLICE_S
        try:
            for _ in self._work:
                if perf_counter() > deadline:
                    break
            else:
                self.busy = False
        except Refusal as error:
            self.busy, self.trouble = False, str(error)
        if self.busy and deadline < self._show_at:
            return False
        self._show_at = deadline + SHOWN_EVERY_S
        return True
