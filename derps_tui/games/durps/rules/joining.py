"""Turning sheets, copies and strangers into fighters, and back."""

from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.text import adjusted_number
from derps_tui.games.durps.character.sheet import DurpsSheet
from derps_tui.games.durps.character.skills import TOP_RANK
from derps_tui.games.durps.rules.state import DurpsScene, Fighter
from derps_tui.games.durps.tables.library import DurpsLibrary


def enlist(sheet: DurpsSheet, library: DurpsLibrary) -> Fighter:
    who = Fighter(name=sheet.name, state=sheet.standing_state, vitality=sheet.vitality)
    who.skills, who.wounds = library.skills.ranks(sheet.skills, sheet.homebrew), sheet.wounds
    who.fate = "" if who.state == "up" else sheet.fate
    return who


def sheet_of(who: Fighter, library: DurpsLibrary) -> DurpsSheet:
    name, held = who.kind or who.name, {code: rank for code, rank in who.skills.items() if rank}
    return DurpsSheet(
        game=library.game.id, name=name, notes=who.notes, skills=held, vitality=who.vitality
    )


def refresh(copy: Fighter) -> None:
    copy.wounds, copy.fate = 0, ""
    copy.leave_round()


def newcomer(scene: DurpsScene, name: str, known: Fighter | None, **details: Any) -> Fighter:
    who = known or Fighter(name=name)
    if vitality := details.pop("vitality"):
        if vitality <= who.wounds:
            raise Refusal(f"{who.name} has {who.wounds} wounds, so needs more Vitality than that.")
        who.vitality = vitality
    for code, rank in details.items():
        if rank is not None:
            set_rank(code.upper(), scene, who, str(rank))
    return who


def set_rank(code: str, scene: DurpsScene, who: Fighter, value: str) -> int:
    who.skills[code] = adjusted_number(value, who.rank(code), f"A rank in {code}", 0, TOP_RANK)
    return who.skills[code]


def set_skill(scene: DurpsScene, who: Fighter, value: str) -> str:
    skill, _, rank = value.rpartition(" ")
    if not skill:
        raise Refusal("Give the skill and its rank, as in: set skill MED 3")
    code = scene.library.skills.code(skill)
    return f"{code} {set_rank(code, scene, who, rank)}"
