"""The Textual app: it hands input to the shell, in order, and paints what the shell draws."""

import asyncio
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import Any, cast

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from derps_tui.core.errors import Refusal
from derps_tui.kit.layout import cells
from derps_tui.kit.spans import Line
from derps_tui.storage.files import Watch, signature
from derps_tui.ui.colours import has_true_colour, looks
from derps_tui.ui.shell import AppShell
from derps_tui.ui.textual_internals import ESCAPE_AND, BareScreen, DiscreetApp, escapes, mend_driver

Run = tuple[str, str]  # text and role
Caret = tuple[int, int] | None

# Every character that the app draws beyond ASCII, and its stand-in.
ASCII = str.maketrans("─│├┤┼┬┴█▀▄░■·▸…↑↓←→✓¶╱╲▓▁▔", '-|+++++#"_.#.>~^v<>x|/\\#_"')
BURST_S = 0.03  # changes that come closer together than this share a frame


class Canvas(Widget, inherit_css=False):
    """The one widget. It repaints only the cells that have changed."""

    DEFAULT_CSS = "Canvas { height: 100%; }"

    def __init__(
        self, shell: AppShell, colours: str | None, place_cursor: Callable[[Caret], None]
    ) -> None:
        super().__init__()
        self._place_cursor = place_cursor
        self._shell, self._colours = shell, colours
        self._rows: list[list[Run]] = []
        self._drawn_at = (0, 0)
        self._strips: dict[int, tuple[list[Run], Strip]] = {}
        self._escapes: dict[str, str] = {}  # by role
        self._changed_at = 0.0
        self._theme: str | None = None
        self._follow_theme()

    def _follow_theme(self) -> bool:
        """Says whether the theme has changed."""
        # Rounded to sixteen colours, the other themes lose their contrast.
        theme = "terminal" if self._colours == "standard" else self._shell.preferences.theme
        if theme == self._theme:
            return False
        self._theme, colourless = theme, bool(os.environ.get("NO_COLOR"))
        self._strips.clear()
        self._escapes.clear()
        only_256 = self._colours == "256"
        try:
            self._style = looks(theme, colourless, only_256)
        except Refusal as error:
            self._shell.warn(str(error))
            self._style = looks(None, colourless, only_256)
        return True

    def _draw(self) -> None:
        self._drawn_at = self.size.width, self.size.height
        self._rows = [self._runs(line) for line in self._shell.draw(*self._drawn_at)]
        self._place_cursor(self._shell.caret)

    def paint(self) -> None:
        before = [] if self._follow_theme() else self._rows
        self._draw()
        pairs = enumerate(zip_longest(before, self._rows, fillvalue=list[Run]()))
        if not (regions := [self._changed(y, old, new) for y, (old, new) in pairs if old != new]):
            return
        # A lone key is answered at once. Textual gathers a burst of them into frames.
        last, self._changed_at = self._changed_at, time.monotonic()
        if len(before) == len(self._rows) and self._changed_at - last > BURST_S:
            cast(DiscreetApp, self.app).display_now("".join(map(self._patch, regions)) + "\x1b[0m")
        else:
            self.refresh(*regions)

    def _patch(self, region: Region) -> str:
        """What redraws part of a row. It starts at the start of a run."""
        found, at, (start, end) = list[str](), 0, region.column_span
        for text, role in self._rows[region.y]:
            left, at = at, at + cells(text)
            if left >= end:
                break
            if at > start:
                if not found:
                    found.append(f"\x1b[{region.y + 1};{left + 1}H")
                if role not in self._escapes:
                    self._escapes[role] = escapes(self._style(role), self.app.console)
                unchanged = at - end if at > end and text.endswith(" " * (at - end)) else 0
                found += self._escapes[role], text[: len(text) - unchanged]
        return "".join(found)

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
    shared = 0
    for was, now in zip(old, new, strict=False):
        if was != now:
            if from_end and was[1] == now[1]:
                shared += min(len(text) - len(text.rstrip(" ")) for text in (was[0], now[0]))
            break
        shared += cells(now[0])
    return shared


