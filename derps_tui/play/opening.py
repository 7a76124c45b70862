"""Starting scenes, and finding them again: fights, the adventure, and a character's own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from derps_tui.core import battles
from derps_tui.core.encounters import muster
from derps_tui.core.errors import Refusal
from derps_tui.core.fiat import real_dice
from derps_tui.core.fight import Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.scene import AnyScene, Scene
from derps_tui.core.sheet import Encounter
from derps_tui.core.text import fold
from derps_tui.games import GAMES, game_named
from derps_tui.play import debts, parties
from derps_tui.play.parties import WhichGame as WhichGame
from derps_tui.play.parties import WhichParty as WhichParty
from derps_tui.play.parties import newcomers as newcomers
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
        fight = first_moment(campaign, encounter, rollers)
    fight.place, fight.place_key = encounter.name, campaign.key_of(path)
    return fight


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
    """An encounter; or else an earlier fight; or else a character's own scene."""
    campaign.encounters.search(name)  # a name that two of them share is refused as that
    try:
        path = campaign.encounters.locate(name)
    except Refusal:
        folder = fight_named(campaign, name) or fights.latest(campaign, fold(name))
        if folder and not restart:
            return resume(campaign, folder)
        if not (sheet := campaign.sheets.search(name)):
            raise
        return open_solo(campaign, sheet, restart, rollers)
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


def adventure_folder(campaign: Campaign) -> Path | None:
    """The campaign's running game, if it has begun. Each game has an adventure of its own."""
    game = campaign.usable_settings().game
    found = (fights.latest(campaign, f"adventure~{each}") for each in ([game] if game else GAMES))
    dated = [(files.signature(folder / fights.STATE_FILE), folder) for folder in found if folder]
    return max(dated)[1] if dated else None


def campaign_game(campaign: Campaign) -> str | None:
    """The one that the campaign plays, if that is known without asking."""
    if game := campaign.usable_settings().game:
        return game
    if folder := adventure_folder(campaign):
        return fights.peek(folder).game
    return parties.common_game(campaign)


def open_adventure(
    campaign: Campaign,
    game: str | None = None,
    party: Sequence[str] | None = None,
    restart: bool = False,
    rollers: str = "nobody",
) -> Session:
    """`game` and `party` answer `WhichGame` and `WhichParty`, which only a new one raises."""
    written = campaign.settings().game
    chosen = game_named(game).id if game else None
    folder = fights.latest(campaign, f"adventure~{chosen}") if game else adventure_folder(campaign)
    if folder and not restart:
        if party is not None:
            raise Refusal("The adventure has begun. `add` and `remove` change its party.")
        session = resume(campaign, folder)
    else:
        debts.pay_unwritten(campaign)
        fight = setting_out(campaign, chosen, party, rollers)
        session = _start(campaign, f"adventure~{fight.game}", fight, restart)
    if chosen and chosen != written:
        campaign.update_settings(lambda settings: setattr(settings, "game", chosen))
    return session


def setting_out(
    campaign: Campaign,
    game: str | None = None,
    party: Sequence[str] | None = None,
    rollers: str = "nobody",
) -> Fight[Any]:
    """A new adventure's first moment. Nothing is saved."""
    if not (name := game or campaign_game(campaign)):
        raise WhichGame(campaign)
    members, unread = parties.first_party(campaign, game_named(name), party)
    cast = [{"character": path.stem} for path in members]
    fight = _at_ease(campaign, game_named(name), "Adventure", cast, rollers)
    fight.kind, fight.unread = "adventure", unread
    if party is not None:
        fight.excused = parties.passed_over(campaign, game_named(name), members)
    return fight


def open_solo(
    campaign: Campaign, path: Path, restart: bool = False, rollers: str = "nobody"
) -> Session:
    """A character's own scene, which follows their id through any change of name."""
    if path.parent.resolve() != campaign.sheets.folder.resolve():
        raise Refusal(f"{path} is not in this campaign. `derps import` brings it in.")
    path = campaign.sheets.folder / path.name
    series = f"solo~{campaign.sheets.enrol(path)[0]}"
    if not restart and (folder := fights.latest(campaign, series)):
        return resume(campaign, folder)
    debts.pay_unwritten(campaign)
    sheet = campaign.sheets.as_owed(path)
    cast = [{"character": path.stem, "state": sheet.state}]  # even the dead have one
    fight = _at_ease(campaign, game_named(sheet.game), sheet.name, cast, rollers)
    fight.kind = "solo"
    return _start(campaign, series, fight, restart)


def _at_ease(
    campaign: Campaign, game: AnyGame, name: str, cast: list[dict[str, str]], rollers: str
) -> Fight[Any]:
    encounter = game.turns.encounter_type(game=game.id, name=name, combatants=cast)
    fight = first_moment(campaign, encounter, rollers)
    fight.battle = 0
    battles.calm(Scene(game, fight, app_dice(0), campaign))
    return fight


def _start(campaign: Campaign, series: str, fight: Fight[Any], restart: bool) -> Session:
    with files.locked(campaign.fights_folder):
        if restart or not (folder := fights.latest(campaign, series)):
            enrol_sheets(campaign, fight.combatants)
            file, header = fights.create(campaign, series, fight)
            return Session(campaign, file, (header, fight))
    return resume(campaign, folder)
