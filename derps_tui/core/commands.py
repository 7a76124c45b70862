"""Carrying out an action: who may, then the verb, then whatever follows by itself."""

from typing import Any

from derps_tui.core.actions import Action, Verb
from derps_tui.core.fight import Combatant
from derps_tui.core.log import Objection, Preview, plain
from derps_tui.core.scene import AnyScene


def run(scene: AnyScene, action: Action) -> Combatant | None:
    """Gives whoever did it."""
    verb, fight = scene.game.verbs[action.verb], scene.fight
    if fight.over and not verb.after_the_end:
        raise Objection("The fight is over. Undo goes back into it.")
    arguments = _arguments(scene, verb, action)
    subject = _subject(scene, verb, action, arguments)
    verb.run(scene, subject, **arguments)
    if not (scene.secret or fight.over):
        fight.played = fight.round
    scene.secret = False
    if not fight.over:
        scene.game.turns.advance(scene)
    return subject


def play(scene: AnyScene, who: Combatant | None, action: Action) -> None:
    """Just the verb, for an action that tactics have chosen for whoever's turn it is."""
    verb = scene.game.verbs[action.verb]
    verb.run(scene, who, **_arguments(scene, verb, action))


def preview(scene: AnyScene, action: Action) -> Preview | None:
    """What the action would roll, if anything. Changes nothing."""
    verb = scene.game.verbs.get(action.verb)
    if not (verb and verb.preview):
        return None
    if scene.fight.over:
        raise Objection("The fight is over.")
    arguments = _arguments(scene, verb, action)
    return verb.preview(scene, _subject(scene, verb, action, arguments), **arguments)


def _arguments(scene: AnyScene, verb: Verb, action: Action) -> dict[str, Any]:
    arguments: dict[str, Any] = {**verb.blanks, **action.arguments}
    for slot in verb.people:
        if names := arguments[slot]:
            single = isinstance(names, str)
            arguments[slot] = scene.named(names) if single else list(map(scene.named, names))
    return arguments


def _subject(
    scene: AnyScene, verb: Verb, action: Action, arguments: dict[str, Any]
) -> Combatant | None:
    named = scene.named(action.actor) if action.actor else None
    people = [named]
    for value in map(arguments.get, verb.people):
        people += value if isinstance(value, list) else [value]
    scene.anyway = action.anyway
    scene.secret = action.secret or any(who and who.hidden for who in people)
    if verb.subject == "none":
        return None
    if verb.subject == "named" or (named and verb.subject != "turn"):
        return named
    current: Combatant | None = scene.game.turn(scene.fight)
    if named is None and current is None and verb.subject != "optional":
        mend = "" if verb.subject == "turn" else f" Say who: NAME: {verb.usage()}"
        raise Objection("It is nobody's turn.{}", plain(mend))
    if named and named is not current and not action.odds:
        scene.forbid("It is {}'s turn, not {}'s.", current or plain("nobody"), named)
    return named or current
