"""The builder's live forecast, and its search for the number of foes that makes a fight even."""

from functools import partial
from typing import TYPE_CHECKING, Any

from derps_tui.core.fight import Fight
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.text import percent, whole_number
from derps_tui.forecast import wording
from derps_tui.forecast.balance import Balancer
from derps_tui.forecast.forecaster import Forecaster
from derps_tui.forecast.playbooks import can_forecast
from derps_tui.forecast.results import Forecast
from derps_tui.forecast.simulation import Work
from derps_tui.play import opening
from derps_tui.ui.layout import filled, paragraph, rule, spread, styled
from derps_tui.ui.slices import Slices

if TYPE_CHECKING:
    from derps_tui.ui.pages.builder import Builder

FIRST_FIGHTS, FIGHTS = 100, 2_000


class ForecastPanel:
    def __init__(self, builder: "Builder") -> None:
        self._builder, self._seed = builder, builder.shell.seed or 0
        self._forecasting = self._balancing = Slices(iter(()))
        self._forecasters: list[Forecaster] = []  # as it starts; then with the hidden, if any
        self._forecasts: list[Forecast] = []
        self._balancer: Balancer | None = None
        self._balanced = 0  # the entry

    def restart(self) -> None:
        """The encounter has changed."""
        self._forecasters, self._forecasts, self._balancer = [], [], None
        self._forecasting = Slices(self._forecast_afresh())
        self._builder.busy = True

    def _first_moment(self) -> Fight[Any]:
        return opening.first_moment(self._builder.campaign, self._builder.encounter)

    def _forecast_afresh(self) -> Work:
        builder, fight = self._builder, self._first_moment()
        yield
        make = partial(Forecaster, builder.game, fight, builder.campaign, self._seed)
        self._forecasters = [make()]
        yield from self._forecasters[0].work(FIRST_FIGHTS)
        if any(who.hidden for who in self._forecasters[0].fight.combatants):
            self._forecasters.append(make(with_hidden=True))
        for most in (FIRST_FIGHTS, FIGHTS):
            for forecaster in self._forecasters:
                yield from forecaster.work(most)

    def work(self) -> bool:
        """A question that has been asked comes before sharpening the forecast."""
        asked = self._balancer is not None and self._balancing.busy
        if news := (self._balancing if asked else self._forecasting).next():
            self._forecasts = [f for each in self._forecasters if (f := each.forecast())]
        self._builder.busy = asked or self._forecasting.busy
        return news

    # Keys

    def offers(self) -> list[Offer]:
        builder = self._builder
        if not builder.items or not can_forecast(builder.game):
            return []
        found = []
        if self._balancer and (balance := self._balancer.result) and balance.reached:
            count = balance.count if balance.count > 1 else None
            agree = partial(builder.assign, self._balanced, count=count, hidden=None)
            found.append(Offer("y", f"make it {balance.count}", agree, bar=True, id="agree"))
        if (entry := builder.current) is not None:
            ask, about = partial(self._ask, entry), "how many of these make it an even fight?"
            found.append(Offer("b", "balance", ask, about, bar=not found))
        return [*found, Offer("o", "odds", self._open, "the whole forecast", bar=True)]

    def _open(self) -> None:
        self._builder.shell.visit("forecast.ForecastPage", self._first_moment, [])

    def _ask(self, entry: int) -> Menu:
        """With the cursor on one of the party, it is about the foes that were added last."""
        builder = self._builder
        foes = [item for item in builder.items if builder.words(item)[1] not in ("party", "")]
        if foes and builder.encounter.combatants[entry].get("character"):
            entry = foes[-1]
        balancer = Balancer(
            builder.encounter,
            entry,
            builder.game,
            builder.campaign,
            builder.campaign.house_rules(),
            self._seed,
        )

        def search(chance: int) -> None:
            self._balancer, self._balanced = balancer, entry
            self._balancing, builder.busy = Slices(balancer.work(chance / 100)), True

        def typed(text: str) -> None:
            search(whole_number(text.strip().removesuffix("%"), "The chance", 1, 99))

        offers = [
            Offer("e", "even", partial(search, 50), "the party wins 50%"),
            Offer("f", "fair", partial(search, 75), "75%"),
            Offer("s", "safe", partial(search, 90), "90%"),
            Offer("o", "other", lambda: Menu("The party's chance, in per cent", typed=typed)),
        ]
        return Menu(f"How many of {balancer.name} make the fight...", offers)

    # Drawing

    def lines(self, width: int) -> list[Line]:
        if not self._builder.items:
            return []
        forecast, trouble = next(iter(self._forecasts), None), self._forecasting.trouble
        if forecast:
            aside = _with_the_hidden(self._forecasts[1]) if self._forecasts[1:] else []
            lines = [_headline(forecast), spread(_most_at_risk(forecast), aside, width)]
        else:
            lines = paragraph(trouble or "Playing it out...", width, "dim")
        lines = [
            rule(width, "Forecast", right=wording.basis(forecast) if forecast else ""),
            *filled(lines, 2),
        ]
        if not can_forecast(self._builder.game):
            return lines
        return [*(styled(line, click=self._open) for line in lines), *self._answer(width)]

    def _answer(self, width: int) -> list[Line]:
        if not (balancer := self._balancer):
            return []
        if balancer.result:
            return paragraph(wording.balance_words(balancer.result), width, "bold")
        trying = f"Trying {balancer.name} x{balancer.trying}..."
        trying += f" {balancer.too_few} would be too few." * bool(balancer.too_few)
        return paragraph(self._balancing.trouble or trying, width, "warning")


def _headline(forecast: Forecast) -> Line:
    word, role = wording.danger(forecast)
    line = [Span(f" {word.upper()} ", f"{role} bold")]
    for side, _, chance in wording.outcomes(forecast):
        line += [Span(f"  {side} "), Span(chance, "bold")]
    return [*line, Span(f"  {wording.usual_length(forecast)}", "dim")]


def _most_at_risk(forecast: Forecast) -> Line:
    if not (risk := wording.most_at_risk(forecast)) or not risk.falls:
        return []
    odds = f"falls {percent(risk.falls)}, dies {percent(risk.dies)}"
    return [Span(" Most at risk: ", "dim"), Span(f"{risk.name} {odds}")]


def _with_the_hidden(forecast: Forecast) -> Line:
    word, role = wording.danger(forecast)
    chance = percent(forecast.wins[forecast.home])
    return [Span("  With the hidden: ", "dim"), Span(f"{word.upper()} {chance} ", f"{role} bold")]
