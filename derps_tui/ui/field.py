"""A one-line text field that takes its keys in order, with no focus to wait for."""

from derps_tui.core import limits
from derps_tui.core.lines import Line, Span
from derps_tui.core.text import clean
from derps_tui.ui.layout import cells


class Field:
    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)
        self.suggested = bool(text)  # the text it opened with, which typing replaces

    def set(self, text: str) -> None:
        self.text, self.at, self.suggested = text, len(text), False

    def insert(self, text: str) -> None:
        if self.suggested:
            self.set("")
        text = text[: limits.LINE_LENGTH - len(self.text)]
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def key(self, key: str) -> bool:
        """Says whether the key was the field's."""
        if key == "space" or len(key) == 1:
            self.insert(" " if key == "space" or key.isspace() else clean(key))
            return True
        text, at = self.text, self.at
        word_start = text[:at].rstrip().rfind(" ") + 1
        moves = {"left": at - 1, "right": at + 1, "home": 0, "end": len(text), "ctrl+e": len(text)}
        cuts = {
            "backspace": (max(0, at - 1), at),
            "delete": (at, at + 1),
            "ctrl+w": (word_start, at),
            "ctrl+u": (0, at),
            "ctrl+k": (at, len(text)),
        }
        if not text:
            return False
        if key in moves:
            self.at = max(0, min(len(text), moves[key]))
        elif key in cuts:
            self.at, end = cuts[key]
            self.text = text[: self.at] + text[end:]
        else:
            return False
        self.suggested = False
        return True

    def draw(self, width: int) -> Line:
        before = self.text[: self.at][-width:]
        while before and cells(before) > width - 2:
            before = before[1:]
        return [
            Span(before, "selected" if self.suggested else ""),
            Span(self.text[self.at : self.at + 1] or " ", "cursor"),
            Span(self.text[self.at + 1 :]),
        ]
