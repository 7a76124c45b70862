"""The fight language, the notation for actions: `[WHO:] VERB ... [dice N ...] [anyway]`."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct, structs

from derps_tui.core import limits
from derps_tui.core.actions import REDO, UNDO, Action, Slot, Verb, act, by_slot
from derps_tui.core.errors import Unclear
from derps_tui.core.fight import Combatant
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import clean, find, fold, listed, shorten, whole_number


class Word(Struct):
    bare: str  # in lower case; empty if quoted, and so never a keyword
    start: int
    end: int


class Head(Struct):
    """What stands before the verb."""

    subject: Combatant | None
    odds: bool
    secret: bool
    rest: list[Word]


_WORD = re.compile(r'"(?:[^"]|"")*"|“[^”]*”|[:,]|[^\s:,]+')
PREFIXES = ("odds", "secretly")


def quoted(name: str) -> str:
    """A name or text in a form that the parser always takes as it is."""
    return '"' + name.replace('"', '""') + '"'


def split(line: str) -> list[Word]:
    return [
        Word("" if m[0][0] in '"“' else m[0].lower(), m.start(), m.end())
        for m in _WORD.finditer(line)
    ]


def text_of(line: str, words: Sequence[Word]) -> str:
    text = line[words[0].start : words[-1].end] if words else ""
    if len(words) == 1 and len(text) > 1 and text[0] + text[-1] in ('""', "“”"):
        return text[1:-1].replace('""', '"')
    return text


def read_head(line: str, words: list[Word], scene: AnyScene) -> Head:
    head, names = Head(None, False, False, words), None
    while head.rest:
        first = head.rest[0].bare
        colon = next((i for i, word in enumerate(head.rest) if word.bare == ":"), 0)
        name = text_of(line, head.rest[:colon]) if head.subject is None else ""
        if name and (first in PREFIXES or first in scene.game.verbs):
            names = names or {fold(c.name) for c in scene.present}
            name = name if fold(name) in names else ""
        if name:
            head.subject, head.rest = scene.named(name), head.rest[colon + 1 :]
        elif first in PREFIXES:
            head.odds |= first == "odds"
            head.secret |= first == "secretly"
            head.rest = head.rest[1:]
        else:
            break
    return head


def notation(action: Action, verbs: Mapping[str, Verb]) -> str:
    """The line that `parse` reads as this action."""
    words = ["odds"] * action.odds + ["secretly"] * action.secret
    words += [f"{quoted(action.actor)}:"] * bool(action.actor) + [action.verb]
    given = by_slot(action)
    for slot in verbs[action.verb].slots if given else ():
        if (value := given.get(slot.name)) is None:
            continue
        if slot.kind in ("whos", "names"):
            value = ", ".join(map(quoted, value))
        elif slot.kind not in ("number", "flag"):
            value = quoted(str(value))
        words += [slot.keyword] * bool(slot.keyword) + [str(value)]
    if action.dice:
        words += ["dice", *("?" if face is None else str(face) for face in action.dice)]
    return " ".join(words + ["anyway"] * action.anyway)


def parse(line: str, scene: AnyScene) -> Action:
    if len(line) > limits.LINE_LENGTH:
        raise Unclear(f"A line can be at most {limits.LINE_LENGTH:,} characters long.")
    line = clean(line)
    if line.lower() in (UNDO.verb, REDO.verb):
        return Action(line.lower())
    head = read_head(line, split(line), scene)
    if not head.rest:
        raise Unclear("Say what to do, such as: pass")
    verbs, words = scene.game.verbs, head.rest[1:]
    verb = verbs[find(text_of(line, head.rest[:1]), verbs, "command", prefix=False)]
    if verb.verbatim:
        filled, endings = {verb.slots[0].name: words}, dict[str, Any]()
    else:
        words, endings = _without_endings(verb, words)
        filled, _ = fill(verb, line, words)
    arguments = {s.name: _value(verb, s, line, filled.get(s.name), scene) for s in verb.slots}
    if "plus" in arguments:
        arguments["extra"] = (arguments.pop("plus") or 0) - (arguments.pop("minus") or 0)
    action = act(verb.name, head.subject, **arguments)
    return structs.replace(action, odds=head.odds, secret=head.secret, **endings)


def _without_endings(verb: Verb, words: list[Word]) -> tuple[list[Word], dict[str, Any]]:
    """Take `dice` and `anyway` off the end, in either order."""
    endings: dict[str, Any] = {}
    if words and words[-1].bare == "anyway":
        endings["anyway"], words = True, words[:-1]
    start = max((i for i, word in enumerate(words) if word.bare == "dice"), default=None)
    if start is None:
        return words, endings
    faces = [word.bare for word in words[start + 1 :] if word.bare != ","]
    if not (faces and all(face == "?" or face.isdecimal() for face in faces)):
        if any(slot.kind == "text" for slot in verb.slots):
            return words, endings
        raise Unclear("After `dice` come the faces, or ? for the app to roll: dice 7 ?")
    endings["dice"] = tuple(None if face == "?" else whole_number(face, "A die") for face in faces)
    words = words[:start]
    if "anyway" not in endings and words and words[-1].bare == "anyway":
        endings["anyway"], words = True, words[:-1]
    return words, endings


def fill(verb: Verb, line: str, words: list[Word]) -> tuple[dict[str, list[Word]], Slot | None]:
    """Deal the words into slots. Also gives the slot that would take the next word."""
    filled: dict[str, list[Word]] = {}
    waiting = [slot for slot in verb.slots if not slot.keyword and slot.kind != "flag"]
    current = latest = waiting.pop(0) if waiting else None
    for index, word in enumerate(words):
        following = words[index + 1].bare if index + 1 < len(words) else ""
        if opened := _opened_by(word, following, verb, filled, current):
            is_flag = opened.kind == "flag"
            filled[opened.name] = [word] if is_flag else []
            current, latest, waiting = None if is_flag else opened, opened, []
            continue
        if current and current.kind == "number" and waiting and not word.bare.isdecimal():
            current = waiting.pop(0)
        if current is None:
            if latest and latest.kind == "number" and word.bare in latest.words:
                continue
            unexpected = shorten(text_of(line, [word]))
            raise Unclear(f'Did not expect "{unexpected}". Write: {verb.usage()}')
        filled.setdefault(current.name, []).append(word)
        if current.kind in ("number", "word"):
            current = waiting.pop(0) if waiting else None
    return filled, current


def _opened_by(
    word: Word, following: str, verb: Verb, filled: dict[str, list[Word]], current: Slot | None
) -> Slot | None:
    """The slot whose keyword this word is. Of two with one keyword, the one in this clause."""
    owed = current and (current.required or current.keyword) and not filled.get(current.name)
    if owed or not word.bare:
        return None
    clauses = (i for i, s in enumerate(verb.slots) if s.keyword and s.required and s.name in filled)
    start = max(clauses, default=0)
    for slot in (*verb.slots[start:], *verb.slots[:start]):
        if word.bare in slot.keywords and slot.name not in filled:
            in_prose = current and current.kind == "text" and slot.kind == "number"
            return None if in_prose and not following.isdecimal() else slot
    return None


def _value(verb: Verb, slot: Slot, line: str, words: list[Word] | None, scene: AnyScene) -> Any:
    if not words or not text_of(line, words).strip(", " * (slot.kind in ("whos", "names"))):
        if slot.required or words is not None:
            wanted = listed(slot.words, "or") if slot.kind == "flag" else slot.usage().strip("[]")
            raise Unclear(f"Missing {wanted}. Write: {verb.usage()}")
        return None
    text = text_of(line, words)
    match slot.kind:
        case "number":
            return whole_number(text, slot.name.capitalize(), slot.least)
        case "flag":
            return words[0].bare
        case "who":
            return scene.named(text)
        case "whos":
            return [scene.named(name) for name in _items(line, words)]
        case "names":
            return _items(line, words)
    return text


def _items(line: str, words: list[Word]) -> list[str]:
    runs = groupby(words, lambda word: word.bare == ",")
    return [text_of(line, list(run)) for commas, run in runs if not commas]
