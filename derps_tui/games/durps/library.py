"""The campaign's skills and the game's tables, with any packs laid over them."""

from typing import Any

from msgspec import Struct

from derps_tui.core import shapes
from derps_tui.core.bestiary import read_creatures
from derps_tui.core.game import AnyGame
from derps_tui.core.lines import Table
from derps_tui.core.sheet import Settings
from derps_tui.core.text import fold
from derps_tui.games.durps.skills import COMBAT, USES, Skills
from derps_tui.games.durps.state import FATE_BY_DIE, FATES, DurpsSheet


class Pack(Struct, kw_only=True):
    name: str = ""
    creatures: list[dict[str, Any]] = []
    rules: dict[str, str] = {}


class Library:
    def __init__(self, game: AnyGame, layers: list[dict[str, Any]], settings: Settings) -> None:
        packs = [shapes.read(layer, Pack) for layer in layers]
        self.skills = Skills(settings)
        self.rules = {topic: text for pack in packs for topic, text in pack.rules.items()}
        foes: list[DurpsSheet] = [
            foe for pack in packs for foe in read_creatures(game, self, pack.creatures)
        ]
        self.bestiary = list({fold(foe.name): foe for foe in foes}.values())
        for foe in self.bestiary:
            foe.skills = self.skills.ranks(foe.skills)
        self.former_foes: list[dict[str, Any]] = []

    def remember(self, packs: list[dict[str, Any]]) -> None:
        """Packs that are gone or broken. Encounters can still name their foes."""
        self.former_foes = [foe for pack in packs for foe in shapes.read(pack, Pack).creatures]

    def tables(self) -> list[Table]:
        skills = [
            [name, code, f"combat: {USES[code]}" if code in COMBAT else "utility"]
            for code, name in self.skills.in_use.items()
        ]
        defeat = [
            [faces, FATES[fate].removeprefix("is ").capitalize() + "."]
            for faces, fate in zip(("1", "2-4", "5-6"), FATES, strict=True)
        ]
        foes = [
            [foe.name, *(str(foe.skills.get(c, 0)) for c in COMBAT), str(foe.vitality), foe.notes]
            for foe in self.bestiary
        ]
        return [
            Table("Skills", ["Skill", "Code", "Kind"], skills, "Ranks run from 0 to 6."),
            Table(
                "Defeat",
                ["d6", "Fate"],
                defeat,
                "Choose what fits the story, or roll a d6.",
                [FATE_BY_DIE.count(fate) for fate in FATES],
            ),
            Table(
                "Foes",
                ["Foe", *COMBAT, "Vitality", "Notes"],
                foes,
                "The sample foes are ours, not the book's.",
            ),
            Table("Rules", ["Topic", "In short"], list(self.rules.items())),
        ]
