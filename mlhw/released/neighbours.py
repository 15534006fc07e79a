"""k-NN's neighbours by definition, its errors for one draw of the tie-breaks, and their exact mean."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from helpers.arrays import Array
from helpers.datasets.split import Split
from helpers.fast.shortlists import knn_classify_each
from helpers.models.checks import as_labels, as_matrix, as_training_set


def nearest_by_definition(X: Array, query: Array, k: int, rng: np.random.Generator) -> Array:
    """The k rows of X nearest to one query, in order, with ties in random order."""
    distances = np.sum((X - query) ** 2, axis=1)
    shuffled = rng.permutation(len(X))
    return shuffled[np.argsort(distances[shuffled], kind="stable")][:k]


def knn_votes(split: Split, ks: Iterable[int], seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The labels that `knn_classify` gives the training rows, each left out in turn, and the test rows.

    Each table has a column for each K, in rising order.
    """
    ks, rng = sorted(set(ks)), np.random.default_rng(seed)
    loo, test = (knn_classify_each(*split.train, queries, ks, rng) for queries in (None, split.X_test))
    return pd.DataFrame(loo.T, columns=pd.Index(ks, name="k")), pd.DataFrame(test.T, columns=pd.Index(ks, name="k"))


def knn_errors(split: Split, loo: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """The `loo` and `test` error of the tables from `knn_votes`, indexed by K."""
    return pd.DataFrame({"loo": loo.ne(split.y_train, axis=0).mean(), "test": test.ne(split.y_test, axis=0).mean()})


def sweep_knn(split: Split, ks: Iterable[int], seed: int = 0) -> pd.DataFrame:
    """Leave-one-out (`loo`) and `test` *error* for one draw of the tie-breaks, indexed by K."""
    return knn_errors(split, *knn_votes(split, ks, seed))


def expected_knn(split: Split, ks: Iterable[int]) -> pd.DataFrame:
    """The exact mean of `sweep_knn` over all draws, with its standard deviation in `loo_sd` and `test_sd`."""
    ks = sorted(set(ks))
    table = pd.DataFrame(index=pd.Index(ks, name="k"))
    for part, test in {"loo": None, "test": split.test}.items():
        chances = knn_error_chances(*split.train, ks, test)
        table[part] = chances.mean(axis=1)
        table[f"{part}_sd"] = np.sqrt(np.sum(chances * (1 - chances), axis=1)) / chances.shape[1]
    return table


def knn_error_chances(
    X: ArrayLike, y: ArrayLike, ks: ArrayLike, test: tuple[ArrayLike, ArrayLike] | None = None
) -> Array:
    """The chance, over the random tie-breaks, that k-NN errs on each query: (len(ks), number of queries).

    The queries are `test`, or else each training row in turn, left out. It needs two classes and odd K.
    Rows nearer than the K-th always vote. The other seats are drawn without replacement from the rows at
    exactly that distance, so the number of wrong votes among them is hypergeometric.
    """
    from scipy.stats import hypergeom  # slow to import

    X, classes, index = as_training_set(X, y)
    ks = np.ravel(ks)[:, None]
    if len(classes) != 2 or (ks % 2 != 1).any() or not 0 < ks.min() <= ks.max() <= len(X) - (test is None):
        raise ValueError("The exact error needs two classes, and odd K no larger than the number of neighbours.")
    queries = X if test is None else as_matrix(test[0], "The test set", X.shape[1])
    truth = as_labels(y if test is None else test[1], len(queries))
    labels, counts = classes[index], []
    for row, (query, label) in enumerate(zip(queries, truth, strict=True)):
        distances = cdist([query], X, "sqeuclidean")[0]
        if test is None:
            distances[row] = np.inf
        everyone, wrong = np.sort(distances), np.sort(distances[labels != label])
        kth = everyone[ks[:, 0] - 1]
        counts.append([group.searchsorted(kth, side) for group in (everyone, wrong) for side in ("left", "right")])
    nearer, within, wrong_nearer, wrong_within = np.transpose(counts, (1, 2, 0))
    draws = np.stack([ks // 2 - wrong_nearer, within - nearer, wrong_within - wrong_nearer, ks - nearer])
    distinct, position = np.unique(draws.reshape(4, -1), axis=1, return_inverse=True)  # hypergeom is slow
    return hypergeom.sf(*distinct)[position].reshape(nearer.shape)
