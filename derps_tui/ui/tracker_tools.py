"""The tracker's keys that lead away from the fight, or play it for the referee."""

from functools import partial
from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.menu import Offer, Reply
from derps_tui.forecast.playbooks import can_forecast
from derps_tui.ui.pages.fight_page import FightPage


def offers(page: FightPage) -> list[Offer]:
    shell, session = page.shell, page.session
    found = []
    who = session.game.turn(session.fight)
    if who or session.fight.phase in session.game.rolled_phases:
        about = "the app plays up to the next player's turn"
        found += [
            Offer("N", "NPCs", partial(_play_npcs, page), about, bar=bool(who and not who.player)),
            Offer("A", "auto", "auto", "the app plays this turn"),
        ]
    if not session.fight.over:
        found.append(
            Offer(
                "f",
                "forecast",
                partial(_forecast, page),
                "who is likely to win from here",
                bar=can_forecast(session.game),
            )
        )
    return [
        *found,
        Offer(
            "b",
            "tables",
            partial(shell.visit, "tables.Tables", session.game),
            "gear and rules, keeping your place",
        ),
        Offer(
            "x",
            "export",
            partial(shell.visit, "export.Export", session),
            "the round's report, a recap, a sheet or the rules: for Discord, or to print",
            bar=session.fight.over or session.fight.phase == "mobility",
        ),
        Offer(
            "y",
            "history",
            partial(shell.visit, "history.History", session),
            "the whole log; jump to any step",
        ),
    ]


def _forecast(page: FightPage) -> None:
    session = page.session

    def as_it_stands() -> Fight[Any]:
        session.refresh()
        return session.fight

    page.shell.visit("forecast.ForecastPage", as_it_stands, session.watched())


def _play_npcs(page: FightPage) -> Reply:
    """With no player standing, it plays out the round."""
    fight, game = page.session.fight, page.game
    if game.decided(fight):
        raise Refusal("Only one side is left standing, so there is nothing to play.")
    if (who := game.turn(fight)) and who.player:
        raise Refusal(f"It is {who.name}'s turn, and they are a player. A plays it for them.")
    return _play_on(page, fight.round + any(c.player and c.standing for c in fight.combatants))


def _play_on(page: FightPage, last_round: int) -> Reply:
    """Each turn is a step of its own, for the log and for undo."""
    session, game = page.session, page.game
    while not session.asking:
        fight, who = session.fight, game.turn(session.fight)
        for_the_app = not who.player if who else fight.phase in game.rolled_phases
        if not for_the_app or game.decided(fight) or fight.round > last_round:
            return None
        session.submit("auto")
        page.report()
        if session.fight == fight and not session.asking:
            return None
    if menu := page.question():
        for offer in menu.offers:
            offer.then = partial(_answer_and_play_on, offer.then, page, last_round)
    return menu


def _answer_and_play_on(answer: Any, page: FightPage, last_round: int) -> Reply:
    """A real die is a pause, not the end of the NPCs' turns."""
    answer()
    return _play_on(page, last_round)
