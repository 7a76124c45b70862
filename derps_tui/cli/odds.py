"""`derps odds`: who is likely to win an encounter, or how many foes would make it even."""

import os
import random
import sys
from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from time import monotonic
from typing import Any

from msgspec import structs

from derps_tui.cli.context import campaign_of, result
from derps_tui.core.encounters import read_entry
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.library import Table
from derps_tui.core.text import find, listed, percent, whole_number
from derps_tui.export.text import table_text
from derps_tui.forecast import cores, wording
from derps_tui.forecast.balance import Balancer
from derps_tui.forecast.forecaster import Forecaster
from derps_tui.forecast.results import Forecast
from derps_tui.forecast.rooms import awaiting, in_room
from derps_tui.games import game_named
from derps_tui.play import opening
from derps_tui.storage import fights
from derps_tui.storage.campaign import Campaign

MOST_FIGHTS = 10_000_000
QUIET_S = 1.0  # a shorter run shows no progress
BARS, BAR_WIDTH = 12, 30


def odds(arguments: Namespace) -> None:
    campaign = campaign_of(arguments)
    seed = random.getrandbits(32) if arguments.seed is None else arguments.seed
    if arguments.balance is not None:
        _balance(arguments, campaign, seed)
        return
    if arguments.chance is not None:
        raise Refusal("--chance goes with --balance NAME.")
    if arguments.fights is not None:
        whole_number(str(arguments.fights), "--fights", 1, MOST_FIGHTS)
    name = arguments.encounter
    fight = _as_it_stands(campaign, name) if arguments.now else _at_the_start(campaign, name)
    if arguments.room is not None:
        fight = in_room(game_named(fight.game), fight, campaign, arguments.room)
    elif rooms := awaiting(game_named(fight.game), fight):
        raise Refusal(f"No foe is in sight. Say which room with --room: {listed(rooms)}.")
    forecaster = Forecaster(
        game_named(fight.game), fight, campaign, seed, arguments.simulate, arguments.hidden
    )
    _show_progress("Playing the first fight" for _ in forecaster.begin())
    if not forecaster.exact:
        counts = cores.simulate(forecaster, arguments.fights, os.cpu_count() or 1)
        of = f" of {arguments.fights:,}" if arguments.fights else ""
        _show_progress(f"{done:,}{of} fights" for done in counts)
    forecast = forecaster.forecast()
    assert forecast
    title = fight.name + (f", from round {fight.round}" if arguments.now else "")
    result(arguments, forecast, _report(title, forecast))


def _at_the_start(campaign: Campaign, name: str) -> Fight[Any]:
    return opening.first_moment_of(campaign, campaign.encounters.locate(name))


def _as_it_stands(campaign: Campaign, name: str) -> Fight[Any]:
    try:
        folder = fights.latest(campaign, fights.series(campaign, campaign.encounters.locate(name)))
    except Refusal:
        if not (folder := opening.fight_named(campaign, name)):
            raise
    if not folder:
        raise Refusal(f"{name} has not been started, so leave out --now.")
    return opening.resume(campaign, folder).fight


def _balance(arguments: Namespace, campaign: Campaign, seed: int) -> None:
    for option in ("now", "fights", "simulate", "hidden", "room"):
        if (value := getattr(arguments, option)) is not None and value is not False:
            raise Refusal(f"--balance does not go with --{option}.")
    chance = 50 if arguments.chance is None else arguments.chance
    wanted = whole_number(str(chance), "--chance", 1, 99) / 100
    _at_the_start(campaign, arguments.encounter)  # names the file and the entry of any fault
    encounter = campaign.encounters.read(campaign.encounters.locate(arguments.encounter))
    game = game_named(encounter.game)
    creatures = [{"from": each.name} for each in campaign.library(game).creatures]
    entries = dict[str, dict[str, Any]]()
    for entry in [*encounter.combatants, *creatures]:
        entries.setdefault(read_entry(entry, game, campaign)[1].name, entry)
    entry = entries[find(arguments.balance, entries, "combatant")]
    if entry not in encounter.combatants:
        encounter = structs.replace(encounter, combatants=[*encounter.combatants, entry])
    place = encounter.combatants.index(entry)
    play = partial(cores.simulate, cores=os.cpu_count() or 1)
    balancer = Balancer(encounter, place, game, campaign, campaign.house_rules(), seed, play)
    _show_progress(f"Trying {balancer.trying}" for _ in balancer.work(wanted))
    assert balancer.result
    result(arguments, balancer.result, wording.balance_words(balancer.result))


def _show_progress(work: Iterable[str]) -> None:
    """Do the work. A terminal has one line kept up to date; a log gets a line now and then."""
    terminal, due, shown = sys.stderr.isatty(), monotonic() + QUIET_S, ""
    try:
        for state in work:
            if monotonic() >= due:
                due, shown = monotonic() + (0.2 if terminal else 5), state.ljust(len(shown))
                print(shown, end="\r" if terminal else "\n", file=sys.stderr, flush=True)
    finally:
        if terminal and shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)


def _report(title: str, forecast: Forecast) -> str:
    word, _ = wording.danger(forecast)
    heading = f"{title}: {word} for {forecast.home} ({wording.basis(forecast)})"
    wins = [f"{side}: {chance}" for side, _, chance in wording.outcomes(forecast)]
    risks = [(r.name, r.side, percent(r.falls), percent(r.dies)) for r in forecast.combatants]
    bars = wording.length_bars(forecast, BARS)
    tallest = max((chance for _, chance in bars), default=1)
    chart = [(span, percent(p), "#" * round(BAR_WIDTH * p / tallest)) for span, p in bars]
    parts = [
        "\n".join([heading, *filter(None, [wording.catch(forecast)]), *wins]),
        table_text(Table("Risks", ("Who", "Side", "Falls", "Dies"), risks)),
    ]
    if chart:
        length = f"Length: {wording.usual_length(forecast)}"
        parts.append(table_text(Table(length, ("Rounds", "Chance", ""), chart)))
    return "\n\n".join([*parts, f"Tactics assumed: {forecast.tactics}"])
