"""A rule's question as a menu: one key for a die."""

from collections.abc import Callable
from functools import partial
from typing import cast

from derps_tui.core.menu import Menu, Offer, Reply, lettered
from derps_tui.core.questions import Answer, Question

# The number row, carried on past 9.
FACE_KEYS = {10: "0", 11: "-", 12: "="} | {face: str(face) for face in range(1, 10)}
MOST_LETTERED = 12


def question_menu(
    question: Question,
    answer: Callable[[Answer], Reply],
    by_chance: Callable[[], Reply],
    taken: str = "",
) -> Menu:
    if question.menu:
        return cast(Menu, question.menu(answer))
    if question.takes_die:
        faces = question.faces or range(question.count, question.count * question.sides + 1)
        if max(faces[0], faces[-1]) not in FACE_KEYS:
            return Menu(question.prompt, typed=lambda text: answer(text) if text else by_chance())
        offers = [
            Offer(FACE_KEYS[face], str(face) if face > 9 else "", partial(answer, face))
            for face in faces
        ]
        label = "take the best" if question.faces else "roll it for me"
        return Menu(question.prompt, [Offer("enter", label, by_chance), *offers], compact=True)
    options = [Offer(o.key, o.value, partial(answer, o.value), o.detail) for o in question.options]
    if question.free:
        text = "" if options else str(question.default or "")
        return Menu(question.prompt, options, typed=answer, text=text, hint=question.hint)
    values = [option.value for option in question.options]
    cursor = values.index(str(question.default)) if question.default in values else 0
    offers = lettered(options, taken) if len(options) <= MOST_LETTERED else options
    return Menu(question.prompt, offers, cursor=cursor)
