"""What the list of encounters and the builder both show: entries in words, and the fight keys."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from derps_tui.core.encounters import entry_label, read_entry
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.menu import Offer
from derps_tui.play import opening
from derps_tui.storage import fights
from derps_tui.storage.campaign import Campaign
from derps_tui.ui.shell import Shell

Entry = dict[str, Any]


def entry_words(entry: Entry, game: AnyGame, campaign: Campaign) -> tuple[str, str, str]:
    """Its name, its side and the rest; or, with no side, what is wrong with it."""
    try:
        placement, sheet = read_entry(entry, game, campaign)
    except Refusal as error:
        return entry_label(entry) or "?", "", str(error)
    words = ["hidden"] * placement.hidden + ["real dice"] * placement.real_dice
    words += [sheet.state] * (sheet.state != "up") + [f"at {placement.at}"] * bool(placement.at)
    name = sheet.name + f" x{placement.count}" * (placement.count > 1)
    return name, placement.on_side, ", ".join([*words, game.summary(sheet, campaign.library(game))])


def fight_offers(shell: Shell, path: Path, key: str) -> list[Offer]:
    def start(restart: bool) -> None:
        shell.track(
            opening.open_encounter(shell.campaign, path, restart, shell.preferences.real_dice)
        )

    running = False
    with suppress(Refusal):
        folder = fights.latest(shell.campaign, fights.series(shell.campaign, path))
        running = bool(folder and not fights.peek(folder).over)
    if not running:
        return [Offer(key, "fight", partial(start, True), "start the fight", bar=True)]
    return [
        Offer(key, "resume", partial(start, False), "its fight is under way", bar=True),
        Offer("R", "restart", partial(start, True), "start another, keeping the old", bar=True),
    ]
