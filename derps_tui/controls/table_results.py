"""From the text that a table gave, to offers that bring what it names into play."""

import re
from collections.abc import Iterator

from derps_tui.controls.screens import AnyScreens
from derps_tui.core.actions import act
from derps_tui.core.adding import kind_meant
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import fold
from derps_tui.kit.menu import Offer

LONGEST_NAME = 4  # in words
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_JOINERS = ("and", "or", "with", "in", "on", "at", "from", "who", "that", "led", "plus", "of")
_SPELLED = {"a": 1, "an": 1, "lone": 1} | {word: n for n, word in enumerate(_COUNTS, 1)}


def _creatures(scene: AnyScene, text: str) -> Iterator[Offer]:
    """One with no number counts only where the result or a part of it is just its name."""
    characters = set(map(fold, scene.world.character_names(scene.game)))
    for clause in re.split(r"[.;:()!?]|,(?!\d)", text):
        words, at = clause.replace("×", " ").split(), 0
        while at < len(words):
            count = count_in(words[at])
            start = at + (count is not None)
            at += 1
            if count is None and start:
                continue
            if found := _kind(scene, words[start:], counted=count is not None):
                kind, used = found
                at = start + used
                if count != 0 and fold(kind) not in characters:
                    written = " ".join(words[at - len(kind.split()) : at])
                    label = f"{count} {written}" if count and count > 1 else kind
                    yield Offer("", f"add {label}", act("add", count=count or 1, name=kind))


def count_in(word: str) -> int | None:
    digits = word.removesuffix("x")
    return int(digits) if digits.isdecimal() and len(digits) < 5 else _SPELLED.get(word.lower())


def _kind(scene: AnyScene, words: list[str], counted: bool) -> tuple[str, int] | None:
    """The creature, perhaps after an adjective, and how many words that took."""
    for skipped in (0, 1) if counted else (0,):
        for end in range(min(len(words), skipped + LONGEST_NAME), skipped, -1):
            goes_on = words[end:] and words[end].lower() not in _JOINERS
            noun = goes_on and not words[end].endswith(("ing", "ed")) and words[end].isalpha()
            plural = words[end - 1].endswith(("s", "en"))
            if (noun and not plural) or (not counted and goes_on):
                continue  # a wolf pelt is no wolf
            if skipped and count_in(words[0]) is not None:
                continue
            if kind := kind_meant(scene, " ".join(words[skipped:end])):
                return kind, end
    return None


def offers_in(scene: AnyScene, result: str, screens: AnyScreens) -> list[Offer]:
    """The game finds its own coins and items, and is told whether there are creatures too."""
    found = [] if scene.fight.over else list(_creatures(scene, result))
    if screens.inventory:
        found += screens.inventory().found(scene, result, bool(found))
    return found
