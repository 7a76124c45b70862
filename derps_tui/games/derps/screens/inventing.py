"""A weapon, a piece of armour or an item that no table has, made up on the spot."""

from collections.abc import Callable
from functools import partial
from typing import Any

from derps_tui.controls.screens import edit_number, edit_text
from derps_tui.core.actions import Action, act
from derps_tui.games.derps.rules.gear import Armor, Thing, Weapon
from derps_tui.games.derps.rules.state import Fighter
from derps_tui.kit.menu import Menu, Offer, Reply

_LABELS = {"to_hit": "To hit", "damage": "Damage", "range": "Range", "defense": "Defence"}
_LABELS["heals"] = "Heals"


def figures_of(thing: Thing) -> dict[str, int]:
    return {field: getattr(thing, field) for field in thing.__struct_fields__ if field in _LABELS}


def form(thing: Thing, then: Callable[[Any], Reply], may_be_missile: bool = True) -> Menu:
    finished = False

    def finish() -> None:
        nonlocal finished
        finished = True

    def add() -> Reply:
        reply = then(thing)
        finish()
        return reply

    def change(edit: Callable[[Any], object]) -> None:
        edit(thing)
        if isinstance(thing, Weapon) and not thing.range:
            thing.melee = True

    def number(field: str) -> Offer:
        signed = field in ("to_hit", "defense")
        offer = edit_number(_LABELS[field], field, thing, change, *[0] * (not signed))
        offer.key = field[0]
        return offer

    def menu() -> Menu:
        offers = [Offer("a", "Add it", add, thing.figures(), role="good")]
        offers += map(number, figures_of(thing))
        if may_be_missile and isinstance(thing, Weapon) and thing.range:
            flip = partial(setattr, thing, "melee", not thing.melee)
            offers.append(Offer("m", "Melee too", flip, "yes" if thing.melee else "no"))
        offers.append(edit_text("What it does", "text", thing, change))
        offers[-1].key = "w"
        kind = {Weapon: "weapon", Armor: "armour"}.get(type(thing), "item")
        title, extras = f"New {kind}: {thing.name}", [Offer("escape", "cancel", finish)]
        return Menu(title, offers, extras=extras, again=lambda: None if finished else menu())

    return menu()


def _getting(who: Fighter, thing: Thing) -> Action:
    return act("get", who, item=thing.name, text=thing.text, **figures_of(thing))


def in_a_fight(who: Fighter, thing: Thing) -> Menu:
    return form(thing, partial(_getting, who), may_be_missile=False)
