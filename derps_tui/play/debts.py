"""All that a campaign's sheets are owed, by its accounts or by fights still in format 1."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.play import settling
from derps_tui.storage import fights
from derps_tui.storage.campaign import Campaign


def pay_unwritten(campaign: Campaign) -> list[str]:
    """Whatever no copy of a sheet has had yet. Says what is still owed."""
    if fights.in_format_1(campaign):
        from derps_tui.play import migration

        migration.upgrade_owing(campaign)
    return settling.pay_owed(campaign, campaign.accounts.named(ending=".owed"))


def paying(campaign: Campaign) -> Iterator[str]:
    """The same, and every older copy saved over a sheet. It pauses, with "", after each account."""
    for account in campaign.accounts.named():
        with suppress(Refusal):
            if account and not account.is_seat and (path := campaign.sheets.holder(account.id)):
                campaign.sheets.current(path)
        yield ""
    yield from pay_unwritten(campaign)


def owed(campaign: Campaign) -> list[tuple[Path, str]]:
    """In words, each with the file that says so. Changes nothing."""
    found = []
    if fights.in_format_1(campaign):
        from derps_tui.play import migration

        found = migration.owing(campaign)
    for account in campaign.accounts.named():
        try:
            found += [(account.records.path, text) for text in settling.in_words(campaign, account)]
        except Refusal as error:
            found.append((account.records.path, str(error)))
    return found
