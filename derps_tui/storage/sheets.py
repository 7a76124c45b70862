"""The shelf of character sheets, each kept in step with its account.

A sheet is known by its `id`, never by its path.
"""

import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from msgspec import structs

from derps_tui.core import keeping, shapes
from derps_tui.core.accounting import Line
from derps_tui.core.changes import difference, only
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import fold
from derps_tui.games import game_named
from derps_tui.storage import documents, files
from derps_tui.storage.accounts import Account, Accounts, new_batch
from derps_tui.storage.documents import Table
from derps_tui.storage.shelf import Shelf
from derps_tui.storage.trash import Version

R = TypeVar("R")


def new_id(name: str) -> str:
    """It starts from the name, so that a copy made before the sheet had it can be recognised."""
    return _start_for(name) + os.urandom(4).hex()


def _start_for(name: str) -> str:
    return f"{crc32(fold(name).encode()) % 16**4:04x}"


class Sheets(Shelf[Sheet]):
    def __init__(
        self,
        folder: Path,
        reader: Callable[[Table, Path], Sheet],
        accounts: Accounts,
        library: Callable[[AnyGame], Any],
    ) -> None:
        super().__init__(folder, "character", reader)
        self.accounts, self._library = accounts, library

    def locked(self) -> AbstractContextManager[None]:
        """With their accounts, which can be kept even while the sheets cannot be written."""
        return files.locked(self.accounts.folder)

    def create(self, item: Sheet, replacing: Path | None = None) -> Path:
        return super().create(structs.replace(item, id=new_id(item.name)), replacing)

    # Which file is which character

    def _holding(self, *ids: str) -> list[Path]:
        """The files that mention any of these, found without parsing. An odd id could be in any."""
        if not all(each.isascii() and each.isalnum() for each in ids):
            return self.paths()
        found, wanted = [], re.compile("|".join(ids).encode())
        for path in self.paths() if ids else ():
            with suppress(Refusal):
                found += [path] if wanted.search(files.read_bytes(path).lower()) else []
        return found

    def sharing(self, *ids: str) -> list[Path]:
        """Every file that has one of these ids."""
        wanted = [self.accounts[each].id for each in ids if each]
        return [path for path in self._holding(*wanted) if self.card(path).id in wanted]

    def id_in(self, path: Path) -> str:
        """Whose sheet this is; nothing if it is someone new."""
        card = self.card(path)
        if not card.id:
            earlier = filter(None, self.accounts.named(_start_for(card.name)))
            return next((each.id for each in earlier if self._is_early_copy(path, each)), "")
        account = self.accounts[card.id]
        if account and fold(account.name) != fold(card.name):  # a new name, or a copy under another
            return card.id if self._original(account, self.sharing(card.id)) == path else ""
        return card.id

    def account_of(self, path: Path) -> Account | None:
        """None until they have played."""
        sheet_id = self.id_in(path)
        return (self.accounts[sheet_id] or None) if sheet_id else None

    def first_written(self, path: Path) -> Table:
        """Their sheet as it was before they first played."""
        return account.opening.sheet if (account := self.account_of(path)) else self.table(path)

    def began_without_id(self, path: Path) -> bool:
        return not documents.value_of(self.first_written(path), "id")

    def holder(self, sheet_id: str, stem: str = "") -> Path | None:
        """Their file. `stem` is where to look first. Failing all else, it may be a broken one."""
        account = self.accounts[sheet_id]
        stem = stem or account.opening.stem
        if self.id_in(path := self.folder / f"{stem}.toml") == account.id:
            return path
        if found := self.sharing(sheet_id):
            return self._original(account, found)
        if not account:
            return None
        names = fold(account.opening.name), fold(account.name)
        for path in self.paths():
            if fold(self.name_in(path)) in names and self.id_in(path) == account.id:
                return path
        likely = [*self._holding(account.id), self.stems().get(stem)]
        return next((path for path in likely if path and self.card(path).table is None), None)

    def _original(self, account: Account, paths: list[Path]) -> Path | None:
        def unlikeness(path: Path) -> tuple[bool, bool, int]:
            renamed = fold(self.name_in(path)) != fold(account.name)
            return renamed, path.stem != account.opening.stem, len(path.stem)

        return min(paths, key=unlikeness, default=None)

    def _is_early_copy(self, path: Path, account: Account, dying: bool = False) -> bool:
        """Whether a file with no id is this character: it has lost it, or is from before it.

        Once they have a past, it may differ only in its notes and, if they live, in what it owns.
        Anything else is a successor with the same name.
        """
        with suppress(Refusal):
            sheet, opening = self.read(path), account.opening
            if fold(sheet.name) != fold(opening.name) or self.sharing(account.id):
                return False
            lines = account.since("") or []
            if not opening.sheet or any(line.token == sheet.paid for line in lines):
                return True
            first = self.interpret(opening.sheet, path)
            if first.id or first.game != sheet.game:
                return False
            if not (lines or dying):
                return True
            died = dying or any(line.kills for line in lines)
            free = ["notes", *(() if died else game_named(sheet.game).keeping.owned)]
            return not difference(shapes.filled(first), shapes.filled(sheet)).without(free)
        return False

    def spare_successor(self, path: Path, account: Account) -> bool:
        """A death is on its way: a file with no id that is not plainly theirs gets its own."""
        if spared := not (self.card(path).id or self._is_early_copy(path, account, dying=True)):
            self._stamp(path, new_id(self.name_in(path)))
        return spared

    def enrol(self, *paths: Path) -> list[str]:
        """They are about to play: see that each has an id of their own, and an account."""
        with self.locked():
            twins, ids = self.sharing(*(self.card(path).id for path in paths)), []
            for path in paths:
                name = self.read(path).name
                ids.append(given := self.id_in(path) or new_id(name))
                for twin in twins:
                    if self.card(twin).id == given and fold(self.name_in(twin)) != fold(name):
                        with suppress(Refusal):
                            self._stamp(twin, new_id(self.name_in(twin)))
                self.accounts[given].open(name, path.stem, self.table(path))
                try:
                    self._stamp(path, given)
                except Refusal:
                    if self.id_in(path) != given:  # else it is known without, and can be owed
                        raise
        return ids

    def _stamp(self, path: Path, sheet_id: str) -> None:
        data, written = files.read_bytes(path), shapes.respelled(self.table(path))
        if self.card(path).id == sheet_id and "fights" not in written:
            return
        before = only(written, ("id", "paid", "fights"))
        after = {"id": sheet_id, "paid": self.read(path).paid or None}
        if before:
            new = documents.revised(data, before, after)
        else:  # the usual case, which is spared the time that the editing library takes to load
            new = documents.with_key(data, "id", sheet_id)
        files.write(path, new, expected=data)

    # What is owed

    def owed(self, path: Path, sheet: Sheet | None = None) -> list[Line]:
        """The lines of their account that this file lacks."""
        sheet = sheet or self.read(path)
        if not (account := self.account_of(path)):
            return []
        lines = account.since(sheet.paid)
        if lines is None:
            return account.unwritten()
        if sheet.paid or not lines or not (first := account.opening.sheet):
            return lines
        # With no `paid` it is an early copy, except in the fields brought up to date by hand.
        then = shapes.filled(self.interpret(first, path))
        by_hand, fresh = difference(then, shapes.filled(sheet)).fields(), account.unwritten()
        old = lines[: len(lines) - len(fresh)]
        lines[: len(old)] = [structs.replace(n, effect=n.paying.without(by_hand)) for n in old]
        return lines

    def paid_up(self, sheet: Sheet, lines: list[Line]) -> Sheet:
        game = game_named(sheet.game)
        for line in lines:
            sheet = keeping.changed(game, sheet, line.paying, self._library(game))
            sheet.paid = line.token
        return sheet

    def as_owed(self, path: Path) -> Sheet:
        """The sheet with all that it is owed, though nothing is written."""
        sheet = self.read(path)
        return self.paid_up(sheet, self.owed(path, sheet))

    def current(self, path: Path) -> Sheet:
        """The same, and the file is paid if it can be."""
        if not self.owed(path, sheet := self.read(path)):
            return sheet
        with suppress(Refusal), self.locked():
            self.pay(path)
        return self.as_owed(path)

    def pay(self, path: Path) -> None:
        """Call with the shelf locked. Repeating it changes nothing."""
        self.write_owed(path)
        if account := self.account_of(path):
            account.mark_written()

    def write_owed(self, path: Path, next_line: bool = False) -> None:
        """With `next_line`, one has just been written that follows on from the sheet's `paid`.

        The account can then pay the old file again, should a power cut bring it back.
        """

        def catch_up(sheet: Sheet) -> None:
            _become(sheet, self.paid_up(sheet, self.owed(path, sheet)))
            sheet.id = sheet.id or self.id_in(path)

        if next_line or self.owed(path):
            self.rewrite(path, catch_up, keep_version=False, lasting=not next_line)

    # People's own changes go through the account too, so that an older copy is owed them as well.

    def update(self, path: Path, change: Callable[[Sheet], R]) -> R:
        lines: list[Line] = []

        def accounted(sheet: Sheet) -> R:
            before = shapes.filled(sheet)
            result = change(sheet)
            line = _edit(before, sheet)
            if account and (line.change or sheet.name != before["name"]):
                lines[:], sheet.id, sheet.paid = [line], sheet.id or account.id, line.token
            return result

        with self.locked():
            self.pay(path)
            account = self.account_of(path)
            result = self.rewrite(path, accounted, keep_version=True)
            if account and lines:
                with suppress(Refusal):  # the sheet is saved, and is right without its line
                    account.append(lines, owed=False)
        return result

    def restore(self, version: Version) -> Path:
        """An earlier version comes back with all that play has given the sheet since."""
        current = self._replaced_by(version)
        newer: Sheet | None = None
        with suppress(Refusal):
            newer = self.current(current) if current else None
        path = super().restore(version)
        with suppress(Refusal), self.locked():  # what comes back may have a fault
            if newer and (account := self.accounts[newer.id]) and self._is_theirs(path, account):
                self._keep_only_play(path, account, newer)
            self.pay(path)
        return path

    def _is_theirs(self, version: Path, account: Account) -> bool:
        """One from before they first played has no id, if they had none then."""
        first = documents.value_of(account.opening.sheet, "id") or ""
        return self.card(version).text("id") in (account.id, first)

    def _keep_only_play(self, path: Path, account: Account, newer: Sheet) -> None:
        older = self.read(path)
        older = self.paid_up(older, [line for line in account.since(older.paid) or () if line.step])
        line = _edit(shapes.filled(newer), older)
        older.id, older.paid = account.id, line.token
        self.rewrite(path, lambda sheet: _become(sheet, older), keep_version=False)
        account.append([line], owed=False)


def _edit(before: Table, sheet: Sheet) -> Line:
    made = difference(before, shapes.filled(sheet)).without(("name", "notes", "id", "paid"))
    return Line("", made, token=new_batch(), after=before["paid"], name=sheet.name)


def _become(sheet: Sheet, other: Sheet) -> None:
    for field in sheet.__struct_fields__:
        setattr(sheet, field, getattr(other, field))
