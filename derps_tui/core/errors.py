"""The errors that people are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Something was not done, and nothing changed. The message names the cause."""


class Unclear(Refusal):
    """What was typed was not understood. It quotes only that, and what it could have been."""


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Put the name of the file, row or combatant at fault before any refusal."""
    try:
        yield
    except Refusal as error:
        raise Refusal(f"{culprit}: {error}") from None
