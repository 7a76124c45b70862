"""DeRP's board: the stages, their links and lines of sight, and who is on each."""

from collections.abc import Sequence
from functools import partial

from derps_tui.core.fight import Combatant
from derps_tui.core.language import quoted
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer
from derps_tui.games.derp import moving, stage_menus
from derps_tui.games.derp.stages import Layout
from derps_tui.games.derp.state import DerpFight
from derps_tui.ui.boards import Board
from derps_tui.ui.layout import cells, fit, pad, styled, width_of
from derps_tui.ui.roster import side_role

NARROWEST, WIDEST = 28, 44


class GameBoard(Board):
    @property
    def _fight(self) -> DerpFight:
        fight = self.tracker.session.fight
        assert isinstance(fight, DerpFight)
        return fight

    def width(self, available: int) -> int:
        if not self._fight.layout.stages or available < 2 * NARROWEST:
            return 0
        return max(NARROWEST, min(WIDEST, available // 3))

    def height(self) -> int:
        width = self.width(self.tracker.shell.size[0])
        return 1 + sum(map(len, self._blocks(width, True))) if width else 0

    def draw(self, width: int, height: int) -> list[Line]:
        blocks = self._blocks(width, True)
        if sum(map(len, blocks)) >= height:
            blocks = self._blocks(width, False)
        stages, turn = self._fight.layout.stages, self.tracker.turn
        here = stages.index(turn.at) if turn and turn.at in stages else 0
        first = 0
        while first < here and sum(map(len, blocks[first : here + 2])) >= height:
            first += 1
        lines = [line for block in blocks[first:] for line in block]
        if len(lines) >= height > 2:
            lines[height - 2 :] = [[Span(" ↓ s lists every stage", "dim")]]
        name, links = self._widths(width)
        heading = pad(" ↑ Stage" if first else "   Stage", name) + pad("Links", links) + "Sees"
        return [[Span(heading, "dim")], *lines]

    def _widths(self, width: int) -> tuple[int, int]:
        """Of the name and of the links. The sight lines have as much as the links."""
        longest = max(map(cells, self._fight.layout.stages)) + 5
        name = max(10, min(longest, width - 12))
        return name, (width - name + 1) // 2

    def _blocks(self, width: int, with_names: bool) -> list[list[Line]]:
        layout, turn = self._fight.layout, self.tracker.turn
        name, links = self._widths(width)
        blocks = []
        for number, stage in enumerate(layout.stages, 1):
            unseen = {stage, *layout.unseen(stage)}
            seen = [other for other in layout.stages if other not in unseen]
            heading = [
                Span(f"{number:>2} ", "key"),
                Span(pad(stage, name - 4) + " ", "title" if turn and turn.at == stage else "bold"),
                Span(
                    pad(_stage_list(layout, stage, layout.exits(stage), links - 1), links - 1) + " "
                ),
                Span(_stage_list(layout, stage, seen, width - name - links)),
            ]
            people = self._people(moving.on_stage(self._fight, stage), width, with_names)
            blocks.append([styled(heading, click=partial(self._clicked, stage)), *people])
        return blocks

    def _people(self, people: Sequence[Combatant], width: int, with_names: bool) -> list[Line]:
        lines: list[Line] = []
        for who in people:
            label = who.name if with_names else who.letter or who.name[0]
            label = label if who.state == "up" else f"({label})"
            pointer = Span("▸" if who is self.tracker.turn else " ", "key")
            ending = "," * (with_names and who is not people[-1])
            entry = [pointer, Span(label + ending, side_role(who) if who.standing else "dim")]
            if not lines or (with_names and width_of(lines[-1] + entry) > width):
                lines.append([Span("   ")])
            lines[-1] += entry
        return [fit(line, width) for line in lines]

    def _clicked(self, stage: str) -> None:
        """Picks the stage from an open menu, or else moves whoever's turn it is."""
        tracker = self.tracker
        offers = tracker.prompts[-1].offers() if tracker.prompts else []
        if picked := next((offer for offer in offers if offer.label == stage), None):
            tracker.shell.choose(picked)
        elif tracker.turn and not tracker.prompts:
            tracker.shell.choose(Offer("", "", f"move {quoted(stage)}"))

    def offers(self) -> list[Offer]:
        return [Offer("s", "stages", self._editor, "add them, link them, block lines of sight")]

    def _editor(self) -> Menu:
        def edit(change: str, names: Sequence[str]) -> Layout:
            self.tracker.session.submit(f"stage {change} {', '.join(map(quoted, names))}")
            self.tracker.report()
            return self._fight.layout

        return stage_menus.editor(self._fight.layout, edit)


def _stage_list(layout: Layout, own: str, stages: Sequence[str], width: int) -> str:
    """By name where there is room, and otherwise in the fewest numbers."""
    if not stages or len(stages) == len(layout.stages) - 1 > 1:
        return "all" if stages else "none"
    if cells(", ".join(stages)) <= width:
        return ", ".join(stages)
    numbers = {stage: str(number) for number, stage in enumerate(layout.stages, 1) if stage != own}
    among = " ".join(number for stage, number in numbers.items() if stage in stages)
    others = " ".join(number for stage, number in numbers.items() if stage not in stages)
    return min(among, f"not {others}", key=len) if others else among
