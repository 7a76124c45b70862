"""Starting skills and motivation, what a sheet may hold, and gaining ranks and resting."""

import re
from collections.abc import Sequence

from derps_tui.core.errors import Refusal
from derps_tui.core.questions import Answers, Option
from derps_tui.core.text import clean, counted
from derps_tui.games.durps.character.sheet import Advance, DurpsSheet
from derps_tui.games.durps.character.skills import COMBAT, STARTING_RANK, TOP_RANK, Skills
from derps_tui.games.durps.tables.library import DurpsLibrary

STYLES = [
    Option("CQC", "up close", "c"),
    Option("LRC", "from a distance", "l"),
    Option("MOB", "by moving fast and finding the weak spot", "m"),
]
REASONS = (
    "a mission or a turn of the story",
    "fine role-play or writing",
    "being good company",
    "bringing in a new member",
    "helping a new player",
    "a fight well run",
)


def create(sheet: DurpsSheet, answers: Answers, library: DurpsLibrary) -> None:
    skills = library.skills
    style = answers.choose("combat skill", "How do they fight?", STYLES)
    sheet.skills[style] = STARTING_RANK
    options = [Option(code, name) for code, name in skills.utility.items()]
    talent = answers.choose("utility skill", "And their talent?", options)
    sheet.skills[talent] = STARTING_RANK
    sheet.motivation = answers.write("motivation", "What drives them?")


def by_topic(options: dict[str, list[str]], library: DurpsLibrary) -> dict[str, list[str]]:
    """`--skill` takes a code or a name, and the two kinds in either order."""
    codes = [library.skills.code(word) for word in options.get("skill", [])]
    combat = [code for code in codes if code in COMBAT]
    utility = [code for code in codes if code not in COMBAT]
    if combat[1:] or utility[1:]:
        raise Refusal("A new character has one combat skill and one utility skill.")
    for code in utility:
        library.skills.check_in_use(code)
    return options | {"skill": [], "combat skill": combat, "utility skill": utility}


def check(sheet: DurpsSheet, library: DurpsLibrary) -> None:
    library.skills.ranks(sheet.skills, sheet.homebrew)
    if sheet.state == "unconscious":
        sheet.state = "defeated"
    if sheet.wounds > sheet.vitality:
        raise Refusal(f"wounds must be from 0 to {sheet.vitality}, the Vitality.")


def set_rank(sheet: DurpsSheet, skills: Skills, code: str, rank: int) -> None:
    """Every rank goes under its code, which outlasts the skill's name."""
    sheet.skills = skills.ranks(sheet.skills, sheet.homebrew) | {code: rank}


def combat_is_next(sheet: DurpsSheet, skills: Skills) -> bool:
    return not sheet.advances or skills.known(sheet.advances[-1].skill) not in COMBAT


def next_rank(sheet: DurpsSheet, skills: Skills, code: str) -> int:
    rank = skills.ranks(sheet.skills, sheet.homebrew).get(code, 0)
    if sheet.state == "dead":
        raise Refusal(f"{sheet.name} is dead.")
    skills.check_in_use(code)
    if rank >= TOP_RANK:
        raise Refusal(f"{sheet.name}'s {code} is already {TOP_RANK}, the highest rank.")
    return rank + 1


def advance(skills: Skills, code: str, reason: str, sheet: DurpsSheet) -> str:
    rank = next_rank(sheet, skills, code)
    set_rank(sheet, skills, code, rank)
    sheet.advances.append(Advance(code, reason))
    following = "combat" if combat_is_next(sheet, skills) else "utility"
    return f"{sheet.name}: {skills.label(code)} is now {rank}. Next time, a {following} skill."


def improve(sheet: DurpsSheet, words: Sequence[str], library: DurpsLibrary) -> str:
    """`SKILL [for REASON]`. A skill's own name may hold the word "for"."""
    text, skills = clean(" ".join(words)), library.skills
    breaks = re.finditer(" (?:for|because of|because) ", text, re.IGNORECASE)
    readings = [*((text[: at.start()], text[at.end() :]) for at in breaks), (text, "")]
    skill, reason = next((each for each in readings if skills.known(each[0])), readings[0])
    return advance(skills, skills.code(skill), reason, sheet)


def rest(sheet: DurpsSheet) -> str:
    if sheet.state == "dead":
        raise Refusal(f"{sheet.name} is dead.")
    healed, sheet.wounds, sheet.state, sheet.fate = sheet.wounds, 0, "up", ""
    return f"{sheet.name} rests, and heals {counted(healed, 'wound')}."
