"""The expansion's tables on top of the core's, with any packs laid over both."""

from typing import Any

from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.game import AnyGame
from derps_tui.core.text import fold
from derps_tui.games.derps.fantasy.perks import Ancestry, Equipment, Perk, Profession
from derps_tui.games.derps.gear import Weapon, check_weapon
from derps_tui.games.derps.library import Homebrew, Library
from derps_tui.games.derps.magic import Spell
from derps_tui.games.derps.rows import Rows, T, named


class FantasyHomebrew(Homebrew, kw_only=True, omit_defaults=True):
    equipment: list[Equipment] = []
    ancestries: list[Ancestry] = []
    professions: list[Profession] = []
    spells: list[Spell] = []


class FantasyPack(FantasyHomebrew, kw_only=True):
    name: str = ""
    hands: str = ""
    not_at_start: list[str] = []  # rows that a new character cannot pick
    creatures: list[dict[str, Any]] = []
    rules: dict[str, str] = {}


class FantasyLibrary(Library):
    pack_type, homebrew_type = FantasyPack, FantasyHomebrew

    def __init__(self, game: AnyGame, starting_money: int) -> None:
        super().__init__(game)
        self.starting_money = starting_money
        self.equipment: Rows[Equipment] = Rows("equipment")
        self.ancestries: Rows[Ancestry] = Rows("ancestry")
        self.professions: Rows[Profession] = Rows("profession")
        self.spells: Rows[Spell] = Rows("spell")
        self._not_at_start: set[str] = set()

    def lay(self, pack: FantasyPack, in_book: bool) -> None:
        super().lay(pack, in_book)
        kinds = self.homebrew_type.__struct_fields__
        self._not_at_start -= {fold(row.name) for kind in kinds for row in getattr(pack, kind)}
        self._not_at_start |= set(map(fold, pack.not_at_start))

    def at_start(self, rows: Rows[T]) -> list[T]:
        """The rows that a new character picks from: all, if packs have left none."""
        return [row for row in rows if fold(row.name) not in self._not_at_start] or list(rows)

    def later_only(self, rows: Rows[T]) -> list[T]:
        usual = {row.name for row in self.at_start(rows)}
        return [row for row in rows if row.name not in usual]

    def casting_professions(self) -> list[str]:
        return [profession.name for profession in self.professions if profession.casts]

    def check(self, pack: FantasyPack) -> None:
        super().check(pack)
        for ancestry in pack.ancestries:
            with blaming(ancestry.name):
                self._check_perk(ancestry.primary)
                self._check_perk(ancestry.secondary)
        for job in pack.professions:
            with blaming(job.name):
                self._check_perk(job)
                job.equipment = [self.equipment.get(name).name for name in job.equipment]
                job.companions = [self.creatures.get(name).name for name in job.companions]
        for spell in pack.spells:
            with blaming(spell.name):
                spell.check()
                if spell.creature:
                    self.creatures.get(spell.creature)
        kinds = self.homebrew_type.__struct_fields__
        for name in pack.not_at_start:
            named(name, [row for kind in kinds for row in getattr(self, kind)], "row", False)

    def _check_perk(self, perk: Perk) -> None:
        for weapon in perk.weapons:
            check_weapon(weapon)
        if "" in perk.tasks:
            raise Refusal("a task needs a name.")
        if listed := self.weapons.lookup(perk.weapon):
            perk.weapon = listed.name
        elif perk.weapon:
            perks = [p for a in self.ancestries for p in (a.primary, a.secondary)]
            natural: list[Weapon] = [w for p in [*perks, *self.professions] for w in p.weapons]
            perk.weapon = named(perk.weapon, [*natural, *self.weapons], "weapon", False).name
