"""What chapter 3 says: its example, its default run, and what it calls typical."""

import numpy as np
import pytest
from scipy.special import softmax

from helpers import logreg_nll, logreg_train, make_nonseparable, make_separable
from helpers.datasets.split import with_noise_features
from helpers.experiments import log_likelihoods, over_seeds, sweep_logreg

LAMS = np.logspace(-3, 3, 13)


def test_the_example_by_hand():
    W, x = np.array([[2.0, 1, 0]]), np.ones((1, 1))
    loss, gradient = logreg_nll(W, x, np.array([0]), 0)
    assert -gradient[0] == pytest.approx([0.335, -0.245, -0.090], abs=5e-4)
    assert [loss, logreg_nll(W, x, np.array([2]), 0)[0]] == pytest.approx([0.41, 2.41], abs=5e-3)


def test_the_default_run():
    clean, noisy = (sweep_logreg(make(), [0.001, 1000]) for make in (make_separable, make_nonseparable))
    assert [*clean.train, *clean.test] == [1, 0.97, 0.99, 0.94]
    assert [*noisy.train, *noisy.test] == [0.84, 0.88, 0.88, 0.87]


@pytest.mark.slow
@pytest.mark.parametrize("make", [make_separable, make_nonseparable])
def test_a_light_penalty_is_typically_best_and_there_is_no_hump(make):
    mean = over_seeds(lambda seed: sweep_logreg(make(seed), LAMS)).groupby("lam")[["train", "test"]].mean()
    assert (mean.iloc[0] > mean.iloc[-1] + 0.04).all()
    assert mean.test.max() - mean.test.iloc[0] < 0.005
    assert (mean.train - mean.test).max() < 0.035
    if make is make_nonseparable:
        assert np.ptp(mean.test.iloc[:5]) < 0.005, "the curves begin flat"


@pytest.mark.parametrize("seed", range(3))
def test_the_nearest_points_place_the_boundaries_and_wrong_labels_shorten_the_weights(seed):
    clean = make_separable(seed)
    model = logreg_train(*clean.train, 0.001)
    nearest = np.argsort(log_likelihoods(model, *clean.train))[:30]
    refitted = logreg_train(clean.X_train[nearest], clean.y_train[nearest], 0.001)
    assert np.mean(refitted.predict(clean.X_test) == model.predict(clean.X_test)) >= 0.98
    on_changed = logreg_train(*make_nonseparable(seed).train, 0.001)
    assert np.linalg.norm(on_changed.weights) < np.linalg.norm(model.weights) / 5


def test_noise_features_bring_a_low_hump():
    runs = over_seeds(lambda s: sweep_logreg(with_noise_features(make_nonseparable(s), 20, s), LAMS), range(10))
    test = runs.groupby("lam").test.mean()
    assert max(test.iloc[0], test.iloc[-1]) + 0.03 < test.max() < 0.7


def test_the_hessian_formula_is_the_slope_of_the_gradient():
    (X, y), W, lam = make_nonseparable().train, np.random.default_rng(0).normal(size=(2, 4)), 3
    p = softmax(X @ W, axis=1)
    formula = np.einsum("ic,ick,ij,il->jclk", p, np.eye(4) - p[:, None, :], X, X).reshape(8, 8) + lam * np.eye(8)
    nudges = 1e-5 * np.eye(8).reshape(8, 2, 4)
    slopes = [(logreg_nll(W + h, X, y, lam)[1] - logreg_nll(W - h, X, y, lam)[1]).ravel() / 2e-5 for h in nudges]
    assert formula == pytest.approx(np.array(slopes), abs=1e-6)


def test_more_data_removes_a_heavy_penaltys_error_only_if_the_wedges_are_equal():
    def error(X, y, queries, truth):
        return np.mean(logreg_train(X, y, 1e8).predict(queries) != truth)

    splits = [make_separable(seed, 4000) for seed in range(10)]
    few = np.mean([error(split.X_train[:100], split.y_train[:100], *split.test) for split in splits])
    plenty = np.mean([error(*split.train, *split.test) for split in splits])
    X = splits[0].X_train
    quadrant = 2 * (X[:, 0] > 0) + (X[:, 1] > 0)
    assert few > 1.5 * plenty and plenty > 2 * error(X, quadrant, X, quadrant)
