"""The rolls that people make: tests, actions, defences, contests and appearance rolls."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from derps_tui.core.log import Objection, Preview, figure, plain, words
from derps_tui.core.scene import Last
from derps_tui.core.text import find, fold
from derps_tui.games.derp.character.traits import appearance_target
from derps_tui.games.derp.rules import rolls, turns
from derps_tui.games.derp.rules.difficulty import AVERAGE, TARGETS, is_difficulty, label, target_of
from derps_tui.games.derp.rules.rolls import NATURAL_2, Attempt
from derps_tui.games.derp.rules.state import Actor, Approach, DerpScene, HeldTrait, Success


def approach_of(
    difficulty: str, kind: str | None, using: Sequence[str], disabled: str | None, extra: int
) -> Approach:
    return Approach(target_of(difficulty), kind or "physical", tuple(using), bool(disabled), extra)


def attempt_by(scene: DerpScene, who: Actor, approach: Approach) -> Attempt:
    if not who.awake:
        scene.forbid("{} has {}." if who.state == "fled" else "{} is {}.", who, plain(who.state))
    return Attempt(scene, who, approach)


def _check_target(scene: DerpScene, who: Actor, target: Actor | None, contact: str | None) -> None:
    if not target:
        if contact:
            raise Objection("`contact` needs a target: on WHO")
        return
    if target.hidden or target.state == "fled":
        scene.forbid("{} is not in the scene.", target)
    if who.at and target.at and who.at != target.at:
        if contact:
            scene.forbid("To touch {}, {} must first move to {}.", target, who, plain(target.at))
        elif not scene.fight.layout.in_sight(who.at, target.at):
            between = plain(f"from {who.at} to {target.at}")
            scene.forbid("There is no line of sight {}.", between)


def preview_test(
    scene: DerpScene, who: Actor, on: Actor | None, contact: str | None, **how: Any
) -> Preview:
    """No figure of the target's is in the roll, so naming them does not veil its chance."""
    _check_target(scene, who, on, contact)
    attempt = attempt_by(scene, who, approach_of(**how))
    afar = f", from afar ({on.at})" if on and on.at != who.at else ""
    kind = attempt.approach.kind
    aim = words(" on {}{}", on if on.hidden else plain(on.name), plain(afar)) if on else ""
    action = words("{}: {}{}", who, plain("a roll" if kind == "neither" else f"a {kind} roll"), aim)
    return Preview(action, attempt.formula(), attempt.chance())


def test(scene: DerpScene, who: Actor, on: Actor | None, contact: str | None, **how: Any) -> None:
    _check_target(scene, who, on, contact)
    approach = approach_of(**how)
    turns.settle_checks(scene, who)
    result, sums = attempt_by(scene, who, approach).roll("to succeed")
    scene.last = result.last
    against = words(" against {}", on) if on else ""
    scene.say("{} {}{}: {}", who, result.verdict, against, sums, tone=result.tone)
    rolls.ask_consequence(scene, who, result)
    _note_success(scene, who if result.passed else None, on)
    _allow_defences(scene, who)
    if not who.hidden:
        scene.fight.last_roller = who.id


def _note_success(scene: DerpScene, who: Actor | None, target: Actor | None) -> None:
    if not scene.secret:
        scene.fight.success = Success(who.id, target.id if target else 0) if who else None


def _allow_defences(scene: DerpScene, roller: Actor) -> None:
    """There is something new to defend against, for everyone else."""
    scene.fight.defended = [each for each in scene.fight.defended if each == roller.id]


def _check_defence(scene: DerpScene, who: Actor) -> None:
    """A player has one try at each action. Any more are the referee's to give."""
    if scene.seat and who.id in scene.fight.defended:
        raise Objection("{} has already defended against that. Ask the referee.", who)


def act(scene: DerpScene, who: Actor, on: Actor | None, contact: str | None, **how: Any) -> None:
    test(scene, who, on, contact, **how)
    approach = approach_of(**how)
    using = tuple(dict.fromkeys(who.trait(name).name for name in approach.using))
    who.last_approach = structs.replace(approach, using=using, extra=0)
    who.last_target = on.id if on else 0
    turns.spend_action(scene.fight, who)


def preview_defence(scene: DerpScene, who: Actor, **how: Any) -> Preview:
    _check_defence(scene, who)
    attempt = attempt_by(scene, who, approach_of(**how))
    return Preview(words("{} defends", who), attempt.formula(), attempt.chance())


