"""Every character in the campaign at a glance."""

from collections.abc import Iterator
from pathlib import Path

from derps_tui.core.documents import Document, Section
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import clean, counted, fold
from derps_tui.games import game_named
from derps_tui.storage.campaign import Campaign


def sheets(campaign: Campaign, faults: list[str]) -> Iterator[tuple[Path, Sheet]]:
    for path in campaign.sheets.paths():
        try:
            yield path, campaign.sheets.current(path)
        except Refusal:
            faults.append(clean(path.name))


def roster(campaign: Campaign) -> Document:
    living, dead, faults = [], [], list[str]()
    for _, sheet in sorted(sheets(campaign, faults), key=lambda pair: fold(pair[1].name)):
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
