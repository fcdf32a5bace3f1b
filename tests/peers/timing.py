"""Clarena's way of timing, for the peers: the host's clock around batches, after a warm-up."""

import math
import statistics
import time
from typing import Callable

BATCH_SECONDS = 0.02
BUDGET_SECONDS = 0.35
LEAST_SAMPLES = 3

# Functions that launch an operation, and wait for all that were launched.
Timed = tuple[Callable[[], object], Callable[[], object]]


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
    samples: list[float] = []
    while len(samples) < LEAST_SAMPLES or sum(samples) * count < BUDGET_SECONDS:
        samples.append(batch(count))
    return statistics.median(samples)
