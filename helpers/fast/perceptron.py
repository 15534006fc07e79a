"""`perceptron_train` for many numbers of epochs at once: one run, in which only the mistakes cost time."""

import math
from collections import deque
from itertools import chain, pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..models.base import LinearClassifier, split_bias, with_ones
from ..models.checks import as_labels, as_queries, as_training_set, column_names, require_non_negative
from ..models.perceptron import perceptron_mistakes

MAX_BLOCK_SCORES = 2**16


def perceptron_model(X: ArrayLike, y: ArrayLike, epochs: float, *, intercept: bool, averaged: bool) -> LinearClassifier:
    """The model that `perceptron_train` gives."""
    require_non_negative("epochs", epochs)
    rows, classes, index = as_training_set(X, y)
    (W,) = _weights_after(with_ones(rows) if intercept else rows, index, np.ravel(epochs), averaged)
    return LinearClassifier(classes, *split_bias(W, intercept), feature_names=column_names(X))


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
    """`perceptron_train(X, y, e).predict(queries) == truth` for every e in `epochs`, from a single run."""
    epochs = np.asarray(epochs, dtype=float)
    for extreme in epochs.min(), epochs.max():
        require_non_negative("epochs", extreme)
    rows, classes, index = as_training_set(X, y)
    queries = as_queries(queries, rows.shape[1], column_names(X), "queries")
    if intercept:
        rows, queries = with_ones(rows), with_ones(queries)
    predicted = _predict_with_each(_weights_after(rows, index, epochs, averaged), queries)
    return classes[predicted] == as_labels(truth, len(queries))


def _weights_after(X: Array, index: Array, epochs: Array, averaged: bool) -> Array:
    """The weights after each of these numbers of epochs, shape (len(epochs), d, C)."""
    stops, order = np.unique(np.round(epochs * len(X)).astype(int), return_inverse=True)
    mistakes = chain(perceptron_mistakes(X, index, math.ceil(epochs.max())), [(stops[-1] + 1, np.empty(0))])
    waiting, weights = deque(stops.tolist()), []
    total = np.zeros((X.shape[1], index.max() + 1))  # the sum of the weights after each example before `first`
    for (first, W), (end, _) in pairwise(mistakes):  # W stands from example `first` until just before `end`
        while waiting and waiting[0] < end:
            stop = waiting.popleft()
            weights.append((total + (stop - first + 1) * W) / max(stop, 1) if averaged else W)
        if averaged:
            total += (end - first) * W
    return np.array(weights)[order]


def _predict_with_each(weights: Array, X: Array) -> Array:
    """Class indices, shape (len(weights), n). A matrix that repeats the one before it is not scored again."""
    is_new = np.r_[True, (weights[1:] != weights[:-1]).any(axis=(1, 2))]
    distinct, size = weights[is_new], max(1, MAX_BLOCK_SCORES // (len(X) * weights.shape[2]))
    predicted = [(X @ distinct[first : first + size]).argmax(axis=2) for first in range(0, len(distinct), size)]
    return np.vstack(predicted)[is_new.cumsum() - 1]
