"""The written tasks: right formulas pass however they are written, and slips as students make them are named."""

import math
import random
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime, brentq, linprog, minimize
from scipy.stats import binom, multivariate_normal, norm, uniform
from sklearn.naive_bayes import GaussianNB

from mlhw.checker.judge import check
from mlhw.tasks import TASKS


def predicted(w, x):
    return 1 if w @ x > 0 else -1


def by_linear_program(X, y):
    """It prefers a w that is not 0, where there is one."""
    signed = y[:, None] * X
    return linprog(np.ones(X.shape[1]), A_ub=-signed, b_ub=np.zeros(len(y)), bounds=(-1, 1)).x


def by_search(X, y):
    """Squaring each loss makes the objective smooth, and leaves its minimisers as they are."""
    return minimize(lambda w: np.sum(np.maximum(0, -y * (X @ w)) ** 2), np.ones(X.shape[1]), tol=1e-12).x


def trained_perceptron(X, y):
    w = np.ones(X.shape[1])
    for x, label in zip(X, y, strict=True):
        w += label * x * (predicted(w, x) != label)
    return w


def rule(overlap):
    return lambda x, l0, u0, l1, u1: 0 if x < l1 else 1 if x > u0 else overlap(x, u0 - l0, u1 - l1)


def quadratic(mu0, s0, mu1, s1, peaks=2, order=sorted, careful=True):
    if careful and s0 == s1:
        return () if mu0 == mu1 else (mu0 + mu1) / 2
    a, b = 1 / s1**2 - 1 / s0**2, 2 * (mu0 / s0**2 - mu1 / s1**2)
    c = mu1**2 / s1**2 - mu0**2 / s0**2 + peaks * math.log(s1 / s0)
    return order((-b + sign * math.sqrt(b * b - 4 * a * c)) / (2 * a) for sign in (-1, 1))


def sign_changes(mu0, s0, mu1, s1):
    def gap(x):
        return math.log(s1 / s0) + ((x - mu1) / s1) ** 2 / 2 - ((x - mu0) / s0) ** 2 / 2

    grid = np.linspace(-50.01, 50, 1000)
    return np.array([brentq(gap, grid[i], grid[i + 1]) for i in np.flatnonzero(np.diff(gap(grid) > 0))])


def likelihood(prior, means, variances, X, y, scale=np.sqrt):
    return np.log(prior[y]).sum() + norm.logpdf(X, means[y], scale(variances[y])).sum()


def likelihood_by_loops(prior, means, variances, X, y, pi=math.pi, prior_inside=False):
    total = 0
    for x, k in zip(X, y, strict=True):
        total += math.log(prior[k]) * (len(x) if prior_inside else 1)
        for value, mean, variance in zip(x, means[k], variances[k], strict=True):
            total -= math.log(2 * pi * variance) / 2 + (value - mean) ** 2 / (2 * variance)
    return total


def likelihood_as_a_product(prior, means, variances, X, y):
    densities = (multivariate_normal(means[k], np.diag(variances[k])).pdf(x) for x, k in zip(X, y, strict=True))
    return math.log(math.prod(densities) * prior[y].prod())


def slopes(means, variances, X, y, in_variance=False, sign=1):
    gaps = [X[y == k] - mean for k, mean in enumerate(means)]
    in_mean = [sign * gap.sum(0) / v for gap, v in zip(gaps, variances, strict=True)]
    in_log = [(gap**2).sum(0) / (2 * v) - len(gap) / 2 for gap, v in zip(gaps, variances, strict=True)]
    return in_mean, in_log / variances if in_variance else in_log


def numerical_slopes(means, variances, X, y):
    def value(flat):
        mu, log_variances = flat.reshape(2, *means.shape)
        return likelihood_by_loops(np.ones(len(mu)), mu, np.exp(log_variances), X, y)

    return tuple(approx_fprime(np.ravel([means, np.log(variances)]), value, 1e-7).reshape(2, *means.shape))


