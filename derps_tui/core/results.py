"""Giving a fight's results to a sheet exactly once, and taking them back."""

from collections.abc import Mapping
from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Result

Fields = dict[str, Any]
Bounds = Mapping[str, tuple[int, int]]
Ledger = dict[str, Result]


def difference(arrived: Fields, leaving: Fields) -> Result:
    result = Result()
    for key, now in leaving.items():
        before: Any = arrived.get(key, now)
        if now == before:
            continue
        if isinstance(now, int):
            result.added[key] = now - before
        elif isinstance(now, list):
            if gained := _without(now, before):
                result.gained[key] = gained
            if lost := _without(before, now):
                result.lost[key] = lost
        else:
            result.changed[key] = [before, now]
    return result


def settle(sheet: Fields, ledger: Ledger, fight: str, result: Result, bounds: Bounds) -> bool:
    """Make `result` all that this fight has given the sheet. Says whether anything changed.

    A field that the fight has already given just this to is left alone, whatever became of it.
    """
    given = ledger.get(fight, Result())
    keys = {key: None for part in (*_parts(given), *_parts(result)) for key in part}
    differing = [key for key in keys if _of(given, key) != _of(result, key)]
    if missing := [key for key in differing if key not in sheet]:
        raise Refusal(f"the fight changed {missing[0]}, which this game's sheets do not have.")
    others = [other for name, other in ledger.items() if name != fight]
    unused = given.unused or Result()
    for key in differing:
        if key not in given.healed:
            _take_back(sheet, key, given, others, bounds)
        for part in _parts(unused):
            part.pop(key, None)
        _give(sheet, key, result, unused, others, bounds)
    ledger.pop(fight, None)
    if any(_parts(result)):
        healed = [key for key in given.healed if key not in differing]
        ledger[fight] = Result(*_parts(result), unused if any(_parts(unused)) else None, healed)
    return bool(differing)


def heal(ledger: Ledger, key: str) -> None:
    """What the fights so far added to this field has been mended, so undo must not mend it too."""
    for result in ledger.values():
        if key in result.added and key not in result.healed:
            result.healed.append(key)


def _parts(result: Result) -> tuple[Fields, Fields, Fields, Fields]:
    return result.added, result.gained, result.lost, result.changed


def _of(result: Result, key: str) -> list[object]:
    return [part.get(key) for part in _parts(result)]


def _without(items: list[Any], others: list[Any]) -> list[Any]:
    """Each of `others` cancels one of `items`."""
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _name(item: Any) -> str | None:
    """A list holds a name once. Nameless things, such as enchantments, can be had twice."""
    name = item.get("name") if isinstance(item, dict) else item
    return name.casefold() if isinstance(name, str) else None


def _add(sheet: Fields, key: str, amount: int, bounds: Bounds) -> int:
    """Gives the part that did not fit."""
    wanted: int = sheet[key] + amount
    least, most = bounds.get(key, (wanted, wanted))
    sheet[key] = fitted = max(least, min(most, wanted))
    return wanted - fitted


def _gained(result: Result, key: str) -> list[Any]:
    return _without(result.gained.get(key, []), (result.unused or Result()).gained.get(key, []))


def _names_gained(results: list[Result], key: str) -> set[str | None]:
    return {_name(item) for result in results for item in _gained(result, key)} - {None}


def _give(
    sheet: Fields, key: str, result: Result, unused: Result, others: list[Result], bounds: Bounds
) -> None:
    if key in result.added and (left := _add(sheet, key, result.added[key], bounds)):
        unused.added[key] = left
    if key in result.lost:
        if absent := _without(result.lost[key], sheet[key]):
            unused.lost[key] = absent
        sheet[key] = _without(sheet[key], result.lost[key])
    for item in result.gained.get(key, []):
        if _name(item) is None or _name(item) not in map(_name, sheet[key]):
            sheet[key] = [*sheet[key], item]
        elif _name(item) not in _names_gained(others, key):
            unused.gained.setdefault(key, []).append(item)
    # A death in another fight stands, unless this fight began with it and undid it.
    if (change := result.changed.get(key)) and (sheet[key] != "dead" or change[0] == "dead"):
        sheet[key] = change[1]


def _take_back(
    sheet: Fields, key: str, given: Result, others: list[Result], bounds: Bounds
) -> None:
    unused = given.unused or Result()
    if key in given.added:
        _add(sheet, key, unused.added.get(key, 0) - given.added[key], bounds)
        for other in others:  # what found no room before may fit now
            if other.unused and other.unused.added.get(key) and key not in other.healed:
                other.unused.added[key] = _add(sheet, key, other.unused.added[key], bounds)
    for item in _gained(given, key):
        if (name := _name(item)) is None:
            sheet[key] = _without(sheet[key], [item])
        elif name not in _names_gained(others, key):
            sheet[key] = [held for held in sheet[key] if _name(held) != name]
    for item in _without(given.lost.get(key, []), unused.lost.get(key, [])):
        if _name(item) is None or _name(item) not in map(_name, sheet[key]):
            sheet[key] = [*sheet[key], item]
    change = given.changed.get(key)
    if change and sheet[key] == change[1] and all(o.changed.get(key) != change for o in others):
        sheet[key] = change[0]
