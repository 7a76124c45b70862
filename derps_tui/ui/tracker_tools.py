"""The tracker's keys that lead away from the fight, or play it for the referee."""

from functools import partial
from typing import Any

from derps_tui.core.fight import Fight
from derps_tui.core.menu import Offer
from derps_tui.ui.pages.fight_page import FightPage

MOST_AUTO_TURNS = 2000


def offers(page: FightPage) -> list[Offer]:
    shell, session = page.shell, page.session
    found = []
    if session.game.turn(session.fight):
        found += [
            Offer("A", "auto", "auto", "the app plays this turn"),
            Offer(
                "N", "NPCs", partial(play_npcs, page), "the app plays up to the next player's turn"
            ),
        ]
    if not session.fight.over:
        found.append(
            Offer("f", "forecast", partial(_forecast, page), "who is likely to win from here")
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


def play_npcs(page: FightPage) -> None:
    """Each turn is a step of its own, for the log and for undo. With no players, one round."""
    session, game = page.session, page.game
    last_round = session.fight.round + any(
        c.player and c.standing for c in session.fight.combatants
    )
    if (first := game.turn(session.fight)) and first.player:
        page.shell.warn(f"It is {first.name}'s turn, and they are a player. A plays it for them.")
    for _ in range(MOST_AUTO_TURNS):
        fight, who = session.fight, game.turn(session.fight)
        if (
            not who
            or who.player
            or session.asking
            or game.decided(fight)
            or fight.round > last_round
        ):
            break
        session.submit("auto")
        page.report()
