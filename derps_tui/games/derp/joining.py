"""From a sheet to someone in a scene and back, and the traits that they gain and lose there."""

from typing import Any

from msgspec import structs, to_builtins

from derps_tui.core.fight import Mark
from derps_tui.games.derp import traits
from derps_tui.games.derp.conditions import UNCONSCIOUS
from derps_tui.games.derp.harm import lasting_conditions
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.notation import read_trait
from derps_tui.games.derp.sheet import DerpSheet, state_of
from derps_tui.games.derp.sheet_menus import use_trait
from derps_tui.games.derp.state import Actor, DerpScene, HeldTrait
from derps_tui.games.derp.traits import Trait


def _held(trait: Trait, library: Library) -> HeldTrait:
    primary = library.primary(trait.primary)
    return HeldTrait(
        **structs.asdict(trait),
        bonus=traits.bonus(trait, library),
        appears=primary.appears,
        losable=primary.losable,
    )


def _written(held: HeldTrait) -> Trait:
    return Trait(**{name: getattr(held, name) for name in Trait.__struct_fields__})


def enlist(sheet: DerpSheet, library: Library) -> Actor:
    who = Actor(
        name=sheet.name,
        state=state_of(sheet),
        wounds=sheet.wounds,
        traits=[_held(trait, library) for trait in sheet.traits],
        spent=list(sheet.spent),
        lost=list(sheet.lost),
        arrived_out=sheet.state == UNCONSCIOUS,
    )
    for name in sheet.conditions:
        if name != UNCONSCIOUS:
            who.mark(Mark(name))
    return who


def sheet_of(who: Actor, library: Library) -> DerpSheet:
    written = [_written(trait) for trait in who.traits]
    return DerpSheet(game="derp", name=who.kind or who.name, notes=who.notes, traits=written)


def refresh(copy: Actor) -> None:
    copy.wounds = copy.acted_in = copy.checked_in = copy.last_target = 0
    copy.spent, copy.lost, copy.initiative = [], [], None


def carried(who: Actor) -> dict[str, Any]:
    """Unconsciousness goes among the conditions, unless the sheet already had it as its state."""
    state = "dead" if who.state == "dead" else "up"
    conditions = lasting_conditions(who)
    if who.arrived_out and UNCONSCIOUS in conditions:
        state = UNCONSCIOUS
    return {
        "state": state,
        "wounds": who.wounds,
        "conditions": conditions,
        "spent": list(who.spent),
        "lost": list(who.lost),
        "traits": [to_builtins(_written(trait)) for trait in who.traits if trait.acquired],
    }


def acquire(scene: DerpScene, who: Actor, trait: str) -> None:
    gained = structs.replace(read_trait(trait, scene.library), acquired=True)
    traits.check_room([*who.traits, gained])
    who.traits.append(_held(gained, scene.library))
    scene.say(
        f"{who.name} acquires {gained.name} ({traits.keywords_of(gained)}).",
        who,
        secret=not who.player,
    )


def use(verb: str, scene: DerpScene, who: Actor, trait: str) -> None:
    held = who.trait(trait)
    scene.say(use_trait(verb, held, held.losable, who.spent, who.lost, who.name), who)
