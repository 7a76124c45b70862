"""Hex geometry. A hex is (column, row) from 0; even-numbered rows sit half a hex to the right."""

import re
from functools import cache

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.text import shorten

Hex = tuple[int, int]


@cache
def hex_at(name: str) -> Hex:
    """`C4` is (2, 3)."""
    match = re.fullmatch(r"([A-Z]{1,2}) ?([1-9][0-9]{0,2})", name.upper())
    if not match:
        raise Refusal(f'"{shorten(name)}" is not a hex: write its column and row, like C4.')
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    if max(column, int(match[2])) > limits.MAP_SIDE:
        raise Refusal(f"{name} is past the largest map, {limits.MAP_SIDE} hexes a side.")
    return column - 1, int(match[2]) - 1


def column_name(column: int) -> str:
    return (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@cache
def hex_name(place: Hex) -> str:
    return f"{column_name(place[0])}{place[1] + 1}"


def neighbours(place: Hex) -> tuple[Hex, ...]:
    x, y = place
    left = x - 1 + (y & 1)
    return (
        (x + 1, y),
        (x - 1, y),
        (left, y - 1),
        (left + 1, y - 1),
        (left, y + 1),
        (left + 1, y + 1),
    )


def distance(a: Hex, b: Hex) -> int:
    rows = b[1] - a[1]
    slant = (b[0] - b[1] // 2) - (a[0] - a[1] // 2)
    return max(abs(rows), abs(slant), abs(rows + slant))
