"""Bringing a character's file in from anywhere."""

from pathlib import Path

from derps_tui.core import shapes
from derps_tui.core.text import valid_name
from derps_tui.storage import documents, files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.revising import revised


def clash(campaign: Campaign, source: Path) -> Path | None:
    """The sheet here that has the same name. Refuses a file that is not a sound sheet."""
    return campaign.sheets.called(campaign.sheets.read(source).name)


def import_sheet(
    campaign: Campaign, source: Path, name: str | None = None, replace: bool = False
) -> Path:
    """Copy it, comments and all. A name in use gets a number, unless it is replaced."""
    sheets = campaign.sheets
    before = shapes.filled(sheets.read(source))
    name = valid_name(name or before["name"])
    old = sheets.called(name) if replace else None
    name = name if old else sheets.unused_name(name)
    after = before | {"name": name}
    if old:  # fights under way settle to the new one
        after["id"] = sheets.card(old).text("id")
    data = files.read_bytes(source)
    with documents.blamed_on(source):
        return sheets.put(name, revised(data, before, after), old)
