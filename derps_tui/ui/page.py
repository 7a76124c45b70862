"""What every screen has: a title, a body, keys, and menus open at its foot."""

from pathlib import Path
from typing import TYPE_CHECKING

from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer, Reply
from derps_tui.ui.prompt import Prompt

if TYPE_CHECKING:
    from derps_tui.ui.shell import Shell

OFTEN_WANTED = ("back", "end", "condition", "add", "tables")


class Page:
    title = ""
    is_home = False
    busy = False  # has background work for `work` to do
    takes_text = False  # letters are typed here, so none is a key

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.prompts: list[Prompt] = []

    def header(self) -> tuple[Line, Line]:
        """The two ends of the top line."""
        return [Span(f" {self.title}", "title")], [Span(f"{self.shell.campaign.name} ", "dim")]

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def status(self, width: int) -> list[Line]:
        """Stands at the foot while no menu is open."""
        return []

    def menu_rows(self, height: int) -> int:
        return height // 2 - 2

    def key_rows(self, height: int) -> int:
        """The most that the key bar may take."""
        return 2 if height >= 20 else 1

    def bar_keys(self, offers: list[Offer]) -> list[Offer]:
        """In order of their claim to a place. Those not marked `bar` get what room is left."""
        return sorted(
            offers, key=lambda offer: 0 if offer.bar else 1 + (offer.label not in OFTEN_WANTED)
        )

    def offers(self) -> list[Offer]:
        return []

    def reference(self) -> list[Offer]:
        """More for the help screen to list."""
        return []

    def question(self) -> Menu | None:
        """A menu that the page opens by itself whenever no other is open."""
        return None

    def key(self, key: str) -> bool:
        """The first look at every key. Says whether it was taken."""
        return False

    def paste(self, text: str) -> None:
        """Pasted text, while no menu is open. It is never taken as keys."""

    def run(self, line: str) -> Reply:
        """Carry out a line of the fight language that an offer led to."""
        raise NotImplementedError

    def shows_chances(self, menu: Menu) -> bool:
        return False

    def chance_of(self, offer: Offer) -> str:
        return ""

    def explain(self, offer: Offer | None, width: int) -> list[Line]:
        """Stands under a menu's offers, about the highlighted one."""
        return []

    def explain_menu(self, menu: Menu, width: int) -> list[Line]:
        """Stands at the very foot of a menu."""
        return []

    def watched(self) -> list[Path]:
        """`reload` is called when one of these changes."""
        return []

    def pulse(self) -> object:
        """Polled from another thread: `reload` is also called when this changes."""
        return None

    def reload(self) -> None:
        """Catch up with the disk. Also called on coming back to the page."""

    def work(self) -> bool:
        """While `busy`: do about 2 ms of work. Says whether there is something new to show."""
        return False

    def close(self) -> None:
        """The page is being left for good."""

    def release(self, click: object) -> None:
        """The mouse button came up over a span with this `click`: the end of a drag."""
