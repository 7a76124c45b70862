"""A d6 plus a rank, with its exact chances; and a pair's roll, its support and its wounds."""

from collections.abc import Iterable
from functools import cache

from msgspec import structs

from derps_tui.core.dice import Roll
from derps_tui.core.log import Objection, Preview, Words, figure, plain, series, total, words
from derps_tui.core.questions import Option
from derps_tui.core.scene import Last
from derps_tui.core.text import percent
from derps_tui.games.durps.rules import state
from derps_tui.games.durps.rules.harm import put_wounds, toll
from derps_tui.games.durps.rules.state import PURSUIT, DurpsFight, DurpsScene, Fighter, Pair, Throw

FIGHTING, LENDING = "to fight", "in support"


def throw_for(who: Fighter, code: str, extra: int = 0, face: int = 0) -> Throw:
    modifiers = [(code, who.rank(code))]
    return Throw(who.id, [*modifiers, ("referee", extra)] if extra else modifiers, face)


def in_words(who: Fighter | None, throw: Throw) -> Words:
    """`d6 + CQC 2`, or once it is rolled `4 + CQC 2 = 6`."""
    if who and not throw.face:
        return figure(who, Roll(6, throw.modifiers).formula(), f"{who.name}'s roll")
    return total(who, Roll(6 if who else 0, throw.modifiers), throw.face or None)


def worked_out_from(people: Iterable[Fighter], text: str) -> Words:
    """Chances would give an NPC's rank away."""
    return figure(min(people, key=lambda who: who.player), text)


def _best_of(dice: int) -> dict[int, int]:
    """In how many ways each face can be the highest. With no dice, only 0 comes up."""
    return {face: face**dice - (face - 1) ** dice for face in range(1, 7)} if dice else {0: 1}


@cache
def chances(edge: int, my_dice: int = 1, their_dice: int = 1) -> tuple[float, ...]:
    """Of being higher, equal and lower. Each side keeps its best die, and mine is `edge` ahead."""
    ways = [0, 0, 0]
    for mine, my_ways in _best_of(my_dice).items():
        for theirs, their_ways in _best_of(their_dice).items():
            lead = mine + edge - theirs
            ways[0 if lead > 0 else 1 if lead == 0 else 2] += my_ways * their_ways
    return tuple(count / sum(ways) for count in ways)


def _throws(people: list[Fighter], pair: Pair, extra: int) -> list[Throw]:
    (attacker, defender), (attack, defence) = people, state.SKILLS_AT[pair.range]
    return [throw_for(attacker, attack, pair.bonus + extra), throw_for(defender, defence)]


def forecast(fight: DurpsFight, pair: Pair, action: Words, for_defender: bool = False) -> Preview:
    """The chance is that of winning the roll, with every higher support die taken."""
    people = fight.members(pair)
    throws = _throws(people, pair, 0)
    dice = [1 + len(fight.supporters(pair, who.id)) for who in people]
    win, tie, lose = chances(throws[0].total - throws[1].total, *dice)
    sums = [
        words("{}{}", figure(who, f"best of {count}" * (count > 1)), in_words(who, throw))
        for who, count, throw in zip(people, dice, throws, strict=True)
    ]
    if pair.range == PURSUIT:
        win, tie = win + tie, 0
    if for_defender:
        win, lose, sums = lose, win, sums[::-1]
    if pair.range == PURSUIT:
        return Preview(action, words("{} v {}. A tie goes to the pursuer.", *sums), win)
    risks = f" Wins {percent(win)}, both hurt {percent(tie)}, loses {percent(lose)}."
    return Preview(action, words("{} v {}.{}", *sums, worked_out_from(people, risks)), win)


def check_battle(fight: DurpsFight) -> None:
    if fight.free:
        raise Objection("There is no battle. Begin one with `fight`.")


def _pair_of(scene: DurpsScene, who: Fighter | None, reroll: Fighter | None) -> Pair:
    """Their pair; or with nobody named, the next."""
    pairs = scene.fight.open_pairs()
    if not pairs:
        check_battle(scene.fight)
        first = "roll Mobility" if scene.fight.phase == "mobility" else "declare"
        raise Objection("There is no pair to resolve: {} first.", plain(first))
    if who and not (pairs := [p for p in pairs if who.id in (p.attacker, p.defender)]):
        raise Objection("{} is in no pair that has still to roll.", who)
    if reroll and reroll.id not in (pairs[0].attacker, pairs[0].defender):
        raise Objection("{} is not in the next pair: {}.", reroll, title(scene.fight, pairs[0]))
    return pairs[0]


def title(fight: DurpsFight, pair: Pair) -> Words:
    attacker, defender = fight.members(pair)
    if pair.range == PURSUIT:
        return words("{} pursues {}", attacker, defender)
    return words("{} v {} at {}", attacker, defender, plain(state.RANGE_WORDS[pair.range]))


