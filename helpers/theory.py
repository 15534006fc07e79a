"""Quantities that theory gives exactly: Bayes errors and separability."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from .arrays import Array
from .models.checks import as_training_set

# scipy.optimize is slow to import, so the functions that need it do so.


def bayes_error_uniform(l0: float, u0: float, l1: float, u1: float) -> float:
    """The Bayes error for two equally likely classes that are uniform on [l0, u0] and on [l1, u1]."""
    overlap = max(0.0, min(u0, u1) - max(l0, l1))
    return overlap / (2 * max(u0 - l0, u1 - l1))


def bayes_error_gaussian(mu0: float, sigma0: float, mu1: float, sigma1: float) -> float:
    """The Bayes error for two equally likely classes with the densities N(μ0, σ0²) and N(μ1, σ1²)."""
    # In units of z = (x - mu0) / sigma0, the classes are N(0, 1) and N(m, r^2).
    m, r = (mu1 - mu0) / sigma0, sigma1 / sigma0
    crossings = np.roots([r**2 - 1, 2 * m, -(m**2) - 2 * r**2 * np.log(r)]).real
    edges = np.array([-np.inf, *sorted(crossings), np.inf])

    def masses(z: Array) -> Array:
        # ndtr is the normal CDF. Mirroring an interval on the right keeps its tiny mass precise.
        return np.where(z[:-1] > 0, -np.diff(ndtr(-z)), np.diff(ndtr(z)))

    # Between two crossings, the Bayes rule errs on the class that has the smaller mass there.
    return float(np.minimum(masses(edges), masses((edges - m) / r)).sum() / 2)


def gaussian_thresholds(mu0: float, sigma0: float, mu1: float, sigma1: float) -> list[float]:
    """Where two normal densities cross, in order: twice, once if σ0 = σ1, never if they are the same."""
    if sigma0 == sigma1:
        return [] if mu0 == mu1 else [(mu0 + mu1) / 2]
    # With z = (x - mu0) / sigma0 they cross where (r^2 - 1) z^2 + 2mz - m^2 - 2r^2 log r = 0.
    m, r = (mu1 - mu0) / sigma0, sigma1 / sigma0
    a, c = (r - 1) * (r + 1), -(m**2) - 2 * r**2 * math.log(r)
    q = -m - math.copysign(math.sqrt(m**2 - a * c), m)  # this form of the roots never subtracts near-equals
    return sorted(mu0 + sigma0 * z for z in (q / a, c / q))


def _score_gaps(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A matrix that maps W, flattened, to (w_y − w_c)ᵀx for each example and rival c; and whether c < y."""
    X, classes, index = as_training_set(X, y)
    example, rival = np.nonzero(index[:, None] != np.arange(len(classes)))
    one_hot = np.eye(len(classes))
    gaps = X[example][:, :, None] * (one_hot[index[example]] - one_hot[rival])[:, None, :]
    return gaps.reshape(len(gaps), -1), rival < index[example]


def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether `linear_predict` labels every row correctly for some W, decided by a linear program."""
    from scipy.optimize import linprog

    gaps, must_be_strict = _score_gaps(X, y)
    result = linprog(np.zeros(gaps.shape[1]), A_ub=-gaps, b_ub=-1.0 * must_be_strict, bounds=(None, None))
    if result.status not in (0, 2):  # solved, or proved infeasible
        raise RuntimeError(f"The linear program was left undecided: {result.message}")
    return bool(result.status == 0)
