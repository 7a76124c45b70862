"""Markdown, in which people's text stays text; and Discord's: short messages that ping nobody."""

import re
import textwrap
from collections.abc import Callable

from derps_tui.core.documents import Document, Section

_MARKUP = re.compile(r"[\\`*_\[\]<&~|#$]|^[-+=>]|(?<=\d)[.)](?= |$)")
LIMIT = 2000
# Escaped, no character takes more than two, so a piece of this length always fits.
_PIECE = 900
# The colon of an :emoji: or of a link.
_LIVE_COLON = re.compile(r":(?=[^\s:]+:|//)")


def escaped(text: str) -> str:
    return _MARKUP.sub(_escape_one, text)


def _escape_one(mark: re.Match[str]) -> str:
    """A full stop after a number matters only where it would begin a list."""
    is_harmless = mark[0] in ".)" and not mark.string[: mark.start()].isdecimal()
    return mark[0] if is_harmless else "\\" + mark[0]


def fact_line(label: str, value: str, escape: Callable[[str], str]) -> str:
    if label and value:
        return f"- **{escape(label)}:** {escape(value)}"
    return f"- {escape(label or value)}"


def facts_of(section: Section) -> list[tuple[str, str]]:
    """One line each, and none blank."""
    facts = []
    for label, value in section.facts:
        first, *more = value.splitlines() or [""]
        facts += [(label, first), *(("", line) for line in more)]
    return [fact for fact in facts if any(fact)]


def as_markdown(document: Document) -> str:
    lines = [f"# {escaped(document.title)}", "", escaped(document.subtitle)]
    for section in document.sections:
        lines += ["", f"## {escaped(section.heading)}", ""] if section.heading else [""]
        lines += [fact_line(*fact, escaped) for fact in facts_of(section)]
    return "\n".join(lines)


def plain(text: str) -> str:
    """A backslash does not stop a mention, but a zero-width space after the @ does."""
    return _LIVE_COLON.sub(r"\\:", escaped(text)).replace("@", "@\N{ZERO WIDTH SPACE}")


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which a client might count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _lines(label: str, value: str) -> list[str]:
    """One line, unless it alone would be too long for a message."""
    if length(line := fact_line(label, value, plain)) <= 2 * _PIECE:
        return [line]
    whole = ": ".join(filter(None, (label, value)))
    return [fact_line("", piece, plain) for piece in textwrap.wrap(whole, _PIECE)]


def as_messages(document: Document) -> list[str]:
    blocks = [f"## {plain(document.title)}\n{plain(document.subtitle)}"]
    for section in document.sections:
        lines = [line for fact in facts_of(section) for line in _lines(*fact)]
        if section.heading and lines:  # never left behind at the foot of a message
            lines[0] = f"### {plain(section.heading[:80])}\n{lines[0]}"
        blocks += lines
    messages: list[list[str]] = []
    room = 0
    for block in blocks:
        if length(block) > room:
            messages.append([])
            room = LIMIT
        messages[-1].append(block)
        room -= length(block) + 1
    return ["\n".join(message) for message in messages]
