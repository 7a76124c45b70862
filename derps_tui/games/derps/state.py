"""The state of a DERPS fight."""

from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.scene import Scene
from derps_tui.core.sheet import Encounter
from derps_tui.games.derps.gear import Armor, Bonus, Companion, Weapon
from derps_tui.games.derps.magic import Enchantment, Spell
from derps_tui.games.derps.terrain import Map

SLEEP, SHROUD, BEND_FATE = "sleep", "shroud", "bend fate"


class Fighter(Combatant, kw_only=True, omit_defaults=True):
    strength: int
    max_strength: int
    weapons: list[Weapon] = []
    armor: list[Armor] = []  # only what is worn
    bonuses: list[Bonus] = []
    two_blows: bool = False  # unarmed
    slips_away: bool = False  # is never held by a pin
    stride: int = 1  # multiplies movement
    levels: int = 0
    max_levels: int = 0
    fate: list[int] = []
    spells: list[Spell] = []
    enchantments: list[Enchantment] = []
    serves_until: int = 0  # the clock at which a summoned servant goes
    summoner: int = 0  # whose spell keeps them in the fight
    vp: int = 0  # earned in this fight
    # The rest of a Dungeon Fantasy sheet. Only those who came with one have a purse.
    money: int | None = None
    ancestry: list[str] = []
    professions: list[str] = []
    equipment: list[str] = []
    companion: Companion | None = None
    # Round numbers rather than flags, so that a new round changes nobody.
    moved_in: int = 0
    acted_in: int = 0
    struck_in: int = 0
    struck: list[int] = []  # whom they hit in round `struck_in`
    tie: int = 0  # their place among equals, once the referee has swapped it
    engages: int = 0
    last_weapon: str = ""
    last_target: int = 0
    last_range: int = 0

    @property
    def alert(self) -> bool:
        """Standing and awake: takes turns, stops foes, and is worth attacking."""
        return self.state == "up" and not self.hidden and not (self.marks and self.has(SLEEP))

    @property
    def fills_space(self) -> bool:
        return self.state in ("up", "unconscious") and not self.hidden


class DerpsFight(Fight[Fighter], kw_only=True, omit_defaults=True):
    hands: Weapon
    map: Map | None = None
    second_blow: int = 0  # who is between two blows


class DerpsEncounter(Encounter, kw_only=True):
    map: Map | None = None


DerpsScene = Scene[DerpsFight]
