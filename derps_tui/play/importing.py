"""Encounters from other tools' JSON. Each game says what it can make of one."""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, json

from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import clean, fold, valid_name
from derps_tui.games import GAMES, game_named
from derps_tui.play import opening
from derps_tui.storage import documents, files
from derps_tui.storage.campaign import Campaign

LARGEST_PARTY = 8


def is_json(source: Path) -> bool:
    return source.suffix.lower() == ".json"


def _living(campaign: Campaign) -> list[Sheet]:
    sheets = []
    for path in campaign.sheets.paths():
        with suppress(Refusal):
            sheets.append(campaign.sheets.read(path))
    return sorted((s for s in sheets if s.state != "dead"), key=lambda sheet: fold(sheet.name))


def _game(campaign: Campaign, sheets: list[Sheet]) -> AnyGame:
    """Of those that can import, the campaign's own, or else the one that most sheets can play."""
    own, able = opening.campaign_game(campaign), [g for g in map(game_named, GAMES) if g.importer]
    return max(able, key=lambda game: (game.id == own, sum(game.admits(s.game) for s in sheets)))


def import_encounter(
    campaign: Campaign, source: Path, name: str | None = None, replace: bool = False
) -> Path:
    """A name in use gets a number, unless it is replaced."""
    shelf, sheets = campaign.encounters, _living(campaign)
    game, data = _game(campaign, sheets), files.read_bytes(source)
    party = [sheet.name for sheet in sheets if game.admits(sheet.game)]
    assert game.importer
    with documents.blamed_on(source):
        try:
            table = json.decode(documents.decode(data))
        except (DecodeError, RecursionError) as error:
            raise Refusal(f"this cannot be read as JSON ({error}).") from None
        party = party if len(party) <= LARGEST_PARTY else []
        encounter = game.importer(table, game.id, clean(source.stem), party)
        encounter.name = valid_name(name or encounter.name)
        opening.first_moment(campaign, encounter)
    old = shelf.called(encounter.name) if replace else None
    if not old:
        encounter.name = shelf.unused_name(encounter.name)
    return shelf.create(encounter, old)
