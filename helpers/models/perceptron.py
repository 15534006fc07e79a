"""HW2's multiclass perceptron."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .base import LinearClassifier, linear_predict, split_bias, with_ones
from .checks import Array, as_class_indices, as_labels, as_matrix, as_training_set, require_non_negative

MAX_BLOCK_SCORES = 2**16


def perceptron_update(W: ArrayLike, x: ArrayLike, label: int) -> Array:
    """The weights after one example: w_label gains x and the predicted class's vector loses it."""
    W, row = as_matrix(W, "W").copy(), as_matrix(np.reshape(x, (1, -1)), "x")
    (truth,) = as_class_indices(np.ravel(label), 1, W.shape[1])
    (guess,) = linear_predict(W, row)
    if guess != truth:
        W[:, truth] += row[0]
        W[:, guess] -= row[0]
    return W


def perceptron_mistakes(X: Array, index: Array, epochs: int) -> Iterator[tuple[int, Array]]:
    """(examples seen, new weights) at the start and after every mistake, since nothing else changes them.

    This is `perceptron_update` in a loop, without checking the input again at each step.
    """
    rows = np.zeros((index.max() + 1, X.shape[1]))
    examples = list(zip(X, index.tolist(), strict=True))
    yield 0, rows.T
    for epoch in range(epochs):
        before = rows
        for seen, (x, truth) in enumerate(examples, start=epoch * len(X) + 1):
            guess = rows.dot(x).argmax()
            if guess != truth:
                rows = rows.copy()
                rows[truth] += x
                rows[guess] -= x
                yield seen, rows.T
        if rows is before:  # after a clean pass, every later pass is the same
            return


def perceptron_weights(X: Array, index: Array, seen: Sequence[int], averaged: bool = False) -> Array:
    """The weights after each number of examples in `seen`, shape (len(seen), d, C).

    With `averaged`, the mean of the weights after examples 1, 2, ..., seen.
    """
    mistakes = perceptron_mistakes(X, index, epochs=math.ceil(max(seen) / len(X)))
    since, W = next(mistakes)
    total = np.zeros_like(W)  # the sum of the weights before example number `since`
    upcoming = next(mistakes, None)
    weights = {}
    for stop in sorted(seen):
        while upcoming and upcoming[0] <= stop:
            if averaged:
                total += (upcoming[0] - since) * W
            (since, W), upcoming = upcoming, next(mistakes, None)
        weights[stop] = (total + (stop - since + 1) * W) / max(stop, 1) if averaged else W
    return np.array([weights[stop] for stop in seen])


def perceptron_train(
    X: ArrayLike, y: ArrayLike, epochs: float = 10, *, intercept: bool = False, averaged: bool = False
) -> LinearClassifier:
    """Start from W = 0 and sweep the rows in order, `epochs` times. A fraction stops part-way through."""
    require_non_negative("epochs", epochs)
    X, classes, index = as_training_set(X, y)
    (W,) = perceptron_weights(with_ones(X) if intercept else X, index, [round(epochs * len(X))], averaged)
    return LinearClassifier(classes, *split_bias(W, intercept))


def perceptron_hits(
    X: ArrayLike,
    y: ArrayLike,
    queries: ArrayLike,
    truth: ArrayLike,
    epochs: Sequence[float],
    *,
    intercept: bool = False,
    averaged: bool = False,
) -> Array:
    """`perceptron_train(X, y, e).predict(queries) == truth` for every e in `epochs`, from a single run.

    Only weights that differ from the ones before are scored, many to a matrix product.
    """
    require_non_negative("epochs", min(epochs))
    X, classes, index = as_training_set(X, y)
    queries = as_matrix(queries, "queries", X.shape[1])
    truth = as_labels(truth, len(queries))
    if intercept:
        X, queries = with_ones(X), with_ones(queries)
    weights = perceptron_weights(X, index, [round(e * len(X)) for e in epochs], averaged)
    changed = np.r_[True, (weights[1:] != weights[:-1]).any(axis=(1, 2))]
    distinct, size = weights[changed], max(1, MAX_BLOCK_SCORES // (len(queries) * len(classes)))
    blocks = (queries @ distinct[first : first + size] for first in range(0, len(distinct), size))
    hits = np.vstack([classes[scores.argmax(axis=2)] == truth for scores in blocks])
    return hits[np.cumsum(changed) - 1]
