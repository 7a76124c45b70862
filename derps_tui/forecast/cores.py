"""Sharing a long simulation among the machine's cores."""

import gc
import io
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack

from derps_tui.forecast.forecaster import Forecaster
from derps_tui.forecast.results import Tally
from derps_tui.forecast.simulation import Simulator, Work

EFFORT_S = 0.5  # roughly, and only for dividing up the work
FORKS = sys.platform == "linux" and sys.version_info < (3, 14)
WORTH_SHARING_S = 0.05 if FORKS else 0.6  # a worker that is not forked must load the app afresh
MOST_WORKERS = 60  # Windows can wait on no more
BATCH_S = 0.04

_simulator: Simulator  # a worker's own


def finish(work: Work) -> None:
    deque(work, maxlen=0)


def simulate(forecaster: Forecaster, fights: int | None, cores: int) -> Iterator[int]:
    """Play up to that many fights, or until the answer is clear, giving the number done from time
    to time.
    """
    with ExitStack() as stack:
        pool = None
        for goal in [fights] if fights else forecaster.looks():
            left, each_s = range(forecaster.fights, goal), forecaster.share * EFFORT_S
            size = max(1, min(int(BATCH_S / each_s), len(left) // (2 * cores)))
            batches = (left[start : start + size] for start in range(0, len(left), size))
            if not pool and min(cores, len(left)) > 1 and each_s * len(left) >= WORTH_SHARING_S:
                from multiprocessing import Pool

                workers = min(cores, MOST_WORKERS, len(left), 1 + int(each_s * goal / BATCH_S))
                pool = stack.enter_context(Pool(workers, _adopt, [forecaster.simulator]))
            if pool and left:
                for tally in pool.imap_unordered(_play, batches):
                    forecaster.tally.merge(tally)
                    yield forecaster.fights
            else:
                for batch in batches:
                    finish(forecaster.up_to(batch.stop))
                    yield forecaster.fights


def _adopt(simulator: Simulator) -> None:
    global _simulator
    _simulator = simulator
    gc.disable()  # fights make no cycles, and what they share only grows
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and ends the workers
    sys.stderr = io.StringIO()  # errors go to the parent; if it is killed, leave quietly


def _play(numbers: range) -> Tally:
    tally = Tally()
    finish(_simulator.play(numbers, tally))
    return tally
