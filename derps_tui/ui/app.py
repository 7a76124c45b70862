"""The Textual app: it hands input to the shell, in order, and paints what the shell draws."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from msgspec import structs
from rich.cells import cell_len
from rich.color import Color, ColorParseError
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from derps_tui.core.errors import Refusal
from derps_tui.kit.spans import Line
from derps_tui.storage.files import Watch
from derps_tui.storage.preferences import load_theme
from derps_tui.ui.shell import AppShell
from derps_tui.ui.textual_internals import BareScreen, DiscreetApp, replace_key_decoder

_TEXT = ("title", "dim", "key", "good", "warning", "bad", "party", "foes", "other", "rule")
_BACKGROUNDS = ("bar", "selected", "near", "far")
_BOLD = ("title", "key", "selected", "bold")
# What stands in for a background where the theme, or the terminal, has no colour for it.
_WITHOUT_COLOUR = {"selected": Style(underline=True), "near": Style(bold=True)}


def looks(theme: str | None, colourless: bool = False) -> Callable[[str], Style]:
    """How each role in `kit.spans` looks. Without a name, in the shipped dark theme."""
    colours = {}
    for key, value in structs.asdict(load_theme(theme)).items():
        try:
            colours[key] = Color.parse("default" if colourless else value)
        except ColorParseError:
            problem = f'{key} = "{value}" is not a colour like "#80c0ff" or "blue".'
            raise Refusal(f"Theme {theme}: {problem}") from None
    base = Style(color=colours["text"], bgcolor=colours["background"])
    styles = {role: Style(color=colours[role]) for role in _TEXT}
    styles |= {"bold": Style(), "cursor": Style(reverse=True)}
    for role in _BACKGROUNDS:
        plain = _WITHOUT_COLOUR.get(role, Style())
        styles[role] = plain if colours[role].is_default else Style(bgcolor=colours[role])
    for role in _BOLD:
        styles[role] += Style(bold=True)
    return cache(lambda roles: Style.combine([base, *(styles[role] for role in roles.split())]))


Run = tuple[str, str]  # text and role

# Every character that the app draws beyond ASCII, and its stand-in.
ASCII = str.maketrans("─│┬┴█▀▄░■·▸…↑↓←→✓¶╱╲", '-|++#"_.#.>~^v<>x|/\\')


class Canvas(Widget, inherit_css=False):
    """The one widget. It repaints only the cells that have changed."""

    DEFAULT_CSS = "Canvas { height: 100%; }"

    def __init__(self, shell: AppShell, few_colours: bool) -> None:
        super().__init__()
        self._shell, self._few_colours = shell, few_colours
        self._rows: list[list[Run]] = []
        self._drawn_at = (0, 0)
        self._strips: dict[int, tuple[list[Run], Strip]] = {}
        self._theme: str | None = None
        self._follow_theme()

    def _follow_theme(self) -> bool:
        """Says whether the theme has changed."""
        # Rounded to sixteen colours, the other themes lose their contrast.
        theme = "terminal" if self._few_colours else self._shell.preferences.theme
        if theme == self._theme:
            return False
        self._theme, colourless = theme, bool(os.environ.get("NO_COLOR"))
        self._strips.clear()
        try:
            self._style = looks(theme, colourless)
        except Refusal as error:
            self._shell.warn(str(error))
            self._style = looks(None, colourless)
        return True

    def _draw(self) -> None:
        self._drawn_at = self.size.width, self.size.height
        self._rows = [self._runs(line) for line in self._shell.draw(*self._drawn_at)]

    def paint(self) -> None:
        before = [] if self._follow_theme() else self._rows
        self._draw()
        pairs = enumerate(zip_longest(before, self._rows, fillvalue=list[Run]()))
        if regions := [self._changed(y, old, new) for y, (old, new) in pairs if old != new]:
            self.refresh(*regions)

    def _runs(self, line: Line) -> list[Run]:
        runs: list[Run] = []
        for text, role, _ in line:
            if runs and runs[-1][1] == role:
                runs[-1] = runs[-1][0] + text, role
            elif text:
                runs.append((text, role))
        if self._shell.preferences.ascii:
            return [(text.translate(ASCII), role) for text, role in runs]
        return runs

    def _changed(self, y: int, old: list[Run], new: list[Run]) -> Region:
        start = _same_cells(old, new)
        end = self._drawn_at[0] - _same_cells(old[::-1], new[::-1], from_end=True)
        return Region(min(start, end - 1), y, max(1, end - start), 1)

    def render_lines(self, crop: Region) -> list[Strip]:
        """In place of Textual's, whose borders, padding and filters we would only pay for."""
        if self._drawn_at != (self.size.width, self.size.height):
            self._draw()
        return [self._strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        if y not in self._strips or self._strips[y][0] != row:
            segments = [Segment(text, self._style(role)) for text, role in row]
            self._strips[y] = row, Strip(segments, self._drawn_at[0])
        return self._strips[y][1]


def _same_cells(old: list[Run], new: list[Run], from_end: bool = False) -> int:
    """How many cells two rows share at one end: whole runs, then padding."""
    cells = 0
    for was, now in zip(old, new, strict=False):
        if was != now:
            if from_end and was[1] == now[1]:
                cells += min(len(text) - len(text.rstrip(" ")) for text in (was[0], now[0]))
            break
        cells += cell_len(now[0])
    return cells


BREATH_S = 0.001  # between slices of background work, so that keys get in
POLL_S, POLL_AT_A_TABLE_S = 0.15, 0.05
GRACE_S, HUNG_UP = 2, 129


class DerpsApp(DiscreetApp, inherit_bindings=False, inherit_css=False):
    TITLE = "derps"
    ENABLE_COMMAND_PALETTE = False  # `?` and ctrl+p open the shell's own

    def __init__(self, shell: AppShell) -> None:
        super().__init__(ansi_color=True)  # a theme may use the terminal's own colours
        few_colours = self.console.color_system == "standard"
        self.shell, self.canvas = shell, Canvas(shell, few_colours)
        self.watched: list[Path] = []
        self._working = False

    def get_default_screen(self) -> Screen[Any]:
        return BareScreen(self.canvas)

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
        elif event.is_printable and event.character and event.key != "space":
            self.shell.press(event.character)
        else:
            self.shell.press({"ctrl+h": "backspace", "ctrl+j": "enter"}.get(event.key, event.key))

    def catch_up(self) -> None:
        self.shell.reload()
        self._update()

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
        self.watched = shell.page.watched()
        self._work_soon()

    def _work_soon(self) -> None:
        if self.shell.busy and not self._working:
            self._working = True
            self.set_timer(BREATH_S, self._work)

    def _work(self) -> None:
        self._working = False
        if self.shell.work():
            self._update()
        else:
            self._work_soon()


def guard(app: DerpsApp) -> None:
    """Against what real terminals do. Its thread also watches files for changes."""
    replace_key_decoder()
    terminated = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: terminated.set())
    threading.Thread(target=_watch, args=(app, terminated), daemon=True).start()


def _watch(app: DerpsApp, terminated: threading.Event) -> None:
    """A thread, because a dead or stalled terminal stops the event loop's timers."""
    watch, pulse = Watch(lambda: app.watched), app.shell.pulse()
    while not terminated.is_set():
        time.sleep(POLL_S if pulse is None else POLL_AT_A_TABLE_S)
        if not os.isatty(0):
            os._exit(HUNG_UP)  # Textual would spin for ever; every command is already saved
        if not app.is_running:
            continue
        before, pulse = pulse, app.shell.pulse()
        if watch.changed() or pulse != before:
            app.call_later(app.catch_up)
    app.call_later(app.exit)
    time.sleep(GRACE_S)
    os._exit(128 + signal.SIGTERM)
