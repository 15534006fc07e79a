"""HW2's two-dimensional data sets with four classes."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..models.base import linear_predict
from .split import Split

CLASSES = 4
FEWEST_POINTS = 10  # so that a tenth of them is at least one


def separable_data(points: int, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """X (2·points, 2), its labels y, and the W (2, 4) that gives them. The first half of the rows is for training.

    Each class has at least a tenth of each half, rounded down.
    """
    while True:
        W = rng.normal(size=(2, 4))
        X = rng.normal(size=(2 * points, 2))
        y = linear_predict(W, X)
        train_counts = np.bincount(y[:points], minlength=4)
        test_counts = np.bincount(y[points:], minlength=4)
        if min(train_counts) >= points // 10 and min(test_counts) >= points // 10:
            return X, y, W


def noisy_labels(y: Array, share: float, rng: np.random.Generator) -> Array:
    """A copy of y in which round(share·n) labels, chosen at random, have each moved to a random other class."""
    n_classes = y.max() + 1
    rows = rng.choice(len(y), size=round(share * len(y)), replace=False)
    shifts = rng.integers(1, n_classes, size=len(rows))  # never 0, so each label really changes
    noisy = y.copy()
    noisy[rows] = (y[rows] + shifts) % n_classes
    return noisy


def make_separable(seed: int = 0, points: int = 100) -> Split:
    """`points` standard normal points in each half, labelled by `true_weights(seed, points)`.

    Every class has at least a tenth of each half.
    """
    X, y, _ = _draw(seed, points)
    source = f"generated from seed {seed}"
    return Split(X[:points], y[:points], X[points:], y[points:], ("x1", "x2"), "Separable", source)


def make_nonseparable(seed: int = 0, points: int = 100) -> Split:
    """The points of `make_separable`, with a tenth of each half's labels moved to another class."""
    clean, rng = make_separable(seed, points), np.random.default_rng([seed, 1])
    y_train, y_test = _corrupt(clean.y_train, rng), _corrupt(clean.y_test, rng)
    return replace(clean, y_train=y_train, y_test=y_test, name="Non-separable")


def true_weights(seed: int = 0, points: int = 100) -> Array:
    """The (2, 4) matrix that labels `make_separable(seed, points)`."""
    return _draw(seed, points)[2]


def _draw(seed: int, points: int) -> tuple[Array, Array, Array]:
    if points < FEWEST_POINTS:
        raise ValueError(f"points must be at least {FEWEST_POINTS}, not {points}.")
    return separable_data(points, np.random.default_rng(seed))


def _corrupt(y: Array, rng: np.random.Generator) -> Array:
    while True:
        noisy = noisy_labels(y, len(y) // 10 / len(y), rng)
        if np.bincount(noisy, minlength=CLASSES).min() >= len(y) // 10:
            return noisy
