"""From a sheet to someone in a scene and back: what play changes, and traits gained and lost."""

from collections.abc import Collection
from copy import copy

from msgspec import structs, to_builtins

from derps_tui.core.changes import Fields
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import SURRENDERED, Mark
from derps_tui.core.log import plain
from derps_tui.core.text import fold
from derps_tui.games.derp.character import traits
from derps_tui.games.derp.character.sheet import DerpSheet, use_trait
from derps_tui.games.derp.character.traits import Trait, read_acquired, read_several
from derps_tui.games.derp.rules import harm
from derps_tui.games.derp.rules.conditions import DEAD, UNCONSCIOUS
from derps_tui.games.derp.rules.state import Actor, DerpScene, HeldTrait
from derps_tui.games.derp.tables.library import DerpLibrary

OWNED, LASTING = ("traits", "spent", "lost"), ("state", "wounds", "conditions")


def held(trait: Trait, library: DerpLibrary) -> HeldTrait:
    primary, bonus = traits.primary_of(trait, library), traits.bonus(trait, library)
    fields = structs.asdict(trait)
    return HeldTrait(**fields, bonus=bonus, appears=primary.appears, losable=primary.losable)


def _written(who: Actor) -> list[Trait]:
    return [Trait(**{key: getattr(t, key) for key in Trait.__struct_fields__}) for t in who.traits]


def enlist(sheet: DerpSheet, library: DerpLibrary) -> Actor:
    who = Actor(name=sheet.name)
    take(who, sheet, (*OWNED, *LASTING), library)
    return who


def sheet_of(who: Actor, library: DerpLibrary) -> DerpSheet:
    own = _written(who)
    return DerpSheet(game=library.game.id, name=who.kind or who.name, notes=who.notes, traits=own)


def newcomer(scene: DerpScene, name: str, known: Actor | None, **details: str | None) -> Actor:
    """A trait given `with` them replaces any of the same name that their kind has."""
    who = known or Actor(name=name)
    if given := details["traits"]:
        if who.sheet:
            raise Refusal(f"{who.name} has a sheet. Add them, and then use: acquire TRAIT")
        new = [held(trait, scene.library) for trait in read_several(given, scene.library)]
        names = {fold(trait.name) for trait in new}
        who.traits = [trait for trait in who.traits if fold(trait.name) not in names] + new
        traits.check_room(who.traits)
    return who


def refresh(copy: Actor) -> None:
    copy.wounds = copy.acted_in = copy.checked_in = copy.last_target = 0
    copy.spent, copy.lost, copy.initiative = [], [], None


def acquire(scene: DerpScene, who: Actor, trait: str) -> None:
    gained = read_acquired(trait, scene.library)
    if who.seat:  # their player's campaign may have none of these keywords
        gained.homebrew = scene.library.copies_for(gained)
    traits.check_room([*who.traits, gained])
    who.traits.append(held(gained, scene.library))
    keywords = f" ({traits.keywords_of(gained)})" if gained.primary else ""
    scene.say("{} acquires {}{}.", who, gained.name, keywords, secret=not who.player)


def use(verb: str, scene: DerpScene, who: Actor, trait: str) -> None:
    used = who.trait(trait)
    use_trait(verb, used, used.losable, who.spent, who.lost)
    scene.say("{} {}s {}.", who, plain(verb), used.name)


def carried(who: Actor, library: DerpLibrary) -> Fields:
    """Unconsciousness goes among the conditions, and is the state too if the sheet had it so."""
    conditions = harm.lasting_conditions(who)
    out = who.arrived_out and UNCONSCIOUS in conditions
    return {
        "state": DEAD if who.state == DEAD else UNCONSCIOUS if out else "up",
        "wounds": who.wounds,
        "conditions": conditions,
        "spent": list(who.spent),
        "lost": list(who.lost),
        "traits": to_builtins(_written(who)),
    }


def take(who: Actor, sheet: DerpSheet, fields: Collection[str], library: DerpLibrary) -> None:
    wanted = carried(who, library) | {name: copy(getattr(sheet, name)) for name in fields}
    who.wounds, who.spent, who.lost = wanted["wounds"], wanted["spent"], wanted["lost"]
    if "traits" in fields:
        who.traits = [held(trait, library) for trait in sheet.traits]
    if "state" in fields or "conditions" in fields:
        _take_conditions(who, wanted["state"], wanted["conditions"])
    if who.outcome:
        unchecked = who.outcome.startswith(harm.UNCHECKED) and bool(harm.dangers(who))
        who.outcome = harm.outcome(who, unchecked)


def _take_conditions(who: Actor, state: str, conditions: list[str]) -> None:
    """Those that end with the scene were never the sheet's, and stay. So does flight."""
    lasting = harm.lasting_conditions(who)
    who.marks = [m for m in who.marks if m.name in conditions or m.name not in lasting]
    for name in conditions:
        if name != UNCONSCIOUS and not who.has(name):
            who.mark(Mark(name))
    who.arrived_out = state == UNCONSCIOUS
    if state == DEAD:
        harm.set_state(who, DEAD)
    elif who.state != "fled":
        out = who.arrived_out or UNCONSCIOUS in conditions or who.has(UNCONSCIOUS)
        who.state = UNCONSCIOUS if out else SURRENDERED if who.state == SURRENDERED else "up"


def tidy(sheet: DerpSheet, library: DerpLibrary) -> None:
    names = {trait.name for trait in sheet.traits}
    sheet.spent = [name for name in sheet.spent if name in names]
    sheet.lost = [name for name in sheet.lost if name in names]