def defend(scene: DerpScene, who: Actor, **how: Any) -> None:
    fight = scene.fight
    _check_defence(scene, who)
    fight.defended = sorted({*fight.defended, who.id})
    actor = fight.with_id(fight.success.by) if fight.success else None
    actor = None if actor is who else actor
    # A defence belongs to the action before, even when the defender's own turn has come since.
    if not actor:
        turns.settle_checks(scene, who)
    result, sums = attempt_by(scene, who, approach_of(**how)).roll("to defend")
    scene.last = result.last
    if result.passed:
        stopping = words(", and stops {}", actor) if actor else ""
        scene.say("{} defends{}: {}", who, stopping, sums, tone="good")
        _note_success(scene, None, None)
    else:
        scene.say("{} {} to defend: {}", who, result.verdict, sums, tone=result.tone)
        if actor:
            _note_success(scene, actor, who)
    rolls.ask_consequence(scene, who, result)


def _contestants(
    scene: DerpScene, who: Actor, against: Actor, arguments: dict[str, Any]
) -> tuple[Attempt, Attempt]:
    if against is who:
        raise Objection("A contest takes two.")
    if against.hidden:
        scene.forbid("{} is not in the scene.", against)
    mine = {key: value for key, value in arguments.items() if not key.startswith("their ")}
    theirs = {key.removeprefix("their "): arguments[key] for key in arguments.keys() - mine.keys()}
    theirs["extra"] = (theirs.pop("plus") or 0) - (theirs.pop("minus") or 0)
    first = attempt_by(scene, who, approach_of(**mine))
    return first, attempt_by(scene, against, approach_of(**theirs))


def preview_contest(scene: DerpScene, who: Actor, against: Actor, **arguments: Any) -> Preview:
    mine, theirs = _contestants(scene, who, against, arguments)
    formula = words("{}; {}: {}", mine.formula(), against, theirs.formula())
    return Preview(words("{} beats {}", who, against), formula, rolls.chance_to_win(mine, theirs))


def contest(scene: DerpScene, who: Actor, against: Actor, **arguments: Any) -> None:
    results = []
    for attempt in _contestants(scene, who, against, arguments):
        turns.settle_checks(scene, attempt.who)
        result, sums = attempt.roll("in the contest")
        margin = f", margin {result.total - result.target:+}"
        scene.say("{} {}{}: {}", attempt.who, result.verdict, plain(margin), sums)
        results.append(result)
    mine, theirs = results
    winner = None if mine.rank == theirs.rank else who if mine.rank > theirs.rank else against
    scene.say("{} wins the contest.", winner or plain("Nobody"), tone="title")
    rolls.ask_consequence(scene, who, mine)
    rolls.ask_consequence(scene, against, theirs)
    lost = "spectacular" if mine.face == NATURAL_2 else "failure"
    totals = [mine.total, theirs.total]
    scene.last = Last("success" if winner is who else lost, totals, winner.name if winner else None)
    _note_success(scene, winner, against if winner is who else who)
    _allow_defences(scene, who)
    if who is turns.current(scene.fight):
        turns.spend_action(scene.fight, who)


def _appearing(
    scene: DerpScene, who: Actor | None, what: str, at: str | None
) -> tuple[HeldTrait | None, int]:
    """The trait, if it is one that is named, and the target."""
    names = [trait.name for trait in who.traits] if who else []
    if fold(what) not in map(fold, names) and not is_difficulty(what):
        what = (who.spelled if who else find)(what, [*names, *TARGETS], "trait or difficulty")
    if who and fold(what) in map(fold, names):
        trait = rolls.usable_trait(scene, who, what)
        return trait, appearance_target(trait, trait.bonus, target_of(at) if at else AVERAGE)
    if at:
        raise Objection("Give one difficulty: appear TRAIT at DIFFICULTY, or appear DIFFICULTY")
    return None, target_of(what)


def preview_appearance(scene: DerpScene, who: Actor | None, what: str, at: str | None) -> Preview:
    trait, target = _appearing(scene, who, what, at)
    action = words("{}'s {} appears", who, trait.name) if who and trait else plain("It appears")
    needed = f"2d6 v {label(target)}"
    formula = figure(who, needed) if who and trait else plain(needed)
    return Preview(action, formula, rolls.appearance_chance(scene.fight, target))


def appear(scene: DerpScene, who: Actor | None, what: str, at: str | None) -> None:
    trait, target = _appearing(scene, who, what, at)
    if who and trait:
        turns.settle_checks(scene, who)
        rolls.spend(scene, who, trait)
    scene.last = rolls.roll_appearance(scene, who, trait, target).last
