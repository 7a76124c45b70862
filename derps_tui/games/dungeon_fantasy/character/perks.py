"""Ancestries, professions and companions, as packs and sheets write them."""

from typing import Annotated, Final

from msgspec import Meta, Struct, field

from derps_tui.core.sheet import Count, Name, Positive, Signed
from derps_tui.core.text import counted, listed
from derps_tui.games.derps.rules.gear import Armor, Bonus, Weapon, bonus_figures

_OF_ATTACKS: Final = "to_hit", "melee", "ranged", "damage"
_OF_THE_BEARER: Final = "defense", "magic_defense", "speed"
Percent = Annotated[int, Meta(ge=0, le=100)]
Few = Annotated[int, Meta(ge=0, le=20)]


class Perk(Struct, kw_only=True, omit_defaults=True):
    """What a profession gives, or one feature of an ancestry."""

    to_hit: Signed = 0
    melee: Signed = 0
    ranged: Signed = 0
    damage: Signed = 0
    weapon: str = field(default="", name="with")  # limits those four
    defense: Signed = 0
    magic_defense: Signed = 0
    speed: Signed = 0
    tasks: dict[str, Signed] = {}
    weapons: list[Weapon] = []
    two_blows: bool = False
    slips_away: bool = False
    text: str = ""  # whatever is left to the referee

    def bonuses(self, source: str = "") -> list[Bonus]:
        every = [Bonus(to, getattr(self, to), source, self.weapon) for to in _OF_ATTACKS]
        every += [Bonus(to, getattr(self, to), source) for to in _OF_THE_BEARER]
        every += [Bonus("task", n, source, task=task) for task, n in self.tasks.items() if task]
        return [bonus for bonus in every if bonus.amount]

    def words(self) -> list[str]:
        words = ["two unarmed blows"] * self.two_blows + ["never pinned"] * self.slips_away
        words += bonus_figures(self.bonuses())
        return words + [f"{weapon.name} ({weapon.figures()})" for weapon in self.weapons]

    def figures(self) -> str:
        return "; ".join(filter(None, [*self.words(), self.text]))


class Ancestry(Struct, omit_defaults=True):
    name: Name
    primary: Perk = field(default_factory=Perk)
    secondary: Perk = field(default_factory=Perk)

    def figures(self) -> str:
        features = self.primary.figures(), self.secondary.figures()
        return "; ".join(filter(None, features)) or "no features"


class Profession(Perk, kw_only=True, omit_defaults=True):
    name: Name
    levels: Few = 0
    spells: Few = 0
    equipment: list[str] = []
    money_multiplier: Count = 1
    discount: Percent = 0  # in shops
    inn_discount: Percent = 0
    companions: list[str] = []  # bestiary entries to choose one from

    @property
    def casts(self) -> bool:
        return bool(self.levels or self.spells)

    def words(self) -> list[str]:
        magic = f"casts, starting with {counted(self.levels, 'Level')}"
        words = [f"{magic} and {counted(self.spells, 'Spell')}"] * self.casts + super().words()
        words += ["an animal companion"] * bool(self.companions)
        words += [f"starts with {listed(self.equipment)}"] * bool(self.equipment)
        words += [f"starting money x{self.money_multiplier}"] * (self.money_multiplier != 1)
        words += [f"shops charge {self.discount}% less"] * bool(self.discount)
        inns = f"inns charge {self.inn_discount}% less"
        return words + [inns] * bool(self.inn_discount and not self.text)


class Companion(Struct, omit_defaults=True):
    """An animal that follows its keeper into every fight."""

    name: Name
    strength: Positive
    weapons: list[Weapon] = []
    armor: list[Armor] = []
    speed: Signed = 0
    speed_multiplier: Positive = 1
    two_blows: bool = False
    dead: bool = False
