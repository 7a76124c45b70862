"""Turning sheets, copies and strangers into fighters."""

from typing import Any

from derps_tui.core.text import find
from derps_tui.games.derps.gear import Bonus, worn
from derps_tui.games.derps.library import Library
from derps_tui.games.derps.sheet import DerpsSheet, roll_strength
from derps_tui.games.derps.state import DerpsScene, Fighter


def enlist(sheet: DerpsSheet, library: Library) -> Fighter:
    dead, library = sheet.state == "dead", library.with_copies(sheet.homebrew)
    return Fighter(
        name=sheet.name,
        state="dead" if dead else "unconscious" if sheet.state == "unconscious" else "up",
        strength=0 if dead else sheet.strength,
        max_strength=sheet.strength,
        weapons=[library.weapon(item) for item in sheet.weapons],
        armor=worn([library.piece(item) for item in sheet.armor]),
        bonuses=[Bonus("speed", sheet.speed)] if sheet.speed else [],
        stride=sheet.speed_multiplier,
        two_blows=sheet.two_blows,
    )


def sheet_of(game: str, who: Fighter, library: Library) -> DerpsSheet:
    return DerpsSheet(
        game=game,
        name=who.kind or who.name,
        notes=who.notes,
        strength=who.max_strength,
        weapons=library.weapons.shortest(who.weapons),
        armor=library.armor.shortest(who.armor),
        speed=sum(b.amount for b in who.bonuses if b.to == "speed" and not b.source),
        speed_multiplier=who.stride,
        two_blows=who.two_blows,
    )


def refresh(copy: Fighter) -> None:
    copy.strength, copy.levels = copy.max_strength, copy.max_levels
    copy.fate, copy.struck, copy.last_weapon = [], [], ""
    copy.moved_in = copy.acted_in = copy.struck_in = 0
    copy.vp = copy.summoner = copy.tie = copy.engages = copy.last_target = copy.last_range = 0


def newcomer(
    scene: DerpsScene,
    name: str,
    known: Fighter | None,
    strength: int | None,
    weapon: str | None,
    armor: str | None,
    raw: str | None,
) -> Fighter:
    if strength is None and (raw or not known):
        purpose = f"for {name}'s Strength"
        answers = scene.answers
        strength = answers.die(10, None, purpose) if raw else roll_strength(answers, purpose)
        scene.say(f"{name} rolls Strength {strength}.", tone="dim")
    who = known or Fighter(name=name, strength=0, max_strength=0)
    if strength:
        who.strength = who.max_strength = strength
    if weapon:
        give_weapon(scene, who, weapon)
    if armor:
        set_armor(scene, who, armor)
    return who


def give_weapon(scene: DerpsScene, who: Fighter, name: str) -> str:
    """It goes into their hand; what they had is still carried."""
    weapon = scene.library.weapon(name, prefix=True)
    who.weapons = [weapon, *(other for other in who.weapons if other.name != weapon.name)]
    who.last_weapon = ""
    return str(weapon.name)


def drop_weapon(scene: DerpsScene, who: Fighter, weapon: str) -> None:
    name = find(weapon, [w.name for w in who.weapons], f"weapon of {who.name}")
    who.weapons = [other for other in who.weapons if other.name != name]
    scene.say(f"{who.name} no longer has {name}.")


def set_armor(scene: DerpsScene, who: Fighter, name: str) -> str:
    if name.lower() == "none":
        who.armor = []
        return "none"
    piece = scene.library.piece(name, prefix=True)
    who.armor = [*(other for other in who.armor if other.worn != piece.worn), piece]
    return str(piece.name)


def carried(who: Fighter) -> dict[str, Any]:
    return {"vp": who.vp, "state": "up" if who.state == "fled" else who.state}
