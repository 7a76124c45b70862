"""The rules for a server's three channels, in our words and with the campaign's skills."""

from collections.abc import Iterable, Sequence

from derps_tui.core.documents import Document, Section
from derps_tui.core.text import listed
from derps_tui.games.durps.character.creation import REASONS, STYLES
from derps_tui.games.durps.character.skills import COMBAT
from derps_tui.games.durps.tables.library import DurpsLibrary

OURS = "Our rulings, not the book's"
_PAIRS = "Neither of a pair can be attacked by anyone else. The book protects only the attacked."
_AS_WRITTEN = "Only the attacked are safe from others: an attacker can be attacked in turn."
_COMBAT_RULINGS = [
    ("Ties for Mobility", "The second roll orders only those who tied."),
    ("Support", "Not in a pursuit. A supporter can be attacked, and still lends the die."),
    ("Fleeing", "Only those who declare later can pursue, and the pursuer is never hurt."),
]


def channels(library: DurpsLibrary, house_rules: Sequence[str]) -> list[Document]:
    skills = library.skills
    rules = {row[0]: row[1] for t in library.tables() if t.name == "Rules" for row in t.rows}
    defeat = next(table for table in library.tables() if table.name == "Defeat")

    def described(codes: Iterable[str]) -> list[tuple[str, str]]:
        return [(skills.label(code), skills.uses.get(code, "")) for code in codes]

    def take(*names: str) -> list[tuple[str, str]]:
        return [(name, rules.pop(name)) for name in names if name in rules]

    ranks = "Every skill has a rank from 0 to 6. At 0 you can still try, with nothing added."
    referee = "The referee sets the difficulty and says what follows. With none, players agree."
    changed = "Taking a support die uses up that die's one reroll or swap."
    skill_system = [
        Section("", [("", ranks)]),
        Section("Combat skills", described(COMBAT)),
        Section("Utility skills", described(skills.utility)),
        Section("Rolling", [*take("Tests"), ("Difficulty", referee), *take("Rerolls")]),
        Section(OURS, [("One change", changed)]),
    ]
    styles = listed((f"{style.detail} ({style.value})" for style in STYLES), "or")
    start = [*take("New characters"), ("Your combat skill", f"Do you fight {styles}?")]
    earned = ("What earns a rank", listed(REASONS, "or").capitalize() + ".")
    creation = [
        Section("Starting out", [*start, *take("Vitality")]),
        Section("Growing", [*take("Progression"), earned]),
        Section("Defeat", [("", defeat.note), *((faces, fate) for faces, fate in defeat.rows)]),
        Section(OURS, [("Wounds", "Those from fights that are open at once add up.")]),
    ]
    phases = "A round has two phases: Mobility, in which you declare, and then Combat."
    telling = "The dice say who is hurt. How it looks is yours to write."
    as_written = "attackers_can_be_attacked" in house_rules
    combat = [
        Section("", [("", phases)]),
        Section("A round", take("Mobility", "Attacking", "Combat")),
        Section("In place of an attack", [*take("Support", "Fleeing"), ("Passing", "Do nothing.")]),
        Section("Afterwards", [*take("Recovery"), ("Telling it", telling)]),
        Section("This campaign's own", [*rules.items(), *[("Pairs", _AS_WRITTEN)] * as_written]),
        Section(OURS, [*[("Pairs", _PAIRS)] * (not as_written), *_COMBAT_RULINGS]),
    ]
    return [
        Document("Skill system", "skill-system", skill_system),
        Document("Character creation", "character-creation", creation),
        Document("Combat", "combat", combat),
    ]
