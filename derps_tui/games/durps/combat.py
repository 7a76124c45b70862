"""The Combat Phase: a pair's roll, its supporters' dice, and the wounds that follow."""

from derps_tui.core.errors import Refusal
from derps_tui.core.questions import Option
from derps_tui.core.scene import Last, Preview
from derps_tui.core.text import listed, percent
from derps_tui.games.durps.harm import put_wounds, toll
from derps_tui.games.durps.state import (
    PURSUIT,
    RANGE_WORDS,
    SKILLS_AT,
    Contest,
    DurpsFight,
    DurpsScene,
    Fighter,
    Pair,
    Throw,
)
from derps_tui.games.durps.throws import chances, in_words, throw_for


def _throws(attacker: Fighter, defender: Fighter, pair: Pair, extra: int) -> list[Throw]:
    attack, defence = SKILLS_AT[pair.range]
    return [throw_for(attacker, attack, pair.bonus + extra), throw_for(defender, defence)]


def forecast(
    fight: DurpsFight,
    pair: Pair,
    action: str,
    for_defender: bool = False,
    unsupported: tuple[int, ...] = (),
    extra: int = 0,
) -> Preview:
    """The chance is that of winning the roll, with every higher support die taken."""
    people = [fight.fighter(pair.attacker), fight.fighter(pair.defender)]
    throws = _throws(people[0], people[1], pair, extra)
    dice = [1 if c.id in unsupported else 1 + len(fight.supporters(pair, c.id)) for c in people]
    win, tie, lose = chances(throws[0].total - throws[1].total, *dice)
    sums = [f"best of {n}" * (n > 1) + in_words(t) for n, t in zip(dice, throws, strict=True)]
    if pair.range == PURSUIT:
        win, tie = win + tie, 0
    if for_defender:
        win, lose, sums = lose, win, sums[::-1]
    risks = f"Wins {percent(win)}, both hurt {percent(tie)}, loses {percent(lose)}"
    if pair.range == PURSUIT:
        risks = "A tie goes to the pursuer"
    return Preview(action, f"{' v '.join(sums)}. {risks}.", win)


def _next_pair(scene: DurpsScene, reroll: Fighter | None) -> Pair:
    pairs = scene.fight.open_pairs()
    if not pairs:
        first = "roll Mobility" if scene.fight.phase == "mobility" else "declare"
        raise Refusal(f"There is no pair to resolve: {first} first.")
    if reroll and reroll.id not in (pairs[0].attacker, pairs[0].defender):
        raise Refusal(f"{reroll.name} is not in the next pair: {title(scene.fight, pairs[0])}.")
    return pairs[0]


def title(fight: DurpsFight, pair: Pair) -> str:
    attacker, defender = fight.fighter(pair.attacker).name, fight.fighter(pair.defender).name
    if pair.range == PURSUIT:
        return f"{attacker} pursues {defender}"
    return f"{attacker} v {defender} at {RANGE_WORDS[pair.range]}"


def preview(
    scene: DurpsScene, _: None, keep: str | None, reroll: Fighter | None, extra: int
) -> Preview:
    pair = _next_pair(scene, reroll)
    alone = (pair.attacker, pair.defender) if keep else (reroll.id,) if reroll else ()
    return forecast(scene.fight, pair, title(scene.fight, pair), unsupported=alone, extra=extra)


def resolve(
    scene: DurpsScene,
    _: None = None,
    keep: str | None = None,
    reroll: Fighter | None = None,
    extra: int = 0,
) -> None:
    fight, pair = scene.fight, _next_pair(scene, reroll)
    if fight.phase != "combat":
        scene.forbid("Everyone declares before any pair rolls.")
    people = [fight.fighter(pair.attacker), fight.fighter(pair.defender)]
    throws = _throws(people[0], people[1], pair, extra)
    for who, throw in zip(people, throws, strict=True):
        throw.face = scene.answers.die(6, who, "to fight")
    if pair.supports:
        _lend_dice(scene, pair, throws, [c for c in people if not keep and c is not reroll])
    if reroll:
        change_die(scene, reroll, throws[reroll is people[1]])
    fight.latest = Contest(throws, pair.range, [people[0].wounds, people[1].wounds])
    pair.totals = settle(scene, throws, pair.range, people[0], people[1])


