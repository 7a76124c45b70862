"""The encounter builder. Every change is saved as it is made."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from derps_tui.controls.people import role_of_side
from derps_tui.controls.screens import edit_text
from derps_tui.core import commands, shapes
from derps_tui.core.actions import Action, act
from derps_tui.core.documents import Section, prose
from derps_tui.core.encounters import read_entry
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Encounter, Placement, Sheet
from derps_tui.core.text import fold, valid_name
from derps_tui.games import game_named, screens_of
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import beside, pad, paragraph, rule, shortened
from derps_tui.kit.menu import Menu, Offer, Reply, number_menu
from derps_tui.kit.spans import Line, Span
from derps_tui.play import opening
from derps_tui.ui.menus import side_menu
from derps_tui.ui.pages import panels
from derps_tui.ui.pages.characters import edit_menu
from derps_tui.ui.pages.encounters import MOST_ENTRIES, Entry, entry_words, fight_offers
from derps_tui.ui.pages.forecast import ForecastPanel
from derps_tui.ui.pages.shelf_page import Undoable
from derps_tui.ui.pages.tracker import WIDE
from derps_tui.ui.shell import AppShell


class Builder(Browser[int]):
    """An item is an entry's place in the encounter."""

    shell: AppShell
    empty = "Nobody is in it yet. Press p to pick the party, and a to add foes."

    def __init__(self, shell: AppShell, path: Path) -> None:
        self.campaign, self.path, self.shelf = shell.campaign, path, shell.campaign.encounters
        self.world, self.changes = self.campaign, Undoable(self.shelf)
        self._adding: Entry = {}  # the count and side of whoever is being made up
        self.forecast = ForecastPanel(self, shell.seed or 0)
        super().__init__(shell)

    def load(self) -> Sequence[int]:
        self.encounter = self.shelf.read(self.path)
        self.game, entries = game_named(self.encounter.game), self.encounter.combatants
        self.title = f"{self.encounter.name}: {self.game.title} encounter"
        self.words = cache(lambda item: entry_words(entries[item], self.game, self.campaign))
        self._fighting = fight_offers(self.shell, self.path, "f")
        self.forecast.restart()
        return range(len(entries))

    @property
    def can_undo(self) -> bool:
        return bool(self.changes.versions)

    @property
    def changes_made(self) -> int:
        return len(self.changes.versions)

    def undo_to(self, changes: int) -> None:
        for _ in range(self.changes_made - changes):
            self.undo()

    def work(self) -> bool:
        return self.forecast.work()

    def status(self, width: int) -> list[Line]:
        return self.forecast.lines(width)

    def watched(self) -> list[Path]:
        return [self.path, self.campaign.sheets.folder]

    def name(self, item: int) -> str:
        return self.words(item)[0]

    def row(self, item: int, width: int) -> Line:
        name, side, words = self.words(item)
        role, column = role_of_side(side) if side else "warning", 22
        label = Span(pad(shortened(name, column), column + 1) + pad(side or "!", 8), role)
        return [label, Span(words, "" if side else role)]

    def body(self, width: int, height: int) -> list[Line]:
        """The highlighted entry in full: beside the list if there is room, or else under it."""
        if (item := self.current) is None:
            return super().body(width, height)
        side = min(70, width * 2 // 5) if width >= WIDE else 0
        left = width - side - bool(side)
        lines = self.list_lines(left, max(height - 5 * (not side), min(height, 3)))
        notes = [prose(self.encounter.name, self.encounter.notes)] * bool(self.encounter.notes)
        under = [panels.notes_panel(notes, left, "n")]
        if not side:
            room = height - len(lines)
            return [
                *lines,
                *panels.stacked([self._in_full(item, width), *under][: room // 9 + 1], room),
            ]
        lines += [[], *panels.stacked(under, height - len(lines) - 1)]
        right = panels.stacked([self._in_full(item, side), self._the_party(side)], height)
        return beside(lines, right, left, height)

    def _in_full(self, item: int, width: int) -> panels.Panel:
        name, side, words = self.words(item)
        role = role_of_side(side) if side else "warning"
        top = [rule(width, shortened(name, width - 14), f"{role} bold", side)]
        top += paragraph(words, width, "dim" if side else role)
        sections = []
        with suppress(Refusal):  # which `words` gives
            sheet = read_entry(self.encounter.combatants[item], self.game, self.campaign)[1]
            sections = self.game.characters.describe(sheet, self.campaign.library(self.game))
            sections.append(
                Section("", [("Notes", " ".join(sheet.notes.split()))] * bool(sheet.notes))
            )
        return panels.block(top, sections, width)

    def _the_party(self, width: int) -> panels.Panel:
        entries = map(self.words, self.items[:MOST_ENTRIES])
        facts = [(name, words) for name, side, words in entries if side == "party"]
        nobody = [("", "Nobody yet. Press p to pick them.")]
        return panels.block([rule(width, "Party")], [Section("", facts or nobody)], width)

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

    def _sheet(self, item: int) -> Sheet:
        if item not in self.items:
            raise Refusal("They are no longer in the encounter.")
        return read_entry(self.encounter.combatants[item], self.game, self.campaign)[1]

    def _edit(self, item: int, change: Callable[[Any], object]) -> None:
        before = shapes.filled(sheet := self._sheet(item))
        change(sheet)
        self.game.characters.check(sheet, self.campaign.library(self.game))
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
            living = [p for p in paths if fold(sheets.card(p).text("state")) != "dead"]
            entries = [{"character": p.stem} for p in living if p.stem not in here]
            self.change(lambda encounter: encounter.combatants.extend(entries))

        paths = self.campaign.character_paths(self.game)
        if not paths:
            raise Refusal(f"There are no {self.game.title} characters yet: make some from Home.")
        offers = []
        for path in paths:
            label = f"[{'x' if path.stem in here else ' '}] {sheets.name_in(path)}"
            offers.append(Offer("", label, partial(toggle, path.stem), stay=True))
        extras = [Offer("tab", "everyone", everyone), Offer("escape", "done", lambda: None)]
        return Menu("Who is in the party? Enter ticks", offers, extras=extras)

    def _foes(self) -> Menu:
        library, summary = self.campaign.library(self.game), self.game.characters.summary

        def made_up(name: str, side: str, count: int) -> Reply:
            scene = opening.bare_scene(self.campaign, self.game)
            self._adding = {"side": side} if side != "foes" else {}
            self._adding |= {"count": count} if count > 1 else {}
            return screens_of(self.game).stranger(scene, act("add", count=1, name=name))

        def creature(name: str) -> Menu:
            return number_menu(f"{name}: how many?", partial(self._append, {"from": name}))

        def typed(name: str, side: str = "") -> Menu:
            side = side or ("party" if self._wants_a_rival() else "foes")
            title = f"{name}{', on the side of the party' * (side == 'party')}: how many?"
            menu = number_menu(title, partial(made_up, valid_name(name), side))
            other = partial(typed, name, "foes" if side == "party" else "party")
            menu.extras = [Offer("s", "side", other, stay=True)]
            return menu

        offers = [
            Offer("", each.name, partial(creature, each.name), summary(each, library))
            for each in library.creatures
        ]
        how = "pick, or type a new name" if offers else "what are they called?"
        return Menu(f"Add foes: {how}", offers, typed=typed)

    def _wants_a_rival(self) -> bool:
        """One foe made by hand, and no party to pick: the next is for a duel."""
        entries = self.encounter.combatants
        lone = len(entries) == 1 and not entries[0].keys() & {"from", "count", "side", "player"}
        return lone and not self.campaign.character_paths(self.game)

    def run(self, action: Action) -> None:
        """Make up a foe just as `add` would in a fight, and write them down."""
        scene = opening.bare_scene(self.campaign, self.game)
        commands.run(scene, action)
        entry = to_builtins(self.game.joining.sheet_of(scene.fight.combatants[0], scene.library))
        del entry["game"]
        self._append(entry | self._adding)

    def _entry_offers(self, item: int, placement: Placement) -> list[Offer]:
        def count(number: int) -> None:
            self.assign(item, count=number if number > 1 else None)

        def side() -> Menu:
            known = dict.fromkeys(["party", "foes", *(self.words(i)[1] for i in self.items)])
            return side_menu(filter(None, known), lambda name: self.assign(item, side=name))

        read, change = partial(self._sheet, item), partial(self._edit, item)
        edit = partial(
            edit_menu, self.game, read, self.campaign, change, self.undo, placement.count
        )
        hide = partial(self.assign, item, hidden=not placement.hidden or None)
        player = partial(self.assign, item, player=not placement.is_player)
        dice = partial(self.assign, item, real_dice=not placement.real_dice or None)
        return [
            Offer("enter", "edit", edit, "their figures, in this encounter only"),
            Offer("+", "more", partial(count, placement.count + 1), bar=True),
            Offer("-", "fewer", partial(count, placement.count - 1)),
            Offer("#", "count", partial(number_menu, "How many?", count)),
            Offer("s", "side", side, bar=True),
            Offer("h", "hide", hide, "they wait in the wings", bar=True),
            Offer("e", "edit", edit, "their figures, in this encounter only", bar=True),
            Offer("P", "player", player, "a player's character, or an NPC"),
            Offer("D", "real dice", dice, "they type their own dice"),
        ]

    def offers(self) -> list[Offer]:
        found = [
            *self._fighting,
            Offer("p", "party", self._party, "pick from the characters", bar=True),
            Offer("a", "add foes", self._foes, "one, or many of a kind", bar=True),
            *self.forecast.offers(),
        ]
        if (item := self.current) is not None:
            with suppress(Refusal):
                entry = self.encounter.combatants[item]
                found += self._entry_offers(item, read_entry(entry, self.game, self.campaign)[0])
            remove = partial(self.change, lambda encounter: encounter.combatants.pop(item))
            found.append(Offer("X", "remove", remove, bar=True))
        if self.can_undo:
            found.append(Offer("u", "undo", self.undo, "the last change made here", bar=True))
        found += screens_of(self.game).encounter_offers(self)
        for key, label, field in (("r", "Rename", "name"), ("n", "Notes", "notes")):
            edit = edit_text(label, field, self.encounter, self.change, prose=field == "notes")
            found.append(Offer(key, label.lower(), edit.then))
        return [*found, *super().offers()]

    def undo(self) -> None:
        if not self.can_undo:
            raise Refusal("There is nothing to undo.")
        self.changes.undo()
        self.reload()
