import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import log_softmax
from scipy.stats import norm
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from helpers import (
    bernoulli_log_posterior,
    bernoulli_nb_train,
    gnb_mle_train,
    gnb_predict,
    gnb_train,
    load_spamassassin,
    make_nonseparable,
)


def test_spherical_model_worked_by_hand():
    model = gnb_train([[0], [2], [5]], ["a", "a", "b"], alpha=1, sigma=2)
    assert_allclose(model.prior, [3 / 5, 2 / 5])
    assert_allclose(model.means, [[1], [5]])
    assert_allclose(np.exp(model.predict_log_proba([[3]])), [[3 / 5, 2 / 5]])


def test_spherical_model_matches_the_handout_and_its_linear_form(split):
    (X, y), alpha, sigma = split.train, 3, 0.7
    classes, joint = np.unique(y), []
    for c in classes:
        theta = (np.sum(y == c) + alpha) / (len(y) + alpha * len(classes))
        joint.append(np.log(theta) + norm.logpdf(split.X_test, X[y == c].mean(axis=0), sigma).sum(axis=1))
    model, expected = gnb_train(X, y, alpha, sigma), log_softmax(np.transpose(joint), axis=1)
    assert_allclose(model.predict_log_proba(split.X_test), expected, atol=1e-9)
    assert_allclose(log_softmax(split.X_test @ model.weights + model.intercept, axis=1), expected, atol=1e-9)


def test_maximum_likelihood_worked_by_hand():
    X, y = [[0], [2], [3], [6], [9]], [0, 0, 1, 1, 1]
    assert_allclose(gnb_mle_train(X, y).variances, [[1], [6]])
    assert_allclose(gnb_mle_train(X, y, tied=True).variances, [[4], [4]])
    assert_allclose(gnb_mle_train(X, y).prior, [0.4, 0.6])


def test_maximum_likelihood_agrees_with_scikit_learn(split):
    X, y = split.train
    X = X[:, np.all([np.ptp(X[y == c], axis=0) > 0 for c in np.unique(y)], axis=0)]  # our floors differ
    expected = GaussianNB(var_smoothing=0).fit(X, y).predict_log_proba(X)
    assert_allclose(gnb_mle_train(X, y).predict_log_proba(X), expected, rtol=1e-7, atol=1e-8)


@pytest.mark.parametrize("tied", [False, True])
def test_constant_features_units_and_origin_change_nothing(tied):
    X, y = make_nonseparable().train
    expected = gnb_mle_train(X, y, tied).predict_log_proba(X)
    model = gnb_mle_train(np.column_stack([X, np.full(100, 0.1)]), y, tied)
    assert_allclose(model.predict_log_proba(np.column_stack([X, np.full(100, 1e4)])), expected, atol=1e-9)
    moved = X * [1e-9, 1] + [0, 1e8]
    assert_allclose(gnb_mle_train(moved, y, tied).predict_log_proba(moved), expected, atol=1e-5)


def test_a_feature_constant_within_a_class_meets_the_floor():
    model = gnb_mle_train([[1], [1], [0], [4]], [0, 0, 1, 1])
    assert model.variances[0, 0] == pytest.approx(1e-9 * np.var([1, 1, 0, 4]))
    assert np.isfinite(model.predict_log_proba([[1], [2]])).all()
    assert model.predict([[1], [2]]).tolist() == [0, 1]


def test_the_extra_cases_smooth_the_coins_and_the_prior():
    model = bernoulli_nb_train([[1], [1], [0]], [1, 1, 0])
    assert_allclose(model.eta[:, 0], [1 / 3, 3 / 4])
    assert_allclose(model.prior, [3 / 7, 4 / 7])


@pytest.mark.parametrize("corpus", ["spam", "spamassassin"])
def test_bernoulli_agrees_with_scikit_learn(corpus, request):
    mail = request.getfixturevalue("spam") if corpus == "spam" else load_spamassassin()
    peer = BernoulliNB(alpha=1, class_prior=(np.bincount(mail.y_train) + 2) / (len(mail.y_train) + 4))
    expected = peer.fit(*mail.train).predict_log_proba(mail.X_test)
    assert_allclose(bernoulli_nb_train(*mail.train).predict_log_proba(mail.X_test), expected, atol=1e-9)


def test_classes_with_one_mean_are_told_apart_by_their_variances():
    # At the mean, the densities are in the inverse ratio of the deviations, 1/8 and 3/8.
    model = gnb_mle_train([[-1 / 8], [1 / 8], [-3 / 8], [3 / 8]], [0, 0, 1, 1])
    assert_allclose(np.exp(model.predict_log_proba([[0]])), [[3 / 4, 1 / 4]])


def test_the_prior_moves_the_boundary_by_sigma_squared_times_its_log_odds():
    # With means 0 and 1 and σ = 3, the boundary is at 1/2 + 9 log 3 = 10.39.
    assert gnb_predict([3 / 4, 1 / 4], [[0], [1]], 3, [[10.3], [10.5]]).tolist() == [0, 1]


def test_each_row_of_the_posterior_is_normalised_on_its_own():
    # The joint probabilities are 3/8 and 1/16 with the feature off, and 3/8 and 3/16 with it on.
    log_posterior = bernoulli_log_posterior([3 / 4, 1 / 4], [[1 / 2], [3 / 4]], [[0], [1]])
    assert_allclose(np.exp(log_posterior), [[6 / 7, 1 / 7], [2 / 3, 1 / 3]])
