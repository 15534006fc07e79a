"""A1's softmax regression with an L1 penalty: the objective and two ways to fit.

A1 maximises the penalised mean log likelihood. The fitting code minimises its negative, `l1_objective`.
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
    scores = np.asfortranarray(X @ weights) + bias  # (n, C), stored so that its rows add up quickly
    scores -= scores.max(axis=1, keepdims=True)  # leaves p as it is, and keeps exp from overflowing
    log_p = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
    is_label = np.equal.outer(np.arange(len(bias)), y).T  # true in the column of each row's own class
    residuals = (is_label - np.exp(log_p)) / len(y)

    value = (is_label * log_p).sum() / len(y) - lam * np.abs(weights).sum()
    gradient = np.vstack([residuals.sum(axis=0), X.T @ residuals - lam * np.sign(weights)])
    return float(value), gradient


def l1_objective(theta: Array, X: Array, index: Array, lam: float) -> tuple[float, Array]:
    """The negative of `l1_log_likelihood`, and of its gradient."""
    value, gradient = l1_log_likelihood(theta, X, index, lam)
    return -value, -gradient


def logreg_l1_train(X: ArrayLike, y: ArrayLike, lam: float = 0.001, *, max_iter: int = 5000) -> LogisticModel:
    """The minimiser of `l1_objective`, with exact zeros.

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
        problem = StandardisedProblem(l1_objective, X, index)
        Z = problem.bias_only()
        for lam in sorted(set(penalties), reverse=True):
            Z, history, converged = problem.minimise(Z, lam, max_iter)
            if not converged:
                warn_unconverged(f"at lam={lam:g} the optimality conditions fail after {len(history) - 1} steps")
            models[lam] = LogisticModel(classes, *problem.to_weights(Z), np.array(history), feature_names=names)
    return [models[lam] for lam in penalties]


def adaptive_descent(
    objective: Callable[[Array], tuple[float, Array]],
    theta: Array,
    step: float,
    min_step: float,
    max_iter: int,
) -> tuple[Array, list[float]]:
    """A1's procedure: keep a step that helps and grow Δ by 10%; undo any other and halve Δ."""
    value, gradient = objective(theta)
    history = [value]
    while step > min_step and len(history) <= max_iter:
        trial = theta - step * gradient
        trial_value, trial_gradient = objective(trial)
        if trial_value < value:
            theta, value, gradient, step = trial, trial_value, trial_gradient, 1.1 * step
        else:
            step = 0.5 * step
        history.append(value)
    return theta, history


def logreg_l1_adaptive(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.001,
    *,
    seed: int = 0,
    min_step: float = 1e-8,
    max_iter: int = 20_000,
) -> LogisticModel:
    """`adaptive_descent` on `l1_objective`, from Δ = 1 and small random weights.

    It is expected to stall near the optimum. It warns if it runs out of steps, or ends over 10% + 0.01 above it.
    """
    names, (X, classes, index) = column_names(X), as_training_set(X, y)
    require_non_negative("lam", lam)
    require_positive("min_step", min_step)
    start = np.random.default_rng(seed).normal(scale=0.01, size=(X.shape[1] + 1, len(classes)))
    with one_blas_thread():
        theta, history = adaptive_descent(
            lambda theta: l1_objective(theta, X, index, lam), start, 1.0, min_step, max_iter
        )
        problem = StandardisedProblem(l1_objective, X, index)
        optimum = problem.minimise(problem.bias_only(), lam, max_iter=1000)[1][-1]
    if len(history) > max_iter:
        warn_unconverged(f"the adaptive step is still above min_step after {max_iter} steps")
    elif history[-1] > 1.1 * optimum + 0.01:
        warn_unconverged(
            f"the adaptive procedure stalled at an objective of {history[-1]:.3g}, where {optimum:.3g} is possible. "
            "Standardise the features, or use logreg_l1_train"
        )
    return LogisticModel(classes, theta[1:], theta[0], np.array(history), feature_names=names)
