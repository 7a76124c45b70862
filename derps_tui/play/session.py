"""One open fight. Every change is locked, checked against the disk, and saved before it shows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct, structs

from derps_tui.core import commands
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.language import Command, parse
from derps_tui.core.questions import Answer, Answers, Question, Unanswered
from derps_tui.core.scene import Last, LogLine, Preview, Scene
from derps_tui.core.text import clean, counted, percent
from derps_tui.games import game_named
from derps_tui.play import settling, sources
from derps_tui.storage import files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.fights import FightFile, Header, Hosting, Pending, fight_from, parts_of
from derps_tui.storage.history import Step, changes, patch

# In place of a sheet's stem, before a seat's key: the sheet is in a player's own campaign.
GUEST = "table/"


class Stale(Refusal):
    """The fight moved on in another window between being shown and being acted on."""


class Asking(Struct):
    """A half-answered command: the question now, and what has come up so far."""

    line: str
    question: Question
    so_far: list[tuple[Question, Answer]]
    by: int = 0  # the combatant whose seat sent the line
    secret: bool = False


class Session:
    header: Header
    fight: Fight[Any]

    def __init__(
        self, campaign: Campaign, file: FightFile, fresh: tuple[Header, Fight[Any]] | None = None
    ) -> None:
        self._begin(campaign)
        self.file = file
        saved = fresh or file.read_if_changed()
        if not saved:
            raise Refusal(f"{file.path} is empty.")
        self.game = game_named(saved[1].game)
        self._adopt(*saved)
        if self.header.owed:
            with suppress(Refusal), self._writing():
                self._settle()

    def _begin(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.asks: sources.Asks = sources.nobody_answers
        self.seed: int | None = None
        self.unseen = False  # true for scripts, which act on the fight however it stands
        self.saved: Callable[[], object] = lambda: None  # called after every change
        self.last: Last | None = None
        self.news: list[LogLine] = []  # what the latest call had to say
        self.warnings: list[str] = []

    # Looking

    def parse(self, line: str, scene: Scene[Any], by: int = 0) -> Command:
        """`by` is the combatant whose seat sent the line. The referee may say anything."""
        if not by:
            return parse(line, scene)
        from derps_tui.play.table.rights import parse_for

        return parse_for(scene.fight.with_id(by), line, scene)

    def scene(self) -> Scene[Any]:
        """For looking only: the fight in it is the session's own."""
        return Scene(self.game, self.fight, Answers(sources.unanswerable), self.campaign)

    def preview(self, line: str) -> Preview | None:
        """The roll that a line would make, if it makes one."""
        scene = self.scene()
        command = parse(line, scene)
        return commands.preview(scene, command) if command.verb.preview else None

    def rehearse(self, line: str) -> Fight[Any]:
        """The fight as a line would leave it. Nothing is saved."""
        scene = Scene(self.game, self.fight.copy(), sources.app_dice(0), self.campaign)
        commands.run(scene, parse(line, scene))
        return scene.fight

    def log(self, most: int, players: bool = False) -> list[LogLine]:
        lines: list[LogLine] = []
        timeline = self.header.timeline
        with suppress(Refusal):  # a damaged step costs its log lines, not the fight
            for number in reversed(timeline.numbers()[: timeline.done]):
                said = self.file.steps.read(number).log
                lines[:0] = [line for line in said if not (players and line.secret)]
                if len(lines) >= most:
                    break
        return lines[-most:] if most > 0 else []

    def watched(self) -> list[Path]:
        return [self.file.path, self.campaign.settings_path]

    def refresh(self) -> bool:
        """Follow the disk. Says whether another writer had moved the fight on."""
        if saved := self.file.read_if_changed():
            self._adopt(*saved)
        else:
            self._follow_house_rules()
        return bool(saved)

    # Acting

    def submit(self, line: str, by: int = 0) -> None:
        line = clean(line)
        if not line or line.startswith("#"):
            return
        with self._writing():
            if line.lower() in ("undo", "redo") and not by:
                self._jump(self.header.timeline.done + (1 if line.lower() == "redo" else -1))
            else:
                self._run(line, [], by)

    def answer(self, answer: Answer) -> None:
        with self._writing():
            if not (self.asking and self.header.pending):
                raise Refusal("Nothing is waiting for an answer.")
            given = [*self.header.pending.answers, self.asking.question.accept(answer)]
            self._run(self.asking.line, given, self.asking.by)

    def leave_to_chance(self) -> None:
        """Let the app answer the question that is waiting."""
        if self.asking:
            self.answer(
                sources.LineDice([], self._random(len(self.asking.so_far)))(self.asking.question)
            )

    def cancel(self) -> None:
        with self._writing():
            self._save(structs.replace(self.header, pending=None), self.fight, self._parts)

    def jump(self, done: int) -> None:
        """Undo or redo until just that many steps are in effect."""
        with self._writing():
            self._jump(done)

    def perform(self, name: str, change: Callable[[Scene[Any]], None]) -> None:
        """One step that the fight language has no words for. The app rolls any dice."""
        with self._writing():
            if self.asking:
                raise Refusal("Finish the roll that is under way first.")
            dice = Answers(sources.LineDice([], self._random(0)))
            scene = Scene(self.game, self.fight.copy(), dice, self.campaign)
            change(scene)
            self._commit(name, scene)

    def set_table(self, terms: Hosting) -> None:
        with files.locked(self.file.folder):
            self.refresh()
            self._save(structs.replace(self.header, table=terms), self.fight, self._parts)

    # Inside the lock

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self.news = []
        with files.locked(self.file.folder):
            if self.refresh() and not self.unseen:
                raise Stale("The fight changed in another window, so that was not done.")
            yield

    def _random(self, answered: int) -> Random:
        place = f"{self.header.timeline.highest} {answered}"
        return Random(None if self.seed is None else f"{self.seed} {place}")

    def _run(self, line: str, given: list[Answer], by: int) -> None:
        scene = Scene(self.game, self.fight.copy(), Answers(sources.unanswerable), self.campaign)
        command = self.parse(line, scene, by)
        if command.odds:
            self._tell_odds(commands.preview(scene, command))
            return
        random = self._random(len(given))
        typed = sources.LineDice(command.dice or [], random)
        source = sources.asking(self.asks, self.fight, random)
        if command.dice:
            source = sources.own_dice(by, typed, len(given), source) if by else typed
        scene.answers = Answers(source, given)
        try:
            commands.run(scene, command)
        except Unanswered:
            pending = Pending(line, [answer for _, answer in scene.answers.asked], by)
            self._save(structs.replace(self.header, pending=pending), self.fight, self._parts)
            return
        if typed.left:
            used = len(command.dice or []) - len(typed.left)
            raise Refusal(f"Too many dice: that takes {counted(used, 'die', 'dice')}.")
        if by and command.subject and command.verb.subject == "none":
            name = command.subject.name
            scene.log = [structs.replace(said, text=f"{name}: {said.text}") for said in scene.log]
        self._commit(line, scene)

    def _commit(self, line: str, scene: Scene[Any]) -> None:
        parts, timeline = parts_of(scene.fight), self.header.timeline.extended()
        round_ = min(self.fight.round, scene.fight.round)
        step = Step(line, round_, scene.log, *changes(self._parts, parts))
        self.file.steps.write(timeline.highest, step)
        self._save(
            structs.replace(self.header, timeline=timeline, pending=None), scene.fight, parts
        )
        self.file.steps.remember(timeline.highest, step)
        self.last, self.news = scene.last, scene.log

    def _tell_odds(self, preview: Preview) -> None:
        self.last = Last(chance=preview.chance)
        chance = "no roll" if preview.chance is None else percent(preview.chance)
        self.news = [LogLine(f"{preview.action}: {chance}. {preview.formula}".strip())]

    def _jump(self, done: int) -> None:
        timeline = self.header.timeline
        numbers, parts = timeline.numbers(), dict(self._parts)
        if not 0 <= done <= len(numbers):
            raise Refusal(f"There is nothing to {'undo' if done < 0 else 'redo'}.")
        undone = [self.file.steps.read(number) for number in numbers[done : timeline.done]]
        redone = [self.file.steps.read(number) for number in numbers[timeline.done : done]]
        for step in reversed(undone):
            patch(parts, step.after, step.before)
        for step in redone:
            patch(parts, step.before, step.after)
        header = structs.replace(
            self.header, timeline=structs.replace(timeline, done=done), pending=None
        )
        self._save(header, fight_from(parts), parts)
        steps = undone or redone
        what = counted(len(steps), "step")
        if len(steps) == 1:
            what = steps[0].log[0].text if steps[0].log else steps[0].command
        self.last = Last()
        self.news = [LogLine(f"{'Undone' if undone else 'Redone'}: {what}", "dim")]

    def _save(self, header: Header, fight: Fight[Any], parts: dict[str, Any]) -> None:
        if fight.over or self.fight.over:
            # Written with the state, so that a crash before the sheets are settled is mended.
            people = [*fight.combatants, *self.fight.combatants]
            stems = {c.sheet for c in people if c.sheet and not c.sheet.startswith(GUEST)}
            stems |= {GUEST for c in people if c.seat}
            header = structs.replace(header, owed=sorted({*header.owed, *stems}))
        self.file.write(header, parts)
        self.header, self.fight, self._parts = header, fight, parts
        self._recall_question()
        if header.owed:
            self._settle()
        self.saved()

    def _settle(self) -> None:
        owed = []
        self.warnings = []
        for stem in self.header.owed:
            try:
                self._settle_one(stem)
            except Refusal as error:
                owed.append(stem)
                self.warnings.append(f"Not settled until this is mended: {error}")
        if owed != self.header.owed:
            header = structs.replace(self.header, owed=owed)
            with suppress(Refusal):  # the command is saved, and settling again is harmless
                self.file.write(header, self._parts)
                self.header = header

    def _settle_one(self, stem: str) -> None:
        if stem == GUEST and self.header.table:
            from derps_tui.play.table import results

            own = self.campaign.sheets.stems()
            results.post(self.header.table.folder, self.header.id, self.fight, own)
        else:
            settling.settle_stem(self.campaign, self.fight, self.header.id, stem)

    def _adopt(self, header: Header, fight: Fight[Any]) -> None:
        self.header, self.fight, self._parts = header, fight, parts_of(fight)
        self._follow_house_rules()
        self._recall_question()

    def _follow_house_rules(self) -> None:
        """While campaign.toml is broken, the fight keeps the rules that it last had."""
        with suppress(Refusal):
            if (rules := self.campaign.house_rules()) != self.fight.house_rules:
                self.fight.house_rules = rules
                self._parts = parts_of(self.fight)

    def _recall_question(self) -> None:
        self.asking: Asking | None = None
        if pending := self.header.pending:
            answers = Answers(sources.unanswerable, pending.answers)
            scene = Scene(self.game, self.fight.copy(), answers, self.campaign)
            try:
                with suppress(Refusal):
                    commands.run(scene, self.parse(pending.line, scene, pending.by))
            except Unanswered as waiting:
                asked = waiting.question, answers.asked
                self.asking = Asking(pending.line, *asked, pending.by, scene.secret)
