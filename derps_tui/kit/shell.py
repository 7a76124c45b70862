"""The stack of pages, and the frame round them. Every key is dealt with before the next."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self

from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean
from derps_tui.kit.field import WORD_KEYS, spaced
from derps_tui.kit.layout import cells, filled, fit, key_name, paragraph, spread, styled, width_of
from derps_tui.kit.menu import Menu, Offer, Visit, follow, narrowed
from derps_tui.kit.page import Page
from derps_tui.kit.spans import Line, Span

if TYPE_CHECKING:
    from derps_tui.kit.prompt import Prompt

SMALLEST = 40, 12
UNDOING = {"ctrl+z": "undo", "ctrl+shift+z": "redo"}  # besides whatever keys those have
P = ParamSpec("P")


def _prompt(menu: Menu, in_form: bool = False) -> "Prompt":
    from derps_tui.kit.prompt import Prompt  # a fight played on Enter needs none

    return Prompt(menu, in_form)


class Shell:
    program = "This program"

    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.caption = ""  # at the right end of a page's header
        self.bindings: Mapping[str, str] = {}  # the user's own keys, by `binding_name`
        self.notice: tuple[str, str] | None = None
        self.finished = self.bell = False
        self.clipboard = ""
        self.errand: Callable[[], None] | None = None  # to run with the terminal handed back
        self.size = 80, 24
        self._frame: list[Line] = []
        self.caret: tuple[int, int] | None = None  # where typing goes, as last drawn
        self._number: Callable[[str], None] | None = None  # takes the next digit of the last answer

    # Pages

    def home(self) -> Page:
        """What is shown when no other page is open."""
        raise NotImplementedError

    def prose_editor(self, menu: Menu, _: "Shell") -> Page:
        raise NotImplementedError

    @property
    def page(self) -> Page:
        if not self.pages:
            self.pages.append(self.home())
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self._ask()

    def visit(
        self, page: Callable[Concatenate[Self, P], Page], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.open(page(self, *args, **kwargs))

    def back(self) -> None:
        self.pages.pop().close()
        self.page.reload()

    def go_home(self) -> None:
        while self.pages:
            self.pages.pop().close()

    def help(self) -> None:
        from derps_tui.kit.browser import Help

        self.visit(Help, self.page)

    def quit(self) -> None:
        self.go_home()
        self.finished = True

    def tell(self, message: str) -> None:
        self.notice = clean(message), "good"

    def warn(self, message: str) -> None:
        self.notice = clean(message), "warning"

    # Input

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as error:
            self.warn(str(error))
        if self.pages:
            self._ask()

    def _ask(self) -> None:
        page = self.page
        self._remake_forms(page)
        if not page.prompts and (menu := page.question()):
            page.prompts.append(_prompt(narrowed(menu, page.permits)))

    def _remake_forms(self, page: Page) -> None:
        if not (page.prompt and page.prompt.is_form):
            return
        for place, prompt in enumerate(page.prompts):
            if prompt.is_form:
                menu = None
                with suppress(Refusal):
                    menu = prompt.remade(page.prompts[place - 1] if place else None)
                if not menu:
                    del page.prompts[place:]
                    return
                prompt.show(narrowed(menu, page.permits))

    def binding_name(self, offer: Offer) -> str:
        return offer.id or offer.label

    def other_words(self, offer: Offer, page: Page) -> list[str]:
        """What people call it, for help to find it by."""
        return []

    def offers(self, page: Page) -> list[Offer]:
        """The page's keys, as rebound, and those that work everywhere."""
        found = list(filter(page.permits, page.offers()))
        if not page.is_home:
            found.append(Offer("escape", "back", self.back, "leave this screen"))
        found.append(Offer("?", "help", self.help, "list and search what works now"))
        if not page.takes_text:
            found.append(Offer("q", "quit", self.quit, "everything is already saved"))
        if rebound := self.bindings:
            moved = [o for o in found if o.key != "enter" and self.binding_name(o) in rebound]
            taken = {rebound[self.binding_name(offer)] for offer in moved}
            for offer in found:
                offer.key = "" if offer.key in taken else offer.key
            for offer in moved:
                offer.key = rebound[self.binding_name(offer)]
        return found

    def press(self, key: str) -> None:
        if not self.finished:
            self.notice = None
            self.attempt(partial(self._press, key))

    def _press(self, key: str) -> None:
        page, number, self._number = self.page, self._number, None
        if number and key.isascii() and key.isdecimal() and not page.prompts:
            number(key)
            return
        if page.key(key):
            return
        prompt = page.prompt
        if key in ("ctrl+p", "f1") or (key == "?" and prompt and not prompt.field):
            self.help()
        elif prompt:
            if key == "ctrl+z" and not prompt.field:
                undo = self._offer_for(key, prompt.menu.extras)
                key = undo.key if undo else "escape"
            if offer := prompt.key(key, self._cancel):
                self.choose(offer, page)
            elif key.isdecimal() and not prompt.field and prompt.menu.otherwise:
                self.choose(prompt.menu.otherwise, page)  # and the digit begins the next answer
                self._ask()
                if self.page.prompt not in (None, prompt):
                    self._press(key)
        elif offer := self._offer_for("escape" if key == "backspace" else key, self.offers(page)):
            self.choose(offer, page)

    def _offer_for(self, key: str, offers: Sequence[Offer]) -> Offer | None:
        found = [offer for offer in offers if offer.key == key]
        if key in UNDOING:
            found += [offer for offer in offers if UNDOING[key] in (offer.id, offer.label)]
        return found[0] if found else None

    def escape_and(self, key: str) -> None:
        """Either Esc and then this key, or Alt with it. Typing is never put at risk."""
        prompt, chord = self.page.prompt, f"alt+{key}"
        field = prompt.field if prompt else None
        writing = prompt and field and field.text and not (field.suggested or prompt.menu.offers)
        if writing or (self.caret and chord in WORD_KEYS and (field is None or field.text)):
            self.press(chord)
        else:
            self.press("escape")
            self.draw(*self.size)  # as between any two keys
            self.press(key)

    def _lengthen(
        self,
        longer: Callable[[str], Offer],
        prompts: "list[Prompt]",
        before: int | None,
        after: int | None,
        digit: str,
    ) -> None:
        """A small number acts at its one key, so a second digit takes that back and redoes it."""
        page, offer = self.page, longer(digit)
        if before is None or page.changes_made != after:
            raise Refusal(
                f"That was taken as {offer.key[:-1]}. For a larger number, press + first."
            )
        page.undo_to(before)
        page.prompts[:] = prompts
        self.choose(offer)

    def _cancel(self) -> None:
        if cancel := self.page.prompts.pop().menu.cancel:
            cancel()

    def choose(self, offer: Offer, page: Page | None = None) -> None:
        """A refusal leaves the menu open, so that the answer can be mended."""
        page = page or self.page
        prompts, before, self._number = list(page.prompts), page.changes_made, None
        reply = follow(offer, page.run, page.permits)
        if page.prompt:
            page.prompt.used(offer)
        if isinstance(reply, Menu) and reply.prose:
            reply = Visit(partial(self.prose_editor, reply))
        if offer.longer and not reply:
            self._number = partial(self._lengthen, offer.longer, prompts, before, page.changes_made)
        if isinstance(reply, Menu):
            prompt = _prompt(reply, bool(page.prompt and page.prompt.is_form))
            if offer.stay and page.prompts:
                prompt.cursor = page.prompts.pop().cursor
            page.prompts.append(prompt)
        elif not offer.stay:
            page.prompts[:] = [prompt for prompt in page.prompts if prompt.is_form]
        if isinstance(reply, Visit):
            self.visit(reply.page)

    def paste(self, text: str) -> None:
        if not self.finished:
            self.notice = None
            self.attempt(partial(self._paste, text))

    def _paste(self, text: str) -> None:
        page = self.page
        if not page.prompt:
            page.paste(text if page.takes_documents else spaced(text.strip("\r\n")))
        elif offer := page.prompt.paste(text):
            self.choose(offer, page)

    def _span_at(self, x: int, y: int) -> Span:
        for span in self._frame[y] if 0 <= y < len(self._frame) else []:
            x -= cells(span.text)
            if x < 0:
                return span
        return Span("")

    def click(self, x: int, y: int) -> None:
        if action := self._span_at(x, y).click:
            self.notice = None
            self.attempt(action)

    def release(self, x: int, y: int) -> None:
        self.attempt(partial(self.page.release, self._span_at(x, y).click))

    def reload(self) -> None:
        self.attempt(self.page.reload)

    def pulse(self) -> object:
        """Polled from another thread, beside `watched`. None if no page has one."""
        pulses = [page.pulse() for page in self.pages[:]]
        return pulses if any(pulse is not None for pulse in pulses) else None

    @property
    def busy(self) -> bool:
        return self.page.busy

    def work(self) -> bool:
        """One slice of background work. Says whether there is something new to show."""
        with suppress(Refusal):
            return self.page.busy and self.page.work()
        self.page.busy = False
        return True

    # Output

    def draw(self, width: int, height: int) -> list[Line]:
        if width < SMALLEST[0] or height < SMALLEST[1]:
            text = f"{self.program} needs a window of {SMALLEST[0]}x{SMALLEST[1]} or more."
            lines, self.caret = paragraph(text, width), None
        else:
            self.size = width, height
            lines = self._compose(self.page, width, height)
        self._frame = [fit(line, width) for line in filled(lines, height)]
        return self._frame

    def _compose(self, page: Page, width: int, height: int) -> list[Line]:
        if prompt := page.prompt:
            foot = prompt.draw(page, width, page.menu_rows(height))
            bar = key_bar(prompt.keys(), self._press, width, 1, with_help=not prompt.field)
        else:
            foot, keys = page.status(width), page.bar_keys(self.offers(page))
            bar = key_bar(keys, self._press, width, page.key_rows(height), not page.takes_prose)
        if self.notice:
            message, role = self.notice
            foot += paragraph(("! " if role == "warning" else "") + message, width, role)[:4]
        foot = [*foot, *bar][1 - height :]
        room = height - 1 - len(foot)
        header = styled(spread(*page.header(), width), "bar")
        lines = [header, *filled(page.body(width, room), room), *foot]
        self.caret = _caret(lines, 1 + room if prompt else 1)
        return lines


