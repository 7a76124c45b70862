"""The game's tables, with any packs laid over them."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct

from derps_tui.core import shapes
from derps_tui.core.lines import Table
from derps_tui.core.text import find, fold
from derps_tui.games.derps.gear import Armor, Weapon

DIFFICULTIES = {"easy": 3, "medium": 5, "hard": 7, "very hard": 10}
Item = TypeVar("Item", Weapon, Armor)


class Pack(Struct, kw_only=True):
    name: str = ""
    hands: str = ""
    weapons: list[Weapon] = []
    armor: list[Armor] = []
    rules: dict[str, str] = {}


class Library:
    def __init__(self, layers: list[dict[str, Any]]) -> None:
        packs = [shapes.read(layer, Pack) for layer in layers]
        self.weapons = _overlaid(weapon for pack in packs for weapon in pack.weapons)
        self.armor = _overlaid(piece for pack in packs for piece in pack.armor)
        self.rules = {topic: text for pack in packs for topic, text in pack.rules.items()}
        self.hands = self.weapon([pack.hands for pack in packs if pack.hands][-1])

    def weapon(self, item: str | Weapon, prefix: bool = False) -> Weapon:
        return named(item, self.weapons, "weapon", prefix) if isinstance(item, str) else item

    def piece(self, item: str | Armor, prefix: bool = False) -> Armor:
        return named(item, self.armor, "armour", prefix) if isinstance(item, str) else item

    def tables(self) -> list[Table]:
        melee = [[w.name, f"{w.to_hit:+}", str(w.damage)] for w in self.weapons if w.melee]
        missiles = [
            [w.name, f"{w.to_hit:+}", str(w.damage), str(w.range)] for w in self.weapons if w.range
        ]
        return [
            Table("Weapons", ["Weapon", "To hit", "Damage"], melee),
            Table(
                "Missiles",
                ["Missile", "To hit", "Damage", "Range"],
                missiles,
                "Not in your own hex; -1 for every full 3 hexes.",
            ),
            Table(
                "Armour", ["Armour", "Defence"], [[a.name, f"{a.defense:+}"] for a in self.armor]
            ),
            Table(
                "Difficulties",
                ["Difficulty", "Number"],
                [[name.title(), str(number)] for name, number in DIFFICULTIES.items()],
            ),
            Table("Rules", ["Topic", "In short"], list(self.rules.items())),
        ]


def named(name: str, items: Iterable[Item], what: str, prefix: bool = True) -> Item:
    known = {item.name: item for item in items}
    for item in known.values():
        if fold(name) in map(fold, item.aliases):
            return item
    return known[find(name, known, what, prefix=prefix)]


def _overlaid(items: Iterable[Item]) -> list[Item]:
    """A later row replaces any earlier one with its name or one of its aliases."""
    rows: dict[str, Item] = {}
    for item in items:
        for alias in item.aliases:
            rows.pop(fold(alias), None)
        rows[fold(item.name)] = item
    return list(rows.values())
