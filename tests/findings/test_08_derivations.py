"""Chapter 8's formulas and examples, checked by computer algebra, quadrature and simulation."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from numpy.testing import assert_allclose
from scipy import stats
from scipy.integrate import quad
from scipy.optimize import linprog, minimize
from scipy.special import erf

from helpers import (
    bayes_error_gaussian,
    bayes_error_uniform,
    gaussian_thresholds,
    gnb_mle_train,
    gnb_predict,
    linear_predict,
    logreg_nll,
    make_nonseparable,
)
from tests.definitions import after_cells, defined_in
from tests.references import simulate_bayes_rule

LATTICE = np.array(list(product(range(-2, 3), repeat=2)))
CLASSES = stats.norm(0, 1), stats.norm(2, 1.5)
CHAPTER = defined_in("08_*")


def loss(w, X, y):
    return np.maximum(0, -np.asarray(y) * (np.asarray(X) @ w)).sum()


def update(w, x, y):
    return w if (1 if w @ x > 0 else -1) == y else w + y * x


def trajectory(X, y, epochs=1):
    weights = [np.zeros(len(X[0]))]
    for x, label in list(zip(np.array(X), y, strict=True)) * epochs:
        weights.append(update(weights[-1], x, label))
    return np.array(weights)


def mistakes(X, y, epochs=1):
    return np.diff(trajectory(X, y, epochs), axis=0).any(axis=1).sum()


def test_the_softmax_gradient():
    W, X, lam = sp.Matrix(2, 3, sp.symbols("w:2:3")), sp.Matrix(2, 2, sp.symbols("x:2:2")), sp.Symbol("lam")
    labels, odds = [0, 2], (X * W).applyfunc(sp.exp)
    L = lam / 2 * sum(w**2 for w in W) + sum(sp.log(sum(odds[i, :])) - (X * W)[i, labels[i]] for i in range(2))
    for j, c in product(range(2), range(3)):
        data_term = sum((odds[i, c] / sum(odds[i, :]) - int(labels[i] == c)) * X[i, j] for i in range(2))
        assert sp.expand(L.diff(W[j, c]) - lam * W[j, c] - data_term) == 0


@pytest.mark.parametrize("lam", [0, 1])
def test_only_a_penalty_brings_the_sums_of_the_weights_to_zero(lam):
    noisy, start = make_nonseparable(), np.random.default_rng(0).normal(loc=1, size=(2, 4))

    def objective(flat):
        value, gradient = logreg_nll(flat.reshape(2, 4), *noisy.train, lam)
        return value, gradient.ravel()

    sums = minimize(objective, start.ravel(), jac=True, method="BFGS", tol=1e-7).x.reshape(2, 4).sum(axis=1)
    assert np.abs(start.sum(axis=1)).min() > 1
    assert_allclose(sums, 0 if lam else start.sum(axis=1), atol=1e-5)


def test_the_perceptron_update_follows_a_subgradient_ties_included():
    for w, x, y in product(LATTICE, LATTICE, (-1, 1)):
        slope = w - update(w, x, y)
        steps = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]) / 8
        assert all(loss(w + step, x, y) >= loss(w, x, y) + slope @ step for step in steps)


@pytest.mark.parametrize(
    ("X", "y", "minimisers"),
    [
        ([[1, 0], [0, 1]], [1, -1], set(product((0, 1, 2), (-2, -1, 0)))),
        ([[1, 0], [0, 1], [-1, -1]], [1, 1, 1], {(0, 0)}),
        ([[1, 0], [1, 0], [0, 1]], [1, -1, 1], {(0, 0), (0, 1), (0, 2)}),
    ],
    ids=["cone", "zero alone", "ray"],
)
def test_the_minimisers_of_the_batch_objective(X, y, minimisers):
    assert {tuple(w) for w in LATTICE if loss(w, X, y) == 0} == minimisers


def test_a_margin_of_zero_lets_the_perceptron_cycle_on_separable_data():
    X, y = np.array([[2, 0], [-2, 0], [1, 1]]), [-1, -1, 1]
    assert list(np.where(X @ [0, 1] > 0, 1, -1)) == y
    assert trajectory(X, y, epochs=3)[1:].tolist() == [[0, 0], [0, 0], [1, 1], *2 * [[-1, 1], [1, 1], [1, 1]]]


def test_a_positive_margin_bounds_the_mistakes():
    rng, gamma = np.random.default_rng(0), 0.3
    for _ in range(10):
        X = rng.uniform(-1, 1, size=(300, 3))
        X = X[np.abs(X[:, 0]) >= gamma]  # so u = (1, 0, 0) has margin gamma
        assert 0 < mistakes(X, np.sign(X[:, 0]), epochs=5) <= np.sum(X**2, axis=1).max() / gamma**2


def test_every_epoch_on_non_separable_data_has_a_mistake():
    X, y = [[1, 0], [1, 0], [0, 1]], [1, -1, 1]
    assert (np.diff([mistakes(X, y, epochs) for epochs in range(1, 10)]) > 0).all()


def test_the_separable_bound_is_reached_on_orthogonal_examples():
    assert mistakes(np.eye(25), np.ones(25), epochs=3) == 25  # u = (1, ..., 1) / 5 gives R = 1 and gamma = 1 / 5


def assert_is_the_bayes_error(error, pair, breaks):
    area, _ = quad(lambda x: min(pair[0].pdf(x), pair[1].pdf(x)) / 2, -25, 25, points=breaks, epsabs=1e-10)
    assert area == pytest.approx(error, abs=1e-8)
    simulated = simulate_bayes_rule(pair, size=5, sets=20_000, seed=0)
    assert simulated["Simulated error"] == pytest.approx(error, abs=4 * 0.5 / np.sqrt(100_000))
    assert simulated["Sets with no error"] == pytest.approx((1 - error) ** 5, abs=4 * 0.5 / np.sqrt(20_000))


@pytest.mark.parametrize(("l0", "u0", "l1", "u1"), [(0, 2, 1, 4), (0, 3, 2, 3.5), (0, 2, 0.5, 2.5)])
def test_the_bayes_error_of_uniforms(l0, u0, l1, u1):
    error = (u0 - l1) / (2 * max(u0 - l0, u1 - l1))
    assert bayes_error_uniform(l0, u0, l1, u1) == pytest.approx(error)
    assert_is_the_bayes_error(error, (stats.uniform(l0, u0 - l0), stats.uniform(l1, u1 - l1)), [l1, u0])


@pytest.mark.parametrize(
    ("m0", "s0", "m1", "s1"), [(0, 1, 1, 2.5), (2, 0.5, -1, 1.5), (1, 1, 1, 2), (0, 1.5, 2, 1.5), (1, 2, 1, 2)]
)
def test_the_bayes_error_of_gaussians(m0, s0, m1, s1):
    if s0 == s1:
        t, error = [(m0 + m1) / 2], (1 - erf(abs(m1 - m0) / (2 * np.sqrt(2) * s0))) / 2
    else:
        Q = (m1 - m0) ** 2 + 2 * (s1**2 - s0**2) * np.log(s1 / s0)
        t = (m0 * s1**2 - m1 * s0**2 + np.array([-1, 1]) * s0 * s1 * np.sqrt(Q)) / (s1**2 - s0**2)
        E0, E1 = erf((t - m0) / (s0 * np.sqrt(2))), erf((t - m1) / (s1 * np.sqrt(2)))
        error = 1 / 2 - (E0[1] - E0[0]) / 4 + (E1[1] - E1[0]) / 4
    assert_allclose([bayes_error_gaussian(m0, s0, m1, s1), bayes_error_gaussian(m1, s1, m0, s0)], error)
    assert_is_the_bayes_error(error, (stats.norm(m0, s0), stats.norm(m1, s1)), t)


def test_the_steps_to_the_gaussian_thresholds():
    x, m0, m1, v0, v1, r = sp.symbols("x m0 m1 v0 v1 r")
    A, B, C = v1 - v0, m0 * v1 - m1 * v0, m0**2 * v1 - m1**2 * v0 - 2 * v0 * v1 * r
    assert sp.expand(v1 * (x - m0) ** 2 - v0 * (x - m1) ** 2 - 2 * v0 * v1 * r - (A * x**2 - 2 * B * x + C)) == 0
    assert sp.expand(A * C - (m0**2 * v1**2 + m1**2 * v0**2 - (m0**2 + m1**2 + 2 * A * r) * v0 * v1)) == 0
    assert sp.expand(B**2 - A * C - v0 * v1 * ((m1 - m0) ** 2 + 2 * A * r)) == 0


def test_the_worked_thresholds():
    assert_allclose(gaussian_thresholds(0, 1, 1, 2.5), [-1.74, 1.36], atol=0.005)


def histogram_errors(classes, bins, sizes, repeats=200):
    rng = np.random.default_rng(0)
    return pd.DataFrame([CHAPTER.histogram_errors(classes, *pair, repeats, rng) for pair in product(bins, sizes)])


def test_one_bin_with_two_cases_errs_on_one_of_them_half_the_time():
    assert_allclose(histogram_errors(CLASSES, [1], [2], repeats=10_000), [[1 / 4, 1 / 2, 1 / 2]], atol=0.01)


@pytest.mark.parametrize(("bins", "cuts", "width"), [(2, [-5], 24), (3, [-5, 7], 12)])
def test_the_cuts_slide_evenly_over_three_deviations_around_both_means(bins, cuts, width):
    # N(1, 2²) and N(14.5, 1.5²) reach from 1 − 6 to 14.5 + 4.5. With endless data each bin loses its rarer class.
    classes = stats.norm(1, 2), stats.norm(14.5, 1.5)
    edges = np.add.outer(np.linspace(0, width, 2001), [-np.inf, *cuts, np.inf])
    expected = np.minimum(*(np.diff(density.cdf(edges)) for density in classes)).sum(axis=1).mean() / 2
    assert_allclose(histogram_errors(classes, [bins], [10**8], repeats=20_000), expected, atol=0.006)


def test_endless_data_stop_above_the_bayes_error_only_when_the_bins_are_coarse():
    coarse, fine = histogram_errors(CLASSES, [5, 300], [10**8], repeats=50).to_numpy()
    assert_allclose(fine, bayes_error_gaussian(0, 1, 2, 1.5), atol=2e-4)
    assert (coarse > fine + 0.01).all()


@pytest.mark.parametrize("problem", [(0, 1, 2, 1.5), (0, 1, 1, 2.5), (0, 1, 1.5, 1)])
def test_the_measured_curves_have_the_sketched_shapes(problem):
    floor, classes = bayes_error_gaussian(*problem), (stats.norm(*problem[:2]), stats.norm(*problem[2:]))
    by_bins = histogram_errors(classes, bins=[1, 3, 8, 30, 3000], sizes=[100])
    assert (by_bins.best > floor).all() and by_bins.train.is_monotonic_decreasing and by_bins.train.min() < floor / 10
    assert by_bins.test.iloc[[0, -1]].min() > by_bins.test.min() + 0.1
    assert by_bins.best.is_monotonic_decreasing and (by_bins.test - by_bins.best).is_monotonic_increasing
    by_size = histogram_errors(classes, bins=[5], sizes=[1, 10, 100, 10_000], repeats=2000)
    assert by_size.train.is_monotonic_increasing and (by_size.test - by_size.best).is_monotonic_decreasing
    assert floor + 0.01 < by_size.train.iloc[-1] == pytest.approx(by_size.test.iloc[-1], abs=0.002)
    assert np.ptp(by_size.best) < 0.005
    counts = np.unique(np.geomspace(2, 150, 24).astype(int))
    few, some, many = (counts[histogram_errors(classes, counts, [n]).test.argmin()] for n in (100, 1000, 10_000))
    assert (some - few) / 900 > (many - some) / 9000 > 0


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_best_number_of_bins_rises_ever_more_slowly_to_the_most_on_offer(seed):
    run = after_cells("08_*", "a1-1g-5", classes=CLASSES, rng=np.random.default_rng(seed))
    best = pd.Series(run.best_bins, run.sizes)
    assert best.is_monotonic_increasing and (best.loc[6000:] == max(run.counts)).all()
    assert (best[100] - best[10]) / 90 > (best[1000] - best[100]) / 900 > (best[6000] - best[1000]) / 5000 > 0


def test_naive_bayes_can_express_any_rule_through_the_origin():
    rng = np.random.default_rng(0)
    W, X = rng.normal(size=(2, 4)), rng.normal(size=(1000, 2))
    prior = np.exp(np.sum(W**2, axis=0) / 2)
    assert (gnb_predict(prior / prior.sum(), W.T, 1, X) == linear_predict(W, X)).all()


@pytest.mark.parametrize(("prior", "wins_somewhere"), [(0.5, True), (0.1, False)])
def test_the_narrower_class_wins_inside_a_sphere_that_can_be_empty(prior, wins_somewhere):
    plane = np.random.default_rng(0).normal(scale=2, size=(2000, 2))
    narrow, wide = stats.multivariate_normal([0, 0], 1), stats.multivariate_normal([1, 0], 4)
    wins = prior * narrow.pdf(plane) > (1 - prior) * wide.pdf(plane)
    squared_radius = 4 / 9 + 8 / 3 * np.log(4 * prior / (1 - prior))
    assert (wins == (np.sum((plane - [-1 / 3, 0]) ** 2, axis=1) < squared_radius)).all()
    assert wins.any() == (squared_radius > 0) == wins_somewhere


def test_on_noisy_data_zero_is_the_only_minimiser():
    rng = np.random.default_rng(0)
    for _ in range(10):
        X = rng.normal(size=(100, 3))
        signed = X * np.sign(X[:, :1]) * rng.choice([1, -1], p=[0.9, 0.1], size=(100, 1))
        best = linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(100), bounds=(-1, 1))
        assert_allclose(best.x, 0, atol=1e-9)


def test_the_examples_of_a_likelihood_and_of_a_lagrangian():
    q, a, b, nu = sp.symbols("q a b nu", positive=True)
    assert sp.solve(sp.log(q * sp.exp(-q) * q * sp.exp(-3 * q)).diff(q), q) == [sp.Rational(1, 2)]
    lagrangian = a * b + nu * (10 - a - b)
    assert sp.solve([lagrangian.diff(v) for v in (a, b, nu)]) == {a: 5, b: 5, nu: 5}


@pytest.mark.slow
def test_the_gaussian_log_likelihood_its_derivatives_and_its_maximum():
    *xs, mu, s = sp.symbols("x:3 mu s", real=True)
    densities = [sp.exp(-((x - mu) ** 2) / (2 * sp.exp(s))) / sp.sqrt(2 * sp.pi * sp.exp(s)) for x in xs]
    ell, squares = sp.expand_log(sp.log(sp.Mul(*densities)), force=True), sum((x - mu) ** 2 for x in xs)
    assert sp.simplify(ell + 3 * (sp.log(2 * sp.pi) + s) / 2 + squares / (2 * sp.exp(s))) == 0
    assert sp.simplify(ell.diff(mu) - sum(x - mu for x in xs) / sp.exp(s)) == 0
    assert sp.simplify(ell.diff(s) + sp.Rational(3, 2) - squares / (2 * sp.exp(s))) == 0
    variance = squares.subs(mu, sum(xs) / 3) / 3
    estimates = {mu: sum(xs) / 3, s: sp.log(variance)}
    assert all(sp.simplify(ell.diff(v).subs(estimates)) == 0 for v in (mu, s))
    curvature = sp.hessian(ell, (mu, s)).subs(estimates)
    assert sp.simplify(curvature - sp.diag(-3 / variance, -sp.Rational(3, 2))).is_zero_matrix


def test_the_lagrangian_has_one_stationary_point():
    counts, priors, nu = sp.symbols("N:3", positive=True), sp.symbols("alpha:3", positive=True), sp.Symbol("nu")
    lagrangian = sum(n * sp.log(a) for n, a in zip(counts, priors, strict=True)) + nu * (1 - sum(priors))
    (solution,) = sp.solve([lagrangian.diff(v) for v in (*priors, nu)], [*priors, nu], dict=True)
    assert [solution[a] for a in priors] == [n / sum(counts) for n in counts] and solution[nu] == sum(counts)


def test_the_log_odds_are_quadratic_and_with_a_shared_variance_linear():
    x, m1, m2, s1, s2 = *sp.symbols("x m1 m2", real=True), *sp.symbols("s1 s2", positive=True)
    log_odds = -sp.log(s2) - (x - m2) ** 2 / (2 * s2**2) + sp.log(s1) + (x - m1) ** 2 / (2 * s1**2)
    constant = sp.log(s1) - sp.log(s2) + m1**2 / (2 * s1**2) - m2**2 / (2 * s2**2)
    assert sp.expand(log_odds - (1 / s1**2 - 1 / s2**2) / 2 * x**2 - (m2 / s2**2 - m1 / s1**2) * x - constant) == 0
    assert sp.expand(log_odds.subs(s2, s1) - (m2 - m1) / s1**2 * (x - (m1 + m2) / 2)) == 0


def test_naive_bayes_keeps_the_diagonal_of_the_within_class_covariance():
    rng, y = np.random.default_rng(0), (np.arange(300) % 3 == 0).astype(int)
    X = rng.multivariate_normal([0, 0], [[4, 1.8], [1.8, 1]], len(y)) + np.outer(y, [2.5, 0])
    tied = gnb_mle_train(X, y, tied=True)
    w = (tied.means[1] - tied.means[0]) / np.diag(np.cov((X - tied.means[y]).T, ddof=0))
    log_odds = (X - tied.means.mean(axis=0)) @ w + np.log(1 / 2)
    assert_allclose(tied.predict_log_proba(X) @ [-1, 1], log_odds, atol=1e-6)


def test_fishers_direction_in_the_example():
    S, m, w = np.array([[4, 1.8], [1.8, 1]]), np.array([2.5, 0]), np.array([1, -1.8])
    assert_allclose(np.linalg.solve(S, m), 2.5 / 0.76 * w)
    assert w @ S @ w == pytest.approx(0.76)
    rivals = np.random.default_rng(0).normal(size=(1000, 2))
    assert all((v @ m) ** 2 / (v @ S @ v) <= 2.5**2 / 0.76 for v in rivals)


def test_the_figure_s_two_directions_have_the_same_gap_and_the_stated_variances():
    first, second = after_cells("08_*", "a1-2e-6", seed=0).clouds
    directions = np.array([[1, 0], [1, -1.8]]).T
    assert_allclose((second.mean(axis=0) - first.mean(axis=0)) @ directions, 2.5, atol=0.4)
    assert_allclose([np.var(cloud @ directions, axis=0) for cloud in (first, second)], [[4, 0.76]] * 2, rtol=0.25)


def test_gaussians_that_share_a_covariance_matrix_have_fishers_direction():
    S, m = np.array([[4, 1.8], [1.8, 1]]), np.array([2.5, 0])
    log_odds = stats.multivariate_normal(m, S).logpdf(LATTICE) - stats.multivariate_normal([0, 0], S).logpdf(LATTICE)
    assert_allclose(log_odds, (LATTICE - m / 2) @ np.linalg.solve(S, m), atol=1e-10)
