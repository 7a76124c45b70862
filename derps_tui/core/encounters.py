"""From a prepared encounter to the first moment of its fight."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from derps_tui.core import roster, shapes
from derps_tui.core.changes import only
from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.fight import Combatant
from derps_tui.core.game import AnyGame
from derps_tui.core.questions import Answers
from derps_tui.core.scene import AnyScene, Scene, World
from derps_tui.core.sheet import Encounter, Placement, Sheet, entry_label
from derps_tui.core.text import suggestion


def read_placement(entry: dict[str, Any]) -> Placement:
    return shapes.read(only(entry, shapes.fields_of(Placement)), Placement)


def read_entry(entry: dict[str, Any], game: AnyGame, world: World) -> tuple[Placement, Sheet]:
    """One of `[[combatants]]`: where they stand, and their sheet with any changes made to it."""
    placing, sheet_type = shapes.fields_of(Placement), game.characters.sheet_type
    keys = shapes.known_keys(entry, [*placing, *shapes.fields_of(sheet_type)])
    placement = read_placement(keys)
    library = world.library(game)
    fields: dict[str, Any] = {"game": game.id}
    if placement.character and placement.creature:
        raise Refusal("give either character or from, not both.")
    if placement.character:
        found = world.character(placement.character)
        if not found:
            nearest = suggestion(placement.character, world.character_names(game))
            raise Refusal(f'no character is called "{placement.character}": {nearest}')
        placement.character, base = found
        game.check_admits(base)
        fields = to_builtins(base)
    elif placement.creature:
        fields = to_builtins(library.creatures.get(placement.creature))
    fields |= {k: v for k, v in keys.items() if k not in placing}
    sheet = shapes.read(fields, sheet_type)
    sheet.game = sheet.game.lower()
    game.characters.check(sheet, library)
    return placement, sheet


def is_left_out(entry: dict[str, Any], placement: Placement, sheet: Sheet) -> bool:
    """A character who has died since the encounter was written."""
    return bool(placement.character) and sheet.state == "dead" and "state" not in entry


def muster(
    encounter: Encounter, game: AnyGame, world: World, house_rules: list[str], answers: Answers
) -> AnyScene:
    fight = game.turns.begin(encounter, world.library(game))
    fight.house_rules, fight.notes = house_rules, encounter.notes
    scene: AnyScene = Scene(game, fight, answers, world)
    arrivals = cast(scene, enumerate(encounter.combatants, 1), fight.left_out)
    roster.enrol(scene, arrivals)
    game.joining.arrive(scene, arrivals)
    game.turns.advance(scene)
    fight.unopposed = len(fight.sides_standing()) < 2 and any(c.shut_away for c in arrivals)
    return scene


def cast(
    scene: AnyScene, entries: Iterable[tuple[int, dict[str, Any]]], left_out: list[str]
) -> list[Combatant]:
    """Everyone whom these numbered entries stand for, each before their followers."""
    arrivals: list[Combatant] = []
    bulk = 0
    for number, entry in entries:
        with blaming(entry_label(entry, f"combatant {number}")):
            placement, sheet = read_entry(entry, scene.game, scene.world)
            if is_left_out(entry, placement, sheet):
                left_out.append(sheet.name)
                continue
            first = roster.recruit(scene, sheet, placement)
            _note_overrides(scene, first, entry)
            bulk = roster.check_bulk(first, placement.count, bulk)
            for who in [first, *(first.copy() for _ in range(placement.count - 1))]:
                arrivals += [who, *scene.game.joining.followers(scene, who)]
            roster.check_room(len(arrivals))
    return arrivals


def _note_overrides(scene: AnyScene, who: Combatant, entry: dict[str, Any]) -> None:
    """Gear that an encounter gives is only lent. The wounds that it gives are real."""
    if who.sheet and not entry.keys() <= shapes.fields_of(Placement).keys():
        found = scene.world.character(who.sheet)
        assert found
        who.arrived = roster.recruit(scene, found[1], Placement(character=who.sheet)).arrived
        kept = scene.game.keeping
        who.overridden = [field for field in (*kept.owned, *kept.figures) if field in entry]
