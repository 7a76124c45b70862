"""The adventure at a glance, for the home screen: where, when, who, and the end of last time."""

from derps_tui.controls.people import side_role
from derps_tui.core.fight import Combatant
from derps_tui.export.documents import progress
from derps_tui.kit.layout import cells, pad, rule
from derps_tui.kit.spans import Line, Span
from derps_tui.play.session import Session
from derps_tui.ui.pages.tracker import STATE_ROLES, gauge, log_lines

MOST_TOLD = 12


class Story:
    def __init__(self, session: Session) -> None:
        self.view, self.log = session.view, session.log(MOST_TOLD)
        self.where = progress(session.game, session.fight)
        self._library = session.campaign.library(session.game)
        self.party = list(session.fight.party())
        self.party.sort(key=lambda who: (who.state == "dead", not who.player))
        last = next(session.header.timeline.latest_first(), 0)
        self.date = session.step(last).date.strftime("%a %d %b %Y") if self.log and last else ""

    def _owned(self, who: Combatant) -> str:
        """Such as their VP and their purse."""
        keeping = self.view.game.keeping
        carried = keeping.carried(who, self._library) if who.player else {}
        numbers = [(field, carried.get(field)) for field in keeping.owned]
        return "  ".join(
            f"{field.upper() if len(field) <= 2 else field.replace('_', ' ')} {number}"
            for field, number in numbers
            if type(number) is int
        )

    def _member(self, who: Combatant, name: int, figure: int, owned: int) -> Line:
        row = self.view.row(who)
        return [
            Span(" " + pad(who.name, name) + "  ", side_role(who) if who.able else "dim"),
            Span(row.figure.rjust(figure) + " "),
            *gauge(row, 8),
            Span(" " + pad(self._owned(who), owned) + "  "),
            Span(", ".join(self.view.status(who, row)), STATE_ROLES.get(who.state, "dim")),
        ]

    def lines(self, width: int, height: int) -> list[Line]:
        room = max(1, height - 1 - min(3, len(self.log) + bool(self.log)))
        party = self.party if len(self.party) <= room else self.party[: room - 1]
        name = min(max([0, *(cells(who.name) for who in party)]), width // 4)
        figure = max([0, *(len(self.view.row(who).figure) for who in party)])
        owned = max([0, *(len(self._owned(who)) for who in party)])
        lines = [rule(width, self.where)]
        lines += [self._member(who, name, figure, owned) for who in party]
        if more := len(self.party) - len(party):
            lines.append([Span(f" and {more} more", "dim")])
        if told := log_lines(self.log, width, height - len(lines) - 1):
            lines += [rule(width, "Last time", right=self.date), *told]
        return lines[:height]
