"""A campaign's random tables outside any scene: for `derps roll` and `derps check`."""

from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.core.library import Table
from derps_tui.core.questions import Answers
from derps_tui.core.random_tables import RandomTable
from derps_tui.core.random_tables_rolling import Catalogue, Rolled, from_book, shown
from derps_tui.games import GAMES, game_named
from derps_tui.play.opening import campaign_game
from derps_tui.storage import table_files
from derps_tui.storage.campaign import Campaign


def _with_books(campaign: Campaign, game_ids: list[str]) -> Catalogue:
    """The campaign's tables, and these games' books. Of two books' with one name, the first's."""
    books: dict[str, RandomTable] = {}
    for game in map(game_named, game_ids):
        for table in (each for t in campaign.library(game).tables() for each in from_book(t)):
            books.setdefault(table.title, table)
    return Catalogue([*table_files.read_all(campaign.packs_folder), *books.values()])


def catalogue(campaign: Campaign) -> Catalogue:
    game = campaign_game(campaign)
    return _with_books(campaign, [game] if game else list(GAMES))


def roll(campaign: Campaign, name: str, answers: Answers) -> Rolled:
    found = catalogue(campaign)
    return found.roll(found.find(name), answers)


def own_tables(campaign: Campaign) -> list[Table]:
    own = Catalogue(table_files.read_all(campaign.packs_folder))
    return [shown(source.table, name) for name, source in own.offered() if source.column is None]


def check(campaign: Campaign, path: Path) -> None:
    """It may be anywhere. The tables that it calls are looked for in it and in the campaign."""
    own = table_files.read(path)
    others = [t for t in _with_books(campaign, list(GAMES)).tables if t.file != own[0].file]
    known = Catalogue([*own, *others])
    if found := [fault for t in own if not t.doubtful for fault in known.faults(t)]:
        raise Refusal("\n".join(found))
