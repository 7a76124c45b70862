"""Rolls outside a fight are made in a scene with no turns, for its log and its undo."""

import shutil
from contextlib import suppress

from derps_tui.core.actions import act
from derps_tui.core.errors import Refusal
from derps_tui.core.fiat import NOBODY
from derps_tui.core.game import AnyGame
from derps_tui.play import opening
from derps_tui.play.session import Session
from derps_tui.storage import fights, files
from derps_tui.storage.campaign import Campaign

NAME = "Between scenes"
MOST_COMPANIONS = 11


def begin(campaign: Campaign, game: AnyGame, character: str, rollers: str) -> Session:
    cast, keys = _cast(campaign, game, character), game.turns.interlude or {}
    encounter = game.turns.encounter_type(game=game.id, name=NAME, combatants=cast, **keys)
    # A closed terminal may have left the last one open.
    if (last := opening.fight_named(campaign, NAME)) and fights.peek(last).notes == encounter.notes:
        wind_up(opening.resume(campaign, last))
    return opening.start_unprepared(campaign, encounter, rollers)


def _cast(campaign: Campaign, game: AnyGame, name: str) -> list[dict[str, str]]:
    """The character who asked, then a party's worth of the living. `+` brings in any other."""
    first, others = campaign.sheets.locate(name), list[dict[str, str]]()
    for path in campaign.character_paths(game):
        with suppress(Refusal):
            if len(others) < MOST_COMPANIONS and path != first:
                others += [{"character": path.stem}] * (campaign.sheets.read(path).state != "dead")
    return [{"character": first.stem, "state": campaign.sheets.as_owed(first).state}, *others]


def wind_up(session: Session) -> None:
    """Settle the sheets. One in which nothing was rolled leaves no trace."""
    session.refresh()
    if not session.header.timeline.highest:
        with files.explained("delete", session.file.folder):
            shutil.rmtree(session.file.folder)
    elif not session.fight.over:
        session.submit(act("end", side=NOBODY))
