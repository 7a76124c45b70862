"""The state of a DeRP scene: its stages, with their links and lines of sight, and its people."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import ClassVar

from msgspec import Struct, field

from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import SURRENDERED, Combatant, Fight
from derps_tui.core.scene import Scene
from derps_tui.core.sheet import Encounter, Name
from derps_tui.core.text import find, fold, listed, valid_name
from derps_tui.games.derp.character.traits import Trait
from derps_tui.games.derp.rules.difficulty import AVERAGE
from derps_tui.games.derp.tables.library import DerpLibrary

MOST_STAGES = 50
# Each way to change the stages, and how many names it takes.
EDITS = {"add": 1, "remove": 1, "rename": 2, "link": 2, "unlink": 2, "block": 2, "unblock": 2}
Pairs = list[list[str]]


class Layout(Struct, kw_only=True, omit_defaults=True):
    stages: list[str] = []
    links: Pairs | None = None  # without any list, every stage is linked to every other
    blocked_sight: Pairs = []

    def named(self, name: str, prefix: bool = True) -> str:
        if not self.stages:
            raise Unclear(f"This scene has no stages, so there is no {name}. Add them first.")
        return find(name, self.stages, "stage", prefix=prefix)

    def in_sight(self, one: str, other: str) -> bool:
        return other not in _partners(self.blocked_sight, one)

    def exits(self, stage: str) -> list[str]:
        linked = self.stages if self.links is None else _partners(self.links, stage)
        return [other for other in self.stages if other != stage and other in linked]

    def unseen(self, stage: str) -> list[str]:
        blocked = _partners(self.blocked_sight, stage)
        return [other for other in self.stages if other in blocked]

    def first_steps(self, start: str) -> dict[str, str]:
        """Each stage that can be reached, nearest first, and the first move towards it."""
        steps = {stage: stage for stage in self.exits(start)}
        frontier = list(steps)
        for stage in frontier:
            onward = [s for s in self.exits(stage) if s != start and s not in steps]
            steps |= dict.fromkeys(onward, steps[stage])
            frontier += onward
        return steps

    def words(self, stage: str) -> str:
        exits, unseen = self.exits(stage), self.unseen(stage)
        way = f"leads to {listed(exits)}" if exits else "leads nowhere"
        way = "leads to every stage" if len(exits) == len(self.stages) - 1 > 2 else way
        return way + (f"; no sight of {listed(unseen, 'or')}" if unseen else "")

    def edit(self, change: str, names: Sequence[str]) -> str:
        """Make one of `EDITS`, and say what was done."""
        if len(names) != EDITS[change]:
            wanted = "one stage" if EDITS[change] == 1 else "two names, with a comma between"
            raise Refusal(f"`stage {change}` takes {wanted}.")
        if change == "add":
            return self._add(names[0])
        one = self.named(names[0])
        if change in ("remove", "rename"):
            return self._replace(one, names[1] if change == "rename" else None)
        other = self.named(names[1])
        if one == other:
            raise Refusal("Name two different stages.")
        if change in ("link", "unlink"):
            links = [*map(list, combinations(self.stages, 2))] if self.links is None else self.links
            self.links = _with(links, one, other, change == "link")
            return f"{one} and {other} are {'' if change == 'link' else 'not '}linked."
        self.blocked_sight = _with(self.blocked_sight, one, other, change == "block")
        return f"{one} and {other} {'cannot' if change == 'block' else 'can'} see each other."

    def _unused(self, name: str, but: str = "") -> str:
        if any(fold(name) == fold(stage) for stage in self.stages if stage != but):
            raise Refusal(f"There is already a stage called {name}.")
        return valid_name(name)

    def _add(self, name: str) -> str:
        if len(self.stages) == MOST_STAGES:
            raise Refusal(f"A scene can have at most {MOST_STAGES} stages.")
        name = self._unused(name)
        if self.links is not None and self.stages:
            self.links.append([self.stages[-1], name])
        self.stages.append(name)
        return f"A new stage, {name}, {self.words(name)}."

    def _replace(self, old: str, new: str | None) -> str:
        new = None if new is None else self._unused(new, but=old)

        def renamed(names: list[str]) -> list[str]:
            return [new or name if name == old else name for name in names if new or name != old]

        def kept(pairs: Pairs) -> Pairs:
            return [renamed(pair) for pair in pairs if new or old not in pair]

        self.stages, self.blocked_sight = renamed(self.stages), kept(self.blocked_sight)
        self.links = None if self.links is None else kept(self.links)
        return f"{old} is now called {new}." if new else f"{old} is no longer a stage."


def _partners(pairs: Pairs, stage: str) -> set[str]:
    return {one if other == stage else other for one, other in pairs if stage in (one, other)}


def _with(pairs: Pairs, one: str, other: str, present: bool) -> Pairs:
    return [pair for pair in pairs if set(pair) != {one, other}] + [[one, other]] * present


def read_layout(stages: list[str], links: Pairs | None, blocked_sight: Pairs) -> Layout:
    """From an encounter's keys, checked, and in the stages' own spelling."""
    layout = Layout()
    for name in stages:
        layout.edit("add", [name])

    def pairs(key: str, written: Pairs) -> Pairs:
        if [len(pair) for pair in written] == [1, 1]:  # one pair, without its outer brackets
            written = [written[0] + written[1]]
        found = [[layout.named(name, prefix=False) for name in pair] for pair in written]
        if any(len(pair) != 2 or pair[0] == pair[1] for pair in found):
            raise Refusal(f'{key} takes pairs of stages, as in [["Yard", "Floor"]].')
        return found

    layout.links = None if links is None else pairs("links", links)
    layout.blocked_sight = pairs("blocked_sight", blocked_sight)
    return layout


class HeldTrait(Trait, kw_only=True, omit_defaults=True):
    """With its own copy of what its primary keyword does."""

    bonus: int = 0
    appears: bool = False
    losable: bool = False


class Approach(Struct, omit_defaults=True, frozen=True):
    """How someone goes about a success roll."""

    target: int = AVERAGE
    kind: str = "physical"
    using: tuple[str, ...] = ()
    disabled: bool = False
    extra: int = 0

    def arguments(self) -> dict[str, object]:
        """For an action that makes this roll."""
        return {
            "difficulty": str(self.target),
            "kind": None if self.kind == "physical" else self.kind,
            "using": self.using,
            "disabled": "disabled" if self.disabled else None,
            "extra": self.extra,
        }


class Actor(Combatant, kw_only=True, omit_defaults=True):
    PUBLIC: ClassVar = Combatant.PUBLIC | {"initiative", "acted_in"}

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
        return self.state in ("up", "unconscious", SURRENDERED) and not self.hidden

    @property
    def awake(self) -> bool:
        """Able to make a roll, if not to take a turn."""
        return self.state in ("up", SURRENDERED)

    def trait(self, name: str) -> HeldTrait:
        traits = {trait.name: trait for trait in self.traits}
        return traits[self.spelled(name, traits, f"trait of {self.name}")]

    def spelled(self, name: str, among: Iterable[str], what: str) -> str:
        """What was meant. Only the referee may be told which of an NPC's traits it could be."""
        try:
            return find(name, among, what)
        except Unclear as error:
            raise (error if self.player else Refusal(str(error))) from None

    def usable(self) -> list[HeldTrait]:
        return [t for t in self.traits if t.name not in self.spent and t.name not in self.lost]


class Success(Struct, omit_defaults=True):
    """The latest action, while it can still be defended against or give wounds."""

    by: int
    against: int = 0


class DerpFight(Fight[Actor], kw_only=True, omit_defaults=True):
    PUBLIC: ClassVar = Fight.PUBLIC | {"pressure", "layout", "turn", "checks_owed", "success"}
    REFERENCES: ClassVar = Fight.REFERENCES | {"turn", "last_target", "by", "against"}

    pressure: bool = True
    layout: Layout = field(default_factory=Layout)
    turn: int = 0  # whose turn has begun
    checks_owed: bool = False  # it began with survival checks, which are still to be made
    # The waiting since the last survival checks.
    odd_minute: bool = False
    odd_rounds: int = 0
    success: Success | None = None
    last_roller: int = 0
    defended: list[int] = []  # who has had their try at the latest action


class DerpEncounter(Encounter, kw_only=True):
    pressure: bool = True
    stages: list[Name] = []
    links: list[list[Name]] | None = None
    blocked_sight: list[list[Name]] = []

    def layout(self) -> Layout:
        return read_layout(self.stages, self.links, self.blocked_sight)


DerpScene = Scene[DerpFight, DerpLibrary]
