"""One open fight. Every change is locked, checked against the disk, and saved before it shows."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from random import Random
from typing import Any

from msgspec import structs

from derps_tui.core import commands
from derps_tui.core.accounting import Posting
from derps_tui.core.actions import REDO, UNDO, Action, overreach
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.language import notation, parse
from derps_tui.core.log import Odds, Told, Viewer, told
from derps_tui.core.questions import Answer, Answers, Unanswered
from derps_tui.core.scene import AnyScene, Last, Scene
from derps_tui.core.text import clean, counted, listed
from derps_tui.core.view import View
from derps_tui.games import game_named
from derps_tui.play import settling, sources
from derps_tui.play.client import Asking, Stale
from derps_tui.play.sheet_link import SheetLink
from derps_tui.storage import fights, files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.fights import FightFile, Header, Hosting, Pending, fight_from, parts_of
from derps_tui.storage.history import Parts, Step, Timeline, changes


class Session:
    """The referee's `Client`. Where a call takes `by`, that is the combatant whose seat asks."""

    header: Header
    fight: Fight[Any]
    view: View

    def __init__(
        self, campaign: Campaign, file: FightFile, fresh: tuple[Header, Fight[Any]] | None = None
    ) -> None:
        self.campaign, self.file = campaign, file
        self.asks: sources.Asks = sources.nobody_answers
        self.seed: int | None = None
        self.unseen = False  # true for scripts, which act on the fight however it stands
        self.saved: Callable[[], object] = lambda: None  # called after every change
        self.last: Last | None = None
        self.news: list[Told] = []
        self.asking: Asking | None = None
        self._sheets = SheetLink(campaign)
        if not (saved := fresh or file.read_if_changed()):
            raise Refusal(f"{file.path} is empty.")
        self.game = game_named(saved[1].game)
        self._adopt(*saved)
        if not self.header.seal:
            with suppress(Refusal), self._writing():  # one that cannot be written is still read
                pass

    # Looking

    @property
    def player(self) -> Combatant | None:
        return self.view.turn

    @property
    def position(self) -> object:
        return self.header.timeline, self.header.pending

    @property
    def settled(self) -> bool:
        return not self._sheets.owed

    @property
    def warnings(self) -> list[str]:
        if (dead := self.fight.left_out) and not self.header.timeline.highest:
            return [f"Left out, being dead: {listed(dead)}.", *self._sheets.owed]
        return self._sheets.owed

    def scene(self, by: int = 0) -> AnyScene:
        return self._scene(self.fight, Answers(sources.unanswerable), by)

    def _scene(self, fight: Fight[Any], answers: Answers, by: int = 0) -> AnyScene:
        scene: AnyScene = Scene(self.game, fight, answers, self.campaign)
        scene.seat = fight.with_id(by) if by else None
        if by and (not scene.seat or scene.seat.hidden):
            raise Unclear("Your character is not in the fight.")
        return scene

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

    def rehearse(self, action: Action) -> Fight[Any]:
        """The fight as an action would leave it. Nothing is saved."""
        commands.run(self._scene(fight := self.fight.copy(), sources.app_dice(0)), action)
        return fight

    def step(self, number: int) -> Step:
        if self.header.seal:
            return self.file.steps.read(number)
        from derps_tui.play import migration

        return migration.old_step(self.file.folder, number)

    def log(self, most: int, viewer: Viewer = Viewer.REFEREE) -> list[Told]:
        lines: list[Told] = []
        with suppress(Refusal):  # a damaged step costs its log lines, not the fight
            for number in self.header.timeline.latest_first():
                lines[:0] = told(self.step(number).log, viewer)
                if len(lines) >= most:
                    break
        return lines[-most:] if most > 0 else []

    def watched(self) -> list[Path]:
        return [self.file.path, self.campaign.settings_path, *self._sheets.watched()]

    def refresh(self) -> bool:
        """Follow the disk. Says whether another writer had moved the fight on."""
        if saved := self.file.read_if_changed():
            self._adopt(*saved)
        elif (fight := self._followed(self.fight)) is not self.fight:
            self._show(fight, parts_of(fight))
        return bool(saved)

    # Acting

    def submit(self, action: Action | str, by: int = 0) -> None:
        if isinstance(action, str) and clean(action)[:1] in ("", "#"):
            return
        with self._writing():
            action = self._action(action, self.scene(by))
            if action in (UNDO, REDO):
                self._jump(self.header.timeline.done + (1 if action == REDO else -1))
            elif action.odds:
                self._tell_odds(action)
            else:
                self._run(action, [], by)

    def answer(self, answer: Answer | None) -> None:
        with self._writing():
            asking, pending = self.asking, self.header.pending
            if not (asking and asking.action and pending):
                raise Refusal("Nothing is waiting for an answer.")
            if answer is None:
                answer = sources.LineDice([], self._random(len(asking.so_far)))(asking.question)
            self._run(asking.action, [*pending.answers, asking.question.accept(answer)], asking.by)

    def cancel(self) -> None:
        with self._writing():
            self._save_header(pending=None)

    def jump(self, done: int) -> None:
        """Undo or redo until just that many steps are in effect."""
        with self._writing():
            self._jump(done)

    def perform(self, name: str, change: Callable[[AnyScene], None]) -> None:
        """One step that the fight language has no words for. The app rolls any dice."""
        with self._writing():
            if self.asking:
                raise Refusal("Finish the roll that is under way first.")
            scene = self._scene(self.fight.copy(), Answers(sources.LineDice([], self._random(0))))
            change(scene)
            self._commit(name, scene)

    def set_table(self, terms: Hosting) -> None:
        with self._writing(however_it_stands=True):
            self._save_header(table=terms)

    # Inside the lock

    @contextmanager
    def _writing(self, however_it_stands: bool = False) -> Iterator[None]:
        self.news = []
        with files.locked(self.file.folder):
            if self.refresh() and not (self.unseen or however_it_stands or not self.header.seal):
                raise Stale("The fight changed in another window, so that was not done.")
            if not self.header.seal:
                from derps_tui.play import migration

                self._adopt(*migration.upgrade(self.campaign, self.file, self.header, self._parts))
            yield

    def _random(self, answered: int) -> Random:
        place = f"{self.header.timeline.highest} {answered}"
        return Random(None if self.seed is None else f"{self.seed} {place}")

    def _run(self, action: Action, given: list[Answer], by: int) -> None:
        random = self._random(len(given))
        typed = sources.LineDice(list(action.dice), random)
        source = sources.asking(self.asks, self.fight, random)
        if action.dice:
            source = sources.own_dice(by, typed, len(given), source) if by else typed
        scene = self._scene(self.fight.copy(), Answers(source, given), by)
        try:
            actor = commands.run(scene, action)
        except Unanswered:
            so_far = [answer for _, answer in scene.answers.asked]
            self._save_header(pending=Pending(notation(action, self.game.verbs), so_far, by))
            return
        if typed.left:
            used = len(action.dice) - len(typed.left)
            raise Unclear(f"Too many dice: that takes {counted(used, 'die', 'dice')}.")
        if actor and not action.actor and (named := self.fight.with_id(actor.id)):
            action = structs.replace(action, actor=named.name)
        self._commit(notation(structs.replace(action, dice=()), self.game.verbs), scene)

    def _commit(self, line: str, scene: AnyScene) -> None:
        header, given = self.header, self._sheets.changes(scene, self.fight)
        parts = parts_of(scene.fight)
        before, after = changes(self._parts, parts)
        step = Step(
            action=line,
            answers=[answer for _, answer in scene.answers.asked],
            date=datetime.now().astimezone().replace(microsecond=0),
            round=min(self.fight.round, scene.fight.round),
            seal=os.urandom(6).hex(),
            follows=header.seal,
            parent=next(header.timeline.latest_first(), 0),
            log=scene.log,
            before=before,
            after=after,
            sheets=given,
        )
        with self._posting([step], scene.fight) as posted:
            number = self.file.steps.append(step, header.timeline.highest)
            self._write(parts, step.seal, header.timeline.extended(number), posted)
        self._moved_on(scene.fight, parts)
        self.last, self.news = scene.last, told(scene.log, Viewer.REFEREE)

    def _tell_odds(self, action: Action) -> None:
        if not (preview := commands.preview(self.scene(), action)):
            raise Unclear(f"`{action.verb}` makes no roll, so it has no odds.")
        self.last = Last(chance=preview.chance)
        self.news = [Told(str(preview.told(Viewer.REFEREE)))]

    def _jump(self, done: int) -> None:
        timeline, seal = self.header.timeline, self.header.seal
        numbers, parts, back = timeline.numbers(), self._parts, done < timeline.done
        if not 0 <= done <= len(numbers):
            raise Refusal(f"There is nothing to {'undo' if done < 0 else 'redo'}.")
        crossed = numbers[done : timeline.done][::-1] if back else numbers[timeline.done : done]
        for step in (steps := list(map(self.step, crossed))):
            if seal != (step.seal if back else step.follows):
                raise Refusal(fights.mixed_up(self.file.folder))
            seal = step.follows if back else step.seal
            parts = step.cross(parts, back)
        fight, timeline = fight_from(parts), structs.replace(timeline, done=done)
        with self._posting(steps, fight, undone=back) as posted:
            self._write(parts, seal, timeline, posted)
        self._sheets.forget()
        self._moved_on(fight, parts)
        what = counted(len(steps), "step")
        if len(steps) == 1:
            what = next((said.text for said in told(steps[0].log, Viewer.REFEREE)), steps[0].action)
        self.last, self.news = Last(), [Told(f"{'Undone' if back else 'Redone'}: {what}", "dim")]

    def _posting(
        self, steps: list[Step], fight: Fight[Any], undone: bool = False
    ) -> AbstractContextManager[dict[str, str]]:
        given = ((key, Posting(s.seal, s.sheets[key], undone)) for s in steps for key in s.sheets)
        claims = settling.claims_in(given, self.fight, fight)
        return settling.posting(self.campaign, claims, self.file.folder, self.header)

    def _write(self, parts: Parts, seal: str, timeline: Timeline, posted: dict[str, str]) -> None:
        header = Header(self.header.id, seal, timeline, posted=posted, table=self.header.table)
        self.file.write(header, parts)
        self.header = header

    def _save_header(self, **changes: Any) -> None:
        self.file.write(header := structs.replace(self.header, **changes), self._parts)
        self.header = header
        self._moved_on(self.fight, self._parts)

    def _moved_on(self, fight: Fight[Any], parts: Parts) -> None:
        followed = self._followed(fight)
        self._show(followed, parts if followed is fight else parts_of(followed))
        self.saved()

    # Following the disk

    def _adopt(self, header: Header, fight: Fight[Any]) -> None:
        self.header = header
        self._sheets.forget()
        fight = self._followed(fight)
        self._show(fight, parts_of(fight))

    def _followed(self, fight: Fight[Any]) -> Fight[Any]:
        """With the house rules and the sheets as they are now. That is no step, and has no undo."""
        with suppress(Refusal):  # while campaign.toml is broken, the rules are those it last had
            if (rules := self.campaign.house_rules()) != fight.house_rules:
                fight = structs.replace(fight, house_rules=rules)
        if not self.header.seal:
            return fight
        return self._sheets.followed(self._scene(fight, Answers(sources.unanswerable)))

    def _show(self, fight: Fight[Any], parts: Parts) -> None:
        self.fight, self._parts, self.view = fight, parts, View(self.game, fight)
        self.asking = None
        if pending := self.header.pending:
            answers = Answers(sources.unanswerable, pending.answers)
            try:
                with suppress(Refusal):
                    scene = self._scene(fight.copy(), answers, pending.by)
                    commands.run(scene, action := self._action(pending.line, scene))
            except Unanswered as waiting:
                asked = waiting.question, answers.asked
                self.asking = Asking(action, *asked, pending.by, scene.secret)
