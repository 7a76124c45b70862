"""Rests given from outside a scene. Lost Strength and spent Levels are kept only in the scene."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from operator import call
from pathlib import Path
from random import Random

from derps_tui.core import commands
from derps_tui.core.actions import Action
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.questions import Answers
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import clean, listed
from derps_tui.games import game_named
from derps_tui.play import opening, roster, sources
from derps_tui.play.session import Session
from derps_tui.storage import fights
from derps_tui.storage.campaign import Campaign

REST = Action("rest")


def _weary(session: Session) -> list[Combatant]:
    """Those of the party for whom a rest would do something. In a battle there is none."""
    fight, row = session.fight, session.game.showing.row
    if not (fight.free and any(who.state != "dead" for who in fight.party())):
        return []
    after = fight.copy()
    commands.run(session.scene_of(after, Answers(sources.LineDice([], Random()))), REST)
    rested = {who.id: (who.state, row(after, who)) for who in after.party()}
    return [who for who in fight.party() if rested.get(who.id) != (who.state, row(fight, who))]


def _rest_in(campaign: Campaign, folder: Path | None) -> list[str]:
    """Gives whoever has recovered. It is a step there, like any other."""
    if not (folder and (weary := _weary(session := opening.resume(campaign, folder)))):
        return []
    session.submit(REST)
    return [who.name for who in weary]


def rest_alone(campaign: Campaign, sheet: Sheet) -> list[str]:
    return _rest_in(campaign, fights.latest(campaign, f"solo~{sheet.id}")) if sheet.id else []


def is_weary_in_adventure(campaign: Campaign, sheet: Sheet) -> bool:
    folder = opening.adventure_folder(campaign) if sheet.id else None
    weary = _weary(opening.resume(campaign, folder)) if folder else []
    return any(who.sheet_id == sheet.id for who in weary)


def rest_everyone(
    campaign: Campaign, doing: Callable[[Callable[[], object]], object] = call
) -> tuple[list[str], list[str]]:
    """Who has recovered, and which files were at fault. `doing` makes each change to a sheet."""
    rested, faults = [], list[str]()
    for path, sheet in roster.sheets(campaign, faults):
        rest = game_named(sheet.game).characters.rest
        try:
            rest(trial := deepcopy(sheet))
        except Refusal:  # the dead, and those whom their game gives nothing to recover
            continue
        try:
            if trial != sheet:
                doing(partial(campaign.sheets.update, path, rest))
                rested.append(sheet.name)
            rested += rest_alone(campaign, sheet)
        except Refusal:
            faults.append(clean(path.name))
    try:
        rested += _rest_in(campaign, opening.adventure_folder(campaign))
    except Refusal:
        faults.append("the adventure")
    return list(dict.fromkeys(rested)), faults


def in_words(rested: list[str], faults: list[str]) -> str:
    done = f"Rested: {listed(rested, most=12)}." if rested else "Nobody needs a rest."
    return done + f" Not rested, for a fault: {listed(faults)}." * bool(faults)
