"""Weapons, armour, equipment and bonuses: what a fighter takes into a fight."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Count, Name, Positive, Signed
from derps_tui.core.text import counted, fold

NATURAL = "natural"  # where a hide is worn: it adds to a suit, and hinders no spell
_TO_HIT = {"to_hit": "to hit", "melee": "to hit in melee", "ranged": "to hit at range"}
_BONUS_WORDS = _TO_HIT | {"defense": "defence", "magic_defense": "defence against spells"}
_COINS = {"coin", "coins", "money", "gold", "gp", "gold coins", "gold pieces"}


class Weapon(Struct, omit_defaults=True):
    name: Name
    to_hit: Signed = 0
    damage: Count = 1
    range: Count = 0
    melee: bool = True
    unarmed: bool = False
    aliases: list[str] = []
    natural: bool = False  # part of a body, as unarmed ones also are
    text: str = ""
    price: Count | None = None
    count: Positive | None = None  # on a sheet

    def reaches(self, distance: int) -> bool:
        return distance <= self.range if distance else self.melee

    def figures(self) -> str:
        text = f"{self.to_hit:+} to hit, {self.damage} damage"
        if self.range:
            text += f", {'melee or ' if self.melee else ''}range {self.range}"
        return f"{text}; {self.text}" if self.text else text


class Armor(Struct, omit_defaults=True):
    name: Name
    defense: Signed = 0
    to_hit: Signed = 0
    worn: str = "suit"  # of the pieces worn in one place, only the best counts
    aliases: list[str] = []
    text: str = ""
    price: Count | None = None
    count: Positive | None = None

    def figures(self) -> str:
        text = f"{self.defense:+} defence" + (f", {self.to_hit:+} to hit" if self.to_hit else "")
        return f"{text}; {self.text}" if self.text else text


class Equipment(Struct, omit_defaults=True):
    name: Name
    text: str = ""
    aliases: list[str] = []
    heals: Count = 0
    price: Count | None = None
    count: Positive | None = None

    def figures(self) -> str:
        return "; ".join(filter(None, [f"heals {self.heals}" * bool(self.heals), self.text]))


Thing = Weapon | Armor | Equipment


class Ware(Struct, omit_defaults=True):
    """Something on offer, as players see it."""

    name: str
    price: int | None = None
    count: int = 0  # a price list never runs out
    figures: str = ""


def count_of(entry: str | Thing) -> int:
    return 1 if isinstance(entry, str) else entry.count or 1


def tally(entries: Iterable[str | Thing]) -> Counter[str]:
    found: Counter[str] = Counter()
    for entry in entries:
        found[entry if isinstance(entry, str) else entry.name] += count_of(entry)
    return found


def in_words(name: str, count: int, one: str = "") -> str:
    """`Rations x5`, since a name cannot safely be made plural."""
    return f"{name} x{count}" if count > 1 else one + name


def listing(entries: Iterable[str | Thing]) -> str:
    return ", ".join(in_words(name, count) for name, count in tally(entries).items())


def coins(number: int) -> str:
    return counted(number, "coin")


def is_coin(name: str) -> bool:
    return fold(name) in _COINS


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
    return [
        *words,
        *(f"{amount:+} on rolls for {', '.join(names)}" for amount, names in tasks.items()),
    ]


def check_weapon(weapon: Weapon) -> None:
    if not (weapon.melee or weapon.range):
        raise Refusal(f"{weapon.name} has melee = false, so it needs a range.")


def worn(pieces: list[Armor]) -> list[Armor]:
    best: dict[str, Armor] = {}
    for piece in pieces:
        if piece.worn not in best or piece.defense > best[piece.worn].defense:
            best[piece.worn] = piece
    return list(best.values())
