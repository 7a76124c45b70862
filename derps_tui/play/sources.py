"""Where answers come from: dice typed in the line, a person, or the app's own dice."""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import structs

from derps_tui.core.actions import Action
from derps_tui.core.errors import Unclear
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.questions import Answer, Answers, Question, Unanswered, by_chance
from derps_tui.core.text import counted

# Whether a question goes to a person.
Asks = Callable[[Question, Fight[Any]], bool]


def nobody_answers(question: Question, fight: Fight[Any]) -> bool:
    return False


def people_answer(question: Question, fight: Fight[Any]) -> bool:
    """Every real choice, and the dice of those who roll their own."""
    if not question.sides:
        return len(question.faces) != 1
    if owner := fight.with_id(question.owner):
        return bool(owner.real_dice)
    return bool(fight.combatants) and all(who.real_dice for who in fight.combatants)


def seats_answer(question: Question, fight: Fight[Any]) -> bool:
    """Under a script, the players at the table are the only people to ask."""
    owner = fight.with_id(question.owner)
    return bool(owner and owner.seat) and people_answer(question, fight)


class LineDice:
    """The dice given in a line, in order. The app makes up the rest, and nobody is asked."""

    def __init__(self, faces: list[int | None], random: Random) -> None:
        self.left, self._random = list(faces), random

    def __call__(self, question: Question) -> Answer:
        face = self.left.pop(0) if self.left and question.takes_die else None
        return by_chance(question, self._random.randrange) if face is None else face


def asking(asks: Asks, fight: Fight[Any], random: Random) -> Callable[[Question], Answer]:
    def source(question: Question) -> Answer:
        if asks(question, fight):
            raise Unanswered(question)
        return by_chance(question, random.randrange)

    return source


def own_dice(
    owner: int, typed: LineDice, answered: int, others: Callable[[Question], Answer]
) -> Callable[[Question], Answer]:
    """The dice in a seat's line are only ever its own, and lapse once anyone has been asked."""
    if answered:
        typed.left.clear()
    return lambda q: typed(q) if q.owner == owner and q.takes_die and typed.left else others(q)


def as_done(action: Action, unused: int, actor: Combatant | None, before: Fight[Any]) -> Action:
    """The action as its step keeps it: with its actor, and without dice, all of which it used."""
    if unused:
        used = len(action.dice) - unused
        raise Unclear(f"Too many dice: that takes {counted(used, 'die', 'dice')}.")
    named = before.with_id(actor.id) if actor and not action.actor else None
    return structs.replace(action, actor=named.name if named else action.actor, dice=())


def unanswerable(question: Question) -> Answer:
    raise Unanswered(question)


def app_dice(seed: int | None = None) -> Answers:
    return Answers(LineDice([], Random(seed)))
