"""Lists of things as a sheet writes them, where an entry with a `count` stands for so many."""

from typing import Any


def label(item: Any) -> str:
    return str(item.get("name") or next(iter(item.values())) if isinstance(item, dict) else item)


def is_stack(item: Any) -> bool:
    return isinstance(item, dict) and "count" in item


def count(item: Any) -> int:
    return int(item["count"]) if is_stack(item) else 1


def in_words(item: Any) -> str:
    return label(item) + f" x{count(item)}" * (count(item) > 1)


def _sized(item: Any, number: int) -> Any:
    if number == count(item):
        return item
    return (item if isinstance(item, dict) else {"name": item}) | {"count": number}


def _alike(one: Any, other: Any) -> bool:
    first, second = ({"name": x} if isinstance(x, str) else x for x in (one, other))
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return bool(one == other)
    return first | {"count": 0} == second | {"count": 0}


def _namesakes(one: Any, other: Any) -> bool:
    return label(one).casefold() == label(other).casefold()


def _take(held: list[Any], items: list[Any], same: Any) -> tuple[list[Any], list[Any]]:
    left, missing = list(held), []
    for item in items:
        wanted = count(item)
        for place in reversed(range(len(left))):  # of two alike, the later goes
            if wanted and same(entry := left[place], item):
                share = min(wanted, count(entry))
                rest, wanted = count(entry) - share, wanted - share
                left[place : place + 1] = [_sized(entry, rest)] if rest else []
        if wanted:
            missing.append(_sized(item, wanted))
    return left, missing


def taken(held: list[Any], items: list[Any]) -> tuple[list[Any], list[Any]]:
    """What is left, and what was not there. A name stands for the row written out in full."""
    return _take(*_take(held, items, _alike), _namesakes)


def netted(gained: list[Any], lost: list[Any]) -> tuple[list[Any], list[Any]]:
    """Five rations in place of three is a gain of two."""
    return _take(gained, lost, _alike)


def put(held: list[Any], item: Any, place: int | None) -> None:
    """Onto its stack, if either is one. Otherwise at that place, or at the end."""
    for at, entry in enumerate(held):
        if (is_stack(entry) or is_stack(item)) and _alike(entry, item):
            held[at] = _sized(entry, count(entry) + count(item))
            return
    held.insert(len(held) if place is None else place, item)
