"""Moving through a fight's history: undo, redo, and returning to steps that were abandoned."""

from contextlib import suppress
from itertools import takewhile

from msgspec import structs

from derps_tui.core.errors import Refusal
from derps_tui.core.log import Told, Viewer, told
from derps_tui.core.text import counted
from derps_tui.play.saving import SavedFight
from derps_tui.storage import fights
from derps_tui.storage.history import Step, Timeline, runs_of


def undo(saved: SavedFight) -> Told:
    """The whole of an amend, if that came last."""
    now = saved.header.timeline
    if not (now.done and (runs := saved.step(next(now.latest_first())).amends)):
        return jump(saved, now.done - 1)
    shelved = (*now.shelved, (now.runs, now.done))
    _travel(saved, Timeline(runs, len(Timeline(runs).numbers()), shelved=shelved))
    return Told("Undone: the amendment.", "dim")


def redo(saved: SavedFight) -> Told:
    now = saved.header.timeline
    if not now.shelved or now.done < len(now.numbers()):
        return jump(saved, now.done + 1)
    _travel(saved, Timeline(*now.shelved[-1], shelved=now.shelved[:-1]))
    return Told("Redone: the amendment.", "dim")


def jump(saved: SavedFight, done: int) -> Told:
    now = saved.header.timeline
    if not 0 <= done <= len(now.numbers()):
        raise Refusal(f"There is nothing to {'undo' if done < 0 else 'redo'}.")
    steps = _travel(saved, structs.replace(now, done=done))
    what = summary(steps[0]) if len(steps) == 1 else counted(len(steps), "step")
    return Told(f"{'Undone' if done < now.done else 'Redone'}: {what}", "dim")


def return_to(saved: SavedFight, number: int) -> Told:
    """Any step that was ever taken. Those that followed it then can be redone."""
    now = saved.header.timeline
    numbers, highest = now.numbers(), saved.file.steps.highest(now.highest)
    if not 0 <= number <= highest:
        raise Refusal(f"There is no step {number}: the latest is {highest}.")
    places = {each: place for place, each in enumerate([0, *numbers])}
    if number in places:
        return jump(saved, places[number])
    path = [number]
    while path[-1] not in places:
        if not ((step := saved.step(path[-1])).seal and step.parent < path[-1]):
            raise Refusal("That was abandoned in format 1, which did not note what it followed.")
        path.append(step.parent)
    numbers[places[path[-1]] :] = reversed(path[:-1])
    done = len(numbers)
    with suppress(Refusal):
        while numbers[-1] < highest and saved.step(numbers[-1] + 1).parent == numbers[-1]:
            numbers.append(numbers[-1] + 1)
    _travel(saved, Timeline(runs_of(numbers), done))
    return Told(f"Returned to: {summary(saved.step(number))}", "dim")


def abandoned(saved: SavedFight) -> list[int]:
    """The steps that neither undo nor redo would reach: each run in order, the latest run first."""
    now = saved.header.timeline
    highest = saved.file.steps.highest(now.highest)
    runs = runs_of(sorted(set(range(1, highest + 1)).difference(now.numbers())))
    return Timeline(" ".join(runs.split()[::-1])).numbers()


def summary(step: Step) -> str:
    return next((said.text for said in told(step.log, Viewer.REFEREE)), step.action)


def _travel(saved: SavedFight, to: Timeline) -> list[Step]:
    """Back to where the two part, then forward. Gives the steps crossed."""
    now, seal, parts = saved.header.timeline, saved.header.seal, saved.parts
    here, there = now.numbers()[: now.done], to.numbers()[: to.done]
    if now.runs == to.runs:
        shared = min(now.done, to.done)
    else:
        shared = len(list(takewhile(lambda p: p[0] == p[1], zip(here, there, strict=False))))
    undone, redone = (list(map(saved.step, way)) for way in (here[shared:][::-1], there[shared:]))
    for steps, back in ((undone, True), (redone, False)):
        for step in steps:
            if seal != (step.seal if back else step.follows):
                raise Refusal(fights.mixed_up(saved.file.folder))
            seal, parts = step.follows if back else step.seal, step.cross(parts, back)
    saved.move(fights.fight_from(parts), parts, seal, to, undone, redone)
    return undone + redone
