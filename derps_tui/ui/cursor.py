"""A cursor in a list, and the window of the list that is on screen."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from derps_tui.core.text import fold

T = TypeVar("T")


class Cursor:
    def __init__(self, at: int = 0) -> None:
        self.at, self.top, self._page = at, 0, 10

    def move(self, to: int, count: int) -> None:
        self.at = max(0, min(count - 1, to))

    def key(self, key: str, count: int) -> bool:
        """Says whether the key was the cursor's."""
        moves = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        moves |= {"home": -count, "end": count}
        if key in moves:
            self.move(self.at + moves[key], count)
        return key in moves

    def window(self, count: int, height: int, margin: int = 1) -> range:
        self.move(self.at, count)
        self._page, margin = max(1, height - 1), min(margin, max(0, height - 1) // 2)
        top = min(max(self.top, self.at - height + 1 + margin), self.at - margin)
        self.top = max(0, min(top, count - height))
        return range(self.top, min(count, self.top + max(0, height)))


def matching(
    items: Sequence[T], typed: str, name: Callable[[T], str], more: Callable[[T], str]
) -> list[T]:
    """Those that hold every word typed; first any whose name is, or starts with, what was typed."""
    wanted = fold(typed)
    words = wanted.split()
    if not words:
        return list(items)
    ranked: tuple[list[T], ...] = [], [], [], []
    for item in items:
        label = fold(name(item))
        if label.startswith(wanted):
            ranked[label != wanted].append(item)
        elif all(word in label for word in words):
            ranked[2].append(item)
        elif (rest := more(item)) and all(word in f"{label} {rest.casefold()}" for word in words):
            ranked[3].append(item)
    return [item for rank in ranked for item in rank]
