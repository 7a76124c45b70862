"""Bringing a sheet into agreement with a fight."""

from pathlib import Path
from typing import Any

from msgspec import convert, structs

from derps_tui.core import results, shapes
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.sheet import Result, Sheet
from derps_tui.games import game_named
from derps_tui.storage.campaign import Campaign


def result_for(fight: Fight[Any], stem: str) -> Result:
    """What the fight gives this sheet: nothing, unless it is over."""
    return result_of(fight, next((c for c in fight.combatants if c.sheet == stem), None))


def result_of(fight: Fight[Any], who: Combatant | None) -> Result:
    if not (who and fight.over):
        return Result()
    return results.difference(who.arrived, game_named(fight.game).carried(who))


def apply(sheet: Sheet, fight_id: str, result: Result) -> None:
    fields, bounds = shapes.filled(sheet), game_named(sheet.game).bounds(sheet)
    if results.settle(fields, sheet.fights, fight_id, result, bounds):
        settled = convert(fields, type(sheet))
        for name in fields.keys() - {"fights"}:
            setattr(sheet, name, getattr(settled, name))


def settle(campaign: Campaign, path: Path, fight_id: str, result: Result) -> None:
    """Repeating it changes nothing."""
    campaign.sheets.update(path, lambda sheet: apply(sheet, fight_id, result), keep_version=False)


def catch_up(sheet: Sheet, ledger: dict[str, Result]) -> None:
    """Make an older version of a sheet agree with a later one's fights."""
    for fight_id in {**sheet.fights, **ledger}:
        apply(sheet, fight_id, structs.replace(ledger.get(fight_id, Result()), unused=None))
