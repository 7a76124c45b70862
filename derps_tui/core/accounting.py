"""The lines of a character's account: what each step gave their sheet, and what undoing it takes.

What is owned is simply given back. What lasts is worked out again as if the step had never been, so
that an undo neither repeats a rest nor heals the wounds of another fight.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from derps_tui.core.changes import Bounds, Change, Fields, applied, difference, only


class Posting(Struct, omit_defaults=True):
    """A step's word on one sheet."""

    step: str  # its seal; none for a rest, an advance or an edit
    change: Change
    undone: bool = False

    @property
    def paying(self) -> Change:
        return self.change.reversed() if self.undone else self.change

    @property
    def kills(self) -> bool:
        return self.paying.changed.get("state", [])[1:] == ["dead"]


class Line(Posting, kw_only=True, omit_defaults=True):
    token: str  # a sheet's `paid` is the token of the latest line that it includes
    after: str = ""  # what `paid` was before
    name: str  # theirs, at the time
    fight: str = ""  # the folder of the fight that the step is in
    was: Fields = {}  # their lasting fields before
    table: str = ""  # for a seat's account, the folder through which it reaches the player
    effect: Change | None = None  # what it came to, if that is not `change`

    @property
    def paying(self) -> Change:
        return self.change if self.effect is None else self.effect


def due(
    posting: Posting, newest_first: Iterable[Line], lasting: Mapping[str, Any], bounds: Bounds
) -> Change:
    """What the sheet should get, to undo or redo a step. `lasting` is those fields as they are."""
    lines = _since(posting.step, newest_first)
    own = [line for line in lines if line.step == posting.step]
    if not own:
        return posting.change.reversed() if posting.undone else posting.change
    if own[-1].undone == posting.undone:
        return Change()
    back = own[-1].paying.reversed()
    # A step that was paid before the account was opened first appears there as an undo.
    earlier = {line.step for line in lines if line.undone and line.change}
    if posting.step in earlier:
        return back
    lines = [line for line in lines if line.step not in earlier]
    undone = {line.step: line.undone for line in [*lines, posting]}
    return back.without(lasting) | difference(lasting, _replayed(lines, undone, lasting, bounds))


def _since(step: str, newest_first: Iterable[Line]) -> list[Line]:
    """Back to the step's first line, and to the first of every other step met on the way."""
    lines, wanted = [], {step}
    for line in newest_first:
        if not line.step:
            continue
        lines.append(line)
        # A line that says what it came to, having no change of its own, repeats an earlier one.
        (wanted.discard if line.change else wanted.add)(line.step)
        if not wanted:
            break
    return lines[::-1]


def _replayed(
    lines: list[Line], undone: Mapping[str, bool], now: Mapping[str, Any], bounds: Bounds
) -> Fields:
    fields = actual = dict(now) | only(lines[0].was, now)
    for line in lines:
        fields = _edited(fields, actual, line.was, bounds)
        if not undone[line.step]:
            fields = applied(line.change, fields, bounds)
        actual = applied(line.paying, actual | only(line.was, now), bounds)
    return _edited(fields, actual, now, bounds)


def _edited(fields: Fields, before: Fields, after: Mapping[str, Any], bounds: Bounds) -> Fields:
    """With what a person did between two steps. To lower a number is to mend all that raised it."""
    edit = difference(before, after)
    settled = [*edit.changed, *(field for field, amount in edit.added.items() if amount < 0)]
    return applied(edit, fields, bounds) | only(after, settled)
