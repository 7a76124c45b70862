"""Sharing a long simulation among the machine's cores."""

import io
import signal
import sys
from collections import deque
from collections.abc import Iterator
from time import perf_counter

from derps_tui.forecast.forecaster import Forecaster
from derps_tui.forecast.results import Tally
from derps_tui.forecast.simulation import Simulator, Work

WORTH_SHARING_S = 0.3
BATCH_S = 0.03

_simulator: Simulator  # a worker's own


def finish(work: Work) -> None:
    deque(work, maxlen=0)


def simulate(forecaster: Forecaster, fights: int, cores: int) -> Iterator[int]:
    """Play up to that many fights, giving the number done from time to time."""
    began, before = perf_counter(), forecaster.fights
    while forecaster.fights < fights and perf_counter() - began < BATCH_S:
        finish(forecaster.up_to(forecaster.fights + 1))
    if forecaster.fights >= fights:
        return
    each_s = (perf_counter() - began) / max(1, forecaster.fights - before)
    size = max(1, int(BATCH_S / each_s))
    starts = range(forecaster.fights, fights, size)
    batches = (range(start, min(start + size, fights)) for start in starts)
    if cores < 2 or each_s * (fights - forecaster.fights) < WORTH_SHARING_S:
        for batch in batches:
            finish(forecaster.up_to(batch.stop))
            yield forecaster.fights
        return
    from multiprocessing import Pool

    with Pool(min(cores, len(starts)), _adopt, [forecaster.simulator]) as pool:
        for tally in pool.imap_unordered(_play, batches):
            forecaster.tally.merge(tally)
            yield forecaster.fights


def _adopt(simulator: Simulator) -> None:
    global _simulator
    _simulator = simulator
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and ends the workers
    sys.stderr = io.StringIO()  # errors go to the parent; if it is killed, leave quietly


def _play(numbers: range) -> Tally:
    tally = Tally()
    finish(_simulator.play(numbers, tally))
    return tally
