"""The campaign's characters, with the sheet at the cursor."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from msgspec import structs

from derps_tui.controls.screens import Change, Workshop, edit_text
from derps_tui.core.documents import Section
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import Sheet
from derps_tui.export.documents import sheet_document, state_words
from derps_tui.games import game_named, screens_of
from derps_tui.kit.field import spaced
from derps_tui.kit.layout import document_lines, shortened, spread
from derps_tui.kit.menu import Menu, Offer, choice_menu, lettered
from derps_tui.kit.spans import Line, Span
from derps_tui.play import characters, opening
from derps_tui.play.session import Session
from derps_tui.storage import exports, fights, files
from derps_tui.ui import pages
from derps_tui.ui.menus import game_menu, path_menu
from derps_tui.ui.pages.shelf_page import ShelfPage
from derps_tui.ui.pages.wizard import Wizard
from derps_tui.ui.shell import AppShell


def edit_menu(
    game: AnyGame,
    read: Callable[[], Sheet],
    workshop: Workshop,
    change: Change,
    undo: Callable[[], None],
    copies: int = 1,
) -> Menu:
    """A form that stays open. Each change is saved as it is made."""
    sheet = read()

    def set_state(state: str) -> None:
        change(lambda sheet: setattr(sheet, "state", state))

    states = [state for state in game.harm.states if state != "fled"]
    offers = [
        edit_text("Name", "name", sheet, change),
        *screens_of(game).edits(sheet, workshop, change),
        structs.replace(edit_text("Notes", "notes", sheet, change, prose=True), key="o"),
        Offer("t", "State", partial(choice_menu, "State", states, set_state), sheet.state),
        edit_text("Handle on Discord", "handle", sheet, change),
    ]
    title = f"Edit {sheet.name}" + f", all {copies} of them" * (copies > 1)
    again = partial(edit_menu, game, read, workshop, change, undo, copies)
    return Menu(title, lettered(offers), extras=[Offer("ctrl+z", "undo", undo)], again=again)


class Characters(ShelfPage):
    title = "Characters"
    takes_documents = True
    empty = "No characters yet. Press n to roll one step by step, or r for a random one."
    empty += " Or paste a sheet here."

    def __init__(self, shell: AppShell) -> None:
        self.campaign, self._random = shell.campaign, Random(shell.seed)
        super().__init__(shell, shell.campaign.sheets)

    def label(self, item: Path, width: int) -> Line:
        sheet = self.campaign.sheets.read(item)
        note = "dead" if sheet.state == "dead" else sheet.game.rpartition("-")[2]
        name = shortened(sheet.name, width - len(note) - 1)
        return spread([Span(name)], [Span(f" {note}", "dim")], width)

    def pane(self, item: Path, width: int) -> list[Line]:
        sheet = self.campaign.sheets.current(item)
        game = game_named(sheet.game)
        document = sheet_document(game, sheet, self.campaign.library(game))
        document.sections = [*self._standing(sheet), *document.sections]
        return document_lines(document, width)

    def load(self) -> Sequence[Path]:
        self._scenes: dict[Path, Session] = {}
        return super().load()

    def _standing(self, sheet: Sheet) -> list[Section]:
        """As they are in their own scene or the adventure, whichever was played last."""
        if not sheet.id:
            return []
        own = fights.latest(self.campaign, f"solo~{sheet.id}")
        folders = filter(None, [own, opening.adventure_folder(self.campaign)])
        dated = ((files.signature(each / fights.STATE_FILE) or (), each) for each in folders)
        for _, folder in sorted(dated, reverse=True):
            with suppress(Refusal):
                if folder not in self._scenes:
                    self._scenes[folder] = opening.resume(self.campaign, folder)
                (session := self._scenes[folder]).refresh()
                for who in session.fight.combatants:
                    if who.sheet_id == sheet.id:
                        where = "Now" if folder == own else "In the adventure"
                        return [Section("", [(where, ", ".join(state_words(session.view, who)))])]
        return []

    def paste(self, text: str) -> None:
        if "\n" in (text := text.replace("\r\n", "\n").replace("\r", "\n")).strip():
            self.shell.choose(Offer("", "", partial(self._pasted, [text])), self)
        else:
            super().paste(spaced(text.strip("\n")))

    def offers(self) -> list[Offer]:
        wizard = partial(self.shell.visit, Wizard, self._random, self.reveal)
        roll = partial(game_menu, self.shell, "A random character for which game?", self._roll)
        found = [
            Offer("n", "new", wizard, "step by step", bar=True),
            Offer("r", "random", roll, "a whole legal character", bar=True),
        ]
        if self.current:
            found.append(Offer("Z", "rest everyone", self._rest_menu, "every living character"))
        with suppress(Refusal):
            if path := self.current:
                found += self._sheet_offers(path, self.campaign.sheets.current(path))
        bring = Offer("i", "import", self._import_menu, "a file from anywhere, or a pasted sheet")
        return [*found, *super().offers(), bring]

    def _import_menu(self) -> Menu:
        title = "Import which character file? Or paste a sheet"
        menu = path_menu(title, lambda path: self._import(characters.Arrival.from_file(path)))
        menu.pasted = self._pasted
        return menu

    def _pasted(self, lines: list[str]) -> Menu | None:
        data = "\n".join(lines).encode(errors="replace")
        return self._import(characters.Arrival(Path("What was pasted"), data))

    def _share(self, path: Path) -> None:
        text = characters.portable(self.campaign, path)
        self.shell.clipboard = characters.fenced(text)
        name = exports.unused_file_name(self.campaign, self.name(path), "toml")
        saved = exports.save(self.campaign, name, text)
        self.shell.tell(f"Copied for a chat, notes and all, and written to exports/{saved.name}")

    def _import(self, source: characters.Arrival) -> Menu | None:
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
        screens, read = screens_of(game), partial(campaign.sheets.current, path)
        edit = partial(edit_menu, game, read, campaign, change, self._undo)
        about = "the sheet or the rules: for Discord, or to print"
        alone = "a test, a spell or a rest, in a scene of their own"
        return [
            Offer("enter", "edit", edit),
            Offer("e", "edit", edit, "change anything on the sheet", bar=True),
            *screens.sheet_offers(sheet, self.campaign, change),
            Offer("p", "play", partial(self._alone, path, False), "from this sheet", bar=True),
            Offer("t", "roll", partial(self._alone, path, True), alone, bar=True),
            Offer("x", "export", lambda: self.shell.visit(pages.export.Export, path), about, True),
            Offer("S", "share", partial(self._share, path), "whole, for any campaign", bar=True),
            Offer("c", "copy", lambda: self.reveal(characters.copy(campaign, sheet)), bar=True),
        ]

    def _change(self, path: Path, change: Callable[[Any], object]) -> None:
        said = self.changes.do(partial(self.shelf.update, path, change))
        self.reload()
        self.shell.tell(said if isinstance(said, str) else "Saved.")

    def _rest_menu(self) -> Menu:
        from derps_tui.play import resting

        def rest() -> None:
            said = resting.in_words(*resting.rest_everyone(self.campaign, self.changes.do))
            self.reload()
            self.shell.tell(said)

        return Menu(
            "Rest every living character?",
            [Offer("y", "yes", rest), Offer("n", "no", lambda: None)],
            compact=True,
        )

    def _undo(self) -> None:
        if not self.changes.versions:
            raise Refusal("There is nothing to undo.")
        self._brought(self.changes.undo())

    def _roll(self, game: str) -> None:
        name = characters.random_name(self.campaign, self._random)
        sheet = characters.from_options(self.campaign, game_named(game), name, {}, self._random)
        self.reveal(self.campaign.sheets.create(sheet))
        self.shell.tell(f"Rolled {name}. Press e to rename or change them.")

    def _alone(self, path: Path, testing: bool) -> None:
        """Their own scene, perhaps with its test already open."""
        session = opening.open_solo(self.campaign, path, rollers=self.shell.preferences.real_dice)
        session.seed = self.shell.seed
        self.shell.open(tracker := pages.referee_tracker.RefereeTracker(self.shell, session))
        test = next((offer for offer in tracker.offers() if offer.key == "t"), None)
        if testing and test and session.fight.free and not tracker.prompts:
            self.shell.choose(test, tracker)
