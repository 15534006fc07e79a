"""What the models share: each supplies one score per class, and the rest follows from it."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax

from ..arrays import Array
from .checks import Names, as_queries


def linear_predict(W: Array, X: Array) -> Array:
    """argmax_c w_cᵀx for each row x of X, as a class index. W is (d, C), with w_c in column c.

    Ties go to the lowest index.
    """
    scores = X @ W
    return np.argmax(scores, axis=1)


@dataclass(frozen=True, eq=False)
class Classifier:
    """An immutable trained model. Columns of every per-class result follow `classes`.

    `feature_names` are the columns of the DataFrame that it was trained on, if it was.
    """

    classes: Array
    feature_names: Names = field(default=None, kw_only=True)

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
        return as_queries(X, len(self.weights), self.feature_names) @ self.weights + self.intercept

    def predict(self, X: ArrayLike) -> Array:
        X = as_queries(X, len(self.weights), self.feature_names)
        if self.intercept.any():
            return self.classes[linear_predict(np.vstack([self.intercept, self.weights]), with_ones(X))]
        return self.classes[linear_predict(self.weights, X)]


def with_ones(X: Array) -> Array:
    """X after a leading column of ones, whose weights act as a bias."""
    return np.column_stack([np.ones(len(X)), X])


def split_bias(W: Array, has_bias: bool) -> tuple[Array, Array]:
    """The weights and the intercept, from a matrix that was trained on `with_ones(X)` or on plain X."""
    return (W[1:], W[0]) if has_bias else (W, np.zeros(W.shape[1]))
