"""What the screens and line mode need of a fight. A session has it, and so has a seat."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from derps_tui.core.actions import Action
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.log import Odds, Told
from derps_tui.core.questions import Answer, Question
from derps_tui.core.scene import AnyScene
from derps_tui.core.view import View


class Stale(Refusal):
    """The fight moved on between being shown and being acted on."""


class Asking(Struct):
    """A half-answered action: the question now, and what has come up so far."""

    action: Action | None  # none if it is not this user's to see
    question: Question
    so_far: list[tuple[Question, Answer]]
    by: int = 0  # the combatant whose seat sent it
    secret: bool = False


class Client(Protocol):
    view: View  # a new one whenever the fight has changed
    asking: Asking | None
    news: list[Told]  # what the latest call had to say

    @property
    def warnings(self) -> list[str]: ...

    @property
    def player(self) -> Combatant | None:
        """Whoever's turn it is, if this user may play it."""

    @property
    def position(self) -> object:
        """Changes when the fight moves on."""

    def scene(self) -> AnyScene:
        """The view's fight, to read lines against and to build menus from. Never to change."""

    def log(self, most: int) -> list[Told]: ...

    def allows(self, action: Action) -> bool:
        """Whether it is this user's to try. The rules may still refuse it."""

    def odds(self, actions: Sequence[Action]) -> list[Odds | Refusal | None]:
        """For each, the roll that it would make, if any; or why it would be refused."""

    def watched(self) -> list[Path]: ...

    def refresh(self) -> bool:
        """Follow the disk. Says whether someone else had moved the fight on."""

    def submit(self, action: Action | str) -> None:
        """An action, or a line of the fight language."""

    def answer(self, answer: Answer | None) -> None:
        """With none, the app answers the question that is waiting."""

    def take_back(self) -> None:
        """Ask again for the last die or choice that a person gave. With none, cancel."""

    def cancel(self) -> None: ...