def _caret(lines: list[Line], start: int) -> tuple[int, int] | None:
    for y, line in enumerate(lines[start:], start):
        for index, span in enumerate(line):
            if "caret" in span.role:
                return width_of(line[:index]), y
    return None


def key_bar(
    offers: list[Offer], press: Callable[[str], None], width: int, height: int, with_help: bool
) -> list[Line]:
    """The keys that work now: as many as fit. Help keeps the last place, and lists the rest."""

    def entry(key: str, label: str) -> Line:
        click = partial(press, key)
        return [Span(" " + key_name(key), "key bar", click), Span(f" {label} ", "bar", click)]

    help_width = len(" ? help ") * with_help
    rows: list[Line] = [[] for _ in range(height)]
    room = [width] * (height - 1) + [width - help_width]
    seen = {"", "?"}
    for offer in offers:
        # Enter is on the bar only when marked so: otherwise the page shows what it does.
        if offer.key in seen or (offer.key == "enter" and not offer.bar):
            continue
        seen.add(offer.key)
        size = len(key_name(offer.key)) + cells(offer.label) + 3
        if (row := next((n for n, free in enumerate(room) if size <= free), None)) is not None:
            rows[row] += entry(offer.key, offer.label)
            room[row] -= size
    while len(rows) > 1 and not rows[-1] and room[len(rows) - 2] >= help_width:
        rows.pop()
    last = [*fit(rows.pop(), width - help_width, "bar"), *(entry("?", "help") if with_help else [])]
    return [*(fit(row, width, "bar") for row in rows), last]
