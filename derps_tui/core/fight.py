"""The state that every game's fight has. Games subclass it for harm, order and space."""

from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct, msgpack

from derps_tui.core.questions import Die
from derps_tui.core.text import fold

NEUTRAL = "neutral"  # the side that is nobody's foe
PARTY = "party"
SURRENDERED = "surrendered"


class Mark(Struct, omit_defaults=True):
    """A condition. It is gone when the fight's clock reaches `until`."""

    name: str
    until: int | None = None
    detail: str = ""
    veil: Literal["", "time", "all"] = ""  # what is kept from players who see no NPC's figures


class Awaited(Struct, omit_defaults=True):
    """A roll that the referee has called for, and that is made when its dice are in."""

    line: str
    dice: list[Die]
    secret: bool = False


class Combatant(Struct, kw_only=True, omit_defaults=True):
    # All that players get of an NPC. A game adds its own; a field that is not listed is secret.
    PUBLIC: ClassVar = frozenset({"id", "name", "letter", "side", "state", "at", "marks"})

    id: int = 0  # rises in roster order and is never reused
    name: str
    kind: str = ""  # the name without its number
    letter: str = ""
    side: str = "foes"
    player: bool = False
    hidden: bool = False
    unseen: bool = False  # hidden from the first, so their number is not yet fixed
    state: str = "up"
    at: str | None = None
    real_dice: bool = False
    marks: list[Mark] = []
    notes: str = ""
    handle: str = ""
    sheet: str = ""  # the stem that their sheet had when they joined, if they have one
    sheet_id: str = ""
    overridden: list[str] = []  # the fields of it that their encounter gave instead
    seat: str = ""  # who plays them at a shared table
    arrived: dict[str, Any] = {}  # `Keeping.carried`, as of when the sheet last agreed
    outcome: str = ""  # what the end of the fight brought, in words

    @property
    def accounts(self) -> list[str]:
        """The sheets that get what happens to them: the referee's, their player's, or both."""
        sheet, seat = self.sheet_id or self.sheet, self.seat
        return [key for key in (sheet, seat) if key] if sheet or seat else []  # most have none

    @property
    def able(self) -> bool:
        """On their feet and in sight, whether or not they take part in a battle."""
        return self.state == "up" and not self.hidden

    @property
    def standing(self) -> bool:
        """They take turns, and stand for their side."""
        return self.state == "up" and not self.hidden and self.side != NEUTRAL

    @property
    def shut_away(self) -> bool:
        """Hidden only by being in a part of the place that the party has not seen."""
        return False

    @property
    def follows(self) -> bool:
        """They came with someone, as one of `Joining.followers`."""
        return False

    @property
    def first_follower(self) -> int:
        """The id of the first who came with them, if any did."""
        return self.id + 1

    def opposes(self, other: "Combatant") -> bool:
        return self.side != other.side and self.side != NEUTRAL and other.side != NEUTRAL

    def has(self, condition: str) -> bool:
        return any(fold(mark.name) == condition for mark in self.marks)

    def drop(self, condition: str) -> None:
        self.marks = [mark for mark in self.marks if fold(mark.name) != fold(condition)]

    def mark(self, mark: Mark) -> None:
        self.drop(mark.name)
        self.marks.append(mark)

    def copy(self) -> Self:
        return msgpack.decode(msgpack.encode(self), type=type(self))


C_co = TypeVar("C_co", bound=Combatant, covariant=True)


class Fight(Struct, Generic[C_co], kw_only=True, omit_defaults=True):
    # All that players get of it; and the fields, at any depth, that hold combatants' ids.
    PUBLIC: ClassVar = frozenset(
        {"game", "name", "round", "phase", "clock", "winner", "house_rules", "combatants"}
        | {"kind", "place", "battle"}
    )
    REFERENCES: ClassVar = frozenset({"id"})
    WITHHELD: ClassVar[frozenset[str]] = frozenset()  # fields deeper in that players do not get

    game: str
    name: str
    kind: Literal["fight", "adventure", "solo"] = "fight"
    place: str | None = None  # the name of the encounter where the party is
    place_key: str = ""  # which encounter that is, whatever it is called
    left: str = ""  # the latest place left, in `Scene.places`, which leads to all the others
    battle: int = 1  # which one this is, or in `free` the last; 0 before the first
    round: int = 1
    played: int = 0  # the latest round in which anything was done
    phase: str
    clock: int = 0  # in rounds, waiting included
    winner: str | None = None
    unopposed: bool = False  # no two sides have stood in this battle, so a win earns nothing
    beaten: list[int] = []  # losers whom the end woke, and who surrender if play goes on
    explored: bool = False  # an encounter's battle is over, and play has gone on
    real_dice: str = "nobody"  # which newcomers type their own: nobody, players or everyone
    house_rules: list[str] = []
    notes: str = ""
    left_out: list[str] = []  # the encounter's characters who had died before it began
    unread: list[str] = []  # why each sheet that could not be read is not in the party
    excused: list[str] = []  # sheets left out of the party on purpose: by id, or else folded name
    given: list[Die] = []  # dice that have come in ahead of their roll
    awaited: list[Awaited] = []
    last_id: int = 0
    numbers: dict[str, int] = {}  # the highest number given to each kind, among those seen
    combatants: list[C_co] = []

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def free(self) -> bool:
        """There is no battle, and so there are no turns."""
        return self.phase == "free"

    def with_id(self, number: int) -> C_co | None:
        for combatant in self.combatants:
            if combatant.id == number:
                return combatant
        return None

    def types_dice(self, who: Combatant) -> bool:
        return self.real_dice == "everyone" or (self.real_dice == "players" and who.player)

    def sides(self) -> list[str]:
        return list(dict.fromkeys(c.side for c in self.combatants))

    def party(self) -> list[C_co]:
        """Those who travel and rest together. An ally who is dead, or not yet met, does not."""
        players = [who for who in self.combatants if who.player]
        sides = [who.side for who in players if who.side != NEUTRAL]
        side = PARTY if PARTY in sides or not sides else sides[0]
        return [
            who
            for who in self.combatants
            if (who.player and (who.side == side or who.accounts))
            or (who.side == side and who.state != "dead" and not who.unseen)
        ]

    def sides_standing(self) -> list[str]:
        return list(dict.fromkeys(c.side for c in self.combatants if c.standing))

    def copy(self) -> Self:
        return msgpack.decode(msgpack.encode(self), type=type(self))
