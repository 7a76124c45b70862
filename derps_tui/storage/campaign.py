"""A campaign: a folder of sheets, encounters, fights and packs, and its settings."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import Encounter, Settings, Sheet
from derps_tui.core.text import clean, listed
from derps_tui.games import GAMES, HOUSE_RULES, game_named
from derps_tui.storage import documents, files
from derps_tui.storage.documents import Table
from derps_tui.storage.packs import build_library
from derps_tui.storage.sheets import Sheets
from derps_tui.storage.shelf import Shelf
from derps_tui.storage.trash import Trash


class Campaign:
    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, clean(folder.resolve().name)
        self.settings_path = folder / "campaign.toml"
        self.fights_folder, self.packs_folder = folder / "fights", folder / "packs"
        self.sheets = Sheets(folder / "characters", "character", self.read_sheet)
        self.encounters = Shelf(folder / "encounters", "encounter", self.read_encounter)
        self._libraries: dict[str, tuple[object, Any]] = {}
        self._settings: tuple[files.Signature, Settings] = None, Settings()

    def settings(self) -> Settings:
        now = files.signature(self.settings_path)
        if now != self._settings[0]:
            table = documents.load(self.settings_path) if now else {}
            with documents.blamed_on(self.settings_path):
                self._settings = now, read_settings(table)
        return self._settings[1]

    def house_rules(self) -> list[str]:
        return sorted(rule for rule, is_on in self.settings().house_rules.items() if is_on)

    def update_settings(self, change: Callable[[Settings], object]) -> object:
        from derps_tui.storage.revising import revised

        path = self.settings_path
        with files.locked(self.folder):
            data = files.read_bytes(path) if path.exists() else b""
            with documents.blamed_on(path):
                settings = read_settings(documents.parse(data))
            before = shapes.filled(settings)
            result = change(settings)
            after = shapes.filled(read_settings(shapes.filled(settings)))
            if data:
                Trash(self.folder / "trash").keep(path, data, "changed")
            files.write(path, revised(data, before, after))
        return result

    def library(self, game: AnyGame) -> Any:
        sources = [self.settings_path, *files.toml_files(self.packs_folder)]
        now = [files.signature(path) for path in sources]
        if game.id not in self._libraries or self._libraries[game.id][0] != now:
            settings = Settings()
            with suppress(Refusal):  # reported where the settings are needed, and by `check`
                settings = self.settings()
            self._libraries[game.id] = now, build_library(game, self.packs_folder, settings)
        return self._libraries[game.id][1]

    def read_sheet(self, table: Table, path: Path) -> Sheet:
        game = game_of(table)
        sheet: Sheet = shapes.read(table, game.sheet_type)
        sheet.game = game.id
        try:
            game.check_sheet(sheet, self.library(game))
        except Refusal:
            self.settings()  # if campaign.toml is broken, that is the likelier cause
            raise
        return sheet

    def read_encounter(self, table: Table, path: Path) -> Encounter:
        """The encounter itself. Its combatants are read when the fight is mustered."""
        game = game_of(table)
        if documents.value_of(table, "name") is None:
            table = {**table, "name": clean(path.stem)}
        encounter = shapes.read(table, game.encounter_type)
        encounter.game = game.id
        encounter.combatants = list(map(shapes.respelled, encounter.combatants))
        return encounter

    def character(self, name: str) -> tuple[str, Sheet] | None:
        path = self.sheets.search(name)
        return (path.stem, self.sheets.read(path)) if path else None

    def character_paths(self, game: AnyGame) -> list[Path]:
        """The sheets that can fight in this game."""
        return [path for path in self.sheets.paths() if game.admits(self.sheets.card(path).game)]

    def character_names(self, game: AnyGame) -> list[str]:
        cards = map(self.sheets.card, self.sheets.paths())
        return [card.name for card in cards if game.admits(card.game)]


def game_of(table: Table) -> AnyGame:
    name = documents.value_of(table, "game")
    if name is None:
        raise Refusal(f'game is missing: add game = "derps" ({listed(GAMES, "or")}).')
    return game_named(shapes.read(name, str, "game"))


def read_settings(table: Table) -> Settings:
    settings = shapes.read(table, Settings)
    settings.house_rules = shapes.known_keys(settings.house_rules, list(HOUSE_RULES), "house_rules")
    if settings.keywords:
        from derps_tui.games.derp.keywords import read_campaign_keywords

        read_campaign_keywords(settings.keywords)
    return settings
