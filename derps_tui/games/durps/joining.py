"""Turning sheets, copies and strangers into fighters, and back."""

from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.text import whole_number
from derps_tui.games.durps.library import Library
from derps_tui.games.durps.skills import TOP_RANK
from derps_tui.games.durps.state import DurpsScene, DurpsSheet, Fighter


def enlist(sheet: DurpsSheet, library: Library) -> Fighter:
    state = sheet.standing_state
    return Fighter(
        name=sheet.name,
        state=state,
        skills=library.skills.ranks(sheet.skills),
        wounds=sheet.wounds,
        vitality=sheet.vitality,
        fate="" if state == "up" else sheet.fate,
    )


def sheet_of(who: Fighter, library: Library) -> DurpsSheet:
    return DurpsSheet(
        game="durps",
        name=who.kind or who.name,
        notes=who.notes,
        skills={code: rank for code, rank in who.skills.items() if rank},
        vitality=who.vitality,
    )


def refresh(copy: Fighter) -> None:
    copy.wounds, copy.fate = 0, ""
    copy.place, copy.declared, copy.fleeing = 0, False, False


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
    who.skills[code] = whole_number(value, f"A rank in {code}", 0, TOP_RANK)
    return who.skills[code]


def set_skill(scene: DurpsScene, who: Fighter, value: str) -> str:
    skill, _, rank = value.rpartition(" ")
    if not skill:
        raise Refusal("Give the skill and its rank, as in: set skill MED 3")
    code = scene.library.skills.code(skill)
    return f"{code} {set_rank(code, scene, who, rank)}"


def carried(who: Fighter) -> dict[str, Any]:
    state = "up" if who.state == "fled" else who.state
    return {"wounds": who.wounds, "state": state, "fate": who.fate}
