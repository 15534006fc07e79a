"""The legitimate ways to answer A1's question 3. The marking scheme measures what to accept over them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split
from ..fast.neighbours import vote
from ..models.logreg_l1 import adaptive_descent, l1_objective


def knn_draws(mail: Split, ks: Sequence[int], seeds: Sequence[int], afresh: bool) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Leave-one-out and test error on bits with two labels, with a row for each seed and a column for each K.

    Equidistant e-mails are put in a random order `afresh` for each query, or else in one order for all queries.
    """
    (X, y), (queries, truth) = mail.train, mail.pooled
    distances = (queries.sum(axis=1, keepdims=True) + X.sum(axis=1) - 2 * queries @ X.T).astype(np.int32)
    np.fill_diagonal(distances, X.shape[1] + 1)  # a training e-mail comes last among its own neighbours
    keys = distances * 2**17 + y.astype(np.int32)  # sorted by distance, then by the draw; the last bit is the label
    wrong = []
    for seed in seeds:
        draw = np.random.default_rng(seed).integers(2**16, size=keys.shape if afresh else len(X), dtype=np.int32)
        labels = np.sort(keys + 2 * draw)[:, : max(ks)] % 2
        wrong.append(vote(labels, np.array(ks), np.bincount(y)) != truth)
    loo, test = (pd.DataFrame(part.mean(axis=2), columns=ks) for part in np.split(np.array(wrong), [len(X)], axis=2))
    return loo, test


def l1_fits(mail: Split, lam: float, seed: int = 0) -> list[Array]:
    """θ from A1's procedure with a strict and a loose stop, conjugate gradients and L-BFGS, each from five starts."""
    from scipy.optimize import minimize  # slow to import, and only the marking scheme needs it

    rng, shape = np.random.default_rng(seed), (mail.X_train.shape[1] + 1, 2)

    def objective(flat: Array) -> tuple[float, Array]:
        value, gradient = l1_objective(flat.reshape(shape), *mail.train, lam)
        return value, gradient.ravel()

    fits = []
    for start in [*(rng.normal(scale=scale, size=shape) for scale in (0, 0.01, 0.1, 1)), rng.random(shape)]:
        for first, last in (1, 1e-8), (0.01, 1e-3):
            fits.append(adaptive_descent(objective, start.ravel(), first, last, max_iter=2000)[0])
        for method in "CG", "L-BFGS-B":
            fits.append(minimize(objective, start.ravel(), jac=True, method=method, options={"maxiter": 2000}).x)
    return [fit.reshape(shape) for fit in fits]
