"""What games give the screens to show, free of any terminal library.

A role names a meaning, and the theme gives it a look. Several combine, with spaces between:
title, dim, key, good, warning, bad, party, foes, other, rule, bold and cursor; and for
backgrounds, bar, selected, near and far.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct


class Span(NamedTuple):
    text: str
    role: str = ""
    click: Callable[[], object] | None = None


Line = list[Span]


class Row(Struct):
    """One combatant in the tracker."""

    gauge: tuple[int, int]  # how much fight is left in them, and the most there can be
    figure: str  # the gauge in numbers
    cells: Sequence[str] = ()  # under `Game.columns`
    status: Sequence[str] = ()
    done: bool = False


class Table(Struct):
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]  # each starts with its name
    note: str = ""
    rolls: Sequence[int] = ()  # each row's share of a roll, if the table can be rolled
    give: Callable[[Any, str], str] | None = None  # puts the named row on a sheet, and says so
    at_level: Callable[[int], Sequence[Sequence[str]]] | None = None  # the rows, worked out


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
