"""A player's end of the accounting: the referee cannot write their sheet, so their own app does."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, Struct, json, to_builtins

from derps_tui.core.accounting import Line, Posting
from derps_tui.core.errors import Refusal
from derps_tui.core.text import fold
from derps_tui.games import game_named
from derps_tui.multiplayer.folder import TableFolder, read_foreign
from derps_tui.multiplayer.messages import SEAT_BYTES
from derps_tui.play import settling
from derps_tui.storage import documents, files
from derps_tui.storage.accounts import Account, new_batch
from derps_tui.storage.campaign import Campaign


class Visits(Struct):
    """tables.toml, in a player's campaign: where results may be waiting."""

    tables: list[str] = []


def offer(campaign: Campaign, path: Path, table: TableFolder) -> tuple[str, dict[str, Any]]:
    """The seat's key, and the sheet for it. Its `paid` is the latest result had from this table."""
    sheets = campaign.sheets
    [sheet_id], seats = sheets.enrol(path), _own_seats(table)
    theirs = (key for key, sheet in seats.items() if _file_for(campaign, sheet) == path)
    key = next(theirs, f"{os.geteuid()}-{files.file_stem(sheet_id)}")
    sheet = sheets.current(path)
    campaign.library(game_named(sheet.game)).keep_copies(sheet)
    had = [sheet.paid, seats.get(key, {}).get("paid")]
    latest = _news(Account(table.results / f"{key}.toml"), campaign.accounts[sheet_id], had)[0]
    offered = to_builtins(sheet) | {"id": sheet_id, "paid": latest}
    offered.pop("notes", None)  # the other players can read it
    return key, offered


def _own_seats(table: TableFolder) -> dict[str, dict[str, Any]]:
    """This user's seats, each with the sheet that it last offered."""
    mine = f"{os.geteuid()}-"
    keys = (name.removesuffix(".toml") for name in files.toml_names(table.results))
    seats = {key: {"id": key.removeprefix(mine)} for key in keys if key.startswith(mine)}
    for name in sorted(files.names_in(table.seats)):
        if name.startswith(mine):
            with suppress(Refusal, DecodeError, KeyError, TypeError, ValueError):
                data = read_foreign(table.seats / name, os.geteuid(), SEAT_BYTES)
                seats[name.removesuffix(".json")] = dict(json.decode(data)["sheet"])
    return seats


def _file_for(campaign: Campaign, offered: dict[str, Any]) -> Path | None:
    sheets = campaign.sheets
    if sheet_id := offered.get("id"):
        return sheets.holder(str(sheet_id))
    # A seat taken in format 1, with a sheet that had no id: then only a namesake with none will do.
    name = fold(str(offered.get("name")))
    namesakes = (path for path in sheets.paths() if fold(sheets.name_in(path)) == name)
    return next(filter(sheets.began_without_id, namesakes), None)


def _news(sent: Account, own: Account | None, had: list[Any]) -> tuple[str, list[Line]]:
    """The token of the latest line that has already arrived, and the lines after it."""
    lines: list[Line] = []
    for line in sent.newest_first():
        if line.token in had or (own and own.mentions(line.token)):
            return line.token, lines
        lines.insert(0, line)
    return "", lines


