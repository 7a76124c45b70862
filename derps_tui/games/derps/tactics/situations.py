"""What tells one moment of a plain fight from another, so that a forecast works each out once.

A plain fight has no magic, conditions or potions: only Strength, places and turns ever change.
"""

from operator import attrgetter

from derps_tui.core.game import Shortcut
from derps_tui.games.derps.rules.state import DerpsFight

_PLACE = attrgetter("at")
Places = list[tuple[str | None, int, bool, bool]]  # and whom they engage, and if they have gone


def without_a_map(fight: DerpsFight) -> object:
    now, found = fight.round, [fight.second_blow]
    for who in fight.combatants:
        if who.state != "up":
            found.append(-who.strength)
        else:
            found.append(2 * who.strength + 1 if who.acted_in == now else 2 * who.strength)
    return tuple(found)


def on_a_map(fight: DerpsFight) -> object:
    if fight.phase == "move":
        return None
    return without_a_map(fight), tuple(map(_PLACE, fight.combatants))


def _before_moving(fight: DerpsFight) -> object:
    if fight.phase != "move":
        return None
    now = fight.round
    return tuple(
        [
            (who.at, who.strength, who.engages, who.moved_in == now, who.acted_in == now)
            + (tuple(who.struck) if who.engages and who.struck_in == now - 1 else ())
            if who.state == "up"
            else (who.at, who.state)
            for who in fight.combatants
        ]
    )


def _after_moving(fight: DerpsFight) -> Places:
    now = fight.round
    return [(c.at, c.engages, c.moved_in == now, c.acted_in == now) for c in fight.combatants]


def _move_again(fight: DerpsFight, places: Places) -> DerpsFight:
    now, fight.phase = fight.round, "act"
    for who, (at, engages, moved, acted) in zip(fight.combatants, places, strict=True):
        who.at, who.engages, who.moved_in, who.acted_in = at, engages, now * moved, now * acted
    return fight


MOVES = Shortcut(_before_moving, _after_moving, _move_again, rounds=50)
