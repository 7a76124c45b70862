"""Markdown, in which people's text stays text."""

import re
from collections.abc import Callable

from derps_tui.core.lines import Document, Section

_MARKUP = re.compile(r"[\\`*_\[\]<&~|#$]|^[-+=>]|(?<=\d)[.)](?= |$)")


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
