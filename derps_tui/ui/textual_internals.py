"""Every touch of Textual's private names. Check these when Textual is upgraded."""

import sys
import time
from collections.abc import Iterable, Iterator
from encodings import utf_8
from importlib import import_module

from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from textual import constants, events
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from derps_tui.kit import keyboard

ESCAPE_AND = "escape+"  # begins the name of a `keyboard.EscapeAnd`
KITTY_ALTERNATE_KEYS = 4


class Sequences(CompositorUpdate):
    """An update that is ready for the terminal."""

    def __init__(self, text: str) -> None:
        self._text = text

    def render_segments(self, console: Console) -> str:
        return self._text


def escapes(style: Style, console: Console) -> str:
    """What turns it on."""
    return f"\x1b[0;{Strip.render_ansi(style, console._color_system or ColorSystem.TRUECOLOR)}m"


class BareScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self, only: Widget) -> None:
        super().__init__()
        self._only = only

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """No tooltips and no toasts: mounting them costs start-up time."""
        widgets.append(self._only)


class DiscreetApp(App[None], inherit_bindings=False, inherit_css=False):
    crash: BaseException | None = None

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, a referee's secrets among them."""
        self.crash = self._exception
        self._close_messages_no_wait()

    def write(self, sequence: str) -> None:
        if self._driver:
            self._driver.write(sequence)
            self._driver.flush()

    def display_now(self, sequences: str) -> None:
        """As a frame, without the compositor and its timer."""
        self._display(self.screen, Sequences(sequences))  # type: ignore[arg-type]

    def use_true_colour(self) -> None:
        if constants.COLOR_SYSTEM == "auto":
            self.console._color_system = ColorSystem.TRUECOLOR


class Parser(XTermParser):
    """Leaves Textual the mouse and reports. It would type out any sequence that it did not know."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__()
        self._keyboard, self._heard_at = keyboard.Keyboard(), 0.0

    def feed(self, data: str) -> Iterable[Message]:
        self._heard_at = time.monotonic()
        return self._messages(self._keyboard.feed(data))

    def tick(self) -> Iterable[Message]:
        quiet = time.monotonic() - self._heard_at >= constants.ESCAPE_DELAY
        return self._messages(self._keyboard.pause()) if quiet else ()

    def _messages(self, inputs: Iterable[keyboard.Input]) -> Iterator[Message]:
        for each in inputs:
            if isinstance(each, str):
                yield events.Key(each, None)
            elif isinstance(each, keyboard.EscapeAnd):
                yield events.Key(ESCAPE_AND + each.key, None)
            elif isinstance(each, keyboard.Paste):
                yield events.Paste(each.text)
            else:
                reported = super().feed(each.sequence)
                yield from (message for message in reported if not isinstance(message, events.Key))


def mend_driver() -> None:
    if sys.platform == "win32":
        vars(import_module("textual.drivers.win32"))["XTermParser"] = Parser
        return
    names = vars(import_module("textual.drivers.linux_driver"))
    names["XTermParser"] = Parser
    # A stray byte would crash the strict decoder.
    names["getincrementaldecoder"] = lambda _: lambda: utf_8.IncrementalDecoder("ignore")
    # Text comes as text, as from any terminal, and a chord says where its key is on the keyboard.
    names.update(KITTY_REPORT_ALL_KEYS=0, KITTY_REPORT_ASSOCIATED_TEXT=KITTY_ALTERNATE_KEYS)
    # There may be no shell to resume it, and a stopped referee freezes the whole table.
    names["LinuxDriver"]._sigtstp_application = lambda *_: None
