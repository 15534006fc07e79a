"""A test over whole runs, and a simulation of the Bayes rule."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.statistics import PairedTest, mcnemar

McNemar = PairedTest  # its name in release 1


def sign_test(first_scores: ArrayLike, second_scores: ArrayLike) -> PairedTest:
    """The same test with whole runs as the cases: each is won by the higher score, or drawn."""
    return mcnemar(np.greater(first_scores, second_scores), np.less(first_scores, second_scores))


def simulate_bayes_rule(pair: tuple[Any, Any], size: int, sets: int, seed: int) -> dict[str, float]:
    """The error of "the higher density wins", and the share of sets of `size` cases on which it makes none.

    `pair` holds the SciPy distributions of two equally likely classes. A tie goes to class 0.
    """
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=(sets, size))
    x0, x1 = (density.rvs(y.shape, random_state=rng) for density in pair)
    x = np.where(y == 0, x0, x1)
    wrong = (pair[1].pdf(x) > pair[0].pdf(x)) != y
    return {"Simulated error": wrong.mean(), "Sets with no error": np.mean(~wrong.any(axis=1))}
