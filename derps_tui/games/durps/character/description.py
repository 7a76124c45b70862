"""A sheet in words and figures."""

from typing import Any

from derps_tui.core.documents import Section, Track, prose
from derps_tui.core.text import counted
from derps_tui.games.durps.character.sheet import DurpsSheet
from derps_tui.games.durps.character.skills import COMBAT, Skills
from derps_tui.games.durps.tables.library import DurpsLibrary


def ranks_in_short(ranks: dict[str, int]) -> list[str]:
    return [f"{code} {ranks[code]}" for code in dict(COMBAT, **ranks) if ranks.get(code)]


def summary(sheet: DurpsSheet, library: DurpsLibrary) -> str:
    ranks = library.skills.ranks(sheet.skills, sheet.homebrew)
    words = [*ranks_in_short(ranks), f"Vitality {sheet.vitality}"]
    return ", ".join(words + [counted(sheet.wounds, "wound")] * bool(sheet.wounds))


def all_ranks(sheet: DurpsSheet, skills: Skills) -> dict[str, int]:
    """Every skill in use, and any other in which they have ranks."""
    held = {code: n for code, n in skills.ranks(sheet.skills, sheet.homebrew).items() if n}
    return dict.fromkeys(skills.in_use, 0) | held


def describe(sheet: DurpsSheet, library: DurpsLibrary) -> list[Section]:
    skills = library.skills
    ranks = all_ranks(sheet, skills)

    def fact(code: str) -> tuple[str, str]:
        unused = ", not in use" * (code not in skills.in_use)
        return skills.label(code, sheet.homebrew), f"{ranks[code]}{unused}"

    health = [("Vitality", str(sheet.vitality)), ("Wounds", f"{sheet.wounds} of {sheet.vitality}")]
    advances = [(f"+1 {skills.known(a.skill) or a.skill}", a.reason) for a in sheet.advances]
    untrained = [skills.label(code) for code, rank in ranks.items() if not rank]
    return [
        Section("", health + [("Fate", sheet.fate)] * bool(sheet.fate)),
        prose("Motivation", sheet.motivation),
        Section("Combat skills", [fact(code) for code in COMBAT], untrained),
        Section("Utility skills", [fact(code) for code in ranks if code not in COMBAT], untrained),
        Section("Progression", advances),
    ]


def tracks(sheet: DurpsSheet, library: DurpsLibrary) -> list[Track]:
    return [Track("Wounds", sheet.vitality, sheet.wounds, "the last defeats")]


def as_json(sheet: DurpsSheet, library: DurpsLibrary) -> dict[str, Any]:
    ranks = all_ranks(sheet, library.skills)
    return {"skills": ranks, "state": sheet.standing_state, "fate": sheet.fate or None}
