"""A round's three phases: the Mobility roll, declarations in its order, then the pairs' rolls."""

from operator import attrgetter

from msgspec import structs

from derps_tui.core import battles
from derps_tui.core.actions import Due, act
from derps_tui.core.clock import next_round
from derps_tui.core.log import Objection, Preview, Words, plain, words
from derps_tui.core.questions import Die
from derps_tui.core.sheet import Encounter
from derps_tui.games.durps.rules import combat, mobility, state
from derps_tui.games.durps.rules.state import PURSUIT, DurpsFight, DurpsScene, Fighter, Pair
from derps_tui.games.durps.tables.library import DurpsLibrary


def begin(encounter: Encounter, library: DurpsLibrary) -> DurpsFight:
    return DurpsFight(game=library.game.id, name=encounter.name, phase="mobility")


def ready(scene: DurpsScene) -> None:
    scene.fight.phase, scene.fight.latest = "mobility", None


def due(fight: DurpsFight) -> list[Due]:
    if fight.phase == "mobility":
        return [Due(act("mobility"), dice)] if (dice := mobility.dice(fight)) else []
    found = []
    for pair in fight.open_pairs() if fight.phase == "combat" else ():
        people = fight.members(pair)
        dice = [Die(who.id, combat.FIGHTING, 6) for who in people]
        for ally in people:
            helpers = fight.supporters(pair, ally.id)
            dice += [Die(who.id, combat.LENDING, 6, veiled=not ally.player) for who in helpers]
        found.append(Due(act("resolve", people[0]), dice))
    return found


def order(fight: DurpsFight) -> list[Fighter]:
    if fight.phase != "declare":
        return []
    waiting = [who for who in fight.combatants if who.place and not who.declared and who.standing]
    return sorted(waiting, key=attrgetter("place"))


def advance(scene: DurpsScene) -> None:
    fight = scene.fight
    if fight.latest and fight.latest.stale:
        fight.latest = None
    elif fight.latest:
        fight.latest.stale = True
    _drop_those_who_are_out(scene)
    if fight.phase == "declare" and not order(fight):
        fight.phase, fight.starts = "combat", []
    if fight.phase == "combat":
        _let_the_unpursued_go(scene)
        if not fight.open_pairs():
            fight.pairs, fight.phase = [], "mobility"
            for who in fight.combatants:
                who.leave_round()
            next_round(scene)


def _drop_those_who_are_out(scene: DurpsScene) -> None:
    fight, up = scene.fight, set()
    for who in fight.combatants:
        if who.standing:
            up.add(who.id)
        else:
            if who.able and any(pair.defender == who.id for pair in fight.pairs):
                up.add(who.id)  # a neutral who is attacked still defends
            who.place, who.fleeing = 0, False
    kept = [p for p in fight.pairs if p.totals or (p.attacker in up and p.defender in up)]
    if len(kept) < len(fight.pairs):
        # A reroll could not put a dissolved pair back.
        fight.pairs, fight.latest = kept, None


def _let_the_unpursued_go(scene: DurpsScene) -> None:
    for who in scene.fight.combatants:
        if who.fleeing and not any(
            pair.range == PURSUIT and pair.defender == who.id for pair in scene.fight.open_pairs()
        ):
            who.state, who.place, who.fleeing = "fled", 0, False
            scene.say("Nobody is after {}, who gets away.", who, tone="warning")


def protected(fight: DurpsFight) -> set[int]:
    """Those who cannot be attacked, because they are in a pair."""
    safe = {pair.defender for pair in fight.pairs}
    if "attackers_can_be_attacked" not in fight.house_rules:
        safe.update([pair.attacker for pair in fight.pairs])
    return safe


def free_targets(fight: DurpsFight, who: Fighter) -> list[Fighter]:
    safe = protected(fight)
    return [c for c in fight.combatants if c.id not in safe and c is not who and c.standing]


