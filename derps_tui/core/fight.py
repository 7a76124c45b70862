"""The state that every game's fight has. Games subclass it for harm, order and space."""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct, msgpack

from derps_tui.core.text import find, fold


class Mark(Struct, omit_defaults=True):
    """A condition. It is gone when the fight's clock reaches `until`."""

    name: str
    until: int | None = None
    detail: str = ""


class Combatant(Struct, kw_only=True, omit_defaults=True):
    id: int = 0  # rises in roster order and is never reused
    name: str
    kind: str = ""  # the name without its number
    letter: str = ""
    side: str = "foes"
    player: bool = False
    hidden: bool = False
    state: str = "up"
    at: str | None = None
    real_dice: bool = False
    marks: list[Mark] = []
    notes: str = ""
    sheet: str = ""  # the stem of the sheet that this fight settles to
    sheet_id: str = ""
    seat: str = ""  # who plays them at a shared table
    arrived: dict[str, Any] = {}  # what `Game.carried` gave on arrival
    outcome: str = ""  # what the end of the fight brought, in words

    @property
    def standing(self) -> bool:
        return self.state == "up" and not self.hidden

    def has(self, condition: str) -> bool:
        return any(fold(mark.name) == condition for mark in self.marks)

    def drop(self, condition: str) -> None:
        self.marks = [mark for mark in self.marks if fold(mark.name) != fold(condition)]

    def mark(self, mark: Mark) -> None:
        self.drop(mark.name)
        self.marks.append(mark)

    def copy(self) -> Self:
        return msgpack.decode(msgpack.encode(self), type=type(self))


C = TypeVar("C", bound=Combatant)


class Fight(Struct, Generic[C], kw_only=True, omit_defaults=True):
    game: str
    name: str
    round: int = 1
    played: int = 0  # the latest round in which anything was done
    phase: str
    clock: int = 0  # in rounds, waiting included
    winner: str | None = None
    real_dice: str = "nobody"  # which newcomers type their own: nobody, players or everyone
    house_rules: list[str] = []
    notes: str = ""
    last_id: int = 0
    numbers: dict[str, int] = {}  # the highest number given to each kind
    former_names: list[str] = []  # of NPCs removed or renamed, whom the log still mentions
    combatants: list[C] = []

    @property
    def over(self) -> bool:
        return self.phase == "over"

    def named(self, name: str) -> C:
        return find(name, self.combatants, "combatant", lambda c: c.name)

    def with_id(self, number: int) -> C | None:
        for combatant in self.combatants:
            if combatant.id == number:
                return combatant
        return None

    def types_dice(self, who: Combatant) -> bool:
        return self.real_dice == "everyone" or (self.real_dice == "players" and who.player)

    def sides(self) -> list[str]:
        return list(dict.fromkeys(c.side for c in self.combatants))

    def sides_standing(self) -> list[str]:
        return list(dict.fromkeys(c.side for c in self.combatants if c.standing))

    def copy(self) -> Self:
        return msgpack.decode(msgpack.encode(self), type=type(self))
