"""Carrying out an action: who may, then the verb, then whatever follows by itself."""

from collections.abc import Mapping
from typing import Any

from derps_tui.core.actions import Action, Verb
from derps_tui.core.dice import throw
from derps_tui.core.errors import Unclear
from derps_tui.core.fight import Combatant
from derps_tui.core.log import Objection, Preview, plain
from derps_tui.core.quantities import Duration, read_amount, read_duration, split_duration
from derps_tui.core.scene import AnyScene


def run(scene: AnyScene, action: Action) -> Combatant | None:
    """Gives whoever did it; of several, the first."""
    verb, fight = scene.game.verbs[action.verb], scene.fight
    if fight.over and not verb.after_the_end:
        raise Objection("The fight is over. Undo goes back into it, and `explore` goes on.")
    scene.answers.held = fight.given
    # A note or a fate, after the deciding blow, does not begin the next round.
    aside = verb.after_the_end and fight.played and scene.game.turns.decided(fight)
    arguments = _arguments(scene, verb, action)
    targets = arguments.pop(verb.targets, None)
    if targets or action.others:
        subject = _run_for_several(scene, verb, action, arguments, targets or [])
    else:
        subject = _subject(scene, verb, action, arguments)
        if _roll_amounts(scene, verb, subject, arguments):
            verb.run(scene, subject, **arguments)
    if not (scene.secret or fight.over or aside):
        fight.played = fight.round
    scene.secret = False
    if not fight.over:
        scene.game.turns.advance(scene)
        if scene.fight.unopposed and len(scene.fight.sides_standing()) > 1:
            scene.fight.unopposed = False
    if scene.fight.given or scene.fight.awaited:
        scene.game.catch_up(scene, action)
    return subject


def _run_for_several(
    scene: AnyScene, verb: Verb, action: Action, arguments: dict[str, Any], targets: list[Combatant]
) -> Combatant | None:
    """Any dice are rolled once, for all. What one who is hidden does is secret, but no more."""
    named: list[Combatant] = [scene.named(name) for name in (action.actor, *action.others) if name]
    if action.others and not verb.several:
        raise Unclear(f"`{verb.name}` is for one at a time.")
    if verb.subject == "turn":
        if not scene.fight.free:
            raise Unclear(f"In a battle, `{verb.name}` is for one at a time.")
        _check_free(verb)
    if action.others and targets:
        raise Unclear("Name several before the verb, or after it, but not both.")
    for people in (named, targets):
        if len({who.id for who in people}) < len(people):
            raise Unclear("The same person is named twice.")
    scene.anyway, scene.secret = action.anyway, action.secret
    unseen = bool(named) and all(who.hidden for who in named)
    secret = action.secret or unseen or any(who.hidden for who in _people(verb, arguments))
    all_secret = True
    if _roll_amounts(scene, verb, None, arguments):
        for who in targets or named:
            scene.secret = secret or who.hidden
            if named and targets:
                scene.say("{}: {} to {}.", named[0], plain(verb.name), who, tone="dim")
            verb.run(scene, who, **arguments)
            all_secret &= scene.secret
    scene.secret = all_secret
    return named[0] if named else None


def of_side(
    scene: AnyScene, verb: str, side: str, arguments: Mapping[str, Any] | None = None
) -> list[Combatant]:
    """Those of a side whom the verb concerns."""
    among = scene.game.verbs[verb].among
    return [who for who in scene.present if who.side == side and among(scene, who, arguments or {})]


def _roll_amounts(
    scene: AnyScene, verb: Verb, who: Combatant | None, arguments: dict[str, Any]
) -> bool:
    """Put numbers in place of dice. Says whether that leaves anything to do."""
    for slot in verb.rolled:
        if (given := arguments[slot.name]) is None:
            continue
        text, unit = str(given), None
        if slot.kind == "duration":
            text, unit = split_duration(read_duration(text, slot.unit))
        least = 1 if unit else slot.least
        if isinstance(number := read_amount(text, slot.name.capitalize(), least), str):
            thrown = throw(number, scene.answers)
            if who and not verb.fiat:
                scene.say("{}: Roll {}", who, thrown, tone="dim")
            else:
                scene.say("Roll {}", thrown, tone="dim", secret=True)
            if (number := thrown.total) < least:
                scene.say("That comes to nothing.", tone="dim", secret=verb.fiat)
                return False
        arguments[slot.name] = Duration(number, unit) if unit else number
    return True


def play(scene: AnyScene, who: Combatant | None, action: Action) -> None:
    """Just the verb, for an action that tactics have chosen for whoever's turn it is."""
    verb = scene.game.verbs[action.verb]
    arguments = _arguments(scene, verb, action)
    if verb.targets:
        del arguments[verb.targets]
    verb.run(scene, who, **arguments)


def preview(scene: AnyScene, action: Action) -> Preview | None:
    """What the action would roll, if anything. Changes nothing."""
    verb = scene.game.verbs.get(action.verb)
    if not (verb and verb.preview):
        return None
    if scene.fight.over:
        raise Objection("The fight is over.")
    if action.others:
        raise Unclear("Odds are for one at a time.")
    arguments = _arguments(scene, verb, action)
    if any(isinstance(arguments[slot.name], str) for slot in verb.rolled):
        raise Unclear("Odds need a plain number, not dice.")
    return verb.preview(scene, _subject(scene, verb, action, arguments), **arguments)


def _arguments(scene: AnyScene, verb: Verb, action: Action) -> dict[str, Any]:
    arguments: dict[str, Any] = {**verb.blanks, **action.arguments}
    for slot in verb.people:
        if names := arguments[slot]:
            single = isinstance(names, str)
            arguments[slot] = scene.named(names) if single else list(map(scene.named, names))
    return arguments


def _people(verb: Verb, arguments: dict[str, Any]) -> list[Combatant]:
    people: list[Combatant] = []
    for value in filter(None, map(arguments.get, verb.people)):
        people += value if isinstance(value, list) else [value]
    return people


def _check_free(verb: Verb) -> None:
    if not verb.free:
        raise Objection("There is no battle to {} in. `fight` begins one.", plain(verb.name))


def _subject(
    scene: AnyScene, verb: Verb, action: Action, arguments: dict[str, Any]
) -> Combatant | None:
    fight = scene.fight
    named: Combatant | None = scene.named(action.actor) if action.actor else None
    scene.anyway = action.anyway
    scene.secret = action.secret or any(w and w.hidden for w in (named, *_people(verb, arguments)))
    if verb.subject == "none":
        if named:
            raise Unclear(f"`{verb.name}` takes no name before it. Write: {verb.usage()}")
        return None
    unassumed = verb.subject == "named" or arguments.get(verb.instead)
    if unassumed or (named and verb.subject != "turn"):
        return named
    if fight.free:
        if verb.subject == "turn":
            _check_free(verb)
        if not named and fight.kind == "solo":
            named = next((who for who in fight.combatants if who.sheet), None)
        if not named and verb.subject != "optional":
            raise Objection("It is nobody's turn. Say who: NAME: {}", plain(verb.usage()))
        return named
    current: Combatant | None = scene.game.turn(fight)
    if named is None and current is None and verb.subject != "optional":
        mend = "" if verb.subject == "turn" else f" Say who: NAME: {verb.usage()}"
        raise Objection("It is nobody's turn.{}", plain(mend))
    if named and named is not current and not action.odds:
        scene.forbid("It is {}'s turn, not {}'s.", current or plain("nobody"), named)
    return named or current
