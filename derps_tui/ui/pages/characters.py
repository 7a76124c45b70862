"""The campaign's characters, with the sheet at the cursor."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from derps_tui.core.editing import Change, edit_text
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer, choice_menu, lettered
from derps_tui.core.sheet import Sheet
from derps_tui.export.documents import sheet_document
from derps_tui.games import game_named
from derps_tui.play import characters
from derps_tui.storage.trash import Version
from derps_tui.ui.layout import document_lines, spread
from derps_tui.ui.menus import game_menu, path_menu
from derps_tui.ui.pages.shelf_page import ShelfPage
from derps_tui.ui.shell import Shell


def edit_menu(game: AnyGame, sheet: Sheet, library: Any, change: Change) -> Menu:
    def set_state(state: str) -> None:
        change(lambda sheet: setattr(sheet, "state", state))

    states = [state for state in game.states if state != "fled"]
    offers = [
        edit_text("Name", "name", sheet, change),
        *game.edits(sheet, library, change),
        edit_text("Notes", "notes", sheet, change),
        Offer("", "State", partial(choice_menu, "State", states, set_state), sheet.state),
    ]
    return Menu(f"Edit {sheet.name}", lettered(offers))


class Characters(ShelfPage):
    title = "Characters"
    empty = "No characters yet. Press n to roll one step by step, or r for a random one."

    def __init__(self, shell: Shell) -> None:
        self.campaign, self._random = shell.campaign, Random(shell.seed)
        super().__init__(shell, shell.campaign.sheets)

    def restore(self, version: Version) -> Path:
        return characters.restore(self.campaign, version)

    def row(self, item: Path, width: int) -> Line:
        try:
            sheet = self.campaign.sheets.read(item)
        except Refusal:
            return self.trouble(item)
        note = "dead" if sheet.state == "dead" else sheet.game.replace("dungeon-", "")
        return spread([Span(sheet.name)], [Span(f" {note}", "dim")], width)

    def pane(self, item: Path, width: int) -> list[Line]:
        sheet = self.campaign.sheets.read(item)
        game = game_named(sheet.game)
        return document_lines(sheet_document(game, sheet, self.campaign.library(game)), width)

    def offers(self) -> list[Offer]:
        found = [
            Offer("n", "new", self._wizard, "step by step", bar=True),
            Offer(
                "r",
                "random",
                partial(game_menu, self.shell, "A random character for which game?", self._roll),
                "a whole legal character",
                bar=True,
            ),
        ]
        with suppress(Refusal):
            if path := self.current:
                found += self._sheet_offers(path, self.campaign.sheets.read(path))
        bring = partial(path_menu, "Import which character file?", self._import)
        return [*found, *super().offers(), Offer("i", "import", bring, "a file from anywhere")]

    def _import(self, source: Path) -> Menu | None:
        from derps_tui.play import importing

        def bring(replace: bool = False) -> None:
            self.reveal(importing.import_sheet(self.campaign, source, replace=replace))
            self.shell.tell("Imported.")

        if not (old := importing.clash(self.campaign, source)):
            bring()
            return None
        choices = [
            Offer("k", "keep both", bring, "the newcomer gets a number"),
            Offer("r", "replace", partial(bring, True), "z brings the old one back"),
        ]
        return Menu(f"There is already a {self.name(old)}", choices)

    def _sheet_offers(self, path: Path, sheet: Sheet) -> list[Offer]:
        game, change = game_named(sheet.game), partial(self._change, path)
        library = self.campaign.library(game)
        edit = partial(edit_menu, game, sheet, library, change)
        return [
            Offer("enter", "edit", edit),
            Offer("e", "edit", edit, "change anything on the sheet", bar=True),
            *game.sheet_offers(sheet, library, change),
            Offer(
                "x",
                "export",
                partial(self.shell.visit, "export.Export", path),
                "the sheet or the rules: for Discord, or to print",
                bar=True,
            ),
            Offer(
                "c", "copy", lambda: self.reveal(characters.copy(self.campaign, sheet)), bar=True
            ),
        ]

    def _change(self, path: Path, change: Callable[[Any], object]) -> None:
        said = self.changes.do(partial(self.shelf.update, path, change))
        self.reload()
        self.shell.tell(said if isinstance(said, str) else "Saved.")

    def _wizard(self) -> None:
        self.shell.visit("wizard.Wizard", self._random, self.reveal)

    def _roll(self, game: str) -> None:
        name = characters.random_name(self.campaign, self._random)
        sheet = characters.from_options(self.campaign, game_named(game), name, {}, self._random)
        self.reveal(self.campaign.sheets.create(sheet))
        self.shell.tell(f"Rolled {name}. Press e to rename or change them.")
