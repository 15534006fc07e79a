"""What chapter 2 says: its examples, its default run, and what it calls typical."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from helpers import (
    linear_predict,
    make_nonseparable,
    make_separable,
    perceptron_curves,
    perceptron_train,
    perceptron_update,
)
from helpers.experiments import perceptron_updates, run_to_convergence, weight_growth
from tests.references import sweep_perceptron


@pytest.fixture(scope="module")
def pairs():
    return [(make_separable(seed), make_nonseparable(seed)) for seed in range(30)]


def test_the_examples_by_hand():
    W = perceptron_update(perceptron_update(np.zeros((2, 3)), np.array([1, 2]), 2), np.array([2, 0]), 1)
    assert W.T.tolist() == [[-1, -2], [2, 0], [-1, 2]]
    assert linear_predict(W, np.array([[1, 2], [2, 0]])).tolist() == [2, 1]


@pytest.mark.parametrize(
    ("make", "figures"), [(make_separable, [0.96, 0.93, 0.79, 0.98]), (make_nonseparable, [0.65, 0.62, 0.22, 0.85])]
)
def test_the_default_runs_by_the_plain_loop_and_the_fast_one(make, figures):
    data = make()
    train, test = perceptron_curves(*data.train, *data.test, 10, 1)
    assert [train[-1], test[-1], test[500:].min(), test[500:].max()] == figures
    assert np.array_equal(sweep_perceptron(data)[["train", "test"]][1:].T, [train, test])


def test_the_default_separable_run_converges_after_its_ten_epochs():
    run = run_to_convergence(make_separable(), most_examples=10_000)
    assert run["converged"] and run["epochs"] == 23


@pytest.mark.slow
def test_changed_labels_keep_the_weights_short(pairs):
    growth = pd.DataFrame(weight_growth(*pair) for pair in pairs)
    assert (growth.changed < 0).all() and (growth.true > 0).all() and (growth.noisy < growth.separable).all()


@pytest.mark.slow
def test_the_noisy_updates_would_swing_less_if_the_weights_were_as_long_as_the_separable_ones(pairs):
    for clean, noisy in pairs:
        length, flipped = np.linalg.norm(perceptron_train(*clean.train).weights), []
        for before, after in pairwise(update.model.weights for update in perceptron_updates(noisy)[-30:]):
            starts = before, before * length / np.linalg.norm(before)
            X, step = noisy.X_test, after - before
            flipped.append([np.mean(linear_predict(W, X) != linear_predict(W + step, X)) for W in starts])
        short, long = np.mean(flipped, axis=0)
        assert long < short


@pytest.mark.slow
def test_noisy_runs_swing_more_and_train_and_test_swing_together(pairs):
    for pair in pairs:
        clean, noisy = (sweep_perceptron(split).query("epochs > 5") for split in pair)
        assert noisy.test.std() > clean.test.std() and noisy.train.corr(noisy.test) > 0.7
        assert sweep_perceptron(pair[0])[["train", "test"]].corr().min(axis=None) > 0.7


@pytest.mark.slow
def test_the_bound_is_loose_and_narrow_margins_cost_mistakes(pairs):
    runs = pd.DataFrame(run_to_convergence(clean) for clean, _ in pairs)
    assert runs.converged.all() and (runs.bound / runs.mistakes).min() > 50 and (runs.epochs <= 10).sum() == 4
    assert runs.margin.corr(runs.mistakes, method="spearman") < -0.5
