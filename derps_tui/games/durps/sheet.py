"""A DURPS character: making, checking, showing, editing, advancing and resting."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from derps_tui.core.editing import Change, edit_number, edit_text
from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Section, prose
from derps_tui.core.menu import Menu, Offer, Reply, lettered, number_field
from derps_tui.core.questions import Answers, Option
from derps_tui.core.text import clean, counted
from derps_tui.games.durps.library import Library
from derps_tui.games.durps.skills import COMBAT, STARTING_RANK, TOP_RANK, Skills
from derps_tui.games.durps.state import Advance, DurpsSheet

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


def create(sheet: DurpsSheet, answers: Answers, library: Library) -> None:
    skills = library.skills
    style = answers.choose("combat skill", "How do they fight?", STYLES)
    sheet.skills[style] = STARTING_RANK
    options = [Option(code, name) for code, name in skills.utility.items()]
    talent = answers.choose("utility skill", "And their talent?", options)
    sheet.skills[talent] = STARTING_RANK
    sheet.motivation = answers.write("motivation", "What drives them?")


def by_topic(options: dict[str, list[str]], library: Library) -> dict[str, list[str]]:
    """`--skill` takes a code or a name, and the two kinds in either order."""
    codes = [library.skills.code(word) for word in options.get("skill", [])]
    combat = [code for code in codes if code in COMBAT]
    utility = [code for code in codes if code not in COMBAT]
    if combat[1:] or utility[1:]:
        raise Refusal("A new character has one combat skill and one utility skill.")
    for code in utility:
        _check_in_use(library.skills, code)
    return options | {"skill": [], "combat skill": combat, "utility skill": utility}


def _check_in_use(skills: Skills, code: str) -> None:
    if code not in skills.in_use:
        raise Refusal(f"This campaign does not use {skills.label(code)}.")


def check(sheet: DurpsSheet, library: Library) -> None:
    library.skills.ranks(sheet.skills)
    if sheet.state == "unconscious":
        sheet.state = "defeated"
    if sheet.wounds > sheet.vitality:
        raise Refusal(f"wounds must be from 0 to {sheet.vitality}, the Vitality.")


def ranks_in_short(ranks: dict[str, int]) -> list[str]:
    return [f"{code} {ranks[code]}" for code in dict(COMBAT, **ranks) if ranks.get(code)]


def summary(sheet: DurpsSheet, library: Library) -> str:
    words = [*ranks_in_short(library.skills.ranks(sheet.skills)), f"Vitality {sheet.vitality}"]
    return ", ".join(words + [counted(sheet.wounds, "wound")] * bool(sheet.wounds))


def all_ranks(sheet: DurpsSheet, skills: Skills) -> dict[str, int]:
    """Every skill in use, and any other in which they have ranks."""
    held = {code: rank for code, rank in skills.ranks(sheet.skills).items() if rank}
    return dict.fromkeys(skills.in_use, 0) | held


def describe(sheet: DurpsSheet, library: Library) -> list[Section]:
    skills = library.skills
    ranks = all_ranks(sheet, skills)

    def facts(codes: Sequence[str]) -> list[tuple[str, str]]:
        return [
            (skills.label(code), f"{ranks[code]}{', not in use' * (code not in skills.in_use)}")
            for code in codes
        ]

    health = [("Vitality", str(sheet.vitality)), ("Wounds", f"{sheet.wounds} of {sheet.vitality}")]
    advances = [
        (f"+1 {skills.known(each.skill) or each.skill}", each.reason) for each in sheet.advances
    ]
    return [
        Section("", health + [("Fate", sheet.fate)] * bool(sheet.fate)),
        prose("Motivation", sheet.motivation),
        Section("Combat skills", facts(list(COMBAT))),
        Section("Utility skills", facts([code for code in ranks if code not in COMBAT])),
        Section("Progression", advances),
    ]


def as_json(sheet: DurpsSheet, library: Library) -> dict[str, Any]:
    ranks = all_ranks(sheet, library.skills)
    return {"skills": ranks, "state": sheet.standing_state, "fate": sheet.fate or None}


def _set_rank(sheet: DurpsSheet, skills: Skills, code: str, rank: int) -> None:
    """Under the word that the file already uses."""
    sheet.skills[next((w for w in sheet.skills if skills.known(w) == code), code)] = rank


def rank_menu(title: str, then: Callable[[int], Reply], now: int) -> Menu:
    ranks = [Offer(str(rank), "", partial(then, rank)) for rank in range(TOP_RANK + 1)]
    return Menu(title, ranks, cursor=now, compact=True)


def edits(sheet: DurpsSheet, library: Library, change: Change) -> list[Offer]:
    skills = library.skills
    ranks = all_ranks(sheet, skills)

    def rank_of(code: str) -> Menu:
        def save(rank: int) -> None:
            change(lambda sheet: _set_rank(sheet, skills, code, rank))

        return rank_menu(f"{skills.label(code)}: what rank?", save, ranks[code])

    def which() -> Menu:
        rows = [Offer("", f"{skills.label(c)} {n}", partial(rank_of, c)) for c, n in ranks.items()]
        return Menu("Which skill?", lettered(rows))

    def set_wounds(wounds: int, sheet: DurpsSheet) -> None:
        if wounds < sheet.wounds and sheet.state == "defeated":
            sheet.state, sheet.fate = "up", ""
        sheet.wounds = wounds

    def wounds() -> Menu:
        return number_field("Wounds", lambda n: change(partial(set_wounds, n)), 0, sheet.wounds)

    return [
        Offer("", "Skills", which, ", ".join(ranks_in_short(ranks)) or "none"),
        edit_text("Motivation", "motivation", sheet, change),
        Offer("", "Wounds", wounds, str(sheet.wounds)),
        edit_number("Vitality", "vitality", sheet, change, 1),
    ]


def combat_is_next(sheet: DurpsSheet, skills: Skills) -> bool:
    return not sheet.advances or skills.known(sheet.advances[-1].skill) not in COMBAT


def _check_advance(sheet: DurpsSheet, skills: Skills, code: str) -> int:
    rank = skills.ranks(sheet.skills).get(code, 0)
    if sheet.state == "dead":
        raise Refusal(f"{sheet.name} is dead.")
    _check_in_use(skills, code)
    if rank >= TOP_RANK:
        raise Refusal(f"{sheet.name}'s {code} is already {TOP_RANK}, the highest rank.")
    return rank + 1


def advance(skills: Skills, code: str, reason: str, sheet: DurpsSheet) -> str:
    rank = _check_advance(sheet, skills, code)
    _set_rank(sheet, skills, code, rank)
    sheet.advances.append(Advance(code, reason))
    following = "combat" if combat_is_next(sheet, skills) else "utility"
    return f"{sheet.name}: {skills.label(code)} is now {rank}. Next time, a {following} skill."


def improve(sheet: DurpsSheet, words: Sequence[str], library: Library) -> str:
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


def offers(sheet: DurpsSheet, library: Library, change: Change) -> list[Offer]:
    skills = library.skills

    def why(code: str) -> Menu:
        def record(reason: str) -> None:
            change(partial(advance, skills, code, reason))

        _check_advance(sheet, skills, code)
        reasons = [Offer("", reason, partial(record, reason)) for reason in REASONS]
        none = Offer("", "no reason given", partial(record, ""))
        return Menu(f"+1 {code}: what earned it?", [*reasons, none], typed=record)

    def which() -> Menu:
        ranks, combat = all_ranks(sheet, skills), combat_is_next(sheet, skills)
        codes = sorted(skills.in_use, key=lambda code: (code in COMBAT) != combat)
        rows = [Offer("", f"{skills.label(c)} {ranks[c]}", partial(why, c)) for c in codes]
        note = f"Suggested this time: a {'combat' if combat else 'utility'} skill. Any is allowed."
        return Menu(f"{sheet.name} gains a rank in what?", lettered(rows), note=note)

    hurt = bool(sheet.wounds) or sheet.state == "defeated"
    return [
        Offer("a", "advance", which, "+1 to a skill, with the reason", bar=True),
        Offer("R", "rest", lambda: change(rest), "clear every wound", bar=hurt),
    ]
