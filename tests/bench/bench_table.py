"""How soon a referee's action is on 20 players' screens, and what an idle seat costs.

python -m tests.bench.bench_table [SEATS] [ACTIONS]
"""

import os
import select
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.helpers import DERPS, Folder
from tests.terminal import Terminal

QUIET_S, IDLE_S = 0.3, 10
FOES = """game = "derps"
[map]
width = 12
height = 10
[[combatants]]
name = "Goblin"
count = 10
strength = 8
weapons = ["Club"]
"""


def last_bytes(terminals):
    """When each terminal last sent anything, once all have gone quiet."""
    by_handle, arrived = {terminal._fd: terminal for terminal in terminals}, {}
    while ready := select.select(by_handle, [], [], QUIET_S)[0]:
        for handle in ready:
            arrived[handle] = by_handle[handle]._read(0)
    return arrived


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def seat_everyone(stack, root, count):
    def start(folder, *arguments):
        command = [DERPS, *map(str, arguments), "--campaign", str(folder.path)]
        terminal = stack.enter_context(Terminal(command))
        terminal.wait_for("Round 1")
        return terminal

    folder = Folder(root / "referee")
    folder.write("encounters/horde.toml", FOES)
    referee, seats = start(folder, "fight", "horde", "--table", root / "table", "--seed", 1), []
    for number in range(count):
        folder = Folder(root / f"player{number}")
        folder.json("new", "derps", "--name", f"Hero {number + 1}", "--seed", number)
        seats.append(start(folder, "join", root / "table", "--character", f"Hero {number + 1}"))
    referee.wait_for(f"{count} player")
    referee.send("H" + ("a" if count > 1 else "\r"))
    last_bytes([referee, *seats])
    return referee, seats


def main(count=20, actions=60):
    with tempfile.TemporaryDirectory() as root, ExitStack() as stack:
        referee, seats = seat_everyone(stack, Path(root), count)
        own, each, slowest = [], [], []
        for _ in range(actions):
            pressed = time.perf_counter()
            os.write(referee._fd, b"\r")
            arrived = last_bytes([referee, *seats])
            own.append((arrived[referee._fd] - pressed) * 1000)
            delays = [(arrived[seat._fd] - pressed) * 1000 for seat in seats]
            each += delays
            slowest.append(max(delays))
        rounds = {
            text.split("Round")[1].split()[0] for text in map(Terminal.text, [referee, *seats])
        }
        assert len(rounds) == 1, "a seat fell behind"

        everyone = [referee, *seats]
        before = [(terminal.cpu_seconds(), terminal.total_bytes) for terminal in everyone]
        time.sleep(IDLE_S)
        last_bytes(everyone)
        spell = (IDLE_S + QUIET_S) / 100
        cpu = [
            (t.cpu_seconds() - was) / spell for t, (was, _) in zip(everyone, before, strict=True)
        ]
        sent = sum(t.total_bytes - was for t, (_, was) in zip(everyone, before, strict=True))

    print(f"{count} seats, {actions} actions, {os.cpu_count()} cores")
    for label, values in [
        ("the referee's own screen", own),
        ("one player's screen", each),
        ("the last player's screen", slowest),
    ]:
        median, high = statistics.median(values), percentile(values, 0.95)
        print(f"{label:26} median {median:5.0f} ms   95th percentile {high:5.0f} ms")
    print(f"idle CPU, of one core: busiest seat {max(cpu[1:]):.2f}%, referee {cpu[0]:.2f}%")
    print(f"idle bytes to all terminals: {sent}")
    return percentile(slowest, 0.95) <= 150 and max(cpu[1:]) < 1 and not sent


if __name__ == "__main__":
    sys.exit(0 if main(*map(int, sys.argv[1:])) else 1)
