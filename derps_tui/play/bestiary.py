"""Keeping a combatant: in the campaign's own bestiary, or on a sheet."""

from pathlib import Path

from msgspec import to_builtins

from derps_tui.core.fight import Combatant
from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import fold, valid_name
from derps_tui.storage import documents, files, packs
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.trash import Trash


def _sheet(campaign: Campaign, game: AnyGame, who: Combatant, name: str) -> Sheet:
    sheet: Sheet = game.joining.sheet_of(who, campaign.library(game))
    sheet.name = valid_name(name)
    return sheet


def promote(campaign: Campaign, game: AnyGame, who: Combatant, name: str) -> Path:
    return campaign.sheets.create(_sheet(campaign, game, who, name))


def save(campaign: Campaign, game: AnyGame, who: Combatant, name: str) -> Path:
    """Into an ordinary pack, in place of any creature there with that name."""
    entry = to_builtins(_sheet(campaign, game, who, name))
    del entry["game"]
    path = campaign.packs_folder / f"bestiary-{game.id}.toml"
    with files.locked(campaign.packs_folder):
        old = files.read_if_any(path)
        data = old or documents.dump({"game": game.id, "name": "Saved from fights"})
        packs.check(campaign.packs_folder, campaign.settings(), path, data)
        held = documents.value_of(documents.parse(data), "creatures") or []
        held = held if isinstance(held, list) else [held]
        others = [c for c in held if fold(str(documents.value_of(c, "name"))) != fold(name)]
        data = documents.revised(data, {"creatures": held}, {"creatures": others})
        data = documents.revised(data, {"creatures": others}, {"creatures": [*others, entry]})
        packs.check(campaign.packs_folder, campaign.settings(), path, data)
        if old:
            Trash(campaign.folder / "trash" / "packs").keep(path)
        files.write(path, data)
    return path
