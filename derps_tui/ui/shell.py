"""The stack of pages, and the frame round them. Every key is dealt with before the next."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Protocol

from msgspec import structs

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer, Reply, Visit
from derps_tui.core.shapes import key_form
from derps_tui.core.text import clean
from derps_tui.play import checking, opening
from derps_tui.play.session import Session
from derps_tui.storage import preferences
from derps_tui.storage.campaign import Campaign
from derps_tui.ui.key_bar import key_bar
from derps_tui.ui.layout import cells, filled, fit, paragraph, spread, styled
from derps_tui.ui.page import Page
from derps_tui.ui.prompt import Prompt

SMALLEST = 40, 12
SLICE_S = 0.002


def action_name(offer: Offer) -> str:
    """What `[keys]` in the settings calls it."""
    return key_form(offer.id or offer.label)


class Hosted(Protocol):
    """A shared table, which is served whichever page the referee is on."""

    changes: int

    def take_news(self) -> str: ...


class Shell:
    def __init__(self, campaign: Campaign, seed: int | None = None) -> None:
        self.campaign, self.seed = campaign, seed
        self.pages: list[Page] = []
        self.host: Hosted | None = None
        self.notice: tuple[str, str] | None = None
        self.finished = self.bell = False
        self.clipboard = self.last_game = ""
        self.size = 80, 24
        self._frame: list[Line] = []
        self._all_read: Campaign | None = None
        self.preferences = preferences.Preferences()
        self.attempt(self._load_preferences)
        self.attempt(partial(checking.check_packs, campaign))

    def _load_preferences(self) -> None:
        self.preferences = preferences.load()

    def prefer(self, **changes: object) -> None:
        self.preferences = structs.replace(self.preferences, **changes)
        preferences.save(**changes)

    # Pages

    @property
    def page(self) -> Page:
        if not self.pages:
            from derps_tui.ui.pages.home import Home

            self.pages.append(Home(self))
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self._ask()

    def visit(self, page: str, *arguments: object) -> None:
        """Open `module.Class` from `pages`, which is imported only now, to keep start-up quick."""
        module, _, name = page.partition(".")
        self.open(getattr(import_module(f"derps_tui.ui.pages.{module}"), name)(self, *arguments))

    def back(self) -> None:
        self.pages.pop().close()
        self.page.reload()

    def go_home(self) -> None:
        while self.pages:
            self.pages.pop().close()

    def switch_campaign(self, campaign: Campaign) -> None:
        self.go_home()
        self.campaign = campaign
        self.attempt(partial(checking.check_packs, campaign))

    def track(self, session: Session) -> None:
        session.seed = self.seed
        self.go_home()
        self.visit("tracker.Tracker", session)

    def open_demo(self, game: str) -> None:
        from derps_tui.storage import demo

        campaign, encounter = demo.install(game)
        session = opening.open_encounter(campaign, encounter)
        if session.fight.over:
            session = opening.open_encounter(campaign, encounter, restart=True)
        self.switch_campaign(campaign)
        self.track(session)

    def help(self) -> None:
        self.visit("help.Help", self.page)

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
        if not page.prompts and (menu := page.question()):
            page.prompts.append(Prompt(menu))

    def offers(self, page: Page) -> list[Offer]:
        """The page's keys, as rebound, and those that work everywhere."""
        found = page.offers()
        if not page.is_home:
            found.append(
                Offer("escape", "back", self.back, "leave this screen", bar=page.takes_text)
            )
        found.append(Offer("?", "help", self.help, "list and search what works now"))
        if not page.takes_text:
            found.append(Offer("q", "quit", self.quit, "everything is already saved"))
        if rebound := {key_form(name): key for name, key in self.preferences.keys.items()}:
            moved = [o for o in found if o.key != "enter" and action_name(o) in rebound]
            taken = {rebound[action_name(offer)] for offer in moved}
            for offer in found:
                offer.key = "" if offer.key in taken else offer.key
            for offer in moved:
                offer.key = rebound[action_name(offer)]
        return found

    def press(self, key: str) -> None:
        if not self.finished:
            self.notice = None
            self.attempt(partial(self._press, key))

    def _press(self, key: str) -> None:
        page = self.page
        if page.key(key):
            return
        prompt = page.prompts[-1] if page.prompts else None
        if key in ("ctrl+p", "f1") or (key == "?" and prompt and not prompt.field):
            self.help()
        elif prompt:
            if offer := prompt.key(key, partial(self._cancel, page)):
                self.choose(offer, page)
        else:
            key = "escape" if key == "backspace" else key
            if offer := next((offer for offer in self.offers(page) if offer.key == key), None):
                self.choose(offer, page)

    def _cancel(self, page: Page) -> None:
        if cancel := page.prompts.pop().menu.cancel:
            cancel()

    def choose(self, offer: Offer, page: Page | None = None) -> None:
        """A refusal leaves the menu open, so that the answer can be mended."""
        page = page or self.page
        reply: Reply = offer.then if isinstance(offer.then, str) else offer.then()
        if isinstance(reply, str):
            reply = page.run(reply)
        if not isinstance(reply, Menu):
            if not offer.stay:
                page.prompts.clear()
            if isinstance(reply, Visit):
                self.visit(reply.page, *reply.arguments)
            return
        prompt = Prompt(reply)
        if offer.stay and page.prompts:
            prompt.cursor = page.prompts.pop().cursor
        page.prompts.append(prompt)

    def paste(self, text: str) -> None:
        page = self.page
        if not page.prompts:
            page.paste(clean(text))
        elif field := page.prompts[-1].field:
            field.insert(clean(text))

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

    def watched(self) -> list[Path]:
        return self.page.watched()

    def reload(self) -> None:
        self.attempt(self.page.reload)
        if self.host and (news := self.host.take_news()):
            self.tell(news)

    def pulse(self) -> object:
        """Polled from another thread, beside `watched`. None unless at a shared table."""
        pulses = [*(page.pulse() for page in self.pages[:]), self.host and self.host.changes]
        return pulses if any(pulse is not None for pulse in pulses) else None

    @property
    def busy(self) -> bool:
        return self.page.busy or self._all_read is not self.campaign

    def work(self) -> bool:
        """One slice of background work. Says whether there is something new to show."""
        if not self.page.busy:
            with suppress(Refusal):
                if self.campaign.sheets.read_ahead(SLICE_S):
                    return False
            self._all_read = self.campaign
            return False
        with suppress(Refusal):
            return self.page.work()
        self.page.busy = False
        return True

    # Output

    def draw(self, width: int, height: int) -> list[Line]:
        if width < SMALLEST[0] or height < SMALLEST[1]:
            lines = paragraph("derps needs a window of {}x{} or more.".format(*SMALLEST), width)
        else:
            self.size = width, height
            lines = self._compose(self.page, width, height)
        self._frame = [fit(line, width) for line in filled(lines, height)]
        return self._frame

    def _compose(self, page: Page, width: int, height: int) -> list[Line]:
        if prompt := page.prompts[-1] if page.prompts else None:
            foot = prompt.draw(page, width, page.menu_rows(height))
            bar = key_bar(prompt.keys(), self._press, width, 1, with_help=not prompt.field)
        else:
            foot = page.status(width)
            bar = key_bar(
                page.bar_keys(self.offers(page)), self._press, width, page.key_rows(height)
            )
        if self.notice:
            message, role = self.notice
            foot += paragraph(("! " if role == "warning" else "") + message, width, role)[:4]
        foot = [*foot, *bar][1 - height :]
        room = height - 1 - len(foot)
        header = styled(spread(*page.header(), width), "bar")
        return [header, *filled(page.body(width, room), room), *foot]
