"""From a prepared encounter to the first moment of its fight."""

from typing import Any

from msgspec import to_builtins

from derps_tui.core import roster, shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.questions import Answers
from derps_tui.core.scene import Scene, World
from derps_tui.core.sheet import Encounter, Placement, Sheet
from derps_tui.core.text import clean, shorten, suggestion


def read_entry(entry: dict[str, Any], game: AnyGame, world: World) -> tuple[Placement, Sheet]:
    """One of `[[combatants]]`: where they stand, and their sheet with any changes made to it."""
    placing = shapes.fields_of(Placement)
    keys = shapes.known_keys(entry, [*placing, *shapes.fields_of(game.sheet_type)])
    placement = shapes.read({k: v for k, v in keys.items() if k in placing}, Placement)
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
        if not game.admits(base.game):
            raise Refusal(f"{base.name} is a {base.game} character, and this is {game.id}.")
        fields = to_builtins(base)
    elif placement.creature:
        fields = to_builtins(game.creature(placement.creature, library))
    fields |= {k: v for k, v in keys.items() if k not in placing}
    sheet = shapes.read(fields, game.sheet_type)
    sheet.game = sheet.game.lower()
    game.check_sheet(sheet, library)
    return placement, sheet


def entry_label(entry: dict[str, Any]) -> str:
    label = entry.get("name") or entry.get("character") or entry.get("from") or ""
    return shorten(clean(str(label)))


def muster(
    encounter: Encounter, game: AnyGame, world: World, house_rules: list[str], answers: Answers
) -> Scene[Any]:
    fight = game.begin(encounter, world.library(game))
    fight.house_rules, fight.notes = house_rules, encounter.notes
    scene, arrivals = Scene(game, fight, answers, world), []
    bulk = 0
    for number, entry in enumerate(encounter.combatants, 1):
        try:
            placement, sheet = read_entry(entry, game, world)
            first = game.recruit(sheet, placement, scene.library)
            bulk = roster.check_bulk(first, placement.count, bulk)
            for who in [first, *(first.copy() for _ in range(placement.count - 1))]:
                arrivals += [who, *game.followers(scene, who)]
            roster.check_room(len(arrivals))
        except Refusal as error:
            label = entry_label(entry)
            raise Refusal(f"combatant {number}{f' ({label})' if label else ''}: {error}") from None
    roster.enrol(scene, arrivals)
    game.arrive(scene, arrivals)
    game.advance(scene)
    return scene
