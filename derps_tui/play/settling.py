"""Bringing a sheet into agreement with a fight."""

from pathlib import Path
from typing import Any

from msgspec import convert

from derps_tui.core import results, shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.sheet import Result, Sheet
from derps_tui.core.text import clean, fold
from derps_tui.games import game_named
from derps_tui.storage import documents
from derps_tui.storage.campaign import Campaign


def result_of(fight: Fight[Any], who: Combatant | None) -> Result:
    if not (who and fight.over):
        return Result()
    return results.difference(who.arrived, game_named(fight.game).carried(who))


def apply(sheet: Sheet, fight_id: str, result: Result) -> None:
    game, fields = game_named(sheet.game), shapes.filled(sheet)
    if results.settle(fields, sheet.fights, fight_id, result, game.bounds(sheet)):
        settled = convert(fields, type(sheet))
        for name in fields.keys() - {"fights"}:
            setattr(sheet, name, getattr(settled, name))
        game.tidy(sheet)


def settle(campaign: Campaign, path: Path, fight_id: str, result: Result) -> None:
    """Repeating it changes nothing."""

    def change(sheet: Sheet) -> None:
        with documents.blamed_on(path):
            apply(sheet, fight_id, result)

    campaign.sheets.update(path, change, keep_version=False)


def settle_stem(campaign: Campaign, fight: Fight[Any], fight_id: str, stem: str) -> None:
    """Settle to the sheet that had this stem when its character joined the fight."""
    who = next((c for c in fight.combatants if c.sheet == stem), None)
    result = result_of(fight, who)
    if path := _sheet_of(campaign, fight, who) if who else campaign.sheets.stems().get(stem):
        settle(campaign, path, fight_id, result)
    elif who and result != Result():
        mend = f"Bring it back, or undo the end and use `{who.name}: set sheet NAME`."
        raise Refusal(f"{who.name}'s sheet, characters/{clean(stem)}.toml, is gone. {mend}")


def _sheet_of(campaign: Campaign, fight: Fight[Any], who: Combatant) -> Path | None:
    """Their file, even if it has been renamed; never a namesake made since."""
    sheets, game = campaign.sheets, game_named(fight.game)

    def could_be_theirs(path: Path) -> bool:
        card = sheets.card(path)
        return card.text("id") in ("", who.sheet_id) and (
            card.table is None or game.admits(card.game)
        )

    if (path := sheets.stems().get(who.sheet)) and could_be_theirs(path):
        return path
    others = {other.sheet for other in fight.combatants}
    renamed = [
        path
        for stem, path in sheets.stems().items()
        if stem not in others and could_be_theirs(path)
        if sheets.card(path).text("id") or fold(sheets.name_in(path)) == fold(who.kind)
    ]
    return renamed[0] if len(renamed) == 1 else None


def catch_up(sheet: Sheet, ledger: dict[str, Result]) -> None:
    """Make an older version of a sheet agree with a later one's fights."""
    for fight_id in {**sheet.fights, **ledger}:
        apply(sheet, fight_id, ledger.get(fight_id, Result()))