def _check_standing(*people: Fighter) -> None:
    for who in people:
        if not who.able:
            raise Objection("{} is {}.", who, plain("hidden" if who.hidden else who.state))


def _pair_off(scene: DurpsScene, who: Fighter, target: Fighter, range: str, extra: int) -> Pair:
    _check_standing(who, target)
    if target is who:
        raise Objection("{} cannot attack themselves.", who)
    if target.id in protected(scene.fight):
        attacked = any(pair.defender == target.id for pair in scene.fight.pairs)
        busy = "being attacked" if attacked else "in a pair"
        scene.forbid("{} is already {}.", target, plain(busy))
    return Pair(who.id, target.id, PURSUIT if target.fleeing else range, extra)


def attack(scene: DurpsScene, who: Fighter, target: Fighter, range: str, extra: int) -> None:
    pair = _pair_off(scene, who, target, range, extra)
    scene.fight.pairs.append(pair)
    who.declared = target.declared = True
    if scene.heard:
        scene.say("{}.", _attack_words(who, target, pair))


def _attack_words(who: Fighter, target: Fighter, pair: Pair) -> Words:
    if pair.range == PURSUIT:
        return words("{} pursues {}", who, target)
    return words("{} attacks {} at {}", who, target, plain(state.RANGE_WORDS[pair.range]))


def preview_attack(
    scene: DurpsScene, who: Fighter, target: Fighter, range: str, extra: int
) -> Preview:
    pair = _pair_off(scene, who, target, range, extra)
    return combat.forecast(scene.fight, pair, _attack_words(who, target, pair))


def supportable(fight: DurpsFight) -> dict[int, Pair]:
    """The pair to which support for each fighter would go."""
    pairs = [pair for pair in reversed(fight.open_pairs()) if pair.range != PURSUIT]
    return {member: pair for pair in pairs for member in (pair.attacker, pair.defender)}


def _pair_to_support(scene: DurpsScene, who: Fighter, ally: Fighter) -> Pair:
    _check_standing(who, ally)
    if ally is who:
        raise Objection("{} cannot support themselves.", who)
    pairs = [p for p in scene.fight.open_pairs() if ally.id in (p.attacker, p.defender)]
    if not pairs:
        raise Objection("{} is not in a pair, so there is no roll to support.", ally)
    if ally.side != who.side:
        scene.forbid("{} is not on {}'s side.", ally, who)
    pair = next((pair for pair in pairs if pair.range != PURSUIT), pairs[0])
    if pair.range == PURSUIT:
        scene.forbid("A pursuit takes no support.")
    return pair


def support(scene: DurpsScene, who: Fighter, ally: Fighter) -> None:
    _pair_to_support(scene, who, ally).supports.append(state.Support(who.id, ally.id))
    who.declared = True
    scene.say("{} supports {}.", who, ally)


def preview_support(scene: DurpsScene, who: Fighter, ally: Fighter) -> Preview:
    pair = _pair_to_support(scene, who, ally)
    helped = structs.replace(pair, supports=[*pair.supports, state.Support(who.id, ally.id)])
    action = words("{} supports {}", who, ally)
    return combat.forecast(scene.fight, helped, action, for_defender=ally.id == pair.defender)


def flee(scene: DurpsScene, who: Fighter) -> None:
    if scene.fight.free:  # no declarations follow, so nobody can pursue
        battles.flee(scene, who)
        return
    _check_standing(who)
    who.declared = who.fleeing = True
    for pair in scene.fight.open_pairs():  # only when the referee lets the attacked run
        if pair.defender == who.id:
            pair.range = PURSUIT
    scene.say("{} tries to flee.", who)


def pass_turn(scene: DurpsScene, who: Fighter, everyone: str | None) -> None:
    for passer in order(scene.fight) if everyone else [who]:
        passer.declared = True
    scene.say("{} passes.", plain("Everyone left") if everyone else who, tone="dim")
