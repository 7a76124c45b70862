"""DURPS's board: who is paired with whom, at what range and with whose support, and who is free."""

from functools import partial

from derps_tui.controls.people import side_role
from derps_tui.controls.screens import Board
from derps_tui.core.actions import Action, act
from derps_tui.core.text import listed
from derps_tui.games.durps.rules import rounds, showing
from derps_tui.games.durps.rules.state import PURSUIT, RANGES, DurpsFight, Fighter, Pair
from derps_tui.kit.layout import cells, filled, paragraph, shortened, spread, styled
from derps_tui.kit.menu import Offer
from derps_tui.kit.spans import Line, Span

NARROWEST = 72  # below this the order needs the whole window
CHANCE = 6


class PairsBoard(Board):
    @property
    def fight(self) -> DurpsFight:
        fight = self.tracker.view.fight
        assert isinstance(fight, DurpsFight)
        return fight

    def width(self, available: int) -> int:
        roomy = available >= NARROWEST and self.fight.combatants and not self.fight.free
        return min(50, available * 2 // 5) if roomy else 0

    def height(self) -> int:
        """The same in every phase, so that the log stays put."""
        return len(self.fight.combatants) + 2

    def draw(self, width: int, height: int) -> list[Line]:
        fight, turn = self.fight, self.tracker.view.turn
        who = fight.with_id(turn.id) if turn else None
        pairs = showing.shown_pairs(fight)
        free = self._free(who, width, height - min(height // 2, 1 + len(pairs))) if who else []
        room = height - len(free) - 1
        if not pairs:
            note = "None yet." if who else "They form once Mobility is rolled."
            top = [[Span(" Pairs", "dim")], *paragraph(note, width, "dim")]
            return [*top[: room + 1], *free]
        following = next((i for i, pair in enumerate(pairs) if not pair.totals), 0)
        focus = following if fight.phase == "combat" else len(pairs) - 1
        # From the pair in focus on, and then as many earlier pairs as fit.
        start, lines = focus, list[Line]()
        for pair in pairs[focus : focus + room + 1]:
            lines += self._pair(pair, width, fight.phase == "combat" and not lines)
        while start and len(lines) + len(above := self._pair(pairs[start - 1], width)) <= room:
            lines, start = above + lines, start - 1
        place = f"{focus + 1} of {len(pairs)} " * bool(start or len(lines) > room)
        return [spread([Span(" Pairs", "dim")], [Span(place, "key")], width), *lines[:room], *free]

    def _pair(self, pair: Pair, width: int, is_next: bool = False) -> list[Line]:
        fight = self.fight
        people = fight.members(pair)
        ending = " {}-{} ".format(*pair.totals) if pair.totals else f" {pair.range} "
        link = " > " if pair.range == PURSUIT else " v "
        room = width - 2 - len(link) - len(ending)
        first = min(cells(people[0].name), max(room // 2, room - cells(people[1].name)))
        names = [
            Span("✓ " if pair.totals else "▸ " if is_next else "  ", "key"),
            Span(shortened(people[0].name, first), side_role(people[0])),
            Span(link, "dim"),
            Span(shortened(people[1].name, room - first), side_role(people[1])),
        ]
        lines = [spread(names, [Span(ending, "bold")], width)]
        for member in people:
            if helpers := fight.supporters(pair, member.id):
                words = f"+ {listed((c.name for c in helpers), most=3)} for {member.name}"
                lines += paragraph(words, width, side_role(member), 4)[:2]
        if pair.totals:
            return [[Span(span.text, "dim") for span in line] for line in lines]
        return [styled(lines[0], "selected" * is_next), *lines[1:]]

    def _free(self, who: Fighter, width: int, room: int) -> list[Line]:
        foes = [c for c in rounds.free_targets(self.fight, who) if who.opposes(c)]
        if not foes:
            return filled([[Span(" No foe is free.", "dim")]], min(1, room))
        titles = "".join(range.rjust(CHANCE) for range in RANGES) + " "
        lines = [spread([Span(" Free foes", "dim")], [Span(titles, "dim")], width)]
        shown = foes if len(foes) < room else foes[: max(0, room - 2)]
        attacks = [act("attack", target=foe, range=range) for foe in shown for range in RANGES]
        chances = iter(self._chances(attacks))
        for foe in shown:
            short = shortened(foe.name, width - 5 - len(RANGES) * CHANCE)
            name = [Span(f"  {foe.letter or ' '} ", "key"), Span(short, side_role(foe))]
            lines.append(spread(name, [next(chances), next(chances), Span(" ")], width))
        if left := len(foes) - len(shown):
            lines.append([Span(f"    and {left} more", "dim")])
        return lines[:room]

    def _chances(self, attacks: list[Action]) -> list[Span]:
        """Clicking one declares that attack."""
        if not self.tracker.player:
            return [Span("-".rjust(CHANCE), "dim")] * len(attacks)
        declare = [partial(self.tracker.choose, Offer("", "attack", each)) for each in attacks]
        return [
            Span((chance or "?").rjust(CHANCE), "good", click)
            for chance, click in zip(self.tracker.chances(attacks), declare, strict=True)
        ]
