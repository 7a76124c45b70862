"""Our own starter keywords and sample traits. DeRP gives neither."""

from msgspec import structs

from derps_tui.core.questions import Below
from derps_tui.core.shapes import key_form
from derps_tui.core.text import fold
from derps_tui.games.derp.formula import names_in
from derps_tui.games.derp.keywords import DISADVANTAGE, GENERIC, HIGH_LEVEL
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.sheet import DerpSheet, left_to_spend
from derps_tui.games.derp.traits import Trait, cost

STARTER_KEYWORDS = {
    "Combat": "5/5", "Social": "4/5", "Stealth": "4/5", "Athletics": "3/5", "Medicine": "3/5",
    "Machines": "3/5", "Crime": "3/5", "Wilderness": "2/5", "Animal": "2/5", "Lore": "1/5",
}  # fmt: skip


def _sample(name: str, primary: str, campaign: str = "", *secondary: str, at: str = "") -> Trait:
    return Trait(
        name=name, primary=primary, campaign=campaign, secondary=list(secondary), location=at
    )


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


def random_trait(sheet: DerpSheet, library: Library, below: Below) -> Trait | None:
    """One more that the budget allows, if there is any."""
    left, held = left_to_spend(sheet, library), {fold(trait.name) for trait in sheet.traits}
    flawed = any(DISADVANTAGE in trait.secondary for trait in sheet.traits)
    choices = []
    for sample in SAMPLES:
        plain, is_flaw = _for_campaign(sample, library), DISADVANTAGE in sample.secondary
        if fold(sample.name) in held or (is_flaw and (flawed or 2 * left <= sheet.budget)):
            continue
        forms = [plain, plain]
        if library.primary(sample.primary).bonus and not is_flaw:
            forms.append(structs.replace(plain, secondary=[*plain.secondary, HIGH_LEVEL]))
        choices += [form for form in forms if cost(form, library) <= left]
    return choices[below(len(choices))] if choices and left > 0 else None


def _for_campaign(sample: Trait, library: Library) -> Trait:
    """Generic stands in for keywords that this campaign does not have."""
    names = names_in(sample.campaign)
    if names and all(key_form(name) in library.campaign for name in names):
        return sample
    return structs.replace(sample, campaign="", secondary=[GENERIC, *sample.secondary])
