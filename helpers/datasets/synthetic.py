"""HW2's two-dimensional data sets with four classes."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..models.base import linear_predict
from .split import Split

POINTS = 100  # in each half
CLASSES = 4
MIN_PER_CLASS = 10
CHANGED_LABELS = 10  # in each half


def make_separable(seed: int = 0) -> Split:
    """Standard normal points, labelled by the weight matrix `true_weights(seed)`."""
    _, X, y = _draw(np.random.default_rng(seed))
    source = f"generated from seed {seed}"
    return Split(X[:POINTS], y[:POINTS], X[POINTS:], y[POINTS:], ("x1", "x2"), "Separable", source)


def make_nonseparable(seed: int = 0) -> Split:
    """The points of `make_separable(seed)`, with a tenth of each half's labels moved to another class."""
    clean, rng = make_separable(seed), np.random.default_rng([seed, 1])
    y_train, y_test = _corrupt(clean.y_train, rng), _corrupt(clean.y_test, rng)
    return replace(clean, y_train=y_train, y_test=y_test, name="Non-separable")


def true_weights(seed: int = 0) -> Array:
    """The (2, 4) matrix that labels `make_separable(seed)`."""
    return _draw(np.random.default_rng(seed))[0]


def _draw(rng: np.random.Generator) -> tuple[Array, Array, Array]:
    while True:
        W = rng.normal(size=(2, CLASSES))
        X = rng.normal(size=(2 * POINTS, 2))
        y = linear_predict(W, X)
        if _has_every_class(y[:POINTS]) and _has_every_class(y[POINTS:]):
            return W, X, y


def _corrupt(y: Array, rng: np.random.Generator) -> Array:
    while True:
        noisy = y.copy()
        rows = rng.choice(len(y), size=CHANGED_LABELS, replace=False)
        noisy[rows] = (y[rows] + rng.integers(1, CLASSES, size=len(rows))) % CLASSES
        if _has_every_class(noisy):
            return noisy


def _has_every_class(y: Array) -> bool:
    return bool(np.bincount(y, minlength=CLASSES).min() >= MIN_PER_CLASS)
