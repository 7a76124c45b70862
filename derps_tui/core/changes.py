"""What was done to a sheet, field by field, in a form that can be added to it or taken back."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct

from derps_tui.core import limits

Fields = dict[str, Any]
Bounds = Mapping[str, tuple[int, int]]
ANY_NUMBER = -limits.NUMBER, limits.NUMBER


class Change(Struct, omit_defaults=True):
    added: dict[str, int] = {}
    gained: dict[str, list[Any]] = {}
    lost: dict[str, list[Any]] = {}
    changed: dict[str, list[Any]] = {}  # from, to

    def __bool__(self) -> bool:
        return any(self._parts())

    def __or__(self, other: "Change") -> "Change":
        """Of two that are about different fields."""
        return Change(*(a | b for a, b in zip(self._parts(), other._parts(), strict=True)))

    def _parts(self) -> tuple[Fields, ...]:
        return self.added, self.gained, self.lost, self.changed

    def fields(self) -> list[str]:
        return list({field: None for part in self._parts() for field in part})

    def only(self, fields: Collection[str]) -> "Change":
        return Change(*(only(part, fields) for part in self._parts()))

    def without(self, fields: Collection[str]) -> "Change":
        return self.only([field for field in self.fields() if field not in fields])

    def reversed(self) -> "Change":
        return Change(
            {field: -amount for field, amount in self.added.items()},
            self.lost,
            self.gained,
            {field: pair[::-1] for field, pair in self.changed.items()},
        )

    def in_words(self) -> list[str]:
        """`vp +1`, `gains Sword`, `state dead`"""
        words = [f"{field} {amount:+}" for field, amount in self.added.items()]
        for verb, part in (("gains", self.gained), ("loses", self.lost)):
            words += [f"{verb} {_label(item)}" for items in part.values() for item in items]
        for field, (_, now) in self.changed.items():
            words.append(f"{field} {(now or 'cleared') if isinstance(now, str) else 'changed'}")
        return words


def only(fields: Mapping[str, Any], names: Collection[str]) -> Fields:
    return {name: value for name, value in fields.items() if name in names}


def difference(before: Mapping[str, Any], after: Mapping[str, Any]) -> Change:
    """Over the fields that have a value in both."""
    change = Change()
    for field, now in after.items():
        if (was := before.get(field)) is None or now is None or was == now:
            continue
        if type(now) is type(was) is int:
            change.added[field] = now - was
        elif isinstance(now, list) and isinstance(was, list):
            if gained := _less(now, was):
                change.gained[field] = gained
            if lost := _less(was, now):
                change.lost[field] = lost
        else:
            change.changed[field] = [was, now]
    return change


def applied(change: Change, fields: Mapping[str, Any], bounds: Bounds) -> Fields:
    """As much of the change as fits. A field that the sheet does not have is passed over."""
    new, change = dict(fields), change.only(fields)
    for field, amount in change.added.items():
        least, most = bounds.get(field, ANY_NUMBER)
        new[field] = max(min(least, new[field]), min(most, new[field] + amount))
    for field, items in change.lost.items():
        new[field] = _taken(new[field], items)[0]
    for field, items in change.gained.items():
        new[field] = [*new[field], *items]
    for field, (was, now) in change.changed.items():
        # A death elsewhere stands; so does a thing, such as a companion, that has been replaced.
        if new[field] == was or (isinstance(now, str) and new[field] != "dead"):
            new[field] = now
    return new


def shortfall(change: Change, fields: Mapping[str, Any], bounds: Bounds) -> str:
    """What the change would take that is not there, or give that there is no room for."""
    change = change.only(fields)
    for field, amount in change.added.items():
        least, most = bounds.get(field, ANY_NUMBER)
        if amount < 0 and fields[field] + amount < least:
            return f"has {field} {fields[field]}, and that takes {-amount}"
        if fields[field] + amount > most:
            return f"can have {field} {most:,} at most"
    for field, items in change.lost.items():
        if missing := _taken(fields[field], items)[1]:
            return f"no longer has {_label(missing[0])}"
    return ""


def _label(item: Any) -> str:
    return str(item.get("name") or next(iter(item.values())) if isinstance(item, dict) else item)


def _less(items: list[Any], others: list[Any]) -> list[Any]:
    """Each of `others` cancels one of `items`."""
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _taken(held: list[Any], items: list[Any]) -> tuple[list[Any], list[Any]]:
    """What is left, and what was not there. A name stands for the row written out in full."""
    left, missing = _less(held, items), []
    for item in _less(items, held):
        names = [_label(each).casefold() for each in left]
        if _label(item).casefold() in names:
            del left[names.index(_label(item).casefold())]
        else:
            missing.append(item)
    return left, missing
