"""The campaign's skills and the game's tables, with any packs laid over them."""

from derps_tui.core.game import AnyGame
from derps_tui.core.library import Library, Table
from derps_tui.games.durps import SkillSettings
from derps_tui.games.durps.character.sheet import DurpsSheet
from derps_tui.games.durps.character.skills import COMBAT, UTILITY, Skills

FATES = {
    "dies": "dies",
    "taken": "is out cold, and taken hostage or rescued by the winners",
    "alone": "is out cold and swept away, to wake alone",
}
FATE_BY_DIE = ("dies", "taken", "taken", "taken", "alone", "alone")


class DurpsLibrary(Library[DurpsSheet]):
    books = (("derps_tui.games.durps.tables", "core.toml"),)

    def __init__(self, game: AnyGame, settings: SkillSettings) -> None:
        super().__init__(game, settings)
        self.skills = Skills(settings)

    def keep_copies(self, sheet: DurpsSheet) -> None:
        names = sheet.homebrew | self.skills.names
        sheet.skills = self.skills.ranks(sheet.skills, sheet.homebrew)
        own = (code for code in sheet.skills if code not in COMBAT | UTILITY)
        sheet.homebrew = {code: names.get(code, code) for code in own}

    def tables(self) -> list[Table]:
        skills = [
            [name, code, "combat" if code in COMBAT else "utility", self.skills.uses.get(code, "")]
            for code, name in self.skills.in_use.items()
        ]
        defeat = [
            [faces, FATES[fate].removeprefix("is ").capitalize() + "."]
            for faces, fate in zip(("1", "2-4", "5-6"), FATES, strict=True)
        ]
        ranks, choice = "Ranks run from 0 to 6.", "Choose what fits the story, or roll a d6."
        weights = [FATE_BY_DIE.count(fate) for fate in FATES]
        foes, ours = map(self._foe_row, self.creatures), "The sample foes are ours, not the book's."
        return [
            Table("Skills", ["Skill", "Code", "Kind", "For"], skills, ranks, in_summary=True),
            Table("Defeat", ["d6", "Fate"], defeat, choice, weights, in_summary=True),
            Table("Foes", ["Foe", *COMBAT, "Vitality", "Notes"], list(foes), ours),
            *super().tables(),
        ]

    def _foe_row(self, foe: DurpsSheet) -> list[str]:
        ranks = self.skills.ranks(foe.skills)
        return [foe.name, *(str(ranks.get(c, 0)) for c in COMBAT), str(foe.vitality), foe.notes]
