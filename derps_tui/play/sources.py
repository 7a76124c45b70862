"""Where answers come from: dice typed in the line, a person, or the app's own dice."""

from collections.abc import Callable
from random import Random
from typing import Any

from derps_tui.core.fight import Fight
from derps_tui.core.questions import Answer, Answers, Question, Unanswered, by_chance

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


def unanswerable(question: Question) -> Answer:
    raise Unanswered(question)


def app_dice(seed: int | None = None) -> Answers:
    return Answers(LineDice([], Random(seed)))
