"""What a seat may say: its own character's commands, with nothing that is the referee's."""

from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.language import Command, Verb, parse
from derps_tui.core.scene import Scene

# Arguments of players' verbs that reach beyond their own character.
REFEREES_ARGUMENTS = {
    "extra": "give a bonus or a penalty",
    "everyone": "pass for everyone",
    "chosen": "choose a fate",
    "side": "roll for a whole side",
    "owner": "enchant what someone else holds",
    **dict.fromkeys(["to_hit", "damage", "defense"], "give an enchantment its figures"),
    **dict.fromkeys(
        ["their using", "their disabled", "their plus", "their minus"],
        "say what helps or hinders an opponent",
    ),
}


def open_to_seats(verb: Verb) -> bool:
    """A verb with no subject moves the whole fight on, unless it is a bare roll."""
    return not verb.fiat and (verb.subject != "none" or verb.name == "roll")


def parse_for(who: Combatant | None, line: str, scene: Scene[Any]) -> Command:
    """The hidden are not there to be named, suggested, or confused with anyone else."""
    if not who or who.hidden:
        raise Refusal("Your character is not in the fight.")
    if line.lower() in ("undo", "redo"):
        raise Refusal(f"Only the referee can {line.lower()}.")
    everyone = scene.fight.combatants
    scene.fight.combatants = [other for other in everyone if not other.hidden]
    try:
        command = parse(line, scene)
    finally:
        scene.fight.combatants = everyone
    if beyond := _overreach(command):
        raise Refusal(f"Only the referee can {beyond}.")
    if command.subject and command.subject is not who:
        raise Refusal(f"You play {who.name}, not {command.subject.name}.")
    if command.dice and not who.real_dice:
        raise Refusal("The app rolls your dice, unless the referee lets you type them.")
    command.subject = who
    return command


def _overreach(command: Command) -> str:
    if not open_to_seats(command.verb):
        return f"use `{command.verb.name}`"
    if command.anyway:
        return "overrule the rules"
    if command.secret:
        return "roll in secret"
    return next((t for name, t in REFEREES_ARGUMENTS.items() if command.arguments.get(name)), "")
