"""The campaign's prepared encounters."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from derps_tui.core.documents import Document, Section, prose
from derps_tui.core.encounters import read_entry
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.sheet import entry_label
from derps_tui.core.text import valid_name
from derps_tui.games import game_named
from derps_tui.kit.layout import document_lines
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.spans import Line
from derps_tui.play import opening
from derps_tui.storage import fights
from derps_tui.storage.campaign import Campaign
from derps_tui.ui import pages
from derps_tui.ui.menus import game_menu, path_menu
from derps_tui.ui.pages.shelf_page import ShelfPage
from derps_tui.ui.shell import AppShell

Entry = dict[str, Any]


def entry_words(entry: Entry, game: AnyGame, campaign: Campaign) -> tuple[str, str, str]:
    """Its name, its side and the rest; or, with no side, what is wrong with it."""
    try:
        placement, sheet = read_entry(entry, game, campaign)
    except Refusal as error:
        return entry_label(entry) or "?", "", str(error)
    words = ["hidden"] * placement.hidden + ["real dice"] * placement.real_dice
    words += [sheet.state] * (sheet.state != "up") + [f"at {placement.at}"] * bool(placement.at)
    name = sheet.name + f" x{placement.count}" * (placement.count > 1)
    words.append(game.characters.summary(sheet, campaign.library(game)))
    return name, placement.on_side, ", ".join(words)


def fight_offers(shell: AppShell, path: Path, key: str) -> list[Offer]:
    def start(restart: bool) -> None:
        rollers = shell.preferences.real_dice
        shell.track(opening.open_encounter(shell.campaign, path, restart, rollers))

    about = "take the adventure's party there, as it is"
    go = Offer("G", "go there", lambda: pages.adventure.go_there(shell, path), about, bar=True)
    running = False
    with suppress(Refusal):
        folder = fights.latest(shell.campaign, fights.series(shell.campaign, path))
        running = bool(folder and not fights.peek(folder).over)
    if not running:
        return [Offer(key, "fight", partial(start, True), "start the fight", bar=True), go]
    return [
        Offer(key, "resume", partial(start, False), "its fight is under way", bar=True),
        Offer("R", "restart", partial(start, True), "start another, keeping the old", bar=True),
        go,
    ]


MOST_ENTRIES = 60


class Encounters(ShelfPage):
    title = "Encounters"
    empty = "No encounters yet. Press n to prepare one: pick the party, and add foes."

    def __init__(self, shell: AppShell) -> None:
        super().__init__(shell, shell.campaign.encounters)

    def pane(self, item: Path, width: int) -> list[Line]:
        encounter = self.shell.campaign.encounters.read(item)
        game = game_named(encounter.game)
        sides: dict[str, list[tuple[str, str]]] = {}
        for entry in encounter.combatants[:MOST_ENTRIES]:
            name, side, words = entry_words(entry, game, self.shell.campaign)
            sides.setdefault(side.capitalize() or "Broken", []).append((name, words))
        sections = [prose("", encounter.notes), *(Section(*side) for side in sides.items())]
        return document_lines(Document(encounter.name, game.title, sections), width)

    def offers(self) -> list[Offer]:
        new = partial(game_menu, self.shell, "An encounter for which game?", self._name)
        found = [Offer("n", "new", new, bar=True)]
        if path := self.current:
            edit = Offer("e", "edit", partial(self._edit, path), "in the builder", bar=True)
            copy = Offer("c", "copy", partial(self._copy, path), bar=True)
            found = [*fight_offers(self.shell, path, "enter"), *found, edit, copy]
            found.append(Offer("o", "odds", partial(self._odds, path), "or for one of its rooms"))
        bring = partial(path_menu, "Import which One Page Dungeon (.json)?", self._import)
        about = "a dungeon from Watabou's One Page Dungeon"
        return [*found, Offer("i", "import", bring, about, bar=True), *super().offers()]

    def _import(self, source: Path) -> None:
        from derps_tui.play.importing import import_encounter

        self.reveal(path := import_encounter(self.shell.campaign, source))
        self.shell.tell(f"Imported {self.shelf.name_in(path)}. G takes the party there.")

    def _odds(self, path: Path) -> None:
        source = partial(opening.first_moment_of, self.shell.campaign, path)
        self.shell.visit(pages.forecast.ForecastPage, source, self.watched())

    def _edit(self, path: Path) -> None:
        self.shell.visit(pages.builder.Builder, path)

    def _copy(self, path: Path) -> None:
        encounter = self.shelf.read(path)
        name = self.shelf.unused_name(encounter.name)
        self.reveal(self.shelf.create(structs.replace(encounter, name=name)))

    def _name(self, game: str) -> Menu:
        def create(name: str) -> None:
            blank = game_named(game).turns.encounter_type(game=game, name=valid_name(name))
            path = self.shelf.create(blank)
            self.reveal(path)
            self._edit(path)

        return Menu("What is the encounter called?", typed=create)
