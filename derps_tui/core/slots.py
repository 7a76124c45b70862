"""A line's words, and dealing them into a verb's slots."""

import re
from collections.abc import Sequence

from msgspec import Struct

from derps_tui.core.actions import Slot, Verb
from derps_tui.core.errors import Unclear
from derps_tui.core.quantities import NUMBER_WORDS, UNITS, is_duration, looks_numeric
from derps_tui.core.text import near_miss, plain_signs, shorten


class Word(Struct):
    bare: str  # in lower case; empty if quoted, and so never a keyword
    start: int
    end: int


Filled = dict[str, list[Word]]

_WORD = re.compile(r'"(?:[^"]|"")*"|“[^”]*”|[:,]|[^\s:,]+')
_TIMES = ("x", "*", "\N{MULTIPLICATION SIGN}")
_OPERATORS = ("+", "-", *_TIMES)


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


def fill(verb: Verb, line: str, words: list[Word]) -> tuple[Filled, Slot | None]:
    """Deal the words into slots. Also gives the slot that would take the next word."""
    filled: Filled = {}
    waiting = [slot for slot in verb.slots if not slot.keyword and slot.kind != "flag"]
    current = waiting.pop(0) if waiting else None
    index = 0
    while index < len(words):
        word, rest = words[index], words[index : index + 40]
        index += 1
        counts = current and current.kind == "amount" and rest[1:] and looks_numeric(word.bare)
        if not counts and (opened := _opened_by(line, rest, verb, filled, current)):
            is_flag = opened.kind == "flag"
            filled[opened.name] = [word] if is_flag else []
            current, waiting = None if is_flag else opened, []
            continue
        numeric = current and current.kind in ("number", "amount")
        if current and numeric and waiting and not (current.required or _is_count(line, rest)):
            current = waiting.pop(0)
        if current is None:
            unexpected = shorten(text_of(line, [word]))
            raise Unclear(f'Did not expect "{unexpected}". Write: {verb.usage()}')
        taken = [word]
        if current.kind in ("number", "amount"):
            taken = rest[: _number_length(rest)]
            index += len(taken) - 1
            if waiting and index + 1 < len(words) and words[index].bare in _TIMES:
                index += 1  # 2 x Orc
        filled.setdefault(current.name, []).extend(taken)
        if current.kind in ("number", "amount", "word"):
            current = waiting.pop(0) if waiting else None
    return filled, current


def _is_count(line: str, words: list[Word]) -> bool:
    """`one Wolf` is counted, and `One Eye` is a name."""
    is_spelled = text_of(line, words[:1]) in NUMBER_WORDS and words[0].bare and len(words) > 1
    return bool(is_spelled) or looks_numeric(words[0].bare)


def _number_length(words: list[Word]) -> int:
    """How many of the words are one number or roll: `1,000`, `2d6 + 1`."""
    bare = [plain_signs(word.bare) for word in words]
    length = 1
    while length < len(words):
        word, after = bare[length], "".join(bare[length + 1 : length + 2])
        if word in _OPERATORS and looks_numeric(after):
            length += 2
        elif word == "," and after[:1].isdecimal():
            if words[length + 1].start != words[length - 1].end + 1:
                break
            length += 2
        elif word.startswith(_OPERATORS) and looks_numeric(word[1:]):  # noqa: SIM114
            length += 1
        elif bare[length - 1].endswith(_OPERATORS) and looks_numeric(word):
            length += 1
        else:
            break
    return length


def _opened_by(
    line: str, words: list[Word], verb: Verb, filled: Filled, current: Slot | None
) -> Slot | None:
    """The slot whose keyword the first word is. Of two with one keyword, the one in this clause."""
    owed = current and (current.required or current.keyword) and not filled.get(current.name)
    if owed or not words[0].bare:
        return None
    clauses = (i for i, s in enumerate(verb.slots) if s.keyword and s.required and s.name in filled)
    start = max(clauses, default=0)
    for slot in (*verb.slots[start:], *verb.slots[:start]):
        if words[0].bare in slot.keywords and slot.name not in filled:
            if current and current.kind == "text" and slot.kind in ("number", "amount", "duration"):
                numeric = words[1:] and looks_numeric(words[1].bare)
                rest = text_of(line, words[1:]).lower()
                return slot if numeric or rest in NUMBER_WORDS or is_duration(rest) else None
            return slot
    return None


