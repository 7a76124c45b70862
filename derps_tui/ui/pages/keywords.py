"""DeRP's campaign keywords, and whose sheets each one prices."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec import to_builtins

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Line, Section, Span
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.shapes import key_form
from derps_tui.core.sheet import Settings
from derps_tui.core.text import counted, listed
from derps_tui.games import game_named
from derps_tui.games.derp.keywords import decimal, in_fifths, read_value, valid_keyword
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.samples import STARTER_KEYWORDS
from derps_tui.games.derp.sheet import DerpSheet
from derps_tui.games.derp.traits import cost
from derps_tui.play import repricing
from derps_tui.ui.browser import Browser
from derps_tui.ui.layout import paragraph, section_lines, spread
from derps_tui.ui.shell import Shell

ADVICE = "Value it by how often it will matter: 1/5 for seldom, up to 5/5 for all the time."
Changes = dict[str, str | None]  # each keyword's new value, or None to remove it


class Keywords(Browser[str]):
    title = "Campaign keywords"
    empty = (
        "This campaign has no keywords yet. They say what its stories are about, and price DeRP's "
        "traits. Press n to add one, or s for a starter set, which is ours and not the rulebook's."
    )

    def __init__(self, shell: Shell, unsaved: DerpSheet | None = None) -> None:
        self._unsaved, self._undoing = unsaved, list[Changes]()
        super().__init__(shell)

    def watched(self) -> list[Path]:
        campaign = self.shell.campaign
        return [campaign.settings_path, campaign.packs_folder, campaign.sheets.folder]

    def load(self) -> Sequence[str]:
        campaign, unsaved = self.shell.campaign, self._unsaved
        self._own = campaign.settings().keywords
        self._library: Library = campaign.library(game_named("derp"))
        self._users = list(repricing.users(campaign))
        if unsaved and all(user.name != unsaved.name for user in self._users):
            keywords = repricing.keywords_in(to_builtins(unsaved))
            self._users.append(repricing.User(unsaved.name, keywords, unsaved))
        return [keyword.name for keyword in self._library.campaign.values()]

    def name(self, item: str) -> str:
        return item

    def _using(self, *keywords: str) -> list[repricing.User]:
        return [user for user in self._users if user.keywords & set(map(key_form, keywords))]

    # Changing them

    def _consequences(self, changes: Changes) -> str:
        """Refuses a change that would leave a trait without its keyword."""
        after = self._library.with_keywords(_changed(self._own, changes))
        for name in changes:
            if key_form(name) not in after.campaign and (stuck := self._using(name)):
                names = listed(user.name for user in stuck)
                raise Refusal(f"{name} stays while traits use it. Change those of {names} first.")
        repriced = repricing.repriced(self._using(*changes), self._library, after)
        return f"Reprices {listed(repriced)}." if repriced else "No sheet is repriced."

    def _apply(self, changes: Changes, done: str, undoing: bool = False) -> None:
        def write(settings: Settings) -> None:
            settings.keywords = _changed(settings.keywords, changes)

        self.reload()
        said, before = self._consequences(changes), self._own
        self.shell.campaign.update_settings(write)
        if undoing:
            self._undoing.pop()
        else:
            self._undoing.append({name: before.get(name) for name in changes})
        self.reveal(next(iter(changes)))
        self.shell.tell(f"{done} {said}")

    def _value(self, name: str, now: str) -> Menu:
        def change(text: str) -> Changes:
            return {name: in_fifths(read_value(text, name))}

        def hint(text: str) -> str:
            return ADVICE if text in ("", now) else self._consequences(change(text))

        def save(text: str) -> None:
            self._apply(change(text), f"{name} is worth {change(text)[name]}.")

        return Menu(f"What is {name} worth?", typed=save, text=now, hint=hint)

    def _new(self) -> Menu:
        def named(text: str) -> Menu:
            if key_form(name := valid_keyword(text)) in self._library.campaign:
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
        starters: Changes = {
            k: v for k, v in STARTER_KEYWORDS.items() if key_form(k) not in self._library.campaign
        }
        if starters:
            said = f"Added {counted(len(starters), 'starter keyword')}: ours, not the rulebook's."
            adopt = partial(self._apply, starters, said)
            found.append(Offer("s", "our starter set", adopt, listed(starters), bar=True))
        if self._undoing:
            undo = partial(self._apply, self._undoing[-1], "Undone.", True)
            found.append(Offer("u", "undo", undo, "the last change made here", bar=True))
        return [*found, *super().offers(), Offer("escape", "back", self.shell.back, bar=True)]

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
                if key_form(item) in repricing.keywords_in(to_builtins(trait))
            ]
            facts.append((name, ", ".join(priced) or "this file has a fault"))
        lines = section_lines([Section("Priced by it", facts or [("", "Nobody yet.")])], width)
        return [*paragraph(ADVICE, width, "dim"), *lines]


def _changed(keywords: dict[str, str], changes: Changes) -> dict[str, str]:
    return {name: value for name, value in (keywords | changes).items() if value is not None}
