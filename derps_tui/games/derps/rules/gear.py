"""Weapons, armour and bonuses: the numbers that a fighter takes into a fight."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Count, Name, Signed

NATURAL = "natural"  # where a hide is worn: it adds to a suit, and hinders no spell
_TO_HIT = {"to_hit": "to hit", "melee": "to hit in melee", "ranged": "to hit at range"}
_BONUS_WORDS = _TO_HIT | {"defense": "defence", "magic_defense": "defence against spells"}


class Weapon(Struct, omit_defaults=True):
    name: Name
    to_hit: Signed = 0
    damage: Count = 1
    range: Count = 0
    melee: bool = True
    unarmed: bool = False
    aliases: list[str] = []

    def reaches(self, distance: int) -> bool:
        return distance <= self.range if distance else self.melee

    def figures(self) -> str:
        text = f"{self.to_hit:+} to hit, {self.damage} damage"
        if self.range:
            text += f", {'melee or ' if self.melee else ''}range {self.range}"
        return text


class Armor(Struct, omit_defaults=True):
    name: Name
    defense: Signed = 0
    to_hit: Signed = 0
    worn: str = "suit"  # of the pieces worn in one place, only the best counts
    aliases: list[str] = []

    def figures(self) -> str:
        return f"{self.defense:+} defence" + (f", {self.to_hit:+} to hit" if self.to_hit else "")


class Bonus(Struct, omit_defaults=True):
    """`to_hit`, `melee`, `ranged` and `damage` may be limited to one `weapon`."""

    to: Literal["to_hit", "melee", "ranged", "damage", "defense", "magic_defense", "speed", "task"]
    amount: Signed
    source: str = ""
    weapon: str = ""
    task: str = ""
    enchanted: bool = False

    def figures(self) -> str:
        text = f"{self.amount:+} {self.task or _BONUS_WORDS.get(self.to, self.to)}"
        return f"{text} with {self.weapon}" if self.weapon else text


def bonus_figures(bonuses: Iterable[Bonus]) -> list[str]:
    """In words, with the tasks of one amount run together."""
    tasks: dict[int, list[str]] = {}
    words = []
    for bonus in bonuses:
        if bonus.task:
            tasks.setdefault(bonus.amount, []).append(bonus.task)
        else:
            words.append(bonus.figures())
    return [*words, *(f"{amount:+} {', '.join(names)}" for amount, names in tasks.items())]


def check_weapon(weapon: Weapon) -> None:
    if not (weapon.melee or weapon.range):
        raise Refusal(f"{weapon.name} has melee = false, so it needs a range.")


def worn(pieces: list[Armor]) -> list[Armor]:
    best: dict[str, Armor] = {}
    for piece in pieces:
        if piece.worn not in best or piece.defense > best[piece.worn].defense:
            best[piece.worn] = piece
    return list(best.values())
