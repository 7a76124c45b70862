"""Changing a sheet outside a fight: its traits, wounds and conditions."""

from collections.abc import Callable, Sequence
from functools import partial

from derps_tui.core.editing import Change, edit_number, edit_text
from derps_tui.core.errors import Refusal
from derps_tui.core.menu import Menu, Offer, Reply, Visit, lettered
from derps_tui.core.text import counted, find
from derps_tui.games.derp.conditions import (
    LEVELS,
    UNCONSCIOUS,
    USUAL,
    condition_named,
    penalties,
)
from derps_tui.games.derp.keywords import SINGLE_USE
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.notation import read_trait
from derps_tui.games.derp.sheet import (
    DerpSheet,
    has_condition,
    replace_trait,
    spending,
    state_of,
    trait_line,
)
from derps_tui.games.derp.traits import Trait

# Each verb that takes a trait out of use or puts it back: the list that it changes, and which way.
USES = {
    "spend": ("spent", True),
    "restore": ("spent", False),
    "lose": ("lost", True),
    "recover": ("lost", False),
}


def builder(
    sheet: DerpSheet, old: Trait | None, done: Callable[[Trait], Reply], acquired: bool = False
) -> Visit:
    return Visit("trait_builder.TraitBuilder", (sheet, old, done, acquired))


def trait_picker(
    verb: str, sheet: DerpSheet, library: Library, then: Callable[[Trait], Reply]
) -> Menu:
    return Menu(f"{verb} which trait?", lettered(_trait_offers(sheet, library, then)))


def _trait_offers(
    sheet: DerpSheet, library: Library, then: Callable[[Trait], Reply]
) -> list[Offer]:
    return [
        Offer("", trait.name, partial(then, trait), trait_line(sheet, trait, library))
        for trait in sheet.traits
    ]


def uses_of(trait: Trait, losable: bool, spent: Sequence[str], lost: Sequence[str]) -> list[str]:
    """Which of `USES` make sense for this trait now."""
    spending = ["restore"] if trait.name in spent else ["spend"] * (SINGLE_USE in trait.secondary)
    return spending + (["recover"] if trait.name in lost else ["lose"] * losable)


def use_trait(
    verb: str, trait: Trait, losable: bool, spent: list[str], lost: list[str], owner: str
) -> str:
    """Says what was done."""
    field, adding = USES[verb]
    names = spent if field == "spent" else lost
    if verb not in uses_of(trait, losable, spent, lost):
        if not adding or trait.name in names:
            raise Refusal(f"{trait.name} is {'already' if adding else 'not'} {field}.")
        kind = "Single-Use trait" if field == "spent" else "Possession or an Asset"
        raise Refusal(f"{trait.name} is not a {kind}, so it cannot be {field}.")
    names[:] = [name for name in names if name != trait.name] + [trait.name] * adding
    return f"{owner} {verb}s {trait.name}."


def _use(verb: str, name: str, library: Library, sheet: DerpSheet) -> str:
    trait = find(name, sheet.traits, f"trait of {sheet.name}", lambda t: t.name)
    losable = library.primary(trait.primary).losable
    return use_trait(verb, trait, losable, sheet.spent, sheet.lost, sheet.name)


def improve(sheet: DerpSheet, words: Sequence[str], library: Library) -> str:
    """`acquire TRAIT`, or one of `USES` and a trait's name."""
    verb, _, rest = " ".join(words).partition(" ")
    verb = find(verb, ["acquire", *USES], "change to a DeRP sheet", prefix=False)
    if verb != "acquire":
        return _use(verb, rest, library, sheet)
    trait = read_trait(rest, library)
    trait.acquired = True
    replace_trait(sheet, None, trait)
    return f"{sheet.name} acquires {trait.name}."


def _put(change: Change, library: Library, old: str | None, new: Trait | None) -> None:
    def put(sheet: DerpSheet) -> str:
        replace_trait(sheet, old, new)
        done = f"Saved {new.name}" if new else f"Dropped {old}"
        return f"{done}. Points: {spending(sheet, library)}."

    change(put)


def _traits_menu(sheet: DerpSheet, library: Library, change: Change) -> Menu:
    put = partial(_put, change, library)

    def one(trait: Trait) -> Menu:
        verbs = uses_of(trait, library.primary(trait.primary).losable, sheet.spent, sheet.lost)
        offers = [
            Offer("c", "change", partial(builder, sheet, trait, partial(put, trait.name))),
            *(Offer("", v, partial(change, partial(_use, v, trait.name, library))) for v in verbs),
            Offer("X", "drop", partial(put, trait.name, None)),
        ]
        note = trait_line(sheet, trait, library)
        return Menu(trait.name, lettered(offers), note=note, compact=True)

    new = partial(builder, sheet, None, partial(put, None))
    offers = [
        Offer("+", "buy a trait", new, "out of the budget"),
        Offer("*", "acquire a trait", partial(new, True), "gained in play, and free"),
        *_trait_offers(sheet, library, one),
    ]
    return Menu(f"{sheet.name}'s traits: {spending(sheet, library)}", lettered(offers))


def wounds_menu(now: int, then: Callable[[int], Reply]) -> Menu:
    offers = [
        Offer(str(wounds), level, partial(then, wounds), penalties(wounds))
        for wounds, level in enumerate(LEVELS)
    ]
    return Menu("How badly wounded?", offers, cursor=now)


def _conditions_menu(sheet: DerpSheet, change: Change) -> Menu:
    def give(text: str) -> None:
        name = condition_named(text)
        change(lambda sheet: has_condition(sheet, name) or sheet.conditions.append(name))

    def clear(name: str, sheet: DerpSheet) -> None:
        sheet.conditions = [other for other in sheet.conditions if other != name]
        if name == sheet.state:
            sheet.state = "up"

    held = dict.fromkeys([*sheet.conditions, *[UNCONSCIOUS] * (state_of(sheet) == UNCONSCIOUS)])
    offers = [
        Offer("", f"clear {name}", partial(change, partial(clear, name)), role="good")
        for name in held
    ]
    offers += [Offer("", name, partial(give, name)) for name in USUAL if name not in held]
    return Menu("Conditions: give or clear", offers, typed=give)


def edits(sheet: DerpSheet, library: Library, change: Change) -> list[Offer]:
    def set_wounds(wounds: int) -> None:
        change(lambda sheet: setattr(sheet, "wounds", wounds))

    traits = f"{counted(len(sheet.traits), 'trait')}: {spending(sheet, library)}"
    conditions = ", ".join(sheet.conditions) or "none"
    return [
        edit_text("Description", "description", sheet, change),
        Offer("", "Traits", partial(_traits_menu, sheet, library, change), traits),
        edit_number("Budget", "budget", sheet, change, 0),
        Offer("", "Wounds", partial(wounds_menu, sheet.wounds, set_wounds), LEVELS[sheet.wounds]),
        Offer("", "Conditions", partial(_conditions_menu, sheet, change), conditions),
    ]


def offers(sheet: DerpSheet, library: Library, change: Change) -> list[Offer]:
    traits = partial(_traits_menu, sheet, library, change)
    rolls = partial(Visit, "interlude.Interlude", (sheet.name,))
    return [
        Offer("a", "traits", traits, "buy, acquire, change, lose or spend one", bar=True),
        Offer("t", "roll", rolls, "a roll or a contest outside a fight", bar=True),
    ]
