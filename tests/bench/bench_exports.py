"""Exports of a long fight against a short one: `python -m tests.bench.bench_exports`"""

import tempfile
import time
from pathlib import Path

from derps_tui.core.log import Viewer
from derps_tui.export import formats
from derps_tui.play import opening, reporting
from tests.helpers import Folder

ENCOUNTER = """
game = "durps"
combatants = [
  { name = "Ally", count = 3, player = true, vitality = 9999 },
  { name = "Foe", count = 2, vitality = 9999 },
]
"""
SHORT, LONG = 50, 5000


def cpu_ms(folder, name, make, format):
    """From a cold start, as `derps show` has it."""
    times = []
    for _ in range(3):
        session = opening.open_named(folder.campaign, name)
        start = time.process_time()
        formats.parts(make(session, Viewer.PLAYERS), format)
        times.append(1000 * (time.process_time() - start))
    return min(times)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch))
        for steps in (SHORT, LONG):
            session = folder.fight(ENCOUNTER, str(steps)).session()
            session.seed = 1
            for _ in range(steps):
                session.submit("auto")
        print(f"{'':<24}{SHORT:>6} steps{LONG:>6} steps   ratio")
        for make in (reporting.round_report, reporting.recap):
            for format in formats.EXTENSIONS:
                short, long = (cpu_ms(folder, str(n), make, format) for n in (SHORT, LONG))
                label = f"{make.__name__} {format}"
                print(f"{label:<24}{short:>9.1f} ms{long:>9.1f} ms{long / short:>7.1f}x")


if __name__ == "__main__":
    main()
