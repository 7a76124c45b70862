"""What a rule is handed: the fight, its dice, the campaign, and somewhere to say what happened."""

from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from msgspec import Struct

from derps_tui.core.errors import AgainstRules
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.questions import Answers

if TYPE_CHECKING:
    from derps_tui.core.game import AnyGame
    from derps_tui.core.sheet import Sheet

F = TypeVar("F", bound=Fight[Any])
OVERRULED = "The referee overrules"


class World(Protocol):
    """The campaign, as far as rules may see it."""

    def library(self, game: "AnyGame") -> Any: ...

    def character(self, name: str) -> "tuple[str, Sheet] | None":
        """The file stem and sheet of the character with exactly this name."""

    def character_names(self, game: "AnyGame") -> list[str]: ...


class LogLine(Struct, omit_defaults=True, frozen=True):
    text: str
    tone: str = ""  # a role from `core.lines`
    secret: bool = False


class Last(Struct):
    """What the latest command came to: `last` in the JSON."""

    outcome: str | None = None
    totals: list[int] | None = None
    winner: str | None = None
    chance: float | None = None


class Preview(Struct):
    """A roll before it is made: who does what, the named modifiers, and the exact chance."""

    action: str
    formula: str = ""
    chance: float | None = None


class Scene(Generic[F]):
    def __init__(
        self, game: "AnyGame", fight: F, answers: Answers, world: World, heard: bool = True
    ) -> None:
        self.game, self.fight, self.answers, self.world = game, fight, answers, world
        self.heard = heard  # false in simulations, where hot rules skip wording their lines
        self.anyway = False
        self.secret = False
        self.log: list[LogLine] = []
        self.last = Last()
        # What tactics have worked out. A scene lasts for one command, or for one forecast's fights.
        self.memo: dict[Any, Any] = {}

    @property
    def library(self) -> Any:
        return self.world.library(self.game)

    def say(self, text: str, *about: Combatant, tone: str = "", secret: bool = False) -> None:
        """Log a line. It is kept from the players if anyone it is `about` is hidden."""
        if self.heard:
            self.log.append(
                LogLine(text, tone, secret or self.secret or any(c.hidden for c in about))
            )

    def forbid(self, reason: str) -> None:
        """Refuse on the rules' behalf, unless the referee said `anyway`."""
        if not self.anyway:
            raise AgainstRules(reason)
        self.say(f"{OVERRULED}: {reason}", tone="warning")


AnyScene = Scene[Any]
