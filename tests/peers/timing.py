"""Clarena's way of timing, for the peers: the host's clock around batches, after a warm-up."""

import math
import statistics
import time
from typing import Callable

BATCH_SECONDS = 0.02
SAMPLES = 7


def median_seconds(launch: Callable[[], object], finish: Callable[[], object]) -> float:
    def batch(count: int) -> float:
        start = time.perf_counter()
        for _ in range(count):
            launch()
        finish()
        return (time.perf_counter() - start) / count

    batch(1)
    count = math.ceil(BATCH_SECONDS / batch(1))
    batch(count)
    return statistics.median(batch(count) for _ in range(SAMPLES))
