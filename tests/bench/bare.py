"""The yardstick: the least that a Textual app can do."""

import sys

BARE = [
    sys.executable,
    "-c",
    """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    BINDINGS = [("enter", "next")]
    n = 0
    def compose(self): yield Static("Round 1")
    def action_next(self):
        self.n += 1
        self.query_one(Static).update(f"Round 1 turn {self.n}")
Bare().run()
""",
]
