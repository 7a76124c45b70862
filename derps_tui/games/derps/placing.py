"""Laying out the map, and finding everyone a hex on it."""

from collections.abc import Sequence

from derps_tui.core.errors import Refusal
from derps_tui.core.hexes import hex_at, hex_name
from derps_tui.games.derps.movement import Ground, on_map
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.terrain import Map

USUAL_WIDTH, USUAL_HEIGHT = 12, 8


def arrive(scene: DerpsScene, arrivals: Sequence[Fighter]) -> None:
    fight = scene.fight
    opening = fight.phase == "setup"
    if opening and not fight.map and any(who.at for who in arrivals):
        fight.map = Map()
    if opening:
        fight.phase = "move" if fight.map else "act"
        _lay_out(fight)
    for who in arrivals:
        if who.at:
            who.at = hex_name(on_map(fight, who.at))
    for who in arrivals:
        if fight.map and not who.at and not who.hidden:
            _place(fight, who)


def _lay_out(fight: DerpsFight) -> None:
    if not (field := fight.map):
        return
    used = [hex_at(name) for name in [*field.walls, *(c.at for c in fight.combatants if c.at)]]
    field.width = field.width or max([USUAL_WIDTH, *(x + 2 for x, _ in used)])
    field.height = field.height or max([USUAL_HEIGHT, *(y + 2 for _, y in used)])
    field.walls = [hex_name(on_map(fight, wall)) for wall in field.walls]


def _place(fight: DerpsFight, who: Fighter) -> None:
    ground = Ground(fight, who)
    friend = next((c for c in fight.combatants if c.side == who.side and c.at), None)
    edge = 0 if who.side == "party" else ground.width - 1
    start = hex_at(friend.at) if friend and friend.at else (edge, ground.height // 2)
    for ring in ground.rings(start):
        for place in ring:
            if place not in ground.crowds:
                who.at = hex_name(place)
                return
    raise Refusal(f"The map has no room for {who.name}.")


def set_at(scene: DerpsScene, who: Fighter, value: str) -> str:
    who.at = hex_name(on_map(scene.fight, value))
    return who.at
