"""What every screen has: a title, a body, keys, and menus open at its foot."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

from derps_tui.core.errors import Refusal
from derps_tui.kit.menu import Menu, Offer, Reply
from derps_tui.kit.spans import Line, Span

if TYPE_CHECKING:
    from derps_tui.kit.prompt import Prompt
    from derps_tui.kit.shell import Shell

SLICE_S = 0.002
FIRST_SHOWN_S, SHOWN_EVERY_S = 0.04, 0.15


class Slices:
    """Long work, done a moment at a time between keys."""

    def __init__(self, work: Iterator[None]) -> None:
        self._work = work
        self._show_at = perf_counter() + FIRST_SHOWN_S
        self.busy, self.trouble = True, ""

    def next(self) -> bool:
        """Do one slice. Says whether it is time to show how things stand."""
        deadline = perf_counter() + SLICE_S
        try:
            for _ in self._work:
                if perf_counter() > deadline:
                    break
            else:
                self.busy = False
        except Refusal as error:
            self.busy, self.trouble = False, str(error)
        if self.busy and deadline < self._show_at:
            return False
        self._show_at = deadline + SHOWN_EVERY_S
        return True


class Page:
    title = ""
    is_home = False
    busy = False  # has background work for `work` to do
    takes_documents = False  # a paste reaches it with its lines
    takes_text = False  # letters are typed here, so none is a key
    takes_prose = False  # so is `?`
    often_wanted: Sequence[str] = ("back",)  # labels with the first claim to spare room on the bar

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.prompts: list[Prompt] = []

    @property
    def prompt(self) -> "Prompt | None":
        """The menu that was opened last."""
        return self.prompts[-1] if self.prompts else None

    def header(self) -> tuple[Line, Line]:
        """The two ends of the top line."""
        return [Span(f" {self.title}", "title")], [Span(f"{self.shell.caption} ", "dim")]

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
        return sorted(offers, key=lambda o: 0 if o.bar else 1 + (o.label not in self.often_wanted))

    def offers(self) -> list[Offer]:
        return []

    @property
    def changes_made(self) -> int | None:
        """How many stand, if `undo_to` can take them back."""
        return None

    def undo_to(self, changes: int) -> None:
        raise NotImplementedError

    def permits(self, offer: Offer) -> bool:
        """Whether this user may choose it. Every list of keys and every menu is narrowed by it."""
        return True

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

    def run(self, command: Any, /) -> Reply:
        """Carry out a command that an offer led to."""
        raise NotImplementedError

    def chances_of(self, menu: Menu) -> Callable[[Sequence[Offer]], list[str]] | None:
        """If its offers have chances: what to ask, once, about all of those on screen."""
        return None

    def explain(self, menu: Menu, offer: Offer | None, width: int) -> list[Line]:
        """Stands at the foot of a menu. `offer` is the highlighted one."""
        return []

    def watched(self) -> list[Path]:
        """`reload` is called when one of these changes."""
        return []

    def drawn_from(self) -> object:
        """If `reload` leaves this equal, it is not drawn again. With None, it always is."""
        return None

    def pulse(self) -> object:
        """Polled from another thread: `reload` is also called when this changes."""
        return None

    def reload(self) -> None:
        """Catch up with the disk. Also called on coming back to the page."""

    def start(self, work: Iterator[None]) -> None:
        self.slices, self.busy = Slices(work), True

    def work(self) -> bool:
        """While `busy`: do about 2 ms of work. Says whether there is something new to show."""
        news = self.slices.next()
        self.busy = self.slices.busy
        return news

    def close(self) -> None:
        """The page is being left for good."""

    def release(self, click: object) -> None:
        """The mouse button came up over a span with this `click`: the end of a drag."""
