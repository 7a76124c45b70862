"""A character in the making. Only the answers are kept, and the sheet is made again from them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.questions import Answer, Answers, Question, Unanswered
from derps_tui.core.text import near_miss
from derps_tui.play import characters
from derps_tui.play.sources import unanswerable
from derps_tui.storage.campaign import Campaign

Source = Callable[[Question], Answer]


class Said(Struct, frozen=True):
    """An answer that can find its question again, after an earlier one has changed."""

    to: str
    answer: Answer
    usual: bool = False  # it was the default, and so follows the default


class Draft(Struct):
    game: str
    name: str
    given: list[Said]
    waiting: list[Said]
    undone: list[Said]
    typing: str = ""
    unfinished: dict[str, str] = {}  # by label, the fields of a game's own page


def gist(question: Question) -> str:
    """Without the costs and names that vary from one asking to the next."""
    return question.topic if question.free else question.prompt.partition("?")[0]


def step_of(question: Question) -> str:
    if question.takes_die:
        return question.prompt.rpartition(" for ")[2]
    words = question.prompt.lower().replace("?", "").replace(",", "").split()
    topic = question.topic or question.prompt
    spelled = topic if topic in words or question.default == "" else near_miss(topic, words)
    return (spelled or topic).capitalize()


def is_list(question: Question) -> bool:
    """It is asked again and again, and each answer changes what the earlier ones made."""
    return question.free and question.invent is not None


def _said(question: Question, answer: Answer) -> Said:
    return Said(gist(question), answer, answer == question.default)


class Making:
    def __init__(self, campaign: Campaign, game: AnyGame, name: str) -> None:
        self.campaign, self.game, self.name = campaign, game, name
        self.waiting: list[Said] = []  # later answers, until the gap before them is filled
        self.undone: list[Said] = []  # for redo, the next one last
        self._run([])

    def _run(self, answers: Sequence[Answer], source: Source = unanswerable) -> None:
        """A refused answer changes nothing."""
        given = Answers(source, answers)
        self.sheet, self.question = characters.draft(self.campaign, self.game, self.name, given)
        self.asked = given.asked

    @property
    def answers(self) -> list[Answer]:
        return [answer for _, answer in self.asked]

    @property
    def given(self) -> list[Said]:
        return [_said(*pair) for pair in self.asked]

    def before(self, place: int) -> "Making":
        """As it stood when that answer was asked for."""
        earlier = Making(self.campaign, self.game, self.name)
        earlier._run(self.answers[:place])
        return earlier

    def rename(self, name: str) -> None:
        self.name = name
        self._run(self.answers)

    def answer(self, answer: Answer) -> list[Said]:
        """This and `change` give the later answers that no longer fit."""
        self._run([*self.answers, answer])
        question, said = self.asked[-1][0], self.given[-1]
        replaces = self.undone and self.undone[-1].to == said.to
        if replaces and (not is_list(question) or self.undone[-1] == said):
            self.undone.pop()
        return self._refit()

    def change(self, place: int, answer: Answer) -> list[Said]:
        later = self.given[place + 1 :]
        self._run([*self.answers[:place], answer])
        self.waiting[:0] = later
        return self._refit()

    def restore(self, given: Sequence[Said]) -> list[Said]:
        """From the top, since the campaign's tables may have changed."""
        self._run([])
        self.waiting[:0] = [Said(said.to, said.answer) for said in given]
        return self._refit()

    def _takes(self, said: Said) -> bool:
        if not (question := self.question) or gist(question) != said.to:
            return False
        answer = question.default if said.usual and question.default is not None else said.answer
        values = [option.value for option in question.options]
        if values and not question.free and answer not in values:
            return False
        with suppress(Refusal):
            self._run([*self.answers, answer])
            return True
        return False

    def _refit(self) -> list[Said]:
        lost: list[Said] = []
        while (at := next((n for n, s in enumerate(self.waiting) if self._takes(s)), -1)) >= 0:
            lost += self.waiting[:at]
            del self.waiting[: at + 1]
        asking = gist(self.question) if self.question else None
        lost += [said for said in self.waiting if asking in (None, said.to)]
        self.waiting = [said for said in self.waiting if asking not in (None, said.to)]
        return [said for said in lost if not said.usual]

    def undo(self, typed: str = "") -> None:
        """Text that was being typed can be redone too."""
        if typed and self.question and self.question.free and not self.question.options:
            self.undone.append(Said(gist(self.question), typed))
        last = self.given[-1]
        self._run(self.answers[:-1])
        self.undone.append(last)

    @property
    def redoable(self) -> Said | None:
        fits = self.undone and self.question and self.undone[-1].to == gist(self.question)
        return self.undone[-1] if fits else None

    def redo(self) -> None:
        if not self._takes(said := self.undone.pop()):
            raise Refusal(f"{said.answer} no longer fits.")
        self._refit()

    def fill(self, source: Source, until: str = "") -> None:
        """Answer from `source` up to that step, or to the end."""
        while self.question and step_of(self.question) != until:
            self.answer(source(self.question))

    def steps_ahead(self) -> list[str]:
        """Where the plainest answers would lead. Other answers may bring other steps."""
        found = []

        def plainest(question: Question) -> Answer:
            found.append(step_of(question))
            kept = (s.answer for s in self.waiting if s.to == gist(question))
            if question.default is not None:
                return question.default
            if question.takes_die:
                return question.possible[-1]
            if not (values := [option.value for option in question.options]):
                raise Unanswered(question)
            return next((answer for answer in kept if answer in values), values[0])

        with suppress(Refusal):
            characters.draft(self.campaign, self.game, self.name, Answers(plainest, self.answers))
        return list(dict.fromkeys(found))
