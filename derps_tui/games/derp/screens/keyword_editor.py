"""DeRP's campaign keywords, and whose sheets each one prices."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import to_builtins

from derps_tui.controls.screens import Workshop
from derps_tui.core.documents import Section
from derps_tui.core.errors import Refusal
from derps_tui.core.shapes import key_form
from derps_tui.core.text import counted, listed
from derps_tui.games.derp import DerpSettings
from derps_tui.games.derp.character import keywords
from derps_tui.games.derp.character.keywords import decimal, in_fifths, names_in, read_value
from derps_tui.games.derp.character.sheet import DerpSheet
from derps_tui.games.derp.character.traits import cost, points
from derps_tui.games.derp.game import GAME
from derps_tui.games.derp.tables.library import DerpLibrary
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import paragraph, section_lines, spread
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.shell import Shell
from derps_tui.kit.spans import Line, Span

ADVICE = "Value it by how often it will matter: 1/5 for seldom, up to 5/5 for all the time."
Changes = dict[str, str | None]  # each keyword's new value, or None to remove it


class User(NamedTuple):
    """A sheet, a combatant written into an encounter, or a creature, that has campaign keywords."""

    name: str
    keywords: set[str]  # in the form in which names are matched
    sheet: DerpSheet | None  # none if the file has some other fault


def keywords_in(value: Any) -> set[str]:
    """From a file as written, so that one with a slip in it is still counted."""
    if isinstance(value, list):
        return {keyword for item in value for keyword in keywords_in(item)}
    if not isinstance(value, dict):
        return set()
    keys = {key_form(key): given for key, given in value.items()}
    own = names_in(str(keys.get("campaign") or ""))
    return {*map(key_form, own), *keywords_in(keys.get("traits"))}


class KeywordEditor(Browser[str]):
    title = "Campaign keywords"
    empty = (
        "This campaign has no keywords yet. They say what its stories are about, and price DeRP's "
        "traits. Press n to add one, or s for a starter set, which is ours and not the rulebook's."
    )

    def __init__(self, shell: Shell, workshop: Workshop, unsaved: DerpSheet | None = None) -> None:
        self._workshop, self._unsaved, self._undoing = workshop, unsaved, list[Changes]()
        super().__init__(shell)

    def watched(self) -> list[Path]:
        return self._workshop.watched()

    def load(self) -> Sequence[str]:
        workshop, unsaved = self._workshop, self._unsaved
        self._own: dict[str, str] = workshop.settings().keywords
        self._library: DerpLibrary = workshop.library(GAME)
        creatures = self._library.creatures
        bestiary = [(f"{each.name} in the bestiary", to_builtins(each), each) for each in creatures]
        self._users = [
            User(name, used, sheet if isinstance(sheet, DerpSheet) else None)
            for name, keys, sheet in [*workshop.written(GAME), *bestiary]
            if (used := keywords_in(keys))
        ]
        if unsaved and all(user.name != unsaved.name for user in self._users):
            self._users.append(User(unsaved.name, keywords_in(to_builtins(unsaved)), unsaved))
        return [keyword.name for keyword in self._library.campaign.values()]

    def name(self, item: str) -> str:
        return item

    def _using(self, *names: str) -> list[User]:
        return [user for user in self._users if user.keywords & set(map(key_form, names))]

    # Changing them

    def _consequences(self, changes: Changes) -> str:
        """Refuses a change that would leave a trait without its keyword."""
        after = self._library.with_keywords(_changed(self._own, changes))
        for name in changes:
            if key_form(name) not in after.campaign and (stuck := self._using(name)):
                names = listed(user.name for user in stuck)
                raise Refusal(f"{name} stays while traits use it. Change those of {names} first.")
        repriced = []
        for name, _, sheet in self._using(*changes):
            if sheet:
                old, new = points(sheet.traits, self._library), points(sheet.traits, after)
                over = " (over budget)" * (new > sheet.budget)
                repriced += [f"{name} {decimal(old)} > {decimal(new)}{over}"] * (new != old)
        return f"Reprices {listed(repriced)}." if repriced else "No sheet is repriced."

    def _apply(self, changes: Changes, done: str, undoing: bool = False) -> None:

        def write(settings: DerpSettings) -> None:
            settings.keywords = _changed(settings.keywords, changes)

        self.reload()
        said, before = self._consequences(changes), self._own
        self._workshop.update_settings(write)
        if undoing:
            self._undoing.pop()
        else:
            self._undoing.append({name: before.get(name) for name in changes})
        self.reveal(next(iter(changes)))
        self.shell.tell(f"{done} {said}")

    def _value(self, name: str, now: str) -> Menu:

        def hint(text: str) -> str:
            if text in ("", now):
                return ADVICE
            return self._consequences({name: in_fifths(read_value(text, name))})

        def save(text: str) -> None:
            value = in_fifths(read_value(text, name))
            self._apply({name: value}, f"{name} is worth {value}.")

        return Menu(f"What is {name} worth?", typed=save, text=now, hint=hint)

    def _new(self) -> Menu:
        def named(text: str) -> Menu:
            if key_form(name := keywords.valid_keyword(text)) in self._library.campaign:
                raise Refusal(f"There is already a keyword called {name}.")
            return self._value(name, "3/5")

        return Menu("A new keyword", typed=named)

    def _remove(self, name: str) -> None:
        if name not in self._own:
            raise Refusal(f"{name} comes from a pack. Its value can be changed here.")
        self._apply({name: None}, f"Removed {name}.")

    def offers(self) -> list[Offer]:
        found = [Offer("n", "new", self._new, bar=True)]
        if name := self.current:
            now = in_fifths(self._library.keyword(name).worth)
            found.insert(0, Offer("enter", "value", partial(self._value, name, now), bar=True))
            found.append(Offer("X", "remove", partial(self._remove, name), bar=True))
        known, ours = self._library.campaign, keywords.STARTER_KEYWORDS
        starters: Changes = {k: value for k, value in ours.items() if key_form(k) not in known}
        if starters:
            said = f"Added {counted(len(starters), 'starter keyword')}: ours, not the rulebook's."
            adopt = partial(self._apply, starters, said)
            found.append(Offer("s", "our starter set", adopt, listed(starters), bar=True))
        if self._undoing:
            undo = partial(self._apply, self._undoing[-1], "Undone.", True)
            found.append(Offer("u", "undo", undo, "the last change made here", bar=True))
        return [*found, *super().offers()]

    # Drawing

    def list_width(self, width: int) -> int:
        return min(40, width * 2 // 5)

    def row(self, item: str, width: int) -> Line:
        value = in_fifths(self._library.keyword(item).worth)
        source = "" if item in self._own else "pack  "
        return spread([Span(item)], [Span(f" {source}", "dim"), Span(value)], width)

    def pane(self, item: str, width: int) -> list[Line]:
        facts = []
        for name, _, sheet in self._using(item):
            priced = [
                f"{trait.name} {decimal(cost(trait, self._library))}"
                for trait in (sheet.traits if sheet else [])
                if key_form(item) in keywords_in(to_builtins(trait))
            ]
            facts.append((name, ", ".join(priced) or "this file has a fault"))
        lines = section_lines([Section("Priced by it", facts or [("", "Nobody yet.")])], width)
        return [*paragraph(ADVICE, width, "dim"), *lines]


def _changed(own: dict[str, str], changes: Changes) -> dict[str, str]:
    return {name: value for name, value in (own | changes).items() if value is not None}
