"""The adventure at a glance, for the home screen: where, when, who, and the end of last time."""

from contextlib import suppress

from derps_tui.core.documents import Section
from derps_tui.core.errors import Refusal
from derps_tui.export.documents import progress
from derps_tui.games import game_named
from derps_tui.kit.layout import rule, section_lines
from derps_tui.kit.spans import Line, Span
from derps_tui.play import opening
from derps_tui.play.session import Session
from derps_tui.storage import fights
from derps_tui.storage.campaign import Campaign
from derps_tui.ui.pages.panels import notes_panel, party_lines, party_of, within
from derps_tui.ui.pages.tracker import log_lines

MOST_TOLD = 30


class Story:
    def __init__(self, session: Session) -> None:
        self.view, self.log = session.view, session.log(MOST_TOLD)
        fight = session.fight
        self.where = progress(session.game, fight)
        if fight.kind != "adventure":
            self.where = f"{fight.name}. {self.where}"
        self._library = session.campaign.library(session.game)
        self.party = party_of(self.view)
        last = next(session.header.timeline.latest_first(), 0)
        self.date = session.step(last).date.strftime("%a %d %b %Y") if self.log and last else ""

    def lines(self, width: int, height: int) -> list[Line]:
        room = max(1, height - 1 - min(3, len(self.log) + bool(self.log)))
        party = self.party if len(self.party) <= room else self.party[: room - 1]
        lines = [rule(width, self.where), *party_lines(self.view, party, self._library, width)]
        if more := len(self.party) - len(party):
            lines.append([Span(f" and {more} more", "dim")])
        gap: list[Line] = [[]] * (height > 20)
        if gap and (notes := notes_panel(self.view.notes([]), width, "")(height // 4)):
            lines += [*gap, *notes]
        if told := log_lines(self.log, width, height - len(lines) - len(gap) - 1):
            lines += [*gap, rule(width, "Last time", right=self.date), *told]
        return lines[:height]


def at_a_glance(campaign: Campaign, width: int, height: int) -> list[Line]:
    """With no adventure: the latest fight, or else whoever has a sheet."""
    for folder in fights.by_recency(campaign)[:1]:
        with suppress(Refusal):  # the fights screen lists it, with its error
            return Story(opening.resume(campaign, folder)).lines(width, height)
    facts, paths = [], campaign.sheets.paths()
    for path in paths[:height]:
        with suppress(Refusal):
            game = game_named((sheet := campaign.sheets.read(path)).game)
            facts.append((sheet.name, game.characters.summary(sheet, campaign.library(game))))
    lines = section_lines([Section("", facts)], width)
    return within([rule(width, "Characters"), *lines], height, "c") if lines else []
