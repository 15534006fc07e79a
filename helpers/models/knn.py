"""A1's K nearest neighbours, by Euclidean distance (whose square is the Hamming distance on bits)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from ..arrays import Array
from ..fast.neighbours import nearest, vote
from .base import Classifier
from .checks import as_k, as_ks, as_queries, as_training_set, column_names


def knn_classify(X: Array, y: Array, queries: Array, k: int, rng: np.random.Generator) -> Array:
    """For each query, the class index that is commonest among its k nearest rows of X, by Euclidean distance.

    Equidistant rows are ordered at random, with `rng`, afresh for each query. A tied vote goes to whichever of the
    tied classes is commonest in y, and then to the lowest index.
    """
    if np.isin(X, [0, 1]).all() and np.isin(queries, [0, 1]).all():
        # On bits, (q - x)^2 = q(1 - 2x) + x, so one matrix product counts the differences for every pair of rows.
        all_distances = queries @ (1 - 2 * X).T
        all_distances += X.sum(axis=1)
    else:
        all_distances = cdist(queries, X, "sqeuclidean")
    kth_distances = np.partition(all_distances, k - 1, axis=1)[:, k - 1]  # each query's k-th smallest

    class_sizes = np.bincount(y)
    votes = np.zeros((len(queries), len(class_sizes)))
    for i, distances in enumerate(all_distances):
        (close,) = (distances <= kth_distances[i]).nonzero()  # the k nearest, and any that tie with them
        by_distance = close[np.lexsort((rng.random(len(close)), distances[close]))]  # the random key orders ties
        votes[i] = np.bincount(y[by_distance[:k]], minlength=len(class_sizes))
    tied = votes == votes.max(axis=1, keepdims=True)
    return (tied * class_sizes).argmax(axis=1)


def knn_predict(X: ArrayLike, y: ArrayLike, queries: ArrayLike, ks: ArrayLike, seed: int = 0) -> Array:
    """Labels by the rule of `knn_classify`, shape (len(ks), len(queries)), from one fast search for all K."""
    rows, classes, index = as_training_set(X, y)
    queries, ks = as_queries(queries, rows.shape[1], column_names(X), "queries"), as_ks(ks, len(rows))
    neighbours = nearest(rows, queries, ks.max(), np.random.default_rng(seed))
    return classes[vote(index[neighbours], ks, np.bincount(index))]


def knn_loo_predict(X: ArrayLike, y: ArrayLike, ks: ArrayLike, seed: int = 0) -> Array:
    """Each row's label as voted by the other rows, shape (len(ks), n). A row's duplicates do vote."""
    X, classes, index = as_training_set(X, y)
    ks = as_ks(ks, len(X) - 1)
    neighbours = nearest(X, X, ks.max(), np.random.default_rng(seed), skip_own_row=True)
    sizes_without_own = np.bincount(index) - (index[:, None] == np.arange(len(classes)))
    return classes[vote(index[neighbours], ks, sizes_without_own)]


@dataclass(frozen=True, eq=False)
class KNN(Classifier):
    """`knn_predict` for one K, in the shape of the other models."""

    X: Array
    y: Array
    k: int
    seed: int = 0

    def scores(self, X: ArrayLike) -> Array:
        queries = as_queries(X, self.X.shape[1], self.feature_names)
        return self.classes == knn_predict(self.X, self.y, queries, [self.k], self.seed).T


def knn_train(X: ArrayLike, y: ArrayLike, k: int, seed: int = 0) -> KNN:
    """Training is only remembering the rows."""
    rows, classes, index = as_training_set(X, y)
    return KNN(classes, rows, classes[index], as_k(k, len(rows)), seed, feature_names=column_names(X))
