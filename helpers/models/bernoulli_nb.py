"""A1's naive Bayes for binary features."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .base import ProbabilisticClassifier
from .checks import as_matrix, as_training_set


@dataclass(frozen=True, eq=False)
class BernoulliNB(ProbabilisticClassifier):
    """p(y=k) = α_k in `prior` (C,), and p(x_i=1 | y=k) = η_ki in `eta` (C, d)."""

    prior: Array
    eta: Array

    def scores(self, X: ArrayLike) -> Array:
        """log p(x, y=k) = log α_k + Σ_i [x_i log η_ki + (1 − x_i) log(1 − η_ki)]."""
        X = as_matrix(X, columns=self.eta.shape[1])
        _require_binary(X)
        return np.log(self.prior) + X @ np.log(self.eta).T + (1 - X) @ np.log1p(-self.eta).T


def bernoulli_nb_train(X: ArrayLike, y: ArrayLike) -> BernoulliNB:
    """Maximum likelihood after adding an all-off and an all-on case to each class."""
    X, classes, index = as_training_set(X, y)
    _require_binary(X)
    cases = np.bincount(index) + 2
    switched_on = np.array([X[index == k].sum(axis=0) for k in range(len(classes))]) + 1
    return BernoulliNB(classes, prior=cases / cases.sum(), eta=switched_on / cases[:, None])


def _require_binary(X: Array) -> None:
    if (other := (X != 0) & (X != 1)).any():
        row, column = np.argwhere(other)[0]
        raise ValueError(
            f"Bernoulli naive Bayes needs binary features (0 or 1), "
            f"but X holds {X[row, column]:g} at row {row}, column {column}."
        )
