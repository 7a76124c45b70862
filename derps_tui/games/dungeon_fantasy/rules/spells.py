"""Spells and enchantments as data, and the quantities that a spell's Level sets."""

import re
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Count, Name, Signed
from derps_tui.core.text import counted, shorten
from derps_tui.games.derps.rules.gear import Bonus

Effect = Literal[
    "none", "fate", "sleep", "charm", "pacify", "shroud", "summon", "shuffle", "wall", "pit"
]

_QUANTITY = re.compile(r"(\d{1,6})|(\d{1,6})?[x*]?l(?:[x*](\d{1,6}))?(?:\+(\d{1,6}))?")
_IN_BRACES = re.compile(r"\{([^ {}]+)(?: ([^/{}]+)(?:/([^{}]+))?)?\}")


@cache
def _terms(formula: str) -> tuple[int, int]:
    """How much comes with each Level, and how much besides."""
    if not (match := _QUANTITY.fullmatch(formula.lower().replace(" ", "").replace("×", "x"))):
        raise Refusal(f'"{shorten(formula)}" is not a quantity: write it like 3, L, 4L or L+1.')
    fixed, before, after, more = match.groups()
    return (0, int(fixed)) if fixed else (int(before or 1) * int(after or 1), int(more or 0))


def quantity(formula: str, level: int) -> int:
    each, besides = _terms(formula)
    return each * level + besides


def worked_out(text: str, level: int = 0) -> str:
    """`{40L foot/feet}` is `80 feet` at Level 2, and `L x 40 feet` at no Level."""

    def words(match: re.Match[str]) -> str:
        (each, besides), noun, plural = _terms(match[1]), match[2] or "", match[3] or ""
        if level or not each:
            amount = each * level + besides
            return counted(amount, noun, plural) if noun else str(amount)
        formula = "L" + f" x {each}" * (each > 1) + f"+{besides}" * bool(besides)
        return f"{formula} {plural or noun + 's'}" if noun else formula

    return _IN_BRACES.sub(words, text)


class Spell(Struct, omit_defaults=True):
    """`targets`, `rounds` and `amount` are quantities, and `text` has them in braces."""

    name: Name
    text: str = ""
    targets: str = "0"
    range: Count = 4
    rounds: str = "60L"
    effect: Effect = "none"
    amount: str = "L"  # of dice stored, creatures summoned, or hexes of wall
    creature: str = ""  # the bestiary entry that it summons
    servant: dict[str, Any] = {}  # in a sheet's copy: that entry, if it is a pack's
    on_caster: bool = False  # besides its targets
    helpful: bool = False  # meant for friends; with no target named, the caster is the target

    def most_targets(self, level: int) -> int:
        return quantity(self.targets, level)

    def lasts(self, level: int = 0) -> str:
        each, besides = _terms(self.rounds)
        if level:
            each, besides = 0, each * level + besides
        units = (("hour", 360), ("minute", 6), ("round", 1))
        unit, size = next((u, n) for u, n in units if not (each % n or besides % n))
        formula = f"{each // size}L+{besides // size}" if each else besides // size
        return worked_out(f"{{{formula} {unit}}}")

    def figures(self, level: int = 0) -> str:
        return worked_out(self.text, level)

    def check(self) -> None:
        for formula in (self.targets, self.amount):
            _terms(formula)
        if not quantity(self.rounds, 1):
            raise Refusal("rounds must be at least 1.")
        if set("{}") & set(self.figures()):
            raise Refusal("a brace in its text is not a quantity: write one like {L creature}.")
        if (self.effect == "summon") != bool(self.creature):
            raise Refusal('effect = "summon" and creature go together.')
        on_creatures = self.effect in ("sleep", "charm", "pacify", "shroud", "shuffle")
        if on_creatures and not self.most_targets(1):
            raise Refusal(f'effect = "{self.effect}" needs targets, such as targets = "L".')


class Enchantment(Struct, omit_defaults=True):
    item: Name
    text: str = ""
    levels: Count = 0
    to_hit: Signed = 0
    damage: Signed = 0
    defense: Signed = 0

    def bonuses(self, is_weapon: bool = False) -> list[Bonus]:
        """On a weapon they help only that weapon's attacks; on anything else, every attack."""
        source, weapon = f"enchanted {self.item}", self.item if is_weapon else ""
        every = [
            Bonus("to_hit", self.to_hit, source, weapon, enchanted=True),
            Bonus("damage", self.damage, source, weapon, enchanted=True),
            Bonus("defense", self.defense, source, enchanted=True),
        ]
        return [bonus for bonus in every if bonus.amount]

    def figures(self) -> str:
        words = [self.text, *(bonus.figures() for bonus in self.bonuses())]
        words.append(f"Level {self.levels}" * bool(self.levels))
        return ", ".join(filter(None, words)) or "enchanted"
