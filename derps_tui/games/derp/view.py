"""A DeRP scene and the game's tables in words and figures."""

from typing import Any

from derps_tui.core.lines import Row, Section, Table
from derps_tui.core.text import listed
from derps_tui.games.derp import harm, moving, survival, turns
from derps_tui.games.derp.conditions import (
    BLEEDING,
    DEAD,
    EFFECTS,
    LEVELS,
    MENTAL,
    MORTAL,
    PHYSICAL,
    UNCONSCIOUS,
    disabled_parts,
    penalties,
)
from derps_tui.games.derp.difficulty import LADDER, RARITIES
from derps_tui.games.derp.keywords import in_fifths
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.samples import STARTER_KEYWORDS
from derps_tui.games.derp.state import Actor, DerpFight, HeldTrait
from derps_tui.games.derp.traits import appearance_target, keywords_of

PHASES = {"initiative": "Initiative", "act": "Under pressure", "over": "Over"}


def phase_title(fight: DerpFight) -> str:
    if fight.phase != "free":
        return PHASES[fight.phase]
    minutes, rounds = divmod(fight.clock, survival.ROUNDS_PER_MINUTE)
    return f"No pressure, {minutes}:{rounds * 15:02} gone"


def lineup(fight: DerpFight) -> list[Actor]:
    placed = [who for who in turns.in_order(fight) if who.in_play]
    rest = [who for who in fight.combatants if not who.in_play or who.initiative is None]
    return placed + sorted(rest, key=lambda who: (who.hidden, not who.in_play))


def row(fight: DerpFight, who: Actor) -> Row:
    status = ["check due"] * bool(survival.due(fight, who))
    status += ["dying"] * (who.wounds == MORTAL and who.state != DEAD)
    if fight.phase == "act" and who.in_play and who.initiative is None:
        status.append("next round")
    hurt = f"{who.wounds} P{PHYSICAL[who.wounds]} M{MENTAL[who.wounds]:<2}"
    return Row(
        (0 if who.state == DEAD else MORTAL + 1 - who.wounds, MORTAL + 1),
        hurt.rstrip() if who.wounds else "0",
        ["" if who.initiative is None else str(who.initiative)],
        status,
        fight.phase == "act" and who.acted_in == fight.round and who.standing,
    )


def details(fight: DerpFight, who: Actor) -> list[Section]:
    parts = disabled_parts(harm.conditions(who))
    held = [who.wounds >= level for level in (1, 2, MORTAL)]
    held += [who.has(BLEEDING), bool(parts), who.state == UNCONSCIOUS, who.state == DEAD]
    ladder = [
        (
            f"[{'x' if has else ' '}] {name}",
            f"{listed(parts)}: {effect}" if has and name == "Disabled" else effect,
        )
        for has, (name, effect) in zip(held, EFFECTS.items(), strict=True)
    ]
    ladder.append(("Net penalty", penalties(who.wounds)))
    if dangers := survival.dangers(who):
        later = "on each of their turns" if fight.pressure else "every two minutes"
        when = "due now" if survival.due(fight, who) else later
        ladder.append((f"{dangers[0].title()} check", when))
    traits = [(trait.name, trait_words(who, trait)) for trait in who.traits]
    return [Section(f"Wounds: {LEVELS[who.wounds]}", ladder), Section("Traits", traits)]


def trait_words(who: Actor, trait: HeldTrait) -> str:
    parts = [
        "SPENT" * (trait.name in who.spent),
        "LOST" * (trait.name in who.lost),
        f"{trait.bonus:+}" if trait.bonus else "",
        f"appears on {appearance_target(trait)}" * trait.appears,
        keywords_of(trait),
        trait.location,
    ]
    return "; ".join(filter(None, parts))


def survey(fight: DerpFight) -> list[Section]:
    def words(stage: str) -> str:
        people = listed((who.name for who in moving.on_stage(fight, stage)), most=40)
        return f"{people or 'nobody'}; {fight.layout.words(stage)}"

    stages = fight.layout.stages
    return [Section("Stages", [(stage, words(stage)) for stage in stages])] if stages else []


def combatant_json(fight: DerpFight, who: Actor) -> dict[str, Any]:
    return {
        "wounds": who.wounds,
        "physical": PHYSICAL[who.wounds],
        "mental": MENTAL[who.wounds],
        "due": survival.due(fight, who),
        "initiative": who.initiative,
        "spent": who.spent,
        "lost": who.lost,
    }


def tables(library: Library) -> list[Table]:
    primaries = [[k.name, str(k.cost), k.effect] for k in library.primaries.values()]
    secondaries = [[k.name, in_fifths(k.worth), k.effect] for k in library.secondaries.values()]
    own = [[k.name, in_fifths(k.worth)] for k in library.campaign.values()]
    ladder = [[name, str(target), RARITIES.get(target, "")] for target, name in LADDER.items()]
    checks = "A check is made on each of their turns, or every two minutes out of pressure."
    return [
        Table("Primary keywords", ["Keyword", "Cost", "Effect"], primaries),
        Table("Secondary keywords", ["Keyword", "Value", "Effect"], secondaries),
        Table("Campaign keywords", ["Keyword", "Value"], own, "The referee sets these."),
        Table(
            "Starter keywords",
            ["Keyword", "Value"],
            list(STARTER_KEYWORDS.items()),
            "Ours, not the rulebook's. A campaign can adopt them in Settings.",
        ),
        Table("Difficulties", ["Difficulty", "Target", "As a rarity"], ladder),
        Table("Conditions", ["Condition", "Effect"], list(EFFECTS.items()), checks),
        Table("Rules", ["Topic", "In short"], list(library.rules.items())),
    ]
