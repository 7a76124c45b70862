"""The whole forecast, for an encounter or from the middle of a fight. It sharpens as it runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from derps_tui.core.fight import Fight
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Offer
from derps_tui.core.text import percent
from derps_tui.forecast import wording
from derps_tui.forecast.forecaster import Forecaster
from derps_tui.forecast.results import Forecast
from derps_tui.forecast.simulation import Work
from derps_tui.games import game_named
from derps_tui.ui.cursor import Cursor
from derps_tui.ui.layout import beside, cells, pad, paragraph, rule
from derps_tui.ui.page import Page
from derps_tui.ui.roster import role_of_side
from derps_tui.ui.shell import Shell
from derps_tui.ui.slices import Slices

MOST_SIDES = 6


class ForecastPage(Page):
    def __init__(self, shell: Shell, source: Callable[[], Fight[Any]], watched: list[Path]) -> None:
        super().__init__(shell)
        self._source, self._watched = source, watched
        self._cursor, self._with_hidden = Cursor(), False
        self._start(source())

    def _start(self, fight: Fight[Any]) -> None:
        self._fight = fight
        self.title = f"Forecast: {fight.name}" + f", from round {fight.round}" * (fight.round > 1)
        self._forecaster: Forecaster | None = None
        self._forecast: Forecast | None = None
        self._run(self._afresh())

    def _run(self, work: Work) -> None:
        self._slices, self.busy = Slices(work), True

    def _afresh(self) -> Work:
        game, shell = game_named(self._fight.game), self.shell
        self._forecaster = Forecaster(
            game, self._fight, shell.campaign, shell.seed or 0, with_hidden=self._with_hidden
        )
        yield from self._forecaster.work()

    def work(self) -> bool:
        if news := self._slices.next():
            self._forecast = self._forecaster.forecast() if self._forecaster else None
        self.busy = self._slices.busy
        return news

    def watched(self) -> list[Path]:
        return self._watched

    def reload(self) -> None:
        if (fight := self._source()) != self._fight:
            self._start(fight)

    # Keys

    def offers(self) -> list[Offer]:
        found = [Offer("escape", "back", self.shell.back, bar=True)]
        if any(who.hidden for who in self._fight.combatants):
            label = "without the hidden" if self._with_hidden else "with the hidden"
            found.append(Offer("h", label, self._toggle_hidden, bar=True, id="count the hidden"))
        if self._forecaster and self._forecaster.fights and not self.busy:
            more = self._forecaster.up_to(self._forecaster.fights + self._forecaster.affordable)
            found.append(Offer("m", "more fights", lambda: self._run(more), bar=True))
        return found

    def _toggle_hidden(self) -> None:
        self._with_hidden = not self._with_hidden
        self._start(self._fight)

    def key(self, key: str) -> bool:
        return self._cursor.key(key, len(self._fight.combatants))

    # Drawing

    def header(self) -> tuple[Line, Line]:
        basis = wording.basis(self._forecast) if self._forecast else ""
        return [Span(f" {self.title}", "title")], [Span(f"  {basis}{'...' * self.busy} ", "dim")]

    def status(self, width: int) -> list[Line]:
        if not self._forecast or self.shell.size[1] < 20:
            return []
        return [rule(width), *paragraph(f"Tactics assumed: {self._forecast.tactics}", width, "dim")]

    def body(self, width: int, height: int) -> list[Line]:
        if not (forecast := self._forecast):
            return [[], *paragraph(self._slices.trouble or "Playing it out...", width, indent=2)]
        word, role = wording.danger(forecast)
        top = [
            [Span(f" {word.upper()}", f"{role} bold"), Span(f" for {forecast.home}")],
            *_chances(forecast, width),
            rule(width),
        ]
        room = max(2, height - len(top))
        left = min(width // 2 + 2, 56) if width >= 60 else width
        risks = self._risks(forecast, left, room)
        if left == width:
            return [*top, *risks]
        return [*top, *beside(risks, _lengths(forecast, width - left - 1, room), left, room)]

    def _risks(self, forecast: Forecast, width: int, height: int) -> list[Line]:
        risks = sorted(forecast.combatants, key=lambda risk: risk.side != forecast.home)
        name, room = width - 23, height - 1 - (len(risks) >= height)
        self._cursor.move(self._cursor.at, len(risks) - room + 1)
        lines = [[Span(f" {pad('Who', name)} {pad('Side', 8)} Falls  Dies", "dim")]]
        for risk in risks[self._cursor.at : self._cursor.at + room]:
            lines.append(
                [
                    Span(f" {pad(risk.name, name)} {pad(risk.side, 8)}", role_of_side(risk.side)),
                    Span(f"{percent(risk.falls):>6}{percent(risk.dies):>6}"),
                ]
            )
        if (below := len(risks) - self._cursor.at - room) > 0:
            lines.append([Span(f" ↓ {below} more", "key", lambda: self.key("pagedown"))])
        return lines


def _chances(forecast: Forecast, width: int) -> list[Line]:
    outcomes = wording.outcomes(forecast)
    if len(outcomes) > MOST_SIDES:
        outcomes[1:] = sorted(outcomes[1:], key=lambda each: -each[1])[: MOST_SIDES - 1]
    name = min(max(cells(side) for side, _, _ in outcomes), width // 4)
    length = width - name - 17
    return [
        [
            Span(f" {pad(side, name)}  {pad(words, 13)}", "bold"),
            Span("█" * round(length * chance), role_of_side(side)),
            Span("·" * (length - round(length * chance)), "dim"),
        ]
        for side, chance, words in outcomes
    ]


def _lengths(forecast: Forecast, width: int, height: int) -> list[Line]:
    bars = wording.length_bars(forecast, height - 1)
    label = max((len(span) for span, _ in bars), default=0)
    scale = (width - label - 9) / max((chance for _, chance in bars), default=1)
    return [
        [Span(f" Length: {wording.usual_length(forecast)}", "dim")],
        *(
            [Span(f" {span:>{label}} {percent(p):>5} "), Span("■" * round(p * scale), "key")]
            for span, p in bars
        ),
    ]
