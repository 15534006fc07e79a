"""Time several ways of doing one job, in turn, so that a busy moment costs them all alike."""

import statistics
import time
import tracemalloc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Timing:
    seconds: float  # the median
    megabytes: float  # the peak of what Python and NumPy allocate
    answer: Any


def peak_megabytes(job: Callable[[], Any]) -> tuple[float, Any]:
    tracemalloc.start()
    try:
        answer = job()
        return tracemalloc.get_traced_memory()[1] / 1e6, answer
    finally:
        tracemalloc.stop()


def alternate(jobs: Mapping[str, Callable[[], Any]], rounds: int, pause: float = 0) -> dict[str, Timing]:
    """A first round measures memory and warms the caches; the rest are timed.

    `pause` lets one job's idle threads stop spinning before the next starts; an untimed run then wakes the cores.
    """
    first = {name: peak_megabytes(job) for name, job in jobs.items()}
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            if pause:
                time.sleep(pause)
                job()
            start = time.perf_counter()
            job()
            seconds[name].append(time.perf_counter() - start)
    return {name: Timing(statistics.median(seconds[name]), *first[name]) for name in jobs}
