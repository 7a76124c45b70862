"""Keys on 100 by 100 maps, a battle and a dungeon, against a bare Textual app's key.

python -m tests.bench.bench_map
"""

import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median

import tomli_w

from derps_tui.games.derps.map.hexes import hex_name
from tests.bench.bare import BARE
from tests.helpers import DERPS, Folder
from tests.map.builders import encounter, fighter, hero
from tests.terminal import Terminal

RUNS, TARGET = 3, 4
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
SIZES = (80, 24), (140, 45)


def battlefield():
    """Everyone is scattered among 500 walls, so that each turn scrolls to a new part of the map."""
    spots = [hex_name(divmod(n, 100)) for n in Random(1).sample(range(10_000), 600)]
    cast = [
        (
            hero("Guard", 7, at, weapons=["Bow"])
            if n % 2
            else fighter("Orc", 7, at, weapons=["Club"])
        )
        for n, at in enumerate(spots[:100])
    ]
    return encounter(*cast, size=(100, 100), walls=spots[100:])


def dungeon():
    """A hundred keyed rooms, ten by ten, with doors east and south, and an orc in all but one."""
    lines = range(9, 100, 10)
    walls = [f"{hex_name((0, n))}-{hex_name((99, n))}" for n in lines]
    walls += [f"{hex_name((n, 0))}-{hex_name((n, 99))}" for n in lines]
    doors = [hex_name(at) for n in lines[:-1] for m in lines for at in ((n, m - 5), (m - 5, n))]
    centres = [hex_name((x - 5, y - 5)) for y in lines for x in lines]
    cast = [hero(name, 7, "D4") for name in ("Ann", "Bo", "Cy", "Di")]
    cast += [fighter("Orc", 7, at, weapons=["Club"]) for at in centres[1:]]
    rooms = [
        {"name": f"Room {n}", "at": at, "notes": "Dust. " * 20} for n, at in enumerate(centres)
    ]
    field = {"width": 100, "height": 100, "walls": walls, "doors": doors}
    return tomli_w.dumps({"game": "derps", "combatants": cast, "rooms": rooms, "map": field})


def timed(terminal, keys):
    """Each key's wall time, CPU time and bytes. On a busy machine only the CPU's is steady."""
    found = []
    for key in keys:
        before = terminal.cpu_seconds()
        if (burst := terminal.send(key, quiet=0.06, timeout=1)).last_ms is not None:
            found.append((burst.last_ms, 1000 * (terminal.cpu_seconds() - before), burst.nbytes))
    return found


def sample(size, found):
    with Terminal(BARE, size) as terminal:
        terminal.wait_for("Round 1")
        terminal.settle()
        found["bare key"] += timed(terminal, "\r" * 15)
    with tempfile.TemporaryDirectory() as scratch:
        Folder(Path(scratch)).write("encounters/field.toml", battlefield())
        with Terminal([DERPS, "fight", "field"], size, {"DERPS_CAMPAIGN": scratch}) as terminal:
            terminal.wait_for("Round 1")
            terminal.settle()
            found["move, saved"] += timed(terminal, "\r" * 15)
            found["cursor step"] += timed(terminal, [RIGHT, DOWN, LEFT, LEFT, UP, UP] * 2)
            timed(terminal, [RIGHT] * 12)
            found["step that scrolls"] += timed(terminal, [RIGHT] * 10)
        Folder(Path(scratch)).fight(dungeon(), "maze")("end", "explore")
        with Terminal([DERPS, "fight", "maze"], size, {"DERPS_CAMPAIGN": scratch}) as terminal:
            terminal.wait_for("Ann")
            terminal.settle()
            for _ in range(8):
                timed(terminal, "m\t")
                found["party moves"] += timed(terminal, "\r")
                timed(terminal, "o")
                found["door opens"] += timed(terminal, "1")


def main():
    for size in SIZES:
        found = defaultdict(list)
        for _ in range(RUNS):
            sample(size, found)
        bare, bare_cpu, _ = map(median, zip(*found["bare key"], strict=True))
        print("{}x{}".format(*size), f"(target: {TARGET}x)")
        for label, bursts in found.items():
            ms, cpu, sent = map(median, zip(*bursts, strict=True))
            times = f"{ms:6.1f} ms{ms / bare:6.1f}x{cpu:7.1f} ms of CPU{cpu / bare_cpu:6.1f}x"
            print(f"  {label:<20}{times}{sent:8.0f} bytes")


if __name__ == "__main__":
    main()
