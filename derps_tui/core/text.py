"""People's text: cleaned once where it enters, and matched as people mean it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from derps_tui.core import limits
from derps_tui.core.errors import Unclear

T = TypeVar("T")

# Controls, bidi marks and overrides, zero-width spaces and lone surrogates.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u061c\u200b\u200e\u200f"
    "\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)


def clean(text: str) -> str:
    """One trimmed line that is safe to send to a terminal."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text))
    return " ".join(text.split())


def clean_prose(text: str) -> str:
    """Like `clean`, but keeps the line breaks."""
    return "\n".join(clean(line) for line in text.splitlines()).strip()


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which names are compared."""
    return clean(text).casefold().replace("’", "'")


def valid_name(text: str) -> str:
    name = clean(text)
    if not name:
        raise Unclear("A name cannot be empty.")
    if len(name) > limits.NAME_LENGTH:
        raise Unclear(f"A name can be at most {limits.NAME_LENGTH} characters long.")
    return name


def shorten(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def listed(names: Iterable[str], last: str = "and", most: int = 12) -> str:
    items = list(names)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def suggestion(wanted: str, names: Iterable[str]) -> str:
    """The end of a sentence about an unknown name: the nearest valid one, or all of them."""
    from difflib import get_close_matches

    known = {fold(name): name for name in names}
    if close := get_close_matches(fold(wanted)[:100], known, n=1):
        return f"did you mean {known[close[0]]}?"
    return f"choose from {listed(known.values(), 'or')}." if known else "there are none."


def find(
    wanted: str, items: Iterable[T], what: str, name: Callable[[T], str] = str, prefix: bool = True
) -> T:
    """The item so named. An exact name beats a unique prefix; files take exact names only."""
    key, starts, names = fold(wanted), [], []
    for item in items:
        names.append(name(item))
        folded = fold(names[-1])
        if folded == key:
            return item
        if prefix and key and folded.startswith(key):
            starts.append(item)
    if len(starts) == 1:
        return starts[0]
    if starts:
        raise Unclear(f'"{wanted}" could be {listed(map(name, starts), "or")}.')
    raise Unclear(f'Unknown {what} "{shorten(wanted)}": {suggestion(wanted, names)}')


def whole_number(text: str, what: str, least: int = 0, most: int = limits.NUMBER) -> int:
    if not re.fullmatch(r"[+-]?\d{1,18}", text := text.strip()):
        raise Unclear(f'{what} must be a whole number, not "{shorten(text)}".')
    if not least <= int(text) <= most:
        raise Unclear(f"{what} must be from {least} to {most:,}, not {text}.")
    return int(text)


def adjusted_number(
    text: str, now: int, what: str, least: int = 0, most: int = limits.NUMBER
) -> int:
    """With a sign, it is added to `now`; without, it replaces it."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if not text.startswith(("+", "-")):
        return whole_number(text, what, least, most)
    amount = whole_number(text, what, -most, most)
    if not min(least, now) <= now + amount <= most:
        raise Unclear(f"{what} is {now}, and must stay from {least} to {most:,}.")
    return now + amount


def percent(chance: float) -> str:
    """Never rounds a risk to a certainty."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"
