"""Guards against what real terminals do, and the thread that watches files for changes."""

import os
import re
import signal
import sys
import threading
import time
from encodings import utf_8
from typing import Any

from derps_tui.storage import files
from derps_tui.ui.app import DerpsApp, FilesChanged, Terminated

POLL_S, POLL_AT_A_TABLE_S = 0.15, 0.05
GRACE_S = 2
HUNG_UP = 129


class KeyDecoder(utf_8.IncrementalDecoder):
    """Stands in for Textual's, which a stray byte crashes, and which loses an Esc in a burst."""

    def __init__(self) -> None:
        super().__init__(errors="ignore")

    def decode(self, input: Any, final: bool = False) -> str:
        # An Esc that begins no sequence is spelled out, so that it is not taken for Alt.
        return re.sub("\x1b(?=[^[O])", "\x1b[27u", super().decode(input, final))


def guard(app: DerpsApp) -> None:
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda _: KeyDecoder
    terminated = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: terminated.set())
    threading.Thread(target=_watch, args=(app, terminated), daemon=True).start()


def _watch(app: DerpsApp, terminated: threading.Event) -> None:
    """A thread, because a dead or stalled terminal stops the event loop's timers."""
    seen: object = None
    pulse = app.shell.pulse()
    while not terminated.is_set():
        time.sleep(POLL_S if pulse is None else POLL_AT_A_TABLE_S)
        if not os.isatty(0):
            os._exit(HUNG_UP)  # Textual would spin for ever; every command is already saved
        pulse = app.shell.pulse()
        now = [files.signature(path) for path in app.watched], pulse
        if app.is_running and now != seen:
            seen = now
            app.post_message(FilesChanged())
    app.post_message(Terminated())
    time.sleep(GRACE_S)
    os._exit(128 + signal.SIGTERM)
