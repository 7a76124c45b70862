"""Changing someone's traits, wounds and conditions, on their sheet or in a fight."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from derps_tui.controls.screens import Change, Workshop, edit_number, edit_text
from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.questions import Answer, Question
from derps_tui.core.text import counted, fold
from derps_tui.games.derp.character import sheet as sheets
from derps_tui.games.derp.character.creation import DONE
from derps_tui.games.derp.character.keywords import GENERIC, HIGH_LEVEL
from derps_tui.games.derp.character.sheet import DerpSheet, spending, trait_line, uses_of
from derps_tui.games.derp.character.traits import Trait, effect, primary_of, write_trait
from derps_tui.games.derp.game import GAME
from derps_tui.games.derp.rules import conditions
from derps_tui.games.derp.rules.conditions import BLEEDING, LEVELS, PARTS, UNCONSCIOUS, USUAL
from derps_tui.games.derp.rules.joining import sheet_of
from derps_tui.games.derp.rules.state import Actor, DerpScene
from derps_tui.games.derp.screens.board import stage_picker
from derps_tui.games.derp.tables.library import DerpLibrary
from derps_tui.kit.menu import Menu, Offer, Reply, Visit, lettered, number_field, word_offers

NEARLY_SPENT = 5  # with fewer points left than this, Enter finishes the wizard
READY_MADE = {
    "s": Trait(name="Skilled", primary="Training", secondary=[GENERIC]),
    "e": Trait(name="Expert", primary="Training", secondary=[GENERIC, HIGH_LEVEL]),
}
Then = Callable[[Trait], Reply]


def builder(
    workshop: Workshop, sheet: DerpSheet, old: Trait | None, done: Then, acquired: bool = False
) -> Visit:
    from derps_tui.games.derp.screens.trait_builder import TraitBuilder

    return Visit(lambda shell: TraitBuilder(shell, workshop, sheet, old, done, acquired))


def _trait_offers(sheet: DerpSheet, library: DerpLibrary, then: Then) -> list[Offer]:
    line = partial(trait_line, sheet, library=library)
    return [Offer("", trait.name, partial(then, trait), line(trait)) for trait in sheet.traits]


def wizard_menu(
    question: Question, sheet: DerpSheet, workshop: Workshop, answer: Callable[[Answer], Reply]
) -> Menu | None:
    if question.topic != "trait":
        return None
    library: DerpLibrary = workshop.library(GAME)

    def build(old: Trait | None) -> Reply:
        start = f"change {sheet.traits.index(old) + 1} to " if old else ""
        return builder(workshop, sheet, old, lambda new: answer(start + write_trait(new, library)))

    def drop(old: Trait) -> Reply:
        return answer(f"drop {sheet.traits.index(old) + 1}")

    def which(verb: str, then: Then) -> Menu:
        return Menu(f"{verb} which trait?", lettered(_trait_offers(sheet, library, then)))

    budget = number_field("How many points?", lambda n: answer(f"budget {n}"), 0, sheet.budget)
    offers = [Offer("a", "add a trait", partial(build, None))]
    if sheet.traits:
        offers.append(Offer("c", "change one", partial(which, "Change", build)))
        offers.append(Offer("X", "drop one", partial(which, "Drop", drop)))
    offers += [Offer("b", "budget", lambda: budget), Offer("f", "finish", partial(answer, DONE))]
    cursor = len(offers) - 1 if sheets.left_to_spend(sheet, library) < NEARLY_SPENT else 0
    return Menu(f"Traits: {spending(sheet, library)}", offers, cursor=cursor, compact=True)


def _traits_menu(sheet: DerpSheet, workshop: Workshop, change: Change) -> Menu:
    library: DerpLibrary = workshop.library(GAME)
    build = partial(builder, workshop, sheet)

    def put(old: str | None, new: Trait | None) -> None:
        def save(sheet: DerpSheet) -> str:
            sheets.replace_trait(sheet, old, new)
            done = f"Saved {new.name}" if new else f"Dropped {old}"
            return f"{done}. Points: {spending(sheet, library)}."

        change(save)

    def one(trait: Trait) -> Menu:
        losable = primary_of(trait, library).losable
        verbs = uses_of(trait, losable, sheet.spent, sheet.lost)
        offers = [
            Offer("c", "change", partial(build, trait, partial(put, trait.name))),
            *(
                Offer("", v, partial(change, partial(sheets.use, v, trait.name, library)))
                for v in verbs
            ),
            Offer("X", "drop", partial(put, trait.name, None)),
        ]
        note = trait_line(sheet, trait, library)
        return Menu(trait.name, lettered(offers), note=note, compact=True)

    new = partial(build, None, partial(put, None))
    offers = [
        Offer("+", "buy a trait", new, "out of the budget"),
        Offer("*", "acquire a trait", partial(new, True), "gained in play, and free"),
        *_trait_offers(sheet, library, one),
    ]
    title = f"{sheet.name}'s traits: {spending(sheet, library)}"
    return Menu(title, lettered(offers), part="Traits")


def wounds_menu(now: int, then: Callable[[int], Reply]) -> Menu:
    offers = [
        Offer(str(wounds), level, partial(then, wounds), conditions.penalties(wounds))
        for wounds, level in enumerate(LEVELS)
    ]
    return Menu("How badly wounded?", offers, cursor=now)


def _conditions_menu(sheet: DerpSheet, change: Change) -> Menu:
    def give(text: str) -> None:
        name = conditions.condition_named(text)
        if fold(name) not in map(fold, sheet.conditions):
            change(lambda sheet: sheet.conditions.append(name))

    def clear(name: str, sheet: DerpSheet) -> None:
        sheet.conditions = [other for other in sheet.conditions if other != name]
        sheet.state = "up" if sheet.state == name else sheet.state

    had = dict.fromkeys([*sheet.conditions, *[UNCONSCIOUS] * (sheet.state == UNCONSCIOUS)])
    offers = [Offer("", f"clear {c}", partial(change, partial(clear, c)), role="good") for c in had]
    offers += word_offers([name for name in USUAL if name not in had], give)
    return Menu("Conditions: give or clear", offers, typed=give)


def edits(sheet: DerpSheet, workshop: Workshop, change: Change) -> list[Offer]:
    def set_wounds(wounds: int) -> None:
        change(lambda sheet: setattr(sheet, "wounds", wounds))

    traits = f"{counted(len(sheet.traits), 'trait')}: {spending(sheet, workshop.library(GAME))}"
    conditions = ", ".join(sheet.conditions) or "none"
    return [
        edit_text("Description", "description", sheet, change, prose=True),
        Offer("", "Traits", partial(_traits_menu, sheet, workshop, change), traits),
        edit_number("Budget", "budget", sheet, change, 0),
        Offer("", "Wounds", partial(wounds_menu, sheet.wounds, set_wounds), LEVELS[sheet.wounds]),
        Offer("", "Conditions", partial(_conditions_menu, sheet, change), conditions),
    ]


def offers(sheet: DerpSheet, workshop: Workshop, change: Change) -> list[Offer]:
    traits = partial(_traits_menu, sheet, workshop, change)
    return [Offer("a", "traits", traits, "buy, acquire, change, lose or spend one", bar=True)]


def settings_offers(workshop: Workshop, change: Change) -> list[Offer]:
    def editor() -> Visit:
        from derps_tui.games.derp.screens.keyword_editor import KeywordEditor

        return Visit(lambda shell: KeywordEditor(shell, workshop))

    how_many = counted(len(workshop.settings().keywords), "keyword")
    return [Offer("", "Campaign keywords", editor, how_many)]


def combatant_offers(scene: DerpScene, who: Actor) -> list[Offer]:
    def switch(key: str, name: str, on: bool, giving: str, clearing: str) -> Offer:
        action = act("unmark" if on else "mark", who, text=name)
        return Offer(key, clearing if on else giving, action, id=name)

    def setting(field: str, value: object) -> Action:
        return act("set", who, field=field, value=str(value))

    def disable(part: str) -> Action:
        return act("mark", who, text=f"{conditions.DISABLED} {part}")

    known, layout = [Offer("", part, disable(part)) for part in PARTS], scene.fight.layout
    parts = partial(Menu, "Which part? Pick, or name another", known, typed=disable)
    place = partial(stage_picker, "Put them where?", layout, partial(setting, "at"))
    found = [
        Offer("w", "wounds", partial(wounds_menu, who.wounds, partial(setting, "wounds"))),
        switch("b", BLEEDING, who.has(BLEEDING), "bleeding", "stop bleeding"),
        switch("o", UNCONSCIOUS, who.state == UNCONSCIOUS, "knock out", "wake"),
        Offer("a", "disable a part", parts),
        Offer("T", "traits", partial(_traits, scene, who), "acquire, lose or spend one"),
        *[Offer("m", "stage", place, "put them on another")] * bool(layout.stages[1:]),
    ]
    return [structs.replace(offer, privileged=True) for offer in found]


def stranger(scene: DerpScene, add: Action, chosen: tuple[Trait, ...] = ()) -> Menu:
    """The traits of a group made on the spot."""

    def adding(*more: Trait) -> Action:
        written = (write_trait(trait, scene.library) for trait in (*chosen, *more))
        return add.given(traits="; ".join(written))

    def another(trait: Trait) -> Menu:
        return stranger(scene, add, (*chosen, trait))

    held = ", ".join(trait.name for trait in chosen)
    found = [Offer("enter", f"add, with {held}" if held else "no traits", adding())]
    for key, trait in READY_MADE.items() if not chosen else ():
        found.append(Offer(key, f"{trait.name} {effect(trait, scene.library)}", adding(trait)))
    if isinstance(scene.world, Workshop):
        sheet = DerpSheet(game=scene.game.id, name=add.arguments["name"], traits=list(chosen))
        build = partial(builder, scene.world, sheet, None, another)
        found.append(Offer("t", "another trait" if chosen else "build a trait", build))
    return Menu("With what traits?", found, compact=True)


def _traits(scene: DerpScene, who: Actor) -> Reply:
    def acquired(trait: Trait) -> Action:
        written = write_trait(structs.replace(trait, acquired=False), scene.library)
        return act("acquire", who, trait=written)

    if not isinstance(workshop := scene.world, Workshop):
        raise Refusal("Only the referee can change traits.")
    acquire = partial(builder, workshop, sheet_of(who, scene.library), None, acquired, True)
    uses = [
        Offer("", f"{verb} {trait.name}", act(verb, who, trait=trait.name))
        for trait in who.traits
        for verb in uses_of(trait, trait.losable, who.spent, who.lost)
    ]
    if not uses:
        return acquire()
    return Menu(f"{who.name}'s traits", lettered([Offer("*", "acquire a trait", acquire), *uses]))
