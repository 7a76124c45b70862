"""The campaign's prepared encounters."""

from functools import partial
from pathlib import Path

from msgspec import structs

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Document, Line, Section, Span, prose
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.text import valid_name
from derps_tui.games import game_named
from derps_tui.ui.encounter_entries import entry_words, fight_offers
from derps_tui.ui.layout import document_lines
from derps_tui.ui.menus import game_menu
from derps_tui.ui.pages.shelf_page import ShelfPage
from derps_tui.ui.shell import Shell

MOST_ENTRIES = 60


class Encounters(ShelfPage):
    title = "Encounters"
    empty = "No encounters yet. Press n to prepare one: pick the party, and add foes."

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, shell.campaign.encounters)

    def row(self, item: Path, width: int) -> Line:
        try:
            return [Span(self.shelf.read(item).name)]
        except Refusal:
            return self.trouble(item)

    def pane(self, item: Path, width: int) -> list[Line]:
        encounter = self.shell.campaign.encounters.read(item)
        game = game_named(encounter.game)
        sides: dict[str, list[tuple[str, str]]] = {}
        for entry in encounter.combatants[:MOST_ENTRIES]:
            name, side, words = entry_words(entry, game, self.shell.campaign)
            sides.setdefault(side.capitalize() or "Broken", []).append((name, words))
        notes = prose("", encounter.notes)
        sections = [notes, *(Section(side, facts) for side, facts in sides.items())]
        return document_lines(Document(encounter.name, game.title, sections), width)

    def offers(self) -> list[Offer]:
        found = [
            Offer(
                "n",
                "new",
                partial(game_menu, self.shell, "An encounter for which game?", self._name),
                bar=True,
            )
        ]
        if path := self.current:
            found[:0] = fight_offers(self.shell, path, "enter")
            found.append(Offer("e", "edit", partial(self._edit, path), "in the builder", bar=True))
            found.append(Offer("c", "copy", partial(self._copy, path), bar=True))
        return [*found, *super().offers()]

    def _edit(self, path: Path) -> None:
        self.shell.visit("builder.Builder", path)

    def _copy(self, path: Path) -> None:
        encounter = self.shelf.read(path)
        name = self.shelf.unused_name(encounter.name)
        self.reveal(self.shelf.create(structs.replace(encounter, name=name)))

    def _name(self, game: str) -> Menu:
        def create(name: str) -> None:
            path = self.shelf.create(
                game_named(game).encounter_type(game=game, name=valid_name(name))
            )
            self.reveal(path)
            self._edit(path)

        return Menu("What is the encounter called?", typed=create)
