"""Making a character: the description, then one trait after another."""

import re
from functools import partial

from msgspec import structs

from derps_tui.core.questions import Answers, Below, Question
from derps_tui.core.shapes import key_form
from derps_tui.core.text import fold, listed, whole_number
from derps_tui.games.derp.character.keywords import DISADVANTAGE, GENERIC, HIGH_LEVEL, names_in
from derps_tui.games.derp.character.sheet import DerpSheet, left_to_spend, replace_trait
from derps_tui.games.derp.character.traits import Trait, check_traits, cost, read_trait, write_trait
from derps_tui.games.derp.tables.library import DerpLibrary

DONE = "done"
ADVICE = "Who are they, what can they do, what do they own and whom do they know? "
ADVICE += "Each thing that you say can become a trait."


def _sample(name: str, primary: str, campaign: str = "", *more: str, at: str = "") -> Trait:
    return Trait(name=name, primary=primary, campaign=campaign, secondary=[*more], location=at)


# Ours, for random characters: DeRP gives none.
SAMPLES = [
    _sample("Strong", "Attribute", "Athletics"),
    _sample("Charming", "Attribute", "Social"),
    _sample("Sharp-eyed", "Attribute"),
    _sample("Iron will", "Attribute"),
    _sample("Tireless", "Attribute", "Athletics * Wilderness"),
    structs.replace(_sample("Quick", "Attribute"), initiative=True),
    _sample("Night owl", "Attribute", "", "Time-Dependent"),
    _sample("Blind rage", "Attribute", "Combat", "Random"),
    _sample("Brawler", "Training", "Combat"),
    _sample("Marksman", "Training", "Combat"),
    _sample("Field medic", "Training", "Medicine"),
    _sample("Burglar", "Training", "Crime * Stealth", "Stigma"),
    _sample("Mechanic", "Training", "Machines"),
    _sample("Tracker", "Training", "Wilderness"),
    _sample("Naturalist", "Education", "Animal + Wilderness"),
    _sample("Historian", "Education", "Lore"),
    _sample("Knows the docks", "Education", "", "Locale-Dependent"),
    _sample("Light-footed", "Aptitude", "Stealth"),
    _sample("Good liar", "Aptitude", "Social"),
    _sample("Way with horses", "Aptitude", "Animal"),
    _sample("Old soldier", "Background", "Combat"),
    _sample("Ex-smuggler", "Background", "Crime", "Stigma"),
    _sample("Guild member", "Status", "Social"),
    _sample("Heirloom sword", "Possession", "Combat"),
    _sample("Tool roll", "Possession", "Machines"),
    _sample("Forged pardon", "Possession", "Crime", "Single-Use"),
    _sample("Safe house", "Asset", "Stealth", at="over the bakery"),
    _sample("Loyal cousin", "Ally", "Social", at="at the ferry"),
    _sample("Bad knee", "Attribute", "Athletics", "Involuntary", DISADVANTAGE),
    _sample("Blunt", "Aptitude", "Social", "Involuntary", DISADVANTAGE),
    _sample("Wanted", "Status", "Crime", "Stigma", DISADVANTAGE),
]


def _random_trait(sheet: DerpSheet, library: DerpLibrary, below: Below) -> str:
    """One more that the budget allows, if there is any."""
    left, held = left_to_spend(sheet, library), {fold(trait.name) for trait in sheet.traits}
    flawed = any(DISADVANTAGE in trait.secondary for trait in sheet.traits)
    choices = []
    for sample in SAMPLES:
        plain, is_flaw = _for_campaign(sample, library), DISADVANTAGE in sample.secondary
        if fold(sample.name) in held or (is_flaw and (flawed or 2 * left <= sheet.budget)):
            continue
        forms = [plain, plain]
        if library.primary_named(sample.primary).bonus and not is_flaw:
            forms.append(structs.replace(plain, secondary=[*plain.secondary, HIGH_LEVEL]))
        choices += [form for form in forms if cost(form, library) <= left]
    return write_trait(choices[below(len(choices))], library) if choices and left > 0 else DONE


def _for_campaign(sample: Trait, library: DerpLibrary) -> Trait:
    """Generic stands in for keywords that this campaign does not have."""
    names = names_in(sample.campaign)
    if names and all(key_form(name) in library.campaign for name in names):
        return sample
    return structs.replace(sample, campaign="", secondary=[GENERIC, *sample.secondary])


def create(sheet: DerpSheet, answers: Answers, library: DerpLibrary) -> None:
    describing = Question(prompt=f"Describe {sheet.name}", topic="description", free=True)
    describing.default, describing.hint, describing.prose = "", lambda _: ADVICE, True
    sheet.description = str(answers.ask(describing))
    invent = partial(_random_trait, sheet, library)
    asking = Question(prompt="Traits", topic="trait", free=True, invent=invent)
    while fold(step := str(answers.ask(asking))) != DONE:
        _take(step, sheet, library)
        check_traits(sheet.traits, library)
    if not sheet.description and sheet.traits:
        sheet.description = listed(trait.name for trait in sheet.traits) + "."


def _take(step: str, sheet: DerpSheet, library: DerpLibrary) -> None:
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