def _duration_length(line: str, words: list[Word]) -> int:
    lengths = range(min(len(words), 8), 0, -1)
    return next((n for n in lengths if is_duration(line[words[0].start : words[n - 1].end])), 0)


def sort_out(verb: Verb, line: str, filled: Filled) -> None:
    """Take from a name or a text the count or the duration that was typed as part of it."""
    for slot, following in zip(verb.slots, verb.slots[1:], strict=False):
        if slot.kind == "amount" and following.kind == "name" and not following.keyword:
            _take_count(slot, filled.get(following.name, []), filled)
        elif slot.kind == "text" and following.kind == "duration":
            _take_duration(following, line, filled.get(slot.name, []), filled)


def _take_count(slot: Slot, name: list[Word], filled: Filled) -> None:
    """`2x Orc`, `x2 Orc`, `Orc x2`, `Orc x 2`, `Orc (x2)`"""
    counts = [filled[slot.name]] if slot.name in filled else []
    if counts and (last := counts[0][-1]).bare.endswith(_TIMES):
        counts[0][-1] = Word(last.bare[:-1], last.start, last.end - 1)
    if len(name) > 2 and name[-2].bare in _TIMES and looks_numeric(name[-1].bare):
        counts.append([name.pop()])
        name.pop()
    for end in (-1, 0):
        if len(name) > 1 and (match := re.fullmatch(_COUNT, name[end].bare)):
            start = name.pop(end).start
            left, right = match.span(match.lastindex or 0)
            counts.append([Word(match.string[left:right], start + left, start + right)])
    if len(counts) > 1:
        raise Unclear("Say how many just once.")
    if counts:
        filled[slot.name] = counts[0]
        if len(name) > 1 and name[-1].bare == ",":
            name.pop()


_COUNT = r"\(?(?:[x*\u00d7]([-\u2212]?(?:\d|d[\d%])[^)]*)|(\d[\dd]*)[x\u00d7])\)?"


_LEADING_IN = (",", ":", "-", "for")


def _take_duration(slot: Slot, line: str, text: list[Word], filled: Filled) -> None:
    for start in range(len(text)):
        is_sign = plain_signs(text[start].bare) in ("", *_OPERATORS)
        if is_sign or not (length := _duration_length(line, text[start : start + 8])):
            continue
        found = line[text[start].start : text[start + length - 1].end]
        is_last = start and start + length == len(text) and slot.name not in filled
        if is_last and not re.search(r"[\d ][ms]$", found):  # `flying 10m` may be metres
            filled[slot.name] = text[start:]
            del text[start:]
            if [word.bare for word in text[1:][-3:]] == ["for", "the", "next"]:
                del text[-3:]
            while len(text) > 1 and plain_signs(text[-1].bare).lstrip("([") in _LEADING_IN:
                text.pop()
            return
        if text[start].bare in ("a", "an"):  # `a second wind` is no timer
            continue
        raise Unclear(
            f'"{found}" looks like a timer. Give just one, last: TEXT {slot.keyword} {found}. '
            "Or put the text in quotes."
        )
    last = [word.bare for word in text[-3:]]
    if last[:2] == ["until", "round"] and looks_numeric(last[-1]):
        raise Unclear(f"Give a timer as a length of time: TEXT {slot.keyword} 2 rounds.")
    if len(last) > 1 and looks_numeric(last[-2]):
        units = [name for unit in UNITS for name in (unit, unit + "s") if name[0] == last[-1][:1]]
        if unit := near_miss(last[-1], units):
            raise Unclear(f'Unknown unit "{last[-1]}": did you mean {unit}? Or quote the text.')
