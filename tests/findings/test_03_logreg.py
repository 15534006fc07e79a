"""What chapter 3 says: its example, its default run, and what it calls typical."""

from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers import logreg_accuracies, logreg_nll, logreg_train, make_nonseparable, make_separable
from helpers.experiments import over_seeds, sweep_logreg, with_noise_features
from tests.references import log_likelihoods

LAMS = np.logspace(-3, 3, 13)


def test_the_example_by_hand():
    W, x = np.array([[2.0, 1, 0]]), np.ones((1, 1))
    loss, gradient = logreg_nll(W, x, np.array([0]), 0)
    assert -gradient[0] == pytest.approx([0.335, -0.245, -0.090], abs=5e-4)
    assert [loss, logreg_nll(W, x, np.array([2]), 0)[0]] == pytest.approx([0.41, 2.41], abs=5e-3)


@pytest.mark.parametrize(
    ("make", "ends"), [(make_separable, [1, 0.97, 0.99, 0.94]), (make_nonseparable, [0.84, 0.88, 0.88, 0.87])]
)
def test_the_default_run_by_the_plain_loop_and_the_fast_one(make, ends):
    data = make()
    train, test = logreg_accuracies(*data.train, *data.test, LAMS)
    assert [train[0], train[-1], test[0], test[-1]] == ends
    assert np.array_equal(sweep_logreg(data, LAMS)[["train", "test"]].T, [train, test])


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
    assert runs.groupby("lam").train.mean().iloc[0] > test.iloc[0] + 0.3


def test_the_softmax_of_two_classes_is_the_sigmoid_of_the_lead():
    W, x = np.array([[0.3, -1.2], [2.0, 0.5]]), np.array([[1.0, -2.0]])
    lead = (x @ (W[:, 1] - W[:, 0])).item()
    assert np.exp(-logreg_nll(W, x, np.array([1]), 0)[0]) == pytest.approx(1 / (1 + np.exp(-lead)))


@pytest.mark.slow
@pytest.mark.parametrize("points", [40, 100, 1000])
def test_the_notebooks_gradient_descent_reaches_the_weights_of_newtons_method(points):
    notebook = nbformat.read(Path(__file__).parents[2] / "notebooks/03_logreg.ipynb", 4)
    (definition,) = (cell.source for cell in notebook.cells if cell.source.startswith("def gradient_descent"))
    exec(definition, made := {"np": np, "logreg_nll": logreg_nll})
    for seed in range(30):
        X, y = make_nonseparable(seed, points).train
        plain = made["gradient_descent"](X, y, lam=1, step_size=2 / points, steps=1000)
        assert plain == pytest.approx(logreg_train(X, y, 1).weights, abs=1e-5)


def test_a_heavy_penalty_lowers_confidence_but_leaves_accuracy_far_above_chance():
    for seed in range(30):
        clean = make_separable(seed)
        light, heavy = (logreg_train(*clean.train, lam) for lam in (0.01, 100))
        sure = [np.exp(model.predict_log_proba(clean.X_train)).max(axis=1).mean() for model in (light, heavy)]
        assert sure[0] > 0.9 and sure[1] < 0.5
        assert np.mean(logreg_train(*clean.train, 1e8).predict(clean.X_test) == clean.y_test) > 0.6
