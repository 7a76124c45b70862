"""A one-line text field, with a shell's keys."""

import re

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean
from derps_tui.kit.layout import cells
from derps_tui.kit.spans import Line, Span

# Terminals and habits differ: each of these does what the key beside it does.
_ALIASES = {
    "ctrl+a": "home", "ctrl+e": "end", "ctrl+b": "left", "ctrl+f": "right", "ctrl+d": "delete",
    "alt+left": "alt+b", "ctrl+left": "alt+b", "alt+right": "alt+f", "ctrl+right": "alt+f",
    "alt+delete": "alt+d", "ctrl+delete": "alt+d", "super+left": "home", "super+right": "end",
    "super+backspace": "ctrl+u",
}  # fmt: skip
WORD_KEYS = ("alt+b", "alt+f", "alt+d", "alt+backspace", "alt+left", "alt+right", "alt+delete")


def spaced(text: str) -> str:
    """Like `clean`, but every space stays, and a tab or a line break becomes one."""
    return " ".join(map(clean, re.split(r"\r\n|\s", text)))


class Field:
    """It takes its keys in order, with no focus to wait for."""

    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)
        self.suggested = bool(text)  # the text it opened with, which typing replaces
        self._earlier: list[tuple[str, int]] = []
        self._in_a_word = False  # whose letters are taken back together

    def set(self, text: str) -> None:
        self._replace(0, len(self.text), text)

    def insert(self, text: str) -> None:
        start, end = (0, len(self.text)) if self.suggested else (self.at, self.at)
        room = max(0, limits.LINE_LENGTH - len(self.text) + end - start)
        self._replace(start, end, text[:room], letter=len(text) == 1 and text != " ")

    def paste(self, text: str) -> None:
        text = spaced(text.strip("\r\n"))
        if len(text) + (0 if self.suggested else len(self.text)) > limits.LINE_LENGTH:
            raise Refusal(f"Too long to paste: a line holds {limits.LINE_LENGTH:,} characters.")
        self.insert(text)

    def _replace(self, start: int, end: int, new: str, letter: bool = False) -> None:
        text = self.text[:start] + new + self.text[end:]
        if text != self.text and not (letter and self._in_a_word):
            self._earlier.append((self.text, self.at))
        self.text, self.at, self.suggested, self._in_a_word = text, start + len(new), False, letter

    def key(self, key: str) -> bool:
        """Says whether the key was the field's."""
        if key == "space" or len(key) == 1:
            self.insert(" " if key == "space" else spaced(key))
            return True
        if key == "ctrl+z" and self._earlier:
            self.text, self.at = self._earlier.pop()
            self._in_a_word = False
            return True
        text, at, key = self.text, self.at, _ALIASES.get(key, key)
        if not text:
            return False
        back, on = at - _first_word(text[:at][::-1]), at + _first_word(text[at:])
        moves = {"left": at - 1, "right": at + 1, "home": 0, "end": len(text)}
        moves |= {"alt+b": back, "alt+f": on}
        cuts = {
            "backspace": (max(0, at - 1), at),
            "delete": (at, at + 1),
            "alt+backspace": (back, at),
            "alt+d": (at, on),
            "ctrl+w": (text[:at].rstrip().rfind(" ") + 1, at),
            "ctrl+u": (0, at),
            "ctrl+k": (at, len(text)),
        }
        if key in moves:
            self.at = max(0, min(len(text), moves[key]))
            self.suggested = self._in_a_word = False
        elif key in cuts:
            self._replace(*cuts[key], "")
        return key in moves or key in cuts

    def draw(self, width: int) -> Line:
        before = self.text[: self.at][-width:]
        while before and cells(before) > width - 2:
            before = before[1:]
        after = self.text[self.at :]
        typed = Span(before, "selected" if self.suggested else "")
        return [typed, Span(after[:1] or " ", "caret"), Span(after[1:])]


def _first_word(text: str) -> int:
    """How far it is to the end of the first word."""
    word = re.search(r"\w+", text)
    return word.end() if word else len(text)
