"""The state of a DURPS fight, and the sheet that it draws on."""

from typing import Literal

from msgspec import Struct

from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.scene import Scene
from derps_tui.core.sheet import Count, Name, Positive, Prose, Sheet
from derps_tui.games.durps.skills import Rank

VITALITY = 3
PURSUIT = "pursuit"
# What the attacker and the defender roll.
SKILLS_AT = {"close": ("CQC", "CQC"), "long": ("LRC", "LRC"), PURSUIT: ("LRC", "MOB")}
RANGES = ("close", "long")
RANGE_WORDS = {"close": "close quarters", "long": "long range", PURSUIT: "pursuit"}
FATES = {
    "dies": "dies",
    "taken": "is out cold, and taken hostage or rescued by the winners",
    "alone": "is out cold and swept away, to wake alone",
}
FATE_BY_DIE = ("dies", "taken", "taken", "taken", "alone", "alone")


class Advance(Struct, omit_defaults=True):
    skill: Name
    reason: str = ""


class DurpsSheet(Sheet, kw_only=True):
    skills: dict[str, Rank] = {}  # under a code or a name, as the file has them
    motivation: Prose = ""
    wounds: Count = 0
    vitality: Positive = VITALITY
    fate: Literal["", "dies", "taken", "alone"] = ""
    advances: list[Advance] = []

    @property
    def standing_state(self) -> str:
        """The state, allowing for wounds that were written in by hand."""
        return "defeated" if self.state == "up" and self.wounds >= self.vitality else self.state


class Fighter(Combatant, kw_only=True, omit_defaults=True):
    skills: dict[str, int] = {}
    wounds: int = 0
    vitality: int = VITALITY
    fate: str = ""
    # This round's:
    place: int = 0  # in the Mobility order, from 1
    declared: bool = False  # or lost the chance to
    fleeing: bool = False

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


class DurpsFight(Fight[Fighter], kw_only=True, omit_defaults=True):
    pairs: list[Pair] = []  # this round's, in the order declared
    latest: Contest | None = None

    def fighter(self, number: int) -> Fighter:
        who = self.with_id(number)
        assert who
        return who

    def open_pairs(self) -> list[Pair]:
        return [pair for pair in self.pairs if not pair.totals]

    def supporters(self, pair: Pair, ally: int = 0) -> list[Fighter]:
        """Those still able to roll, for one of the pair or for both."""
        lending = (self.with_id(each.by) for each in pair.supports if ally in (0, each.to))
        return [who for who in lending if who and who.standing]


DurpsScene = Scene[DurpsFight]
