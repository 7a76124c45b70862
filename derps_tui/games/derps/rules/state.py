"""The state of a DERPS fight."""

from typing import Any, ClassVar

from msgspec import convert, to_builtins

from derps_tui.core import questions, scene, sheet
from derps_tui.core.dice import Modifier, Roll
from derps_tui.core.fight import NEUTRAL, SURRENDERED, Combatant, Fight
from derps_tui.games.derps.map.hexes import Map, Room
from derps_tui.games.derps.rules.gear import NATURAL, Armor, Bonus, Equipment, Thing, Ware, Weapon
from derps_tui.games.derps.tables.library import DerpsLibrary

SLEEP, SHROUD, BEND_FATE = "sleep", "shroud", "bend fate"
CHARM, PACIFY = "charm", "pacify"
_IDS = frozenset({"charmed_by", "engages", "last_target", "struck", "second_blow", "tie"})


class Fighter(Combatant, kw_only=True, omit_defaults=True):
    PUBLIC: ClassVar = Combatant.PUBLIC.union(
        {"moved_in", "acted_in", "struck_in", "struck", "engages", "charmed_by", "wares"}
    )
    KIT: ClassVar[tuple[str, ...]] = (
        *("weapons", "armor", "own_weapons", "own_armor", "equipment", "money"),
    )

    strength: int = 0
    max_strength: int = 0
    weapons: list[Weapon] = []  # natural ones too
    armor: list[Armor] = []  # only what is worn
    bonuses: list[Bonus] = []
    two_blows: bool = False  # unarmed
    slips_away: bool = False  # is never held by a pin
    stride: int = 1  # multiplies movement
    fate: list[int] = []
    charmed_by: list[int] = []
    # What they own, just as their sheet has it.
    vp: int = 0
    own_weapons: list[str | Weapon] = []
    own_armor: list[str | Armor] = []
    equipment: list[str | Equipment] = []
    money: int = 0
    wares: list[Ware] = []  # those of their things that are on offer
    first_kit: dict[str, Any] = {}  # an NPC's `KIT` before any of it changed hands, for copies
    beyond_the_edge: bool = False  # hidden at a hex that the map will grow to hold
    undiscovered: bool = False  # hidden, in a room that the party has not seen
    lurks: bool = False  # and will stay hidden when they do
    put_at: str = ""  # a hex that the app chose for them, and so would give up to a wall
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
        """On their feet and awake."""
        return self.state == "up" and not self.hidden and not (self.marks and self.has(SLEEP))

    @property
    def fights(self) -> bool:
        """Takes turns, and is worth attacking."""
        return self.side != NEUTRAL and self.alert

    def spares(self, other: "Fighter") -> bool:
        """Whether a spell has turned them from attacking the other."""
        if not self.marks:
            return False
        return self.has(PACIFY) or (other.id in self.charmed_by and self.has(CHARM))

    def threatens(self, other: "Fighter") -> bool:
        """Stops and pins them."""
        return self.opposes(other) and self.alert and not self.spares(other)

    @property
    def fills_space(self) -> bool:
        return self.state in ("up", "unconscious", SURRENDERED) and not self.hidden

    @property
    def shut_away(self) -> bool:
        return self.undiscovered

    @property
    def wakeable(self) -> bool:
        return self.fills_space and (
            self.state == "unconscious" or (bool(self.marks) and self.has(SLEEP))
        )

    @property
    def guest(self) -> bool:
        """Whether their sheet is another game's, with other tables."""
        return False

    def note_kit(self) -> None:
        if not (self.first_kit or self.player or self.accounts):
            self.first_kit = to_builtins({field: getattr(self, field) for field in self.KIT})

    def restore_kit(self) -> None:
        if self.first_kit:
            kitted = convert({"name": self.name, **self.first_kit}, type(self))
            for field in self.first_kit:
                setattr(self, field, getattr(kitted, field))
            self.first_kit = {}

    def is_body(self, row: Thing) -> bool:
        """It is part of them, and so cannot change hands."""
        if isinstance(row, Weapon):
            return row.unarmed or row.natural
        return isinstance(row, Armor) and row.worn == NATURAL

    # An expansion's magic and discounts. Core DERPS has neither.

    def charms(self, library: Any) -> list[str]:
        """The names of their enchanted things that are neither weapons nor armour."""
        return []

    def magic_on(self, names: list[str]) -> list[Any]:
        return []

    def part_with(self, names: list[str]) -> list[Any]:
        """Gives up the enchantments on the thing that has these names."""
        return []

    def take_on(self, magic: list[Any]) -> None: ...

    def regear(self, library: Any) -> None:
        """What they carry has changed."""

    def percent_off(self, library: Any, inn: bool) -> int:
        return 0

    def leave_battle(self) -> None:
        self.moved_in = self.acted_in = self.struck_in = 0
        self.tie = self.engages = self.last_target = self.last_range = 0
        self.struck = []

    def roll(self, *modifiers: Modifier) -> Roll:
        """Previews assume the best stored die, which is also the one taken by default."""
        return Roll(10, [("Str", self.strength), *modifiers], 1, self.fate[-1] if self.fate else 0)

    def d10(self, answers: questions.Answers, purpose: str) -> int:
        """Rolled, or picked from the dice that Bend Fate has stored."""
        if not self.fate:
            return answers.die(10, self, purpose)
        prompt, faces = f"{self.name}: a Bend Fate die {purpose}", sorted(set(self.fate))
        question = questions.Question(prompt=prompt, owner=self.id, faces=faces, default=faces[-1])
        face = int(answers.ask(question))
        self.fate.remove(face)
        if not self.fate:
            self.drop(BEND_FATE)
        return face


class DerpsFight(Fight[Fighter], kw_only=True, omit_defaults=True):
    PUBLIC: ClassVar = Fight.PUBLIC | {"hands", "map", "second_blow", "wares"}
    REFERENCES: ClassVar = Fight.REFERENCES | _IDS
    WITHHELD: ClassVar = Fight.WITHHELD | {"veiled_until"}

    hands: Weapon
    map: Map | None = None
    second_blow: int = 0  # who is between two blows
    wares: list[Ware] = []  # the price list, while it is open to the players

    def has_fallen(self, who: Fighter) -> bool:
        """The end of a battle wakes its losers, who are then as good as prisoners."""
        return who.state in ("dead", "unconscious", SURRENDERED) or who.id in self.beaten

    def fallen(self) -> list[Fighter]:
        """The NPCs in sight who can be looted."""
        return [c for c in self.combatants if not (c.player or c.hidden) and self.has_fallen(c)]


class DerpsEncounter(sheet.Encounter, kw_only=True):
    map: Map | None = None
    rooms: list[Room] = []


DerpsScene = scene.Scene[DerpsFight, DerpsLibrary]
