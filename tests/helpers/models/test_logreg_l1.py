import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

from helpers import ConvergenceWarning, logreg_l1_adaptive, logreg_l1_path, logreg_l1_train, make_nonseparable
from helpers.fast import newton_l1
from helpers.models.logreg_l1 import l1_log_likelihood, maximise
from tests.references import l1_violation, log_likelihoods


def objective(model, X, y, lam):
    return lam * np.abs(model.weights).sum() - log_likelihoods(model, X, y).mean()


def test_a_huge_penalty_leaves_only_the_bias():
    model = logreg_l1_train([[1], [2], [3], [4]], [0, 0, 0, 1], lam=1e6)
    assert not model.weights.any()
    assert_allclose(np.exp(model.predict_log_proba([[9]])), [[0.75, 0.25]])


def test_one_weight_worked_by_hand():
    # By symmetry the bias is 0, and the conditions say that the chance of an error equals lam.
    model = logreg_l1_train([[-1], [1]], [0, 1], lam=0.2)
    assert_allclose(model.weights, [[-np.log(4) / 2, np.log(4) / 2]], atol=1e-7)


@given(seed=st.integers(0, 10**6))
def test_gradient_matches_differences_with_the_penalty_on(blobs, seed):
    (X, y), theta = blobs(seed), np.random.default_rng(seed).normal(size=(4, 3))
    nudges = 1e-7 * np.eye(12).reshape(12, 4, 3)
    numeric = [
        (l1_log_likelihood(theta + h, X, y, 0.3)[0] - l1_log_likelihood(theta - h, X, y, 0.3)[0]) / 2e-7 for h in nudges
    ]
    assert_allclose(l1_log_likelihood(theta, X, y, 0.3)[1].ravel(), numeric, atol=1e-6)


@pytest.mark.slow  # saga needs seconds to get this close
def test_agrees_with_scikit_learn(split):
    (X, y), lam = split.train, 0.001 if len(split.classes) == 2 else 0.02
    # saga leaves the bias unpenalised, and sums the loss that we average.
    peer = LogisticRegression(C=1 / (lam * len(y)), l1_ratio=1, solver="saga", tol=1e-6, max_iter=10**5, random_state=0)
    log_p = peer.fit(X, y).predict_log_proba(X)[np.arange(len(y)), peer.classes_.searchsorted(y)]
    reference = lam * np.abs(peer.coef_).sum() - log_p.mean()
    ours = objective(logreg_l1_train(X, y, lam), X, y, lam)
    assert ours == pytest.approx(reference, rel=1e-6) and ours <= reference + 1e-12


@given(seed=st.integers(0, 10**6), classes=st.integers(2, 5), d=st.integers(1, 40), power=st.floats(-5, 0))
def test_the_optimality_conditions_hold(blobs, seed, classes, d, power):
    X, y = blobs(seed, n=30, d=d, classes=classes)
    X = np.column_stack([X, X[:, 0], np.full(len(X), 0.1)])  # a duplicate and a constant
    model = logreg_l1_train(X, y, 10**power)
    assert l1_violation(model, X, y, 10**power) < 1e-7
    assert not model.weights[-1].any()


@pytest.mark.parametrize("classes", [2, 3])
def test_the_fallback_reaches_the_same_zeros(blobs, monkeypatch, classes):
    X, y = blobs(1, n=200, d=12, classes=classes)
    newton = logreg_l1_path(X, y, [0.01, 0.05])
    monkeypatch.setattr(newton_l1, "MAX_HESSIAN_SIDE", 0)
    for fast, plain in zip(newton, logreg_l1_path(X, y, [0.01, 0.05]), strict=True):
        assert plain.history[-1] == pytest.approx(fast.history[-1], rel=1e-9)
        assert_array_equal(plain.weights == 0, fast.weights == 0)
        assert (fast.weights == 0).any()


def test_units_and_origin_do_not_move_the_optimum(blobs):
    X, y = blobs(0, n=200)
    expected = logreg_l1_train(X, y, 0.01).predict_log_proba(X)
    for moved, lam in (X + 1e7, 0.01), (X * 1e6, 1e4), (X * 1e-6, 1e-8):
        assert_allclose(logreg_l1_train(moved, y, lam).predict_log_proba(moved), expected, atol=1e-6)


def test_the_violation_exposes_a_wrong_fit():
    train = make_nonseparable().train
    assert l1_violation(logreg_l1_train(*train, 0.02), *train, 0.01) == pytest.approx(0.01, abs=1e-7)


