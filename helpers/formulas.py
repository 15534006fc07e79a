"""The results of the written problems, as code. The Bayes errors and thresholds are in `theory`."""

import numpy as np

from .arrays import Array


def perceptron_loss(w: Array, x: Array, y: int) -> float:
    """The loss J whose gradient step is the binary perceptron's update on the example x, with y = ±1."""
    return float(max(0, -y * (w @ x)))


def perceptron_objective(w: Array, X: Array, y: Array) -> float:
    """The sum of `perceptron_loss` over the rows of X, with each y = ±1."""
    return float(np.sum(np.maximum(0, -y * (X @ w))))


def perceptron_minimiser(X: Array, y: Array) -> Array:
    """A w that minimises `perceptron_objective`, also where no w separates the data."""
    return np.zeros(X.shape[1])


def bayes_rule_uniform(x: float, l0: float, u0: float, l1: float, u1: float) -> int:
    """The Bayes rule's class for x, where two equally likely classes are uniform on [l0, u0] and on [l1, u1].

    Ties go to class 0.
    """
    density0 = 1 / (u0 - l0) if l0 <= x <= u0 else 0
    density1 = 1 / (u1 - l1) if l1 <= x <= u1 else 0
    return 1 if density1 > density0 else 0


def chance_of_no_error(error: float, N: int) -> float:
    """The chance that a fixed rule with this error rate gets all of N independent cases right."""
    return (1 - error) ** N


def gnb_log_likelihood(prior: Array, means: Array, variances: Array, X: Array, y: Array) -> float:
    """ℓ = Σ_n log p(y_n, x_n) under Gaussian naive Bayes. `prior` is (C,); `means` and `variances` are (C, d)."""
    mu, variance = means[y], variances[y]  # for each case, those of its own class
    log_densities = -np.log(2 * np.pi * variance) / 2 - (X - mu) ** 2 / (2 * variance)
    return float(np.sum(np.log(prior[y])) + np.sum(log_densities))


def gnb_derivatives(means: Array, variances: Array, X: Array, y: Array) -> tuple[Array, Array]:
    """∂ℓ/∂μ and ∂ℓ/∂ log σ² of `gnb_log_likelihood`, each (C, d)."""
    by_mean, by_log_variance = np.zeros(means.shape), np.zeros(means.shape)
    for k in range(len(means)):
        gaps = X[y == k] - means[k]
        by_mean[k] = np.sum(gaps, axis=0) / variances[k]
        by_log_variance[k] = -len(gaps) / 2 + np.sum(gaps**2, axis=0) / (2 * variances[k])
    return by_mean, by_log_variance


def gnb_mle(X: Array, y: Array) -> tuple[Array, Array, Array]:
    """The `prior` (C,), `means` (C, d) and `variances` (C, d) that maximise `gnb_log_likelihood`."""
    classes = range(y.max() + 1)
    prior = np.bincount(y) / len(y)
    means = np.array([X[y == k].mean(axis=0) for k in classes])
    variances = np.array([((X[y == k] - means[k]) ** 2).mean(axis=0) for k in classes])
    return prior, means, variances
