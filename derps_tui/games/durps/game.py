"""DURPS, behind the game protocol."""

from collections.abc import Sequence
from typing import Any

from derps_tui.core.bestiary import present_or_former
from derps_tui.core.editing import Change
from derps_tui.core.game import Game
from derps_tui.core.lines import Table
from derps_tui.core.menu import Offer
from derps_tui.core.results import Bounds
from derps_tui.core.scene import World
from derps_tui.core.sheet import Encounter, Settings
from derps_tui.games.durps import (
    grammar,
    harm,
    joining,
    keys,
    rounds,
    sheet,
    skill_settings,
    tactics,
    view,
)
from derps_tui.games.durps.library import Library
from derps_tui.games.durps.skills import COMBAT
from derps_tui.games.durps.state import DurpsFight, DurpsScene, DurpsSheet, Fighter


class Durps(Game[DurpsFight, Fighter, DurpsSheet, Library]):
    id, title = "durps", "DURPS"
    fight_type, sheet_type = DurpsFight, DurpsSheet
    table_files = ("durps/tables.toml",)
    summary_tables = ("Rules", "Skills", "Defeat")
    verbs = {verb.name: verb for verb in grammar.VERBS}
    fields = grammar.FIELDS
    healing_fields = ("wounds",)
    states = ("up", "defeated", "fled", "dead")
    known_conditions = ("prone", "dazed", "disarmed", "in cover", "held")
    after_the_end = ("note", "roll", "fate")
    rolled_phases = ("mobility", "combat")
    gauge_title, columns = "Vitality", (" ".join(COMBAT),)
    state_width = 8

    create = staticmethod(sheet.create)
    by_topic = staticmethod(sheet.by_topic)
    check_sheet = staticmethod(sheet.check)
    summary = staticmethod(sheet.summary)
    describe = staticmethod(sheet.describe)
    sheet_json = staticmethod(sheet.as_json)
    edits = staticmethod(sheet.edits)
    sheet_offers = staticmethod(sheet.offers)
    improve = staticmethod(sheet.improve)
    rest = staticmethod(sheet.rest)
    enlist = staticmethod(joining.enlist)
    sheet_of = staticmethod(joining.sheet_of)
    newcomer = staticmethod(joining.newcomer)
    refresh = staticmethod(joining.refresh)
    carried = staticmethod(joining.carried)
    order = staticmethod(rounds.order)
    advance = staticmethod(rounds.advance)
    play_turn = staticmethod(tactics.play_turn)
    damage = staticmethod(harm.damage)
    heal = staticmethod(harm.heal)
    finish = staticmethod(harm.finish)
    offers = staticmethod(keys.offers)
    closing_offers = staticmethod(keys.fate_offers)
    combatant_offers = staticmethod(keys.combatant_offers)
    stranger = staticmethod(keys.stranger)
    lineup = staticmethod(view.lineup)
    row = staticmethod(view.row)
    details = staticmethod(view.details)
    survey = staticmethod(view.survey)
    combatant_json = staticmethod(view.combatant_json)

    def library(
        self, tables: list[dict[str, Any]], packs: list[dict[str, Any]], settings: Settings
    ) -> Library:
        return Library(self, [*tables, *packs], settings)

    def tables(self, library: Library) -> list[Table]:
        return library.tables()

    def settings_offers(self, settings: Settings, world: World, change: Change) -> list[Offer]:
        return skill_settings.offers(lambda: world.library(self).skills, change)

    def bestiary(self, library: Library) -> Sequence[DurpsSheet]:
        return library.bestiary

    def creature(self, name: str, library: Library) -> DurpsSheet:
        foe: DurpsSheet = present_or_former(self, library, name, library.former_foes)
        return foe

    def blank_sheet(self, name: str) -> DurpsSheet:
        return DurpsSheet(game=self.id, name=name)

    def begin(self, encounter: Encounter, library: Library) -> DurpsFight:
        return DurpsFight(game=self.id, name=encounter.name, phase="mobility")

    def bounds(self, sheet: DurpsSheet) -> Bounds:
        return {"wounds": (0, sheet.vitality)}

    def set_state(self, scene: DurpsScene, who: Fighter, state: str) -> None:
        harm.set_state(who, state)

    def phase_title(self, fight: DurpsFight) -> str:
        return view.PHASES[fight.phase]


GAME = Durps()
