"""The Textual app: it hands input to the shell, in order, and paints what the shell draws."""

import gc
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from derps_tui.ui.canvas import Canvas
from derps_tui.ui.shell import Shell

BREATH_S = 0.001  # between slices of background work, so that keys get in


class FilesChanged(Message):
    pass


class Terminated(Message):
    pass


class Frame(Screen[None], inherit_bindings=False, inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas = canvas

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """No tooltips and no toasts: mounting them costs start-up time."""

    def compose(self) -> ComposeResult:
        yield self.canvas


class DerpsApp(App[None], inherit_bindings=False, inherit_css=False):
    TITLE = "derps"
    ENABLE_COMMAND_PALETTE = False  # `?` and ctrl+p open the shell's own

    def __init__(self, shell: Shell) -> None:
        super().__init__(ansi_color=True)  # a theme may use the terminal's own colours
        few_colours = self.console.color_system == "standard"
        self.shell, self.canvas = shell, Canvas(shell, few_colours)
        self.crash: Exception | None = None
        self.watched: list[Path] = []
        self._working = False

    def get_default_screen(self) -> Screen[Any]:
        return Frame(self.canvas)

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        self._update()

    async def on_event(self, event: events.Event) -> None:
        """Input goes straight to the shell, so a burst of keys does what slow ones would."""
        if isinstance(event, events.Key):
            self._press(event)
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.shell.press("up" if isinstance(event, events.MouseScrollUp) else "down")
        elif isinstance(event, events.MouseDown):
            self.shell.click(event.screen_x, event.screen_y)
        elif isinstance(event, events.MouseUp):
            self.shell.release(event.screen_x, event.screen_y)
        else:
            if not isinstance(event, events.MouseMove):
                await super().on_event(event)
            return
        self._update()

    def _press(self, event: events.Key) -> None:
        if event.key in ("ctrl+c", "ctrl+q"):
            self.shell.quit()
        elif event.key == "ctrl+z":
            self.action_suspend_process()
        elif event.key == "ctrl+l":
            self.refresh(layout=True)
        else:
            self.shell.press(key_of(event))

    def on_files_changed(self) -> None:
        self.shell.reload()
        self._update()

    def on_terminated(self) -> None:
        self.exit()

    def _update(self) -> None:
        shell = self.shell
        if shell.finished:
            self.exit()
            return
        if shell.bell:
            shell.bell = False
            self.bell()
        if shell.clipboard:
            self.copy_to_clipboard(shell.clipboard)
            shell.clipboard = ""
        self.canvas.paint()
        self.watched = shell.watched()
        if shell.busy and not self._working:
            self._working = True
            self.set_timer(BREATH_S, self._work)

    def _work(self) -> None:
        if self.shell.work():
            self._working = False
            self._update()
        elif self.shell.busy:
            self.set_timer(BREATH_S, self._work)
        else:
            self._working = False

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, a referee's secrets among them."""
        self.crash = self._exception
        self._close_messages_no_wait()


def key_of(event: events.Key) -> str:
    """A printable character stands for itself."""
    if event.is_printable and event.character and event.key != "space":
        return event.character
    return {"ctrl+h": "backspace", "ctrl+j": "enter"}.get(event.key, event.key)
