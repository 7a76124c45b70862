"""The seats' files, as the host reads them. Nothing in them is trusted."""

import os
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Sheet
from derps_tui.games import game_named
from derps_tui.multiplayer import folder, messages
from derps_tui.multiplayer.messages import Enquiry, Replies, Request, SeatFile
from derps_tui.play.session import Session
from derps_tui.storage import files, packs
from derps_tui.storage.campaign import Campaign

MOST_FILES, MOST_EACH = 2000, 30


class Guest:
    def __init__(self, key: str, uid: int) -> None:
        self.key, self.uid, self.user = key, uid, folder.user_name(uid)
        self.sheet: Sheet | None = None
        self.request: Request | None = None
        self.enquiry: Enquiry | None = None
        self.replies = Replies()
        self.followed: Sheet | None = None  # the sheet that their combatant is in line with
        self.present = False
        self.fault = ""
        self._written: dict[str, Any] = {}
        self._signature: files.Signature = None
        self._data: bytes | None = None

    @property
    def title(self) -> str:
        return f"{self.sheet.name} ({self.user})" if self.sheet else self.user

    def follow(self, path: Path, signature: files.Signature, session: Session) -> None:
        self.present = folder.beating(signature)
        if signature == self._signature:
            return
        self._signature = signature
        try:
            data = folder.read_foreign(path, self.uid, messages.SEAT_BYTES)
            if data != self._data:
                file = messages.decode(data, SeatFile, path.name)
                self._data, self.request, self.enquiry = data, file.request, file.enquiry
                if not self.sheet or file.sheet != self._written:
                    self._read_sheet(file, path, session)
        except Refusal as error:
            self._data = self.sheet = self.request = self.enquiry = None
            self.fault = str(error)

    def _read_sheet(self, file: SeatFile, path: Path, session: Session) -> None:
        """Once admitted, a seat no longer needs its sheet."""
        self._written, self.sheet, self.fault = file.sheet, None, ""
        try:
            sheet = _read(file.sheet, path, session.campaign)
            if not session.game.admits(sheet.game):
                raise Refusal(f"it is a {sheet.game} character, and this is {session.game.id}.")
            self.sheet = sheet
        except Refusal as error:
            self.fault = f"The sheet cannot join: {error}"


def _read(table: dict[str, Any], path: Path, campaign: Campaign) -> Sheet:
    """First by the books alone, so that no refusal tells of the referee's packs."""
    game = game_named(packs.game_in(table))
    game.characters.check(shapes.read(table, game.characters.sheet_type), packs.books_only(game))
    try:
        return campaign.read_sheet(table, path)
    except Refusal:
        raise Refusal("it is sound, but does not fit the referee's campaign.") from None


def look_round(seats: Path, known: dict[str, Guest], session: Session) -> dict[str, Guest]:
    """A file counts only if it is named for its owner, and nobody can crowd the others out."""
    found: dict[str, Guest] = {}
    owned: Counter[int] = Counter()
    with files.explained("list", seats), os.scandir(seats) as entries:
        for entry in sorted(islice(entries, MOST_FILES), key=lambda entry: entry.name):
            try:
                status = entry.stat(follow_symlinks=False)
            except OSError:
                continue
            match, uid = messages.SEAT_FILE.fullmatch(entry.name), status.st_uid
            if match and match[2] == str(uid) and owned[uid] < MOST_EACH:
                owned[uid] += 1
                guest = found[match[1]] = known.get(match[1]) or Guest(match[1], uid)
                signature = status.st_mtime_ns, status.st_ctime_ns, status.st_ino
                guest.follow(Path(entry.path), signature, session)
    return found
