"""`knn_classify` for many K, on a few rows for each query instead of all of them."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..models.checks import as_ks, as_queries, as_training_set, column_names
from ..models.knn import knn_classify
from .neighbours import nearest


def knn_classify_each(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike | None, ks: ArrayLike, rng: np.random.Generator
) -> Array:
    """The labels from `knn_classify`, shape (len(ks), queries). With no queries, each row is left out in turn.

    A query is shown only its nearest rows, as many as the largest K, since no others can vote.
    """
    rows, classes, index = as_training_set(X, y)
    leave_out = queries is None
    queries = rows if queries is None else as_queries(queries, rows.shape[1], column_names(X), "queries")
    ks = as_ks(ks, len(rows) - leave_out)
    shortlists = nearest(rows, queries, ks.max(), rng, skip_own_row=leave_out)
    predicted = np.tile(index[shortlists[:, 0]], (len(ks), 1))  # right wherever the whole shortlist agrees
    for q in np.flatnonzero(np.ptp(index[shortlists], axis=1)):
        near = rows[shortlists[q]], index[shortlists[q]]
        for position, k in enumerate(ks.tolist()):
            shown = near
            if len(classes) > 2 or k % 2 == 0:  # a vote can tie, and then the sizes of the whole classes count
                others = np.arange(len(rows)) != q if leave_out else slice(None)
                shown = rows[others], index[others]
            (predicted[position, q],) = knn_classify(*shown, queries[q : q + 1], k, rng)
    return classes[predicted]
