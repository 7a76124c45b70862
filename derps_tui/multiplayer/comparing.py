"""What has changed on a returning sheet, in words, down to the figures of the rows it carries."""

from collections.abc import Iterator
from typing import Any

from derps_tui.core.changes import Fields, difference
from derps_tui.core.text import shorten


def in_words(before: Fields, after: Fields) -> list[str]:
    """`vp +1`, `gains Sword`, `homebrew weapons Laser damage 2 > 9`"""
    change, details = difference(before, after), list[str]()
    for field, now in after.items():
        was = before.get(field)
        if was != now and (isinstance(was, dict) or isinstance(now, dict)):
            change = change.without([field])
            details += _differences(field, was, now)
    for field in change.gained.keys() & change.lost.keys():
        old, new = _by_name(change.lost[field]), _by_name(change.gained[field])
        for name in [name for name in new if name in old]:
            change.lost[field].remove(old[name])
            change.gained[field].remove(new[name])
            details += _differences(name, old[name], new[name])
    return change.in_words() + details


def _by_name(items: list[Any]) -> Fields:
    return {item["name"]: item for item in items if isinstance(item, dict) and "name" in item}


def _keyed(value: Any) -> Any:
    is_rows = isinstance(value, list) and value and len(_by_name(value)) == len(value)
    return _by_name(value) if is_rows else value


def _differences(path: str, was: Any, now: Any) -> Iterator[str]:
    was, now = _keyed(was), _keyed(now)
    if was == now:
        return
    if isinstance(now, dict) and isinstance(was or {}, dict):
        was = was or {}
        for key in {**was, **now}:
            if key != "name" or not path.endswith(str(now.get(key))):
                yield from _differences(f"{path} {key}", was.get(key), now.get(key))
    elif now is None:
        yield f"{path} cleared"
    else:
        yield f"{path} {'' if was is None else _shown(was) + ' > '}{_shown(now)}"


def _shown(value: Any) -> str:
    return shorten(", ".join(map(str, value)) if isinstance(value, list) else str(value))
