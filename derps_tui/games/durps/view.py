"""A DURPS fight in words and figures, for the tracker, line mode and the JSON."""

from typing import Any

from derps_tui.core.lines import Row, Section
from derps_tui.core.text import listed
from derps_tui.games.durps import combat, declaring, harm
from derps_tui.games.durps.skills import COMBAT
from derps_tui.games.durps.state import FATES, DurpsFight, Fighter, Pair

PHASES = {"mobility": "Mobility", "declare": "Declare", "combat": "Combat", "over": "Over"}


def lineup(fight: DurpsFight) -> list[Fighter]:
    return sorted(fight.combatants, key=lambda c: (c.hidden, not c.standing, not c.place, c.place))


def row(fight: DurpsFight, who: Fighter) -> Row:
    status = ["fleeing"] * who.fleeing
    if who.state == "defeated" and who.fate:
        status.append(who.fate)
    left = who.vitality - who.wounds
    return Row(
        (left, who.vitality),
        f"{left}/{who.vitality}",
        [" ".join(f"{who.rank(code):^3}" for code in COMBAT)],
        status,
        fight.phase == "declare" and who.declared and who.standing,
    )


def details(fight: DurpsFight, who: Fighter) -> list[Section]:
    danger = f"; {who.vitality - who.wounds} more defeats them" * (who.state in ("up", "fled"))
    wounds = [("Wounds", f"{who.wounds} of {who.vitality}{danger}")]
    if who.fate:
        wounds.append(("Fate", f"{who.name} {FATES[who.fate]}"))
    elif harm.awaits_fate(who):
        wounds.append(("Fate", "open: choose it, or roll it"))
    others = [code for code, rank in who.skills.items() if rank and code not in COMBAT]
    ranks = [(code, str(who.rank(code))) for code in [*COMBAT, *others]]
    return [Section("Wounds", wounds), Section("Skills", ranks)]


def shown_pairs(fight: DurpsFight) -> list[Pair]:
    """A resolved pair outlasts its members, but is shown only while both can be."""
    seen = {who.id for who in fight.combatants if not who.hidden}
    return [pair for pair in fight.pairs if pair.attacker in seen and pair.defender in seen]


def survey(fight: DurpsFight) -> list[Section]:
    facts = []
    for pair in shown_pairs(fight):
        words = [combat.title(fight, pair)]
        for member in (pair.attacker, pair.defender):
            if helpers := fight.supporters(pair, member):
                names = listed(who.name for who in helpers)
                words.append(f"{names} supporting {fight.fighter(member).name}")
        words += ["rolled {} v {}".format(*pair.totals)] if pair.totals else []
        facts.append(("", ", ".join(words)))
    if fight.phase == "declare":
        safe = declaring.protected(fight)
        free = [who.name for who in lineup(fight) if who.standing and who.id not in safe]
        facts.append(("Still free", listed(free, most=40)))
    return [Section("Pairs", facts)]


def combatant_json(fight: DurpsFight, who: Fighter) -> dict[str, Any]:
    return {
        "wounds": who.wounds,
        "vitality": who.vitality,
        "fate": who.fate or None,
        "skills": dict.fromkeys(COMBAT, 0) | who.skills,
    }
