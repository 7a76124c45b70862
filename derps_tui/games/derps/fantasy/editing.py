"""Changing anything on a Dungeon Fantasy sheet, at the referee's word and at no cost."""

from collections.abc import Callable
from functools import partial
from typing import Any

from derps_tui.core.editing import Change, edit_list, edit_number, edit_text, name_of
from derps_tui.core.menu import Menu, Offer, lettered
from derps_tui.core.questions import Option
from derps_tui.core.text import valid_name
from derps_tui.games.derps import sheet as core
from derps_tui.games.derps.fantasy.creation import options
from derps_tui.games.derps.fantasy.library import FantasyLibrary
from derps_tui.games.derps.fantasy.perks import Equipment
from derps_tui.games.derps.fantasy.sheet import FantasySheet, casts, companion_like
from derps_tui.games.derps.gear import Companion
from derps_tui.games.derps.magic import Enchantment


def edits(sheet: FantasySheet, library: FantasyLibrary, change: Change) -> list[Offer]:
    strength, points, *gear = core.edits(sheet, library, change)
    change = core.keeping_copies(library, change)

    def rows(label: str, field: str) -> Offer:
        return edit_list(label, field, sheet, change, partial(options, getattr(library, field)))

    magic = [edit_number("Levels", "levels", sheet, change, 0), rows("Spells", "spells")]
    ancestry = ", ".join(sheet.ancestries) or "none"
    enchanted = ", ".join(each.item for each in sheet.enchantments) or "none"
    companion = name_of(sheet.companion or "none")
    return [
        strength,
        points,
        Offer("", "Ancestry", partial(_ancestry, library, change), ancestry),
        rows("Professions", "professions"),
        *(magic if casts(sheet, library) else ()),
        *gear[:2],
        _equipment(sheet, library, change),
        edit_number("Money", "money", sheet, change),
        Offer("", "Enchantments", partial(_enchantments, sheet, change), enchanted),
        Offer("", "Companion", partial(_companion, sheet, library, change), companion),
        *gear[2:],
    ]


def _ancestry(library: FantasyLibrary, change: Change) -> Menu:
    def descend(*names: str) -> None:
        change(lambda sheet: sheet.descend_from(list(names)))

    def secondary(first: str) -> Menu:
        rows = list(library.ancestries)
        offers = [
            Offer("", row.name, partial(descend, first, row.name), row.secondary.figures())
            for row in rows
        ]
        return Menu("Whose secondary feature?", offers, cursor=[r.name for r in rows].index(first))

    choices = options(library.ancestries)
    offers = [Offer("", o.value, partial(secondary, o.value), o.detail) for o in choices]
    return Menu("Which ancestry?", [*offers, Offer("", "none", descend)])


def _equipment(sheet: FantasySheet, library: FantasyLibrary, change: Change) -> Offer:
    def writing_out(edit: Callable[[Any], object]) -> None:
        """Loot that is in no table is written out in full."""

        def both(sheet: FantasySheet) -> None:
            edit(sheet)
            rows = library.with_copies(sheet.homebrew).equipment
            for place, item in enumerate(sheet.equipment):
                if isinstance(item, str) and not rows.lookup(item):
                    sheet.equipment[place] = Equipment(valid_name(item))

        change(both)

    choices = [Option(item.name, item.text) for item in library.equipment]
    return edit_list("Equipment", "equipment", sheet, writing_out, lambda: choices, free=True)


def _enchantments(sheet: FantasySheet, change: Change) -> Menu:
    def add(item: str) -> Menu:
        new = Enchantment(valid_name(item))
        change(lambda sheet: sheet.enchantments.append(new))
        return fields(new, -1)

    def fields(shown: Enchantment, place: int) -> Menu:
        def within(edit: Callable[[Any], object]) -> None:
            change(lambda sheet: [edit(each) for each in sheet.enchantments[place:][:1]])

        def drop() -> None:
            change(lambda sheet: sheet.enchantments.pop(place) if sheet.enchantments[place:] else 0)

        offers = [
            edit_text("What it does", "text", shown, within),
            edit_number("To hit", "to_hit", shown, within),
            edit_number("Damage", "damage", shown, within),
            edit_number("Defence", "defense", shown, within),
            Offer("x", "Take it off", drop, role="warning"),
        ]
        return Menu(f"Enchanted {shown.item}", lettered(offers))

    offers = [
        Offer("", each.item, partial(fields, each, place), each.figures())
        for place, each in enumerate(sheet.enchantments)
    ]
    return Menu("Enchantments: pick one, or name an item to add", offers, typed=add)


def _companion(sheet: FantasySheet, library: FantasyLibrary, change: Change) -> Menu:
    def adopt(kind: str) -> None:
        beast = companion_like(kind, library) if kind else None
        change(lambda sheet: setattr(sheet, "companion", beast))

    def kinds() -> Menu:
        offers = [
            Offer("", c.name, partial(adopt, c.name), library.game.summary(c, library))
            for c in library.creatures
        ]
        return Menu("What kind of companion?", offers)

    def within(edit: Callable[[Any], object]) -> None:
        change(lambda sheet: edit(sheet.companion) if sheet.companion else None)

    if not isinstance(beast := sheet.companion, Companion):
        return kinds()
    offers = [
        edit_text("Name", "name", beast, within),
        edit_number("Strength", "strength", beast, within, 1),
        Offer("", "Another kind", kinds),
        Offer("x", "Let it go", partial(adopt, ""), role="warning"),
    ]
    return Menu(f"{sheet.name}'s companion", lettered(offers))
