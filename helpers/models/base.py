"""What the models share: each supplies one score per class, and the rest follows from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax

from ..arrays import Array
from .checks import as_matrix


@dataclass(frozen=True, eq=False)
class Classifier:
    """An immutable trained model. Columns of every per-class result follow `classes`."""

    classes: Array

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                frozen = value.copy()
                frozen.flags.writeable = False
                object.__setattr__(self, name, frozen)

    def scores(self, X: ArrayLike) -> Array:
        """Shape (n, C); higher is better."""
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Array:
        """The best-scoring class of each row. Ties go to the first in `classes`."""
        return self.classes[self.scores(X).argmax(axis=1)]


class ProbabilisticClassifier(Classifier):
    """A model whose scores are log p(y=c | x), up to a term that does not depend on c."""

    def predict_log_proba(self, X: ArrayLike) -> Array:
        """log p(y=c | x), shape (n, C)."""
        return log_softmax(self.scores(X), axis=1)


@dataclass(frozen=True, eq=False)
class LinearClassifier(Classifier):
    """Scores Wᵀx + b, with `weights` (d, C) and `intercept` (C,)."""

    weights: Array
    intercept: Array

    def scores(self, X: ArrayLike) -> Array:
        return as_matrix(X, columns=len(self.weights)) @ self.weights + self.intercept


def linear_predict(W: ArrayLike, X: ArrayLike) -> Array:
    """argmax_c w_cᵀx for each row, as a class index. Ties go to the lowest index."""
    weights = as_matrix(W, "W")
    return (as_matrix(X, columns=len(weights)) @ weights).argmax(axis=1)


def with_ones(X: Array) -> Array:
    """X after a leading column of ones, whose weights act as a bias."""
    return np.column_stack([np.ones(len(X)), X])


def split_bias(W: Array, has_bias: bool) -> tuple[Array, Array]:
    """The weights and the intercept, from a matrix that was trained on `with_ones(X)` or on plain X."""
    return (W[1:], W[0]) if has_bias else (W, np.zeros(W.shape[1]))


def class_means(X: Array, index: Array) -> Array:
    """The mean row of each class, shape (C, d)."""
    return np.array([X[index == c].mean(axis=0) for c in range(index.max() + 1)])
