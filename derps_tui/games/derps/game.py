"""DERPS, behind the game protocol."""

from collections.abc import Sequence
from typing import Any, TypeVar

from derps_tui.core.editing import Change
from derps_tui.core.errors import Refusal
from derps_tui.core.game import Game
from derps_tui.core.lines import Table
from derps_tui.core.menu import Offer
from derps_tui.core.sheet import Settings
from derps_tui.core.text import fold
from derps_tui.games.derps import (
    grammar,
    harm,
    joining,
    keys,
    map_view,
    placing,
    sheet,
    tactics,
    turns,
    view,
)
from derps_tui.games.derps.library import Library
from derps_tui.games.derps.sheet import DerpsSheet
from derps_tui.games.derps.state import BEND_FATE, DerpsEncounter, DerpsFight, DerpsScene, Fighter

S = TypeVar("S", bound=DerpsSheet)
L = TypeVar("L", bound=Library)


class DerpsGame(Game[DerpsFight, Fighter, S, L]):
    """What the core game and its expansion have in common."""

    fight_type, encounter_type = DerpsFight, DerpsEncounter
    table_files: Sequence[str] = ("derps/tables/core.toml", "derps/tables/bestiary.toml")
    states = ("up", "unconscious", "fled", "dead")
    known_conditions: Sequence[str] = ("prone", "dazed", "poisoned", "blinded", "held", "burning")
    rounds_per_minute, rewards = 6, "VP"
    gauge_title, columns = "Strength", ("Gear",)

    refresh = staticmethod(joining.refresh)
    arrive = staticmethod(placing.arrive)
    order = staticmethod(turns.order)
    turn = staticmethod(turns.turn)
    advance = staticmethod(turns.advance)
    damage = staticmethod(harm.damage)
    heal = staticmethod(harm.heal)
    stranger = staticmethod(keys.stranger)
    play_turn = staticmethod(tactics.play_turn)
    survey = staticmethod(map_view.survey)
    picture = staticmethod(map_view.picture)
    lineup = staticmethod(view.lineup)
    row = staticmethod(view.row)
    combatant_json = staticmethod(view.combatant_json)

    def bestiary(self, library: L) -> list[S]:
        return list(library.creatures)

    def creature(self, name: str, library: L) -> S:
        found: S = library.creatures.get(name)
        return found

    def blank_sheet(self, name: str) -> S:
        return self.sheet_type(game=self.id, name=name, strength=0)

    def rest(self, character: S) -> str:
        if character.state == "dead":
            raise Refusal(f"{character.name} is dead, and past resting.")
        character.state = "up"
        return f"{character.name} rests, and is at full Strength."

    def newcomer(
        self, scene: DerpsScene, name: str, known: Fighter | None, **details: Any
    ) -> Fighter:
        return joining.newcomer(scene, name, known, **details)

    def begin(self, encounter: DerpsEncounter, library: L) -> DerpsFight:
        return DerpsFight(
            game=self.id, name=encounter.name, phase="setup", hands=library.hands, map=encounter.map
        )

    def set_state(self, scene: DerpsScene, who: Fighter, state: str) -> None:
        harm.set_state(who, state)

    def unmark(self, scene: DerpsScene, who: Fighter, name: str) -> None:
        who.drop(name)
        if fold(name) == BEND_FATE:
            who.fate = []

    def phase_title(self, fight: DerpsFight) -> str:
        return view.PHASES[fight.phase]


class Derps(DerpsGame[DerpsSheet, Library]):
    id, title = "derps", "DERPS"
    sheet_type = DerpsSheet
    verbs = {verb.name: verb for verb in grammar.VERBS}
    fields = grammar.FIELDS

    create = staticmethod(sheet.create)
    check_sheet = staticmethod(sheet.check)
    describe = staticmethod(sheet.describe)
    edits = staticmethod(sheet.edits)
    enlist = staticmethod(joining.enlist)
    carried = staticmethod(joining.carried)
    finish = staticmethod(harm.finish)
    offers = staticmethod(keys.offers)
    combatant_offers = staticmethod(keys.combatant_offers)
    details = staticmethod(view.details)

    def library(
        self, tables: list[dict[str, Any]], packs: list[dict[str, Any]], settings: Settings
    ) -> Library:
        return Library(self).load(tables, packs)

    def tables(self, library: Library) -> list[Table]:
        from derps_tui.games.derps import reference

        return [*reference.gear_tables(library), *reference.common_tables(library)]

    def summary(self, character: DerpsSheet, library: Library) -> str:
        return sheet.summary(character)

    def sheet_offers(self, character: DerpsSheet, library: Library, change: Change) -> list[Offer]:
        return sheet.offers(character, change)

    def improve(self, character: DerpsSheet, words: Sequence[str], library: Library) -> str:
        return sheet.improve(character, words)

    def sheet_of(self, who: Fighter, library: Library) -> DerpsSheet:
        character = joining.sheet_of(self.id, who, library)
        library.keep_copies(character)
        return character


GAME = Derps()
