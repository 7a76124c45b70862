"""The rolls that people make: tests, actions, defences, contests and appearance rolls."""

from typing import Any

from msgspec import structs

from derps_tui.core.errors import Refusal
from derps_tui.core.scene import Last, Preview
from derps_tui.core.text import find, fold
from derps_tui.games.derp import rolls, turns
from derps_tui.games.derp.difficulty import AVERAGE, TARGETS, is_difficulty, label, target_of
from derps_tui.games.derp.rolls import NATURAL_2, Attempt, Result
from derps_tui.games.derp.state import Actor, Approach, DerpScene, HeldTrait, Success
from derps_tui.games.derp.traits import appearance_target

_VERDICTS = {"success": "succeeds", "failure": "fails", "spectacular": "fails spectacularly"}


def approach_of(
    difficulty: str, kind: str | None, using: list[str], disabled: str | None, extra: int
) -> Approach:
    return Approach(
        target=target_of(difficulty),
        kind=kind or "physical",
        using=tuple(using),
        disabled=bool(disabled),
        extra=extra,
    )


def _attempt(scene: DerpScene, who: Actor, approach: Approach) -> Attempt:
    if who.state != "up":
        scene.forbid(f"{who.name} {'has' if who.state == 'fled' else 'is'} {who.state}.")
    return Attempt(scene, who, approach)


def _check_target(scene: DerpScene, who: Actor, target: Actor | None, contact: str | None) -> None:
    if not target:
        if contact:
            raise Refusal("`contact` needs a target: on WHO")
        return
    if target.hidden or target.state == "fled":
        scene.forbid(f"{target.name} is not in the scene.")
    if who.at and target.at and who.at != target.at:
        if contact:
            scene.forbid(f"To touch {target.name}, {who.name} must first move to {target.at}.")
        elif not scene.fight.layout.in_sight(who.at, target.at):
            scene.forbid(f"There is no line of sight from {who.at} to {target.at}.")


def preview_test(
    scene: DerpScene, who: Actor, on: Actor | None = None, contact: str | None = None, **how: Any
) -> Preview:
    _check_target(scene, who, on, contact)
    attempt = _attempt(scene, who, approach_of(**how))
    afar = f", from afar ({on.at})" if on and on.at != who.at else ""
    action = f"{who.name}: a {attempt.approach.kind} roll".replace(" neither", "")
    action += f" on {on.name}{afar}" if on else ""
    return Preview(action, attempt.formula(), attempt.chance())


def _roll(scene: DerpScene, who: Actor, approach: Approach, purpose: str) -> tuple[Result, str]:
    turns.settle_checks(scene, who)
    result, sums = _attempt(scene, who, approach).roll(purpose)
    scene.last = result.last
    return result, sums


def _try(scene: DerpScene, who: Actor, approach: Approach, on: Actor | None) -> None:
    result, sums = _roll(scene, who, approach, "to succeed")
    against = f" against {on.name}" if on else ""
    scene.say(f"{who.name} {_VERDICTS[result.outcome]}{against}: {sums}", tone=result.tone)
    rolls.ask_consequence(scene, who, result)
    _note_success(scene, who if result.passed else None, on)
    if not who.hidden:
        scene.fight.last_roller = who.id


def _note_success(scene: DerpScene, who: Actor | None, target: Actor | None) -> None:
    if not scene.secret:
        scene.fight.success = Success(who.id, target.id if target else 0) if who else None


def test(scene: DerpScene, who: Actor, on: Actor | None, contact: str | None, **how: Any) -> None:
    _check_target(scene, who, on, contact)
    _try(scene, who, approach_of(**how), on)


def act(scene: DerpScene, who: Actor, on: Actor | None, contact: str | None, **how: Any) -> None:
    _check_target(scene, who, on, contact)
    take_action(scene, who, approach_of(**how), on)


def take_action(scene: DerpScene, who: Actor, approach: Approach, on: Actor | None) -> None:
    _try(scene, who, approach, on)
    using = tuple(dict.fromkeys(who.trait(name).name for name in approach.using))
    who.last_approach = structs.replace(approach, using=using, extra=0)
    who.last_target = on.id if on else 0
    turns.spend_action(scene.fight, who)


def preview_defence(scene: DerpScene, who: Actor, **how: Any) -> Preview:
    attempt = _attempt(scene, who, approach_of(**how))
    return Preview(f"{who.name} defends", attempt.formula(), attempt.chance())


