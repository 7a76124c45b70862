"""The stages of a scene: which are linked, and which cannot see each other."""

from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.text import find, fold, listed, valid_name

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
            raise Refusal(f"This scene has no stages, so there is no {name}. Add them first.")
        return find(name, self.stages, "stage", prefix=prefix)

    def linked(self, one: str, other: str) -> bool:
        return other in self.exits(one)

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
            links = self.links
            if links is None:
                links = [list(pair) for pair in combinations(self.stages, 2)]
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
