"""The state of a Dungeon Fantasy fight: DERPS's, with magic and the rest of a sheet."""

from typing import ClassVar

from derps_tui.core.scene import Scene
from derps_tui.games.derps.rules.state import DerpsFight, Fighter
from derps_tui.games.dungeon_fantasy.character.perks import Companion, Equipment
from derps_tui.games.dungeon_fantasy.rules.spells import Enchantment, Spell
from derps_tui.games.dungeon_fantasy.tables.library import FantasyLibrary


class Adventurer(Fighter, kw_only=True, omit_defaults=True):
    levels: int = 0
    max_levels: int = 0
    spells: list[Spell] = []
    enchantments: list[Enchantment] = []
    serves_until: int = 0  # the clock at which a summoned servant goes
    summoner: int = 0  # whose spell keeps them in the fight
    money: int | None = None  # a core DERPS sheet has no purse
    ancestry: list[str] = []
    professions: list[str] = []
    equipment: list[str | Equipment] = []
    companion: Companion | None = None
    is_companion: bool = False
    beast: int = 0  # their companion's id, if it did not join just after them
    companion_changed: bool = False  # on the sheet, so that the one in the scene is out of date

    @property
    def guest(self) -> bool:
        return bool(self.accounts) and self.money is None


class FantasyFight(DerpsFight, kw_only=True, omit_defaults=True):
    REFERENCES: ClassVar = DerpsFight.REFERENCES | {"summoner", "beast"}

    combatants: list[Adventurer] = []  # type: ignore[assignment]


FantasyScene = Scene[FantasyFight, FantasyLibrary]
