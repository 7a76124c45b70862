"""Serving a table: a thread with a session of its own, like another window on the same fight.

So the players carry on whatever the referee's screen is doing, even over a stalled link.
"""

import atexit
import os
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from msgspec import json, structs

from derps_tui.core import commands
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.scene import Scene
from derps_tui.play import opening, sources
from derps_tui.play.session import Session, Stale
from derps_tui.play.table import folder, rights, veil
from derps_tui.play.table.admitting import seated
from derps_tui.play.table.folder import TableFolder
from derps_tui.play.table.guests import Guest, look_round
from derps_tui.play.table.messages import Place, Request, Sight, View, decode
from derps_tui.storage import files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.fights import Hosting

POLL_S = 0.025
MOVED_ON = "The fight had moved on. Look at it again before you act."


class Host:
    def __init__(self, referees: Session, path: str | Path) -> None:
        """Takes the table over from any earlier host, such as one left on a dead link."""
        self.table, self.fight_id = TableFolder(path), referees.header.id
        self.table.prepare()
        self.table.keep_out_of(referees.campaign.folder)
        self.advice = self.table.advice(referees.campaign.folder)
        before = referees.header.table or Hosting("")
        referees.set_table(structs.replace(before, folder=str(self.table.path), closed=False))
        self._session = opening.resume(Campaign(referees.campaign.folder), referees.file.folder)
        self._session.seed, self._session.asks = referees.seed, referees.asks
        self.changes, self.serving = 0, True  # `changes` rises when the referee should look
        self._news: deque[str] = deque()
        self._lock, self._wake = threading.RLock(), threading.Event()
        self._token = os.urandom(8).hex().encode()
        folder.post(self.table.host, self._token)
        self._moment = view.moment if (view := last_view(self.table)) else 0
        self._sight: Sight | None = None
        self._posted: object = None
        self._seen: object = None
        self._shown: dict[str, object] = {}
        self._beaten, self._fault = 0.0, ""
        self.guests = look_round(self.table.seats, {}, self._session)
        for guest in self.guests.values():
            if guest.request:  # the last host may have done it, and died before saying so
                guest.answered, guest.refusal = guest.request.id, MOVED_ON
        self.step()
        referees.saved = self.wake

    def start(self) -> "Host":
        threading.Thread(target=self._run, daemon=True).start()
        atexit.register(self.stop)
        return self

    def stop(self) -> None:
        """The players keep the last view, and see that the referee is away."""
        with self._lock:
            self.step(serve=False)
            if self.serving:
                folder.beat(self.table.host, present=False)
            self.serving = False

    def wake(self) -> None:
        self._wake.set()

    def take_news(self) -> str:
        return " ".join(self._news.popleft() for _ in range(len(self._news)))

    def _say(self, news: str) -> None:
        self._news.append(news)
        self.changes += 1

    def _run(self) -> None:
        """A glance at a few dates is enough to know when to look properly."""
        seen: object = None
        stirred = looked = 0.0
        glanced = [self.table.seats, *self._session.watched()]
        while self.serving:
            self._wake.wait(POLL_S)
            self._wake.clear()
            now = time.monotonic()
            if (dates := [files.signature(path) for path in glanced]) != seen:
                seen, stirred = dates, now
            # Changes in quick succession can share a date, so it looks once more after each.
            if looked <= stirred + POLL_S or now - looked > folder.BEAT_S:
                looked = now
                self.step()

    def step(self, serve: bool = True) -> None:
        with self._lock:
            try:
                if self.serving and self._still_ours():
                    self._follow()
                if self.serving:
                    self._attend(serve)
                self._fault = ""
            except Exception as error:  # the referee's fight must outlive any fault here
                fault = str(error) if isinstance(error, Refusal) else repr(error)
                if fault != self._fault:
                    self._say(f"The table is held up. {fault}")
                self._fault = fault

    def _still_ours(self) -> bool:
        if files.read_bytes(self.table.host) != self._token:
            self.serving = False
            self._say("Another derps is hosting the table now.")
        return self.serving

    def _follow(self) -> None:
        session = self._session
        if (now := [files.signature(path) for path in session.watched()]) == self._seen:
            return
        session.refresh()
        terms = session.header.table
        if not terms or terms.closed or terms.folder != str(self.table.path):
            folder.beat(self.table.host, present=False)
            self.serving = False
            self.changes += 1
            return
        if (sight := veil.sight(session, terms.numbers)) != self._sight:
            self._sight, self._moment = sight, self._moment + 1
        self._seen = now

    def _attend(self, serve: bool) -> None:
        self.guests = look_round(self.table.seats, self.guests, self._session)
        for guest in self.guests.values() if serve else []:
            if (request := guest.request) and request.id != guest.answered:
                guest.answered, guest.refusal = request.id, ""
                try:
                    self._serve(guest, request)
                except Refusal as error:
                    guest.refusal = MOVED_ON if isinstance(error, Stale) else str(error)
                except Exception:
                    guest.refusal = "The referee's derps could not do that."
                    raise
                self._seen = None
                self._follow()
        self._publish()
        self._tell_referee()
        if time.monotonic() - self._beaten > folder.BEAT_S and self.serving:
            self._beaten = time.monotonic()
            folder.beat(self.table.host)

    def state(self, guest: Guest) -> Place:
        fight, terms = self._session.fight, self._session.header.table
        place = Place(fault=guest.fault, answered=guest.answered, refusal=guest.refusal)
        if terms and guest.key in terms.barred:
            place.state = "barred"
        elif who := seated(fight, guest.key):
            place.state, place.who = "seated", veil.public_ids(fight).get(who.id, 0)
        return place

    def _serve(self, guest: Guest, request: Request) -> None:
        session, who = self._session, seated(self._session.fight, guest.key)
        if not who or self.state(guest).state != "seated":
            raise Refusal("The referee has not given you a seat.")
        if request.moment != self._moment:
            raise Stale
        asking = session.asking
        if request.kind == "line":
            if asking:
                raise Refusal("Another roll is under way. Try again when it is done.")
            self._submit(who, request.text)
        elif not asking or asking.secret or asking.question.owner != who.id:
            raise Refusal("Nothing is waiting for your answer.")
        elif request.kind == "cancel":
            if asking.so_far or asking.by != who.id:
                raise Refusal("Only the referee can take this back now.")
            session.cancel()
        elif request.kind == "chance" or (asking.question.sides and not who.real_dice):
            session.leave_to_chance()
        else:
            session.answer(request.text)

    def _submit(self, who: Combatant, line: str) -> None:
        """A refusal is worded by the fight that players see, so that it gives nothing away."""
        session = self._session
        try:
            session.submit(line, by=who.id)
        except Stale:
            raise
        except Refusal as error:
            fight = session.fight.copy()
            if not (hidden := [other.name for other in fight.combatants if other.hidden]):
                raise
            fight.combatants = [other for other in fight.combatants if not other.hidden]
            scene = Scene(session.game, fight, sources.app_dice(0), session.campaign)
            commands.run(scene, rights.parse_for(fight.with_id(who.id), line, scene))
            if any(name in str(error) for name in hidden):
                raise Refusal("That could not be done. Ask the referee.") from None
            raise

    def _publish(self) -> None:
        places = {key: self.state(guest) for key, guest in self.guests.items()}
        if self._sight and (self._moment, places) != self._posted:
            view = View(id=self.fight_id, moment=self._moment, sight=self._sight, seats=places)
            folder.post(self.table.view, json.encode(view))
            self._posted = self._moment, places

    def _tell_referee(self) -> None:
        shown: dict[str, object] = {}
        for key, guest in self.guests.items():
            state = self.state(guest).state
            shown[key] = guest.present, state, guest.fault, guest.sheet
            if shown[key] != self._shown.get(key) and guest.present and state == "waiting":
                self._say(f"{guest.title}: {guest.fault or 'asking for a seat.'}")
        if shown != self._shown:
            self._shown, self.changes = shown, self.changes + 1

    def waiting(self) -> list[Guest]:
        """Those who could be admitted now."""
        here = [guest for guest in self.guests.values() if guest.present and guest.sheet]
        return [guest for guest in here if self.state(guest).state == "waiting"]


def last_view(table: TableFolder) -> View | None:
    with suppress(Refusal):
        return decode(files.read_bytes(table.view), View, table.view.name)
    return None


def left_open(session: Session) -> str | None:
    """The table that this fight was at when its referee last left, if it is still there."""
    if (terms := session.header.table) and not terms.closed:
        table = TableFolder(terms.folder)
        view = last_view(table)
        if view and view.id == session.header.id and table.path.stat().st_uid == os.geteuid():
            return terms.folder
    return None
