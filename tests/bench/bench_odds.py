"""Fights a second on one core, tactics against random play and the baseline, and the builder in a
real terminal.

python -m tests.bench.bench_odds
"""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from tests.helpers import DERPS, Folder
from tests.odds import baseline
from tests.odds.fights import (
    BAND,
    BANDS,
    FIELD,
    KINDS,
    against_random_play,
    encounter,
    forecaster,
    mirrored,
)
from tests.terminal import Terminal

BIG_FIELD = 'map = { width = 60, height = 40, walls = ["Z10", "Z11", "Z12"] }'


def fights_a_second(folder, text):
    match, began = forecaster(folder, text), process_time()
    while process_time() - began < 1:
        for _ in match.up_to(match.fights + 20):
            pass
    return match.fights / (process_time() - began)


def one_fight(folder, text):
    """Its time in seconds, and its longest step in milliseconds."""
    match, longest = forecaster(folder, text), 0
    began = last = process_time()
    for _ in match.up_to(1):
        longest, last = max(longest, process_time() - last), process_time()
    return process_time() - began, longest * 1000


def in_the_builder(folder, text):
    """Milliseconds to the first estimate after a change, and for a key while it sharpens."""
    folder.write("encounters/test.toml", text)
    with Terminal([DERPS, "--campaign", str(folder.path)]) as terminal:

        def timed(keys, shows):
            terminal.text()
            began = perf_counter()
            terminal.type(keys)
            terminal.wait_for(shows, 60)
            return (perf_counter() - began) * 1000

        terminal.wait_for("Encounters")
        timed("ee", "+/-")
        changed = timed("+", "Playing it out") + timed("", "+/-")
        moves = [timed("\x1b[B", "▸Archer") + timed("\x1b[A", "▸Knight") for _ in range(10)]
        return changed, median(moves) / 2


def against_the_baseline(folder, fights=2000):
    for name, (game, band) in BANDS.items():
        for where, extra in {"no map": "", "on a map": FIELD}.items():
            won, lost = mirrored(folder, baseline.choose, game, band, extra, fights)
            print(f"mirrored, {name}, {where}: won {won:.0%}, lost {lost:.0%}", flush=True)


def main():
    with tempfile.TemporaryDirectory() as path:
        folder, plain = Folder(Path(path)), 0
        for name, (game, band, extra) in KINDS.items():
            rate = fights_a_second(folder, encounter(game, band, [*band, *band[2:]], extra))
            plain = plain or rate
            horde = [f"{row}, count = 38" for row in band]
            seconds, step = one_fight(folder, encounter(game, horde, horde, extra and BIG_FIELD))
            wins = against_random_play(folder, game, band, extra, 1000)
            print(
                f"{name}: 4 v 6, {rate:,.0f} fights a second ({plain / rate:.1f}x DERPS's time); "
                f"152 v 152, {seconds:.2f} s a fight, longest step {step:.1f} ms; "
                f"tactics beat random play in {wins:.0%}"
            )
        against_the_baseline(folder)
        horde = [f"{row}, count = 38" for row in BAND]
        for name, text in {
            "4 v 4 on a map": encounter("derps", BAND, BAND, FIELD),
            "152 v 152": encounter("derps", horde, horde),
            "152 v 152 on a map": encounter("derps", horde, horde, BIG_FIELD),
        }.items():
            estimate, key = in_the_builder(folder, text)
            print(
                f"builder, {name}: first estimate {estimate:.0f} ms, a key meanwhile {key:.1f} ms"
            )


if __name__ == "__main__":
    main()
