"""HW2's multiclass perceptron."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .base import LinearClassifier, linear_predict, split_bias, with_ones
from .checks import as_class_indices, as_labels, as_matrix, as_training_set, require_non_negative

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


def perceptron_train(
    X: ArrayLike, y: ArrayLike, epochs: float = 10, *, intercept: bool = False, averaged: bool = False
) -> LinearClassifier:
    """Start from W = 0 and sweep the rows in order, `epochs` times. A fraction stops part-way through.

    With `averaged`, the model has the mean of the weights after each example.
    """
    X, classes, index = as_training_set(X, y)
    (W,), _ = _weights_after(with_ones(X) if intercept else X, index, [epochs], averaged)
    return LinearClassifier(classes, *split_bias(W, intercept))


def perceptron_hits(
    X: ArrayLike,
    y: ArrayLike,
    queries: ArrayLike,
    truth: ArrayLike,
    epochs: ArrayLike,
    *,
    intercept: bool = False,
    averaged: bool = False,
) -> Array:
    """`perceptron_train(X, y, e).predict(queries) == truth` for every e in `epochs`, from a single run.

    Only distinct weights are scored, many to a matrix product.
    """
    X, classes, index = as_training_set(X, y)
    queries = as_matrix(queries, "queries", X.shape[1])
    is_label = classes[:, None] == as_labels(truth, len(queries))
    if intercept:
        X, queries = with_ones(X), with_ones(queries)
    weights, position = _weights_after(X, index, epochs, averaged)
    size, hits = max(1, MAX_BLOCK_SCORES // is_label.size), []
    for first in range(0, len(weights), size):
        scores = np.transpose(weights[first : first + size], (2, 0, 1)) @ queries.T  # class, model, query
        is_best = scores == scores.max(axis=0)
        hit = is_best[-1] & is_label[-1]
        for c in reversed(range(len(classes) - 1)):  # going backwards, so that the first of tied classes decides
            hit = (is_best[c] & is_label[c]) | (~is_best[c] & hit)
        hits.append(hit)
    return np.vstack(hits)[position]


def _weights_after(X: Array, index: Array, epochs: ArrayLike, averaged: bool) -> tuple[list[Array], Array]:
    """The distinct weights after these numbers of epochs, and where each one's are in that list."""
    epochs = np.asarray(epochs, dtype=float)
    for extreme in epochs.min(), epochs.max():
        require_non_negative("epochs", extreme)
    stops, order = np.unique(np.round(epochs * len(X)).astype(int), return_inverse=True)
    mistakes = perceptron_mistakes(X, index, math.ceil(epochs.max()))
    since, W = next(mistakes)
    total = np.zeros_like(W)  # the sum of the weights before example number `since`
    upcoming = next(mistakes, None)
    weights: list[Array] = []
    position = []
    for stop in stops.tolist():
        while upcoming and upcoming[0] <= stop:
            if averaged:
                total += (upcoming[0] - since) * W
            (since, W), upcoming = upcoming, next(mistakes, None)
        if averaged:
            weights.append((total + (stop - since + 1) * W) / max(stop, 1))
        elif not weights or weights[-1] is not W:
            weights.append(W)
        position.append(len(weights) - 1)
    return weights, np.array(position)[order]
