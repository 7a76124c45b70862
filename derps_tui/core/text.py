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
# Compiled when first needed, which most starts never do.
_UNSEEN = (
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u061c\u200b\u200e\u200f"
    "\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)


def clean(text: str) -> str:
    """One trimmed line that is safe to send to a terminal."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", re.sub(_UNSEEN, "", text))
    return " ".join(text.split())


def clean_prose(text: str) -> str:
    """Like `clean`, but keeps the line breaks."""
    return "\n".join(clean(line) for line in text.splitlines()).strip()


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which names are compared."""
    return clean(text).casefold().replace("’", "'")


# Accents that have come apart from their letters, and letters whose accents do not come apart.
_UNACCENTED = dict.fromkeys(range(0x300, 0x370), "") | {
    ord(pair[0]): pair[1:] for pair in "øo łl đd ðd ħh ıi æae œoe þth".split()
}


@lru_cache(maxsize=8192)
def loose(text: str) -> str:
    """`fold`, without accents. For finding a name, never for telling two apart."""
    if (text := fold(text)).isascii():
        return text
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).translate(_UNACCENTED))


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


def near_miss(wanted: str, names: Iterable[str]) -> str | None:
    """The name that this is probably a slip for, where any other name would be a new one."""
    from difflib import SequenceMatcher

    key = loose(wanted)
    stem, _, tag = key.rpartition(" ")

    def likeness(name: str) -> float:
        known = loose(name)
        if stem and len(tag) < 3 and known.rpartition(" ")[0] == stem:  # Guard A, Guard B
            return 0
        if len(key) > 3 and known.startswith(key) and known[len(key) :][:1].isalpha():
            return _ALIKE
        if min(len(key), len(known)) < 3 or abs(len(key) - len(known)) > 2:
            return 0
        swapped = len(key) > 3 and key[0] == known[0] and sorted(key) == sorted(known)
        return max(_ALIKE * swapped, SequenceMatcher(None, key, known).ratio())

    score, nearest = max(((likeness(name), name) for name in names), default=(0, ""))
    return nearest if score >= _ALIKE else None


_ALIKE = 0.82
_PLURALS = "s: es: ies:y ves:f ves:fe men:man ice:ouse i:us ae:a pes:ps eese:oose eeth:ooth ren:"


def singular_among(wanted: str, names: Iterable[str]) -> str | None:
    """The name of which this is the plural: `wolves`, `Men at Arms`."""
    words, known = loose(wanted).split(), {loose(name): name for name in names}
    for place, word in reversed(list(enumerate(words))):
        for plural, singular in (pair.split(":") for pair in _PLURALS.split()):
            one = [*words[:place], word.removesuffix(plural) + singular, *words[place + 1 :]]
            if word.endswith(plural) and (found := known.get(" ".join(one))):
                return found
    return None


def find(
    wanted: str, items: Iterable[T], what: str, name: Callable[[T], str] = str, prefix: bool = True
) -> T:
    """The item so named. An exact name beats one without its accents, which beats a unique start.

    Files take whole names only.
    """
    key, named = fold(wanted), []
    for item in items:
        if fold(label := name(item)) == key:
            return item
        named.append((label, item))
    found = [item for label, item in named if loose(label) == loose(key)]
    for form in (fold, loose) if prefix and loose(key) else ():
        found = found or [item for label, item in named if form(label).startswith(form(key))]
    if len(found) == 1:
        return found[0]
    if found:
        raise Unclear(f'"{wanted}" could be {listed(map(name, found), "or")}.')
    nearest = suggestion(wanted, (label for label, _ in named))
    raise Unclear(f'Unknown {what} "{shorten(wanted)}": {nearest}')


_SIGNS = str.maketrans(
    "\N{MINUS SIGN}\N{EN DASH}\N{FULLWIDTH HYPHEN-MINUS}\N{FULLWIDTH PLUS SIGN}", "---+"
)
_NUMBER = re.compile(r"(?:[+-] ?)?(?:\d{1,18}|[1-9]\d{0,2}(?:,\d{3}){1,5})")


def plain_signs(text: str) -> str:
    """Trimmed, and with a book's or a phone's minus sign as the keyboard's."""
    return text.strip().translate(_SIGNS)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(plain_signs(text)))


def whole_number(text: str, what: str, least: int = 0, most: int = limits.NUMBER) -> int:
    if not _NUMBER.fullmatch(text := plain_signs(text)):
        raise Unclear(f'{what} must be a whole number, not "{shorten(text)}".')
    if not least <= (number := int(text.replace(",", "").replace(" ", ""))) <= most:
        raise Unclear(f"{what} must be from {least} to {most:,}, not {text}.")
    return number


def adjusted_number(
    text: str, now: int, what: str, least: int = 0, most: int = limits.NUMBER
) -> int:
    """With a sign, it is added to `now`; without, it replaces it."""
    if not plain_signs(text).startswith(("+", "-")):
        return whole_number(text, what, least, most)
    amount = whole_number(text, what, -limits.NUMBER, limits.NUMBER)
    if not min(least, now) <= now + amount <= most:
        raise Unclear(f"{what} is {now}, and must stay from {least} to {most:,}.")
    return now + amount


def percent(chance: float) -> str:
    """Never rounds a risk to a certainty."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"
