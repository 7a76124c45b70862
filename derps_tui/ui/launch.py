"""Starting the app: quickly, and only on a terminal that can show it."""

import gc
import os
import sys

from derps_tui.core.errors import Refusal
from derps_tui.kit.menu import Menu
from derps_tui.kit.page import Page
from derps_tui.play.session import Session
from derps_tui.storage import paths
from derps_tui.storage.campaign import Campaign
from derps_tui.ui import pages
from derps_tui.ui.shell import AppShell


class Derps(AppShell):
    """The shell, with the two pages that all others are reached from."""

    def home(self) -> Page:
        return pages.home.Home(self)

    def prose_editor(self, menu: Menu, _: object) -> Page:
        return pages.prose.ProseEditor(self, menu)

    def track(self, session: Session) -> None:
        session.seed = self.seed
        self.go_home()
        self.visit(pages.referee_tracker.RefereeTracker, session)


def open_shell(campaign: Campaign | None, seed: int | None) -> AppShell:
    on_terminal = sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
    if not on_terminal or os.environ.get("TERM") == "dumb":
        raise Refusal(
            "The full-screen app needs a terminal (over SSH, use ssh -t). "
            "`derps play ENCOUNTER` runs a fight in plain lines."
        )
    gc.disable()  # until the first frame is up
    return Derps(campaign or Campaign(paths.campaign_folder("default")), seed)


def launch(shell: AppShell) -> None:
    os.environ.setdefault("TEXTUAL_FPS", "1000")  # nothing animates, so paint as soon as asked
    from derps_tui.ui.app import DerpsApp, guard

    app = DerpsApp(shell)
    guard(app)
    app.run()
    if app.crash:
        raise app.crash
