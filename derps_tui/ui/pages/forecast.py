"""Forecasts, which sharpen as they run: a whole page, and the panel under the builder."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from derps_tui.controls.people import role_of_side
from derps_tui.core.fight import Fight
from derps_tui.core.text import percent, whole_number
from derps_tui.forecast import wording
from derps_tui.forecast.balance import Balancer
from derps_tui.forecast.forecaster import Forecaster
from derps_tui.forecast.playbooks import can_forecast
from derps_tui.forecast.results import Forecast
from derps_tui.forecast.rooms import awaiting, in_room
from derps_tui.forecast.simulation import Work
from derps_tui.games import game_named
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import advice, beside, cells, filled, pad, paragraph, rule, spread, styled
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.page import Page, Slices
from derps_tui.kit.spans import Line, Span
from derps_tui.play import opening
from derps_tui.ui.shell import AppShell

if TYPE_CHECKING:
    from derps_tui.ui.pages.builder import Builder

MOST_SIDES = 6
FIRST_FIGHTS, FIGHTS = 100, 2_000
Source = Callable[[], Fight[Any]]


class ForecastPage(Page):
    shell: AppShell

    def __init__(self, shell: AppShell, source: Source, watched: list[Path]) -> None:
        super().__init__(shell)
        self._source, self._watched, self._cursor = source, watched, Cursor()
        self._whole = source()
        self._game = game_named(self._whole.game)
        self._enter(next(iter(awaiting(self._game, self._whole)), ""))

    def _enter(self, room: str, with_hidden: bool = False) -> None:
        """With no room, the fight as it stands."""
        fight = in_room(self._game, self._whole, self.shell.campaign, room) if room else self._whole
        self._room = room
        self._play(fight, with_hidden)

    def _rooms(self, names: Sequence[str]) -> Menu:
        offers = [Offer("", name, partial(self._enter, name)) for name in names]
        if not awaiting(self._game, self._whole):
            offers.append(Offer("", "as things stand", partial(self._enter, "")))
        return Menu("The fight in which room?", offers)

    def _play(self, fight: Fight[Any], with_hidden: bool) -> None:
        self._fight, self._with_hidden = fight, with_hidden
        self.title = f"Forecast: {fight.name}" + f", from round {fight.round}" * (fight.round > 1)
        self._forecaster: Forecaster | None = None
        self._forecast: Forecast | None = None
        self.start(self._afresh())

    def work(self) -> bool:
        if news := super().work():
            self._forecast = self._forecaster.forecast() if self._forecaster else None
        return news

    def _afresh(self) -> Work:
        game, shell = game_named(self._fight.game), self.shell
        make = partial(Forecaster, game, self._fight, shell.campaign, shell.seed or 0)
        self._forecaster = make(with_hidden=self._with_hidden)
        yield from self._forecaster.work()

    def watched(self) -> list[Path]:
        return self._watched

    def reload(self) -> None:
        if (fight := self._source()) != self._whole:
            self._whole = fight
            self._enter(self._room, self._with_hidden)

    # Keys

    def offers(self) -> list[Offer]:
        found = [Offer("escape", "back", self.shell.back, bar=True)]
        if self._game.tactics and (rooms := self._game.tactics.rooms(self._whole)):
            found.append(Offer("r", "room", partial(self._rooms, rooms), bar=True))
        if any(who.hidden and not who.shut_away for who in self._fight.combatants):
            label = "without the hidden" if self._with_hidden else "with the hidden"
            switch = partial(self._play, self._fight, not self._with_hidden)
            found.append(Offer("h", label, switch, bar=True, id="count the hidden"))
        if self._forecaster and self._forecaster.fights and not self.busy:
            more = self._forecaster.up_to(2 * self._forecaster.fights)
            found.append(Offer("m", "more fights", lambda: self.start(more), bar=True))
        return found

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
            return advice(self.slices.trouble or "Playing it out...", width)
        word, role = wording.danger(forecast)
        verdict = [Span(f" {word.upper()}", f"{role} bold"), Span(f" for {forecast.home}")]
        catch = wording.catch(forecast)
        beside_it = cells(f" {word} for {forecast.home}. {catch}") <= width
        verdict += [Span(f". {catch}")] if catch and beside_it else []
        below = [] if beside_it or not catch else paragraph(catch, width)
        top = [verdict, *below, *_chances(forecast, width), rule(width)]
        room = max(2, height - len(top))
        left = min(width // 2 + 2, 56) if width >= 60 else width
        risks = self._risks(forecast, left, room)
        if left == width:
            return [*top, *risks]
        return [*top, *beside(risks, _lengths(forecast, width - left - 1, room), left, room)]

    def _risks(self, forecast: Forecast, width: int, height: int) -> list[Line]:
        risks = sorted(forecast.combatants, key=lambda risk: risk.side != forecast.home)
        name, room = width - 23, height - 1 - (len(risks) >= height)
        lines = [[Span(f" {pad('Who', name)} {pad('Side', 8)} Falls  Dies", "dim")]]
        for risk in risks[self._cursor.scroll(len(risks), room)]:
            who = Span(f" {pad(risk.name, name)} {pad(risk.side, 8)}", role_of_side(risk.side))
            lines.append([who, Span(f"{percent(risk.falls):>6}{percent(risk.dies):>6}")])
        if (below := len(risks) - self._cursor.at - room) > 0:
            lines.append([Span(f" ↓ {below} more", "key", lambda: self.key("pagedown"))])
        return lines


def _chances(forecast: Forecast, width: int) -> list[Line]:
    outcomes = wording.outcomes(forecast)
    if len(outcomes) > MOST_SIDES:
        outcomes[1:] = sorted(outcomes[1:], key=lambda each: -each[1])[: MOST_SIDES - 1]
    name = min(max(cells(side) for side, _, _ in outcomes), width // 4)
    length, lines = width - name - 17, []
    for side, chance, words in outcomes:
        label = Span(f" {pad(side, name)}  {pad(words, 13)}", "bold")
        bar = Span("█" * round(length * chance), role_of_side(side))
        lines.append([label, bar, Span("·" * (length - len(bar.text)), "dim")])
    return lines


def _lengths(forecast: Forecast, width: int, height: int) -> list[Line]:
    bars = wording.length_bars(forecast, height - 1)
    label = max((len(span) for span, _ in bars), default=0)
    scale = (width - label - 9) / max((chance for _, chance in bars), default=1)
    lines = [[Span(f" Length: {wording.usual_length(forecast)}", "dim")]]
    for span, chance in bars:
        bar = Span("■" * round(chance * scale), "key")
        lines.append([Span(f" {span:>{label}} {percent(chance):>5} "), bar])
    return lines


class ForecastPanel:
    """The builder's live forecast, and its search for the number of foes that is an even fight."""

    def __init__(self, builder: "Builder", seed: int) -> None:
        self._builder, self._seed = builder, seed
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
        self._builder.shell.visit(ForecastPage, self._first_moment, [])

    def _ask(self, entry: int) -> Menu:
        """With the cursor on one of the party, it is about the foes that were added last."""
        builder = self._builder
        foes = [item for item in builder.items if builder.words(item)[1] not in ("party", "")]
        if foes and builder.encounter.combatants[entry].get("character"):
            entry = foes[-1]
        campaign, game = builder.campaign, builder.game
        rules = campaign.house_rules()
        balancer = Balancer(builder.encounter, entry, game, campaign, rules, self._seed)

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
        basis = wording.basis(forecast) if forecast else ""
        lines = [rule(width, "Forecast", right=basis), *filled(lines, 2)]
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
    if catch := wording.catch(forecast):
        return [Span(f" {catch}")]
    if not (risk := wording.most_at_risk(forecast)) or not risk.falls:
        return []
    odds = f"falls {percent(risk.falls)}, dies {percent(risk.dies)}"
    return [Span(" Most at risk: ", "dim"), Span(f"{risk.name} {odds}")]


def _with_the_hidden(forecast: Forecast) -> Line:
    word, role = wording.danger(forecast)
    chance = percent(forecast.wins[forecast.home])
    return [Span("  With the hidden: ", "dim"), Span(f"{word.upper()} {chance} ", f"{role} bold")]
