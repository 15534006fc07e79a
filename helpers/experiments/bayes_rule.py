"""The Bayes rule tried on simulated cases, as a check on formulas for its error."""

from typing import Any

import numpy as np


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
