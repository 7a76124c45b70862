"""One action over and over, as for the NPCs' turns: a step each, but saved together."""

from collections.abc import Callable
from typing import Any

from derps_tui.core import commands
from derps_tui.core.actions import Action
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.language import notation
from derps_tui.core.log import Viewer, told
from derps_tui.core.questions import Answers, Unanswered
from derps_tui.play import sources
from derps_tui.play.session import Session
from derps_tui.storage.history import Step


def repeat(session: Session, action: Action, wanted: Callable[[Fight[Any]], bool]) -> bool:
    """Stops after a step that changes a sheet, and before one that is refused, asks for a die or
    does nothing: those are for `submit`. Says whether it made any.
    """
    with session.writing():
        fight, parts, steps = session.fight, session.parts, list[Step]()
        while not session.asking and wanted(fight) and not (steps and steps[-1].sheets):
            source = sources.asking(session.asks, fight, session.random(0, len(steps)))
            scene = session.scene_of(fight.copy(), Answers(source))
            try:
                actor = commands.run(scene, action)
            except (Unanswered, Refusal):
                break
            line = notation(sources.as_done(action, 0, actor, fight), session.game.verbs)
            step, after = session.step_made(line, scene, fight, parts)
            if not (step.before or step.after):
                break
            steps.append(step)
            fight, parts, last = scene.fight, after, scene
        if steps:
            session.add(steps, fight, parts)
            session.last, session.news = last.last, told(last.log, Viewer.REFEREE)
    return bool(steps)
