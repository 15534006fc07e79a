"""HW2's multiclass perceptron."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..fast.linear import predict_with_each
from .base import LinearClassifier, split_bias, with_ones
from .checks import as_labels, as_queries, as_training_set, column_names, require_non_negative


def perceptron_update(W: Array, x: Array, label: int) -> Array:
    """The weights after one example x, whose true class is `label`. W is (d, C), with w_c in column c.

    The guess is ŷ = argmax_c w_cᵀx, with ties going to the lowest index. If it is wrong, w_label gains x and w_ŷ
    loses it.
    """
    guess = (x @ W).argmax()
    W = W.copy()
    if guess != label:
        W[:, label] += x
        W[:, guess] -= x
    return W


def perceptron_mistakes(X: Array, index: Array, epochs: int) -> Iterator[tuple[int, Array]]:
    """(examples seen, new weights) at the start and after every mistake, since nothing else changes them."""
    W = np.zeros((X.shape[1], index.max() + 1))
    examples = list(zip(X, index.tolist(), strict=True))
    yield 0, W
    for epoch in range(epochs):
        clean_pass = True
        for seen, (x, label) in enumerate(examples, start=epoch * len(X) + 1):
            if x.dot(W).argmax() != label:
                W, clean_pass = perceptron_update(W, x, label), False
                yield seen, W
        if clean_pass:  # so every later pass would be the same
            return


def perceptron_train(
    X: ArrayLike, y: ArrayLike, epochs: float = 10, *, intercept: bool = False, averaged: bool = False
) -> LinearClassifier:
    """Start from W = 0 and sweep the rows in order, `epochs` times. A fraction stops part-way through.

    With `averaged`, the model has the mean of the weights after each example.
    """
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
    predicted = predict_with_each(_weights_after(rows, index, epochs, averaged), queries)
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
