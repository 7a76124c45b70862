"""Text with a meaning, free of any terminal library.

A role names a meaning, and the theme gives it a look. Several combine, with spaces between:
title, dim, key, good, warning, bad, party, foes, other, rule, bold and cursor; and for
backgrounds, bar, selected, near and far. The terminal's own cursor stands on a caret.
"""

from collections.abc import Callable
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    role: str = ""
    click: Callable[[], object] | None = None


Line = list[Span]
