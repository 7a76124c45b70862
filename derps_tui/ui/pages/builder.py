"""The encounter builder. Every change is saved as it is made."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from derps_tui.core import commands, shapes
from derps_tui.core.editing import edit_text
from derps_tui.core.encounters import read_entry
from derps_tui.core.errors import Refusal
from derps_tui.core.language import parse, quoted
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer, Reply, number_menu
from derps_tui.core.sheet import Encounter, Placement, Sheet
from derps_tui.core.text import fold, valid_name
from derps_tui.games import game_named
from derps_tui.play import opening
from derps_tui.ui.browser import Browser
from derps_tui.ui.encounter_entries import Entry, entry_words, fight_offers
from derps_tui.ui.forecast_panel import ForecastPanel
from derps_tui.ui.layout import pad
from derps_tui.ui.pages.characters import edit_menu
from derps_tui.ui.pages.shelf_page import Undoable
from derps_tui.ui.roster import role_of_side
from derps_tui.ui.shell import Shell


class Builder(Browser[int]):
    """An item is an entry's place in the encounter."""

    empty = "Nobody is in it yet. Press p to pick the party, and a to add foes."

    def __init__(self, shell: Shell, path: Path) -> None:
        self.campaign, self.path, self.shelf = shell.campaign, path, shell.campaign.encounters
        self.changes = Undoable(self.shelf, self.shelf.restore)
        self._adding = 1  # how many of the foe being made up
        self.shell = shell
        self.forecast = ForecastPanel(self)
        super().__init__(shell)

    def load(self) -> Sequence[int]:
        self.encounter = self.shelf.read(self.path)
        self.game = game_named(self.encounter.game)
        self.title = f"{self.encounter.name}: {self.game.title} encounter"
        self._words: dict[int, tuple[str, str, str]] = {}
        self._fighting = fight_offers(self.shell, self.path, "f")
        self.forecast.restart()
        return range(len(self.encounter.combatants))

    def work(self) -> bool:
        return self.forecast.work()

    def status(self, width: int) -> list[Line]:
        return self.forecast.lines(width)

    def watched(self) -> list[Path]:
        return [self.path, self.campaign.sheets.folder]

    def words(self, item: int) -> tuple[str, str, str]:
        if item not in self._words:
            self._words[item] = entry_words(
                self.encounter.combatants[item], self.game, self.campaign
            )
        return self._words[item]

    def name(self, item: int) -> str:
        return self.words(item)[0]

    def row(self, item: int, width: int) -> Line:
        name, side, words = self.words(item)
        role = role_of_side(side) if side else "warning"
        return [
            Span(pad(name, 22) + " " + pad(side or "!", 8), role),
            Span(words, "" if side else role),
        ]

    # Changing it

    def change(self, change: Callable[[Any], object]) -> None:
        shown = self.encounter

        def checked(encounter: Encounter) -> None:
            if encounter != shown:
                raise Refusal("The encounter was changed elsewhere, so that was not done.")
            change(encounter)

        try:
            self.changes.do(partial(self.shelf.update, self.path, checked))
        finally:
            self.reload()

    def assign(self, item: int, **keys: object) -> None:
        """Set an entry's keys. None takes one away."""
        old = self.encounter.combatants[item]
        entry = {key: value for key, value in (old | keys).items() if value is not None}
        placement, _ = read_entry(entry, self.game, self.campaign)
        if placement.character and placement.count > 1:
            raise Refusal("A character with a sheet can be in a fight only once.")
        self.change(lambda encounter: encounter.combatants.__setitem__(item, entry))

    def _append(self, entry: Entry, count: int = 1) -> None:
        entry |= {"count": count} if count > 1 else {}
        read_entry(entry, self.game, self.campaign)
        self.change(lambda encounter: encounter.combatants.append(entry))
        self.reveal(len(self.items) - 1)

    def _edit(self, item: int, sheet: Sheet, change: Callable[[Any], object]) -> None:
        before = shapes.filled(sheet)
        change(sheet)
        self.game.check_sheet(sheet, self.campaign.library(self.game))
        self.assign(item, **{k: v for k, v in shapes.filled(sheet).items() if v != before[k]})

    def _party(self) -> Menu:
        sheets, here = self.campaign.sheets, {}
        for item, entry in enumerate(self.encounter.combatants):
            with suppress(Refusal):
                here[read_entry(entry, self.game, self.campaign)[0].character] = item

        def toggle(stem: str) -> Menu:
            if stem in here:
                self.change(lambda encounter: encounter.combatants.pop(here[stem]))
            else:
                self._append({"character": stem})
            return self._party()

        def everyone() -> None:
            def lives(path: Path) -> bool:
                return fold(sheets.card(path).text("state")) != "dead"

            entries = [{"character": p.stem} for p in paths if p.stem not in here and lives(p)]
            self.change(lambda encounter: encounter.combatants.extend(entries))

        paths = self.campaign.character_paths(self.game)
        if not paths:
            raise Refusal(f"There are no {self.game.title} characters yet: make some from Home.")
        offers = [
            Offer(
                "",
                f"[{'x' if p.stem in here else ' '}] {sheets.name_in(p)}",
                partial(toggle, p.stem),
                stay=True,
            )
            for p in paths
        ]
        return Menu(
            "Who is in the party? Enter ticks",
            offers,
            extras=[Offer("tab", "everyone", everyone), Offer("escape", "done", lambda: None)],
        )

    def _foes(self) -> Menu:
        library = self.campaign.library(self.game)

        def creature(name: str) -> Menu:
            return number_menu(f"{name}: how many?", partial(self._append, {"from": name}))

        def made_up(name: str, count: int) -> Reply:
            self._adding = count
            return self.game.stranger(
                opening.bare_scene(self.campaign, self.game), f"add 1 {quoted(name)}"
            )

        def typed(name: str) -> Menu:
            return number_menu(f"{name}: how many?", partial(made_up, valid_name(name)))

        offers = [
            Offer("", each.name, partial(creature, each.name), self.game.summary(each, library))
            for each in self.game.bestiary(library)
        ]
        title = (
            "Add foes: pick, or type a new name" if offers else "Add foes: what are they called?"
        )
        return Menu(title, offers, typed=typed)

    def run(self, line: str) -> None:
        """Make up a foe just as `add` would in a fight, and write them down."""
        scene = opening.bare_scene(self.campaign, self.game)
        commands.run(scene, parse(line, scene))
        entry = to_builtins(self.game.sheet_of(scene.fight.combatants[0], scene.library))
        del entry["game"]
        self._append(entry, self._adding)

    def _entry_offers(self, item: int, placement: Placement, sheet: Sheet) -> list[Offer]:
        def count(number: int) -> None:
            self.assign(item, count=number if number > 1 else None)

        def side() -> Menu:
            def move(name: str) -> None:
                self.assign(item, side=name)

            known = ["party", "foes", *(self.words(other)[1] for other in self.items)]
            offers = [Offer("", name, partial(move, name)) for name in dict.fromkeys(known) if name]
            return Menu("Which side? Pick, or name a new one", offers, typed=move)

        def edit() -> Menu:
            return edit_menu(
                self.game, sheet, self.campaign.library(self.game), partial(self._edit, item, sheet)
            )

        return [
            Offer("enter", "edit", edit, "their figures, in this encounter only"),
            Offer("+", "more", partial(count, placement.count + 1), bar=True),
            Offer("-", "fewer", partial(count, placement.count - 1)),
            Offer("#", "count", partial(number_menu, "How many?", count)),
            Offer("s", "side", side, bar=True),
            Offer(
                "h",
                "hide",
                partial(self.assign, item, hidden=not placement.hidden or None),
                "they wait in the wings",
                bar=True,
            ),
            Offer("e", "edit", edit, "their figures, in this encounter only", bar=True),
            Offer(
                "P",
                "player",
                partial(self.assign, item, player=not placement.is_player),
                "a player's character, or an NPC",
            ),
            Offer(
                "D",
                "real dice",
                partial(self.assign, item, real_dice=not placement.real_dice or None),
                "they type their own dice",
            ),
        ]

    def offers(self) -> list[Offer]:
        found = [
            *self._fighting,
            Offer("p", "party", self._party, "pick from the characters", bar=True),
            Offer("a", "add foes", self._foes, "one, or many of a kind", bar=True),
            *self.forecast.offers(),
        ]
        if hasattr(self.encounter, "map"):
            editor = partial(self.shell.visit, "map_editor.MapEditor", self)
            found.append(Offer("m", "map", editor, "size, walls and who starts where", bar=True))
        if (item := self.current) is not None:
            with suppress(Refusal):
                entry = self.encounter.combatants[item]
                found += self._entry_offers(item, *read_entry(entry, self.game, self.campaign))
            found.append(
                Offer(
                    "X", "remove", lambda: self.change(lambda e: e.combatants.pop(item)), bar=True
                )
            )
        if self.changes.versions:
            found.append(Offer("u", "undo", self._undo, "the last change made here", bar=True))
        found += self.game.encounter_offers(self.encounter, self.change)
        for key, label, field in (("r", "Rename", "name"), ("n", "Notes", "notes")):
            found.append(
                Offer(key, label.lower(), edit_text(label, field, self.encounter, self.change).then)
            )
        return [*found, *super().offers()]

    def _undo(self) -> None:
        self.changes.undo()
        self.reload()