BREATH_S = 0.001  # between slices of background work, so that keys get in
POLL_S, POLL_AT_A_TABLE_S = 0.15, 0.05
GRACE_S, HUNG_UP = 2, 129
SHOW_CURSOR, HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"


class DerpsApp(DiscreetApp, inherit_bindings=False, inherit_css=False):
    TITLE = "derps"
    ENABLE_COMMAND_PALETTE = False  # `?` and ctrl+p open the shell's own

    def __init__(self, shell: AppShell) -> None:
        super().__init__(ansi_color=True)  # a theme may use the terminal's own colours
        if has_true_colour(os.environ):
            self.use_true_colour()
        self.shell = shell
        self.canvas = Canvas(shell, self.console.color_system, self._place_cursor)
        self.watched: list[Path] = []
        self._painted: object = None
        self._working = self._cursor_wanted = self._cursor_shown = False

    def _place_cursor(self, caret: Caret) -> None:
        """Input methods and screen readers follow the terminal's own."""
        self._cursor_wanted = caret is not None
        self.cursor_position = Offset(*caret or (0, 0))
        if self._cursor_shown and not caret:
            self._cursor_shown = False
            self.write(HIDE_CURSOR)

    def post_display_hook(self) -> None:
        if self._cursor_wanted and not self._cursor_shown:  # only now is it in its place
            self._cursor_shown = True
            self.write(SHOW_CURSOR)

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
        key = event.character if event.is_printable and event.key != "space" else None
        key = key or event.key
        if key.removeprefix(ESCAPE_AND) in ("ctrl+c", "ctrl+q"):
            self.shell.quit()
        elif key == "ctrl+l":
            self.refresh(layout=True)
        elif key.startswith(ESCAPE_AND):
            self.shell.escape_and(key.removeprefix(ESCAPE_AND))
        else:
            self.shell.press(key)

    def catch_up(self) -> None:
        """Our own saves come back as news, and are not worth a second frame."""
        self.shell.reload()
        if not self._painted or self._painted != self._sources():
            self._update()

    def _sources(self) -> object:
        """All that the page is drawn from, besides input; or None if it does not say."""
        shell = self.shell
        if (state := shell.page.drawn_from()) is None:
            return None
        return state, shell.notice, shell.pulse(), list(map(signature, self.watched))

    def _update(self) -> None:
        shell = self.shell
        if shell.finished:
            self.exit()
            return
        if errand := shell.errand:
            shell.errand, self._cursor_shown = None, False
            with self.suspend():
                shell.attempt(errand)
        if shell.bell:
            shell.bell = False
            self.bell()
        if shell.clipboard:
            self.copy_to_clipboard(shell.clipboard)
            shell.clipboard = ""
        self.canvas.paint()
        self.watched = shell.page.watched()
        self._painted = self._sources()
        self._work_soon()

    def _work_soon(self) -> None:
        if self.shell.busy and not self._working:
            self._working = True
            # Not Textual's timer, which is skipped if it is already late when it starts.
            asyncio.get_running_loop().call_later(BREATH_S, self.call_later, self._work)

    def _work(self) -> None:
        self._working = False
        if self.shell.work():
            self._update()
        else:
            self._work_soon()


def guard(app: DerpsApp) -> None:
    """Against what real terminals do. Its thread also watches files for changes."""
    mend_driver()
    heard: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _: heard.append(number))
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda number, _: heard.append(number))
    threading.Thread(target=_watch, args=(app, heard), daemon=True).start()


def _watch(app: DerpsApp, signals: list[int]) -> None:
    """A thread, because a dead or stalled terminal stops the event loop's timers."""
    watch, pulse = Watch(lambda: app.watched), app.shell.pulse()
    while True:
        time.sleep(POLL_S if pulse is None else POLL_AT_A_TABLE_S)
        if not os.isatty(0):
            os._exit(HUNG_UP)  # Textual would spin for ever; every command is already saved
        if signals:
            break
        if not app.is_running:
            continue
        before, pulse = pulse, app.shell.pulse()
        if watch.changed() or pulse != before:
            app.call_later(app.catch_up)
    app.crash = SystemExit(status := 128 + signals[0])
    app.call_later(app.exit)
    time.sleep(GRACE_S)
    os._exit(status)
