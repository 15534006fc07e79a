"""A warning for a function that is right, but so slow that its experiments will take minutes."""

from collections.abc import Callable
from dataclasses import dataclass
from time import process_time
from typing import Any

import numpy as np

from ..tasks.overrun import Overrun
from ..tasks.task import Case, Task, bits, labels, numbers
from .calling import Stopped, attempt

PATIENCE = 100  # seconds
QUICK = 0.05  # a timing this short is mostly noise, so it is taken again
BY_PRODUCT = "the loops over features and classes: one product with @ gives all the scores"
BY_ROW = "the distances: one NumPy expression gives a query's distance to every row of X"


@dataclass(frozen=True)
class Workload:
    """The experiments in `notebook` do `times` as much work as one call on `sample`, which has their width."""

    notebook: str
    sample: Callable[[np.random.Generator], tuple[Any, ...]]
    times: float
    vectorise: str


# Cardiotocography has 1,276 training rows of 2,126, 22 features and 10 classes. Fitting 13 values of λ to it
# takes about 130 calls of the objective, and a grid of α and σ has about 50 cells.
# The e-mails have 1,000 training rows, 4,000 test rows and 185 features, and A1 tries 15 values of K.
# A1's five steps call their objective about 300 times.
WORKLOADS = {
    "logreg_nll": Workload(
        "06",
        lambda rng: (numbers(rng, 22, 10), numbers(rng, 100, 22), labels(rng, 100, 10), 1.0),
        130 * 1276 / 100,
        BY_PRODUCT,
    ),
    "gnb_predict": Workload(
        "06",
        lambda rng: (np.full(10, 0.1), numbers(rng, 10, 22), 1.0, numbers(rng, 100, 22)),
        50 * 2126 / 100,
        "the distances: one NumPy expression gives a row's distance to every mean",
    ),
    "knn_classify": Workload(
        "07",
        lambda rng: (bits(rng, 1000, 185), labels(rng, 1000, 2), bits(rng, 3, 185), 15, rng),
        15 * 1000 / 3,
        BY_ROW,
    ),
    "knn_leave_one_out": Workload(
        "07",
        lambda rng: (bits(rng, 60, 185), labels(rng, 60, 2), np.array([15]), rng),
        15 * (1000 / 60) ** 2,
        BY_ROW,
    ),
    "l1_log_likelihood": Workload(
        "07",
        lambda rng: (numbers(rng, 186, 2), bits(rng, 100, 185), labels(rng, 100, 2), 0.001),
        300 * 1000 / 100,
        BY_PRODUCT,
    ),
}


def slowness(function: Callable[..., Any], task: Task) -> list[str]:
    """The warning, if one is due."""
    if not (workload := WORKLOADS.get(task.name)):
        return []
    case: Case = dict(zip(task.parameters, workload.sample(np.random.default_rng(0)), strict=True))
    timings: list[float] = []
    about = "roughly"
    try:
        while len(timings) < 3 and sum(timings) < QUICK:
            start = process_time()
            attempt(function, task, case)
            timings.append(process_time() - start)
    except Stopped as stopped:  # which ends only the timing
        if isinstance(stopped.args[0].error, Overrun):
            about, timings = "at least", [task.most_seconds]
    if (seconds := min(timings, default=0) * workload.times) < PATIENCE:
        return []
    return [
        f"But it is slow: notebook {workload.notebook} will take {about} {seconds / 60:.0f} minutes with it. "
        f"To save the wait, vectorise {workload.vectorise}."
    ]
