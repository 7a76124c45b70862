"""DeRP's rolls outside a fight are made in a scene with no pressure, for its log and its undo."""

import shutil
from contextlib import suppress

from derps_tui.core.errors import Refusal
from derps_tui.games import game_named
from derps_tui.games.derp.state import DerpEncounter
from derps_tui.play import opening
from derps_tui.play.session import Session
from derps_tui.storage import fights, files
from derps_tui.storage.campaign import Campaign

NAME = "Between scenes"
NOTES = (
    "t rolls, c holds a contest, p makes an appearance roll, and + adds an NPC. "
    "Esc leaves, and puts any wounds and spent traits on the sheets."
)
MOST_COMPANIONS = 11


def begin(campaign: Campaign, character: str, rollers: str) -> Session:
    # A closed terminal may have left the last one unsettled.
    if (last := opening.fight_named(campaign, NAME)) and fights.peek(last).notes == NOTES:
        wind_up(opening.resume(campaign, last))
    cast = _cast(campaign, character)
    encounter = DerpEncounter(game="derp", name=NAME, notes=NOTES, pressure=False, combatants=cast)
    return opening.start_unprepared(campaign, encounter, rollers)


def _cast(campaign: Campaign, name: str) -> list[dict[str, str]]:
    """The character who asked, then a party's worth of the living. `+` brings in any other."""
    first, others = campaign.sheets.locate(name), list[dict[str, str]]()
    for path in campaign.character_paths(game_named("derp")):
        with suppress(Refusal):
            if len(others) < MOST_COMPANIONS and path != first:
                others += [{"character": path.stem}] * (campaign.sheets.read(path).state != "dead")
    return [{"character": first.stem}, *others]


def wind_up(session: Session) -> None:
    """Settle the sheets. One in which nothing was rolled leaves no trace."""
    session.refresh()
    if not session.header.timeline.highest:
        with files.explained("delete", session.file.folder):
            shutil.rmtree(session.file.folder)
    elif not session.fight.over:
        session.submit("end winner nobody")
