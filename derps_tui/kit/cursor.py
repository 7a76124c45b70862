"""A cursor in a list, and the window of the list that is on screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from derps_tui.core.text import fold, loose
from derps_tui.kit.spans import Line, Span

T = TypeVar("T")


class Cursor:
    def __init__(self, at: int = 0, top: int = 0) -> None:
        self.at, self.top, self._page = at, top, 10

    def move(self, to: int, count: int) -> None:
        self.at = max(0, min(count - 1, to))

    def key(self, key: str, count: int) -> bool:
        """Says whether the key was the cursor's."""
        moves = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        moves |= {"home": -count, "end": count}
        if key in moves:
            self.move(self.at + moves[key], count)
        return key in moves

    def scroll(self, count: int, height: int) -> slice:
        """For lines that are only read: the cursor is the first of those on screen."""
        self._page = max(1, height - 1)
        self.move(self.at, count - height + 1)
        return slice(self.at, self.at + height)

    def window(self, count: int, height: int, margin: int = 1) -> range:
        self.move(self.at, count)
        self._page, margin = max(1, height - 1), min(margin, max(0, height - 1) // 2)
        top = min(max(self.top, self.at - height + 1 + margin), self.at - margin)
        self.top = max(0, min(top, count - height))
        return range(self.top, min(count, self.top + max(0, height)))


class Sideways:
    """Scrolls a pane with Left and Right, where Up and Down are a list's."""

    top = 0

    def key(self, key: str) -> bool:
        if key in ("left", "right"):
            self.top = max(0, self.top + (8 if key == "right" else -8))
        return key in ("left", "right")

    def shown(self, lines: list[Line], height: int) -> list[Line]:
        self.top = min(self.top, max(0, len(lines) - height))
        lines = lines[self.top :]
        if len(lines) > height > 0:
            lines[height - 1] = [Span(" → more", "key", partial(self.key, "right"))]
        return lines


def matching(
    items: Sequence[T], typed: str, name: Callable[[T], str], more: Callable[[T], str]
) -> list[T]:
    """Those that hold every word typed; first any whose name is, or starts with, what was typed."""
    wanted = loose(typed)
    if not (words := wanted.split()):
        return list(items)
    ranked: tuple[list[T], ...] = [], [], [], [], []
    for item in items:
        label = loose(name(item))
        if label == wanted:
            ranked[fold(name(item)) != fold(typed)].append(item)
        elif label.startswith(wanted):
            ranked[2].append(item)
        elif all(word in label for word in words):
            ranked[3].append(item)
        elif (rest := more(item)) and all(word in f"{label} {loose(rest)}" for word in words):
            ranked[4].append(item)
    return [item for rank in ranked for item in rank]
