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

from msgspec import MsgspecError, json, structs

from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer, for_players
from derps_tui.multiplayer import admitting, folder, serving
from derps_tui.multiplayer.folder import TableFolder
from derps_tui.multiplayer.guests import Guest, look_round
from derps_tui.multiplayer.messages import Place, Request, Sight, Stamp, ViewFile
from derps_tui.play import opening
from derps_tui.play.client import Stale
from derps_tui.play.lull import same_lull
from derps_tui.play.session import Session
from derps_tui.storage import fights, files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.fights import Hosting

# A seat waits on the host for every chance that it shows, so a lively table is polled faster.
POLL_S, LIVELY_POLL_S, LIVELY_S = 0.025, 0.004, 3.0
RECENT_FIGHTS = 20  # how far back to look for a table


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
        self._moment = stamp.moment if (stamp := _last_stamp(self.table)) else 0
        self._sight: Sight | None = None
        # Since when the party has been in this place with no battle: see `_serve`.
        self._lull, self._fight = self._moment + 1, self._session.fight
        self._posted = -1  # the moment of the view last written
        self._places: dict[str, Place] = {}
        self._settings: dict[str, object] = {}
        self._seen: object = None
        self._viewer = Viewer.PLAYERS
        self._shown: dict[str, object] = {}
        self._beaten, self._fault = 0.0, ""
        self.guests = look_round(self.table.seats, {}, self._session)
        for guest in self.guests.values():
            if guest.request:  # the last host may have done it, and died before saying so
                self._reply(guest, request=guest.request.id, refusal=serving.MOVED_ON)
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

    def hosts(self, session: Session) -> bool:
        return self.serving and self.fight_id == session.header.id

    def wake(self) -> None:
        self._wake.set()

    def take_news(self) -> str:
        return " ".join(self._news.popleft() for _ in range(len(self._news)))

    def _say(self, news: str) -> None:
        self._news.append(news)
        self.changes += 1

    def _run(self) -> None:
        """A glance at a few dates is enough to know when to look properly."""
        watch = files.Watch(lambda: [self.table.seats, *self._session.watched()])
        now = stirred = looked = 0.0
        while self.serving:
            woken = self._wake.wait(LIVELY_POLL_S if now - stirred < LIVELY_S else POLL_S)
            self._wake.clear()
            now = time.monotonic()
            with self._lock:
                if changed := watch.changed() or woken:
                    stirred = now
            # Changes in quick succession can share a date, so it looks once more after each.
            settled = looked < stirred + POLL_S <= now
            if changed or settled or now - looked > folder.BEAT_S:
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
        session.refresh()
        terms = session.header.table
        if not terms or terms.closed or terms.folder != str(self.table.path):
            folder.beat(self.table.host, present=False)
            self.serving = False
            self.changes += 1
        elif (now := (session.view, session.position, terms.numbers)) != self._seen:
            self._viewer = Viewer.PLAYERS_WITH_NUMBERS if terms.numbers else Viewer.PLAYERS
            if (sight := serving.sight(session, self._viewer)) != self._sight:
                self._sight, self._moment = sight, self._moment + 1
                if not same_lull(self._fight, session.fight):
                    self._lull = self._moment
                self._fight = session.fight
            self._seen = now

    def _attend(self, serve: bool) -> None:
        before, self.guests = self.guests, look_round(self.table.seats, self.guests, self._session)
        for key in before.keys() - self.guests.keys():
            self.table.reply(key).unlink(missing_ok=True)
        for guest in self.guests.values() if serve else []:
            if guest.sheet and guest.sheet is not guest.followed:
                self._follow_sheet(guest)
            if guest.request and guest.request.id != guest.replies.request:
                self._serve(guest, guest.request)
            if (enquiry := guest.enquiry) and enquiry.id != guest.replies.enquiry:
                guest.replies.enquiry = enquiry.id  # first, so that a fault is not met again
                lines = enquiry.lines if enquiry.moment in self._moments else []
                self._reply(guest, odds=serving.odds(self._session, guest, lines, self._viewer))
        self._publish()
        self._tell_referee()
        if time.monotonic() - self._beaten > folder.BEAT_S and self.serving:
            self._beaten = time.monotonic()
            folder.beat(self.table.host)

    def _follow_sheet(self, guest: Guest) -> None:
        if self._session.asking or not serving.character(self._session, guest):
            return
        try:
            news = admitting.follow(self._session, guest)
        except Stale:
            return
        except Refusal as error:
            news = f"{guest.title}: {error}"
        guest.followed = guest.sheet
        if news:
            self._say(news)
        self._follow()

    def _serve(self, guest: Guest, request: Request) -> None:
        """The view goes out before the reply, so that a seat which has one finds the other.

        Without turns everyone acts at once, so a line is not stale for what others did meanwhile.
        """
        refusal = "The referee's derps could not do that."
        try:
            try:
                serving.carry_out(self._session, guest, request, self._moments)
            except Stale:  # the referee may have acted since the last look
                self._follow()
                if not self._session.fight.free:
                    raise
                serving.carry_out(self._session, guest, request, self._moments)
            refusal = ""
        except Stale:
            refusal = serving.MOVED_ON
        except Refusal as error:
            refusal = for_players(error, self._viewer)
        finally:
            guest.replies.request = request.id
            self._follow()
            self._publish()
            self._reply(guest, refusal=refusal)

    @property
    def _moments(self) -> range:
        return range(self._lull, self._moment + 1)

    def _reply(self, guest: Guest, **replies: object) -> None:
        guest.replies = structs.replace(guest.replies, **replies)
        folder.post(self.table.reply(guest.key), json.encode(guest.replies))

    def _publish(self) -> None:
        if not self._sight:
            return
        places = serving.places(self._session, self._sight, self.guests.values())
        settings = serving.settings(self._session)
        if (self._moment, places, settings) != (self._posted, self._places, self._settings):
            view = ViewFile(id=self.fight_id, moment=self._moment, sight=self._sight, seats=places)
            view.settings = settings
            folder.post(self.table.view, json.encode(view))
        self._posted, self._places, self._settings = self._moment, places, settings

    def _tell_referee(self) -> None:
        shown: dict[str, object] = {}
        for key, guest in self.guests.items():
            shown[key] = guest.present, self._is_waiting(guest), guest.fault, guest.sheet
            if shown[key] != self._shown.get(key) and guest.present and self._is_waiting(guest):
                asking = f"asking for a seat. {what_changed(self._session, guest)}".strip()
                self._say(f"{guest.title}: {guest.fault or asking}")
        if shown != self._shown:
            self._shown, self.changes = shown, self.changes + 1

    def _is_waiting(self, guest: Guest) -> bool:
        return self._places.get(guest.key, Place()).state == "waiting"

    def waiting(self) -> list[Guest]:
        """Those who could be admitted now."""
        return [g for g in self.guests.values() if g.present and g.sheet and self._is_waiting(g)]


