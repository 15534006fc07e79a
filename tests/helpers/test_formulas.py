"""The results of the written problems: by hand, against SciPy and scikit-learn, and by their properties."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from scipy.optimize import approx_fprime
from sklearn.naive_bayes import GaussianNB

import helpers

SEEDS = st.integers(0, 10**6)


def test_the_perceptrons_loss_and_objective_by_hand():
    w, X, y = [1, -2], [[3, 1], [3, 1], [0, 2]], [1, -1, 1]
    assert [helpers.perceptron_loss(w, x, label) for x, label in zip(X, y, strict=True)] == [0, 1, 4]
    assert helpers.perceptron_objective(w, X, y) == 5


@given(seed=SEEDS)
def test_no_weights_beat_the_minimiser(blobs, seed):
    X, y = blobs(seed, classes=2)
    y, w = 2 * y - 1, np.random.default_rng(seed).normal(size=3)
    least = helpers.perceptron_objective(helpers.perceptron_minimiser(X, y), X, y)
    assert least == 0 <= helpers.perceptron_objective(w, X, y)


@pytest.mark.parametrize(("ends", "classes"), [((0, 2, 1, 4), [0, 0, 1]), ((0, 3, 1, 3.5), [0, 1, 1])])
def test_the_narrower_uniform_wins_the_overlap(ends, classes):
    assert [helpers.bayes_rule_uniform(x, *ends) for x in (0.5, 1.5, 3.2)] == classes


def test_the_chance_of_no_error_is_binomial():
    assert helpers.chance_of_no_error(0.25, 2) == 9 / 16
    assert helpers.chance_of_no_error(1 / 6, 40) == pytest.approx(stats.binom.pmf(0, 40, 1 / 6))


def test_the_estimates_by_hand_divide_by_the_size_of_the_class():
    prior, means, variances = helpers.gnb_mle([[0], [4], [1], [2], [6]], [0, 0, 1, 1, 1])
    assert_allclose([prior, *means.T, *variances.T], [[2 / 5, 3 / 5], [2, 3], [4, 14 / 3]])


@given(seed=SEEDS)
def test_the_estimates_and_their_likelihood_are_scikit_learns(blobs, seed):
    X, y = blobs(seed, n=31, d=2)
    fit, peer = helpers.gnb_mle(X, y), GaussianNB(var_smoothing=0).fit(X, y)
    assert_allclose(np.column_stack(fit), np.column_stack([peer.class_prior_, peer.theta_, peer.var_]))
    assert_allclose(helpers.gnb_log_likelihood(*fit, X, y), peer.predict_joint_log_proba(X)[np.arange(31), y].sum())
    assert_allclose(helpers.gnb_derivatives(*fit[1:], X, y), 0, atol=1e-9)


def test_the_derivatives_are_the_slopes_in_the_means_and_log_variances(blobs):
    (X, y), point = blobs(0, d=2), np.random.default_rng(0).normal(size=(2, 3, 2))

    def likelihood(flat):
        means, log_variances = flat.reshape(point.shape)
        return helpers.gnb_log_likelihood([0.2, 0.3, 0.5], means, np.exp(log_variances), X, y)

    derivatives = helpers.gnb_derivatives(point[0], np.exp(point[1]), X, y)
    assert_allclose(np.ravel(derivatives), approx_fprime(point.ravel(), likelihood), atol=1e-4)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: helpers.perceptron_loss([1], [1], 0), r"\+1 or -1"),
        (lambda: helpers.perceptron_loss([1], [1, 2], 1), "x has 2 features"),
        (lambda: helpers.perceptron_objective([1], [[1], [2]], [0, 1]), r"\+1 or -1"),
        (lambda: helpers.perceptron_minimiser([[1], [2]], [1]), "lengths differ"),
        (lambda: helpers.bayes_rule_uniform(1, 2, 0, 1, 4), "The width u0 - l0"),
        (lambda: helpers.bayes_rule_uniform(np.nan, 0, 2, 1, 4), "NaN"),
        (lambda: helpers.chance_of_no_error(17, 5), "error must lie between 0 and 1"),
        (lambda: helpers.chance_of_no_error(0.1, -1), "N must be"),
        (lambda: helpers.gaussian_thresholds(0, 0, 1, 1), "sigma0 must be"),
        (lambda: helpers.gnb_log_likelihood([1], [[0]], [[0]], [[1]], [0]), "Each variance must be"),
        (lambda: helpers.gnb_derivatives([[0], [1]], [[1]], [[1]], [0]), r"shape \(2, 1\) of means"),
        (lambda: helpers.gnb_mle([[1], [2]], [1, 2]), "class index from 0 to 1"),
    ],
)
def test_bad_input_is_refused_by_name(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
