"""A1's K nearest neighbours, by Euclidean distance (whose square is the Hamming distance on bits).

Equidistant neighbours are ordered at random, afresh for each query. A tied vote goes to whichever of the tied
classes is commonest in the training set, and then to the first.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .base import Classifier
from .checks import Array, as_matrix, as_training_set

MAX_BLOCK_ROWS = 512
MAX_BLOCK_DISTANCES = 2**23
RANDOM_BITS = 24


def knn_predict(X: ArrayLike, y: ArrayLike, queries: ArrayLike, ks: ArrayLike, seed: int = 0) -> Array:
    """The label voted for each query by its K nearest rows of X, shape (len(ks), len(queries))."""
    X, classes, index = as_training_set(X, y)
    queries, ks = as_matrix(queries, "queries", X.shape[1]), _as_ks(ks, len(X))
    blocks = nearest_in_blocks(X, queries, ks.max(), np.random.default_rng(seed))
    return classes[np.hstack([_vote(index[nearest], ks, np.bincount(index)) for _, nearest in blocks])]


def knn_loo_predict(X: ArrayLike, y: ArrayLike, ks: ArrayLike, seed: int = 0) -> Array:
    """Each row's label as voted by the other rows, shape (len(ks), n). A row's duplicates do vote."""
    X, classes, index = as_training_set(X, y)
    ks, counts, own = _as_ks(ks, len(X) - 1), np.bincount(index), np.eye(len(classes), dtype=int)
    blocks = nearest_in_blocks(X, X, ks.max(), np.random.default_rng(seed), skip_own_row=True)
    return classes[
        np.hstack([_vote(index[nearest], ks, counts - own[index[rows]]) for rows, nearest in blocks])
    ]


@dataclass(frozen=True, eq=False)
class KNN(Classifier):
    """`knn_predict` for one K, in the shape of the other models."""

    X: Array
    y: Array
    k: int

    def scores(self, X: ArrayLike) -> Array:
        return knn_predict(self.X, self.y, X, [self.k]).T == self.classes


def nearest_by_definition(X: Array, query: Array, k: int, rng: np.random.Generator) -> Array:
    """The rows of X nearest to one query, in order. `nearest_in_blocks` is the fast way to the same thing."""
    distances = np.sum((X - query) ** 2, axis=1)
    shuffled = rng.permutation(len(X))
    return shuffled[np.argsort(distances[shuffled], kind="stable")][:k]


def nearest_in_blocks(
    X: Array, queries: Array, k: int, rng: np.random.Generator, skip_own_row: bool = False
) -> Iterator[tuple[Array, Array]]:
    """For each block of queries, their row numbers and their k nearest rows of X, in order.

    ‖x‖² − 2qᵀx ranks the rows as ‖x − q‖² does, and is one matrix product. On small whole numbers it is exact
    even in float32. Otherwise it only draws up a shortlist, with room for its rounding error, and the
    shortlisted distances are computed by the definition.
    """
    exact = _fits_float32(X) and (queries is X or _fits_float32(queries))
    centre = 0 if exact else X.mean(axis=0)
    train, asked = (M.astype(np.float32) if exact else M - centre for M in (X, queries))
    norms = np.einsum("ij,ij->i", train, train)
    train *= -2
    size = max(1, min(MAX_BLOCK_ROWS, MAX_BLOCK_DISTANCES // len(X)))
    for first in range(0, len(queries), size):
        block = asked[first : first + size]
        rows = np.arange(first, first + len(block))
        ranking = block @ train.T
        ranking += norms
        if skip_own_row:
            ranking[rows - first, rows] = np.inf
        cutoff = np.partition(ranking, k - 1, axis=1)[:, k - 1]
        if not exact:
            cutoff += 8 * (X.shape[1] + 2) * np.finfo(float).eps * (norms.max() + np.sum(block**2, axis=1))
        shortlist = np.flatnonzero(ranking <= cutoff[:, None])
        query = shortlist // len(X)
        candidate = shortlist - query * len(X)
        if exact:
            level = ranking.take(shortlist).astype(np.int64)
        else:
            distances = sum((q[query] - x[candidate]) ** 2 for q, x in zip(queries[rows].T, X.T, strict=True))
            level = np.unique(distances, return_inverse=True)[1]
        yield rows, candidate[_first_k(query, level, k, rng)]


def _fits_float32(M: Array) -> bool:
    """Whether M is whole numbers so small that every partial sum in ‖x‖² − 2qᵀx stays below 2²⁴."""
    largest = max(M.max(), -M.min())
    return bool(largest < np.sqrt(2**24 / (3 * M.shape[1])) and (M.astype(np.int16) == M).all())


def _first_k(query: Array, level: Array, k: int, rng: np.random.Generator) -> Array:
    """Positions of each query's k lowest levels, ties in random order. One integer holds all three sort keys."""
    level = level - level.min()
    key = (query * (level.max() + 1) + level << RANDOM_BITS) + rng.integers(2**RANDOM_BITS, size=len(query))
    starts = np.searchsorted(query, np.arange(query[-1] + 1))
    return np.argsort(key)[starts[:, None] + np.arange(k)]


def _vote(neighbours: Array, ks: Array, counts: Array) -> Array:
    """The winning class index for each K and query, from the neighbours' class indices (queries, max K)."""
    tie_break = np.atleast_2d(counts / (counts.max() + 1))  # worth less than one vote
    winner, best = np.zeros((len(neighbours), len(ks)), dtype=int), np.zeros((len(neighbours), len(ks)))
    for c in range(tie_break.shape[1]):
        votes = np.cumsum(neighbours == c, axis=1)[:, ks - 1] + tie_break[:, [c]]
        winner = np.where(votes > best, c, winner)
        best = np.maximum(votes, best)
    return winner.T


def _as_ks(ks: ArrayLike, available: int) -> Array:
    ks = np.ravel(ks)
    if not len(ks) or ks.dtype.kind not in "iuf" or (ks != np.floor(ks)).any() or ks.min() < 1:
        raise ValueError(f"Each K must be a whole number of at least 1, but ks is {ks.tolist()}.")
    if ks.max() > available:
        raise ValueError(f"K = {ks.max()} is too large: only {available} neighbours are available.")
    return ks.astype(int)