class _Parcel(NamedTuple):
    """What one table may hold for one of this campaign's sheets."""

    campaign: Campaign
    table: TableFolder
    key: str
    path: Path
    had: object  # the `paid` that was last offered there

    def postings(self) -> list[tuple[str, Posting]]:
        """Those that have not arrived, each with its token."""
        sheets, sent = self.campaign.sheets, Account(self.table.results / f"{self.key}.toml")
        account, paid = sheets.account_of(self.path), sheets.as_owed(self.path).paid
        older = [each for each in self._format_1() if not (account and account.mentions(each.step))]
        lines = _news(sent, account, [paid, self.had])[1]
        if lines or not sent.last:
            sent.check()  # a line that was passed over would be lost
        return [(new_batch(), each) for each in older] + [(line.token, line) for line in lines]

    def _format_1(self) -> Iterator[Posting]:
        for path in sorted(self.table.results.glob("*.json")):
            from derps_tui.play.migration import table_results

            yield from table_results(path, self.key, self.campaign.sheets.first_written(self.path))

    def take(self) -> bool:
        """Says whether that changed the sheet."""
        sheets, path, before = self.campaign.sheets, self.path, files.signature(self.path)
        if not (self.postings() or sheets.owed(path)):
            return False
        account = sheets.account_of(path) or sheets.accounts[sheets.enrol(path)[0]]
        with sheets.locked():
            sheet, due = sheets.as_owed(path), self.postings()
            if any(posted.kills for _, posted in due) and sheets.spare_successor(path, account):
                return False
            claim = settling.Claim(sheet.name, [posted for _, posted in due], path.stem)
            claim.unchecked = game_named(sheet.game).keeping.owned  # the table has already spent it
            try:
                lines = settling.lines_for(self.campaign, account.id, claim)
                sheets.interpret(to_builtins(sheets.paid_up(sheet, lines)), path)
            except (KeyError, TypeError, ValueError, IndexError, AttributeError, StopIteration):
                raise Refusal(f"the table's results do not fit {path.name}.") from None
            for line, (token, _) in zip(lines, due, strict=True):
                line.token = token
            if lines:
                account.append(lines)
            sheets.pay(path)
        return bool(lines) and files.signature(path) != before


def _parcels(campaign: Campaign, tables: Iterable[TableFolder]) -> Iterator[_Parcel]:
    for table in tables:
        for key, offered in _own_seats(table).items():
            if path := _file_for(campaign, offered):
                yield _Parcel(campaign, table, key, path, offered.get("paid"))


def _take_all(parcels: Iterable[_Parcel]) -> list[str]:
    changed, faults = [], []
    for parcel in parcels:
        try:
            if parcel.take():
                changed.append(parcel.campaign.sheets.name_in(parcel.path))
        except Refusal as error:
            faults.append(error)
    if faults:
        raise Refusal(f"Not settled until this is mended: {faults[0]}")
    return [f"{name}'s sheet is up to date with the table." for name in dict.fromkeys(changed)]


def collect(campaign: Campaign, table: TableFolder, path: Path | None = None) -> list[str]:
    """Take in what this table holds for one sheet, or for all. Says which sheets changed."""
    return _take_all(each for each in _parcels(campaign, [table]) if path in (None, each.path))


def collect_everywhere(campaign: Campaign) -> list[str]:
    """For a player who left before the end."""
    return _take_all(_parcels(campaign, _open_tables(campaign)))


def waiting(campaign: Campaign) -> list[tuple[Path, str]]:
    """What the tables hold for this campaign's sheets, in words. Changes nothing."""
    found = []
    try:
        for parcel in _parcels(campaign, _open_tables(campaign)):
            due = (posted.paying for _, posted in parcel.postings())
            name = f"At the table {parcel.table.path}, {campaign.sheets.name_in(parcel.path)}"
            found += [(parcel.path, text) for text in settling.owing(name, due)]
    except Refusal as error:
        found.append((campaign.folder / "tables.toml", f"A table's results must wait: {error}"))
    return found


def visited(campaign: Campaign) -> list[str]:
    return documents.load_as(campaign.folder / "tables.toml", Visits).tables


def _open_tables(campaign: Campaign) -> list[TableFolder]:
    return [TableFolder(at) for at in visited(campaign) if os.access(Path(at, "results"), os.R_OK)]


def remember(campaign: Campaign, table: TableFolder) -> None:
    """The latest comes last."""
    with files.locked(campaign.folder):
        known, here = visited(campaign), str(table.path)
        if known[-1:] != [here]:
            visits = Visits([*(other for other in known if other != here), here])
            files.write(campaign.folder / "tables.toml", documents.dump(to_builtins(visits)))
