"""DERPS Dungeon Fantasy, behind the game protocol: core DERPS, with its pack and its magic."""

from collections.abc import Sequence
from typing import Any

from derps_tui.core import limits
from derps_tui.core.editing import Change
from derps_tui.core.lines import Table
from derps_tui.core.menu import Offer
from derps_tui.core.results import Bounds
from derps_tui.core.sheet import Placement, Settings
from derps_tui.core.text import counted
from derps_tui.games.derps import harm, turns
from derps_tui.games.derps.fantasy import (
    advancement,
    creation,
    effects,
    grammar,
    joining,
    keys,
    sheet,
    view,
)
from derps_tui.games.derps.fantasy.library import FantasyLibrary
from derps_tui.games.derps.fantasy.sheet import FantasySheet
from derps_tui.games.derps.game import DerpsGame
from derps_tui.games.derps.sheet import DerpsSheet
from derps_tui.games.derps.state import SHROUD, SLEEP, DerpsScene, Fighter


class DungeonFantasy(DerpsGame[FantasySheet, FantasyLibrary]):
    id, title = "dungeon-fantasy", "Dungeon Fantasy"
    sheet_type = FantasySheet
    table_files = (*DerpsGame.table_files, "derps/tables/dungeon-fantasy.toml")
    verbs = {verb.name: verb for verb in grammar.VERBS}
    fields = grammar.FIELDS
    known_conditions = (*DerpsGame.known_conditions, SLEEP, SHROUD)

    create = staticmethod(creation.create)
    by_topic = staticmethod(creation.by_topic)
    check_sheet = staticmethod(sheet.check)
    describe = staticmethod(view.describe)
    improve = staticmethod(advancement.improve)
    enlist = staticmethod(joining.enlist)
    followers = staticmethod(joining.followers)
    carried = staticmethod(joining.carried)
    offers = staticmethod(keys.offers)
    combatant_offers = staticmethod(keys.combatant_offers)
    details = staticmethod(view.details)

    def library(
        self, tables: list[dict[str, Any]], packs: list[dict[str, Any]], settings: Settings
    ) -> FantasyLibrary:
        return FantasyLibrary(self, settings.starting_money).load(tables, packs)

    def tables(self, library: FantasyLibrary) -> list[Table]:
        from derps_tui.games.derps.fantasy import reference

        return reference.tables(library)

    def summary(self, character: FantasySheet, library: FantasyLibrary) -> str:
        return sheet.summary(character)

    def edits(
        self, character: FantasySheet, library: FantasyLibrary, change: Change
    ) -> list[Offer]:
        from derps_tui.games.derps.fantasy import editing

        return editing.edits(character, library, change)

    def sheet_offers(
        self, character: FantasySheet, library: FantasyLibrary, change: Change
    ) -> list[Offer]:
        return [advancement.offer(character, library, change)]

    def admits(self, game: str) -> bool:
        return game in (self.id, "derps")

    def recruit(
        self, character: FantasySheet, placement: Placement, library: FantasyLibrary
    ) -> Fighter:
        if type(character) is DerpsSheet:
            character = sheet.widened(character)
        return super().recruit(character, placement, library)

    def newcomer(
        self, scene: DerpsScene, name: str, known: Fighter | None, **details: Any
    ) -> Fighter:
        who = super().newcomer(scene, name, known, **details)
        who.money = who.money if known else 0
        return who

    def sheet_of(self, who: Fighter, library: FantasyLibrary) -> FantasySheet:
        return joining.sheet_of(self.id, who, library)

    def bounds(self, character: FantasySheet) -> Bounds:
        return {"levels": (0, limits.NUMBER), "money": (-limits.NUMBER, limits.NUMBER)}

    @staticmethod
    def advance(scene: DerpsScene) -> None:
        clock = -1
        while clock != scene.fight.clock:  # a new round may end a servant's time
            clock = scene.fight.clock
            effects.dismiss_the_expired(scene)
            turns.advance(scene)

    def unmark(self, scene: DerpsScene, who: Fighter, name: str) -> None:
        effects.end(scene, who, name)
        super().unmark(scene, who, name)

    def finish(self, scene: DerpsScene, including: Sequence[Fighter]) -> None:
        spent = [who for who in scene.fight.combatants if who.levels < who.max_levels]
        harm.finish(scene, including)
        for who in scene.fight.combatants:
            if who.state != "dead" and any(who is other for other in spent):
                who.outcome += f", back to {counted(who.max_levels, 'Level')}"
            if (lost := who.arrived.get("levels", 0) - who.max_levels) > 0:
                who.outcome += f", {counted(lost, 'Level')} gone for good"


GAME = DungeonFantasy()
