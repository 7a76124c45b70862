"""Every fight in the campaign, newest first."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from derps_tui.core.documents import Document, Section
from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean, shorten
from derps_tui.export.documents import progress
from derps_tui.games import game_named
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import document_lines, shortened, spread, width_of
from derps_tui.kit.menu import Offer
from derps_tui.kit.spans import Line, Span
from derps_tui.play.waiting import waited_for
from derps_tui.storage import fights
from derps_tui.storage.journal import last_played
from derps_tui.ui.shell import AppShell

MOST_SHOWN = 30


class Fights(Browser[Path]):
    shell: AppShell
    title = "Fights"
    _recent: Sequence[Path] = ()

    def load(self) -> Sequence[Path]:
        self._fight, self._date = cache(fights.peek), cache(last_played)
        self._waiting = cache(waited_for)
        found = fights.by_recency(self.shell.campaign)
        self._recent = found[:MOST_SHOWN]
        return found

    def watched(self) -> list[Path]:
        running = [folder / fights.STATE_FILE for folder in self._recent]
        return [self.shell.campaign.fights_folder, *running]

    def name(self, item: Path) -> str:
        return clean(item.name).replace("-", " ")

    def list_width(self, width: int) -> int:
        return min(64, width * 11 // 20)

    def row(self, item: Path, width: int) -> Line:
        try:
            fight = self._fight(item)
        except Refusal:
            return [Span(f"{clean(item.name)} !", "warning")]
        state = "over" if fight.over else "" if fight.free else f"round {fight.round}"
        if not fight.over and (people := self._waiting(item)):
            first = shorten(people[0].name, width // 4)
            state = f"waits: {first}" + f" +{len(people) - 1}" * bool(people[1:])
        date = Span(f"  {self._date(item):%Y-%m-%d}", "dim")
        right = [Span(f" {state}", "dim" if fight.over else "good"), date]
        return spread([Span(shortened(fight.name, width - width_of(right)))], right, width)

    def more_text(self, item: Path) -> str:
        return f"{self._date(item):%Y-%m-%d %B}"

    def pane(self, item: Path, width: int) -> list[Line]:
        fight = fights.peek(item, MOST_SHOWN + 1)
        game, sides = game_named(fight.game), dict[str, list[tuple[str, str]]]()
        for who in fight.combatants[:MOST_SHOWN]:
            state = who.outcome or ("hidden" if who.hidden else who.state)
            sides.setdefault(who.side, []).append((who.name, state))
        sections = [Section(side.capitalize(), facts) for side, facts in sides.items()]
        sections.append(Section("", [("", "...and more.")] * (len(fight.combatants) > MOST_SHOWN)))
        waiting = [("", who.name) for who in self._waiting(item)]
        sections[:0] = [Section("Waiting for", waiting)] * bool(waiting)
        subtitle = f"{game.title}. {progress(game, fight)}"
        return document_lines(Document(fight.name, subtitle, sections), width)

    def offers(self) -> list[Offer]:
        if not self.current:
            return super().offers()
        resume = partial(self.shell.resume, self.current)
        return [Offer("enter", "open", resume, bar=True), *super().offers()]
