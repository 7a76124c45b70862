"""Running a parsed command: who may, then the verb, then whatever follows by itself."""

from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.language import Command
from derps_tui.core.scene import Preview, Scene


def run(scene: Scene[Any], command: Command) -> None:
    verb = command.verb
    if scene.fight.over and verb.name not in scene.game.after_the_end:
        raise Refusal("The fight is over. Undo goes back into it.")
    subject = _subject(scene, command)
    verb.run(scene, subject, **command.arguments)
    if not (scene.secret or scene.fight.over):
        scene.fight.played = scene.fight.round
    scene.secret = False
    if not scene.fight.over:
        scene.game.advance(scene)


def preview(scene: Scene[Any], command: Command) -> Preview:
    """What the command would roll. Changes nothing."""
    if not command.verb.preview:
        raise Refusal(f"`{command.verb.name}` makes no roll, so it has no odds.")
    if scene.fight.over:
        raise Refusal("The fight is over.")
    subject = _subject(scene, command, in_turn=not command.odds)
    return command.verb.preview(scene, subject, **command.arguments)


def _subject(scene: Scene[Any], command: Command, in_turn: bool = True) -> Combatant | None:
    verb, named = command.verb, command.subject
    scene.anyway = command.anyway
    scene.secret = command.secret or _names_the_hidden(command)
    if verb.subject == "none":
        return None
    if named and verb.subject != "turn":
        return named
    current: Combatant | None = scene.game.turn(scene.fight)
    if named is None and current is None and verb.subject != "optional":
        mend = "" if verb.subject == "turn" else f" Say who: NAME: {verb.usage()}"
        raise Refusal("It is nobody's turn." + mend)
    if named and named is not current and in_turn:
        whose = f"{current.name}'s" if current else "nobody's"
        scene.forbid(f"It is {whose} turn, not {named.name}'s.")
    return named or current


def _names_the_hidden(command: Command) -> bool:
    named = [command.subject]
    for value in command.arguments.values():
        named += value if isinstance(value, list) else [value]
    return any(isinstance(who, Combatant) and who.hidden for who in named)
