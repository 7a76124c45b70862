"""Finding what is wrong with a campaign's files, without changing any."""

from pathlib import Path

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Settings
from derps_tui.play.opening import first_moment
from derps_tui.storage import documents, fights, files
from derps_tui.storage.campaign import Campaign, read_settings


def campaign_files(campaign: Campaign) -> list[Path]:
    settings = [campaign.settings_path] if campaign.settings_path.exists() else []
    states = [folder / fights.STATE_FILE for folder in fights.by_recency(campaign)]
    packs = files.toml_files(campaign.packs_folder)
    return [*settings, *packs, *campaign.sheets.paths(), *campaign.encounters.paths(), *states]


def problem_with(campaign: Campaign, path: Path) -> str | None:
    try:
        _check(campaign, path)
    except Refusal as error:
        return str(error)
    return None


def _check(campaign: Campaign, path: Path) -> None:
    if path.name == fights.STATE_FILE and path.resolve().parent.parent.name == "fights":
        fights.peek(path.parent)
        return
    table, folder = documents.load(path), path.resolve().parent.name
    keys = set(map(shapes.key_form, table))
    with documents.blamed_on(path):
        if path.name.lower() == "campaign.toml" or (
            "game" not in keys and keys & shapes.fields_of(Settings).keys()
        ):
            read_settings(table)
        elif folder == "encounters" or keys & {"combatants", "map", "stages"}:
            first_moment(campaign, campaign.read_encounter(table, path))
        else:
            campaign.read_sheet(table, path)
