"""Making a character: the description, then one trait after another."""

import re
from collections.abc import Callable
from functools import partial

from derps_tui.core.menu import Menu, Offer, Reply, number_field
from derps_tui.core.questions import Answer, Answers, Below, Question
from derps_tui.core.text import fold, listed, whole_number
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.notation import read_trait, write_trait
from derps_tui.games.derp.samples import random_trait
from derps_tui.games.derp.sheet import DerpSheet, left_to_spend, replace_trait, spending
from derps_tui.games.derp.sheet_menus import builder, trait_picker
from derps_tui.games.derp.traits import Trait, check_traits

DONE = "done"
NEARLY_SPENT = 5  # with fewer points left than this, Enter finishes


def create(sheet: DerpSheet, answers: Answers, library: Library) -> None:
    describing = Question(
        prompt=f"Describe {sheet.name}",
        topic="description",
        free=True,
        default="",
        hint=lambda _: (
            "Who are they, what can they do, what do they own and whom do they know? "
            "Each thing that you say can become a trait."
        ),
    )
    sheet.description = str(answers.ask(describing))
    asking = Question(
        prompt="Traits",
        topic="trait",
        free=True,
        invent=partial(_invent, sheet, library),
        menu=partial(_menu, sheet, library),
    )
    while fold(step := str(answers.ask(asking))) != DONE:
        _take(step, sheet, library)
        check_traits(sheet.traits, library)
    if not sheet.description and sheet.traits:
        sheet.description = listed(trait.name for trait in sheet.traits) + "."


def _take(step: str, sheet: DerpSheet, library: Library) -> None:
    """A step is a new trait, `budget N`, `drop N`, or `change N to TRAIT`."""
    names = {str(number): trait.name for number, trait in enumerate(sheet.traits, 1)}
    if budget := re.fullmatch(r"budget (\d+)", step):
        sheet.budget = whole_number(budget[1], "The budget")
    elif (drop := re.fullmatch(r"drop (\d+)", step)) and drop[1] in names:
        replace_trait(sheet, names[drop[1]], None)
    elif (change := re.fullmatch(r"change (\d+) to (.+)", step)) and change[1] in names:
        replace_trait(sheet, names[change[1]], read_trait(change[2], library))
    else:
        replace_trait(sheet, None, read_trait(step, library))


def _invent(sheet: DerpSheet, library: Library, below: Below) -> str:
    trait = random_trait(sheet, library, below)
    return write_trait(trait, library) if trait else DONE


def _menu(sheet: DerpSheet, library: Library, answer: Callable[[Answer], Reply]) -> Menu:
    def number(trait: Trait) -> int:
        return sheet.traits.index(trait) + 1

    def add() -> Reply:
        return builder(sheet, None, lambda new: answer(write_trait(new, library)))

    def change(old: Trait) -> Reply:
        start = f"change {number(old)} to "
        return builder(sheet, old, lambda new: answer(start + write_trait(new, library)))

    def drop(old: Trait) -> Reply:
        return answer(f"drop {number(old)}")

    def budget() -> Menu:
        return number_field("How many points?", lambda n: answer(f"budget {n}"), 0, sheet.budget)

    offers = [Offer("a", "add a trait", add)]
    if sheet.traits:
        offers += [
            Offer("c", "change one", partial(trait_picker, "Change", sheet, library, change)),
            Offer("X", "drop one", partial(trait_picker, "Drop", sheet, library, drop)),
        ]
    offers += [Offer("b", "budget", budget), Offer("f", "finish", partial(answer, DONE))]
    cursor = len(offers) - 1 if left_to_spend(sheet, library) < NEARLY_SPENT else 0
    return Menu(f"Traits: {spending(sheet, library)}", offers, cursor=cursor, compact=True)
