"""Guards against what real terminals do, and the thread that watches files for changes."""

import codecs
import os
import signal
import sys
import threading
import time
from functools import partial

from derps_tui.storage import files
from derps_tui.ui.app import DerpsApp, FilesChanged, Terminated

POLL_S = 0.05
GRACE_S = 2
HUNG_UP = 129


def guard(app: DerpsApp) -> None:
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # Textual decodes its input strictly, so that one stray byte would end the app.
        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: lenient
    terminated = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: terminated.set())
    threading.Thread(target=_watch, args=(app, terminated), daemon=True).start()


def _watch(app: DerpsApp, terminated: threading.Event) -> None:
    """A thread, because a dead or stalled terminal stops the event loop's timers."""
    seen: object = None
    while not terminated.is_set():
        time.sleep(POLL_S)
        if not os.isatty(0):
            os._exit(HUNG_UP)  # Textual would spin for ever; every command is already saved
        if app.is_running and (now := [files.signature(path) for path in app.watched]) != seen:
            seen = now
            app.post_message(FilesChanged())
    app.post_message(Terminated())
    time.sleep(GRACE_S)
    os._exit(128 + signal.SIGTERM)
