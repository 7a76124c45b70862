"""Giving a fight's results to a sheet exactly once, and taking them back."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from derps_tui.core.sheet import Result

Fields = dict[str, Any]
Bounds = Mapping[str, tuple[int, int]]


def difference(arrived: Fields, leaving: Fields) -> Result:
    result = Result()
    for key, now in leaving.items():
        before: Any = arrived.get(key, now)
        if now == before:
            continue
        if isinstance(now, int):
            result.added[key] = now - before
        elif isinstance(now, list):
            if gained := [item for item in now if item not in before]:
                result.gained[key] = gained
            if lost := [item for item in before if item not in now]:
                result.lost[key] = lost
        else:
            result.changed[key] = [before, now]
    return result


def settle(
    sheet: Fields, ledger: dict[str, Result], fight: str, result: Result, bounds: Bounds
) -> bool:
    """Make `result` all that this fight has given the sheet. Says whether anything changed."""
    given = ledger.get(fight, Result())
    if structs.replace(given, unused=None) == result:
        return False
    ledger.pop(fight, None)
    others = list(ledger.values())
    _take_back(sheet, given, others, bounds)
    if result != Result():
        unused = _give(sheet, result, others, bounds)
        ledger[fight] = structs.replace(result, unused=None if unused == Result() else unused)
    return True


def _add(sheet: Fields, key: str, amount: int, bounds: Bounds) -> int:
    """Gives the part that did not fit."""
    wanted: int = sheet[key] + amount
    least, most = bounds.get(key, (wanted, wanted))
    sheet[key] = fitted = max(least, min(most, wanted))
    return wanted - fitted


def _gained_in(results: list[Result], key: str) -> list[Any]:
    return [
        item
        for result in results
        for item in result.gained.get(key, [])
        if not (result.unused and item in result.unused.gained.get(key, []))
    ]


def _give(sheet: Fields, result: Result, others: list[Result], bounds: Bounds) -> Result:
    unused = Result()
    for key, amount in result.added.items():
        if left := _add(sheet, key, amount, bounds):
            unused.added[key] = left
    for key, items in result.lost.items():
        if absent := [item for item in items if item not in sheet[key]]:
            unused.lost[key] = absent
        sheet[key] = [item for item in sheet[key] if item not in items]
    for key, items in result.gained.items():
        if own := [i for i in items if i in sheet[key] and i not in _gained_in(others, key)]:
            unused.gained[key] = own
        sheet[key] = sheet[key] + [item for item in items if item not in sheet[key]]
    for key, (_, now) in result.changed.items():
        # A death in another fight stands, unless this fight began with it and undid it.
        if sheet[key] != "dead" or result.changed[key][0] == "dead":
            sheet[key] = now
    return unused


def _take_back(sheet: Fields, given: Result, others: list[Result], bounds: Bounds) -> None:
    unused = given.unused or Result()
    for key, amount in given.added.items():
        _add(sheet, key, unused.added.get(key, 0) - amount, bounds)
    for key in given.gained:
        items, shared = _gained_in([given], key), _gained_in(others, key)
        sheet[key] = [item for item in sheet[key] if item not in items or item in shared]
    for key, items in given.lost.items():
        skipped = sheet[key] + unused.lost.get(key, [])
        sheet[key] = sheet[key] + [item for item in items if item not in skipped]
    for key, (before, now) in given.changed.items():
        if sheet[key] == now and not any(o.changed.get(key) == [before, now] for o in others):
            sheet[key] = before
