"""The campaign's characters, with the sheet at the cursor."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from derps_tui.controls.screens import Change, Workshop, edit_text
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import Sheet
from derps_tui.export.documents import sheet_document
from derps_tui.games import game_named, screens_of
from derps_tui.kit.layout import document_lines, spread
from derps_tui.kit.menu import Menu, Offer, choice_menu, lettered
from derps_tui.kit.spans import Line, Span
from derps_tui.play import characters, opening
from derps_tui.ui import pages
from derps_tui.ui.menus import game_menu, path_menu
from derps_tui.ui.pages.shelf_page import ShelfPage
from derps_tui.ui.pages.wizard import Wizard
from derps_tui.ui.shell import AppShell


def edit_menu(game: AnyGame, sheet: Sheet, workshop: Workshop, change: Change) -> Menu:
    def set_state(state: str) -> None:
        change(lambda sheet: setattr(sheet, "state", state))

    states = [state for state in game.harm.states if state != "fled"]
    offers = [
        edit_text("Name", "name", sheet, change),
        *screens_of(game).edits(sheet, workshop, change),
        edit_text("Notes", "notes", sheet, change),
        Offer("", "State", partial(choice_menu, "State", states, set_state), sheet.state),
    ]
    return Menu(f"Edit {sheet.name}", lettered(offers))


class Characters(ShelfPage):
    title = "Characters"
    empty = "No characters yet. Press n to roll one step by step, or r for a random one."

    def __init__(self, shell: AppShell) -> None:
        self.campaign, self._random = shell.campaign, Random(shell.seed)
        super().__init__(shell, shell.campaign.sheets)

    def label(self, item: Path, width: int) -> Line:
        sheet = self.campaign.sheets.read(item)
        note = "dead" if sheet.state == "dead" else sheet.game.rpartition("-")[2]
        return spread([Span(sheet.name)], [Span(f" {note}", "dim")], width)

    def pane(self, item: Path, width: int) -> list[Line]:
        sheet = self.campaign.sheets.current(item)
        game = game_named(sheet.game)
        return document_lines(sheet_document(game, sheet, self.campaign.library(game)), width)

    def offers(self) -> list[Offer]:
        wizard = partial(self.shell.visit, Wizard, self._random, self.reveal)
        roll = partial(game_menu, self.shell, "A random character for which game?", self._roll)
        found = [
            Offer("n", "new", wizard, "step by step", bar=True),
            Offer("r", "random", roll, "a whole legal character", bar=True),
        ]
        with suppress(Refusal):
            if path := self.current:
                found += self._sheet_offers(path, self.campaign.sheets.current(path))
        bring = partial(path_menu, "Import which character file?", self._import)
        return [*found, *super().offers(), Offer("i", "import", bring, "a file from anywhere")]

    def _import(self, source: Path) -> Menu | None:
        def bring(replace: bool = False) -> None:
            self.reveal(characters.import_sheet(self.campaign, source, replace=replace))
            self.shell.tell("Imported.")

        if not (old := characters.clash(self.campaign, source)):
            bring()
            return None
        choices = [
            Offer("k", "keep both", bring, "the newcomer gets a number"),
            Offer("r", "replace", partial(bring, True), "z brings the old one back"),
        ]
        return Menu(f"There is already a {self.name(old)}", choices)

    def _sheet_offers(self, path: Path, sheet: Sheet) -> list[Offer]:
        campaign, game, change = self.campaign, game_named(sheet.game), partial(self._change, path)
        screens, edit = screens_of(game), partial(edit_menu, game, sheet, self.campaign, change)
        about = "the sheet or the rules: for Discord, or to print"
        alone = "a test, a spell or a rest, in a scene of their own"
        return [
            Offer("enter", "edit", edit),
            Offer("e", "edit", edit, "change anything on the sheet", bar=True),
            *screens.sheet_offers(sheet, self.campaign, change),
            Offer("t", "roll", partial(self._alone, path), alone, bar=True),
            Offer("x", "export", lambda: self.shell.visit(pages.export.Export, path), about, True),
            Offer("c", "copy", lambda: self.reveal(characters.copy(campaign, sheet)), bar=True),
        ]

    def _change(self, path: Path, change: Callable[[Any], object]) -> None:
        said = self.changes.do(partial(self.shelf.update, path, change))
        self.reload()
        self.shell.tell(said if isinstance(said, str) else "Saved.")

    def _roll(self, game: str) -> None:
        name = characters.random_name(self.campaign, self._random)
        sheet = characters.from_options(self.campaign, game_named(game), name, {}, self._random)
        self.reveal(self.campaign.sheets.create(sheet))
        self.shell.tell(f"Rolled {name}. Press e to rename or change them.")

    def _alone(self, path: Path) -> None:
        """Their own scene, with its test already open."""
        session = opening.open_solo(self.campaign, path, rollers=self.shell.preferences.real_dice)
        session.seed = self.shell.seed
        self.shell.open(tracker := pages.referee_tracker.RefereeTracker(self.shell, session))
        test = next((offer for offer in tracker.offers() if offer.key == "t"), None)
        if test and session.fight.free and not tracker.prompts:
            self.shell.choose(test, tracker)
