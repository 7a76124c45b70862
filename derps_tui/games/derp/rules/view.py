"""A DeRP scene in words and figures."""

from typing import Any

from derps_tui.core.documents import Section
from derps_tui.core.game import Row
from derps_tui.core.text import counted, listed
from derps_tui.games.derp.character.traits import appearance_target, in_brief, keywords_of
from derps_tui.games.derp.rules import conditions, harm, turns
from derps_tui.games.derp.rules.conditions import BLEEDING, DEAD, MORTAL, UNCONSCIOUS
from derps_tui.games.derp.rules.state import Actor, DerpFight, HeldTrait

PHASES = {"initiative": "Initiative", "act": "Under pressure", "over": "Over"}


def phase_title(fight: DerpFight) -> str:
    if not fight.free:
        return PHASES[fight.phase]
    if fight.kind != "fight":  # its header has the clock
        return "No pressure"
    minutes, rounds = divmod(fight.clock, harm.ROUNDS_PER_MINUTE)
    return f"No pressure, {minutes}:{rounds * 15:02} gone"


def lineup(fight: DerpFight) -> list[Actor]:
    placed = [who for who in turns.in_order(fight) if who.in_play]
    rest = [who for who in fight.combatants if not who.in_play or who.initiative is None]
    return placed + sorted(rest, key=lambda who: (who.hidden, not who.in_play))


def row(fight: DerpFight, who: Actor) -> Row:
    status = ["check due"] * bool(harm.due(fight, who))
    status += ["dying"] * (who.wounds == MORTAL and who.state != DEAD)
    if fight.phase == "act" and turns.involved(who) and who.initiative is None:
        status.append("next round")
    kinds = ("physical", conditions.PHYSICAL), ("mental", conditions.MENTAL)
    penalty = ", ".join(f"{by[who.wounds]} {kind}" for kind, by in kinds if by[who.wounds])
    hurt = counted(who.wounds, "wound") if who.wounds else "unhurt"
    gauge = 0 if who.state == DEAD else MORTAL + 1 - who.wounds, MORTAL + 1
    place = "" if who.initiative is None else str(who.initiative)
    done = fight.phase == "act" and who.acted_in == fight.round and who.standing
    return Row(gauge, hurt, [place, penalty], status, done)


def details(fight: DerpFight, who: Actor) -> list[Section]:
    parts = conditions.disabled_parts(harm.conditions(who))
    held = [who.wounds >= level for level in (1, 2, MORTAL)]
    held += [who.has(BLEEDING), bool(parts), who.state == UNCONSCIOUS, who.state == DEAD]
    ladder = []
    for has, (name, effect) in zip(held, conditions.EFFECTS.items(), strict=True):
        which = f"{listed(parts)}: " * (has and name == "Disabled")
        ladder.append((f"[{'x' if has else ' '}] {name}", which + effect))
    ladder.append(("Net penalty", conditions.penalties(who.wounds)))
    if dangers := harm.dangers(who):
        later = "on each of their turns" if fight.pressure else "every two minutes"
        when = "due now" if harm.due(fight, who) else later
        ladder.append((f"{dangers[0].title()} check", when))
    traits = [(trait.name, trait_words(who, trait)) for trait in who.traits]
    idle = [label for label, _ in ladder if label.startswith(("[ ]", "Net"))]
    wounds = Section(f"Wounds: {conditions.LEVELS[who.wounds]}", ladder, idle)
    return [wounds, Section("Traits", traits)]


def trait_words(who: Actor, trait: HeldTrait) -> str:
    bonus = f"{trait.bonus:+}" if trait.bonus else ""
    appears = f"appears on {appearance_target(trait, trait.bonus)}" * trait.appears
    return in_brief(trait, who.spent, who.lost, bonus, appears, keywords_of(trait) or "acquired")


def survey(fight: DerpFight, turn: Actor | None) -> list[Section]:
    def words(stage: str) -> str:
        people = listed((who.name for who in turns.on_stage(fight, stage)), most=40)
        return f"{people or 'nobody'}; {fight.layout.words(stage)}"

    facts = [(stage, words(stage)) for stage in fight.layout.stages]
    return [Section("Stages", facts)] if facts else []


def combatant_json(fight: DerpFight, who: Actor) -> dict[str, Any]:
    return {
        "wounds": who.wounds,
        "physical": conditions.PHYSICAL[who.wounds],
        "mental": conditions.MENTAL[who.wounds],
        "due": harm.due(fight, who),
        "initiative": who.initiative,
        "spent": who.spent,
        "lost": who.lost,
    }
