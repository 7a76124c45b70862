"""A place at someone else's table: a client of what its host publishes. It runs no rules."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import ValidationError, json, structs

from derps_tui.core import limits
from derps_tui.core.actions import Action, overreach
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.language import notation, parse
from derps_tui.core.log import Odds, Told
from derps_tui.core.questions import Answer, Answers, Question
from derps_tui.core.scene import AnyScene, Scene
from derps_tui.core.text import clean
from derps_tui.core.view import PlayersView, View
from derps_tui.games import game_for
from derps_tui.multiplayer import folder, messages, results
from derps_tui.multiplayer.messages import Enquiry, Place, Replies, Request, SeatFile, ViewFile
from derps_tui.multiplayer.visiting import Visiting
from derps_tui.play import sources
from derps_tui.play.client import Asking
from derps_tui.storage import files
from derps_tui.storage.campaign import Campaign

PATIENCE_S, ODDS_PATIENCE_S = 3.0, 0.3
GLANCE_S = 0.002


class Seat:
    """Without a character it only watches, and writes nothing in the table's folder."""

    view: View
    posted: ViewFile

    def __init__(self, campaign: Campaign, path: str | Path) -> None:
        self.campaign, self.table = campaign, folder.TableFolder(path)
        self.table.check_readable()
        self.sheet_path: Path | None = None
        self._world = Visiting(campaign)
        self.key = ""
        self.asking: Asking | None = None
        self.news: list[Told] = []
        self.warnings: list[str] = []
        self._warned: list[str] = []
        self._notices: list[str] = []  # about the player's own sheet
        self._data, self._beaten = b"", 0.0
        self._own = files.Watch(self._own_files)
        self._said = SeatFile(sheet={})
        self._odds: dict[str, Odds | Refusal | None] = {}  # for this moment, by notation
        self._read_view()
        self._collect()

    # The seat itself

    def bring(self, path: Path) -> None:
        """Ask to play this character, or come back to them."""
        self.view.game.check_admits(self.campaign.sheets.read(path))
        results.remember(self.campaign, self.table)
        self.leave()
        self._offer(path)
        self._collect()
        if self.host_present:
            _await(lambda: self.key in self._read_view().seats, PATIENCE_S)
        self._adopt(self.posted)

    def leave(self) -> None:
        if self.key:
            file, self.key, self.sheet_path, self._said = self._file, "", None, SeatFile(sheet={})
            folder.beat(file, present=False)

    @property
    def _file(self) -> Path:
        return self.table.seats / f"{self.key}.json"

    def _own_files(self) -> list[Path]:
        return [self.table.results, *filter(None, [self.sheet_path])]

    def _collect(self) -> None:
        """Take what the table holds for this player, and show it the sheet that results."""
        self.warnings = []
        try:
            self._notices += results.collect(self.campaign, self.table, self.sheet_path)
        except Refusal as error:
            self.warnings.append(str(error))
        try:
            if self.sheet_path:
                self._offer(self.sheet_path)
        except Refusal as error:
            self.warnings.append(str(error))

    def _offer(self, path: Path) -> None:
        key, sheet = results.offer(self.campaign, path, self.table)
        if key != self.key:  # the file is now someone else's
            self.leave()
        self.key, self.sheet_path = key, path
        if sheet != self._said.sheet or not self._file.exists():
            self._post(sheet=sheet)

    def _post(self, **changes: object) -> None:
        said = structs.replace(self._said, **changes)
        folder.post(self._file, json.encode(said))
        self._said = said

    @property
    def place(self) -> Place:
        return self.posted.seats.get(self.key) or Place()

    @property
    def me(self) -> Combatant | None:
        return self.view.fight.with_id(self.place.who)

    @property
    def player(self) -> Combatant | None:
        return self.me if self.me is self.view.turn else None

    @property
    def host_present(self) -> bool:
        return folder.beating(files.signature(self.table.host))

    @property
    def called(self) -> bool:
        """Whether the fight is waiting for this player."""
        wanted = self.asking if self.posted.sight.waiting else self.player
        return self.place.state == "seated" and wanted is not None

    def call(self) -> object:
        """Differs from one call on this player to the next, so that each can ring a bell."""
        fight = self.view.fight
        return self.called and (self.posted.id, fight.battle, fight.round, fight.phase)

    def take_notices(self) -> str:
        """What has become of the player's own sheet. Each thing is said once."""
        notices = self._notices + [text for text in self.warnings if text not in self._warned]
        self._notices, self._warned = [], self.warnings
        return " ".join(notices)

    def situation(self) -> str:
        """Why this player cannot act, or nothing if they can."""
        place, waiting = self.place, self.posted.sight.waiting
        if not self.host_present:
            return "The referee is away. The fight goes on from here when they are back."
        if self.key and place.state == "barred":
            return "The referee has taken your seat away. You can still watch."
        if self.key and place.state == "waiting":
            name = self._said.sheet.get("name")
            return place.fault or f"Waiting for the referee to admit {name}."
        if self.called or self.view.fight.over or (self.view.fight.free and not waiting):
            return ""
        if waiting:
            owner = self.view.fight.with_id(waiting.question.owner if waiting.question else 0)
            return f"Waiting for {owner.name if owner else 'the referee'} to answer."
        turn = self.view.turn
        return f"{turn.name} to play." if turn else "Waiting for the referee."

    def pulse(self) -> object:
        """Shows the host that this seat is alive. Safe to call from another thread."""
        if self.key and time.monotonic() - self._beaten > folder.BEAT_S:
            self._beaten = time.monotonic()
            folder.beat(self._file)
        return self.host_present

    # Looking

    @property
    def position(self) -> object:
        return self.posted.id, self.posted.moment, self.key, self.place

    def watched(self) -> list[Path]:
        return [self.table.view, *self._own_files()]

    def refresh(self) -> bool:
        before = self.position
        self._read_view()
        if self._own.changed() or self.warnings or (self.key and not self._file.exists()):
            self._collect()
        return before != self.position

    def _read_view(self) -> ViewFile:
        if (data := files.read_bytes(self.table.view)) != self._data:
            try:
                self._adopt(messages.decode(data, ViewFile, str(self.table.view)))
            except (ValidationError, KeyError) as error:
                raise Refusal(f"{self.table.view} is damaged: {clean(str(error))}") from None
            self._data = data
        return self.posted

    def _adopt(self, posted: ViewFile) -> None:
        published, waiting = posted.sight.view, posted.sight.waiting
        game = game_for(published.fight["game"], published.fight.get("kind"))
        self.view = PlayersView(game, published)
        self.posted, self.asking, self._odds, self._said.enquiry = posted, None, {}, None
        if waiting and waiting.question and waiting.question.owner == self.place.who:
            question = Question(**structs.asdict(waiting.question))
            so_far = [(Question(prompt=prompt), answer) for prompt, answer in waiting.so_far]
            self.asking = Asking(waiting.action, question, so_far)

    def scene(self) -> AnyScene:
        no_dice = Answers(sources.unanswerable)
        self._world.table_settings, self._world.sheet_path = self.posted.settings, self.sheet_path
        scene: AnyScene = Scene(self.view.game, self.view.fight, no_dice, self._world)
        scene.seat = self.me
        return scene

    def log(self, most: int) -> list[Told]:
        return self.posted.sight.log[-most:] if most > 0 else []

    def allows(self, action: Action) -> bool:
        me = self.me if action.verb in self.place.verbs else None
        return bool(me and not overreach(action, self.view.game.verbs, me))

    def odds(self, actions: Sequence[Action]) -> list[Odds | Refusal | None]:
        """Only the host can work them out. If it is away or slow, there are none."""
        if not (self.me and self.host_present):
            return [None] * len(actions)
        verbs = self.view.game.verbs
        rolling = {name for name, verb in verbs.items() if verb.preview}
        lines = [notation(action, verbs) if action.verb in rolling else "" for action in actions]
        self._take_odds()
        if new := {line for line in lines if 0 < len(line) <= limits.LINE_LENGTH} - {*self._odds}:
            late = self._said.enquiry.lines if self._said.enquiry else []
            wanted = [*(line for line in lines if line in new), *late][: messages.MOST_ODDS]
            self._odds |= dict.fromkeys(new)
            with suppress(Refusal):
                self._post(enquiry=Enquiry(_new_id(), self.posted.moment, wanted))
                _await(self._take_odds, ODDS_PATIENCE_S)
        return [self._odds.get(line) for line in lines]

    def _take_odds(self) -> bool:
        """Says whether there are none left to wait for."""
        if (asked := self._said.enquiry) and (replies := self._replies()).enquiry == asked.id:
            for line, odds in zip(asked.lines, replies.odds, strict=False):
                self._odds[line] = Refusal(odds) if isinstance(odds, str) else odds
            self._said.enquiry = None
        return not self._said.enquiry

    def _replies(self) -> Replies:
        path = self.table.reply(self.key)
        with suppress(Refusal):
            return messages.decode(files.read_bytes(path), Replies, path.name)
        return Replies()

    # Acting

    def submit(self, action: Action | str) -> None:
        self.news = []
        if isinstance(action, str) and clean(action)[:1] in ("", "#"):
            return
        if not self.key:
            raise Refusal("You are only watching.")
        if self.place.state != "seated":
            raise Refusal(self.situation())
        if isinstance(action, str):
            action = parse(action, self.scene())
        if not action.odds:
            self._send("line", notation(action, self.view.game.verbs))
        elif isinstance(odds := self.odds([action])[0], Refusal):
            raise odds
        elif odds and (odds.alone or odds.chance is not None):
            self.news = [Told(str(odds))]
        else:
            raise Refusal("No odds: there is no roll, or the referee keeps the foes' figures.")

    def answer(self, answer: Answer | None) -> None:
        if answer is None:
            self._send("chance")
        else:
            self._send("answer", str(answer))

    def take_back(self) -> None:
        self._send("back")

    def cancel(self) -> None:
        self._send("cancel")

    def _send(self, kind: messages.RequestKind, text: str = "") -> None:
        """Waits for the reply, so that a burst of keys does what slow ones would."""
        if not self.host_present:
            raise Refusal("The referee is away, so that was not done.")
        if len(text) > limits.LINE_LENGTH:
            raise Refusal(f"A line can be at most {limits.LINE_LENGTH:,} characters long.")
        self.news, request = [], Request(_new_id(), self.posted.moment, kind, text)
        self._post(request=request)
        if not _await(lambda: self._replies().request == request.id, PATIENCE_S):
            raise Refusal("No reply yet. It will be done only if the fight has not moved on.")
        refusal = self._replies().refusal
        self.refresh()
        if refusal:
            raise Refusal(refusal)


def _new_id() -> str:
    return os.urandom(8).hex()


def _await(done: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            return False
        time.sleep(GLANCE_S)
    return True