def what_changed(session: Session, guest: Guest) -> str:
    """In their sheet since the referee last accepted it, if anything."""
    found = admitting.differences(session, guest)
    return f"Sheet changed: {'; '.join(found)}." if found else ""


def admit_all(session: Session, guests: list[Guest]) -> list[str]:
    """Says what the referee has accepted by it."""
    accepted = []
    for guest in guests:
        session.refresh()
        if changed := what_changed(session, guest):
            accepted.append(f"{guest.title}: {changed}")
        admitting.admit(session, guest)
    return accepted


def host_table(session: Session, path: str | None, earlier: Host | None = None) -> Host | None:
    """With no path, where the fight was left open, if it was. One table is hosted at a time."""
    if not path and earlier and earlier.hosts(session):
        session.saved = earlier.wake
        return earlier
    if not (path := path or _left_open(session)):
        return None
    host = Host(session, path)
    if earlier:
        earlier.stop()
    return host.start()


def last_table(session: Session) -> str:
    """The folder that this fight was shared in, or else the one that the campaign last used."""
    if session.header.table:
        return session.header.table.folder
    for played in fights.by_recency(session.campaign)[:RECENT_FIGHTS]:
        with suppress(Refusal):
            if (saved := fights.FightFile(played).read_if_changed()) and saved[0].table:
                return saved[0].table.folder
    return ""


def _last_stamp(table: TableFolder) -> Stamp | None:
    """Of any format, since a table may be left open across an upgrade."""
    with suppress(Refusal, MsgspecError):
        return json.decode(files.read_bytes(table.view), type=Stamp)
    return None


def _left_open(session: Session) -> str | None:
    if (terms := session.header.table) and not terms.closed:
        table = TableFolder(terms.folder)
        stamp = _last_stamp(table)
        if stamp and stamp.id == session.header.id and table.path.stat().st_uid == os.geteuid():
            return terms.folder
    return None
