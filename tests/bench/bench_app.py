"""Every screen, prompt and command, small and large, beside a bare Textual app in the same run."""

import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.bench import campaigns
from tests.bench.bare import BARE
from tests.helpers import DERPS, Folder
from tests.terminal import Terminal

RUNS = 5
KEYS = {"enter": "\r", "esc": "\x1b[27u", "down": "\x1b[B", "up": "\x1b[A", "tab": "\t"}
# The most that each kind of figure may be, as a multiple of the bare app's start or key.
TARGETS = {"first frame": 1.25, "act": 4, "open": 25, "key": 6, "play": 0.5}

# Each step is KEY, or KEY=KIND:LABEL to time it.
HOME = """
    c=open:characters down=key:characters_list /=key:characters_filter a=key:characters_filter
    n=key:characters_filter enter e=open:edit_menu esc x=open:export_sheet esc
    n=open:wizard 2=key:wizard enter=key:wizard enter=key:wizard down=key:wizard
    enter=key:wizard esc esc esc esc esc esc esc
    e=open:encounters down=key:encounters_list e=open:builder down=key:builder_list
    p=open:party_menu a=key:party_menu esc a=open:bestiary w=key:bestiary o=key:bestiary esc esc esc
    f=open:fights down=key:fights_list esc b 2=open:tables s=key:tables l=key:tables tab=key:tables
    esc s=open:settings down=key:settings esc p=open:campaigns esc ?=open:help t=key:help esc
"""
FIGHT = "enter " + "enter=act:Enter " * 8 + "u=act:undo U=act:redo " * 2
PROMPTS = """
    d=open:target_menu down=key:target_menu esc t=open:test_menu down=key:test_menu esc
    :=open:command_line a=key:command_line d=key:command_line d=key:command_line
    tab=key:command_line g=key:command_line esc +=open:add_menu g=key:add_menu esc
    i enter=open:wounds tab=key:wounds esc y=open:history up=key:history esc
    x=open:export_fight down=key:export_fight esc e=open:ending esc
"""
COMMANDS = [
    "list", "check", "show derps", "show long --recap --format html", "show ann-0",
    "new dungeon-fantasy", "tables", "roll 2d6+1",
]  # fmt: skip


class Figures:
    def __init__(self):
        self.samples = defaultdict(lambda: defaultdict(list))

    def session(self, size, command, env, ready, name, steps):
        with Terminal(command, env=env) as terminal:
            self.samples["first frame", name][size].append(terminal.wait_for(ready))
            terminal.settle(0.4)
            for step in steps.split():
                key, _, timed = step.partition("=")
                burst = terminal.send(KEYS.get(key, key), quiet=0.04, timeout=2)
                kind, _, label = timed.replace("_", " ").partition(":")
                # Some screens go on painting as a forecast sharpens: the answer is the first paint.
                if timed and burst.first_ms is not None:
                    label = f"{name}: {label}" if kind == "act" else label
                    self.samples[kind, label][size].append(burst.first_ms)
                    if kind == "act":
                        self.samples["bytes", label][size].append(burst.nbytes)
                assert terminal.process.poll() is None, (step, terminal.text())

    def command(self, size, kind, label, script, env):
        with Terminal(["sh", "-c", f"{script} > /dev/null", DERPS], env=env) as terminal:
            self.samples[kind, label][size].append(terminal.wait_exit())
            assert terminal.process.wait() == 0, terminal.text()

    def line_mode(self, size, game, env):
        with Terminal([DERPS, "play", game, "--restart"], env=env) as terminal:
            terminal.wait_for("> ")
            for _ in range(5):
                burst = terminal.send("auto\r", quiet=0.04)
                self.samples["line mode", game][size].append(burst.last_ms)

    def middle(self, kind, label, size):
        return median(self.samples[kind, label][size] or [float("nan")])


def measure(figures, size, folder):
    env = {"DERPS_CAMPAIGN": str(folder.path)}
    figures.session(size, BARE, env, "Round 1", "bare", "enter=act:key " * 12)
    figures.session(size, [DERPS], env, "Characters", "home", HOME)
    figures.session(size, [DERPS, "fight", "long"], env, "Round", "long fight", FIGHT + PROMPTS)
    for game in campaigns.FIGHTERS:
        command = [DERPS, "fight", game, "--restart"]
        figures.session(size, command, env, "Round 1", game, FIGHT + PROMPTS)
        figures.command(size, "play", game, f'echo auto | exec "$0" play {game} --json', env)
        figures.line_mode(size, game, env)
    for command in COMMANDS:
        figures.command(size, "command", command, f'exec "$0" {command} 2> /dev/null', env)


def report(figures):
    start, key = (
        median(figures.middle(*which, size) for size in ("small", "large"))
        for which in [("first frame", "bare"), ("act", "bare: key")]
    )
    print(f"The bare app starts in {start:.0f} ms and answers a key in {key:.1f} ms.")
    print("Small: 8 characters, 12 combatants, a new fight. Large: 2,000, 300, 5,000 steps.")
    print(f"{'':<52}{'small':>8}{'large':>8}{'target':>8}")
    units = {"first frame": start, "play": start, "command": start, "bytes": 1}
    kinds = list(dict.fromkeys(kind for kind, _ in figures.samples))
    for kind, label in sorted(figures.samples, key=lambda pair: kinds.index(pair[0])):
        if not label.startswith("bare"):
            unit, target = units.get(kind, key), TARGETS.get(kind)
            small, large = (figures.middle(kind, label, size) / unit for size in ("small", "large"))
            places = 0 if kind == "bytes" else 2
            print(f"{kind:<12}{label:<40}{small:8.{places}f}{large:8.{places}f}{target or '':>8}")


def main():
    figures = Figures()
    with tempfile.TemporaryDirectory() as scratch:
        folders = {
            "small": campaigns.build(Path(scratch, "small"), 8, 12, 0),
            "large": campaigns.build(Path(scratch, "large"), 2000, 300, 5000),
        }
        empty = {"DERPS_CAMPAIGN": str(Folder(Path(scratch, "empty")).path)}
        for _ in range(RUNS):
            figures.session("small", [DERPS], empty, "Characters", "home, empty", "")
            for size, folder in folders.items():
                measure(figures, size, folder)
    report(figures)


if __name__ == "__main__":
    main()
