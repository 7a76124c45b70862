"""Every fight in the campaign, running or finished, newest first."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.lines import Document, Line, Section, Span
from derps_tui.core.menu import Offer
from derps_tui.core.text import clean
from derps_tui.export.documents import progress
from derps_tui.games import game_named
from derps_tui.play import opening
from derps_tui.storage import fights
from derps_tui.ui.browser import Browser
from derps_tui.ui.layout import document_lines, spread

MOST_SHOWN = 30


class Fights(Browser[Path]):
    title = "Fights"

    def load(self) -> Sequence[Path]:
        self._read: dict[Path, Fight[Any]] = {}
        return fights.by_recency(self.shell.campaign)

    def watched(self) -> list[Path]:
        return [self.shell.campaign.fights_folder]

    def _fight(self, folder: Path) -> Fight[Any]:
        if folder not in self._read:
            self._read[folder] = fights.peek(folder)
        return self._read[folder]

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
        def resume() -> None:
            if self.current:
                self.shell.track(opening.resume(self.shell.campaign, self.current))

        back = Offer("escape", "back", self.shell.back, bar=True)
        return [Offer("enter", "open", resume, bar=True), *super().offers(), back]
