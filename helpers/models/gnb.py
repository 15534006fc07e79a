"""Gaussian naive Bayes: HW2's spherical model and A1's maximum-likelihood one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from ..arrays import Array
from .base import ProbabilisticClassifier
from .checks import as_queries, as_training_set, column_names, require_non_negative, require_positive

VARIANCE_FLOOR = 1e-9


def gnb_estimate(X: Array, y: Array, alpha: float) -> tuple[Array, Array]:
    """The prior θ_c = (n_c + α) / (n + αC), shape (C,), and the mean μ_c of each class's rows, shape (C, d)."""
    counts = np.bincount(y)
    prior = (counts + alpha) / (len(y) + alpha * len(counts))
    means = np.array([X[y == c].mean(axis=0) for c in range(len(counts))])
    return prior, means


def gnb_predict(prior: Array, means: Array, sigma: float, X: Array) -> Array:
    """argmax_c p(y=c | x) for each row x of X, as a class index. Ties go to the lowest.

    The model is p(y=c) = θ_c, in `prior` (C,), and x | y=c ~ N(μ_c, σ²I), with `means` (C, d).
    """
    squared_distances = cdist(X, means, "sqeuclidean")
    scores = np.log(prior) - squared_distances / (2 * sigma**2)
    return np.argmax(scores, axis=1)


@dataclass(frozen=True, eq=False)
class SphericalGNB(ProbabilisticClassifier):
    """Class probabilities θ in `prior` (C,), `means` (C, d), and one σ for every class and feature."""

    prior: Array
    means: Array
    sigma: float

    def scores(self, X: ArrayLike) -> Array:
        """log θ_c − ‖x − μ_c‖² / (2σ²)."""
        X = as_queries(X, self.means.shape[1], self.feature_names)
        return np.log(self.prior) - cdist(X, self.means, "sqeuclidean") / (2 * self.sigma**2)

    def predict(self, X: ArrayLike) -> Array:
        X = as_queries(X, self.means.shape[1], self.feature_names)
        return self.classes[gnb_predict(self.prior, self.means, self.sigma, X)]

    @property
    def weights(self) -> Array:
        """w_c = μ_c / σ², of the linear classifier with the same posterior."""
        return self.means.T / self.sigma**2

    @property
    def intercept(self) -> Array:
        """b_c = log θ_c − ‖μ_c‖² / (2σ²)."""
        return np.log(self.prior) - np.sum(self.means**2, axis=1) / (2 * self.sigma**2)


def gnb_train(X: ArrayLike, y: ArrayLike, alpha: float, sigma: float) -> SphericalGNB:
    """The model of `gnb_estimate` and `gnb_predict`, for labels of any kind."""
    require_non_negative("alpha", alpha)
    require_positive("sigma", sigma)
    rows, classes, index = as_training_set(X, y)
    prior, means = gnb_estimate(rows, index, alpha)
    return SphericalGNB(classes, prior, means, float(sigma), feature_names=column_names(X))


@dataclass(frozen=True, eq=False)
class DiagonalGNB(ProbabilisticClassifier):
    """Class probabilities α in `prior` (C,), with `means` and `variances` (C, d)."""

    prior: Array
    means: Array
    variances: Array

    def scores(self, X: ArrayLike) -> Array:
        """log α_k − ½ Σ_i [log 2πσ²_ki + (x_i − μ_ki)² / σ²_ki], over the features that tell classes apart."""
        X = as_queries(X, self.means.shape[1], self.feature_names)
        # A feature with the same density in all classes cancels, and at the floor its size would drown the rest.
        differs = (np.ptp(self.means, axis=0) > 0) | (np.ptp(self.variances, axis=0) > 0)
        X, means, variances = X[:, differs], self.means[:, differs], self.variances[:, differs]
        distances = [(X - mean) ** 2 @ (1 / variance) for mean, variance in zip(means, variances, strict=True)]
        return np.log(self.prior) - (np.log(2 * np.pi * variances).sum(axis=1) + np.transpose(distances)) / 2


def gnb_mle_train(X: ArrayLike, y: ArrayLike, tied: bool = False) -> DiagonalGNB:
    """α_k = N_k / N, with each class's mean and variance (divisor N_k). `tied` pools variances over classes.

    No variance falls below `VARIANCE_FLOOR` times that feature's overall variance, or times 1 if it has none.
    """
    rows, classes, index = as_training_set(X, y)
    shifted = rows - rows[0]  # makes a constant column exactly zero
    prior, means = gnb_estimate(shifted, index, alpha=0)
    variances = np.array([shifted[index == k].var(axis=0) for k in range(len(classes))])
    if tied:
        variances = np.tile(prior @ variances, (len(classes), 1))
    overall = shifted.var(axis=0)
    floor = VARIANCE_FLOOR * np.where(overall > 0, overall, 1)
    return DiagonalGNB(classes, prior, means + rows[0], np.maximum(variances, floor), feature_names=column_names(X))
