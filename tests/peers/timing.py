"""Clarena's way of timing, for the peers: the host's clock around batches, after a warm-up."""

import math
import statistics
import time
from typing import Callable, NamedTuple, Union

# Those of a round of `standard`. A GPU that is kept at work for longer may lower its clock.
BUDGET_SECONDS = 0.1
BATCH_SECONDS = BUDGET_SECONDS / 12
LEAST_SAMPLES = 3
SETTLED_SAMPLES = 7
SETTLED_SPREAD = 0.02


class Repeater(NamedTuple):
    """In place of a function that launches once, where Python's time for a call would show."""
    repeat: Callable[[int], object]


# Functions that launch an operation, and wait for all that were launched.
Launch = Union[Callable[[], object], Repeater]
Timed = tuple[Launch, Callable[[], object]]


def is_enough(samples: list[float], elapsed: float) -> bool:
    if len(samples) >= SETTLED_SAMPLES and elapsed >= BUDGET_SECONDS / 2:
        low, median, high = statistics.quantiles(samples, method="inclusive")
        if high - low < SETTLED_SPREAD * median:
            return True
    return len(samples) >= LEAST_SAMPLES and elapsed >= BUDGET_SECONDS


def median_seconds(launch: Launch, finish: Callable[[], object]) -> float:
    def batch(count: int) -> float:
        start = time.perf_counter()
        if isinstance(launch, Repeater):
            launch.repeat(count)
        else:
            for _ in range(count):
                launch()
        finish()
        return (time.perf_counter() - start) / count

    batch(1)
    count = math.ceil(BATCH_SECONDS / batch(1))
    count = math.ceil(BATCH_SECONDS / batch(count))
    samples: list[float] = []
    while not is_enough(samples, sum(samples) * count):
        samples.append(batch(count))
    return statistics.median(samples)
