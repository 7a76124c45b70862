"""A round's three phases: the Mobility roll, declarations in its order, then the pairs' rolls."""

from derps_tui.core.clock import next_round
from derps_tui.core.errors import Refusal
from derps_tui.games.durps.state import PURSUIT, DurpsFight, DurpsScene, Fighter
from derps_tui.games.durps.throws import in_words, throw_for


def mobility(scene: DurpsScene, _: None = None) -> None:
    fight = scene.fight
    standing = [who for who in fight.combatants if who.standing]
    if not standing:
        raise Refusal("Nobody is standing, so nobody can roll Mobility.")
    if fight.phase != "mobility":
        scene.forbid("Mobility has been rolled for this round.")
    unsettled, place = _roll_off(scene, standing, "Mobility", "for Mobility"), 0
    while unsettled:
        group = unsettled.pop()
        if len(group) > 1:
            unsettled += _roll_off(scene, group, "Tie-break", "to break the tie")
        else:
            group[0].place = place = place + 1
    fight.phase = "declare"


def _roll_off(
    scene: DurpsScene, group: list[Fighter], title: str, purpose: str
) -> list[list[Fighter]]:
    """Everyone grouped by their total, the highest last."""
    by_total: dict[int, list[Fighter]] = {}
    for who in group:
        total = scene.answers.die(6, who, purpose) + who.rank("MOB")
        by_total.setdefault(total, []).append(who)
    totals = sorted(by_total)
    if scene.heard:
        sums = [
            f"{who.name} ({in_words(throw_for(who, 'MOB', face=total - who.rank('MOB')))})"
            for total in reversed(totals)
            for who in by_total[total]
        ]
        scene.say(f"{title}: {', '.join(sums)}", tone="" if title == "Mobility" else "dim")
    return [by_total[total] for total in totals]


def _place(who: Fighter) -> int:
    return who.place


def order(fight: DurpsFight) -> list[Fighter]:
    if fight.phase != "declare":
        return []
    return sorted(
        [who for who in fight.combatants if who.place and not who.declared and who.standing],
        key=_place,
    )


def advance(scene: DurpsScene) -> None:
    fight = scene.fight
    if fight.latest and fight.latest.stale:
        fight.latest = None
    elif fight.latest:
        fight.latest.stale = True
    _drop_those_who_are_out(scene)
    if fight.phase == "declare" and not order(fight):
        fight.phase = "combat"
    if fight.phase == "combat":
        _let_the_unpursued_go(scene)
        if not fight.open_pairs():
            _end_round(scene)


def _drop_those_who_are_out(scene: DurpsScene) -> None:
    fight, standing = scene.fight, set()
    for who in fight.combatants:
        if who.standing:
            standing.add(who.id)
        else:
            who.place, who.fleeing = 0, False
    kept = [
        p for p in fight.pairs if p.totals or (p.attacker in standing and p.defender in standing)
    ]
    if len(kept) < len(fight.pairs):
        # A reroll could not put a dissolved pair back.
        fight.pairs, fight.latest = kept, None


def _let_the_unpursued_go(scene: DurpsScene) -> None:
    for who in scene.fight.combatants:
        if who.fleeing and not any(
            pair.range == PURSUIT and pair.defender == who.id for pair in scene.fight.open_pairs()
        ):
            who.state, who.place, who.fleeing = "fled", 0, False
            scene.say(f"Nobody is after {who.name}, who gets away.", tone="warning")


def _end_round(scene: DurpsScene) -> None:
    fight = scene.fight
    fight.pairs, fight.phase = [], "mobility"
    for who in fight.combatants:
        who.place, who.declared, who.fleeing = 0, False, False
    next_round(scene)
