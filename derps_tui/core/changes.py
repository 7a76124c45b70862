"""What was done to a sheet, field by field, in a form that can be added to it or taken back."""

from collections.abc import Collection, Iterable, Mapping
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from derps_tui.core import limits, stacks

Fields = dict[str, Any]
Bounds = Mapping[str, tuple[int, int]]
ANY_NUMBER = -limits.NUMBER, limits.NUMBER


class Change(Struct, omit_defaults=True):
    added: dict[str, int] = {}
    gained: dict[str, list[Any]] = {}
    lost: dict[str, list[Any]] = {}
    changed: dict[str, list[Any]] = {}  # from, to
    # Where in its list each thing goes, or was, unless at the end. The first weapon is in hand.
    gained_at: dict[str, list[int]] = {}
    lost_at: dict[str, list[int]] = {}
    traded: bool = False  # someone else has the other half of it

    def __bool__(self) -> bool:
        return any(self._parts())

    def __or__(self, other: "Change") -> "Change":
        """Of two that are about different fields."""
        return _made_of(a | b for a, b in zip(self._parts(), other._parts(), strict=True))

    def _parts(self) -> tuple[Fields, ...]:
        return self.added, self.gained, self.lost, self.changed, self.gained_at, self.lost_at

    def fields(self) -> list[str]:
        return list({field: None for part in self._parts() for field in part})

    def only(self, fields: Collection[str]) -> "Change":
        return _made_of(only(part, fields) for part in self._parts())

    def without(self, fields: Collection[str]) -> "Change":
        return self.only([field for field in self.fields() if field not in fields])

    def reversed(self) -> "Change":
        return Change(
            {field: -amount for field, amount in self.added.items()},
            self.lost,
            self.gained,
            {field: pair[::-1] for field, pair in self.changed.items()},
            self.lost_at,
            self.gained_at,
        )

    def net(self, field: str) -> tuple[list[Any], list[Any]]:
        """What is gained and what is lost, by count."""
        return stacks.netted(self.gained.get(field, []), self.lost.get(field, []))

    def in_words(self) -> list[str]:
        """`vp +1`, `gains Sword`, `state dead`"""
        words = [f"{field} {amount:+}" for field, amount in self.added.items()]
        moved = [self.net(field) for field in self.gained | self.lost]
        for side, verb in enumerate(("gains", "loses")):
            words += [f"{verb} {stacks.in_words(item)}" for pair in moved for item in pair[side]]
        for field, (_, now) in self.changed.items():
            words.append(f"{field} {(now or 'cleared') if isinstance(now, str) else 'changed'}")
        return words


def _made_of(parts: Iterable[Any]) -> Change:
    return Change(*parts)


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
            for held, others, items, places in (
                (now, was, change.gained, change.gained_at),
                (was, now, change.lost, change.lost_at),
            ):
                if found := _places(held, others):
                    items[field] = [held[place] for place in found]
                    if found[0] + len(found) < len(held):
                        places[field] = found
        else:
            change.changed[field] = [was, now]
    return change


def applied(change: Change, fields: Mapping[str, Any], bounds: Bounds) -> Fields:
    """As much of the change as fits. A field that the sheet does not have is passed over."""
    new, change = dict(fields), change.only(fields)
    for field, amount in change.added.items():
        least, most = bounds.get(field, ANY_NUMBER)
        new[field] = max(min(least, new[field]), min(most, new[field] + amount))
    for field in change.lost | change.gained:
        new[field] = _restocked(change, field, new[field])
    for field, (was, now) in change.changed.items():
        # A death elsewhere stands; so does a thing, such as a companion, that has been replaced.
        if new[field] == was or (isinstance(now, str) and new[field] != "dead"):
            new[field] = now
    return new


def _restocked(change: Change, field: str, held: list[Any]) -> list[Any]:
    """A stack that is as the change found it is swapped whole. Any other changes by count."""
    gained, lost = change.gained.get(field, []), change.lost.get(field, [])
    places = change.gained_at.get(field, [])
    if _places(lost, held):
        (gained, lost), whole = change.net(field), len(gained)
        held, places = stacks.taken(held, lost)[0], places * (len(gained) == whole)
    else:  # turned round, so that of two alike the later goes
        held = [held[-1 - place] for place in reversed(_places(held[::-1], lost))]
    for item, place in zip_longest(gained, places[: len(gained)]):
        stacks.put(held, item, place)
    return held


def shortfall(change: Change, fields: Mapping[str, Any], bounds: Bounds) -> str:
    """What the change would take that is not there, or give that there is no room for."""
    change = change.only(fields)
    for field, amount in change.added.items():
        least, most = bounds.get(field, ANY_NUMBER)
        if amount < 0 and fields[field] + amount < least:
            return f"has {field} {fields[field]}, and that takes {-amount}"
        if fields[field] + amount > most:
            return f"can have {field} {most:,} at most"
    for field in change.lost:
        if missing := stacks.taken(fields[field], change.net(field)[1])[1]:
            return f"no longer has {stacks.in_words(missing[0])}"
    return ""


def _places(items: list[Any], others: list[Any]) -> list[int]:
    """Of those that are left when each of `others` cancels one of `items`."""
    unmatched, places = list(others), []
    for place, item in enumerate(items):
        if item in unmatched:
            unmatched.remove(item)
        else:
            places.append(place)
    return places