def by_pandas(X, y, spread=lambda groups: groups.var(ddof=0), extra=0):
    groups = pd.DataFrame(X).groupby(y)
    return (groups.size() + extra) / (len(y) + extra * len(groups)), groups.mean(), spread(groups)


def by_scikit_learn(X, y):
    model = GaussianNB().fit(X, y)
    return [model.class_prior_, model.theta_, model.var_]


RIGHT = {
    "perceptron_loss": [
        lambda w, x, y: max(0, -y * np.dot(w, x)),
        lambda w, x, y: 0 if predicted(w, x) == y else abs(w @ x),
        lambda w, x, y: (predicted(w, x) - y) / 2 * (w @ x) + 7,
        lambda w, x, y: max(1, 1 - y * w @ x) + y * x @ x,  # constant in w
    ],
    "perceptron_objective": [
        lambda w, X, y: np.maximum(0, -y * (X @ w)).sum(),
        lambda w, X, y: sum(max(1, 1 - label * w @ x) for x, label in zip(X, y, strict=True)),
        lambda w, X, y: -(y * (X @ w))[np.sign(X @ w) != y].sum() - 3,
    ],
    "perceptron_minimiser": [lambda X, y: [0] * len(X[0]), lambda X, y: 0, by_linear_program, by_search],
    "bayes_rule_uniform": [
        rule(lambda x, a, b: 0 if a <= b else 1),
        rule(lambda x, a, b: 0 if a < b else 1),
        rule(lambda x, a, b: random.randrange(2) if a == b else float(b < a)),
        lambda x, l0, u0, l1, u1: uniform.pdf(x, l1, u1 - l1) > uniform.pdf(x, l0, u0 - l0),
    ],
    "chance_of_no_error": [
        lambda e, N: math.prod(1 - e for _ in range(N)),
        lambda e, N: math.exp(N * math.log1p(-e)),
        lambda e, N: binom.pmf(0, N, e),
    ],
    "gaussian_thresholds": [quadratic, sign_changes],
    "gnb_log_likelihood": [likelihood, likelihood_by_loops, likelihood_as_a_product],
    "gnb_derivatives": [slopes, numerical_slopes],
    "gnb_mle": [by_pandas, by_scikit_learn],
}
WRONG = [
    ("perceptron_loss", lambda w, x, y: predicted(w, x) != y, "count mistakes"),
    ("perceptron_loss", lambda w, x, y: int(y * w @ x <= 0), "count mistakes"),
    ("perceptron_loss", lambda w, x, y: 5 - y * w @ x, "leaves w alone"),
    ("perceptron_loss", lambda w, x, y: max(0, 1 - y * w @ x), "hinge"),
    ("perceptron_loss", lambda w, x, y: (predicted(w, x) - y) * (w @ x), "twice"),
    ("perceptron_loss", lambda w, x, y: max(0, -y * w @ x) if w @ x else 1, "on the boundary"),
    ("perceptron_loss", lambda w, x, y: max(0, -y * w @ x) / np.linalg.norm(x), "does not change with w as"),
    ("perceptron_loss", lambda w, x, y: np.maximum(0, -y * w * x), "should be a single number"),
    ("perceptron_loss", lambda w, x, y: 0, "does not change with w as"),
    ("perceptron_objective", lambda w, X, y: np.maximum(0, -y * (X @ w)).mean(), "average"),
    ("perceptron_objective", lambda w, X, y: max(0, -y @ X @ w), "cancel"),
    ("perceptron_objective", lambda w, X, y: np.maximum(0, -y * (X @ w)).sum() + w @ w / 100, "does not change"),
    ("perceptron_minimiser", trained_perceptron, "lower objective"),
    ("perceptron_minimiser", lambda X, y: np.linalg.lstsq(X, y)[0], "lower objective"),
    ("perceptron_minimiser", lambda X, y: np.zeros(len(X)), "should be (1,)"),
    ("perceptron_minimiser", lambda X, y: X[0] * np.nan, "NaN"),
    ("bayes_rule_uniform", rule(lambda x, a, b: int(b > a)), "lower density"),
    ("bayes_rule_uniform", rule(lambda x, a, b: 0.5 if a == b else b < a), "where the classes tie"),
    ("bayes_rule_uniform", rule(lambda x, a, b: random.Random(x).randrange(2)), "only in the overlap"),
    ("bayes_rule_uniform", lambda x, l0, u0, l1, u1: x > (l1 + u0) / 2, "halfway"),
    ("chance_of_no_error", lambda e, N: 1 - e**N, "at least one case"),
    ("gaussian_thresholds", lambda mu0, s0, mu1, s1: (mu0 + mu1) / 2, "halfway"),
    ("gaussian_thresholds", partial(quadratic, peaks=0, careful=False), "exponents alone"),
    ("gaussian_thresholds", partial(quadratic, peaks=-2), "wrong sign"),
    ("gaussian_thresholds", partial(quadratic, peaks=1), "factor 2"),
    ("gaussian_thresholds", partial(quadratic, order=list), "rising order"),
    ("gaussian_thresholds", lambda *case: sorted(np.atleast_1d(quadratic(*case)), key=abs), "rising order"),
    ("gaussian_thresholds", lambda *case: np.array(quadratic(*case), dtype=complex), "You return complex numbers"),
    ("bayes_error_uniform", lambda l0, u0, l1, u1: (u0 - l1) / max(u0 - l0, u1 - l1), "do not halve the overlap"),
    ("gaussian_thresholds", partial(quadratic, order=max), "miss a threshold"),
    ("gaussian_thresholds", partial(quadratic, careful=False), "spreads are equal"),
    ("gnb_log_likelihood", partial(likelihood, scale=np.asarray), "σ² already"),
    ("gnb_log_likelihood", partial(likelihood_by_loops, pi=0.5), "constant"),
    ("gnb_log_likelihood", partial(likelihood_by_loops, prior_inside=True), "once for each feature"),
    ("gnb_derivatives", partial(slopes, in_variance=True), "in σ², not in log σ²"),
    ("gnb_derivatives", partial(slopes, in_variance=True, sign=-1), "μ has the wrong sign"),
    ("gnb_derivatives", lambda *case: slopes(*case)[::-1], "wrong order"),
    ("gnb_mle", partial(by_pandas, spread=lambda groups: groups.var()), "one case too few"),
    ("gnb_mle", partial(by_pandas, spread=lambda groups: groups.std(ddof=0)), "standard deviations"),
    ("gnb_mle", partial(by_pandas, extra=1), "smooth"),
]


@pytest.mark.parametrize(("task", "function"), [(task, each) for task, ways in RIGHT.items() for each in ways])
def test_a_right_formula_passes_however_it_is_written(task, function):
    verdict = check(function, task)
    assert verdict, verdict.message


@pytest.mark.parametrize(("task", "function", "words"), WRONG)
def test_a_wrong_formula_fails_with_its_reason(task, function, words):
    verdict = check(function, task)
    assert not verdict
    assert words in " ".join(verdict.message.split())


def test_the_minimiser_meets_only_data_that_no_w_separates():
    for X, y in (case.values() for case in TASKS["perceptron_minimiser"].cases):
        infeasible = 2
        program = linprog(np.zeros(X.shape[1]), A_ub=-y[:, None] * X, b_ub=-1.0 * (y > 0), bounds=(None, None))
        assert program.status == infeasible


def test_the_minimiser_has_other_right_answers_than_zero_and_its_verdict_shows_none():
    assert any(by_linear_program(**case).any() for case in TASKS["perceptron_minimiser"].cases)
    for wrong in trained_perceptron, lambda X, y: np.ones((2, 2)):
        assert "expected" not in check(wrong, "perceptron_minimiser").message
