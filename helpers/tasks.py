"""The tasks, as `helpers` exports them: each checks its input, then calls the textbook code.

Training calls the textbook code directly, having checked the data once.
"""

from collections.abc import Callable
from functools import partial, wraps

import numpy as np
from numpy.typing import ArrayLike

from . import formulas, loops, theory
from .arrays import Array
from .datasets import synthetic
from .models import base, bernoulli_nb, gnb, knn, logreg, logreg_l1, perceptron
from .models.checks import (
    as_bits,
    as_class_indices,
    as_indexed_set,
    as_ks,
    as_matrix,
    as_penalties,
    as_prior,
    as_queries,
    as_signs,
    as_vector,
    column_names,
    require_count,
    require_non_negative,
    require_number,
    require_positive,
    require_share,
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
    _require_uniforms(l0, u0, l1, u1)
    return theory.bayes_error_uniform(l0, u0, l1, u1)


@guards(theory.bayes_error_gaussian)
def bayes_error_gaussian(mu0: float, sigma0: float, mu1: float, sigma1: float) -> float:
    theory.require_gaussians(mu0, sigma0, mu1, sigma1)
    return theory.bayes_error_gaussian(mu0, sigma0, mu1, sigma1)


@guards(synthetic.separable_data)
def separable_data(points: int, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    require_count("points", points, least=synthetic.FEWEST_POINTS)
    return synthetic.separable_data(points, rng)


@guards(synthetic.noisy_labels)
def noisy_labels(y: ArrayLike, share: float, rng: np.random.Generator) -> Array:
    require_share("share", share)
    labels = as_vector(y, "y")
    if labels.max() < 1:
        raise ValueError("y holds no class above 0, so a label has no other class to move to.")
    return synthetic.noisy_labels(as_class_indices(labels, len(labels), int(labels.max()) + 1), share, rng)


@guards(loops.perceptron_curves)
def perceptron_curves(
    X: ArrayLike, y: ArrayLike, X_test: ArrayLike, y_test: ArrayLike, epochs: int, every: int
) -> tuple[Array, Array]:
    require_count("epochs", epochs)
    require_count("every", every, least=1)
    return loops.perceptron_curves(*_as_split(X, y, X_test, y_test), epochs, every)


@guards(loops.logreg_accuracies)
def logreg_accuracies(
    X: ArrayLike, y: ArrayLike, X_test: ArrayLike, y_test: ArrayLike, lams: ArrayLike
) -> tuple[Array, Array]:
    return loops.logreg_accuracies(*_as_split(X, y, X_test, y_test), as_penalties(lams))


@guards(loops.gnb_accuracies)
def gnb_accuracies(
    X: ArrayLike, y: ArrayLike, X_test: ArrayLike, y_test: ArrayLike, alphas: ArrayLike, sigmas: ArrayLike
) -> tuple[Array, Array]:
    alphas, sigmas = as_vector(alphas, "alphas"), as_vector(sigmas, "sigmas")
    require_non_negative("alpha", alphas.min())
    require_positive("sigma", sigmas.min())
    return loops.gnb_accuracies(*_as_split(X, y, X_test, y_test), alphas.tolist(), sigmas.tolist())


@guards(loops.knn_leave_one_out)
def knn_leave_one_out(X: ArrayLike, y: ArrayLike, ks: ArrayLike, rng: np.random.Generator) -> Array:
    X, y = as_indexed_set(X, y)
    return loops.knn_leave_one_out(X, y, as_ks(ks, len(X) - 1).tolist(), rng)


@guards(loops.extremes)
def extremes(values: ArrayLike, count: int) -> tuple[Array, Array]:
    require_count("count", count)
    return loops.extremes(as_vector(values, "values"), count)


@guards(loops.score_posteriors)
def score_posteriors(log_posterior: ArrayLike, y: ArrayLike) -> tuple[float, Array]:
    log_posterior = as_matrix(log_posterior, "log_posterior")
    y = as_class_indices(y, *log_posterior.shape)
    if absent := set(range(log_posterior.shape[1])) - set(y.tolist()):
        raise ValueError(f"y holds no case of class {min(absent)}, so that class has no mean.")
    return loops.score_posteriors(log_posterior, y)


@guards(loops.maximise)
def maximise(objective: Callable[[Array], tuple[float, Array]], theta: ArrayLike) -> Array:
    theta = np.array(theta, dtype=float)
    value, gradient = objective(theta)
    if np.shape(gradient) != theta.shape or not np.isfinite(np.append(gradient, value)).all():
        raise ValueError(f"objective(theta) must give a finite value and a finite gradient of shape {theta.shape}.")
    return loops.maximise(objective, theta)


@guards(formulas.perceptron_loss)
def perceptron_loss(w: ArrayLike, x: ArrayLike, y: int) -> float:
    w = as_vector(w, "w")
    return formulas.perceptron_loss(w, as_vector(x, "x", len(w)), as_signs(np.ravel(y), 1).item())


@guards(formulas.perceptron_objective)
def perceptron_objective(w: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    w = as_vector(w, "w")
    X = as_matrix(X, columns=len(w))
    return formulas.perceptron_objective(w, X, as_signs(y, len(X)))


@guards(formulas.perceptron_minimiser)
def perceptron_minimiser(X: ArrayLike, y: ArrayLike) -> Array:
    X = as_matrix(X)
    return formulas.perceptron_minimiser(X, as_signs(y, len(X)))


@guards(formulas.bayes_rule_uniform)
def bayes_rule_uniform(x: float, l0: float, u0: float, l1: float, u1: float) -> int:
    require_number("x", x)
    _require_uniforms(l0, u0, l1, u1)
    return formulas.bayes_rule_uniform(as_vector(x, "x").item(), l0, u0, l1, u1)


@guards(formulas.chance_of_no_error)
def chance_of_no_error(error: float, N: int) -> float:
    require_share("error", error)
    require_count("N", N)
    return formulas.chance_of_no_error(error, N)


@guards(theory.gaussian_thresholds)
def gaussian_thresholds(mu0: float, sigma0: float, mu1: float, sigma1: float) -> list[float]:
    theory.require_gaussians(mu0, sigma0, mu1, sigma1)
    return theory.gaussian_thresholds(mu0, sigma0, mu1, sigma1)


@guards(formulas.gnb_log_likelihood)
def gnb_log_likelihood(prior: ArrayLike, means: ArrayLike, variances: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    means, variances, X, y = _as_gaussians_and_cases(means, variances, X, y)
    return formulas.gnb_log_likelihood(as_prior(prior, len(means)), means, variances, X, y)


@guards(formulas.gnb_derivatives)
def gnb_derivatives(means: ArrayLike, variances: ArrayLike, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    return formulas.gnb_derivatives(*_as_gaussians_and_cases(means, variances, X, y))


@guards(formulas.gnb_mle)
def gnb_mle(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    return formulas.gnb_mle(*as_indexed_set(X, y))


def _as_split(X: ArrayLike, y: ArrayLike, X_test: ArrayLike, y_test: ArrayLike) -> tuple[Array, Array, Array, Array]:
    """The test set may hold a class that training lacks. Its rows can only be labelled wrongly."""
    rows, index = as_indexed_set(X, y)
    X_test, y_test = as_queries(X_test, rows.shape[1], column_names(X), "X_test"), as_vector(y_test, "y_test")
    return rows, index, X_test, as_class_indices(y_test, len(X_test), int(max(index.max(), y_test.max())) + 1)


def _as_gaussians_and_cases(
    means: ArrayLike, variances: ArrayLike, X: ArrayLike, y: ArrayLike
) -> tuple[Array, Array, Array, Array]:
    means, variances = as_matrix(means, "means"), as_matrix(variances, "variances")
    if variances.shape != means.shape:
        raise ValueError(f"variances must have the shape {means.shape} of means, not {variances.shape}.")
    require_positive("Each variance", variances.min())
    X = as_matrix(X, columns=means.shape[1])
    return means, variances, X, as_class_indices(y, len(X), len(means))


def _require_uniforms(l0: float, u0: float, l1: float, u1: float) -> None:
    require_positive("The width u0 - l0", u0 - l0)
    require_positive("The width u1 - l1", u1 - l1)
