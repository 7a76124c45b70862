"""A place at someone else's table. To the tracker and line mode it is a session like any other."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import ValidationError, convert, json, structs, to_builtins

from derps_tui.core import commands
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.language import Command
from derps_tui.core.questions import Answer, Answers, Question
from derps_tui.core.scene import LogLine, Preview, Scene
from derps_tui.core.text import clean
from derps_tui.games import game_named
from derps_tui.play import sources
from derps_tui.play.session import Asking, Session
from derps_tui.play.table import folder, results, rights
from derps_tui.play.table.folder import TableFolder
from derps_tui.play.table.messages import Place, Request, SeatFile, View, decode, seat_key
from derps_tui.play.table.seen import seen_game
from derps_tui.storage import files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.fights import Header

PATIENCE_S = 3.0
GLANCE_S = 0.004


class Seat(Session):
    """Without a character it only watches, and writes nothing in the table's folder."""

    view: View

    def __init__(self, campaign: Campaign, path: str | Path) -> None:
        self._begin(campaign)
        self.table = TableFolder(path)
        self.table.check_readable()
        self.sheet_path: Path | None = None
        self.key = ""
        self._warned: list[str] = []
        self._notices: list[str] = []  # about the player's own sheet
        self._data, self._beaten = b"", 0.0
        self._results: files.Signature = None
        self._offered: files.Signature = None
        self._sheet: dict[str, Any] = {}
        self._request: Request | None = None
        self.refresh()

    # The seat itself

    def bring(self, path: Path) -> None:
        """Ask to play this character, or come back to them."""
        sheet = self.campaign.sheets.read(path)
        if not self.game.admits(sheet.game):
            raise Refusal(f"{sheet.name} is a {sheet.game} character, and this is {self.game.id}.")
        results.remember(self.campaign, self.table)
        self.leave()
        self.sheet_path, self.key = path, seat_key(os.geteuid(), path)
        self._offered = self._request = None
        self._offer_sheet()
        self._adopt_view(self.view)
        if self.host_present:
            self._await(lambda: self.key in self.view.seats)

    def leave(self) -> None:
        if self.key:
            file, self.key, self.sheet_path = self._file, "", None
            folder.beat(file, present=False)

    @property
    def _file(self) -> Path:
        return self.table.seats / f"{self.key}.json"

    def _offer_sheet(self) -> None:
        if not self.sheet_path:
            return
        if (now := files.signature(self.sheet_path)) != self._offered or not self._file.exists():
            table = to_builtins(self.campaign.sheets.read(self.sheet_path))
            self._sheet = {key: table[key] for key in table if key not in ("notes", "fights")}
            self._post()
            self._offered = now

    def _post(self) -> None:
        folder.post(self._file, json.encode(SeatFile(sheet=self._sheet, request=self._request)))

    @property
    def place(self) -> Place:
        return self.view.seats.get(self.key) or Place()

    @property
    def me(self) -> Combatant | None:
        return self.fight.with_id(self.place.who)

    @property
    def host_present(self) -> bool:
        return folder.beating(files.signature(self.table.host))

    @property
    def called(self) -> bool:
        """Whether the fight is waiting for this player."""
        if self.place.state != "seated":
            return False
        if self.view.sight.waiting:
            return self.asking is not None
        return self.me is not None and self.game.turn(self.fight) is self.me

    def call(self) -> object:
        """Differs from one call on this player to the next, so that each can ring a bell."""
        return self.called and (self.view.id, self.fight.round, self.fight.phase)

    @property
    def in_words(self) -> bool:
        return bool(self.view.sight.health)

    @property
    def rules(self) -> AnyGame:
        return game_named(self.fight.game)

    def take_notices(self) -> str:
        """What has become of the player's own sheet. Each thing is said once."""
        notices = self._notices + [text for text in self.warnings if text not in self._warned]
        self._notices, self._warned = [], self.warnings
        return " ".join(notices)

    def situation(self) -> str:
        """Why this player cannot act, or nothing if they can."""
        place, waiting = self.place, self.view.sight.waiting
        if not self.host_present:
            return "The referee is away. The fight goes on from here when they are back."
        if self.key and place.state == "barred":
            return "The referee has taken your seat away. You can still watch."
        if self.key and place.state == "waiting":
            return place.fault or f"Waiting for the referee to admit {self._sheet.get('name')}."
        if self.called or self.fight.over:
            return ""
        if waiting:
            owner = self.fight.with_id(waiting.question.owner if waiting.question else 0)
            return f"Waiting for {owner.name if owner else 'the referee'} to answer."
        turn = self.game.turn(self.fight)
        return f"{turn.name} to play." if turn else "Waiting for the referee."

    def pulse(self) -> object:
        """Shows the host that this seat is alive. Safe to call from another thread."""
        if self.key and time.monotonic() - self._beaten > folder.BEAT_S:
            self._beaten = time.monotonic()
            folder.beat(self._file)
        return self.host_present

    # Looking

    def watched(self) -> list[Path]:
        return [self.table.view, self.table.results, *filter(None, [self.sheet_path])]

    def refresh(self) -> bool:
        before = (self.view.id, self.view.moment, self.place.who) if self._data else None
        if (data := files.read_bytes(self.table.view)) != self._data:
            try:
                self._adopt_view(decode(data, View, str(self.table.view)))
            except (ValidationError, KeyError) as error:
                raise Refusal(f"{self.table.view} is damaged: {clean(str(error))}") from None
            self._data = data
        try:
            if (now := files.signature(self.table.results)) != self._results or self.warnings:
                self._notices += results.collect(self.campaign, self.table)
                self._results = now
            self._offer_sheet()
            self.warnings = []
        except Refusal as error:
            self.warnings = [str(error)]
        return before != (self.view.id, self.view.moment, self.place.who)

    def _adopt_view(self, view: View) -> None:
        game = seen_game(view.sight)
        fight: Fight[Any] = convert(view.sight.fight, game.fight_type, str_keys=True)
        self.view, self.game, self.fight, self.header = view, game, fight, Header(view.id)
        self.asking, waiting = None, view.sight.waiting
        if waiting and waiting.question and waiting.question.owner == self.place.who:
            so_far = [(Question(prompt=prompt), answer) for prompt, answer in waiting.so_far]
            self.asking = Asking(waiting.line, Question(**structs.asdict(waiting.question)), so_far)

    def log(self, most: int, players: bool = False) -> list[LogLine]:
        return self.view.sight.log[-most:] if most > 0 else []

    def parse(self, line: str, scene: Scene[Any], by: int = 0) -> Command:
        if not self.key:
            raise Refusal("You are only watching.")
        if self.place.state != "seated":
            raise Refusal(self.situation())
        return rights.parse_for(scene.fight.with_id(self.place.who), line, scene)

    def preview(self, line: str) -> Preview | None:
        """Against a foe whose figures are stand-ins, only the player's own sum is true."""
        preview = self._preview(line, self.fight)
        if not (preview and self.in_words):
            return preview
        own, against, other = preview.formula.partition(" v ")
        if against and not re.search(r"\b\d*d\d", other):
            return preview  # against a fixed number
        players = [who for who in self.fight.combatants if who.player]
        with suppress(Exception):  # however the rules object, the roll involves an NPC
            if preview == self._preview(line, structs.replace(self.fight, combatants=players)):
                return preview
        return Preview(preview.action, f"{own} v ?" if against else "")

    def _preview(self, line: str, fight: Fight[Any]) -> Preview | None:
        scene = Scene(self.game, fight, Answers(sources.unanswerable), self.campaign)
        command = self.parse(line, scene)
        return commands.preview(scene, command) if command.verb.preview else None

    # Acting

    def submit(self, line: str, by: int = 0) -> None:
        self.news, line = [], clean(line)
        if line and not line.startswith("#"):
            if not self.parse(line, self.scene()).odds:
                self._send("line", line)
            elif not (preview := self.preview(line)) or preview.chance is None:
                raise Refusal("No odds: there is no roll, or the referee keeps the foes' figures.")
            else:
                self._tell_odds(preview)

    def answer(self, answer: Answer) -> None:
        self._send("answer", str(answer))

    def leave_to_chance(self) -> None:
        self._send("chance")

    def cancel(self) -> None:
        self._send("cancel")

    def _send(self, kind: Literal["line", "answer", "chance", "cancel"], text: str = "") -> None:
        """Waits for the reply, so that a burst of keys does what slow ones would."""
        if not self.host_present:
            raise Refusal("The referee is away, so that was not done.")
        self.news = []
        self._request = request = Request(os.urandom(8).hex(), self.view.moment, kind, text)
        self._post()
        if not self._await(lambda: self.place.answered == request.id):
            raise Refusal("No reply yet. It will be done only if the fight has not moved on.")
        if refusal := self.place.refusal:
            raise Refusal(refusal)

    def _await(self, done: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + PATIENCE_S
        while not done() and time.monotonic() < deadline:
            time.sleep(GLANCE_S)
            self.refresh()
        return done()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        raise Refusal("Only the referee can do that.")
        yield
