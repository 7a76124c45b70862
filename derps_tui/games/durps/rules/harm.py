"""Wounds, defeat and the defeat table, and what they leave on a sheet until a rest."""

from collections.abc import Collection, Sequence

from derps_tui.core.changes import Bounds, Fields
from derps_tui.core.fight import SURRENDERED
from derps_tui.core.figures import agree
from derps_tui.core.log import Words, figure, plain, shorthand, words
from derps_tui.core.text import adjusted_number, counted
from derps_tui.games.durps.character.sheet import DurpsSheet
from derps_tui.games.durps.rules.state import DurpsScene, Fighter
from derps_tui.games.durps.tables.library import FATE_BY_DIE, FATES, DurpsLibrary

LASTING = ("wounds", "state", "fate")
FIGURES = ("skills", "vitality")
UNDEFEATED = ("up", "fled", SURRENDERED)


def put_wounds(who: Fighter, wounds: int) -> None:
    """The last wound defeats, and losing one brings the defeated back."""
    fewer, who.wounds = wounds < who.wounds, max(0, min(wounds, who.vitality))
    if who.state == "dead":
        return
    if who.wounds == who.vitality:
        who.state = "defeated"
    elif fewer and who.state == "defeated":
        set_state(who, "up")


def set_state(who: Fighter, state: str) -> None:
    if state != who.state:
        who.state, who.fate = state, ""
    if state in UNDEFEATED:
        who.wounds = min(who.wounds, who.vitality - 1)


def toll(who: Fighter, wounds_before: int, mark: str = ",") -> Words:
    """`, Vitality 3 > 2`, and whether that felled them."""
    left, down = who.vitality - who.wounds, who.state == "defeated"
    change = f"{mark} Vitality {who.vitality - wounds_before} > {left}"
    shown = shorthand(who, change, f" ({left or 'no'} Vitality left)")
    return words("{}, defeated" if down else "{}", shown)


def damage(scene: DurpsScene, who: Fighter, amount: int) -> None:
    before = who.wounds
    put_wounds(who, before + amount)
    tone = "bad" if who.state == "defeated" else ""
    scene.say("{} takes {}{}.", who, figure(who, amount, "harm"), toll(who, before, ":"), tone=tone)


def heal(scene: DurpsScene, who: Fighter, amount: int) -> None:
    before, was_down = who.wounds, who.state == "defeated"
    put_wounds(who, before - amount)
    news = plain(", and is up again" * was_down)
    scene.say("{} heals{}{}.", who, toll(who, before, ":"), news, tone="good")


def set_wounds(scene: DurpsScene, who: Fighter, value: str) -> int:
    put_wounds(who, adjusted_number(value, who.wounds, "Wounds", 0, who.vitality))
    return who.wounds


def set_vitality(scene: DurpsScene, who: Fighter, value: str) -> int:
    was_spent = who.wounds == who.vitality
    who.vitality = adjusted_number(value, who.vitality, "Vitality", 1)
    put_wounds(who, who.wounds)
    if was_spent and who.state == "defeated" and who.wounds < who.vitality:
        set_state(who, "up")
    return who.vitality


def awaits_fate(who: Fighter) -> bool:
    return who.state == "defeated" and not who.fate


def fate(scene: DurpsScene, who: Fighter, chosen: str | None) -> None:
    if who.fate:
        scene.forbid("{}'s fate is already settled: {}.", who, plain(who.fate))
    elif who.state != "defeated":
        scene.forbid("{} is {}, not defeated.", who, plain(who.state))
    face = 0 if chosen else scene.answers.die(6, who, "on the defeat table")
    who.fate = chosen or FATE_BY_DIE[face - 1]
    who.state = "dead" if who.fate == "dies" else "defeated"
    how = f"Defeat table, {face}" if face else "Fate"
    tone = "bad" if who.state == "dead" else "warning"
    scene.say("{}: {} {}.", plain(how), who, plain(FATES[who.fate]), tone=tone)
    if scene.fight.over:
        who.outcome = outcome(who)


def carried(who: Fighter, library: DurpsLibrary) -> Fields:
    state = "up" if who.state in UNDEFEATED else who.state
    return {"wounds": who.wounds, "state": state, "fate": who.fate} | _figures(who)


def _figures(who: Fighter) -> Fields:
    return {"skills": dict(who.skills), "vitality": who.vitality}


def take(who: Fighter, sheet: DurpsSheet, fields: Collection[str], library: DurpsLibrary) -> None:
    """Wounds from another fight can add up to a defeat."""
    for field in fields:
        value = getattr(sheet, field)
        value = library.skills.ranks(value, sheet.homebrew) if field == "skills" else value
        setattr(who, field, value)
    who.wounds = min(who.wounds, who.vitality)
    if who.state in UNDEFEATED and who.wounds == who.vitality:
        who.state = "defeated"
    if who.outcome:
        who.outcome = outcome(who)


def bounds(sheet: DurpsSheet) -> Bounds:
    return {"wounds": (0, sheet.vitality)}


def outcome(who: Fighter) -> str:
    if who.state == "dead":
        return "dead"
    news = [who.state] * (who.state != "up")
    if who.state == "defeated":
        news.append({"alone": "wakes alone", "": "fate open"}.get(who.fate, who.fate))
    if who.wounds:
        news.append(counted(who.wounds, "wound") + " until a rest" * bool(who.accounts))
    return ", ".join(news) or "unhurt"


def finish(scene: DurpsScene, including: Sequence[Fighter]) -> None:
    scene.fight.pairs, scene.fight.latest = [], None
    for who in scene.fight.combatants:
        who.leave_round()
        who.outcome = outcome(who)


def calm(scene: DurpsScene) -> None:
    scene.fight.pairs, scene.fight.latest = [], None
    for who in scene.fight.combatants:
        who.leave_round()
        agree(who, _figures(who))


def recover(scene: DurpsScene, who: Fighter) -> None:
    who.wounds, who.state, who.fate = 0, "up", ""
    agree(who, _figures(who))
