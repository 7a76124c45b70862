"""A fight's results on their way to the players' own sheets, which the referee cannot write."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, json, to_builtins

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.sheet import Result
from derps_tui.play import settling
from derps_tui.play.table.folder import TableFolder
from derps_tui.play.table.messages import Results, decode, seat_key
from derps_tui.storage import documents, files
from derps_tui.storage.campaign import Campaign


class Visits(Struct):
    """tables.toml, in a player's campaign: where results may be waiting."""

    tables: list[str] = []


def post(folder: str, fight_id: str, fight: Fight[Any], own_sheets: dict[str, Path]) -> None:
    """A seat once listed stays listed, so that undoing the end takes its result back."""
    table = TableFolder(folder)
    if not table.results.is_dir():
        raise Refusal(f"the table at {table.path} is gone. Host there again.")
    path = table.results / f"{files.file_stem(fight_id[:-6])}-{fight_id[-6:]}.json"
    seats: dict[str, Result] = {}
    with suppress(Refusal):
        seats = {key: Result() for key in _read(path).seats}
    for who in fight.combatants:
        uid, sheet = who.seat.partition("-")[0], own_sheets.get(who.sheet)
        # In a campaign that the player shares, the referee has settled this very sheet.
        if who.seat and not (sheet and seat_key(int(uid), sheet) == who.seat):
            seats[who.seat] = settling.result_of(fight, who)
    files.write(path, json.encode(Results(id=fight_id, seats=seats)), 0o640)


def _read(path: Path) -> Results:
    return decode(files.read_bytes(path), Results, path.name)


def collect(campaign: Campaign, table: TableFolder) -> list[str]:
    """Settle whatever this table holds for the campaign's sheets. Says which sheets changed."""
    changed, faults = [], []
    sheets = {seat_key(os.geteuid(), path): path for path in campaign.sheets.paths()}
    for name in sorted(files.names_in(table.results)):
        try:
            results = _read(table.results / name)
            for key in results.seats.keys() & sheets.keys():
                if _settle(campaign, sheets[key], results.id, results.seats[key]):
                    changed.append(campaign.sheets.name_in(sheets[key]))
        except Refusal as error:
            faults.append(error)
    if faults:
        raise Refusal(f"Not settled until this is mended: {faults[0]}")
    return [f"{name}'s sheet is up to date with the table." for name in dict.fromkeys(changed)]


def _settle(campaign: Campaign, path: Path, fight_id: str, result: Result) -> bool:
    before = files.signature(path)
    try:
        settling.settle(campaign, path, fight_id, result)
    except (KeyError, TypeError, ValueError, IndexError, ValidationError):
        raise Refusal(f"the results of {fight_id} do not fit {path.name}.") from None
    return files.signature(path) != before


def visited(campaign: Campaign) -> list[str]:
    path = campaign.folder / "tables.toml"
    table = documents.load(path) if path.exists() else {}
    with documents.blamed_on(path):
        return shapes.read(table, Visits).tables


def remember(campaign: Campaign, table: TableFolder) -> None:
    """The latest comes last."""
    with files.locked(campaign.folder):
        known, here = visited(campaign), str(table.path)
        if known[-1:] != [here]:
            visits = Visits([*(other for other in known if other != here), here])
            files.write(campaign.folder / "tables.toml", documents.dump(to_builtins(visits)))


def collect_everywhere(campaign: Campaign) -> list[str]:
    """For a player who left before the end."""
    tables = [TableFolder(path) for path in visited(campaign)]
    open_tables = [table for table in tables if os.access(table.results, os.R_OK)]
    return [news for table in open_tables for news in collect(campaign, table)]
