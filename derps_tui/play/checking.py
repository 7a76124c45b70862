"""Finding what is wrong with a campaign's files, without changing any."""

from contextlib import suppress
from pathlib import Path

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Settings
from derps_tui.games import GAMES, game_named
from derps_tui.play.opening import first_moment
from derps_tui.storage import documents, fights, files, packs
from derps_tui.storage.campaign import Campaign, read_settings

_PACK_KEYS = {"creatures", "ancestries", "rules", "hands", "not_at_start"}


def campaign_files(campaign: Campaign) -> list[Path]:
    settings = [campaign.settings_path] if campaign.settings_path.exists() else []
    states = [folder / fights.STATE_FILE for folder in fights.by_recency(campaign)]
    homebrew = files.toml_files(campaign.packs_folder)
    return [*settings, *homebrew, *campaign.sheets.paths(), *campaign.encounters.paths(), *states]


def problem_with(campaign: Campaign, path: Path) -> str | None:
    try:
        with packs.only_looking():
            _check(campaign, path)
    except Refusal as error:
        return str(error)
    return None


def _settings(campaign: Campaign) -> Settings:
    """A fault in campaign.toml is not a pack's."""
    with suppress(Refusal):
        return campaign.settings()
    return Settings()


def check_packs(campaign: Campaign) -> None:
    """Refuse with the first broken pack's fault, for the screens to show."""
    if found := list(packs.faults(campaign.packs_folder, _settings(campaign)).values()):
        others = f" `derps check` lists {len(found) - 1} more." * (len(found) > 1)
        raise Refusal(f"A pack is left out until it is mended. {found[0]}{others}")


def _check(campaign: Campaign, path: Path) -> None:
    if path.name == fights.STATE_FILE and path.resolve().parent.parent.name == "fights":
        fights.peek(path.parent, combatants=None)
        return
    table, folder = documents.load(path), path.absolute().parent.resolve().name
    keys = set(map(shapes.key_form, table))
    if folder == "packs" or (folder not in ("characters", "encounters") and keys & _PACK_KEYS):
        packs.check(campaign.packs_folder, _settings(campaign), path, files.read_bytes(path))
        return
    if path.name.lower() == "campaign.toml" or (
        "game" not in keys and keys & shapes.fields_of(Settings).keys()
    ):
        with documents.blamed_on(path):
            settings = read_settings(table)
        for game in map(game_named, GAMES):  # each reads its own part, and names the file
            packs.build_library(game, campaign.packs_folder, settings)
        return
    with documents.blamed_on(path):
        if folder == "encounters" or keys & {"combatants", "map", "stages"}:
            first_moment(campaign, campaign.read_encounter(table, path))
        else:
            campaign.read_sheet(table, path)
