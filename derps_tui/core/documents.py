"""Headings and facts, ready for the screen or any export."""

from collections.abc import Sequence

from msgspec import Struct


class Section(Struct):
    heading: str
    facts: Sequence[tuple[str, str]]  # label and value; either may be empty


def prose(heading: str, text: str) -> Section:
    return Section(heading, [("", line) for line in text.splitlines()])


class Document(Struct):
    """A sheet, a report or a summary, ready for the screen or any export."""

    title: str
    subtitle: str
    sections: Sequence[Section]
