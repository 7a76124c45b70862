"""A DURPS fight in words and figures, for the tracker, line mode and the JSON."""

from typing import Any

from derps_tui.core.documents import Section
from derps_tui.core.game import Row
from derps_tui.core.log import Viewer, worded
from derps_tui.core.text import listed
from derps_tui.games.durps.character.skills import COMBAT
from derps_tui.games.durps.rules import combat, harm, rounds
from derps_tui.games.durps.rules.state import DurpsFight, Fighter, Pair
from derps_tui.games.durps.tables.library import FATES


def phase_title(fight: DurpsFight) -> str:
    return "No turns" if fight.free else fight.phase.title()


def lineup(fight: DurpsFight) -> list[Fighter]:
    return sorted(fight.combatants, key=lambda c: (c.hidden, not c.standing, not c.place, c.place))


def row(fight: DurpsFight, who: Fighter) -> Row:
    status = ["fleeing"] * who.fleeing + [who.fate] * bool(who.state == "defeated" and who.fate)
    left = who.vitality - who.wounds
    ranks = " ".join(f"{who.rank(code):^3}" for code in COMBAT)
    done = fight.phase == "declare" and who.declared and who.standing
    return Row((left, who.vitality), f"{left}/{who.vitality}", [ranks], status, done)


def details(fight: DurpsFight, who: Fighter) -> list[Section]:
    danger = f"; {who.vitality - who.wounds} more defeats them" * (who.state in harm.UNDEFEATED)
    wounds = [("Wounds", f"{who.wounds} of {who.vitality}{danger}")]
    if who.fate:
        wounds.append(("Fate", f"{who.name} {FATES[who.fate]}"))
    elif harm.awaits_fate(who):
        wounds.append(("Fate", "open: choose it, or roll it"))
    others = [code for code, rank in who.skills.items() if rank and code not in COMBAT]
    ranks = [(code, str(who.rank(code))) for code in [*COMBAT, *others]]
    return [Section("Wounds", wounds, ["Wounds"]), Section("Skills", ranks)]


def shown_pairs(fight: DurpsFight) -> list[Pair]:
    """A resolved pair outlasts its members, but is shown only while both can be."""
    seen = {who.id for who in fight.combatants if not who.hidden}
    return [pair for pair in fight.pairs if pair.attacker in seen and pair.defender in seen]


def survey(fight: DurpsFight, turn: Fighter | None) -> list[Section]:
    facts = []
    for pair in shown_pairs(fight):
        words = [worded(combat.title(fight, pair), Viewer.REFEREE) or ""]
        for member in (pair.attacker, pair.defender):
            if helpers := fight.supporters(pair, member):
                names = listed(who.name for who in helpers)
                words.append(f"{names} supporting {fight.fighter(member).name}")
        words += ["rolled {} v {}".format(*pair.totals)] if pair.totals else []
        facts.append(("", ", ".join(words)))
    if fight.phase == "declare":
        safe = rounds.protected(fight)
        free = [who.name for who in lineup(fight) if who.standing and who.id not in safe]
        facts.append(("Still free", listed(free, most=40)))
    return [] if fight.free else [Section("Pairs", facts)]


def combatant_json(fight: DurpsFight, who: Fighter) -> dict[str, Any]:
    ranks, fate = dict.fromkeys(COMBAT, 0) | who.skills, who.fate or None
    return {"wounds": who.wounds, "vitality": who.vitality, "fate": fate, "skills": ranks}
