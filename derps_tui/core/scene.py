"""What a rule is handed: the fight, its dice, the campaign, and somewhere to say what happened."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from msgspec import Struct

from derps_tui.core.changes import Change
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.log import AgainstRules, Entry, EntryKind, Words, reason, series, words
from derps_tui.core.questions import Answers
from derps_tui.core.sheet import Encounter, Sheet
from derps_tui.core.text import find, fold

if TYPE_CHECKING:
    from derps_tui.core.game import AnyGame

F_co = TypeVar("F_co", bound=Fight[Any], covariant=True)
L_co = TypeVar("L_co", covariant=True)
C = TypeVar("C", bound=Combatant)


class World(Protocol):
    """The campaign, as far as rules may see it."""

    def library(self, game: "AnyGame") -> Any: ...

    def character(self, name: str) -> tuple[str, Sheet] | None:
        """The file stem and sheet of the character with exactly this name."""

    def character_names(self, game: "AnyGame") -> list[str]: ...

    def sheet_for(self, who: Combatant) -> Sheet | None:
        """Theirs as it is now, if they have one and it can be read."""

    def encounter(self, name: str) -> tuple[str, Encounter]:
        """What tells it from any other, and what its file says. Refuses an unknown name."""

    def encounter_names(self, game: "AnyGame") -> list[str]: ...


class Left(Struct, omit_defaults=True):
    """A place as the party left it."""

    key: str
    fight: dict[str, Any]  # its scenery, and those who stayed
    others: dict[str, str] = {}  # by key, the token of each place left before


class Places(Protocol):
    def keep(self, left: Left) -> str:
        """Gives its token."""

    def read(self, token: str) -> Left: ...


class Last(Struct):
    """What the latest action came to: `last` in the JSON."""

    outcome: str | None = None
    totals: list[int] | None = None
    winner: str | None = None
    chance: float | None = None
    result: str | None = None  # the text that a table gave


class Scene(Generic[F_co, L_co]):
    def __init__(
        self, game: "AnyGame", fight: F_co, answers: Answers, world: World, heard: bool = True
    ) -> None:
        self.game, self.fight, self.answers, self.world = game, fight, answers, world
        self.heard = heard  # false in simulations, where hot rules skip wording their lines
        self.seat: Combatant | None = None  # whose player is acting, if it is not the referee
        self.places: Places | None = None  # in a scene that is saved
        self.anyway = False
        self.secret = False
        self.log: list[Entry] = []
        self.last = Last()
        self.outcomes: dict[int, Change] = {}  # what a battle just ended did, by combatant
        self.gone: list[Combatant] = []  # who has left in this step, and is still owed them
        # What tactics have worked out. A scene lasts for one action, or for one forecast's fights.
        self.memo: dict[Any, Any] = {}

    @property
    def library(self) -> L_co:
        library: L_co = self.world.library(self.game)
        return library

    @property
    def present(self) -> list[Any]:
        """To a seat the hidden are not there to be named, suggested or confused with anyone."""
        people = self.fight.combatants
        return [who for who in people if not who.hidden] if self.seat else people

    def named(self, name: str) -> Any:
        people = self.present
        for who in people:
            if who.name == name:
                return who
        if fold(name) not in (names := {fold(who.name) for who in people}):
            first = fold(name).removesuffix(" 1")  # the first of a kind may have no number
            name = first if first in names else name
        return find(name, people, "combatant", lambda who: who.name)

    def playable(self, people: Iterable[C]) -> list[C]:
        """Those of them for whom whoever is acting may act."""
        return [who for who in people if not self.seat or who is self.seat]

    def say(
        self,
        template: str,
        *values: object,
        tone: str = "",
        secret: bool = False,
        kind: EntryKind = "event",
    ) -> None:
        """Log an entry. See `core.log` for the values."""
        if self.heard:
            parts = tuple(words(template, *values))
            self.log.append(Entry(parts, kind, tone, secret or self.secret))

    def say_jointly(self, who: Combatant, alone: Words, together: Words, tone: str = "") -> None:
        """What follows their name. With no battle, those who do the same in a step share a line."""
        key = together, self.secret, who.hidden
        before, people = self.memo.get(key, (None, [])) if self.fight.free else (None, [])
        place = next((n for n, entry in enumerate(self.log) if entry is before), None)
        people = [who] if place is None else [*people, who]
        self.say("{}{}", series(people), together if people[1:] else alone, tone=tone)
        if self.heard:
            self.memo[key] = self.log[-1], people
        if place is not None:
            self.log[place] = self.log.pop()

    def forbid(self, template: str, *values: object) -> None:
        """Refuse on the rules' behalf, unless the referee said `anyway`."""
        if not self.anyway:
            raise AgainstRules(template, *values)
        parts = tuple(words("The referee overrules{}", reason(words(template, *values))))
        self.log.append(Entry(parts, "overruled", "warning", self.secret))


AnyScene = Scene[Any, Any]
