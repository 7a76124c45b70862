"""Playing by post: dice that arrive one at a time, and the rolls that wait for them.

A die is kept in the fight under its owner and purpose, where `Answers` finds it when a rule asks.
So no rule knows how its dice came. A game says which rolls are due (`Turns.due`); for any other
that the referee awaits, a rehearsal finds the dice.
"""

from itertools import count

from msgspec import structs

from derps_tui.core import commands
from derps_tui.core.actions import Action, Due
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import Awaited, Combatant
from derps_tui.core.language import notation, parse
from derps_tui.core.log import Objection, Part, Words, figure, series
from derps_tui.core.questions import Answer, Answers, Die, Question, by_chance, take_die
from derps_tui.core.scene import AnyScene, Scene

NOTHING = "nothing"
BY_THE_APP = "?"


def rolled(scene: AnyScene, who: Combatant, face: str) -> None:
    fight = scene.fight
    owed = [(die, due) for die, due in scene.game.owed(fight) if die.who == who.id]
    if not owed:
        raise _not_owed(scene, who)
    die, due = owed[0]
    question = Question(prompt=f"{who.name}: {die.name}", sides=die.sides, count=die.count)
    if face == BY_THE_APP:
        number = int(scene.answers.ask(question))
    elif scene.seat and not who.real_dice:
        raise Unclear("The app rolls your dice, unless the referee lets you type them: rolled ?")
    else:
        number = int(question.accept(face))
    fight.given.append(structs.replace(die, face=number))
    shown = f" {number} {die.purpose}"
    told = Words([Part("figure", shown, True)]) if die.veiled else figure(who, shown)
    scene.secret |= due.secret
    scene.say("{} rolls{}.", who, told, tone="dim", kind="die")


def _not_owed(scene: AnyScene, who: Combatant) -> Refusal:
    if any(die.who == who.id for die in scene.fight.given):
        return Objection("{}'s die is in already. `undo` or `amend` changes it.", who)
    if any(not due.secret for _, due in scene.game.owed(scene.fight)):
        return Objection("{} has no die in the roll that is due.", who)
    return Objection("No roll is due. The referee calls for one with `await` and its line.")


def call_for(scene: AnyScene, line: str) -> None:
    fight = scene.fight
    if line.lower() == NOTHING:
        if not fight.awaited:
            raise Refusal("No roll has been called for.")
        scene.secret |= all(each.secret for each in fight.awaited)
        fight.awaited = []
        scene.say("The roll is called off.", tone="dim", kind="die")
        return
    action = parse(line, scene)
    if action.verb not in scene.game.verbs.keys() - {"await", "rolled", "amend"} or action.odds:
        raise Refusal("`await` takes a line that rolls dice, such as a test or an attack.")
    if action.dice:
        raise Refusal("Leave the dice out. Each comes later, as: WHO: rolled N")
    action = structs.replace(action, secret=action.secret or scene.secret)
    awaited = _rehearsed(scene, action)
    if any(each.line == awaited.line for each in fight.awaited):
        raise Refusal("That roll has been called for already.")
    fight.awaited.append(awaited)
    scene.secret = awaited.secret
    people = {die.who: fight.with_id(die.who) for die in awaited.dice}
    scene.say("A roll is called for, from {}.", series(people.values()), tone="dim", kind="die")


def _rehearsed(scene: AnyScene, action: Action) -> Awaited:
    """What follows a die that is missing may hang on it, so each person owes one at a time."""
    fight, dice, owing, varied = scene.fight.copy(), list[Die](), set[int](), count()
    given, fight.given, fight.awaited = fight.given, [], []
    untold = list[Die]()  # waited for only when there is no other, and then in secret

    def source(question: Question) -> Answer:
        die = Die(question.owner, question.purpose, question.sides, question.count)
        if question.untold:
            untold.append(die)
        elif question.sides and question.owner and question.owner not in owing:
            dice.append(die)
            if face := take_die(given, question):
                return face
            owing.add(question.owner)
        return by_chance(question, lambda most: next(varied) % most)

    trial: AnyScene = Scene(scene.game, fight, Answers(source), scene.world)
    trial.places = scene.places
    actor = commands.run(trial, action)
    if not (dice or untold):
        raise Refusal(f"Nobody has a die to roll for that `{action.verb}`.")
    line = notation(structs.replace(action, actor=actor.name if actor else ""), scene.game.verbs)
    unseen = any((who := scene.fight.with_id(die.who)) and who.hidden for die in dice)
    return Awaited(line, dice or untold, action.secret or unseen or not dice)


def catch_up(scene: AnyScene, done: Action) -> None:
    """After an action: forget what can no longer be rolled, and make a roll that has its dice."""
    fight, kept = scene.fight, []
    for awaited in fight.awaited:
        try:
            if not _same(action := parse(awaited.line, scene), done):
                kept.append(_rehearsed(scene, action))
        except Refusal:
            scene.say("That roll is off: {}", awaited.line, tone="warning", secret=True)
    fight.awaited = kept
    dues, spare = scene.game.dues(fight), list(fight.given)
    ready = [due for due in dues if all([take_die(spare, die) for die in due.dice])]  # noqa: C419
    for die in spare:
        fight.given.remove(die)
    if ready:
        _make(scene, ready[0])


def _same(awaited: Action, done: Action) -> bool:
    alike = (awaited.verb, awaited.arguments) == (done.verb, done.arguments)
    return alike and done.actor in ("", awaited.actor)


def _make(scene: AnyScene, due: Due) -> None:
    """It is the referee's roll, even if a seat gave the last die."""
    seat, scene.seat = scene.seat, None
    commands.run(scene, parse(due.action, scene) if isinstance(due.action, str) else due.action)
    scene.seat = seat