def _lend_dice(scene: DurpsScene, pair: Pair, throws: list[Throw], takers: list[Fighter]) -> None:
    fight, lent = scene.fight, []
    for support in pair.supports:
        if (helper := fight.with_id(support.by)) and helper.standing:
            lent.append((support.to, helper, scene.answers.die(6, helper, "in support")))
    for throw, other in (throws, throws[::-1]):
        offered = [(helper, face) for ally, helper, face in lent if ally == throw.who]
        if not offered:
            continue
        who, own, best = fight.fighter(throw.who), throw.face, max(face for _, face in offered)
        if best > own and any(who is c for c in takers) and _takes(scene, who, throw, other, best):
            throw.face, throw.changed = best, True
        if scene.heard:
            dice = listed(f"{helper.name} rolls {face}" for helper, face in offered)
            choice = f"takes the {best} in place of {own}" if throw.changed else f"keeps {own}"
            scene.say(f"In support {dice}; {who.name} {choice}.", tone="dim")


def _takes(scene: DurpsScene, who: Fighter, throw: Throw, other: Throw, face: int) -> bool:
    """A player decides, having seen the dice. An NPC always wants the higher."""
    if not (who.player and scene.heard):
        return True

    def result(die: int) -> str:
        total = throw.total - throw.face + die
        verdict = "ahead" if total > other.total else "level" if total == other.total else "behind"
        return f"the {die}, for {total} v {other.total}: {verdict}"

    options = [Option("take", result(face)), Option("keep", result(throw.face))]
    prompt = f"{who.name}: take the support die?"
    return scene.answers.choose("support", prompt, options, "take", who) == "take"


def change_die(scene: DurpsScene, who: Fighter, throw: Throw, face: int = 0) -> None:
    """The one reroll, or with a `face` the one swap."""
    if throw.changed:
        scene.forbid(f"{who.name}'s die has already been rerolled or swapped once.")
    before, throw.changed = throw.face, True
    throw.face = face or scene.answers.die(6, who, "to reroll")
    change = f"swaps the {before} for" if face else f"rerolls the {before}, and gets"
    scene.say(f"{who.name} {change} {throw.face}.", who, tone="dim")


def settle(
    scene: DurpsScene, throws: list[Throw], range: str, attacker: Fighter, defender: Fighter
) -> list[int]:
    """Give the wounds, and say so. Gives the totals."""
    totals = attack, defence = [throws[0].total, throws[1].total]
    winner = attacker if attack > defence else defender if defence > attack else None
    hurt = [who for who in (attacker, defender) if who is not winner]
    if range == PURSUIT:
        winner, defender.fleeing = winner or attacker, False
        hurt = [defender] if winner is attacker else []
        defender.state = "up" if hurt else "fled"
    for who in hurt:
        put_wounds(who, who.wounds + 1)
    if scene.heard:
        scene.last = Last(totals=totals, winner=winner.name if winner else None)
        tolls = [f"{who.name}, {toll(who, who.wounds - 1)}" for who in hurt]
        sums = [in_words(throw) for throw in throws]
        if not winner:
            words = f"A tie wounds {tolls[0]}, and {tolls[1]}"
        elif range != PURSUIT:
            words = f"{winner.name} wounds {tolls[0]}"
        elif hurt:
            words = f"{attacker.name} catches {tolls[0]}"
        else:
            words = f"{defender.name} gets away from {attacker.name}"
        fell = any(who.state == "defeated" for who in hurt)
        in_order = sums[::-1] if winner is defender else sums
        scene.say(f"{words}: {' v '.join(in_order)}", tone="bad" if fell else "")
    return totals
