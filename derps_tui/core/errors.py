"""The errors that people are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Something was not done, and nothing changed. The message names the cause."""


class AgainstRules(Refusal):
    """A refusal that the referee can overrule with `anyway`."""


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Put the name of the file, row or combatant at fault before any refusal."""
    try:
        yield
    except Refusal as error:
        raise Refusal(f"{culprit}: {error}") from None
