"""Where on the map a conjured wall or pit goes."""

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.hexes import Hex, distance, hex_at, hex_name, line
from derps_tui.core.text import counted
from derps_tui.games.derps.ground import the_map
from derps_tui.games.derps.magic import Spell, quantity
from derps_tui.games.derps.movement import on_map
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter

ON_THE_GROUND = ("wall", "pit")


def check_range(scene: DerpsScene, spell: Spell, what: str, hexes: int) -> None:
    if hexes > spell.range:
        reach = f"reaches {spell.range}" if spell.range else "works by touch"
        scene.forbid(f"{what} is {counted(hexes, 'hex', 'hexes')} away, and {spell.name} {reach}.")


def likely_place(fight: DerpsFight, who: Fighter, spell: Spell) -> Hex:
    """A step towards the nearest foe."""
    here = hex_at(who.at or "A1")
    foes = [hex_at(c.at) for c in fight.combatants if c.at and c.alert and c.side != who.side]
    nearest = min(foes, key=lambda place: distance(here, place), default=here)
    step = line(here, nearest, 2)[-1]
    return step if spell.range and the_map(fight).holds(step) else here


def likely_end(fight: DerpsFight, start: Hex) -> Hex:
    """Up or down the map, whichever way is the longer."""
    last = the_map(fight).size[1] - 1
    return start[0], 0 if 2 * start[1] > last else last


def wall(fight: DerpsFight, start: Hex, towards: Hex, length: int) -> list[Hex]:
    """It stops at the map's edge, and leaves a gap for anyone in its way."""
    taken = {hex_at(c.at) for c in fight.combatants if c.at and c.fills_space}
    whole = line(start, towards, min(length, 2 * limits.MAP_SIDE))
    return [place for place in whole if the_map(fight).holds(place) and place not in taken]


def ground_for(
    scene: DerpsScene, who: Fighter, spell: Spell, level: int, at: str | None, toward: str | None
) -> list[str]:
    """The hexes that the spell would cover."""
    fight = scene.fight
    if toward and spell.effect != "wall":
        raise Refusal(f"{spell.name} is not a wall: leave out `toward`.")
    if at and spell.effect not in ON_THE_GROUND:
        raise Refusal(f"{spell.name} puts nothing on the map. For a target, write: on WHO")
    if spell.effect not in ON_THE_GROUND or not (fight.map or at or toward):
        return []
    start = on_map(fight, at) if at else likely_place(fight, who, spell)
    check_range(scene, spell, hex_name(start), distance(hex_at(who.at or "A1"), start))
    if spell.effect == "pit":
        return [hex_name(start)]
    towards = on_map(fight, toward) if toward else likely_end(fight, start)
    return list(map(hex_name, wall(fight, start, towards, quantity(spell.amount, level))))
