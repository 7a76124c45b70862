"""The state of a Dungeon Fantasy fight: DERPS's, with magic and the rest of a sheet."""

from typing import ClassVar

from msgspec import structs

from derps_tui.core.library import name_of
from derps_tui.core.scene import Scene
from derps_tui.core.text import fold
from derps_tui.games.derps.rules.gear import Equipment, Thing
from derps_tui.games.derps.rules.state import DerpsFight, Fighter
from derps_tui.games.dungeon_fantasy.character.perks import Companion
from derps_tui.games.dungeon_fantasy.rules.spells import Enchantment, Spell
from derps_tui.games.dungeon_fantasy.tables.library import FantasyLibrary


class Adventurer(Fighter, kw_only=True, omit_defaults=True):
    KIT: ClassVar = (*Fighter.KIT, "enchantments", "bonuses")

    levels: int = 0
    max_levels: int = 0
    spells: list[Spell] = []
    enchantments: list[Enchantment] = []
    serves_until: int = 0  # the clock at which a summoned servant goes
    summoner: int = 0  # whose spell keeps them in the fight
    core_sheet: bool = False  # theirs is for core DERPS, and holds no magic
    ancestry: list[str] = []
    professions: list[str] = []
    companion: Companion | None = None
    is_companion: bool = False
    beast: int = 0  # their companion's id, if it did not join just after them
    companion_changed: bool = False  # on the sheet, so that the one in the scene is out of date

    @property
    def follows(self) -> bool:
        return self.is_companion

    @property
    def first_follower(self) -> int:
        return self.beast or self.id + 1

    @property
    def guest(self) -> bool:
        return bool(self.accounts) and self.core_sheet

    def is_body(self, row: Thing) -> bool:
        return super().is_body(row) or (self.is_companion and not isinstance(row, Equipment))

    def charms(self, library: FantasyLibrary) -> list[str]:
        body = {fold(name_of(row)) for row in (*self.weapons, *self.armor)}
        names = dict.fromkeys(
            each.item for each in self.enchantments if fold(each.item) not in body
        )
        return [n for n in names if not (library.weapons.lookup(n) or library.armor.lookup(n))]

    def magic_on(self, names: list[str]) -> list[Enchantment]:
        return [each for each in self.enchantments if fold(each.item) in map(fold, names)]

    def part_with(self, names: list[str]) -> list[Enchantment]:
        magic = self.magic_on(names)
        self.enchantments = [each for each in self.enchantments if each not in magic]
        return magic

    def take_on(self, magic: list[Enchantment]) -> None:
        self.enchantments += magic

    def regear(self, library: FantasyLibrary) -> None:
        """A weapon or armour from the tables lends its magic only while it is carried or worn."""
        self.bonuses = [bonus for bonus in self.bonuses if not bonus.enchanted]
        for enchantment in self.enchantments:
            listed = library.weapons.lookup(enchantment.item) or library.armor.lookup(
                enchantment.item
            )
            key = fold(listed.name if listed else enchantment.item)
            if weapon := next(
                (w for w in [*self.weapons, library.hands] if fold(w.name) == key), None
            ):
                self.bonuses += structs.replace(enchantment, item=weapon.name).bonuses(
                    is_weapon=True
                )
            elif not listed or any(fold(piece.name) == key for piece in self.armor):
                self.bonuses += enchantment.bonuses()

    def percent_off(self, library: FantasyLibrary, inn: bool) -> int:
        jobs = filter(None, map(library.professions.lookup, self.professions))
        return max((job.inn_discount if inn else job.discount for job in jobs), default=0)


class FantasyFight(DerpsFight, kw_only=True, omit_defaults=True):
    REFERENCES: ClassVar = DerpsFight.REFERENCES | {"summoner", "beast"}

    combatants: list[Adventurer] = []  # type: ignore[assignment]


FantasyScene = Scene[FantasyFight, FantasyLibrary]