def defend(scene: DerpScene, who: Actor, **how: Any) -> None:
    fight = scene.fight
    actor = fight.with_id(fight.success.by) if fight.success else None
    # A defence belongs to the action before, even when the defender's own turn has come since.
    if actor is None or actor is who:
        turns.settle_checks(scene, who)
    result, sums = _attempt(scene, who, approach_of(**how)).roll("to defend")
    scene.last = result.last
    if result.passed:
        stopping = f", and stops {actor.name}" if actor and actor is not who else ""
        scene.say(f"{who.name} defends{stopping}: {sums}", *filter(None, [actor]), tone="good")
        _note_success(scene, None, None)
    else:
        scene.say(f"{who.name} {_VERDICTS[result.outcome]} to defend: {sums}", tone=result.tone)
        if actor and actor is not who:
            _note_success(scene, actor, who)
    rolls.ask_consequence(scene, who, result)


def _contestants(
    scene: DerpScene, who: Actor, against: Actor, arguments: dict[str, Any]
) -> tuple[Attempt, Attempt]:
    if against is who:
        raise Refusal("A contest takes two.")
    if against.hidden:
        scene.forbid(f"{against.name} is not in the scene.")
    mine = {key: value for key, value in arguments.items() if not key.startswith("their ")}
    theirs = {key.removeprefix("their "): arguments[key] for key in arguments.keys() - mine.keys()}
    theirs["extra"] = (theirs.pop("plus") or 0) - (theirs.pop("minus") or 0)
    return (
        _attempt(scene, who, approach_of(**mine)),
        _attempt(scene, against, approach_of(**theirs)),
    )


def preview_contest(scene: DerpScene, who: Actor, against: Actor, **arguments: Any) -> Preview:
    mine, theirs = _contestants(scene, who, against, arguments)
    formula = f"{mine.formula()}; {against.name}: {theirs.formula()}"
    return Preview(f"{who.name} beats {against.name}", formula, rolls.chance_to_win(mine, theirs))


def contest(scene: DerpScene, who: Actor, against: Actor, **arguments: Any) -> None:
    results = []
    for attempt in _contestants(scene, who, against, arguments):
        turns.settle_checks(scene, attempt.who)
        result, sums = attempt.roll("in the contest")
        margin = "" if result.face == NATURAL_2 else f", margin {result.total - result.target:+}"
        scene.say(f"{attempt.who.name} {_VERDICTS[result.outcome]}{margin}: {sums}")
        results.append(result)
    mine, theirs = results
    winner = None if mine.rank == theirs.rank else who if mine.rank > theirs.rank else against
    scene.say(f"{winner.name if winner else 'Nobody'} wins the contest.", tone="title")
    rolls.ask_consequence(scene, who, mine)
    rolls.ask_consequence(scene, against, theirs)
    lost = "spectacular" if mine.face == NATURAL_2 else "failure"
    totals = [mine.total, theirs.total]
    scene.last = Last("success" if winner is who else lost, totals, winner.name if winner else None)
    _note_success(scene, winner, against if winner is who else who)
    if who is turns.current(scene.fight):
        turns.spend_action(scene.fight, who)


def _appearing(
    scene: DerpScene, who: Actor | None, what: str, at: str | None
) -> tuple[HeldTrait | None, int]:
    """The trait, if it is one that is named, and the target."""
    names = [trait.name for trait in who.traits] if who else []
    if fold(what) not in map(fold, names) and not is_difficulty(what):
        what = find(what, [*names, *TARGETS], "trait or difficulty")
    if who and fold(what) in map(fold, names):
        trait = rolls.usable_trait(scene, who, what)
        return trait, appearance_target(trait, target_of(at) if at else AVERAGE)
    if at:
        raise Refusal("Give one difficulty: appear TRAIT at DIFFICULTY, or appear DIFFICULTY")
    return None, target_of(what)


def preview_appearance(scene: DerpScene, who: Actor | None, what: str, at: str | None) -> Preview:
    trait, target = _appearing(scene, who, what, at)
    action = f"{who.name}'s {trait.name} appears" if who and trait else "It appears"
    return Preview(action, f"2d6 v {label(target)}", rolls.appearance_chance(scene.fight, target))


def appear(scene: DerpScene, who: Actor | None, what: str, at: str | None) -> None:
    trait, target = _appearing(scene, who, what, at)
    if who and trait:
        turns.settle_checks(scene, who)
        rolls.spend(scene, who, trait)
    result = rolls.roll_appearance(scene, who, trait, target)
    scene.last = result.last
