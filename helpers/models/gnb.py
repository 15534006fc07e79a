"""Gaussian naive Bayes: HW2's spherical model and A1's maximum-likelihood one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from ..arrays import Array
from .base import ProbabilisticClassifier, class_means
from .checks import as_labels, as_matrix, as_training_set, require_non_negative, require_positive

VARIANCE_FLOOR = 1e-9


@dataclass(frozen=True, eq=False)
class SphericalGNB(ProbabilisticClassifier):
    """Class probabilities θ in `prior` (C,), `means` (C, d), and one σ for every class and feature."""

    prior: Array
    means: Array
    sigma: float

    def scores(self, X: ArrayLike) -> Array:
        """log θ_c − ‖x − μ_c‖² / (2σ²)."""
        distances = cdist(as_matrix(X, columns=self.means.shape[1]), self.means, "sqeuclidean")
        return np.log(self.prior) - distances / (2 * self.sigma**2)

    @property
    def weights(self) -> Array:
        """w_c = μ_c / σ², of the linear classifier with the same posterior."""
        return self.means.T / self.sigma**2

    @property
    def intercept(self) -> Array:
        """b_c = log θ_c − ‖μ_c‖² / (2σ²)."""
        return np.log(self.prior) - np.sum(self.means**2, axis=1) / (2 * self.sigma**2)


def gnb_train(X: ArrayLike, y: ArrayLike, alpha: float, sigma: float) -> SphericalGNB:
    """μ_c is the mean of class c, and θ_c = (n_c + α) / (n + αC)."""
    require_non_negative("alpha", alpha)
    require_positive("sigma", sigma)
    X, classes, index = as_training_set(X, y)
    prior = (np.bincount(index) + alpha) / (len(X) + alpha * len(classes))
    return SphericalGNB(classes, prior, class_means(X, index), float(sigma))


def gnb_grid_hits(
    X: ArrayLike, y: ArrayLike, queries: ArrayLike, truth: ArrayLike, pairs: Sequence[tuple[float, float]]
) -> Array:
    """`gnb_train(X, y, α, σ).predict(queries) == truth` for every (α, σ) at once: (len(pairs), len(queries)).

    The distances to the means are the same for all pairs. Class c beats k when the query's lead,
    ‖x − μ_k‖² − ‖x − μ_c‖², exceeds the handicap 2σ² log(θ_k / θ_c), which is the same for all queries.
    """
    for alpha, sigma in pairs:
        require_non_negative("alpha", alpha)
        require_positive("sigma", sigma)
    X, classes, index = as_training_set(X, y)
    distances = cdist(class_means(X, index), as_matrix(queries, "queries", X.shape[1]), "sqeuclidean")
    truth = as_labels(truth, distances.shape[1])
    alphas, sigmas = np.array(pairs, dtype=float).T
    offsets = 2 * sigmas**2 * np.log(np.bincount(index)[:, None] + alphas)
    hits = np.zeros((len(truth), len(pairs)), dtype=bool)
    for c, label in enumerate(classes):
        rows = np.flatnonzero(truth == label)
        lead, handicap = distances[:, rows] - distances[c, rows], offsets - offsets[c]
        wins = np.ones((len(rows), len(pairs)), dtype=bool)
        for k in range(len(classes)):
            beats = np.greater if k < c else np.greater_equal  # a tie goes to the earlier class
            wins &= beats(lead[k, :, None], handicap[k])
        hits[rows] = wins
    return hits.T


@dataclass(frozen=True, eq=False)
class DiagonalGNB(ProbabilisticClassifier):
    """Class probabilities α in `prior` (C,), with `means` and `variances` (C, d)."""

    prior: Array
    means: Array
    variances: Array

    def scores(self, X: ArrayLike) -> Array:
        """log α_k − ½ Σ_i [log 2πσ²_ki + (x_i − μ_ki)² / σ²_ki], over the features that tell classes apart."""
        X = as_matrix(X, columns=self.means.shape[1])
        # A feature with the same density in all classes cancels, and at the floor its size would drown the rest.
        differs = (np.ptp(self.means, axis=0) > 0) | (np.ptp(self.variances, axis=0) > 0)
        X, means, variances = X[:, differs], self.means[:, differs], self.variances[:, differs]
        distances = [(X - mean) ** 2 @ (1 / variance) for mean, variance in zip(means, variances, strict=True)]
        return np.log(self.prior) - (np.log(2 * np.pi * variances).sum(axis=1) + np.transpose(distances)) / 2


def gnb_mle_train(X: ArrayLike, y: ArrayLike, tied: bool = False) -> DiagonalGNB:
    """α_k = N_k / N, with each class's mean and variance (divisor N_k). `tied` pools variances over classes.

    No variance falls below `VARIANCE_FLOOR` times that feature's overall variance, or times 1 if it has none.
    """
    X, classes, index = as_training_set(X, y)
    shifted = X - X[0]  # makes a constant column exactly zero
    prior, means = np.bincount(index) / len(X), class_means(shifted, index)
    variances = class_means((shifted - means[index]) ** 2, index)
    if tied:
        variances = np.tile(prior @ variances, (len(classes), 1))
    overall = shifted.var(axis=0)
    floor = VARIANCE_FLOOR * np.where(overall > 0, overall, 1)
    return DiagonalGNB(classes, prior, means + X[0], np.maximum(variances, floor))
