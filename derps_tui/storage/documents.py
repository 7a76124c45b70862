"""TOML files: reading them with helpful errors, and writing them with their format."""

import re
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, TypeVar

import tomli
import tomli_w

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.text import clean, fold, shorten
from derps_tui.storage import files

FORMAT = 2
DEEPEST = 20
Table = dict[str, Any]
T = TypeVar("T")


def blamed_on(path: Path) -> AbstractContextManager[None]:
    return blaming(clean(path.name))


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("this is not UTF-8 text. Save it again as UTF-8.") from None


# Strings and comments, to be kept as they are, or else a space that TOML does not know.
_ODD_SPACE = (
    r'(?s)("""(?:[^"\\]++|\\.|"(?!""))*+"*|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''.*?(?:'''|\Z)|'[^'\n]*'?|#[^\n]*)"
    "|[\u00a0\u2007\u2009\u202f\u3000\u200b]"
)


def _unfenced(text: str) -> str:
    """Less the code fence that a chat puts round it. The lines keep their numbers."""
    body = text.strip()
    if not (fence := re.match(r"(`{3,}+|~{3,}+)([ \t]*[\w-]*[ \t]*(?=\n))?", body)):
        return text
    above = "\n" * text[: text.index(fence[1])].count("\n")
    return above + body[fence.end() :].removesuffix(fence[1]).rstrip() + "\n"


def source(data: bytes) -> str:
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    text = _unfenced(text)
    return text if text.isascii() else re.sub(_ODD_SPACE, lambda match: match[1] or " ", text)


def parse(data: bytes, by_hand: bool = True) -> Table:
    """The file's keys, less `format`, which is checked here."""
    text = source(data)
    try:
        table = tomli.loads(text)
        if by_hand and _too_deep(table):
            raise RecursionError
    except tomli.TOMLDecodeError as error:
        line = clean([*text.split("\n"), ""][error.lineno - 1])
        mend = _likely_mend(line, error.msg)
        raise Refusal(f"line {error.lineno}: {mend} The line is: {shorten(line)}") from None
    except (RecursionError, ValueError):
        raise Refusal("a value is nested too deeply, or is too long a number.") from None
    for key in [key for key in table if fold(key) == "format"]:
        version = shapes.read(table.pop(key), int, "format")
        if version > FORMAT:
            raise Refusal(f"format {version} is from a newer derps. Upgrade to open it.")
        if version < 1:
            raise Refusal(f"there is no format {version}: write format = {FORMAT}")
    return table


def _too_deep(value: object, room: int = DEEPEST) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not room or any(_too_deep(item, room - 1) for item in items)


def _likely_mend(line: str, message: str) -> str:
    if re.search("[“”‘’„]", line):
        return 'use straight quotes ("), not curly ones.'
    if line.count('"') % 2:
        return 'a closing quote (") is missing.'
    if re.search(r"=\s*(true|false|yes|no)\b", line, re.IGNORECASE) and "value" in message:
        return "write true or false, in lower case."
    if "value" in message and re.search(r"[=\[,]\s*[^\W\d]", line):
        return 'text needs quotes round it, as in name = "Ann".'
    if "overwrite" in message or "twice" in message:
        return "this key is given twice."
    if re.match(r"[\w ]+:", line):
        return "write = after a key, not a colon."
    if "Unclosed" in message:
        return "a comma or a closing bracket is missing here or just above."
    if re.search(r"=\s*\d+/\d+", line):
        return 'a fraction needs quotes round it, as in "3/5".'
    return message + "."


def load(path: Path) -> Table:
    data = files.read_bytes(path)
    with blamed_on(path):
        return parse(data)


def load_as(path: Path, shape: type[T]) -> T:
    """A file that is not there has no keys."""
    data = files.read_if_any(path)
    with blamed_on(path):
        return shapes.read(parse(data), shape)


def revised(data: bytes, before: Table, after: Table) -> bytes:
    """The file, which reads as `before`, with only what differs in `after` assigned."""
    text = source(data)
    news = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    if simply := _reassigned(text, news):
        return simply.encode()
    from derps_tui.storage import revising  # its library is slow to load, and to parse

    new = revising.revised(text, before, after, FORMAT).encode()
    with blaming("The app cannot make that change to this layout. Edit the file"):
        parse(new)
    return new


def _reassigned(text: str, news: Table) -> str | None:
    """The usual change, of plain values at the top, if parsing shows that it came out right."""
    if not all(type(value) in (int, str) for value in news.values()):
        return None
    with suppress(ValueError, RecursionError):
        was, news = tomli.loads(text), news | {"format": FORMAT}
        spelled = {shapes.key_form(key) for key in was}
        for key, value in news.items():
            line = tomli_w.dumps({key: value})
            if key in was:
                plain = rf"""(?m)^[ \t]*{re.escape(key)}[ \t]*=[ \t]*(-?\d+|"[^"\n]*")"""
                if found := re.search(plain, text):
                    written = line.partition(" = ")[2].rstrip("\n")
                    text = text[: found.start(1)] + written + text[found.end(1) :]
            elif shapes.key_form(key) not in spelled:
                text = line + text if key == "format" else text.removesuffix("\n") + "\n" + line
        if tomli.loads(text) == was | news:
            return text
    return None


def dump(table: Table) -> bytes:
    return tomli_w.dumps({"format": FORMAT, **table}).encode()


def with_key(data: bytes, key: str, value: str) -> bytes:
    """A file that lacks the key, with a line for it before its first key, under any comments."""
    text = source(data)
    first = re.search(r"^[ \t]*[^#\s]", text, re.MULTILINE)
    at = first.start() if first else 0
    return (text[:at] + tomli_w.dumps({key: value}) + text[at:]).encode()


def value_of(table: Table, key: str) -> Any:
    """A key's value however the key was spelled, or None."""
    return next((value for name, value in table.items() if shapes.key_form(name) == key), None)
