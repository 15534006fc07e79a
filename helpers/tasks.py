"""The eleven programming tasks, as `helpers` exports them: each checks its input, then calls the textbook code.

Training calls the textbook code directly, having checked the data once.
"""

from functools import partial, wraps

import numpy as np
from numpy.typing import ArrayLike

from . import theory
from .arrays import Array
from .models import base, bernoulli_nb, gnb, knn, logreg, logreg_l1, perceptron
from .models.checks import (
    as_bits,
    as_class_indices,
    as_indexed_set,
    as_ks,
    as_matrix,
    as_prior,
    as_queries,
    column_names,
    require_non_negative,
    require_number,
    require_positive,
)

guards = partial(wraps, assigned=["__doc__"])  # so that `help` and `inspect.getsource` show the textbook code


@guards(base.linear_predict)
def linear_predict(W: ArrayLike, X: ArrayLike) -> Array:
    W = as_matrix(W, "W")
    return base.linear_predict(W, as_matrix(X, columns=len(W)))


@guards(perceptron.perceptron_update)
def perceptron_update(W: ArrayLike, x: ArrayLike, label: int) -> Array:
    W = as_matrix(W, "W")
    (x,), (label,) = as_matrix(np.reshape(x, (1, -1)), "x", len(W)), as_class_indices(np.ravel(label), 1, W.shape[1])
    return perceptron.perceptron_update(W, x, label)


@guards(logreg.logreg_nll)
def logreg_nll(W: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float) -> tuple[float, Array]:
    require_non_negative("lam", lam)
    W = as_matrix(W, "W")
    X = as_matrix(X, columns=len(W))
    return logreg.logreg_nll(W, X, as_class_indices(y, len(X), W.shape[1]), lam)


@guards(gnb.gnb_estimate)
def gnb_estimate(X: ArrayLike, y: ArrayLike, alpha: float) -> tuple[Array, Array]:
    require_non_negative("alpha", alpha)
    return gnb.gnb_estimate(*as_indexed_set(X, y), alpha)


@guards(gnb.gnb_predict)
def gnb_predict(prior: ArrayLike, means: ArrayLike, sigma: float, X: ArrayLike) -> Array:
    require_positive("sigma", sigma)
    means = as_matrix(means, "means")
    return gnb.gnb_predict(as_prior(prior, len(means)), means, sigma, as_matrix(X, columns=means.shape[1]))


@guards(knn.knn_classify)
def knn_classify(X: ArrayLike, y: ArrayLike, queries: ArrayLike, k: int, rng: np.random.Generator) -> Array:
    rows, index = as_indexed_set(X, y)
    require_number("k", k)
    queries = as_queries(queries, rows.shape[1], column_names(X), "queries")
    return knn.knn_classify(rows, index, queries, as_ks(k, len(rows)).item(), rng)


@guards(bernoulli_nb.bernoulli_estimate)
def bernoulli_estimate(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X, y = as_indexed_set(X, y)
    return bernoulli_nb.bernoulli_estimate(as_bits(X), y)


@guards(bernoulli_nb.bernoulli_log_posterior)
def bernoulli_log_posterior(prior: ArrayLike, eta: ArrayLike, X: ArrayLike) -> Array:
    eta = as_matrix(eta, "eta")
    if not 0 < eta.min() <= eta.max() < 1:
        raise ValueError("Each entry of eta must lie strictly between 0 and 1.")
    X = as_bits(as_matrix(X, columns=eta.shape[1]))
    return bernoulli_nb.bernoulli_log_posterior(as_prior(prior, len(eta)), eta, X)


@guards(logreg_l1.l1_log_likelihood)
def l1_log_likelihood(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lam: float) -> tuple[float, Array]:
    require_non_negative("lam", lam)
    theta = as_matrix(theta, "theta")
    X = as_matrix(X, columns=len(theta) - 1)
    return logreg_l1.l1_log_likelihood(theta, X, as_class_indices(y, len(X), theta.shape[1]), lam)


@guards(theory.bayes_error_uniform)
def bayes_error_uniform(l0: float, u0: float, l1: float, u1: float) -> float:
    require_positive("The width u0 - l0", u0 - l0)
    require_positive("The width u1 - l1", u1 - l1)
    return theory.bayes_error_uniform(l0, u0, l1, u1)


@guards(theory.bayes_error_gaussian)
def bayes_error_gaussian(mu0: float, sigma0: float, mu1: float, sigma1: float) -> float:
    theory.require_gaussians(mu0, sigma0, mu1, sigma1)
    return theory.bayes_error_gaussian(mu0, sigma0, mu1, sigma1)
