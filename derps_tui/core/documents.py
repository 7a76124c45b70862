"""Headings and facts, ready for the screen or any export."""

from collections.abc import Callable, Sequence

from msgspec import Struct


class Section(Struct, omit_defaults=True):
    heading: str
    facts: Sequence[tuple[str, str]]  # label and value; either may be empty
    minor: Sequence[str] = ()  # the labels of those not worth a line in a chat


class Track(Struct):
    """A row of boxes on a printed sheet, to mark as they are lost."""

    label: str
    boxes: int
    marked: int = 0
    note: str = ""


def prose(heading: str, text: str) -> Section:
    return Section(heading, [("", line) for line in text.splitlines()])


class Document(Struct):
    """A sheet, a report or a summary, ready for the screen or any export."""

    title: str
    subtitle: str
    sections: Sequence[Section]
    tracks: Sequence[Track] = ()
    messages: Callable[[], list[str]] | None = None  # if it has its own wording for Discord
