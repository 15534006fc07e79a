"""HW2's softmax regression with an L2 penalty: the objective, and models that minimise it."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import qr
from scipy.special import log_softmax

from ..arrays import Array
from .base import LinearClassifier, ProbabilisticClassifier, split_bias, with_ones
from .checks import as_class_indices, as_matrix, as_training_set, require_count, require_non_negative
from .newton_l2 import WhitenedProblem
from .threads import one_blas_thread


class ConvergenceWarning(UserWarning):
    """An optimiser stopped short of the optimum."""


@dataclass(frozen=True, eq=False)
class LogisticModel(LinearClassifier, ProbabilisticClassifier):
    """p(y=c | x) ∝ exp(w_cᵀx + b_c). `history` is the minimised objective at the start and after each step."""

    history: Array


def logreg_nll(W: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float) -> tuple[float, Array]:
    """L = λ/2 ‖W‖² − Σ_i log p(y_i | x_i), and its gradient λ w_c + Σ_i x_i (p(c | x_i) − I(y_i = c))."""
    require_non_negative("lam", lam)
    W = as_matrix(W, "W")
    X = as_matrix(X, columns=len(W))
    is_label = as_class_indices(y, len(X), W.shape[1])[:, None] == np.arange(W.shape[1])
    log_p = log_softmax(X @ W, axis=1)
    value = lam / 2 * np.sum(W**2) - log_p[is_label].sum()
    gradient = lam * W + X.T @ (np.exp(log_p) - is_label)
    return float(value), gradient


def logreg_train(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    intercept: bool = False,
    *,
    start: ArrayLike | None = None,
    max_iter: int = 200,
) -> LogisticModel:
    """Minimise `logreg_nll` from the weights `start` (d, C), or from zero. An intercept is not penalised."""
    return logreg_path(X, y, [lam], intercept, start=start, max_iter=max_iter)[0]


def logreg_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    intercept: bool = False,
    *,
    start: ArrayLike | None = None,
    max_iter: int = 200,
) -> list[LogisticModel]:
    """One model per λ, in the order given. They are solved from the largest λ down, each from the last."""
    X, classes, index = as_training_set(X, y)
    penalties = as_penalties(lams)
    require_count("max_iter", max_iter)
    shape = (X.shape[1], len(classes))
    W = np.zeros(shape) if start is None else as_matrix(start, "start")
    if W.shape != shape:
        raise ValueError(f"start must have shape {shape}, features by classes, not {W.shape}.")
    # The optimal weights are combinations of the rows, so n coordinates are enough however many features there are.
    basis: Array | None = qr(X.T, mode="economic")[0] if X.shape[1] > len(X) else None
    if basis is not None:
        X, W = X @ basis, basis.T @ W
    penalised = np.ones(len(W))
    if intercept:
        X, W, penalised = with_ones(X), np.vstack([np.zeros(len(classes)), W]), np.r_[0, penalised]

    models = {}
    with one_blas_thread():
        problem = WhitenedProblem(X, index, penalised, min(penalties))
        Z = problem.from_weights(W)
        for lam in sorted(set(penalties), reverse=True):
            Z, history, converged = problem.minimise(Z, lam, max_iter)
            weights, bias = split_bias(problem.to_weights(Z), intercept)
            if lam == 0 and history[-1] < np.log(2):  # so every label has probability above one half
                warn_unconverged("the data are separable, so at lam=0 the weights grow without limit")
            elif not converged:
                warn_unconverged(f"at lam={lam:g} the gradient is not zero after {len(history) - 1} steps")
            models[lam] = LogisticModel(classes, weights if basis is None else basis @ weights, bias, np.array(history))
    return [models[lam] for lam in penalties]


def as_penalties(lams: ArrayLike) -> list[float]:
    penalties = np.asarray(lams, dtype=float).ravel().tolist()
    if not penalties:
        raise ValueError("lams is empty; give at least one penalty.")
    for lam in penalties:
        require_non_negative("lam", lam)
    return penalties


def warn_unconverged(reason: str) -> None:
    warnings.warn(f"Logistic regression did not converge: {reason}.", ConvergenceWarning, stacklevel=3)
