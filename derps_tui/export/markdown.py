"""Markdown, in which people's text stays text; and Discord's: short messages that ping nobody."""

import re
import textwrap
from collections.abc import Callable, Sequence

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


def fitted(block: str, text: str) -> list[str]:
    """The block; or, if it alone would be too long for a message, its bare text in pieces."""
    return [block] if length(block) <= 2 * _PIECE else list(map(plain, textwrap.wrap(text, _PIECE)))


def fact_lines(label: str, value: str) -> list[str]:
    if length(line := fact_line(label, value, plain)) <= 2 * _PIECE:
        return [line]
    return [f"- {piece}" for piece in fitted(line, ": ".join(filter(None, (label, value))))]


def headed(heading: str, blocks: list[str]) -> list[str]:
    """A heading is never left behind at the foot of a message."""
    if heading and blocks:
        return [f"### {plain(heading[:60])}\n{blocks[0]}", *blocks[1:]]
    return blocks


def packed(blocks: Sequence[str]) -> list[str]:
    """As few messages as will do. The last block, often a credit, is not left on its own."""
    messages: list[list[str]] = []
    room = 0
    for block in blocks:
        for piece in [block] if length(block) <= LIMIT else block.split("\n"):
            if length(piece) > room:
                messages.append([])
                room = LIMIT
            messages[-1].append(piece)
            room -= length(piece) + 1
    stranded = messages[1:] and len(messages[-1]) == 1 < len(messages[-2])
    if stranded and length(messages[-2][-1] + messages[-1][0]) < LIMIT:
        messages[-1].insert(0, messages[-2].pop())
    return ["\n".join(message).strip("\n") for message in messages]


def blocks_of(sections: Sequence[Section]) -> list[str]:
    blocks = []
    for section in sections:
        facts = (fact for fact in facts_of(section) if fact[0] not in section.minor)
        blocks += headed(section.heading, [line for fact in facts for line in fact_lines(*fact)])
    return blocks


def as_messages(document: Document) -> list[str]:
    if document.messages:
        return document.messages()
    title = f"## {plain(document.title)}\n{plain(document.subtitle)}"
    return packed([title, *blocks_of(document.sections)])


def channel_messages(game: str, channels: Sequence[Document], credit: str, link: str) -> list[str]:
    """Each channel starts a message, and ends with the credit. Its link shows no preview."""
    messages, ending = [], f"\n-# {plain(credit)}" + f" <{link}>" * bool(link)
    for number, channel in enumerate(channels, 1):
        place = f"{game} rules, channel {number} of {len(channels)}: {channel.subtitle}"
        title = f"## {plain(channel.title)}\n-# {plain(place)}"
        messages += packed([title, *blocks_of(channel.sections), ending])
    return messages
