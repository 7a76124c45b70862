"""Every touch of Textual's private names. Check these when Textual is upgraded."""

import re
import sys
from encodings import utf_8
from typing import Any

from textual.app import App
from textual.screen import Screen
from textual.widget import Widget


class BareScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self, only: Widget) -> None:
        super().__init__()
        self._only = only

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """No tooltips and no toasts: mounting them costs start-up time."""
        widgets.append(self._only)


class DiscreetApp(App[None], inherit_bindings=False, inherit_css=False):
    crash: Exception | None = None

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, a referee's secrets among them."""
        self.crash = self._exception
        self._close_messages_no_wait()


class KeyDecoder(utf_8.IncrementalDecoder):
    """Stands in for Textual's, which a stray byte crashes, and which loses an Esc in a burst."""

    def __init__(self) -> None:
        super().__init__(errors="ignore")

    def decode(self, input: Any, final: bool = False) -> str:
        # An Esc that begins no sequence is spelled out, so that it is not taken for Alt.
        return re.sub("\x1b(?=[^[O])", "\x1b[27u", super().decode(input, final))


def replace_key_decoder() -> None:
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda _: KeyDecoder
