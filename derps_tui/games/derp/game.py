"""DeRP, behind the game protocol."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from derps_tui.core.bestiary import present_or_former, read_creatures
from derps_tui.core.editing import Change
from derps_tui.core.game import Game
from derps_tui.core.menu import Offer, Visit
from derps_tui.core.results import Bounds
from derps_tui.core.scene import World
from derps_tui.core.sheet import Settings
from derps_tui.core.text import counted, fold
from derps_tui.games.derp import (
    condition_keys,
    creation,
    grammar,
    harm,
    joining,
    keys,
    moving,
    sheet,
    sheet_menus,
    stage_menus,
    survival,
    tactics,
    turns,
    view,
)
from derps_tui.games.derp.conditions import MORTAL, USUAL
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.sheet import DerpSheet
from derps_tui.games.derp.state import Actor, DerpEncounter, DerpFight, DerpScene


class Derp(Game[DerpFight, Actor, DerpSheet, Library]):
    id, title = "derp", "DeRP"
    fight_type, sheet_type, encounter_type = DerpFight, DerpSheet, DerpEncounter
    table_files = ("derp/tables/core.toml",)
    verbs = {verb.name: verb for verb in grammar.VERBS}
    fields = grammar.FIELDS
    healing_fields = ("wounds",)
    state_width = 12
    states = ("up", "unconscious", "fled", "dead")
    known_conditions = USUAL
    summary_tables = ("Rules", "Difficulties", "Conditions", "Campaign keywords")
    rolled_phases = ("initiative",)
    rounds_per_minute = survival.ROUNDS_PER_MINUTE
    gauge_title, columns = "Wounds", ("Init",)

    tables = staticmethod(view.tables)
    create = staticmethod(creation.create)
    check_sheet = staticmethod(sheet.check)
    summary = staticmethod(sheet.summary)
    describe = staticmethod(sheet.describe)
    sheet_json = staticmethod(sheet.sheet_json)
    edits = staticmethod(sheet_menus.edits)
    sheet_offers = staticmethod(sheet_menus.offers)
    improve = staticmethod(sheet_menus.improve)
    encounter_offers = staticmethod(stage_menus.encounter_offers)
    enlist = staticmethod(joining.enlist)
    sheet_of = staticmethod(joining.sheet_of)
    refresh = staticmethod(joining.refresh)
    carried = staticmethod(joining.carried)
    arrive = staticmethod(moving.arrive)
    order = staticmethod(turns.order)
    turn = staticmethod(turns.current)
    advance = staticmethod(turns.advance)
    play_turn = staticmethod(tactics.play_turn)
    damage = staticmethod(harm.damage)
    heal = staticmethod(harm.heal)
    set_state = staticmethod(harm.set_state)
    mark = staticmethod(harm.mark)
    unmark = staticmethod(harm.unmark)
    conditions = staticmethod(harm.conditions)
    finish = staticmethod(harm.finish)
    wait = staticmethod(survival.wait)
    offers = staticmethod(keys.offers)
    combatant_offers = staticmethod(condition_keys.offers)
    phase_title = staticmethod(view.phase_title)
    lineup = staticmethod(view.lineup)
    row = staticmethod(view.row)
    details = staticmethod(view.details)
    survey = staticmethod(view.survey)
    combatant_json = staticmethod(view.combatant_json)

    def library(
        self, tables: list[dict[str, Any]], packs: list[dict[str, Any]], settings: Settings
    ) -> Library:
        library = Library([*tables, *packs], settings.keywords)
        creatures = read_creatures(self, library, library.creatures)
        library.bestiary = list({fold(creature.name): creature for creature in creatures}.values())
        return library

    def bestiary(self, library: Library) -> Sequence[DerpSheet]:
        return library.bestiary

    def creature(self, name: str, library: Library) -> DerpSheet:
        found: DerpSheet = present_or_former(self, library, name, library.former_creatures)
        return found

    def settings_offers(self, settings: Settings, world: World, change: Change) -> list[Offer]:
        editor = partial(Visit, "keywords.Keywords")
        return [Offer("", "Campaign keywords", editor, counted(len(settings.keywords), "keyword"))]

    def blank_sheet(self, name: str) -> DerpSheet:
        return DerpSheet(game=self.id, name=name)

    def rest(self, character: DerpSheet) -> str:
        return f"{character.name} rests. In DeRP only the referee clears wounds and conditions."

    def tidy(self, character: DerpSheet) -> None:
        held = {trait.name for trait in character.traits}
        character.spent = [name for name in character.spent if name in held]
        character.lost = [name for name in character.lost if name in held]

    def bounds(self, character: DerpSheet) -> Bounds:
        return {"wounds": (0, MORTAL)}

    def newcomer(self, scene: DerpScene, name: str, known: Actor | None, **details: Any) -> Actor:
        return known or Actor(name=name)

    def begin(self, encounter: DerpEncounter, library: Library) -> DerpFight:
        return DerpFight(
            game=self.id,
            name=encounter.name,
            phase="setup",
            pressure=encounter.pressure,
            layout=stage_menus.layout_of(encounter),
        )

    def decided(self, fight: DerpFight) -> bool:
        """Not while a player's life hangs on their checks, or anybody's check is due."""
        pending = any(
            survival.due(fight, who) or (who.player and survival.dangers(who))
            for who in fight.combatants
        )
        return fight.pressure and not pending and super().decided(fight)


GAME = Derp()
