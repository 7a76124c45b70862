"""A forecast, and the count of fights that it is drawn from."""

from collections import defaultdict
from math import sqrt
from typing import Any

from msgspec import Struct

from derps_tui.core.fight import Fight
from derps_tui.core.game import Fell

Z_95 = 1.96


class Risk(Struct):
    name: str
    side: str
    falls: float  # at any time, even if woken afterwards
    dies: float
    out: bool  # dead, fled, surrendered or neutral


class Forecast(Struct, kw_only=True):
    """`derps odds --json` prints this."""

    method: str  # `exact` or `simulated`
    wins: dict[str, float]
    draw: float
    fights: int  # none, if exact
    margin: float  # 95%, for the least certain figure in `wins` and `draw`
    combatants: list[Risk]
    rounds: dict[int, float]  # the chance of being decided in so many more rounds
    tactics: str
    hidden: int  # how many were left out
    revealed: int  # how many of the hidden were brought on

    @property
    def home(self) -> str:
        """The side from whose point of view danger is judged."""
        return "party" if "party" in self.wins else next(iter(self.wins))

    def margin_of(self, chance: float) -> float:
        return margin(chance, self.fights) if self.fights else 0.0


def margin(chance: float, fights: int) -> float:
    """As far as the farther end of Wilson's interval, and never less than the textbook margin
    with half a fight added. So it holds near 0 and 1, and when sampling stops on it.
    """
    spread, padded = chance * (1 - chance) * fights, fights + Z_95**2
    wilson = (Z_95**2 * abs(chance - 0.5) + Z_95 * sqrt(spread + Z_95**2 / 4)) / padded
    return max(wilson, (Z_95 * sqrt(spread) + 0.5) / fights)


class Tally:
    """Fights counted. In an exact forecast each counts for its chance."""

    def __init__(self) -> None:
        self.total: float = 0
        self.turns = 0
        self.wins = defaultdict[str | None, float](int)  # None is a draw
        self.rounds = defaultdict[int, float](int)
        self.falls = defaultdict[int, float](int)  # by combatant
        self.dies = defaultdict[int, float](int)

    def count(
        self, start: Fight[Any], end: Fight[Any], fell: Fell, rounds: int, weight: float = 1
    ) -> None:
        """Add a fight that has gone as far as it will."""
        standing = {
            who.side for who in end.combatants if who.state == "up" and who.standing
        }  # the summoned too
        for before, after in zip(start.combatants, end.combatants, strict=False):
            if fell(before, after):
                self.falls[after.id] += weight
                if after.state == "dead":
                    self.dies[after.id] += weight
        self.total += weight
        if len(standing) < 2:
            self.rounds[rounds] += weight
        self.wins[standing.pop() if len(standing) == 1 else None] += weight

    def merge(self, other: "Tally") -> None:
        self.total += other.total
        self.turns += other.turns
        for name in ("wins", "rounds", "falls", "dies"):
            for key, weight in getattr(other, name).items():
                getattr(self, name)[key] += weight
