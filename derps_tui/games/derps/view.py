"""A DERPS fight in words and figures, for the tracker and the JSON."""

from typing import Any

from derps_tui.core.lines import Row, Section
from derps_tui.core.text import listed
from derps_tui.games.derps import attacks, turns
from derps_tui.games.derps.engagement import can_leave, pinners
from derps_tui.games.derps.state import DerpsFight, Fighter

PHASES = {"move": "Move, weakest first", "act": "Act, strongest first", "over": "Over"}


def lineup(fight: DerpsFight) -> list[Fighter]:
    alert = [who for who in fight.combatants if who.alert]
    out = [who for who in fight.combatants if not who.alert]
    gone_first = sorted(turns.in_order(fight, alert), key=lambda c: not turns.has_gone(fight, c))
    return gone_first + sorted(out, key=lambda who: (who.hidden, not who.fills_space))


def row(fight: DerpsFight, who: Fighter) -> Row:
    status = []
    if fight.phase == "move" and who.acted_in == fight.round:
        status.append("no action")
    if not fight.over and (pinned_by := pinners(fight, who)) and not who.slips_away:
        free = fight.phase == "move" and can_leave(fight, who)
        status.append("may retreat" if free else f"pinned by {listed(c.name for c in pinned_by)}")
    if fight.second_blow == who.id:
        status.append("second blow")
    if who.max_levels and who.state != "dead":
        status.append(f"L{who.levels}/{who.max_levels}")
    if who.fate:
        status.append("fate " + " ".join(map(str, who.fate)))
    gear = [attacks.default_weapon(fight, who, None).name, *(piece.name for piece in who.armor)]
    return Row(
        (who.strength, who.max_strength),
        f"{who.strength}/{who.max_strength}",
        [", ".join(gear)],
        status,
        turns.has_gone(fight, who) and who.alert and not fight.over,
    )


def wounds(who: Fighter) -> Section:
    lost = who.max_strength - who.strength
    if who.state == "dead":
        danger = "dead"
    elif who.strength > 1:
        danger = f"{who.strength - 1} more knocks them out, and {who.strength} kills"
    else:
        danger = "1 more kills"
    facts = [
        ("Strength", f"{who.strength} of {who.max_strength}"),
        ("Damage", f"{lost or 'none'} so far; {danger}"),
    ]
    return Section("Wounds", facts)


def details(fight: DerpsFight, who: Fighter) -> list[Section]:
    gear = [(weapon.name, weapon.figures()) for weapon in attacks.arsenal(fight, who)]
    gear += [(piece.name, piece.figures()) for piece in who.armor]
    return [wounds(who), Section("Gear", gear)]


def combatant_json(fight: DerpsFight, who: Fighter) -> dict[str, Any]:
    return {
        "strength": who.strength,
        "max_strength": who.max_strength,
        "pinned_by": [other.name for other in pinners(fight, who)],
        "levels": who.levels,
        "max_levels": who.max_levels,
        "fate": who.fate,
    }
