"""Declarations: attack, support, flee or pass."""

from msgspec import structs

from derps_tui.core.errors import Refusal
from derps_tui.core.scene import Preview
from derps_tui.games.durps import combat, rounds
from derps_tui.games.durps.state import (
    PURSUIT,
    RANGE_WORDS,
    DurpsFight,
    DurpsScene,
    Fighter,
    Pair,
    Support,
)


def protected(fight: DurpsFight) -> set[int]:
    """Those who cannot be attacked, because they are in a pair."""
    safe = {pair.defender for pair in fight.pairs}
    if "attackers_can_be_attacked" not in fight.house_rules:
        safe.update([pair.attacker for pair in fight.pairs])
    return safe


def free_targets(fight: DurpsFight, who: Fighter) -> list[Fighter]:
    safe = protected(fight)
    return [c for c in fight.combatants if c.id not in safe and c is not who and c.standing]


def pair_against(who: Fighter, target: Fighter, range: str, extra: int = 0) -> Pair:
    return Pair(who.id, target.id, PURSUIT if target.fleeing else range, extra)


def _check_standing(*people: Fighter) -> None:
    for who in people:
        if not who.standing:
            raise Refusal(f"{who.name} is {'hidden' if who.hidden else who.state}.")


def _check_attack(scene: DurpsScene, who: Fighter, target: Fighter) -> None:
    _check_standing(who, target)
    if target is who:
        raise Refusal(f"{who.name} cannot attack themselves.")
    if target.id in protected(scene.fight):
        attacked = any(pair.defender == target.id for pair in scene.fight.pairs)
        scene.forbid(f"{target.name} is already {'being attacked' if attacked else 'in a pair'}.")


def attack(scene: DurpsScene, who: Fighter, target: Fighter, range: str, extra: int = 0) -> None:
    _check_attack(scene, who, target)
    pair = pair_against(who, target, range, extra)
    scene.fight.pairs.append(pair)
    who.declared = target.declared = True
    if scene.heard:
        scene.say(f"{_attack_words(who, target, pair)}.")


def _attack_words(who: Fighter, target: Fighter, pair: Pair) -> str:
    if pair.range == PURSUIT:
        return f"{who.name} pursues {target.name}"
    return f"{who.name} attacks {target.name} at {RANGE_WORDS[pair.range]}"


def preview_attack(
    scene: DurpsScene, who: Fighter, target: Fighter, range: str, extra: int
) -> Preview:
    _check_attack(scene, who, target)
    pair = pair_against(who, target, range, extra)
    return combat.forecast(scene.fight, pair, _attack_words(who, target, pair))


def supportable(fight: DurpsFight) -> dict[int, Pair]:
    """The pair to which support for each fighter would go."""
    pairs = [pair for pair in reversed(fight.open_pairs()) if pair.range != PURSUIT]
    return {member: pair for pair in pairs for member in (pair.attacker, pair.defender)}


def _pair_to_support(scene: DurpsScene, who: Fighter, ally: Fighter) -> Pair:
    _check_standing(who, ally)
    if ally is who:
        raise Refusal(f"{who.name} cannot support themselves.")
    pairs = [p for p in scene.fight.open_pairs() if ally.id in (p.attacker, p.defender)]
    if not pairs:
        raise Refusal(f"{ally.name} is not in a pair, so there is no roll to support.")
    if ally.side != who.side:
        scene.forbid(f"{ally.name} is not on {who.name}'s side.")
    pair = next((pair for pair in pairs if pair.range != PURSUIT), pairs[0])
    if pair.range == PURSUIT:
        scene.forbid("A pursuit takes no support.")
    return pair


def support(scene: DurpsScene, who: Fighter, ally: Fighter) -> None:
    _pair_to_support(scene, who, ally).supports.append(Support(who.id, ally.id))
    who.declared = True
    if scene.heard:
        scene.say(f"{who.name} supports {ally.name}.")


def preview_support(scene: DurpsScene, who: Fighter, ally: Fighter) -> Preview:
    pair = _pair_to_support(scene, who, ally)
    helped = structs.replace(pair, supports=[*pair.supports, Support(who.id, ally.id)])
    action = f"{who.name} supports {ally.name}"
    return combat.forecast(scene.fight, helped, action, for_defender=ally.id == pair.defender)


def flee(scene: DurpsScene, who: Fighter) -> None:
    _check_standing(who)
    who.declared = who.fleeing = True
    for pair in scene.fight.open_pairs():  # only when the referee lets the attacked run
        if pair.defender == who.id:
            pair.range = PURSUIT
    scene.say(f"{who.name} tries to flee.")


def pass_turn(scene: DurpsScene, who: Fighter, everyone: str | None = None) -> None:
    for passer in rounds.order(scene.fight) if everyone else [who]:
        passer.declared = True
    if scene.heard:
        scene.say(f"{'Everyone left' if everyone else who.name} passes.", tone="dim")
