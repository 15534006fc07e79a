"""HW2's softmax regression with an L2 penalty: the objective, and models that minimise it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..fast.newton_l2 import Newton
from ..fast.threads import one_blas_thread
from .base import LinearClassifier, ProbabilisticClassifier, split_bias, with_ones
from .checks import as_matrix, as_penalties, as_training_set, column_names, require_count, require_number

Objective = Callable[[Array, Array, Array, float], tuple[float, Array]]


def logreg_nll(W: Array, X: Array, y: Array, lam: float) -> tuple[float, Array]:
    """L = λ/2 Σ_c ‖w_c‖² − Σ_i log p(y_i | x_i), and its gradient, which has the shape (d, C) of W.

    The model is p(y=c | x) = exp(w_cᵀx) / Σ_k exp(w_kᵀx), with w_c in column c of W.
    """
    scores = X @ W
    scores -= scores.max(axis=1, keepdims=True)  # leaves p as it is, and keeps exp from overflowing
    exponentials = np.exp(scores)
    totals = exponentials.sum(axis=1)
    rows = np.arange(len(y))
    log_p_of_label = scores[rows, y] - np.log(totals)
    errors = exponentials / totals[:, None]  # p(y=c | x_i) ...
    errors[rows, y] -= 1  # ... less 1 in the column of the row's own class

    value = lam / 2 * (W**2).sum() - log_p_of_label.sum()
    gradient = lam * W + X.T @ errors
    return float(value), gradient


class ConvergenceWarning(UserWarning):
    """An optimiser stopped short of the optimum."""


@dataclass(frozen=True, eq=False)
class LogisticModel(LinearClassifier, ProbabilisticClassifier):
    """p(y=c | x) ∝ exp(w_cᵀx + b_c). `history` is the minimised objective at the start and after each step."""

    history: Array


def logreg_train(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    intercept: bool = False,
    *,
    start: ArrayLike | None = None,
    max_iter: int = 200,
    objective: Objective = logreg_nll,
) -> LogisticModel:
    """Minimise `logreg_nll` from the weights `start` (d, C), or from zero. An intercept is not penalised.

    `objective` is your own version of that function. It cannot be another loss, since the solver knows its Hessian.
    """
    require_number("lam", lam)
    return logreg_path(X, y, [lam], intercept, start=start, max_iter=max_iter, objective=objective)[0]


def logreg_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    intercept: bool = False,
    *,
    start: ArrayLike | None = None,
    max_iter: int = 200,
    objective: Objective = logreg_nll,
) -> list[LogisticModel]:
    """One model per λ, in the order given. They are solved from the largest λ down, each from the last."""
    names, (X, classes, index) = column_names(X), as_training_set(X, y)
    penalties = as_penalties(lams)
    require_count("max_iter", max_iter)
    shape = (X.shape[1], len(classes))
    W = np.zeros(shape) if start is None else as_matrix(start, "start")
    if W.shape != shape:
        raise ValueError(f"start must have shape {shape}, features by classes, not {W.shape}.")
    centre = np.zeros(len(W))
    if intercept:  # it absorbs any shift, and centred features lose no digits
        centre = X[0] + (X - X[0]).mean(axis=0)
        X, W = with_ones(X - centre), np.vstack([centre @ W, W])

    def loss(W: Array, lam: float) -> tuple[float, Array]:
        return _with_free_bias(objective, W, X, index, lam) if intercept else objective(W, X, index, lam)

    models = {}
    with one_blas_thread():
        newton = Newton(X, W, intercept, min(penalties))
        for lam in sorted(set(penalties), reverse=True):
            W, history, converged = newton.minimise(loss, lam, max_iter)
            if lam == 0 and history[-1] < np.log(2):  # so every label has probability above one half
                warn_unconverged("the data are separable, so at lam=0 the weights grow without limit")
            elif not converged:
                warn_unconverged(f"at lam={lam:g} the gradient is not zero after {len(history) - 1} steps")
            weights, bias = split_bias(W, intercept)
            models[lam] = LogisticModel(
                classes, weights, bias - centre @ weights, np.array(history), feature_names=names
            )
    return [models[lam] for lam in penalties]


def _with_free_bias(objective: Objective, W: Array, X: Array, y: Array, lam: float) -> tuple[float, Array]:
    """The objective with no penalty on row 0 of W."""
    value, gradient = objective(W, X, y, 0)
    penalised = np.vstack([np.zeros(W.shape[1]), W[1:]])
    return value + lam / 2 * np.sum(penalised**2), gradient + lam * penalised


def warn_unconverged(reason: str) -> None:
    warnings.warn(f"Logistic regression did not converge: {reason}.", ConvergenceWarning, stacklevel=3)
