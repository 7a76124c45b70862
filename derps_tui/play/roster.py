"""Every character in the campaign at a glance, and resting them all."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from operator import call
from pathlib import Path

from derps_tui.core.documents import Document, Section
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import clean, counted, fold, listed
from derps_tui.games import game_named
from derps_tui.storage.campaign import Campaign


def _sheets(campaign: Campaign, faults: list[str]) -> Iterator[tuple[Path, Sheet]]:
    for path in campaign.sheets.paths():
        try:
            yield path, campaign.sheets.current(path)
        except Refusal:
            faults.append(clean(path.name))


def roster(campaign: Campaign) -> Document:
    living, dead, faults = [], [], list[str]()
    for _, sheet in sorted(_sheets(campaign, faults), key=lambda pair: fold(pair[1].name)):
        game = game_named(sheet.game)
        name = sheet.name + f" ({sheet.handle})" * bool(sheet.handle)
        summary = game.characters.summary(sheet, campaign.library(game))
        if sheet.state == "dead":
            dead.append(("", name))
        else:
            living.append((name, summary + f", {sheet.state}" * (sheet.state != "up")))
    unread = [("", name) for name in faults]
    sections = [
        Section("", living),
        Section("The dead", dead),
        Section("Could not be read", unread),
    ]
    return Document("Roster", counted(len(living), "character"), [s for s in sections if s.facts])


def rest_everyone(
    campaign: Campaign, doing: Callable[[Callable[[], object]], object] = call
) -> tuple[list[str], list[str]]:
    """Who has recovered, and which files were at fault. `doing` makes each change."""
    rested, faults = [], list[str]()
    for path, sheet in _sheets(campaign, faults):
        rest = game_named(sheet.game).characters.rest
        try:
            rest(trial := deepcopy(sheet))
        except Refusal:  # the dead, and those whom their game gives nothing to recover
            continue
        try:
            if trial != sheet:
                doing(partial(campaign.sheets.update, path, rest))
                rested.append(sheet.name)
        except Refusal:
            faults.append(clean(path.name))
    return rested, faults


def rest_in_words(rested: list[str], faults: list[str]) -> str:
    done = f"Rested: {listed(rested, most=12)}." if rested else "Nobody needs a rest."
    return done + f" Not rested, for a fault: {listed(faults)}." * bool(faults)
