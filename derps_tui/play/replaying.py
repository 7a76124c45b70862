"""Playing an old step again in a past that has changed: the same people, with the same dice."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, cast

from msgspec import Struct, convert, structs

from derps_tui.core import commands, shapes
from derps_tui.core.actions import Action
from derps_tui.core.changes import only
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.language import notation, parse
from derps_tui.core.log import AgainstRules, Viewer, told
from derps_tui.core.questions import Answer, Answers, Question, Unanswered, by_chance
from derps_tui.core.scene import AnyScene, World
from derps_tui.core.sheet import Sheet
from derps_tui.play import sources
from derps_tui.play.saving import SavedFight
from derps_tui.storage.history import Step

Asked = list[tuple[Question, Answer]]


class Recalled(Struct):
    """What a step did, and what each of its answers was to."""

    action: Action
    played: list[Action]  # what `auto` chose
    asked: Asked
    phase: str
    excused: int = 0  # the objections passed over when it was last played out of order


class SameDice:
    """Gives a question the answer that it had before, or else the next that fits it."""

    def __init__(self, asked: Asked, random: Random, fight: Fight[Any] | None = None) -> None:
        """With `fight`, nobody takes a die from another who is standing in it."""
        self._left, self._random = list(asked), random
        self._keepers = {who.id for who in fight.combatants if who.standing} if fight else set()
        self.typed: list[int | None] = []  # the dice that a new line gives, which come first

    def __call__(self, question: Question) -> Answer:
        answer = self._earlier(question)
        if self.typed and question.takes_die:
            answer = self.typed.pop(0)
        return by_chance(question, self._random.randrange) if answer is None else answer

    def _earlier(self, question: Question) -> Answer | None:
        def distance(place: int) -> tuple[bool, bool]:
            old = self._left[place][0]
            return old.prompt != question.prompt, old.owner != question.owner

        fitting = [place for place, pair in enumerate(self._left) if self._fits(question, *pair)]
        return self._left.pop(min(fitting, key=distance))[1] if fitting else None

    def _fits(self, new: Question, old: Question, answer: Answer) -> bool:
        if old.prompt and (new.sides, new.count, new.topic) != (old.sides, old.count, old.topic):
            return False
        if old.owner in self._keepers and old.owner != new.owner and old.prompt != new.prompt:
            return False
        with suppress(Refusal):
            return new.accept(answer) == answer
        return False


class _AsItWas:
    """The campaign, less what the steps being played again have since done to the sheets."""

    def __init__(self, saved: SavedFight) -> None:
        self._campaign, self._keeping = saved.campaign, saved.game.keeping

    def __getattr__(self, name: str) -> Any:
        return getattr(self._campaign, name)

    def sheet_for(self, who: Combatant) -> Sheet | None:
        if not (sheet := self._campaign.sheet_for(who)):
            return None
        then = only(who.arrived, self._keeping.lasting)
        return convert(shapes.filled(sheet) | then, type(sheet))


def past_scene(saved: SavedFight, fight: Fight[Any], answers: Answers | None = None) -> AnyScene:
    """On a copy of the fight."""
    scene = saved.scene_of(fight.copy(), answers or Answers(sources.unanswerable))
    scene.world = cast("World", _AsItWas(saved))
    return scene


def recall(saved: SavedFight, step: Step, fight: Fight[Any]) -> Recalled | None:
    """By running it as it ran. None if it has no line, or the rules no longer run it so."""
    scene = past_scene(saved, fight)
    try:
        action, played = parse(step.action, scene), [parse(line, scene) for line in step.played]
        chosen: list[Action] = []
        game = _noting(saved.game, chosen)

        def as_it_ran(anyway: bool) -> AnyScene:
            scene = past_scene(saved, fight, Answers(sources.unanswerable, step.answers))
            scene.game, chosen[:] = game, []
            _run(scene, action, played, anyway)
            return scene

        try:
            scene = as_it_ran(False)
        except AgainstRules:  # it has been played out of order before
            scene = as_it_ran(True)
    except (Refusal, Unanswered):
        return None
    excused = 0 if action.anyway else sum(entry.kind == "overruled" for entry in scene.log)
    return Recalled(action, played or chosen, scene.answers.asked, fight.phase, excused)


def _noting(game: AnyGame, chosen: list[Action]) -> AnyGame:
    if not (tactics := game.tactics):
        return game

    def choose(scene: AnyScene, who: Combatant | None) -> Action:
        action = tactics.choose(scene, who)
        chosen.append(structs.replace(action, actor=who.name if who else ""))
        return action

    return structs.replace(game, tactics=structs.replace(tactics, choose=choose))


def again(
    saved: SavedFight, old: Recalled, fight: Fight[Any], random: Random, changed: bool = False
) -> tuple[AnyScene, Action]:
    """Refuses if it can no longer happen. `changed` is for the step with a new line."""

    def attempt(anyway: bool) -> tuple[AnyScene, Action]:
        dice = SameDice(old.asked, random, None if changed else fight)
        dice.typed += old.action.dice
        scene = past_scene(saved, fight, Answers(dice))
        actor = _run(scene, old.action, old.played, anyway)
        return scene, sources.as_done(old.action, len(dice.typed), actor, fight)

    try:
        return attempt(False)
    except AgainstRules:
        excused = _out_of_order(saved.game, old, fight) * max(1, len(old.played))
        if not (excused := max(excused, old.excused)):
            raise
        scene, action = attempt(True)
        overruled = [entry for entry in scene.log if entry.kind == "overruled"]
        if len(overruled) > excused:
            why = (said.text.partition(": ")[2] for said in told(overruled, Viewer.REFEREE))
            raise AgainstRules("{}", " ".join(dict.fromkeys(why))) from None
    scene.log = [entry for entry in scene.log if entry.kind != "overruled"]
    return scene, action


def _out_of_order(game: AnyGame, old: Recalled, fight: Fight[Any]) -> int:
    """How many objections are only to when it is done: the turn, and the phase."""
    if fight.free or fight.over or old.phase == "free":
        return 0
    first = old.played[0] if old.played else old.action
    if game.verbs[first.verb].subject != "turn":
        return int(old.phase != fight.phase and old.phase in game.turns.rolled_phases)
    who = next((who for who in fight.combatants if who.name == first.actor), None)
    if who and not who.standing:
        raise Refusal(f"{who.name} is {'not in the battle' if who.state == 'up' else who.state}.")
    return bool(who and who is not game.turn(fight)) + (old.phase != fight.phase)


def _run(
    scene: AnyScene, action: Action, played: Sequence[Action], anyway: bool
) -> Combatant | None:
    actor = None
    for each in played or [action]:
        if played and each.actor:
            scene.answers.unasked = scene.named(each.actor).id
        insisted = structs.replace(each, anyway=anyway or action.anyway, secret=action.secret)
        actor = commands.run(scene, insisted)
    return actor


def lines_of(actions: Sequence[Action], game: AnyGame) -> list[str]:
    return [notation(action, game.verbs) for action in actions]
