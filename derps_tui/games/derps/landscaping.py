"""The referee's changes to the map of a running fight."""

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.hexes import hex_at, hex_name, stretch
from derps_tui.core.text import listed, shorten, whole_number
from derps_tui.games.derps import placing
from derps_tui.games.derps.ground import the_map
from derps_tui.games.derps.movement import on_map
from derps_tui.games.derps.state import DerpsFight, DerpsScene
from derps_tui.games.derps.terrain import Map


def read_size(text: str) -> tuple[int, int]:
    """`12 by 8`, `12x8` or `12 8`."""
    sides = text.lower().replace("by", " ").translate(dict.fromkeys(map(ord, "x×,"), " ")).split()
    if len(sides) != 2:
        raise Refusal(f'Write the size as columns by rows, like 12 by 8, not "{shorten(text)}".')
    width, height = (whole_number(side, "A map's side", 1, limits.MAP_SIDE) for side in sides)
    return width, height


def crop(field: Map, width: int, height: int) -> None:
    field.width, field.height = width, height
    for names in [field.walls, *(feature.hexes for feature in field.features)]:
        names[:] = [name for name in names if field.holds(hex_at(name))]
    field.features = [feature for feature in field.features if feature.hexes]


def set_map(scene: DerpsScene, _: None, size: str) -> None:
    fight = scene.fight
    if size.lower() == "off":
        _take_away(scene)
    elif not fight.map:
        _add(scene, Map() if size.lower() == "on" else Map(*read_size(size)))
    elif size.lower() == "on":
        raise Refusal("This fight already has a map.")
    else:
        _resize(scene, *read_size(size))


def _add(scene: DerpsScene, field: Map) -> None:
    fight = scene.fight
    fight.map = field
    placing.lay_out(fight)
    placing.settle(scene, fight.combatants)
    if not fight.second_blow and all(who.acted_in < fight.round for who in fight.combatants):
        fight.phase = "move"
    scene.say("The fight is now on a map, {} by {}.".format(*the_map(fight).size))


def _take_away(scene: DerpsScene) -> None:
    fight = scene.fight
    the_map(fight)
    fight.map, fight.phase = None, "act"
    for who in fight.combatants:
        who.at, who.engages = None, 0
    scene.say("The map is put away.")


def _resize(scene: DerpsScene, width: int, height: int) -> None:
    field = the_map(scene.fight)
    crop(field, width, height)
    outside = []
    for who in scene.fight.combatants:
        if who.at and not field.holds(place := hex_at(who.at)):
            who.at = hex_name((min(place[0], width - 1), min(place[1], height - 1)))
            outside.append(who)
    scene.say(f"The map is now {width} by {height}.")
    placing.settle(scene, outside)
    if moved := [f"{who.name} to {who.at}" for who in outside if not who.hidden]:
        scene.say(f"Moved inside its edge: {listed(moved)}.")


def _hexes(fight: DerpsFight, stretches: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for places in map(stretch, stretches):
        for end in (places[0], places[-1]):
            on_map(fight, hex_name(end))
        names |= dict.fromkeys(map(hex_name, places))
    if not names:
        raise Refusal("Say which hexes, like F1, or F1-F6 for a line of them.")
    return list(names)


def wall(scene: DerpsScene, _: None, hexes: list[str]) -> None:
    fight = scene.fight
    field, names = the_map(fight), _hexes(fight, hexes)
    standing = set(field.walls)
    if not (new := [name for name in names if name not in standing]):
        raise Refusal(f"There is already a wall at {listed(names)}.")
    for who in fight.combatants:
        if who.fills_space and who.at in new:
            scene.forbid(f"{who.name} is at {who.at}.")
    field.walls += new
    scene.say(f"A wall goes up at {listed(new)}.")


def unwall(scene: DerpsScene, _: None, hexes: list[str]) -> None:
    """Clears what spells have left there too."""
    field, names = the_map(scene.fight), _hexes(scene.fight, hexes)
    lists, wanted = [field.walls, *(feature.hexes for feature in field.features)], set(names)
    if not (cleared := [name for each in lists for name in each if name in wanted]):
        raise Refusal(f"There is nothing to clear at {listed(names)}.")
    for each in lists:
        each[:] = [name for name in each if name not in wanted]
    field.features = [feature for feature in field.features if feature.hexes]
    scene.say(f"The way is cleared at {listed(dict.fromkeys(cleared))}.")
