"""One open fight, as the referee has it: looking, acting and answering."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from msgspec import structs

from derps_tui.core import commands
from derps_tui.core.actions import REDO, UNDO, Action, overreach
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.language import notation, parse
from derps_tui.core.log import Odds, Told, Viewer, told
from derps_tui.core.questions import Answer, Answers, Unanswered
from derps_tui.core.scene import AnyScene, Last
from derps_tui.core.text import clean, listed
from derps_tui.play import sources
from derps_tui.play.client import Asking
from derps_tui.play.saving import SavedFight
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.fights import FightFile, Header, Hosting, Pending
from derps_tui.storage.history import Parts


class Session(SavedFight):
    """The referee's `Client`. Where a call takes `by`, that is the combatant whose seat asks."""

    def __init__(
        self, campaign: Campaign, file: FightFile, fresh: tuple[Header, Fight[Any]] | None = None
    ) -> None:
        self.asks: sources.Asks = sources.nobody_answers
        self.seed: int | None = None
        self.last: Last | None = None
        self.news: list[Told] = []
        self.asking: Asking | None = None
        super().__init__(campaign, file, fresh)

    # Looking

    @property
    def player(self) -> Combatant | None:
        return self.view.turn

    @property
    def position(self) -> object:
        return self.header.timeline, self.header.pending

    @property
    def settled(self) -> bool:
        return not self.sheets.owed

    @property
    def warnings(self) -> list[str]:
        if self.header.timeline.highest:
            return self.sheets.owed
        dead = self.fight.left_out
        absent = [f"Left out, being dead: {listed(dead)}."] if dead else []
        return [*absent, *self.fight.unread, *self.sheets.owed]

    def scene(self, by: int = 0) -> AnyScene:
        return self.scene_of(self.fight, Answers(sources.unanswerable), by)

    def _action(self, given: Action | str, scene: AnyScene) -> Action:
        """A seat's is checked against its rights, and is always its own character's."""
        action = parse(given, scene) if isinstance(given, str) else given
        if not scene.seat:
            return action
        if beyond := overreach(action, self.game.verbs, scene.seat):
            raise Unclear(beyond)
        return structs.replace(action, actor=scene.seat.name)

    def allows(self, action: Action) -> bool:
        return True

    def odds(
        self, actions: Sequence[Action | str], by: int = 0, viewer: Viewer = Viewer.REFEREE
    ) -> list[Odds | Refusal | None]:
        found: list[Odds | Refusal | None] = []
        for action in actions:
            try:
                scene = self.scene(by)
                preview = commands.preview(scene, self._action(action, scene))
                found.append(preview.told(viewer) if preview else None)
            except Refusal as error:
                found.append(error)
        return found

    def log(self, most: int, viewer: Viewer = Viewer.REFEREE) -> list[Told]:
        lines: list[Told] = []
        with suppress(Refusal):  # a damaged step costs its log lines, not the fight
            for number in self.header.timeline.latest_first():
                lines[:0] = told(self.step(number, whole=False).log, viewer)
                if len(lines) >= most:
                    break
        return lines[-most:] if most > 0 else []

    # Acting

    def submit(self, action: Action | str, by: int = 0) -> None:
        if isinstance(action, str) and clean(action)[:1] in ("", "#"):
            return
        with self.writing():
            action = self._action(action, self.scene(by))
            if action in (UNDO, REDO):
                from derps_tui.play import travel

                self._travelled(travel.undo(self) if action == UNDO else travel.redo(self))
            elif action.odds:
                self._tell_odds(action)
            elif action.verb == "amend":
                from derps_tui.play.amending import amend

                self.last, self.news = amend(self, random=self.random(0), **action.arguments)
            elif action.verb == "rolled" and self.asking and self.asking.question.sides:
                self._put_off(by, action)
                self._run(action, [], by)
            else:
                self._run(action, [], by)

    def put_off(self) -> None:
        """Leave the roll that is asking for a die to be played by post."""
        with self.writing():
            self._put_off()

    def _put_off(self, by: int = 0, then: Action | None = None) -> None:
        from derps_tui.play.waiting import putting_off

        steps = putting_off(self, self.asking, by, then)
        self.save_header(pending=None)
        for action in steps:
            self._run(action, [], 0)

    def answer(self, answer: Answer | None) -> None:
        if self.asking and self.asking.question.sides and "rolled" in str(answer).lower().split():
            self.submit(str(answer))
            return
        with self.writing():
            asking, pending = self.asking, self.header.pending
            if not (asking and asking.action and pending):
                raise Refusal("Nothing is waiting for an answer.")
            if answer is None:
                answer = sources.LineDice([], self.random(len(asking.so_far)))(asking.question)
            self._run(asking.action, [*pending.answers, asking.question.accept(answer)], asking.by)

    def take_back(self, by: int = 0) -> None:
        with self.writing():
            asking, pending = self.asking, self.header.pending
            so_far = asking.so_far if asking else []
            given = [n for n, (asked, _) in enumerate(so_far) if self.asks(asked, self.fight)]
            if by and not (given and so_far[given[-1]][0].owner == by):
                raise Unclear("Only the referee can take this back now.")
            if pending and given:
                answers = pending.answers[: given[-1]]
                self.save_header(pending=structs.replace(pending, answers=answers))
            else:
                self.save_header(pending=None)

    def cancel(self) -> None:
        with self.writing():
            self.save_header(pending=None)

    def jump(self, done: int) -> None:
        """Undo or redo until just that many steps are in effect."""
        from derps_tui.play import travel

        with self.writing():
            self._travelled(travel.jump(self, done))

    def return_to(self, number: int) -> None:
        """To just after that step, even if it was abandoned."""
        from derps_tui.play import travel

        with self.writing():
            self._travelled(travel.return_to(self, number))

    def perform(self, name: str, change: Callable[[AnyScene], None]) -> None:
        """One step that the fight language has no words for. The app rolls any dice."""
        with self.writing():
            if self.asking:
                raise Refusal("Finish the roll that is under way first.")
            scene = self.scene_of(self.fight.copy(), Answers(sources.LineDice([], self.random(0))))
            change(scene)
            self._commit(name, scene)

    def set_table(self, terms: Hosting) -> None:
        with self.writing(however_it_stands=True):
            self.save_header(table=terms)

    # Inside the lock

    @contextmanager
    def writing(self, however_it_stands: bool = False) -> Iterator[None]:
        self.news = []
        with super().writing(however_it_stands):
            yield

    def random(self, answered: int, unsaved: int = 0) -> Random:
        place = f"{self.header.timeline.highest + unsaved} {answered}"
        return Random(None if self.seed is None else f"{self.seed} {place}")

    def _run(self, action: Action, given: list[Answer], by: int) -> None:
        random = self.random(len(given))
        typed = sources.LineDice(list(action.dice), random)
        source = sources.asking(self.asks, self.fight, random)
        if action.dice:
            source = sources.own_dice(by, typed, len(given), source) if by else typed
        scene = self.scene_of(self.fight.copy(), Answers(source, given), by)
        try:
            actor = commands.run(scene, action)
        except Unanswered:
            so_far = [answer for _, answer in scene.answers.asked]
            self.save_header(pending=Pending(notation(action, self.game.verbs), so_far, by))
            return
        done = sources.as_done(action, len(typed.left), actor, self.fight)
        self._commit(notation(done, self.game.verbs), scene)

    def _commit(self, line: str, scene: AnyScene) -> None:
        step, parts = self.step_made(line, scene, self.fight, self.parts)
        self.add([step], scene.fight, parts)
        self.last, self.news = scene.last, told(scene.log, Viewer.REFEREE)

    def _travelled(self, said: Told) -> None:
        self.last, self.news = Last(), [said]

    def _tell_odds(self, action: Action) -> None:
        if not (preview := commands.preview(self.scene(), action)):
            raise Unclear(f"`{action.verb}` makes no roll, so it has no odds.")
        self.last = Last(chance=preview.chance)
        self.news = [Told(str(preview.told(Viewer.REFEREE)))]

    def _show(self, fight: Fight[Any], parts: Parts) -> None:
        super()._show(fight, parts)
        self.asking = None
        if pending := self.header.pending:
            answers = Answers(sources.unanswerable, pending.answers)
            try:
                with suppress(Refusal):
                    scene = self.scene_of(fight.copy(), answers, pending.by)
                    commands.run(scene, action := self._action(pending.line, scene))
            except Unanswered as waiting:
                asked = waiting.question, answers.asked
                self.asking = Asking(action, *asked, pending.by, scene.secret)
