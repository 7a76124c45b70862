"""From sheets, copies and strangers to fighters, and how what they own follows their sheet.

They hold each thing twice: as the sheet writes it, and with the figures that this fight uses.
"""

from collections.abc import Collection
from typing import Any, TypeVar

from msgspec import to_builtins

from derps_tui.core import changes, limits, text
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import SURRENDERED
from derps_tui.core.library import Rows, T, name_of
from derps_tui.core.log import plain
from derps_tui.games.derps.character.sheet import DerpsSheet, roll_strength
from derps_tui.games.derps.map.rooms import map_of
from derps_tui.games.derps.rules import gear, harm
from derps_tui.games.derps.rules.state import DerpsEncounter, DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.tables.gear_rows import GearRows
from derps_tui.games.derps.tables.library import DerpsLibrary

C = TypeVar("C", bound=Fighter)
OWNED = ("vp", "weapons", "armor", "equipment", "money")
FIGURES = ("strength", "speed", "speed_multiplier", "two_blows")


def begin(encounter: DerpsEncounter, library: DerpsLibrary) -> DerpsFight:
    kind: type[DerpsFight] = library.game.turns.fight_type
    name, hands, field = encounter.name, library.hands, map_of(encounter)
    return kind(game=library.game.id, name=name, phase="setup", hands=hands, map=field)


def enlist(kind: type[C], sheet: DerpsSheet, library: DerpsLibrary) -> C:
    library = library.with_copies(sheet.homebrew)
    return kind(
        name=sheet.name,
        state=state_of(sheet),
        strength=0 if sheet.state == "dead" else sheet.strength,
        max_strength=sheet.strength,
        weapons=[library.weapons.get(item) for item in sheet.weapons],
        armor=gear.worn([library.armor.get(item) for item in sheet.armor]),
        bonuses=[gear.Bonus("speed", sheet.speed)] if sheet.speed else [],
        stride=sheet.speed_multiplier,
        two_blows=sheet.two_blows,
        vp=sheet.vp,
        own_weapons=list(sheet.weapons),
        own_armor=list(sheet.armor),
        equipment=list(sheet.equipment),
        money=sheet.money,
    )


def sheet_of(who: Fighter, library: DerpsLibrary) -> DerpsSheet:
    sheet: DerpsSheet = library.game.characters.sheet_type(
        game=library.game.id,
        name=who.kind or who.name,
        notes=who.notes,
        strength=who.max_strength,
        weapons=library.weapons.shortest(who.weapons),
        armor=library.armor.shortest(who.armor),
        equipment=[
            gear.Equipment(item)
            if isinstance(item, str) and not library.equipment.lookup(item)
            else item
            for item in who.equipment
        ],
        money=who.money,
        speed=sum(bonus.amount for bonus in who.bonuses if _is_own_speed(bonus)),
        speed_multiplier=who.stride,
        two_blows=who.two_blows,
    )
    library.keep_copies(sheet)
    return sheet


def _is_own_speed(bonus: gear.Bonus) -> bool:
    return bonus.to == "speed" and not bonus.source


def refresh(copy: Fighter) -> None:
    copy.strength, copy.beyond_the_edge = copy.max_strength, False
    copy.fate, copy.charmed_by, copy.last_weapon, copy.vp = [], [], "", 0
    copy.wares = []
    copy.restore_kit()
    copy.leave_battle()


def newcomer(scene: DerpsScene, name: str, known: Fighter | None, **given: Any) -> Fighter:
    """As `add` says. Gear given here to someone with a sheet is only lent."""
    who, strength, raw = known or Fighter(name=name), given["strength"], given["raw"]
    if strength and raw:
        raise Refusal("Give a Strength, or `d10` to roll one, but not both.")
    if strength is None and (raw or not who.max_strength):
        name, answers = who.kind or who.name, scene.answers
        purpose = f"for {name}'s Strength"
        strength = answers.die(10, None, purpose) if raw else roll_strength(answers, purpose)
        scene.say("{} rolls Strength {}.", plain(name), strength, tone="dim")
    if strength:
        who.strength = who.max_strength = strength
    if weapon := given["weapon"]:
        held = wield(who, weapon, scene.library)
        if not who.sheet:
            _gain(who, who.own_weapons, held, scene.library.weapons)
    if armor := given["armor"]:
        piece = wear(who, armor, scene.library)
        if not who.sheet:
            who.own_armor = [
                entry for entry in who.own_armor if _is_worn(who, entry, scene.library)
            ]
        if piece and not who.sheet:
            _gain(who, who.own_armor, piece, scene.library.armor)
    return who


def _is_worn(who: Fighter, entry: str | gear.Armor, library: DerpsLibrary) -> bool:
    return _name_in(library.armor, entry) in map(name_of, who.armor)


def wield(who: Fighter, name: str, library: DerpsLibrary) -> gear.Weapon:
    """It goes into their hand; what they had is still carried."""
    weapon = library.weapons.get(name, prefix=True)
    if all(other.name != weapon.name for other in who.weapons):
        who.weapons.append(weapon)
    who.weapons.sort(key=lambda other: other.name != weapon.name)
    who.last_weapon = ""
    return weapon


def wear(who: Fighter, name: str, library: DerpsLibrary) -> gear.Armor | None:
    if name.lower() == "none":
        who.armor = []
        return None
    piece = library.armor.get(name, prefix=True)
    who.armor = [*(other for other in who.armor if other.worn != piece.worn), piece]
    return piece


