"""Completing a half-typed line of the fight language."""

from collections.abc import Iterable
from typing import Any

from derps_tui.core.actions import Slot, Verb
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.language import PREFIXES, read_head
from derps_tui.core.scene import AnyScene
from derps_tui.core.slots import Word, fill, quoted, split
from derps_tui.core.text import fold, loose


def completions(line: str, scene: AnyScene) -> list[tuple[int, str]]:
    """Each way to go on: where in the line it starts, and the text to put from there."""
    words = split(line)
    typing = bool(words) and words[-1].end == len(line) and words[-1].bare not in (":", ",")
    done, start = (words[:-1], words[-1].start) if typing else (words, len(line))
    try:
        head = read_head(line, done, scene)
        verb = scene.game.verbs.get(head.rest[0].bare) if head.rest else None
        if verb:
            named = (who for who in head.subjects if isinstance(who, Combatant))
            subject = next(named, None) or scene.game.turn(scene.fight)
            return _arguments(line, start, verb, head.rest[1:], scene, subject)
    except Refusal:
        return []
    names = [] if head.subjects else [c.name for c in scene.present]
    if names and not scene.seat:
        names += dict.fromkeys(c.side for c in scene.present)
    names = [_plain(name, ()) + ":" for name in names]
    if commas := [i for i, word in enumerate(head.rest) if word.bare == ","]:
        begun = head.rest[commas[-1] + 1 :]
        return _matching(line, begun[0].start if begun else start, names)
    start = head.rest[0].start if head.rest else start
    return _matching(line, start, [*scene.game.verbs, "undo", "redo", *PREFIXES, *names])


def verb_in(line: str, scene: AnyScene) -> Verb | None:
    try:
        rest = read_head(line, split(line), scene).rest
    except Refusal:
        return None
    return scene.game.verbs.get(rest[0].bare) if rest else None


def _arguments(
    line: str, start: int, verb: Verb, words: list[Word], scene: AnyScene, subject: Any
) -> list[tuple[int, str]]:
    filled, current = fill(verb, line, words)
    found, begun = [], filled.get(current.name, []) if current else []
    keywords = [word for slot in verb.slots if slot.name not in filled for word in slot.keywords]
    if current:
        commas = [i for i, word in enumerate(begun) if word.bare == ","]
        begun = begun[commas[-1] + 1 :] if commas else begun
        values = [_plain(value, keywords) for value in _values(current, scene, subject)]
        if current.kind in ("number", "amount") and not current.keyword and len(verb.slots) > 1:
            values += [] if current.required else _values(verb.slots[1], scene, subject)
        if current.kind == "duration" and begun:
            values, begun = ["rounds", "minutes", "hours", "days"] * (len(begun) == 1), []
            keywords = keywords if not values or start < len(line) else []
        found = _matching(line, begun[0].start if begun else start, values)
    if not current or begun or not (current.required or current.keyword):
        found += _matching(line, start, keywords)
    return found


def _values(slot: Slot, scene: AnyScene, subject: Any) -> Iterable[str]:
    if slot.choices:
        return slot.choices(scene, subject)
    return [c.name for c in scene.present] if slot.kind in ("who", "whos") else []


def _plain(name: str, keywords: Iterable[str]) -> str:
    """The name, in quotes only if it needs them."""
    reserved = {*keywords, "dice", "anyway"}
    awkward = any(sign in name for sign in ':,"“') or reserved & set(fold(name).split()[1:])
    return quoted(name) if awkward or fold(name) in ("dice", "anyway") else name


def _matching(line: str, start: int, candidates: Iterable[str]) -> list[tuple[int, str]]:
    typed = loose(line[start:]).lstrip('"') + " " * (line[start:].endswith(" "))
    return [(start, text) for text in candidates if loose(text).lstrip('"').startswith(typed)]
