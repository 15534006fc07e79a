"""A1's naive Bayes for binary features."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp

from ..arrays import Array
from .base import ProbabilisticClassifier
from .checks import as_bits, as_queries, as_training_set, column_names


def bernoulli_estimate(X: Array, y: Array) -> tuple[Array, Array]:
    """The prior α_k = p(y=k), shape (C,), and η_ki = p(x_i=1 | y=k), shape (C, d).

    They are the maximum-likelihood estimates once each class has two extra cases: one with every feature off,
    and one with every feature on. The extra cases count towards the prior too.
    """
    cases = np.bincount(y) + 2
    switched_on = np.array([X[y == k].sum(axis=0) for k in range(len(cases))]) + 1
    prior = cases / cases.sum()
    eta = switched_on / cases[:, None]
    return prior, eta


def bernoulli_log_posterior(prior: Array, eta: Array, X: Array) -> Array:
    """log p(y=k | x) for each row x of X and each class k, shape (n, C).

    The model is p(y=k) = α_k, in `prior` (C,), and p(x | y=k) = Π_i η_ki^x_i (1 − η_ki)^(1 − x_i), with `eta` (C, d).
    """
    log_joint = np.log(prior) + X @ np.log(eta).T + (1 - X) @ np.log(1 - eta).T
    return log_joint - logsumexp(log_joint, axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class BernoulliNB(ProbabilisticClassifier):
    """p(y=k) = α_k in `prior` (C,), and p(x_i=1 | y=k) = η_ki in `eta` (C, d)."""

    prior: Array
    eta: Array

    def scores(self, X: ArrayLike) -> Array:
        X = as_bits(as_queries(X, self.eta.shape[1], self.feature_names))
        return bernoulli_log_posterior(self.prior, self.eta, X)


def bernoulli_nb_train(X: ArrayLike, y: ArrayLike) -> BernoulliNB:
    """The model of `bernoulli_estimate`, for labels of any kind."""
    rows, classes, index = as_training_set(X, y)
    prior, eta = bernoulli_estimate(as_bits(rows), index)
    return BernoulliNB(classes, prior, eta, feature_names=column_names(X))
