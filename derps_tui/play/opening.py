"""Starting fights, and finding them again."""

from pathlib import Path
from typing import Any

from derps_tui.core.encounters import muster
from derps_tui.core.errors import Refusal
from derps_tui.core.fiat import real_dice
from derps_tui.core.fight import Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Encounter
from derps_tui.core.text import fold
from derps_tui.games import game_named
from derps_tui.play import debts
from derps_tui.play.session import Session
from derps_tui.play.sheet_link import enrol_sheets
from derps_tui.play.sources import app_dice
from derps_tui.storage import documents, fights, files
from derps_tui.storage.campaign import Campaign


def first_moment(campaign: Campaign, encounter: Encounter, rollers: str = "nobody") -> Fight[Any]:
    game = game_named(encounter.game)
    scene = muster(encounter, game, campaign, campaign.house_rules(), app_dice(0))
    if rollers != "nobody":
        real_dice(scene, None, rollers)
    fight: Fight[Any] = scene.fight
    return fight


def first_moment_of(campaign: Campaign, path: Path, rollers: str = "nobody") -> Fight[Any]:
    """From an encounter's file, which any refusal names."""
    encounter = campaign.encounters.read(path)
    campaign.settings()  # so that a fault there is not blamed on the encounter
    with documents.blamed_on(path):
        return first_moment(campaign, encounter, rollers)


def bare_scene(campaign: Campaign, game: AnyGame) -> AnyScene:
    """An empty fight that is never saved, to try a line on."""
    encounter = game.turns.encounter_type(game=game.id, name="trial")
    return muster(encounter, game, campaign, [], app_dice())


def resume(campaign: Campaign, folder: Path) -> Session:
    return Session(campaign, fights.FightFile(folder))


def open_encounter(
    campaign: Campaign, path: Path, restart: bool = False, rollers: str = "nobody"
) -> Session:
    """The encounter's latest fight, or a new one. Earlier fights are always kept."""
    series = fights.series(campaign, path)
    if not restart and (folder := fights.latest(campaign, series)):
        return resume(campaign, folder)
    debts.pay_unwritten(campaign)
    return _start(campaign, series, first_moment_of(campaign, path, rollers), restart)


def fight_named(campaign: Campaign, name: str) -> Path | None:
    """A fight by its folder's name, or the latest one started without an encounter."""
    folders = [folder for folder in fights.by_recency(campaign) if fold(folder.name) == fold(name)]
    return folders[0] if folders else fights.latest(campaign, _unprepared(name))


def open_named(
    campaign: Campaign, name: str, restart: bool = False, rollers: str = "nobody"
) -> Session:
    try:
        path = campaign.encounters.locate(name)
    except Refusal:
        folder = fight_named(campaign, name) or fights.latest(campaign, fold(name))
        if restart or not folder:
            raise
        return resume(campaign, folder)
    return open_encounter(campaign, path, restart, rollers)


def _unprepared(name: str) -> str:
    return f"{files.file_stem(name)}~"


def start_empty(campaign: Campaign, game: str, name: str, rollers: str = "nobody") -> Session:
    encounter = game_named(game).turns.encounter_type(game=game, name=name)
    return start_unprepared(campaign, encounter, rollers)


def start_unprepared(campaign: Campaign, encounter: Encounter, rollers: str = "nobody") -> Session:
    """A fight from an encounter that has no file."""
    debts.pay_unwritten(campaign)
    fight = first_moment(campaign, encounter, rollers)
    return _start(campaign, _unprepared(encounter.name), fight, True)


def _start(campaign: Campaign, series: str, fight: Fight[Any], restart: bool) -> Session:
    with files.locked(campaign.fights_folder):
        if restart or not (folder := fights.latest(campaign, series)):
            enrol_sheets(campaign, fight.combatants)
            file, header = fights.create(campaign, series, fight)
            return Session(campaign, file, (header, fight))
    return resume(campaign, folder)
