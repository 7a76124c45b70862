"""Finding what is wrong with a campaign's files, without changing any."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import clean, fold, listed
from derps_tui.games import GAMES, game_named
from derps_tui.play import debts
from derps_tui.play.opening import first_moment
from derps_tui.storage import documents, fights, files, packs
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.settings import read_settings, settings_type

Problem = tuple[Path, str]


def problems(campaign: Campaign, paths: Sequence[Path] | None = None) -> tuple[int, list[Problem]]:
    """In these files, or else in the whole campaign. Also gives how many files were looked at."""
    checked, found = paths or _campaign_files(campaign), []
    with packs.only_looking():
        for path in checked:
            try:
                _check(campaign, path)
            except Refusal as error:
                found.append((path, str(error)))
        if not paths:
            found += _duplicates(campaign) + _damaged_accounts(campaign) + debts.owed(campaign)
    return len(checked), found


def _campaign_files(campaign: Campaign) -> list[Path]:
    from derps_tui.storage import table_files

    settings = [campaign.settings_path] if campaign.settings_path.exists() else []
    states = [folder / fights.STATE_FILE for folder in fights.by_recency(campaign)]
    homebrew = files.toml_files(campaign.packs_folder) + table_files.paths_in(campaign.packs_folder)
    return [*settings, *homebrew, *campaign.sheets.paths(), *campaign.encounters.paths(), *states]


def _duplicates(campaign: Campaign) -> list[Problem]:
    same: dict[tuple[str, str], list[Path]] = {}
    for path in campaign.sheets.paths():
        if (card := campaign.sheets.card(path)).table:
            same.setdefault((fold(card.name), card.text("id")), []).append(path)
    mend = "Keep one, or give the other its own name."
    return [
        (paths[0], f"{listed(clean(path.name) for path in paths)} are the same character. {mend}")
        for paths in same.values()
        if paths[1:]
    ]


def _damaged_accounts(campaign: Campaign) -> list[Problem]:
    found, mend = [], "Its sheet keeps what it has had: look that over, then delete this file."
    for account in campaign.accounts.named():
        try:
            account.check()
        except Refusal as error:
            found.append((account.records.path, f"{error} {mend}"))
    return found


def _pack_keys() -> set[str]:
    """Those that no sheet or encounter has."""
    games = list(map(game_named, GAMES))
    others = [shape for g in games for shape in (g.characters.sheet_type, g.turns.encounter_type)]
    keys = {key for game in games for key in shapes.fields_of(game.library_type.pack_type)}
    return keys.difference(*map(shapes.fields_of, [*others, settings_type()]))


@cache
def _encounter_keys() -> set[str]:
    kinds = (game_named(game).turns.encounter_type for game in GAMES)
    keys = {key for kind in kinds for key in shapes.fields_of(kind)}
    return keys.difference(shapes.fields_of(Sheet))


def _check(campaign: Campaign, path: Path) -> None:
    from derps_tui.play import random_tables
    from derps_tui.storage import table_files

    if path.suffix.lower() in table_files.SUFFIXES:
        random_tables.check(campaign, path)
        return
    if path.name == fights.STATE_FILE and path.resolve().parent.parent.name == "fights":
        if fault := fights.history_fault(campaign, path.parent):
            raise Refusal(fault)
        return
    table, folder = documents.load(path), path.absolute().parent.resolve().name
    keys = set(map(shapes.key_form, table))
    loose = folder not in ("characters", "encounters")
    if folder == "packs" or (loose and keys & _pack_keys()):
        packs.check(campaign.packs_folder, campaign.usable_settings(), path, files.read_bytes(path))
        return
    like_settings = "game" not in keys and keys & shapes.fields_of(settings_type()).keys()
    if path.name.lower() == "campaign.toml" or like_settings:
        with documents.blamed_on(path):
            settings = read_settings(table)
        for game in map(game_named, GAMES):  # each reads its own part, and names the file
            packs.build_library(game, campaign.packs_folder, settings)
        return
    with documents.blamed_on(path):
        if folder == "encounters" or keys & _encounter_keys():
            first_moment(campaign, campaign.read_encounter(table, path))
        else:
            campaign.read_sheet(table, path)
