"""A1's softmax regression with an L1 penalty: the objective and two ways to fit.

A1 maximises the penalised mean log likelihood. A model's `history` holds its negative, which is minimised.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..fast.newton_l1 import StandardisedProblem
from ..fast.threads import one_blas_thread
from .checks import (
    as_penalties,
    as_training_set,
    column_names,
    require_count,
    require_non_negative,
    require_number,
    require_positive,
)
from .logreg import LogisticModel, warn_unconverged


def l1_log_likelihood(theta: Array, X: Array, y: Array, lam: float) -> tuple[float, Array]:
    """ℓ = (1/N) Σ_n log p(y_n | x_n) − λ Σ_k Σ_{i≥1} |θ_ki|, to be maximised, and its gradient, taking sign(0) = 0.

    The model is p(y=k | x) ∝ exp(θ_k0 + Σ_i θ_ki x_i). `theta` is (d + 1, C), with a column for each class and the
    unpenalised biases in row 0; X has no constant column. The gradient has the shape of `theta`.
    """
    bias, weights = theta[0], theta[1:]
    scores = X @ weights + bias
    scores -= scores.max(axis=1, keepdims=True)  # leaves p as it is, and keeps exp from overflowing
    exponentials = np.exp(scores)
    totals = exponentials.sum(axis=1)
    rows = np.arange(len(y))
    log_p_of_label = scores[rows, y] - np.log(totals)
    residuals = -exponentials / totals[:, None]  # -p(y=k | x_n) ...
    residuals[rows, y] += 1  # ... plus 1 in the column of the row's own class

    value = log_p_of_label.mean() - lam * np.abs(weights).sum()
    gradient = np.vstack([residuals.mean(axis=0), X.T @ residuals / len(y) - lam * np.sign(weights)])
    return float(value), gradient


def maximise(objective: Callable[[Array], tuple[float, Array]], theta: Array, min_step: float = 1e-8) -> Array:
    """The θ that A1's adaptive gradient procedure reaches from `theta`, with Δ from 1 down to `min_step`.

    `objective(theta)` gives a value and its gradient.
    """
    step = 1.0
    value, gradient = objective(theta)
    while step > min_step:
        trial = theta + step * gradient
        trial_value, trial_gradient = objective(trial)
        if trial_value > value:
            theta, value, gradient = trial, trial_value, trial_gradient
            step = 1.1 * step
        else:
            step = 0.5 * step
    return theta


def logreg_l1_train(X: ArrayLike, y: ArrayLike, lam: float = 0.001, *, max_iter: int = 5000) -> LogisticModel:
    """The maximiser of `l1_log_likelihood`, with exact zeros.

    With two classes only θ₀ − θ₁ is determined; it is split evenly, so θ₀ = −θ₁.
    """
    require_number("lam", lam)
    return logreg_l1_path(X, y, [lam], max_iter=max_iter)[0]


def logreg_l1_path(X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, max_iter: int = 5000) -> list[LogisticModel]:
    """One model per λ, in the order given. They are solved from the largest λ down, each from the last."""
    names, (X, classes, index) = column_names(X), as_training_set(X, y)
    penalties = as_penalties(lams)
    require_count("max_iter", max_iter, least=1)
    models = {}
    with one_blas_thread():
        problem = StandardisedProblem(l1_log_likelihood, X, index)
        Z = problem.bias_only()
        for lam in sorted(set(penalties), reverse=True):
            Z, history, converged = problem.minimise(Z, lam, max_iter)
            if not converged:
                warn_unconverged(f"at lam={lam:g} the optimality conditions fail after {len(history) - 1} steps")
            models[lam] = LogisticModel(classes, *problem.to_weights(Z), np.array(history), feature_names=names)
    return [models[lam] for lam in penalties]


def logreg_l1_adaptive(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.001,
    *,
    seed: int = 0,
    min_step: float = 1e-8,
    max_iter: int = 20_000,
) -> LogisticModel:
    """`maximise` on `l1_log_likelihood`, from small random weights.

    It is expected to stall near the optimum. It warns if it runs out of steps, or misses by over 10% + 0.01.
    """
    names, (X, classes, index) = column_names(X), as_training_set(X, y)
    require_non_negative("lam", lam)
    require_positive("min_step", min_step)
    start = np.random.default_rng(seed).normal(scale=0.01, size=(X.shape[1] + 1, len(classes)))
    history: list[float] = []

    def recorded(theta: Array) -> tuple[float, Array]:
        if len(history) > max_iter:  # no further step is accepted, so Δ soon shrinks away
            return -np.inf, np.zeros(theta.shape)
        value, gradient = l1_log_likelihood(theta, X, index, lam)
        history.append(min([*history[-1:], -value]))
        return value, gradient

    with one_blas_thread():
        theta = maximise(recorded, start, min_step)
        problem = StandardisedProblem(l1_log_likelihood, X, index)
        optimum = problem.minimise(problem.bias_only(), lam, max_iter=1000)[1][-1]
    if len(history) > max_iter:
        warn_unconverged(f"the adaptive step is still above min_step after {max_iter} steps")
    elif history[-1] > 1.1 * optimum + 0.01:
        warn_unconverged(
            f"the adaptive procedure stalled at an objective of {history[-1]:.3g}, where {optimum:.3g} is possible. "
            "Standardise the features, or use logreg_l1_train"
        )
    return LogisticModel(classes, theta[1:], theta[0], np.array(history), feature_names=names)
