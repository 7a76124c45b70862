"""From what a terminal sends to keys and pastes, alike in the legacy and kitty encodings.

A key is a character, or a name such as `enter` or `ctrl+left`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Paste(NamedTuple):
    text: str


class EscapeAnd(NamedTuple):
    """In the midst of a burst, the legacy encoding cannot tell this from Alt with that key."""

    key: str


class Report(NamedTuple):
    """A sequence that is no key: the mouse, a new size, or the answer to a query."""

    sequence: str


Input = str | Paste | EscapeAnd | Report

ESC, PASTE, PASTED = "\x1b", "\x1b[200~", "\x1b[201~"

# The old mouse and the Linux console's F keys break the grammar of the rest; so does rxvt's `$`.
_SEQUENCE = r"\x1b(?:\[M...|\[\[[A-E]|\[\d+\$|\[(?![M[])[0-?]*[ -/]*[@-~]|O[A-FHMP-SXa-dj-y])"
_TOKEN = re.compile(rf"{_SEQUENCE}|\x1b(?!\x1b\[200~){_SEQUENCE}|\x1b[^\x1b]|.", re.DOTALL)
_UNFINISHED = re.compile(
    r"\x1b(?:O|\[M.{0,2}|\[\[|\[[0-?]*(?:(?<!\d)\$|[ -#%-/])*|\[\?[\d;]*\$)?\Z"
)
_NUMBERED = re.compile(r"\x1b[O\[]([\d:;]*)([A-Za-z~^$])")
_STYLING = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]+[0-~])"

_NAMED = {
    "\r": "enter", "\n": "enter", "\t": "tab", " ": "space", ESC: "escape",
    "\x7f": "backspace", "\b": "backspace",
}  # fmt: skip
_BY_LETTER = dict(zip("ABCDFHPQRS", "up down right left end home f1 f2 f3 f4".split(), strict=True))
_BY_NUMBER = dict(
    enumerate("home insert delete end pageup pagedown home end".split(), 1)
) | {
    code: f"f{n}" for n, code in enumerate([11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24], 1)
}  # fmt: skip
_LEGACY = {
    "[Z": "shift+tab", "OM": "enter", "OX": "=", "Oc": "ctrl+right", "Od": "ctrl+left",
    **{f"O{chr(ord(key) + 64)}": key for key in "*+,-./0123456789"},
    **{f"[[{letter}": f"f{n}" for n, letter in enumerate("ABCDE", 1)},
}  # fmt: skip
_KEYPAD = [*"0123456789./*-+\r=,", *"left right up down pageup pagedown home end".split()]
_KITTY_KEYPAD = dict(enumerate([*_KEYPAD, "insert", "delete"], 57399))
_KITTY_OWN = range(57344, 63744)  # the rest are modifiers, locks and media keys
_SHIFT, _ALT, _CTRL, _SUPER, _CAPS_LOCK = 1, 2, 4, 8 | 16 | 32, 64
# For terminals that do not say where a key is on the standard layout.
_LATIN = str.maketrans("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms")


class Keyboard:
    def __init__(self) -> None:
        self._held = ""  # the start of a sequence
        self._paste: list[str] | None = None
        self._given_up = ""  # what the last pause took for a key

    def feed(self, arrived: str) -> Iterator[Input]:
        """`arrived` is what came in one read."""
        if self._given_up and (self._given_up + arrived).startswith(PASTE):  # a slow link split it
            arrived = self._given_up + arrived
        if self._paste is not None and arrived == "\x03":  # the way out, if its end was lost
            self._paste, self._held = None, ""
        held, text = self._held, self._held + arrived
        self._held = self._given_up = ""
        continued = re.match(_SEQUENCE, text) or _UNFINISHED.match(text)
        if held == ESC and self._paste is None and not continued:  # Alt is sent with its key
            yield "escape"
            text = arrived
        while text:
            if self._paste is None:
                keys, marker, text = text.partition(PASTE)
                if marker:
                    self._paste = []
                elif unfinished := _UNFINISHED.search(keys):
                    keys, self._held = keys[: unfinished.start()], unfinished[0]
                    if keys.endswith(ESC) and self._held != ESC:
                        keys, self._held = keys[:-1], ESC + self._held
                tokens = _TOKEN.findall(keys)
                yield from _inputs(tokens, alone=len(set(tokens)) == 1 and keys == arrived)
            else:
                pasted, marker, text = text.partition(PASTED)
                if marker:
                    yield Paste(re.sub(_STYLING, "", "".join(self._paste) + pasted))
                    self._paste = None
                else:
                    self._paste.append(pasted[: -len(PASTED)])
                    self._held = pasted[-len(PASTED) :]

    def pause(self) -> Iterator[Input]:
        """Nothing has come for a while. A paste, or a sequence that is well begun, waits on."""
        if self._paste is None and len(self._held) in (1, 2):
            self._given_up, self._held = self._held, ""
            yield from _inputs([self._given_up], alone=True)


def _inputs(tokens: list[str], alone: bool) -> Iterator[Input]:
    for token in tokens:
        if len(token) == 1:
            yield from _character(token)
        elif len(token) > 2 and token[1] != ESC:
            yield from _sequence(token)
        else:
            for after in _inputs([token[1:]], alone):
                if not isinstance(after, str) or after == "escape":
                    yield from ("escape", after)
                else:
                    yield f"alt+{after}" if alone else EscapeAnd(after)


def _character(character: str) -> list[str]:
    if character in _NAMED:
        return [_NAMED[character]]
    if "\x01" <= character <= "\x1f":
        return [f"ctrl+{chr(ord(character) + 64).lower()}"]
    return [] if character == "\0" else [character]  # Windows sends a NUL for a bare Shift


def _sequence(sequence: str) -> list[Input]:
    if key := _LEGACY.get(sequence[1:]):
        return [key]
    numbered = _NUMBERED.fullmatch(sequence)
    if not numbered or numbered[2] not in "u~^$" + "".join(_BY_LETTER):
        return [Report(sequence)]
    try:
        fields = [[int(n or 0) for n in field.split(":")] for field in numbered[1].split(";")]
        return [*_numbered(numbered[2], *fields[:3])]
    except (ValueError, OverflowError):  # no character has such a number
        return []


def _numbered(
    final: str, codes: list[int], state: list[int] | None = None, text: list[int] | None = None
) -> list[str]:
    modifiers, event = [*(state or [1]), 1][:2]
    held = max(0, modifiers - 1) | {"$": _SHIFT, "^": _CTRL}.get(final, 0)
    if event == 3:  # a release
        return []
    if final == "~" and codes == [27] and text:  # xterm's modifyOtherKeys
        return _text_key(text, held)
    if final != "u":
        name = _BY_LETTER.get(final) or _BY_NUMBER.get(codes[0])
        return [_modified(name, held)] if name else []
    if text and min(text) >= 32 and not held & (_CTRL | _SUPER):  # also an IME's, and Option's
        return [key for code in text for key in _character(chr(code))]
    return _text_key(codes, held)


def _text_key(codes: list[int], held: int) -> list[str]:
    code, shifted, standard = [*codes, 0, 0][:3]
    key = _KITTY_KEYPAD.get(code) or ("" if code in _KITTY_OWN or not code else chr(code))
    if len(key) != 1:
        return [_modified(key, held)] if key else []
    if key in _NAMED:  # the legacy encoding has no ctrl or shift for these, but for shift+tab
        return [_modified(_NAMED[key], held & ~(_CTRL | (0 if key == "\t" else _SHIFT)))]
    if held & _CTRL:
        if not key.isascii():
            key = chr(standard) if standard else key.lower().translate(_LATIN)
        if key in "hijm[":
            return [_modified(_NAMED[chr(ord(key) & 31)], held & _ALT)]
        return [_modified(key.lower(), held)]
    if held & _SHIFT:
        key = chr(shifted) if shifted else key.upper()
    if held & _CAPS_LOCK:
        key = key.swapcase()
    return [_modified(key, held & ~_SHIFT)]


def _modified(key: str, held: int) -> str:
    names = {"alt+": _ALT, "ctrl+": _CTRL, "shift+": _SHIFT, "super+": _SUPER}
    return "".join(name for name, bits in names.items() if held & bits) + key