@pytest.mark.parametrize("train", [logreg_l1_train, logreg_l1_adaptive])
def test_stopping_early_warns(train):
    with pytest.warns(ConvergenceWarning):
        train(*make_nonseparable().train, max_iter=1)


def test_the_adaptive_procedure_stops_at_the_smallest_step():
    # From 1 with step 1: -2 is worse, so halve; -0.5 is better, so grow to 0.55. A step of 0.5 is not above 0.5.
    assert maximise(lambda t: (-1.5 * t**2, -3 * t), 1.0, min_step=0.5) == 1
    assert abs(maximise(lambda t: (-1.5 * t**2, -3 * t), 1.0, min_step=0.49)) < 0.5


def test_the_adaptive_history_has_an_entry_for_each_step_and_ends_at_the_model():
    X, y = make_nonseparable().train
    with pytest.warns(ConvergenceWarning, match="after 3 steps"):
        model = logreg_l1_adaptive(X, y, max_iter=3)
    assert len(model.history) == 4 and model.history[-1] == pytest.approx(objective(model, X, y, 0.001))
    assert len(logreg_l1_adaptive(X, y, min_step=1e-3).history) < len(logreg_l1_adaptive(X, y).history)


def test_the_adaptive_procedure_stalls_near_the_optimum_without_zeros(spam):
    adaptive, exact = logreg_l1_adaptive(*spam.train), logreg_l1_train(*spam.train)
    assert 0 < objective(adaptive, *spam.train, 0.001) - objective(exact, *spam.train, 0.001) < 0.01
    assert adaptive.weights.all() and not exact.weights.all()


def correlated(n, d, classes):
    rng = np.random.default_rng(0)
    y = np.arange(n) % classes
    causes = rng.normal(size=(classes, 4))[y] + rng.normal(size=(n, 4))
    return (causes @ rng.normal(size=(4, d)) + 0.01 * rng.normal(size=(n, d))) * np.geomspace(0.01, 1000, d), y


def test_correlated_features_of_mixed_scale_converge_past_the_switch(monkeypatch):
    X, y = correlated(200, 30, 4)
    monkeypatch.setattr(newton_l1, "MAX_HESSIAN_SIDE", 0)
    model = logreg_l1_train(X, y)
    assert l1_violation(model, X, y, 0.001) < 1e-5
    assert newton_l1.MAX_LBFGS_STEPS < len(model.history) < newton_l1.MAX_LBFGS_STEPS + 100


def test_a_hessian_in_pieces_on_some_of_the_weights_reaches_the_same_optimum(blobs, monkeypatch):
    X, y = blobs(1, n=200, d=12)
    expected = logreg_l1_train(X, y, 0.01)
    for name, value in {"MAX_HESSIAN_INPUT": 500, "MAX_FREE_WEIGHTS": 10, "MAX_LBFGS_STEPS": 1}.items():
        monkeypatch.setattr(newton_l1, name, value)
    assert logreg_l1_train(X, y, 0.01).history[-1] == pytest.approx(expected.history[-1], rel=1e-9)


def test_the_adaptive_procedure_warns_when_it_stalls_far_from_the_optimum(blobs):
    X, y = blobs(0)
    with pytest.warns(ConvergenceWarning, match="stalled at an objective of .* Standardise"):
        logreg_l1_adaptive(X + np.array([1e5, 0, 0]), y)


def test_the_adaptive_model_is_the_one_whose_objective_was_recorded():
    # A feature that is always 0 leaves only the biases, and three labels of four are 0.
    X, y = pd.DataFrame({"blank": np.zeros(4)}), np.array([0, 0, 0, 1])
    model = logreg_l1_adaptive(X, y, lam=0)
    assert_allclose(np.exp(model.predict_log_proba([[0]])), [[3 / 4, 1 / 4]], atol=1e-6)
    assert model.weights.shape == (1, 2) and model.feature_names == ("blank",)
    assert objective(model, X, y, 0) == pytest.approx(model.history[-1])


def test_the_adaptive_procedure_starts_from_small_seeded_weights_with_a_step_of_one():
    X, y = np.array([[-1.0], [1]]), np.array([0, 1])
    start = np.random.default_rng(0).normal(scale=0.01, size=(2, 2))
    value, gradient = l1_log_likelihood(start, X, y, 0.001)
    assert_allclose(
        logreg_l1_adaptive(X, y).history[:2], [-value, -l1_log_likelihood(start + gradient, X, y, 0.001)[0]]
    )