def preview(
    scene: DurpsScene, member: Fighter | None, keep: str | None, reroll: Fighter | None, extra: int
) -> Preview:
    pair = _pair_of(scene, member, reroll)
    taken = [each for each in pair.supports if not (keep or (reroll and reroll.id == each.to))]
    pair = structs.replace(pair, bonus=pair.bonus + extra, supports=taken)
    return forecast(scene.fight, pair, title(scene.fight, pair))


def resolve(
    scene: DurpsScene, member: Fighter | None, keep: str | None, reroll: Fighter | None, extra: int
) -> None:
    fight, pair = scene.fight, _pair_of(scene, member, reroll)
    if fight.phase != "combat":
        scene.forbid("Everyone declares before any pair rolls.")
    people = fight.members(pair)
    throws = _throws(people, pair, extra)
    for who, throw in zip(people, throws, strict=True):
        throw.face = scene.answers.die(6, who, FIGHTING)
    if pair.supports:
        _lend_dice(scene, pair, throws, [c for c in people if not keep and c is not reroll])
    if reroll:
        change_die(scene, reroll, throws[reroll is people[1]])
    fight.latest = state.Contest(throws, pair.range, [people[0].wounds, people[1].wounds])
    pair.totals = settle(scene, throws, pair.range, people)


def _lend_dice(scene: DurpsScene, pair: Pair, throws: list[Throw], takers: list[Fighter]) -> None:
    fight, lent = scene.fight, []
    for support in pair.supports:
        if (helper := fight.with_id(support.by)) and helper.standing:
            lent.append((support.to, helper, scene.answers.die(6, helper, LENDING)))
    for throw, other in (throws, throws[::-1]):
        offered = [(helper, face) for ally, helper, face in lent if ally == throw.who]
        if not offered:
            continue
        who, own, best = fight.fighter(throw.who), throw.face, max(face for _, face in offered)
        if best > own and any(who is c for c in takers) and _takes(scene, who, throw, other, best):
            throw.face, throw.changed = best, True
        if scene.heard:
            dice = series(_lent(helper, face, who) for helper, face in offered)
            choice = f"takes the {best} in place of {own}" if throw.changed else f"keeps {own}"
            chosen = figure(who, choice, "chooses")
            scene.say("In support {}; {} {}.", dice, who, chosen, tone="dim")


def _lent(helper: Fighter, face: int, ally: Fighter) -> Words:
    """A die lent to an NPC may be the one in their total, and so give their rank."""
    die = total(helper, Roll(6, []), face) if ally.player else figure(ally, face, "a die")
    return words("{} rolls {}", helper, die)


def _takes(scene: DurpsScene, who: Fighter, throw: Throw, other: Throw, face: int) -> bool:
    """A player decides, having seen the dice. An NPC always wants the higher."""
    if not (who.player and scene.heard):
        return True

    def result(die: int) -> str:
        mine = throw.total - throw.face + die
        verdict = "ahead" if mine > other.total else "level" if mine == other.total else "behind"
        return f"the {die}, for {mine} v {other.total}: {verdict}"

    options = [Option("take", result(face)), Option("keep", result(throw.face))]
    prompt = f"{who.name}: take the support die?"
    return scene.answers.choose("support", prompt, options, "take", who) == "take"


def change_die(scene: DurpsScene, who: Fighter, throw: Throw, face: int = 0) -> None:
    """The one reroll, or with a `face` the one swap."""
    if throw.changed:
        scene.forbid("{}'s die has already been rerolled or swapped once.", who)
    before, throw.changed = throw.face, True
    throw.face = face or scene.answers.die(6, who, "to reroll")
    dice = figure(who, f"the {before}{' for' if face else ', and gets'} {throw.face}", "their die")
    scene.say("{} swaps {}." if face else "{} rerolls {}.", who, dice, tone="dim")


def settle(scene: DurpsScene, throws: list[Throw], range: str, people: list[Fighter]) -> list[int]:
    """Give the wounds, and say so. Gives the totals."""
    attacker, defender = people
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
        tolls = [words("{}{}", who, toll(who, who.wounds - 1)) for who in hurt]
        sums = [in_words(attacker, throws[0]), in_words(defender, throws[1])]
        if not winner:
            result = words("A tie wounds {}, and {}", *tolls)
        elif range != PURSUIT:
            result = words("{} wounds {}", winner, *tolls)
        elif hurt:
            result = words("{} catches {}", attacker, *tolls)
        else:
            result = words("{} gets away from {}", defender, attacker)
        fell = any(who.state == "defeated" for who in hurt)
        in_order = sums[::-1] if winner is defender else sums
        scene.say("{}: {} v {}", result, *in_order, tone="bad" if fell else "")
    return totals
