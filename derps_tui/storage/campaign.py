"""A campaign: a folder of sheets, encounters, fights and packs, and its settings."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from derps_tui.core import shapes
from derps_tui.core.encounters import read_entry
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import Encounter, Sheet
from derps_tui.core.text import clean, fold
from derps_tui.games import game_named
from derps_tui.storage import documents, files
from derps_tui.storage.accounts import Accounts
from derps_tui.storage.documents import Table
from derps_tui.storage.packs import build_library, faults, game_in
from derps_tui.storage.settings import Settings, read_settings, settings_type
from derps_tui.storage.sheets import Sheets
from derps_tui.storage.shelf import Shelf
from derps_tui.storage.trash import Trash


class Campaign:
    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, clean(folder.resolve().name)
        self.settings_path = folder / "campaign.toml"
        self.fights_folder, self.packs_folder = folder / "fights", folder / "packs"
        self.accounts = Accounts(folder / "accounts")
        reading = self.read_sheet, self.accounts, self.library
        self.sheets = Sheets(folder / "characters", *reading)
        # The referee's copies of the sheets that players have brought to a table, by seat.
        self.guests = Sheets(folder / "accounts/guests", *reading)
        self.encounters = Shelf(folder / "encounters", "encounter", self.read_encounter)
        self._libraries: dict[str, tuple[object, Any]] = {}
        self._settings: tuple[files.Signature, Settings] | None = None

    def settings(self) -> Settings:
        now = files.signature(self.settings_path)
        if not self._settings or now != self._settings[0]:
            table = documents.load(self.settings_path) if now else {}
            with documents.blamed_on(self.settings_path):
                self._settings = now, read_settings(table)
        return self._settings[1]

    def usable_settings(self) -> Settings:
        """A fault is reported where the settings are needed, and by `check`."""
        with suppress(Refusal):
            return self.settings()
        return settings_type()()

    def house_rules(self) -> list[str]:
        if not files.signature(self.settings_path):  # spares a start the settings of every game
            return []
        return sorted(rule for rule, is_on in self.settings().house_rules.items() if is_on)

    def update_settings(self, change: Callable[[Settings], object]) -> object:
        path = self.settings_path
        with files.locked(self.folder):
            data = files.read_if_any(path)
            with documents.blamed_on(path):
                settings = read_settings(documents.parse(data))
            before = shapes.filled(settings)
            result = change(settings)
            after = shapes.filled(read_settings(shapes.filled(settings)))
            if data:
                Trash(self.folder / "trash").keep(path)
            files.write(path, documents.revised(data, before, after), expected=data or None)
        return result

    def library(self, game: AnyGame) -> Any:
        sources = [self.settings_path, *files.toml_files(self.packs_folder)]
        now = [files.signature(path) for path in sources]
        if game.id not in self._libraries or self._libraries[game.id][0] != now:
            settings = self.usable_settings()
            self._libraries[game.id] = now, build_library(game, self.packs_folder, settings)
        return self._libraries[game.id][1]

    def read_sheet(self, table: Table, path: Path) -> Sheet:
        game = game_named(game_in(table))
        if "fights" in table:  # format 1 listed them, where a sheet now has one mark
            table = {"paid": "format 1"} | {k: v for k, v in table.items() if k != "fights"}
        sheet: Sheet = shapes.read(table, game.characters.sheet_type)
        sheet.game = game.id
        try:
            game.characters.check(sheet, self.library(game))
        except Refusal:
            self.settings()  # if campaign.toml is broken, that is the likelier cause
            raise
        return sheet

    def read_encounter(self, table: Table, path: Path) -> Encounter:
        """The encounter itself. Its combatants are read when the fight is mustered."""
        game = game_named(game_in(table))
        if documents.value_of(table, "name") is None:
            table = {**table, "name": clean(path.stem)}
        encounter = shapes.read(table, game.turns.encounter_type)
        encounter.game = game.id
        encounter.combatants = list(map(shapes.respelled, encounter.combatants))
        return encounter

    def character(self, name: str) -> tuple[str, Sheet] | None:
        path = self.sheets.search(name)
        return (path.stem, self.sheets.as_owed(path)) if path else None

    def file_of(self, who: Combatant) -> tuple[Sheets, Path | None]:
        """Where their sheet is: the referee's own, or else the copy of their player's."""
        if who.sheet_id:
            return self.sheets, self.sheets.holder(who.sheet_id, who.sheet)
        if who.sheet:
            return self.sheets, self.sheets.stems().get(who.sheet)
        return self.guests, self.guests.stems().get(who.seat)

    def sheet_for(self, who: Combatant) -> Sheet | None:
        with suppress(Refusal):
            shelf, path = self.file_of(who)
            return shelf.as_owed(path) if path else None
        return None

    def character_paths(self, game: AnyGame) -> list[Path]:
        """The sheets that can fight in this game."""
        return [path for path in self.sheets.paths() if game.admits(self.sheets.card(path).game)]

    def character_names(self, game: AnyGame) -> list[str]:
        cards = map(self.sheets.card, self.sheets.paths())
        return [card.name for card in cards if game.admits(card.game)]

    def encounter(self, name: str) -> tuple[str, Encounter]:
        path = self.encounters.locate(name)
        return self.key_of(path), self.encounters.read(path)

    def key_of(self, encounter: Path) -> str:
        """What tells an encounter from any other, and names the folders of its fights."""
        if encounter.parent.resolve() == self.encounters.folder.resolve():
            return fold(encounter.stem)
        return f"{fold(encounter.stem)}~{crc32(os.fsencode(encounter.resolve())):08x}"

    def encounter_names(self, game: AnyGame) -> list[str]:
        cards = map(self.encounters.card, self.encounters.paths())
        return [card.name for card in cards if game.admits(card.game)]

    def watched(self) -> list[Path]:
        return [self.settings_path, self.packs_folder, self.sheets.folder]

    def written(self, game: AnyGame) -> Iterator[tuple[str, Table, Sheet | None]]:
        for path in self.character_paths(game):
            sheet = None
            with suppress(Refusal):
                sheet = self.sheets.read(path)
            yield self.sheets.name_in(path), self.sheets.card(path).table or {}, sheet
        for path in self.encounters.paths():
            card = self.encounters.card(path)
            entries = documents.value_of(card.table or {}, "combatants")
            for entry in entries if isinstance(entries, list) else [entries]:
                if isinstance(entry, dict) and card.game == game.id:
                    sheet = None
                    with suppress(Refusal):
                        sheet = read_entry(entry, game, self)[1]
                    yield f"{sheet.name} in {card.name}" if sheet else card.name, entry, sheet

    def check_packs(self) -> None:
        """Refuse with the first broken pack's fault, for the screens to show."""
        if found := list(faults(self.packs_folder, self.usable_settings()).values()):
            others = f" `derps check` lists {len(found) - 1} more." * (len(found) > 1)
            raise Refusal(f"A pack is left out until it is mended. {found[0]}{others}")
