"""An encounter's map as its fight would begin, and the way back from there to the encounter."""

from typing import Any

from derps_tui.core.encounters import read_entry
from derps_tui.games.derps.placing import written_hexes
from derps_tui.games.derps.state import DerpsEncounter, DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.terrain import Map

Entry = dict[str, Any]
MOST_HEXES_AN_ENTRY = 12  # so that `at` stays short enough to be read back


def casts(scene: DerpsScene, encounter: DerpsEncounter) -> list[list[Fighter]]:
    """The fighters that each entry made. Followers, who start with their leader, are left out."""
    fighters, found = iter(scene.fight.combatants), []
    for entry in encounter.combatants:
        cast = []
        for _ in range(read_entry(entry, scene.game, scene.world)[0].count):
            cast.append(next(fighters))
            for _follower in scene.game.followers(scene, cast[-1]):
                next(fighters)
        found.append(cast)
    return found


def write_map(encounter: DerpsEncounter, fight: DerpsFight) -> None:
    """Lines of wall stay as they were written, for as long as they are whole."""
    if not (field := fight.map):
        encounter.map = None
        unplace(encounter)
        return
    standing, kept = set(field.walls), []
    left = dict.fromkeys(field.walls)
    for written in encounter.map.walls if encounter.map else []:
        if standing.issuperset(names := list(written_hexes(written))):
            kept.append(written)
            for name in names:
                left.pop(name, None)
    encounter.map = Map(field.width, field.height, [*kept, *left], field.features)


def write_places(encounter: DerpsEncounter, cast_list: list[list[Fighter]]) -> None:
    """Everyone's, since those placed automatically would otherwise follow the one who moved."""
    entries = zip(encounter.combatants, cast_list, strict=True)
    encounter.combatants = [part for entry, cast in entries for part in _placed(entry, cast)]


def _placed(entry: Entry, cast: list[Fighter]) -> list[Entry]:
    if not (known := next((who.at for who in cast if who.at), None)):
        return [entry]
    places = [who.at or known for who in cast]  # only the hidden can be nowhere
    if len(places) <= MOST_HEXES_AN_ENTRY:
        return [entry | {"at": ", ".join(places)}]
    starts = range(0, len(places), MOST_HEXES_AN_ENTRY)
    parts = [places[start : start + MOST_HEXES_AN_ENTRY] for start in starts]
    return [entry | {"count": len(part), "at": ", ".join(part)} for part in parts]


def unplace(encounter: DerpsEncounter) -> None:
    encounter.combatants = [
        {key: value for key, value in entry.items() if key != "at"}
        for entry in encounter.combatants
    ]
