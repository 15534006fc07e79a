"""HW2's multiclass perceptron."""

from collections.abc import Callable, Iterator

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


def perceptron_train(
    X: ArrayLike,
    y: ArrayLike,
    epochs: float = 10,
    *,
    intercept: bool = False,
    averaged: bool = False,
    update: Update = perceptron_update,
) -> LinearClassifier:
    """Start from W = 0 and sweep the rows in order, `epochs` times. A fraction stops part-way through.

    With `averaged`, the model has the mean of the weights after each example.
    """
    require_non_negative("epochs", epochs)
    rows, classes, index = as_training_set(X, y)
    if intercept:
        rows = with_ones(rows)
    W = np.zeros((rows.shape[1], len(classes)))
    total, steps = np.zeros(W.shape), round(np.asarray(epochs).item() * len(rows))
    examples = list(zip(rows, index.tolist(), strict=True))
    for seen in range(0, steps, len(rows)):  # once for each epoch, of which the last may be cut short
        for x, label in examples[: steps - seen]:
            W = update(W, x, label)
            if averaged:
                total += W
        if not averaged and np.all(linear_predict(W, rows) == index):
            break  # with no mistake left to make, W would never change again
    if averaged:
        W = total / max(steps, 1)
    return LinearClassifier(classes, *split_bias(W, intercept), feature_names=column_names(X))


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
