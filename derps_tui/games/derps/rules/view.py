"""A DERPS fight in words and figures, for the tracker and the JSON."""

from typing import Any

from derps_tui.core import game, text
from derps_tui.core.documents import Section
from derps_tui.games.derps.rules import attacks, turns
from derps_tui.games.derps.rules.gear import listing, tally
from derps_tui.games.derps.rules.state import DerpsFight, Fighter
from derps_tui.games.derps.rules.turns import can_leave, pinners

PHASES = {"move": "Move, weakest first", "act": "Act, strongest first", "free": "No turns"}


def phase_title(fight: DerpsFight) -> str:
    return PHASES.get(fight.phase, "Over")


def lineup(fight: DerpsFight) -> list[Fighter]:
    if fight.free:
        return sorted(fight.combatants, key=lambda who: (who.hidden, not who.fills_space))
    alert = [who for who in fight.combatants if who.fights]
    out = [who for who in fight.combatants if not who.fights]
    gone_first = sorted(turns.in_order(fight, alert), key=lambda c: not turns.has_gone(fight, c))
    return gone_first + sorted(out, key=lambda who: (who.hidden, not who.fills_space))


def row(fight: DerpsFight, who: Fighter) -> game.Row:
    status = []
    if fight.phase == "move" and who.acted_in == fight.round:
        status.append("no action")
    # Without their figures, the viewer cannot tell whether a pin holds them.
    if who.max_strength and not (fight.over or who.slips_away) and (pins := pinners(fight, who)):
        free = fight.phase == "move" and can_leave(fight, who)
        status.append("may retreat" if free else f"pinned by {text.listed(c.name for c in pins)}")
    if fight.second_blow == who.id:
        status.append("second blow")
    gear = [attacks.default_weapon(fight, who, None).name, *(piece.name for piece in who.armor)]
    gauge, done = (who.strength, who.max_strength), turns.has_gone(fight, who)
    done = done and who.fights and not (fight.over or fight.free)
    return game.Row(gauge, "{}/{}".format(*gauge), [", ".join(gear)], status, done)


def wounds(who: Fighter) -> Section:
    lost = who.max_strength - who.strength
    danger = f"{who.strength - 1} more knocks them out, and {who.strength} kills"
    if who.strength <= 1:
        danger = "dead" if who.state == "dead" else "1 more kills"
    strength, harm = f"{who.strength} of {who.max_strength}", f"{lost or 'none'} so far; {danger}"
    return Section("Wounds", [("Strength", strength), ("Damage", harm)], ("Strength", "Damage"))


def details(fight: DerpsFight, who: Fighter) -> list[Section]:
    gear = [(weapon.name, weapon.figures()) for weapon in attacks.arsenal(fight, who)]
    gear += [(piece.name, piece.figures()) for piece in who.armor]
    return [wounds(who), Section("Gear", gear), belongings(who)]


def belongings(who: Fighter) -> Section:
    held = [("Equipment", listing(who.equipment))] if who.equipment else []
    return Section(
        "Belongings", held + [("Purse", str(who.money))] * bool(who.accounts or who.money)
    )


def combatant_json(fight: DerpsFight, who: Fighter) -> dict[str, Any]:
    pins = [other.name for other in pinners(fight, who) if who.max_strength]
    magic = {"levels": 0, "max_levels": 0, "fate": who.fate}
    strength = {"strength": who.strength, "max_strength": who.max_strength}
    owned = dict(tally([*who.own_weapons, *who.own_armor, *who.equipment]))
    return {**strength, "pinned_by": pins, **magic, "money": who.money, "belongings": owned}
