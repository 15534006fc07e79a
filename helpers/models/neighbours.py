"""Find each query's nearest rows: by the definition, and fast.

‖x‖² − 2qᵀx ranks the rows as ‖x − q‖² does, and is one matrix product for a whole block of queries. On small
whole numbers that product is exact in a narrow type. On other data it only draws up a shortlist, with room for
its rounding error, and the shortlisted distances are then computed by the definition.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Array
from .threads import one_blas_thread

MAX_BLOCK_ROWS = 500
MAX_BLOCK_DISTANCES = 2**22
MAX_THREADS = 4
MAX_SPARSE_DENSITY = 0.2


def nearest_by_definition(X: Array, query: Array, k: int, rng: np.random.Generator) -> Array:
    """The k rows of X nearest to one query, in order, with ties in random order."""
    distances = np.sum((X - query) ** 2, axis=1)
    shuffled = rng.permutation(len(X))
    return shuffled[np.argsort(distances[shuffled], kind="stable")][:k]


def nearest(X: Array, queries: Array, k: int, seed: int, skip_own_row: bool = False) -> Array:
    """`nearest_by_definition` for every query, shape (len(queries), k)."""
    ranker = _Ranker(X)

    def search(first: int, rng: np.random.Generator) -> Array:
        block = queries[first : first + size]
        ranking, slack = ranker.rank(block)
        if skip_own_row:
            np.fill_diagonal(ranking[:, first:], np.iinfo(np.int16).max if ranking.dtype == np.int16 else np.inf)
        cutoff = np.partition(ranking, k - 1, axis=1)[:, [k - 1]]
        shortlist = np.flatnonzero(ranking <= (cutoff if slack is None else cutoff + slack[:, None]))
        query = shortlist // len(X)
        candidate = shortlist - query * len(X)
        if slack is None:
            level = ranking.take(shortlist).astype(np.int64)
        else:
            level = np.unique(_distances(block, query, X, candidate), return_inverse=True)[1]
        return _first_k(query, level, candidate, k, rng)

    size = max(1, min(MAX_BLOCK_ROWS, MAX_BLOCK_DISTANCES // max(X.shape)))
    firsts = range(0, len(queries), size)
    # Each block has a generator of its own, so the result does not depend on which thread gets there first.
    with one_blas_thread(), ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as threads:
        return np.vstack(list(threads.map(search, firsts, np.random.default_rng(seed).spawn(len(firsts)))))


class _Ranker:
    """Computes ‖x‖² − 2qᵀx in the narrowest type that is safe. Each form of X is made when first needed."""

    def __init__(self, X: Array) -> None:
        self.X = X

    def rank(self, queries: Array) -> tuple[Array, Array | None]:
        """The ranking, (queries, rows of X), and a bound on each query's rounding error if it is not exact."""
        slack = None
        if self.in_bytes and (small := _as_bytes(queries)) is not None:
            columns, norms = self.in_bytes
            ranking = np.multiply(_sparse(small) @ columns, -2, dtype=np.int16)
        elif self.in_float32 and _fits_float32(queries):
            X, norms = self.in_float32
            ranking = (-2 * queries.astype(np.float32)) @ X.T
        else:
            centre, X, norms = self.centred
            queries = queries - centre
            ranking = (-2 * queries) @ X.T
            slack = 8 * (X.shape[1] + 2) * np.finfo(float).eps * (norms.max() + _squared_lengths(queries))
        ranking += norms
        return ranking, slack

    @cached_property
    def in_bytes(self) -> tuple[Array, Array] | None:
        if (small := _as_bytes(self.X)) is None:
            return None
        return small.T.copy(), _squared_lengths(self.X).astype(np.int16)

    @cached_property
    def in_float32(self) -> tuple[Array, Array] | None:
        if not _fits_float32(self.X):
            return None
        return self.X.astype(np.float32), _squared_lengths(self.X).astype(np.float32)

    @cached_property
    def centred(self) -> tuple[Array, Array, Array]:
        """Centring keeps the rounding error small for data far from the origin."""
        centre = self.X.mean(axis=0)
        return centre, (X := self.X - centre), _squared_lengths(X)


def _as_bytes(M: Array) -> Array | None:
    """M as bytes, if like an e-mail's bits it is mostly zero, whole and not negative.

    No ‖row‖² may pass 255, so that any qᵀx fits in a byte too.
    """
    if _squared_lengths(M).max() > 255:
        return None
    small = M.astype(np.int8)
    is_sparse = np.count_nonzero(small) <= MAX_SPARSE_DENSITY * M.size
    return small.view(np.uint8) if is_sparse and small.min() >= 0 and (small == M).all() else None


def _sparse(M: Array) -> csr_array:
    """`csr_array(M)`, but faster."""
    cells = np.flatnonzero(M != 0).astype(np.int32)
    row_starts = np.searchsorted(cells, np.arange(0, M.size + 1, M.shape[1], dtype=np.int32)).astype(np.int32)
    return csr_array((M.take(cells), cells - cells // M.shape[1] * M.shape[1], row_starts), M.shape)


def _fits_float32(M: Array) -> bool:
    """Whether M is whole numbers so small that every partial sum stays below 2²⁴, where float32 is exact."""
    return bool(max(M.max(), -M.min()) < np.sqrt(2**24 / (3 * M.shape[1])) and (M.astype(np.int16) == M).all())


def _squared_lengths(M: Array) -> Array:
    return np.vecdot(M, M)


def _distances(A: Array, a_rows: Array, B: Array, b_rows: Array) -> Array:
    """‖a − b‖² for each pair of rows, a few pairs at a time."""
    size = max(1, 2**16 // A.shape[1])
    gaps = (A[a_rows[i : i + size]] - B[b_rows[i : i + size]] for i in range(0, len(a_rows), size))
    return np.concatenate([np.sum(gap**2, axis=1) for gap in gaps])


def _first_k(query: Array, level: Array, candidate: Array, k: int, rng: np.random.Generator) -> Array:
    """Each query's k candidates of lowest level, with ties in random order.

    Sorting integers is much faster than sorting by several keys, so each pair becomes one integer whose bits are,
    from the top: query, level, random bits (all that are left over, at least 13), candidate.
    """
    level = level - level.min()
    key = query * (level.max() + 1) + level
    low_bits, candidate_bits = 62 - int(key.max()).bit_length(), int(candidate.max()).bit_length()
    key <<= low_bits
    key |= rng.bit_generator.random_raw(len(key)).view(np.int64) & (2**low_bits - 2**candidate_bits)
    key |= candidate
    key.sort()
    starts = np.searchsorted(query, np.arange(query[-1] + 1))
    return key[starts[:, None] + np.arange(k)] & (2**candidate_bits - 1)
