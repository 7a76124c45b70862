"""Looking back: every fight in the campaign, newest first, and every step of one."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from derps_tui.core.documents import Document, Section
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Told, Viewer, told
from derps_tui.core.text import clean
from derps_tui.export.documents import progress
from derps_tui.games import game_named
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import document_lines, filled, rule, spread
from derps_tui.kit.menu import Offer
from derps_tui.kit.spans import Line, Span
from derps_tui.play.session import Session
from derps_tui.storage import fights
from derps_tui.ui.pages.tracker import log_lines
from derps_tui.ui.shell import AppShell

MOST_SHOWN = 30


class Fights(Browser[Path]):
    shell: AppShell
    title = "Fights"

    def load(self) -> Sequence[Path]:
        self._fight = cache(fights.peek)
        return fights.by_recency(self.shell.campaign)

    def watched(self) -> list[Path]:
        return [self.shell.campaign.fights_folder]

    def name(self, item: Path) -> str:
        return clean(item.name).replace("-", " ")

    def list_width(self, width: int) -> int:
        return min(44, width * 2 // 5)

    def row(self, item: Path, width: int) -> Line:
        try:
            fight = self._fight(item)
        except Refusal:
            return [Span(f"{clean(item.name)} !", "warning")]
        state = " over" if fight.over else f" round {fight.round}"
        return spread([Span(fight.name)], [Span(state, "dim" if fight.over else "good")], width)

    def pane(self, item: Path, width: int) -> list[Line]:
        fight = fights.peek(item, MOST_SHOWN + 1)
        game, sides = game_named(fight.game), dict[str, list[tuple[str, str]]]()
        for who in fight.combatants[:MOST_SHOWN]:
            state = who.outcome or ("hidden" if who.hidden else who.state)
            sides.setdefault(who.side, []).append((who.name, state))
        sections = [Section(side.capitalize(), facts) for side, facts in sides.items()]
        sections.append(Section("", [("", "...and more.")] * (len(fight.combatants) > MOST_SHOWN)))
        subtitle = f"{game.title}. {progress(game, fight)}"
        return document_lines(Document(fight.name, subtitle, sections), width)

    def offers(self) -> list[Offer]:
        if not self.current:
            return super().offers()
        resume = partial(self.shell.resume, self.current)
        return [Offer("enter", "open", resume, bar=True), *super().offers()]


class History(Browser[int]):
    """A fight's steps, to go back or forward to. An item is how many are in effect after it."""

    def __init__(self, shell: AppShell, session: Session) -> None:
        self.session, self.title = session, f"History of {session.fight.name}"
        super().__init__(shell)
        self.cursor.at = session.header.timeline.done

    def load(self) -> Sequence[int]:
        self.session.refresh()
        self._numbers = self.session.header.timeline.numbers()
        self.start(self._read_ahead())
        return range(len(self._numbers) + 1)

    def _read_ahead(self) -> Iterator[None]:
        """So that the filter need not wait. Newest first."""
        for item in reversed(self.items):
            self._step(item)
            yield

    def watched(self) -> list[Path]:
        return self.session.watched()

    def _step(self, item: int) -> tuple[int, list[Told]]:
        if not item:
            return 1, [Told("The fight begins.")]
        try:
            step = self.session.step(self._numbers[item - 1])
        except Refusal as error:
            return 0, [Told(str(error), "warning")]
        return step.round, told(step.log, Viewer.REFEREE) or [Told(step.action)]

    def name(self, item: int) -> str:
        return " ".join(line.text for line in self._step(item)[1])

    def row(self, item: int, width: int) -> Line:
        done, (round_, log) = self.session.header.timeline.done, self._step(item)
        place = "now" if item == done else "undone" if item > done else ""
        first = Span(log[0].text, "dim" if item > done else log[0].tone)
        return [Span(f"{item:>4}  R{round_:<3}", "dim"), Span(f"{place:<7}", "key"), first]

    def status(self, width: int) -> list[Line]:
        log = [] if self.current is None else self._step(self.current)[1]
        return [rule(width), *filled(log_lines(log, width, 99), max(3, min(8, len(log) + 1)))]

    def offers(self) -> list[Offer]:
        def jump() -> None:
            if self.current is not None:
                self.session.jump(self.current)
                self.shell.back()

        go = Offer("enter", "go to this step", jump, "later steps can still be redone", bar=True)
        return [go, *super().offers()]
