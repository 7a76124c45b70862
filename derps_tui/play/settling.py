"""Giving steps' changes to the sheets, exactly once, and telling what could not be given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec import Struct

from derps_tui.core import accounting, shapes
from derps_tui.core.accounting import Line, Posting
from derps_tui.core.changes import Change, Fields, applied, difference, only, shortfall
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.log import Objection, plain
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import listed
from derps_tui.games import game_named
from derps_tui.storage import files
from derps_tui.storage.accounts import Account, new_batch
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.fights import Header
from derps_tui.storage.sheets import Sheets

PAID_SOON = "It is paid when they next play."


class Claim(Struct):
    """What one save has for one account."""

    name: str
    postings: list[Posting]
    stem: str = ""  # where their sheet is likely to be
    was: Fields = {}  # their lasting fields, in case the sheet cannot be read
    unchecked: Sequence[str] = ()  # the fields that may be overdrawn


def claims_in(
    postings: Iterable[tuple[str, Posting]], *fights: Fight[Any], checked: bool = True
) -> dict[str, Claim]:
    """By account. `fights` are the states before and after."""
    claims: dict[str, Claim] = {}
    for key, posted in postings:
        claims.setdefault(key, Claim(key, [])).postings.append(posted)
    for key, claim in claims.items():
        kept = game_named(fights[0].game).keeping
        if who := next((c for each in fights for c in each.combatants if key in c.accounts), None):
            claim.name, claim.was = who.kind, only(who.arrived, kept.lasting)
            claim.stem = who.sheet if key != who.seat else ""
            # A player who has taken over the referee's copy of their character plays from that.
            claim.unchecked = who.overridden if checked and key == who.accounts[0] else kept.owned
    return claims


def file_of(campaign: Campaign, account: Account, stem: str = "") -> tuple[Sheets, Path | None]:
    if account.is_seat:
        return campaign.guests, campaign.guests.stems().get(account.id)
    return campaign.sheets, campaign.sheets.holder(account.id, stem)


@contextmanager
def posting(
    campaign: Campaign, claims: Mapping[str, Claim], folder: Path, header: Header
) -> Iterator[dict[str, str]]:
    """Write the lines. They count once the body has saved what this gives, as `posted`."""
    if not claims:
        yield header.posted
        return
    batch, table = new_batch(), header.table.folder if header.table else ""
    with campaign.sheets.locked():
        lines = {key: lines_for(campaign, key, claim) for key, claim in claims.items()}
        for key in lines:
            campaign.accounts[key].mark_owed(lasting=False)
        files.flush_folder(campaign.accounts.folder)
        for key, own in lines.items():
            for number, line in enumerate(own):
                line.token, line.fight = f"{batch}{number}", folder.name
                line.table = table if campaign.accounts[key].is_seat else ""
            campaign.accounts[key].append(own)
        yield header.posted | dict.fromkeys(claims, batch)
        for key, claim in claims.items():
            campaign.accounts[key].confirm(batch)
            with suppress(Refusal):  # it stays owed, and is shown as that
                _pay(
                    campaign,
                    campaign.accounts[key],
                    claim.stem,
                    next_line=bool(lines[key][0].after),
                )


def lines_for(campaign: Campaign, key: str, claim: Claim) -> list[Line]:
    """Refuses to spend what the sheet no longer has. Call with the sheets locked."""
    account, sheet = campaign.accounts[key], None
    account.open(claim.name, claim.stem)
    with suppress(Refusal):
        shelf, path = file_of(campaign, account, claim.stem)
        sheet = shelf.as_owed(path) if path else None
    last = account.last
    name, after = (sheet.name, sheet.paid) if sheet else (claim.name, last.token if last else "")
    keeping = game_named(sheet.game).keeping if sheet else None
    fields = shapes.filled(sheet) if sheet else dict(claim.was)
    bounds = keeping.bounds(sheet) if keeping else {}
    lines: list[Line] = []
    for posted in claim.postings:
        was = only(fields, keeping.lasting if keeping else fields)
        was = {field: value for field, value in was.items() if value is not None}
        known = any(line.step == posted.step for line in lines) or account.mentions(posted.step)
        history = chain(reversed(lines), account.newest_first()) if known else ()
        effect = accounting.due(posted, history, was, bounds)
        if sheet and keeping:
            _check(claim, posted, effect.only(keeping.owned), fields, sheet)
        before, fields = fields, applied(effect, fields, bounds)
        effect = difference(before, fields) if sheet else effect
        change = Change() if known else posted.change
        line = Line(posted.step, change, posted.undone, token="", after=after, name=name, was=was)
        line.effect = None if effect == change else effect
        lines.append(line)
    return lines


def _check(claim: Claim, posted: Posting, owned: Change, fields: Fields, sheet: Sheet) -> None:
    """An undo may pass over a thing that has gone since, unless it hands something back for it."""
    owned = owned.without(claim.unchecked)
    if posted.undone and not (owned.added or owned.gained or posted.change.traded):
        return
    if lack := shortfall(owned, fields, game_named(sheet.game).keeping.bounds(sheet)):
        raise Objection("{}, so that was not done.", plain(f"{sheet.name} {lack}"))


def _pay(campaign: Campaign, account: Account, stem: str = "", next_line: bool = False) -> None:
    """Call with the sheets locked."""
    shelf, path = file_of(campaign, account, stem)
    if path:
        shelf.write_owed(path, next_line)
    elif not account.is_seat and account.unwritten():
        raise Refusal("their sheet is gone.")
    # The referee cannot write a player's sheet, so the account goes to the table for them.
    if (last := account.last) and last.table:
        if not (results := Path(last.table, "results")).is_dir():
            raise Refusal(f"the table at {last.table} is gone. Host there again.")
        files.write(results / account.records.path.name, account.copy(), 0o640)
    account.mark_written()


def pay_owed(campaign: Campaign, accounts: Iterable[Account]) -> list[str]:
    """Pay these whatever has never been written. Says what is still owed."""
    left = []
    for account in (account for account in accounts if account.marker.exists()):
        try:
            with campaign.sheets.locked():
                _pay(campaign, account)
        except Refusal as error:
            left += in_words(campaign, account, str(error))
    return left


def in_words(campaign: Campaign, account: Account, trouble: str = "") -> list[str]:
    if not account:
        return []
    lines = account.unwritten()
    try:
        if account.is_seat:
            trouble = trouble or "it has not reached their table."
        elif path := campaign.sheets.holder(account.id):
            lines = campaign.sheets.owed(path)
        else:
            trouble = f"their sheet is gone. Bring it back, or delete {account.marker}"
    except Refusal as error:
        trouble = str(error)
    return owing(account.name, [line.paying for line in lines], trouble)


def owing(name: str, changes: Iterable[Change], trouble: str = "") -> list[str]:
    words = listed([word for change in changes for word in change.in_words()], most=6)
    why = f"Not settled until this is mended: {trouble}" if trouble else PAID_SOON
    return [f"{name} is owed a result ({words}). {why}"] if words else []
