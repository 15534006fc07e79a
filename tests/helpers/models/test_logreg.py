import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from helpers import ConvergenceWarning, logreg_nll, logreg_path, logreg_train, make_nonseparable, make_separable
from helpers.fast import newton_l2
from helpers.models.logreg import LogisticModel
from tests.references import log_likelihoods


@pytest.fixture(params=["full Hessian", "conjugate gradients"])
def either_solver(request, monkeypatch):
    if request.param == "conjugate gradients":
        monkeypatch.setattr(newton_l2, "MAX_HESSIAN_SIDE", 0)


def objective(model, X, y, lam):
    return lam / 2 * np.sum(model.weights**2) - log_likelihoods(model, X, y).sum()


def test_objective_worked_by_hand():
    value, gradient = logreg_nll([[np.log(3), 0]], [[1]], [1], lam=2)  # p = (3/4, 1/4)
    assert value == pytest.approx(np.log(3) ** 2 + np.log(4))
    assert_allclose(gradient, [[2 * np.log(3) + 3 / 4, -3 / 4]])


@given(seed=st.integers(0, 10**6), lam=st.floats(0.1, 100))
def test_gradient_matches_differences_with_the_penalty_on(blobs, seed, lam):
    (X, y), W = blobs(seed), np.random.default_rng(seed).normal(size=(3, 3))
    nudges = 1e-5 * np.eye(9).reshape(9, 3, 3)
    numeric = [(logreg_nll(W + h, X, y, lam)[0] - logreg_nll(W - h, X, y, lam)[0]) / 2e-5 for h in nudges]
    assert_allclose(logreg_nll(W, X, y, lam)[1].ravel(), numeric, atol=1e-6)


def test_extreme_scores_stay_finite():
    W = np.array([[800.0, 0], [-800, -801]])
    model = LogisticModel(np.arange(2), W, np.zeros(2), np.empty(0))
    assert_allclose(np.exp(model.predict_log_proba(np.eye(2))), [[1, 0], [0.731, 0.269]], atol=1e-3)
    value, gradient = logreg_nll(W, np.eye(2), [1, 0], 0)
    assert value == pytest.approx(800 + np.log1p(np.exp(-1))) and np.isfinite(gradient).all()


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("lam", [0.01, 10])
def test_agrees_with_scikit_learn(split, lam, intercept, either_solver):
    model = logreg_train(*split.train, lam, intercept)
    # With two classes scikit-learn fits one vector v = w1 - w0, and our penalty is lam/4 |v|².
    binary = len(model.classes) == 2
    peer = LogisticRegression(C=(1 + binary) / lam, fit_intercept=intercept, solver="newton-cholesky", tol=1e-10)
    peer.fit(*split.train)
    shares = np.array([-0.5, 0.5]) if binary else 1
    reference = LogisticModel(peer.classes_, peer.coef_.T * shares, peer.intercept_ * shares, np.empty(0))
    assert objective(model, *split.train, lam) == pytest.approx(objective(reference, *split.train, lam), rel=1e-9)
    assert model.history[-1] == pytest.approx(objective(model, *split.train, lam), rel=1e-9)


@given(seed=st.integers(0, 10**6), lam=st.floats(1e-4, 1e4))
def test_any_start_reaches_the_zero_sum_optimum(blobs, seed, lam):
    X, y = blobs(seed)
    model = logreg_train(X, y, lam, start=np.random.default_rng(seed).normal(2, 10, (3, 3)))
    assert_allclose(logreg_nll(model.weights, X, y, lam)[1], 0, atol=1e-4)
    assert_allclose(model.weights.sum(axis=1), 0, atol=1e-10)
    assert (np.diff(model.history) <= 1e-9).all()


def test_path_keeps_the_order_given_and_saves_steps():
    train, lams = make_nonseparable().train, [1, 100, 0.1, 1, 10]
    path, cold = logreg_path(*train, lams), [logreg_train(*train, lam) for lam in lams]
    assert_allclose([model.weights for model in path], [model.weights for model in cold], atol=1e-6)
    assert sum(len(model.history) for model in path) < sum(len(model.history) for model in cold)
    assert len(logreg_train(*train, 1, start=cold[0].weights).history) == 1


def test_units_and_origin_do_not_move_the_optimum(blobs, either_solver):
    X, y = blobs(0, n=200)
    expected = logreg_train(X, y, 0, intercept=True).predict_log_proba(X)
    for moved in X * [1e-8, 1, 1e8], X + np.array([1e7, -1e6, 0]), np.column_stack([X, X, 0 * y, 0 * y + 5]):
        assert_allclose(logreg_train(moved, y, 0, intercept=True).predict_log_proba(moved), expected, atol=1e-5)


@pytest.mark.parametrize("intercept", [False, True])
def test_far_more_features_than_rows(blobs, intercept):
    X, y = blobs(0, n=30, d=50_000)
    model = logreg_train(X, y, 100, intercept, start=np.full((50_000, 3), 0.01))
    residuals = np.exp(model.predict_log_proba(X)) - np.eye(3)[y]
    assert_allclose(100 * model.weights + X.T @ residuals, 0, atol=1e-6)


def test_features_that_are_all_zero_leave_even_odds():
    assert not logreg_train(np.zeros((4, 2)), [0, 1, 1, 1], 0).weights.any()


def test_far_off_features_without_an_intercept(blobs):
    X, y = blobs(0, n=200)
    X = X * [1e-4, 1, 1e4] + 1e6
    gradient = logreg_nll(logreg_train(X, y, 1).weights, X, y, 1)[1]
    assert np.abs(gradient).max() < 1e-8 * np.abs(X).sum(axis=0).max()


def test_stopping_early_warns():
    with pytest.warns(ConvergenceWarning, match="gradient is not zero after 2 steps"):
        logreg_train(*make_separable().train, 0.001, max_iter=2)


def test_no_penalty_on_separable_data_warns():
    with pytest.warns(ConvergenceWarning, match="separable"):
        logreg_train(*make_separable().train, 0)


@pytest.mark.parametrize("intercept", [False, True])
def test_wide_data_with_a_row_repeated_under_another_label(blobs, intercept):
    X, y = blobs(0, n=10, d=30, classes=2)
    X, y = np.vstack([X, X[0]]), np.r_[y, 1 - y[0]]
    model = logreg_train(X, y, 0, intercept)
    # The twins get even odds at best, and every other row can be fitted as closely as we like.
    assert [model.history[-1], objective(model, X, y, 0)] == pytest.approx([2 * np.log(2)] * 2, abs=1e-6)
    assert np.abs(model.weights).max() < 100


def test_overlapping_classes_need_no_penalty_and_get_no_warning():
    # Two labels of three are 0, at the same x. The loss, 2 log(3/2) + log 3, is above log 2.
    model = logreg_train([[1], [1], [1]], [0, 0, 1], lam=0)
    assert model.history[-1] == pytest.approx(2 * np.log(3 / 2) + np.log(3))
