"""Rules ask; they never wait.

A rule gets dice and choices from `Answers`. When a person must answer, `Unanswered` is raised,
and the caller runs the rule again from the top with one more answer.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from derps_tui.core.errors import Unclear
from derps_tui.core.text import clean, clean_prose, find, listed, whole_number

Answer = int | str
Below = Callable[[int], int]  # a random number from 0 to n - 1


class Person(Protocol):
    id: int
    name: str


class Option(Struct, frozen=True):
    value: str
    detail: str = ""
    key: str = ""


class Die(Struct, omit_defaults=True):
    """One that somebody owes; or, with its face, one that they have given ahead of the roll."""

    who: int
    purpose: str  # as the rule gives it to `Answers.die`
    sides: int
    count: int = 1
    face: int = 0
    veiled: bool = False  # a player's, which would give an NPC's figure away

    @property
    def name(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides} {self.purpose}"


class Question(Struct, kw_only=True):
    """A die (`sides`), a pick of stored dice (`faces`), free text (`free`), or else a choice."""

    prompt: str
    topic: str = ""  # the `derps new` option that answers it
    owner: int = 0  # the combatant whose die or choice it is
    purpose: str = ""  # of a die
    untold: bool = False  # a die of which players must not learn, even that it is rolled
    sides: int = 0
    count: int = 1  # several dice are answered by their sum
    faces: Sequence[int] = ()
    options: Sequence[Option] = ()
    free: bool = False
    prose: bool = False  # free text that keeps its line breaks
    default: Answer | None = None  # taken when nobody is asked; without one, chance decides
    hint: Callable[[str], str] | None = None  # shown live under free text; may refuse
    invent: Callable[[Below], Answer] | None = None  # how chance answers free text

    @property
    def takes_die(self) -> bool:
        return bool(self.sides or self.faces)

    @property
    def possible(self) -> Sequence[int]:
        """What its dice can show."""
        return self.faces or range(self.count, self.count * self.sides + 1)

    def accept(self, answer: Answer) -> Answer:
        """The answer in its proper form, or a refusal."""
        if self.takes_die:
            return self._face(whole_number(str(answer), "A die"))
        if self.free:
            return (clean_prose if self.prose else clean)(str(answer))
        return find(str(answer), (o.value for o in self.options), self.topic or "choice")

    def _face(self, face: int) -> int:
        if face == 0 and (self.faces or (self.sides in (10, 100) and self.count == 1)):
            face = 10 if self.faces else self.sides  # as such dice are marked
        if self.faces:
            if face not in self.faces:
                stored = listed(map(str, self.faces), "or")
                raise Unclear(f"{self.prompt}: pick {stored}, not {face}.")
        elif face not in self.possible:
            count = self.count if self.count > 1 else "A "
            raise Unclear(f"{count}d{self.sides} cannot show {face}.")
        return face


def take_die(given: list[Die], wanted: Die | Question) -> int:
    """The face of the first that fits, which is taken out; or 0."""
    owner = wanted.who if isinstance(wanted, Die) else wanted.owner
    for place, die in enumerate(given):
        if die.who == owner and die.purpose == wanted.purpose and die.sides == wanted.sides:
            return given.pop(place).face
    return 0


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Answers:
    """Hands out the answers given so far, then those of `source`, which may raise `Unanswered`."""

    def __init__(self, source: Callable[[Question], Answer], given: Sequence[Answer] = ()) -> None:
        self._source, self._given = source, given
        self.unasked = 0  # the combatant whom the app is playing, whose choices take their default
        self.held: list[Die] = []  # the dice given ahead, which come before any other
        self.asked: list[tuple[Question, Answer]] = []
        self.ruled_out: dict[str, str] = {}  # topics that a rule left unasked or cut short, and why

    def ask(self, question: Question) -> Answer:
        if self.unasked and question.owner == self.unasked and question.default is not None:
            return question.default
        known = len(self.asked) < len(self._given)
        answer = question.accept(self._given[len(self.asked)] if known else self._source(question))
        self.asked.append((question, answer))
        return answer

    def die(
        self, sides: int, who: Person | None, purpose: str, count: int = 1, untold: bool = False
    ) -> int:
        dice = f"{count if count > 1 else ''}d{sides}"
        prompt = f"{who.name}: {dice} {purpose}" if who else f"{dice} {purpose}"
        owner = who.id if who else 0
        question = Question(prompt=prompt, topic="dice", owner=owner, sides=sides, count=count)
        question.purpose, question.untold = purpose, untold
        return (self.held and take_die(self.held, question)) or int(self.ask(question))

    def choose(
        self,
        topic: str,
        prompt: str,
        options: Sequence[Option],
        default: str | None = None,
        who: Person | None = None,
    ) -> str:
        if len(options) == 1:
            return options[0].value
        owner = who.id if who else 0
        asked = Question(prompt=prompt, topic=topic, options=options, default=default, owner=owner)
        return str(self.ask(asked))

    def write(self, topic: str, prompt: str, default: str = "") -> str:
        return str(self.ask(Question(prompt=prompt, topic=topic, free=True, default=default)))


def by_chance(question: Question, below: Below) -> Answer:
    """The app's own answer."""
    if question.sides:
        return sum(below(question.sides) + 1 for _ in range(question.count))
    if question.invent:
        return question.invent(below)
    if question.default is not None:
        return question.default
    return question.options[below(len(question.options))].value
