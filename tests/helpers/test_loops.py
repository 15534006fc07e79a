"""The tasks that make data and run experiments: by hand, against other implementations, and by their properties."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import helpers
from tests.references import sweep_gnb, sweep_perceptron

NOISY = helpers.make_nonseparable()
PARTS = (*NOISY.train, *NOISY.test)
X, Y = [[1], [-1], [2]], [1, 0, 0]
RNG = np.random.default_rng(0)


@given(seed=st.integers(0, 10**6), points=st.integers(10, 200))
def test_separable_data_is_labelled_by_its_weights_and_has_every_class(seed, points):
    X, y, W = helpers.separable_data(points, np.random.default_rng(seed))
    assert X.shape == (2 * points, 2) and W.shape == (2, 4)
    assert_array_equal((X @ W).argmax(axis=1), y)
    assert all(np.sum(half == c) >= points // 10 for half in np.split(y, 2) for c in range(4))
    assert_array_equal(helpers.make_separable(seed, points).pooled[0], X)


@given(seed=st.integers(0, 10**6), share=st.floats(0, 1), classes=st.integers(2, 5))
def test_noise_moves_just_that_share_of_the_labels_to_other_classes(seed, share, classes):
    y = np.arange(37) % classes
    noisy = helpers.noisy_labels(y, share, np.random.default_rng(seed))
    assert np.sum(noisy != np.arange(37) % classes) == round(37 * share) and set(noisy) <= set(y)
    assert_array_equal(y, np.arange(37) % classes)


def test_perceptron_curves_by_hand():
    # w_1 − w_0 is 2, 2, −2 after the examples of the first epoch, and 0, 0, 0 in the second, where all ties go to 0.
    train, test = helpers.perceptron_curves(X, Y, [[3]], [1], epochs=2, every=1)
    assert_allclose(train, np.array([2, 2, 1, 2, 2, 2]) / 3)
    assert_array_equal(test, [1, 1, 0, 0, 0, 0])


def test_perceptron_curves_count_across_epochs_as_the_fast_sweep_does():
    sweep = sweep_perceptron(NOISY, epochs=3, every=7)[1:]
    assert_allclose(helpers.perceptron_curves(*PARTS, 3, 7), sweep[["train", "test"]].T)


def test_logreg_accuracies_are_scikit_learns_in_the_order_given():
    lams = [30, 0.01, 1000, 1]
    models = [LogisticRegression(C=1 / lam, fit_intercept=False, tol=1e-10).fit(*NOISY.train) for lam in lams]
    expected = [[model.score(*part) for model in models] for part in (NOISY.train, NOISY.test)]
    assert_allclose(helpers.logreg_accuracies(*PARTS, lams), expected)


def test_gnb_accuracies_by_hand():
    # The means are 1/2 and 1. The nearer one wins, unless a wide σ lets the prior of 2/3 decide for class 0.
    train, test = helpers.gnb_accuracies(X, Y, [[3]], [1], alphas=[0, 1e9], sigmas=[0.1, 10, 20])
    assert_allclose(train, np.full((2, 3), 2 / 3))
    assert_array_equal(test, [[1, 0, 0], [1, 1, 1]])


def test_gnb_accuracies_are_those_of_the_sweep():
    grid = [0, 100], [0.1, 1, 3]
    assert_allclose(np.reshape(helpers.gnb_accuracies(*PARTS, *grid), (2, 6)), sweep_gnb(NOISY, *grid).T[2:])


def test_a_test_class_that_training_lacks_counts_as_wrong():
    assert helpers.logreg_accuracies(X, Y, [[3]], [2], [1])[1] == 0


def test_a_row_is_left_out_but_its_twin_is_not():
    assert helpers.knn_leave_one_out([[3], [3]], [0, 1], [1], RNG) == 1


def test_leave_one_out_is_scikit_learns_where_nothing_ties(blobs):
    (X, y), ks = blobs(0, n=30, classes=2), [7, 1, 3]
    expected = [1 - cross_val_score(KNeighborsClassifier(k), X, y, cv=LeaveOneOut()).mean() for k in ks]
    assert_allclose(helpers.knn_leave_one_out(X, y, ks, RNG), expected)


@given(seed=st.integers(0, 10**6))
def test_leave_one_out_settles_tied_votes_as_the_fast_search_does(blobs, seed):
    (X, y), ks = blobs(seed, n=21), [2, 3, 4, 20]
    assert_allclose(helpers.knn_leave_one_out(X, y, ks, RNG), (helpers.knn_loo_predict(X, y, ks) != y).mean(axis=1))


def test_leave_one_out_draws_equidistant_rows_afresh_for_each_row():
    y = np.arange(600) < 150  # a random neighbour disagrees with chance 2 · 1/4 · 3/4
    assert helpers.knn_leave_one_out(np.zeros((600, 1)), y, [1], RNG) == pytest.approx(3 / 8, abs=0.07)


def test_extremes_by_hand_with_a_tie_and_unsigned_values():
    assert_array_equal(helpers.extremes(np.uint8([3, 9, 0, 9, 1]), 3), [[1, 3, 0], [2, 4, 0]])


def test_posteriors_scored_by_hand():
    error, means = helpers.score_posteriors(np.log([[0.9, 0.1], [0.4, 0.6], [0.2, 0.8], [0.5, 0.5]]), [0, 0, 1, 0])
    assert error == 1 / 4
    assert_allclose(means, [np.log(0.9 * 0.4 * 0.5) / 3, np.log(0.8)])


def test_maximise_halves_a_step_that_fails_and_grows_one_that_helps():
    tried = []
    top = helpers.maximise(lambda t: tried.append(t.item()) or (-3 * t @ t / 2, -3 * t), [1])
    assert_allclose(tried[2:5], [1 - 3, 1 - 0.5 * 3, -0.5 + 0.55 * 1.5])
    assert_allclose(top, 0, atol=1e-6)


def test_maximise_reaches_the_optimum_that_newtons_method_finds(blobs):
    X, y = blobs(0)
    theta = helpers.maximise(lambda theta: helpers.l1_log_likelihood(theta, X, y, 0), np.zeros((4, 3)))
    assert helpers.l1_log_likelihood(theta, X, y, 0)[0] == pytest.approx(-helpers.logreg_l1_train(X, y, 0).history[-1])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: helpers.separable_data(5, RNG), "points must be a whole number of at least 10"),
        (lambda: helpers.noisy_labels(Y, 10, RNG), "share must lie between 0 and 1"),
        (lambda: helpers.noisy_labels([0, 0], 0.5, RNG), "no other class"),
        (lambda: helpers.noisy_labels([-1, 1], 0.5, RNG), "class index"),
        (lambda: helpers.perceptron_curves(X, Y, X, Y, 1, 0), "every must be"),
        (lambda: helpers.perceptron_curves(X, [1, 2, 2], X, Y, 1, 1), "class index from 0 to 1"),
        (lambda: helpers.logreg_accuracies(X, Y, [[1, 2]], [0], [1]), "X_test has 2 features"),
        (lambda: helpers.logreg_accuracies(X, Y, X, [0], [1]), "lengths differ"),
        (lambda: helpers.logreg_accuracies(X, Y, X, Y, []), "lams is empty"),
        (lambda: helpers.gnb_accuracies(X, Y, X, Y, [1, -1], [1]), "alpha must be"),
        (lambda: helpers.gnb_accuracies(X, Y, X, Y, [1], [1, 0]), "sigma must be"),
        (lambda: helpers.gnb_accuracies(X, Y, X, Y, [], [1]), "alphas must be a list"),
        (lambda: helpers.knn_leave_one_out(X, Y, [3], RNG), "only 2 neighbours"),
        (lambda: helpers.extremes(np.eye(2), 1), "values must be a list"),
        (lambda: helpers.extremes([1, np.nan], 1), "NaN"),
        (lambda: helpers.extremes([1, 2], -1), "count must be"),
        (lambda: helpers.score_posteriors(-np.ones((2, 2)), [0, 0]), "no case of class 1"),
        (lambda: helpers.maximise(lambda theta: (0, np.ones(3)), [1, 2]), r"gradient of shape \(2,\)"),
        (lambda: helpers.maximise(lambda theta: (np.nan, theta), [1, 2]), "finite value"),
    ],
)
def test_bad_input_is_refused_by_name(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
