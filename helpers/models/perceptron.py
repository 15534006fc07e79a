"""HW2's multiclass perceptron."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .base import LinearClassifier, linear_predict, split_bias, with_ones
from .checks import as_training_set, column_names, require_non_negative

Update = Callable[[Array, Array, int], Array]


def perceptron_update(W: Array, x: Array, label: int) -> Array:
    """The weights after one example x, whose true class is `label`. W is (d, C), with w_c in column c.

    The guess is ŷ = argmax_c w_cᵀx, with ties going to the lowest index. If it is wrong, w_label gains x and w_ŷ
    loses it.
    """
    guess = x.dot(W).argmax()
    W = W.copy()
    if guess != label:
        W[:, label] += x
        W[:, guess] -= x
    return W


def perceptron_run(X: Array, y: Array, update: Update = perceptron_update) -> Iterator[Array]:
    """The weights after each example, from W = 0, sweeping the rows in order until none is labelled wrongly."""
    W = np.zeros((X.shape[1], y.max() + 1))
    while np.any(linear_predict(W, X) != y):
        for x, label in zip(X, y.tolist(), strict=True):
            W = update(W, x, label)
            yield W


def perceptron_mistakes(X: Array, y: Array, epochs: int) -> Iterator[tuple[int, Array]]:
    """(examples seen, weights) at the start, and after every example that changed the weights."""
    before = np.zeros((X.shape[1], y.max() + 1))
    yield 0, before
    for seen, W in enumerate(islice(perceptron_run(X, y), epochs * len(X)), start=1):
        if W.tobytes() != before.tobytes():
            yield seen, W
        before = W


def perceptron_train(
    X: ArrayLike,
    y: ArrayLike,
    epochs: float = 10,
    *,
    intercept: bool = False,
    averaged: bool = False,
    update: Update = perceptron_update,
) -> LinearClassifier:
    """The model after `epochs` sweeps of the rows. A fraction stops part-way through.

    With `averaged`, the model has the mean of the weights after each example.
    """
    require_non_negative("epochs", epochs)
    return perceptron_path(X, y, np.ravel(epochs).tolist(), intercept=intercept, averaged=averaged, update=update)[0]


def perceptron_path(
    X: ArrayLike,
    y: ArrayLike,
    epochs: Sequence[float],
    *,
    intercept: bool = False,
    averaged: bool = False,
    update: Update = perceptron_update,
) -> list[LinearClassifier]:
    """One model for each number of epochs, in the order given, from a single run."""
    for count in epochs:
        require_non_negative("epochs", count)
    rows, classes, index = as_training_set(X, y)
    if intercept:
        rows = with_ones(rows)
    stops = [round(count * len(rows)) for count in epochs]
    run, models = perceptron_run(rows, index, update), {}
    W, total = np.zeros((2, rows.shape[1], len(classes)))
    seen = 0
    for stop in sorted(set(stops)):
        for W in islice(run, stop - seen):
            seen += 1
            if averaged:
                total += W
        # If the run ended early, its last W stands for all the examples that were left.
        weights = (total + (stop - seen) * W) / max(stop, 1) if averaged else W
        models[stop] = LinearClassifier(classes, *split_bias(weights, intercept), feature_names=column_names(X))
    return [models[stop] for stop in stops]
