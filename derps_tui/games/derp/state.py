"""The state of a DeRP scene."""

from msgspec import Struct, field

from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.scene import Scene
from derps_tui.core.sheet import Encounter, Name
from derps_tui.core.text import find
from derps_tui.games.derp.difficulty import AVERAGE
from derps_tui.games.derp.stages import Layout
from derps_tui.games.derp.traits import Trait


class HeldTrait(Trait, kw_only=True, omit_defaults=True):
    """With its own copy of what its primary keyword does."""

    bonus: int = 0
    appears: bool = False
    losable: bool = False


class Approach(Struct, kw_only=True, omit_defaults=True, frozen=True):
    """How someone goes about a success roll."""

    target: int = AVERAGE
    kind: str = "physical"
    using: tuple[str, ...] = ()
    disabled: bool = False
    extra: int = 0


class Actor(Combatant, kw_only=True, omit_defaults=True):
    wounds: int = 0
    traits: list[HeldTrait] = []
    spent: list[str] = []
    lost: list[str] = []
    initiative: int | None = None  # none until they have a place in the order
    acted_in: int = 0
    checked_in: int = 0  # the round of their latest survival checks
    last_approach: Approach | None = None
    last_target: int = 0
    arrived_out: bool = False  # their sheet's `state` said unconscious

    @property
    def in_play(self) -> bool:
        return self.state in ("up", "unconscious") and not self.hidden

    def trait(self, name: str) -> HeldTrait:
        return find(name, self.traits, f"trait of {self.name}", lambda trait: trait.name)

    def usable(self) -> list[HeldTrait]:
        return [t for t in self.traits if t.name not in self.spent and t.name not in self.lost]


class Success(Struct, omit_defaults=True):
    """The latest action, while it can still be defended against or give wounds."""

    by: int
    against: int = 0


class DerpFight(Fight[Actor], kw_only=True, omit_defaults=True):
    pressure: bool = True
    layout: Layout = field(default_factory=Layout)
    turn: int = 0  # whose turn has begun
    checks_owed: bool = False  # it began with survival checks, which are still to be made
    odd_minute: bool = False
    success: Success | None = None
    last_roller: int = 0


class DerpEncounter(Encounter, kw_only=True):
    pressure: bool = True
    stages: list[Name] = []
    links: list[list[Name]] | None = None
    blocked_sight: list[list[Name]] = []


DerpScene = Scene[DerpFight]
