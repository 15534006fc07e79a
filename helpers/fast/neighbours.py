"""k-NN for many queries and many K at once.

‖x‖² − 2qᵀx ranks the rows as ‖x − q‖² does, and is one matrix product for a whole block of queries. On small whole
numbers that product is exact, even in float32. On other data it only draws up a shortlist, with room for its
rounding error, and the shortlisted distances are then computed by the definition.
"""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ..arrays import Array
from .threads import one_blas_thread

MAX_BLOCK_ROWS = 250
MAX_BLOCK_DISTANCES = 2**22
MAX_THREADS = 4


def nearest(X: Array, queries: Array, k: int, rng: np.random.Generator, skip_own_row: bool = False) -> Array:
    """The rows of X that are nearest to each query, in order and with ties at random, shape (len(queries), k)."""
    exact = _fits_float32(X) and _fits_float32(queries)
    centre = None if exact else X.mean(axis=0)  # keeps the rounding error small far from the origin

    def prepared(M: Array) -> Array:
        return M.astype(np.float32) if centre is None else M - centre

    rows = prepared(X)
    norms = np.vecdot(rows, rows)

    def search(first: int, rng: np.random.Generator) -> Array:
        block = prepared(queries[first : first + size])
        ranking = (-2 * block) @ rows.T
        ranking += norms
        if skip_own_row:
            np.fill_diagonal(ranking[:, first:], np.inf)
        cutoff = np.partition(ranking, k - 1, axis=1)[:, k - 1]
        if not exact:
            cutoff += 8 * (X.shape[1] + 2) * np.finfo(float).eps * (norms.max() + np.vecdot(block, block))
        shortlist = np.flatnonzero(ranking <= cutoff[:, None])
        query, candidate = np.divmod(shortlist, len(X))
        if exact:
            level = ranking.take(shortlist).astype(int)
        else:
            level = np.unique(_distances(queries, first + query, X, candidate), return_inverse=True)[1]
        # Levels are whole numbers, so this sorts by query, then by level, then at random.
        order = np.argsort(query * (np.ptp(level) + 1) + level + rng.random(len(level)) / 2)
        starts = np.searchsorted(query, np.arange(len(block)))
        return candidate[order[starts[:, None] + np.arange(k)]]

    size = max(1, min(MAX_BLOCK_ROWS, MAX_BLOCK_DISTANCES // max(X.shape)))
    firsts = range(0, len(queries), size)
    # Each block has a generator of its own, so the result does not depend on which thread gets there first.
    with one_blas_thread(), ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as threads:
        return np.vstack(list(threads.map(search, firsts, rng.spawn(len(firsts)))))


def vote(neighbours: Array, ks: Array, class_sizes: Array) -> Array:
    """The winning class index for each K and query.

    `neighbours` holds class indices, (queries, max K). `class_sizes` is (C,), or has a row for each query.
    """
    queries = np.arange(len(neighbours))
    tally = np.zeros((len(queries), 1)) + class_sizes / (class_sizes.max() + 1)  # worth less than one vote
    winners = {}
    for k, voters in enumerate(neighbours.T, start=1):
        tally[queries, voters] += 1
        if k in ks:
            winners[k] = tally.argmax(axis=1)
    return np.array([winners[k] for k in ks])


def _fits_float32(M: Array) -> bool:
    """Whether M is whole numbers so small that every partial sum stays below 2²⁴, where float32 is exact."""
    return bool(max(M.max(), -M.min()) < np.sqrt(2**24 / (3 * M.shape[1])) and (M.astype(np.int16) == M).all())


def _distances(A: Array, a_rows: Array, B: Array, b_rows: Array) -> Array:
    """‖a − b‖² for each pair of rows, a few pairs at a time."""
    size = max(1, 2**16 // A.shape[1])
    gaps = (A[a_rows[i : i + size]] - B[b_rows[i : i + size]] for i in range(0, len(a_rows), size))
    return np.concatenate([np.sum(gap**2, axis=1) for gap in gaps])
