"""The fight language: `[WHO:] VERB ... [dice N ...] [anyway]`.

A verb is declared once, as slots. The parser, completion and help all read that declaration.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.scene import Preview, Scene
from derps_tui.core.text import clean, find, fold, listed, shorten, whole_number

Kind = Literal["who", "whos", "name", "names", "number", "word", "text", "flag"]


class Slot(Struct, frozen=True):
    """One argument. Without a `keyword` it comes straight after the verb.

    `who` and `whos` give combatants, `name` and `names` strings, and a `flag` whichever of its
    `words` was typed. A `number` may be followed by one of its `words`, as a unit.
    """

    name: str
    kind: Kind
    keyword: str = ""
    required: bool = False
    words: tuple[str, ...] = ()
    least: int = 0
    choices: Callable[[Scene[Any], Any], Iterable[str]] | None = None  # for completion

    def usage(self) -> str:
        shown = {"who": "WHO", "whos": "WHO, ...", "number": "N", "flag": "|".join(self.words)}
        value = shown.get(self.kind, self.name.upper() + ", ..." * (self.kind == "names"))
        unit = self.words[0] if self.kind == "number" and self.words else ""
        text = " ".join(filter(None, [self.keyword, value, unit]))
        return text if self.required else f"[{text}]"


ADJUSTMENTS = (Slot("plus", "number", "plus"), Slot("minus", "number", "minus"))


class Verb(Struct, frozen=True):
    """`run(scene, subject, **arguments)`. `preview` takes the same and changes nothing.

    The subject is whoever's `turn` it must be, `anyone`, perhaps nobody (`optional`), or `none`.
    With `ADJUSTMENTS` among the slots, the referee's modifier arrives as `extra`.
    """

    name: str
    summary: str
    run: Callable[..., None]
    slots: Sequence[Slot] = ()
    subject: Literal["turn", "anyone", "optional", "none"] = "anyone"
    preview: Callable[..., Preview] | None = None
    fiat: bool = False  # the referee's alone
    verbatim: bool = False  # the rest of the line is its one argument

    def usage(self) -> str:
        slots = [slot.usage() for slot in self.slots if slot not in ADJUSTMENTS]
        return " ".join([self.name, *slots])


class Command(Struct):
    verb: Verb
    subject: Combatant | None  # only if named
    arguments: dict[str, Any]
    dice: list[int | None] | None = None
    anyway: bool = False
    odds: bool = False
    secret: bool = False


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


def read_head(line: str, words: list[Word], scene: Scene[Any]) -> Head:
    head, names = Head(None, False, False, words), None
    while head.rest:
        first = head.rest[0].bare
        colon = next((i for i, word in enumerate(head.rest) if word.bare == ":"), 0)
        name = text_of(line, head.rest[:colon]) if head.subject is None else ""
        if name and (first in PREFIXES or first in scene.game.verbs):
            names = names or {fold(c.name) for c in scene.fight.combatants}
            name = name if fold(name) in names else ""
        if name:
            head.subject, head.rest = scene.fight.named(name), head.rest[colon + 1 :]
        elif first in PREFIXES:
            head.odds |= first == "odds"
            head.secret |= first == "secretly"
            head.rest = head.rest[1:]
        else:
            break
    return head


def parse(line: str, scene: Scene[Any]) -> Command:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"A line can be at most {limits.LINE_LENGTH:,} characters long.")
    line = clean(line)
    head = read_head(line, split(line), scene)
    if not head.rest:
        raise Refusal("Say what to do, such as: pass")
    verbs, words = scene.game.verbs, head.rest[1:]
    verb = verbs[find(text_of(line, head.rest[:1]), verbs, "command", prefix=False)]
    command = Command(verb, head.subject, {}, odds=head.odds, secret=head.secret)
    if verb.verbatim:
        filled = {verb.slots[0].name: words}
    else:
        filled, _ = fill(verb, line, _take_endings(command, words))
    for slot in verb.slots:
        command.arguments[slot.name] = _value(verb, slot, line, filled.get(slot.name), scene)
    if "plus" in command.arguments:
        plus, minus = command.arguments.pop("plus"), command.arguments.pop("minus")
        command.arguments["extra"] = (plus or 0) - (minus or 0)
    return command


def _take_endings(command: Command, words: list[Word]) -> list[Word]:
    """Move `dice` and `anyway`, in either order, from the words into the command."""
    if words and words[-1].bare == "anyway":
        command.anyway, words = True, words[:-1]
    start = max((i for i, word in enumerate(words) if word.bare == "dice"), default=None)
    if start is None:
        return words
    faces = [word.bare for word in words[start + 1 :] if word.bare != ","]
    if not (faces and all(face == "?" or face.isdecimal() for face in faces)):
        if any(slot.kind == "text" for slot in command.verb.slots):
            return words
        raise Refusal("After `dice` come the faces, or ? for the app to roll: dice 7 ?")
    command.dice = [None if face == "?" else whole_number(face, "A die") for face in faces]
    return words[:start] if command.anyway else _take_endings(command, words[:start])


def fill(verb: Verb, line: str, words: list[Word]) -> tuple[dict[str, list[Word]], Slot | None]:
    """Deal the words into slots. Also gives the slot that would take the next word."""
    filled: dict[str, list[Word]] = {}
    waiting = [slot for slot in verb.slots if not slot.keyword and slot.kind != "flag"]
    current = waiting.pop(0) if waiting else None
    latest = current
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
            raise Refusal(f'Did not expect "{unexpected}". Write: {verb.usage()}')
        filled.setdefault(current.name, []).append(word)
        if current.kind in ("number", "word"):
            current = waiting.pop(0) if waiting else None
    return filled, current


def _opened_by(
    word: Word,
    following: str,
    verb: Verb,
    filled: dict[str, list[Word]],
    current: Slot | None,
) -> Slot | None:
    """The slot whose keyword this word is. Of two with one keyword, the one in this clause."""
    if not word.bare or (
        current and (current.required or current.keyword) and not filled.get(current.name)
    ):
        return None
    clauses = (i for i, s in enumerate(verb.slots) if s.keyword and s.required and s.name in filled)
    start = max(clauses, default=0)
    for slot in (*verb.slots[start:], *verb.slots[:start]):
        keywords = slot.words if slot.kind == "flag" else (slot.keyword,)
        if word.bare in keywords and slot.name not in filled:
            in_prose = current and current.kind == "text" and slot.kind == "number"
            return None if in_prose and not following.isdecimal() else slot
    return None


def _value(verb: Verb, slot: Slot, line: str, words: list[Word] | None, scene: Scene[Any]) -> Any:
    if not words or not text_of(line, words).strip(", " * (slot.kind in ("whos", "names"))):
        if slot.required or words is not None:
            wanted = listed(slot.words, "or") if slot.kind == "flag" else slot.usage().strip("[]")
            raise Refusal(f"Missing {wanted}. Write: {verb.usage()}")
        return [] if slot.kind in ("whos", "names") else None
    text = text_of(line, words)
    match slot.kind:
        case "number":
            return whole_number(text, slot.name.capitalize(), slot.least)
        case "flag":
            return words[0].bare
        case "who":
            return scene.fight.named(text)
        case "whos":
            return [scene.fight.named(name) for name in _items(line, words)]
        case "names":
            return _items(line, words)
    return text


def _items(line: str, words: list[Word]) -> list[str]:
    groups: list[list[Word]] = [[]]
    for word in words:
        if word.bare == ",":
            groups.append([])
        else:
            groups[-1].append(word)
    return [text_of(line, group) for group in groups if group]