def set_vp(scene: DerpsScene, who: Fighter, value: str) -> int:
    who.vp = text.adjusted_number(value, who.vp, "VP", 0, limits.NUMBER)
    return who.vp


def set_money(scene: DerpsScene, who: Fighter, value: str) -> int:
    who.money = text.adjusted_number(value, who.money, "Money", 0, limits.NUMBER)
    return who.money


def set_weapon(scene: DerpsScene, who: Fighter, name: str) -> str:
    weapon = wield(who, name, scene.library)
    _gain(who, who.own_weapons, weapon, scene.library.weapons)
    return weapon.name


def set_armor(scene: DerpsScene, who: Fighter, name: str) -> str:
    """A piece that gives way to another is still theirs. With `none`, all that is worn goes."""
    before, rows = who.armor, scene.library.armor
    if piece := wear(who, name, scene.library):
        _gain(who, who.own_armor, piece, rows)
        return piece.name
    for piece in before:
        _lose(who.own_armor, piece.name, rows)
    return "none"


def _name_in(rows: Rows[T], entry: str | T) -> str:
    """A sheet may know a row by one of its aliases."""
    return name_of(rows.lookup(entry) or entry if isinstance(entry, str) else entry)


def _gain(who: Fighter, owned: list[str | T], row: T, rows: Rows[T]) -> None:
    """It is written out in full where the sheet's own tables may not know its name."""
    if all(_name_in(rows, entry) != row.name for entry in owned):
        owned.append(row if who.guest or (who.seat and not rows.in_book(row)) else row.name)


def _lose(owned: list[Any], name: str, rows: GearRows[Any]) -> None:
    if held := [entry for entry in owned if name in (name_of(entry), _name_in(rows, entry))]:
        place, left = owned.index(held[0]), gear.count_of(held[0]) - 1
        owned[place : place + 1] = [rows.stack(held[0], left)] if left else []


def carried(who: Fighter, library: DerpsLibrary) -> changes.Fields:
    owned = to_builtins({"vp": who.vp, "weapons": who.own_weapons, "armor": who.own_armor})
    return {
        **owned,
        "equipment": to_builtins(who.equipment),
        "money": who.money,
        "strength": who.max_strength,
        "speed": sum(bonus.amount for bonus in who.bonuses if _is_own_speed(bonus)),
        "speed_multiplier": who.stride,
        "two_blows": who.two_blows,
        "state": "up" if who.state in ("fled", SURRENDERED) else who.state,
    }


def take(who: Fighter, sheet: DerpsSheet, fields: Collection[str], library: DerpsLibrary) -> None:
    library = library.with_copies(sheet.homebrew)
    if "vp" in fields:
        who.vp = sheet.vp
    if "money" in fields:
        who.money = sheet.money
    if "equipment" in fields:
        who.equipment = list(sheet.equipment)
    if "weapons" in fields:
        who.weapons = _followed(who.weapons, who.own_weapons, sheet.weapons, library.weapons)
        who.own_weapons = list(sheet.weapons)
    if "armor" in fields:
        pieces = _followed(who.armor, who.own_armor, sheet.armor, library.armor)
        bared = {piece.worn for piece in who.armor} - {piece.worn for piece in pieces}
        spares = [piece for piece in map(library.armor.get, sheet.armor) if piece.worn in bared]
        who.armor, who.own_armor = gear.worn(pieces + spares), list(sheet.armor)
    _take_figures(who, sheet, fields)
    if "state" in fields and sheet.state != carried(who, library)["state"]:
        harm.set_state(who, state_of(sheet))
        who.outcome = who.outcome and ("lives" if who.state == "up" else who.state)


def _take_figures(who: Fighter, sheet: DerpsSheet, fields: Collection[str]) -> None:
    if "strength" in fields:
        if who.state != "dead":  # a gain leaves their wounds as they are, and a loss adds none
            gained = max(0, sheet.strength - who.max_strength)
            who.strength = min(sheet.strength, who.strength + gained)
        who.max_strength = sheet.strength
    if "speed" in fields:
        own = [gear.Bonus("speed", sheet.speed)] if sheet.speed else []
        who.bonuses = own + [bonus for bonus in who.bonuses if not _is_own_speed(bonus)]
    if "speed_multiplier" in fields:
        who.stride = sheet.speed_multiplier
    if "two_blows" in fields:
        who.two_blows = sheet.two_blows


def state_of(sheet: DerpsSheet) -> str:
    return sheet.state if sheet.state in ("dead", "unconscious") else "up"


def _followed(held: list[T], before: list[str | T], now: list[str | T], rows: Rows[T]) -> list[T]:
    """Whatever the sheet has not changed keeps its place and its figures."""
    new = {_name_in(rows, entry): rows.get(entry) for entry in now if entry not in before}
    gone = {_name_in(rows, entry) for entry in before} - {_name_in(rows, entry) for entry in now}
    kept = [new.pop(row.name, row) for row in held if row.name not in gone]
    return kept + list(new.values())


def bounds(sheet: DerpsSheet) -> changes.Bounds:
    return {"money": (0, limits.NUMBER)}


def tidy(sheet: DerpsSheet, library: DerpsLibrary) -> None:
    """Undo may bring a dropped weapon back, and must then find its figures."""
    seen = library.with_copies(sheet.homebrew)
    for kind in ("weapons", "armor", "equipment"):
        stack, entries = getattr(seen, kind).stack, getattr(sheet, kind)
        entries[:] = [stack(e, 1) if getattr(e, "count", 0) == 1 else e for e in entries]
    library.keep_copies(sheet, unused_too=True)
