"""The state of a DURPS fight."""

from typing import ClassVar

from msgspec import Struct

from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.scene import Scene
from derps_tui.games.durps.character.sheet import VITALITY
from derps_tui.games.durps.tables.library import DurpsLibrary

PURSUIT = "pursuit"
# What the attacker and the defender roll.
SKILLS_AT = {"close": ("CQC", "CQC"), "long": ("LRC", "LRC"), PURSUIT: ("LRC", "MOB")}
RANGES = ("close", "long")
RANGE_WORDS = {"close": "close quarters", "long": "long range", PURSUIT: "pursuit"}


class Fighter(Combatant, kw_only=True, omit_defaults=True):
    PUBLIC: ClassVar = Combatant.PUBLIC | {"fate", "place", "declared", "fleeing"}

    skills: dict[str, int] = {}
    wounds: int = 0
    vitality: int = VITALITY
    fate: str = ""
    # This round's:
    place: int = 0  # in the Mobility order, from 1
    declared: bool = False  # or lost the chance to
    fleeing: bool = False

    def leave_round(self) -> None:
        self.place, self.declared, self.fleeing = 0, False, False

    def rank(self, code: str) -> int:
        return self.skills.get(code, 0)


class Support(Struct):
    by: int
    to: int


class Pair(Struct, omit_defaults=True):
    attacker: int
    defender: int
    range: str  # or `PURSUIT`
    bonus: int = 0  # the referee's, to the attacker
    supports: list[Support] = []
    totals: list[int] = []  # once resolved


class Throw(Struct, omit_defaults=True):
    """One side of a test or of a pair's roll. With no `who` it is a fixed difficulty."""

    who: int
    modifiers: list[tuple[str, int]]
    face: int = 0
    changed: bool = False  # has had its one reroll or swap

    @property
    def total(self) -> int:
        total = self.face
        for _, amount in self.modifiers:
            total += amount
        return total


class Contest(Struct, omit_defaults=True):
    """The roll just made, kept for one command more so that a die can still be changed."""

    throws: list[Throw]
    range: str = ""  # a pair's; none for a test
    wounds: list[int] = []  # a pair's, before the roll
    stale: bool = False


class Start(Struct, omit_defaults=True):
    """Someone's Mobility die, and then those that broke their ties."""

    who: int
    faces: list[int]
    changed: bool = False


class DurpsFight(Fight[Fighter], kw_only=True, omit_defaults=True):
    PUBLIC: ClassVar = Fight.PUBLIC | {"pairs"}
    WITHHELD: ClassVar = frozenset({"bonus"})
    REFERENCES: ClassVar = Fight.REFERENCES | {"attacker", "defender", "by", "to"}

    pairs: list[Pair] = []  # this round's, in the order declared
    latest: Contest | None = None
    starts: list[Start] = []  # kept while they declare, so that a die can still be changed

    def fighter(self, number: int) -> Fighter:
        who = self.with_id(number)
        assert who
        return who

    def members(self, pair: Pair) -> list[Fighter]:
        return [self.fighter(pair.attacker), self.fighter(pair.defender)]

    def open_pairs(self) -> list[Pair]:
        return [pair for pair in self.pairs if not pair.totals]

    def supporters(self, pair: Pair, ally: int = 0) -> list[Fighter]:
        """Those still able to roll, for one of the pair or for both."""
        lending = (self.with_id(each.by) for each in pair.supports if ally in (0, each.to))
        return [who for who in lending if who and who.standing]


DurpsScene = Scene[DurpsFight, DurpsLibrary]
