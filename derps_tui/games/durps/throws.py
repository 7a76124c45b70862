"""A d6 plus a rank: its sum in words, and the exact chances of one against another."""

from functools import cache
from typing import NamedTuple

from derps_tui.core.dice import Roll
from derps_tui.games.durps.state import Fighter, Throw


class Chances(NamedTuple):
    higher: float
    equal: float
    lower: float


def throw_for(who: Fighter, code: str, extra: int = 0, face: int = 0) -> Throw:
    modifiers = [(code, who.rank(code))]
    return Throw(who.id, [*modifiers, ("referee", extra)] if extra else modifiers, face)


def in_words(throw: Throw) -> str:
    """`d6 + CQC 2`, or once it is rolled `4 + CQC 2 = 6`."""
    return Roll(6 if throw.who else 0, throw.modifiers).formula(throw.face or None)


def _best_of(dice: int) -> dict[int, int]:
    """In how many ways each face can be the highest. With no dice, only 0 comes up."""
    return {face: face**dice - (face - 1) ** dice for face in range(1, 7)} if dice else {0: 1}


@cache
def chances(edge: int, my_dice: int = 1, their_dice: int = 1) -> Chances:
    """Each side keeps its best die, and mine is `edge` ahead."""
    ways = [0, 0, 0]
    for mine, my_ways in _best_of(my_dice).items():
        for theirs, their_ways in _best_of(their_dice).items():
            lead = mine + edge - theirs
            ways[0 if lead > 0 else 1 if lead == 0 else 2] += my_ways * their_ways
    return Chances(*(count / sum(ways) for count in ways))
