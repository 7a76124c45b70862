"""Fights a second on one core, the longest pause in the work, and tactics against random play.

python -m tests.bench.bench_odds
"""

import tempfile
from pathlib import Path
from time import process_time

from derps_tui.games import GAMES
from tests.helpers import Folder
from tests.odds.fights import BAND, COVEN, CREW, FIELD, against_random_play, encounter, forecaster

KINDS = {
    "DERPS": ("derps", BAND, ""),
    "DERPS on a map": ("derps", BAND, FIELD),
    "with magic": ("dungeon-fantasy", COVEN, ""),
    "with magic on a map": ("dungeon-fantasy", COVEN, FIELD),
    "DURPS": ("durps", CREW, ""),
}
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


def main():
    with tempfile.TemporaryDirectory() as path:
        folder, plain = Folder(Path(path)), 0
        for name, (game, band, extra) in KINDS.items():
            if game not in GAMES:
                continue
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


if __name__ == "__main__":
    main()
