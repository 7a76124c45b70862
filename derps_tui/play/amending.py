"""`amend`: an earlier step changed, and the rest played again.

The mended steps are saved as a branch of the history, so whatever reads the steps in effect tells
only the new story. The last of them names the branch that it replaced, for undo.
"""

from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from msgspec import Struct, structs

from derps_tui.core.actions import Action
from derps_tui.core.changes import applied, difference
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import Fight
from derps_tui.core.language import notation, parse
from derps_tui.core.log import Entry, Told, Viewer, told
from derps_tui.core.questions import Question
from derps_tui.core.scene import AnyScene, Last
from derps_tui.core.text import counted, shorten
from derps_tui.play import replaying
from derps_tui.play.replaying import Recalled
from derps_tui.play.saving import SavedFight
from derps_tui.storage import fights
from derps_tui.storage.fights import fight_from
from derps_tui.storage.history import Parts, Step, changes, runs_of


class Past(Struct):
    """The last few steps in effect, oldest first, and the fight as it stood before them."""

    steps: list[Step]
    parts: Parts

    @property
    def fight(self) -> Fight[Any]:
        return fight_from(self.parts)


def past(saved: SavedFight, back: int) -> Past:
    timeline, seal, parts = saved.header.timeline, saved.header.seal, saved.parts
    if not 1 <= back <= timeline.done:
        so_far = counted(timeline.done, "step")
        raise Unclear(f"There is no step {back} back: this has had {so_far}.")
    steps = list(map(saved.step, islice(timeline.latest_first(), back)))
    for step in steps:
        if seal != step.seal:
            raise Refusal(fights.mixed_up(saved.file.folder))
        seal, parts = step.follows, step.cross(parts, back=True)
    return Past(steps[::-1], parts)


def amend(saved: SavedFight, back: int, line: str, random: Random) -> tuple[Last, list[Told]]:
    old = past(saved, back)
    first, parts, last = _mended(saved, old, line, random)
    steps, news, left_out = [first], told(first.log, Viewer.REFEREE), list[Entry]()
    then = old.steps[0].cross(old.parts, back=False)
    for step in old.steps[1:]:
        # What came from the sheets between two steps shows as a step not starting where one ended.
        before = step.cross(step.cross(then, back=False), back=True)
        parts, then = _merged(then, before, parts), step.cross(before, back=False)
        try:
            new, parts = _retold(saved, step, before, parts, random)
        except Refusal as error:
            what = f"Left out: {in_words(step.action)}. {error}"
            left_out.append(Entry((what,), "note", "warning", secret=True))
            continue
        steps.append(new)
        news += told(new.log, Viewer.REFEREE) if new.log != step.log else []
    parts = _merged(then, saved.parts, parts)
    timeline = saved.header.timeline
    steps[-1].amends = runs_of(timeline.numbers()[: timeline.done])
    steps[-1].log = [*steps[-1].log, *left_out]
    saved.sheets.forget()
    saved.add(steps, fight_from(parts), parts, old.steps)
    again = f", and {counted(len(steps) - 1, 'later step')} played again" * (len(steps) > 1)
    dropped = f" {counted(len(left_out), 'step')} left out." * bool(left_out)
    summary = Told(f"Amended{again}.{dropped}", "warning" if left_out else "dim")
    return last, [*news, *told(left_out, Viewer.REFEREE), summary]


def in_words(line: str, most: int = 100) -> str:
    return shorten(line.replace('"', ""), most)


def _mended(saved: SavedFight, old: Past, line: str, random: Random) -> tuple[Step, Parts, Last]:
    step, fight = old.steps[0], old.fight
    scene = replaying.past_scene(saved, fight)
    action = in_place_of(step, parse(line, scene), scene)
    if was := replaying.recall(saved, step, fight):
        asked = was.asked
    else:  # with nothing to say what each die was for, they go in order to any that they fit
        faces = [face for face in step.answers if isinstance(face, int)]
        asked = [(Question(prompt=""), face) for face in faces]
    wanted = Recalled(action, [], asked, fight.phase, was.excused if was else 0)
    scene, action = replaying.again(saved, wanted, fight, random, changed=True)
    return *_step(saved, step, notation(action, saved.game.verbs), scene, old.parts), scene.last


def in_place_of(step: Step, action: Action, scene: AnyScene) -> Action:
    """With the step's actor unless it names one, and as secret as the step was."""
    if action.odds or action.verb == "amend" or action.verb not in scene.game.verbs:
        raise Unclear(f"A step cannot be amended to `{'odds' if action.odds else action.verb}`.")
    with suppress(Refusal):
        old = parse(step.action, scene)
        if not action.actor and scene.game.verbs[action.verb].subject != "none":
            action = structs.replace(action, actor=old.actor, others=old.others)
        return structs.replace(action, secret=action.secret or old.secret)
    return action


def _retold(
    saved: SavedFight, step: Step, before: Parts, parts: Parts, random: Random
) -> tuple[Step, Parts]:
    """`before` is how things stood when it was first taken, and `parts` how they stand now."""
    old = None if parts == before else replaying.recall(saved, step, fight_from(before))
    if not old:
        return _copied(step, before, parts)
    scene, _ = replaying.again(saved, old, fight_from(parts), random)
    new, parts = _step(saved, step, step.action, scene, parts)
    new.played = replaying.lines_of(old.played, saved.game)
    return new, parts


def _step(
    saved: SavedFight, old: Step, line: str, scene: AnyScene, parts: Parts
) -> tuple[Step, Parts]:
    step, parts = saved.step_made(line, scene, fight_from(parts), parts)
    step.date = old.date
    saved.file.places.save(scene.fight.left)  # undo can stop at any step, so each keeps its own
    return step, parts


def _copied(step: Step, before: Parts, parts: Parts) -> tuple[Step, Parts]:
    """For a step that nothing has changed for, or that has no line, such as taking a seat."""
    newcomers = step.after.keys() - step.before.keys()
    if not step.before.keys() <= parts.keys() or newcomers & parts.keys():
        raise Refusal("Other people are there now.")
    now = _merged(before, step.cross(before, back=False), parts)
    if newcomers:
        now["fight"] = now["fight"] | {"last_id": max(map(int, now.keys() - {"fight"}))}
        now["fight"]["last_id"] = max(now["fight"]["last_id"], parts["fight"].get("last_id", 0))
    old, new = changes(parts, now)
    return structs.replace(step, before=old, after=new, paid_as={}, amends=""), now


def _merged(was: Any, now: Any, mine: Any) -> Any:
    """`mine`, with what turned `was` into `now` done to it too. None is a field at its default."""
    if was == now:
        return mine
    if mine == was:
        return now
    kinds = {type(each) for each in (was, now, mine) if each is not None}
    if kinds == {dict} and mine and now:
        was = was or {}
        both = {k: _merged(was.get(k), now.get(k), mine.get(k)) for k in mine | now}
        return {key: value for key, value in both.items() if value is not None}
    if kinds == {int}:
        return max(min(0, now or 0), (mine or 0) + (now or 0) - (was or 0))
    if kinds == {list}:
        return applied(difference({"": was or []}, {"": now or []}), {"": mine or []}, {})[""]
    return None if kinds == {dict} else mine
