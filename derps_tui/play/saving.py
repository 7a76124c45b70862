"""A fight and its files: following the disk, and saving steps with what they give the sheets."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import structs

from derps_tui.core.accounting import Posting
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import Fight
from derps_tui.core.questions import Answers
from derps_tui.core.scene import AnyScene, Scene
from derps_tui.core.view import View
from derps_tui.games import game_of
from derps_tui.play import settling, sources
from derps_tui.play.client import Stale
from derps_tui.play.sheet_link import SheetLink
from derps_tui.storage import files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.fights import FightFile, Header, parts_of
from derps_tui.storage.history import STEPS_A_FILE, Parts, Step, Timeline, changes

Postings = list[tuple[str, Posting]]  # by account


class SavedFight:
    """Every change is locked, checked against the disk, and saved before it shows."""

    header: Header
    fight: Fight[Any]
    parts: Parts
    view: View

    def __init__(
        self, campaign: Campaign, file: FightFile, fresh: tuple[Header, Fight[Any]] | None = None
    ) -> None:
        self.campaign, self.file = campaign, file
        self.unseen = False  # true for scripts, which act on the fight however it stands
        self.saved: Callable[[], object] = lambda: None  # called after every change
        self.sheets = SheetLink(campaign)
        if not (saved := fresh or file.read_if_changed()):
            raise Refusal(f"{file.path} is empty.")
        self.game = game_of(saved[1])
        self._adopt(*saved)
        if not self.header.seal:
            with suppress(Refusal), self.writing():  # one that cannot be written is still read
                pass

    def scene_of(self, fight: Fight[Any], answers: Answers, by: int = 0) -> AnyScene:
        scene: AnyScene = Scene(self.game, fight, answers, self.campaign)
        scene.places = self.file.places
        scene.seat = fight.with_id(by) if by else None
        if by and (not scene.seat or scene.seat.hidden):
            raise Unclear("Your character is not in the fight.")
        return scene

    def step(self, number: int, whole: bool = True) -> Step:
        if self.header.seal:
            return self.file.steps.read(number, whole)
        from derps_tui.play import migration

        return migration.old_step(self.file.folder, number)

    # Following the disk

    def watched(self) -> list[Path]:
        return [self.file.path, self.campaign.settings_path, *self.sheets.watched()]

    def refresh(self) -> bool:
        """Follow the disk. Says whether another writer had moved the fight on."""
        if saved := self.file.read_if_changed():
            self._adopt(*saved)
        elif (fight := self._followed(self.fight)) is not self.fight:
            self._show(fight, parts_of(fight))
        return bool(saved)

    def _adopt(self, header: Header, fight: Fight[Any]) -> None:
        self.header = header
        self.sheets.forget()
        fight = self._followed(fight)
        self._show(fight, parts_of(fight))

    def _followed(self, fight: Fight[Any]) -> Fight[Any]:
        """With the house rules and the sheets as they are now. That is no step, and has no undo."""
        with suppress(Refusal):  # while campaign.toml is broken, the rules are those it last had
            if (rules := self.campaign.house_rules()) != fight.house_rules:
                fight = structs.replace(fight, house_rules=rules)
        if not self.header.seal:
            return fight
        return self.sheets.followed(self.scene_of(fight, Answers(sources.unanswerable)))

    def _show(self, fight: Fight[Any], parts: Parts) -> None:
        self.fight, self.parts, self.view = fight, parts, View(self.game, fight)

    # Writing. All that follows `writing` is called inside it.

    @contextmanager
    def writing(self, however_it_stands: bool = False) -> Iterator[None]:
        with files.locked(self.file.folder):
            if self.refresh() and not (self.unseen or however_it_stands or not self.header.seal):
                raise Stale("The fight changed in another window, so that was not done.")
            if not self.header.seal:
                from derps_tui.play import migration

                self._adopt(*migration.upgrade(self.campaign, self.file, self.header, self.parts))
            yield

    def step_made(
        self, line: str, scene: AnyScene, was: Fight[Any], old: Parts
    ) -> tuple[Step, Parts]:
        """What a rule has just done in the scene, and the state that it leaves. Not yet saved."""
        given, now = self.sheets.changes(scene, was), scene.fight
        before, after = changes(old, parts := parts_of(now))
        if was.free or was.over:
            battle, round_ = 0 if now.free else now.battle, now.round
        else:
            battle, round_ = was.battle, min(was.round, now.round)
            round_ = was.played or was.round if now.free else round_
            if 0 < now.played < round_ and self.game.turns.decided(was):
                round_ = now.played
        step = Step(
            action=line,
            answers=[answer for _, answer in scene.answers.asked],
            date=datetime.now().astimezone(),
            round=round_,
            battle=battle,
            place=now.place or "",
            seal="",
            follows="",
            log=scene.log,
            before=before,
            after=after,
            sheets=given,
        )
        return step, parts

    def add(
        self, steps: Sequence[Step], fight: Fight[Any], parts: Parts, replaced: Sequence[Step] = ()
    ) -> None:
        """Save new steps, which lead to this state, in place of the last few."""
        timeline = self.header.timeline
        first = self.file.steps.highest(timeline.highest) + 1
        if replaced:
            seal, parent = replaced[0].follows, replaced[0].parent
        else:
            seal, parent = self.header.seal, next(timeline.latest_first(), 0)
        for number, step in enumerate(steps, first):
            step.follows, step.parent, step.seal = seal, parent, os.urandom(6).hex()
            seal, parent = step.seal, number
        strays = self._strays(first - 1)
        taken_back = _postings(replaced[::-1], undone=True)
        _take_over(steps, [*taken_back[::-1], *strays[::-1]])
        timeline = timeline.extended(first, len(steps), len(replaced))
        self._save(fight, parts, seal, timeline, strays, taken_back + _postings(steps), steps)
        if first // STEPS_A_FILE != (first + len(steps)) // STEPS_A_FILE:
            self._index()

    def move(
        self,
        fight: Fight[Any],
        parts: Parts,
        seal: str,
        timeline: Timeline,
        undone: Sequence[Step],
        redone: Sequence[Step],
    ) -> None:
        """Save the state that undoing those steps, and then redoing these, leads to."""
        highest = self.file.steps.highest(self.header.timeline.highest)
        postings = _postings(undone, undone=True) + _postings(redone)
        self.sheets.forget()
        timeline = structs.replace(timeline, highest=highest)
        self._save(fight, parts, seal, timeline, self._strays(highest), postings)

    def _strays(self, highest: int) -> Postings:
        """Takes back what was paid by steps that the state, being an old copy, does not know."""
        found: Postings = []
        for number in range(highest, self.header.timeline.highest, -1):
            with suppress(Refusal):
                step = self.step(number)
                found += [
                    (key, posting)
                    for key, posting in step.postings(undone=True)
                    if self.campaign.accounts[key].mentions(step.seal)
                ]
        return [(key, posting) for key, posting in found if self._stands(key, posting.step)]

    def _stands(self, key: str, seal: str) -> bool:
        lines = self.campaign.accounts[key].newest_first()
        return next((not line.undone for line in lines if line.step == seal), False)

    def _save(
        self,
        fight: Fight[Any],
        parts: Parts,
        seal: str,
        timeline: Timeline,
        strays: Postings,
        postings: Postings,
        new: Sequence[Step] = (),
    ) -> None:
        claims = settling.claims_in(_net(strays + postings), self.fight, fight)
        try:
            with settling.posting(self.campaign, claims, self.file.folder, self.header) as posted:
                self.file.steps.append(new, timeline.highest + 1 - len(new))
                header = Header(self.header.id, seal, timeline, None, posted, self.header.table)
                self.file.write(header, parts)
                self.header = header
        except Refusal as error:
            if not strays:
                raise
            stale = f"{self.file.path} is older than its steps, which have paid the sheets"
            raise Refusal(f"{stale}. Return to the latest, in the history. {error}") from None
        self._moved_on(fight, parts)

    def _index(self) -> None:
        """A file of steps has been filled. So a year's first search has little to read."""
        from derps_tui.storage.journal import index_latest

        index_latest(self.file.folder, self.header.timeline.highest, self.file.steps)

    def save_header(self, **changes: Any) -> None:
        self.file.write(header := structs.replace(self.header, **changes), self.parts)
        self.header = header
        self._moved_on(self.fight, self.parts)

    def _moved_on(self, fight: Fight[Any], parts: Parts) -> None:
        followed = self._followed(fight)
        self._show(followed, parts if followed is fight else parts_of(followed))
        self.saved()


def _postings(steps: Iterable[Step], undone: bool = False) -> Postings:
    return [posting for step in steps for posting in step.postings(undone)]


def _take_over(steps: Sequence[Step], paid: Postings) -> None:
    """While new steps give a sheet just what the old did, it is left alone, with any rest since."""
    for key in {key for key, _ in paid}:
        theirs = (posting for account, posting in paid if account == key)
        for step, posting in zip((s for s in steps if key in s.sheets), theirs, strict=False):
            if step.sheets[key] != posting.change:
                break
            step.paid_as = step.paid_as | {key: posting.step}


def _net(postings: Postings) -> Postings:
    """Less those that are both taken back and given."""
    ways = {(key, posting.step, posting.undone) for key, posting in postings}
    return [(key, p) for key, p in postings if (key, p.step, not p.undone) not in ways]
