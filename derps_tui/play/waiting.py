"""Whom each saved fight is waiting for, and leaving a half-rolled action to be played by post."""

from contextlib import suppress
from pathlib import Path
from random import Random

from derps_tui.core import commands
from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.language import notation
from derps_tui.core.questions import Answers
from derps_tui.core.view import View
from derps_tui.games import game_named
from derps_tui.play import sources
from derps_tui.play.client import Asking
from derps_tui.play.saving import SavedFight
from derps_tui.storage import fights

MOST_READ = 60  # a horde is not parsed just for a list


def waited_for(folder: Path) -> list[Combatant]:
    """Those who owe a die, or else whoever's turn it is."""
    with suppress(Refusal):  # the list of fights shows the error
        fight = fights.peek(folder, MOST_READ)
        if len(fight.combatants) < MOST_READ and not fight.over:
            view = View(game_named(fight.game), fight)
            if not view.decided:
                return view.waiting or view.order[:1]
    return []


def putting_off(
    saved: SavedFight, asking: Asking | None, by: int, then: Action | None
) -> list[Action]:
    """The steps that call for the roll and give its dice so far. All is tried first, `then` too."""
    if not (asking and (action := asking.action)):
        raise Refusal("Nothing is waiting for a die.")
    if by not in (0, asking.question.owner):
        raise Refusal("Finish the roll that is under way first.")
    fight, dues = saved.fight, saved.game.turns.due(saved.fight)
    verbs = {"auto", *(due.action.verb for due in dues if isinstance(due.action, Action))}
    is_due = dues and action.verb in verbs and not (action.arguments or action.anyway)
    steps = [] if is_due else [act("await", line=notation(action, saved.game.verbs))]
    trial = saved.scene_of(fight.copy(), Answers(sources.LineDice([], Random())))
    for step in steps:
        commands.run(trial, step)
    for question, answer in asking.so_far:
        owed = {(die.who, die.purpose) for die, _ in saved.game.owed(trial.fight)}
        if (question.owner, question.purpose) in owed:
            steps.append(act("rolled", fight.with_id(question.owner), face=str(answer)))
            commands.run(trial, steps[-1])
    if then:
        trial.seat = trial.fight.with_id(by)
        commands.run(trial, then)
    return steps
