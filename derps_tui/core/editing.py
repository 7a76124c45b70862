"""Menus that edit one field of a sheet. Games list theirs in `Game.edits`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from derps_tui.core import limits
from derps_tui.core.menu import Menu, Offer, number_field
from derps_tui.core.questions import Option

# Applies a function to the sheet as it is on disk, checks the result, and saves it.
Change: TypeAlias = Callable[[Callable[[Any], object]], None]


def name_of(item: Any) -> str:
    """A list on a sheet holds names, or things written out in full."""
    return item if isinstance(item, str) else str(item.name)


def _assign(change: Change, field: str, value: object) -> None:
    change(lambda sheet: setattr(sheet, field, value))


def edit_number(
    label: str, field: str, sheet: Any, change: Change, least: int = -limits.NUMBER
) -> Offer:
    now = getattr(sheet, field)
    then = partial(_assign, change, field)
    return Offer("", label, lambda: number_field(label, then, least, now), str(now))


def edit_text(label: str, field: str, sheet: Any, change: Change) -> Offer:
    now: str = getattr(sheet, field)

    def save(text: str) -> None:
        _assign(change, field, text.replace("¶", "\n"))

    shown = now.replace("\n", "¶")
    return Offer("", label, lambda: Menu(label, typed=save, text=shown), shown)


def edit_list(
    label: str,
    field: str,
    sheet: Any,
    change: Change,
    options: Callable[[], Sequence[Option]],
    free: bool = False,
) -> Offer:
    """Add to a list from `options` (or, if `free`, by any name), or drop from it."""
    held = [name_of(item) for item in getattr(sheet, field)]

    def add(name: str) -> None:
        change(lambda sheet: getattr(sheet, field).append(name))

    def drop(name: str) -> None:
        def without(sheet: Any) -> None:
            items = getattr(sheet, field)
            for item in [item for item in items if name_of(item) == name][:1]:
                items.remove(item)

        change(without)

    def menu() -> Menu:
        offers = [Offer("", f"drop {name}", partial(drop, name), role="warning") for name in held]
        offers += [
            Offer("", option.value, partial(add, option.value), option.detail)
            for option in options()
            if option.value not in held
        ]
        return Menu(f"{label}: add or drop", offers, typed=add if free else None)

    return Offer("", label, menu, ", ".join(held) or "none")
