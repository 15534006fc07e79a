"""A1's K nearest neighbours, by Euclidean distance (whose square is the Hamming distance on bits).

Equidistant neighbours are ordered at random, afresh for each query. A tied vote goes to whichever of the tied
classes is commonest in the training set, and then to the first.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .base import Classifier
from .checks import as_matrix, as_training_set
from .neighbours import nearest


def knn_predict(X: ArrayLike, y: ArrayLike, queries: ArrayLike, ks: ArrayLike, seed: int = 0) -> Array:
    """The label voted for each query by its K nearest rows of X, shape (len(ks), len(queries))."""
    X, classes, index = as_training_set(X, y)
    queries, ks = as_matrix(queries, "queries", X.shape[1]), _as_ks(ks, len(X))
    return classes[_vote(index[nearest(X, queries, ks.max(), seed)], ks, np.bincount(index)[:, None])]


def knn_loo_predict(X: ArrayLike, y: ArrayLike, ks: ArrayLike, seed: int = 0) -> Array:
    """Each row's label as voted by the other rows, shape (len(ks), n). A row's duplicates do vote."""
    X, classes, index = as_training_set(X, y)
    ks = _as_ks(ks, len(X) - 1)
    counts_without_own = np.bincount(index)[:, None] - (np.arange(len(classes))[:, None] == index)
    return classes[_vote(index[nearest(X, X, ks.max(), seed, skip_own_row=True)], ks, counts_without_own)]


@dataclass(frozen=True, eq=False)
class KNN(Classifier):
    """`knn_predict` for one K, in the shape of the other models."""

    X: Array
    y: Array
    k: int

    def scores(self, X: ArrayLike) -> Array:
        return self.classes == knn_predict(self.X, self.y, X, [self.k]).T


def _vote(neighbours: Array, ks: Array, counts: Array) -> Array:
    """The winning class index for each K and query.

    `neighbours` holds class indices, (queries, max K); `counts` the training class sizes, (C, 1 or queries).
    """
    tally = np.empty((len(neighbours), len(counts)))
    tally[:] = counts.T / (counts.max() + 1)  # a head start worth less than one vote
    cells, row_starts = tally.reshape(-1), np.arange(0, tally.size, len(counts))
    winners = {}
    for k, voters in enumerate(neighbours.T, start=1):
        cells[row_starts + voters] += 1
        if k in ks:
            winners[k] = tally.argmax(axis=1)
    return np.array([winners[k] for k in ks])


def _as_ks(ks: ArrayLike, available: int) -> Array:
    ks = np.ravel(ks)
    if not len(ks) or ks.dtype.kind not in "iuf" or (ks != np.floor(ks)).any() or ks.min() < 1:
        raise ValueError(f"Each K must be a whole number of at least 1, but ks is {ks.tolist()}.")
    if ks.max() > available:
        raise ValueError(f"K = {ks.max()} is too large: only {available} neighbours are available.")
    return ks.astype(int)
