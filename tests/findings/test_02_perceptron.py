"""What chapter 2 says: its examples, its default run, and what it calls typical."""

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
    true_weights,
)
from helpers.models.perceptron import perceptron_mistakes
from helpers.theory import is_separable
from tests.definitions import after_cells, defined_in
from tests.references import mistake_bound, sweep_perceptron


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
def test_the_default_runs(make, figures):
    data = make()
    train, test = perceptron_curves(*data.train, *data.test, 10, 1)
    assert [train[-1], test[-1], test[500:].min(), test[500:].max()] == figures


def test_the_lead_in_the_example_and_its_ratio_to_the_distance_for_two_classes():
    W = perceptron_train([[1, 2], [2, 0], [-1, -2]], [2, 1, 0], epochs=1).weights
    assert (np.array([1, 2]) @ W).tolist() == [-5, 2, 3] and np.sum(W**2) == 14
    two = np.array([[3, -3], [4, -4]])  # the point (3, 4) is 5 from this boundary
    assert np.ptp(np.array([3, 4]) @ two) / np.linalg.norm(two) == pytest.approx(np.sqrt(2) * 5)


def test_the_picture_of_the_margin():
    made = after_cells("02_*", "margin-data")
    best = max(range(1, 180), key=made.margin_at)
    assert 0 < made.margin_at(best + 28) < made.margin_at(best) / 2
    made.labels[np.argmax(made.across)] = 0
    assert not is_separable(np.column_stack([made.cloud, np.ones(30)]), made.labels)


def test_separable_runs_converge_within_the_bound_but_often_not_within_ten_epochs(pairs):
    epochs = []
    for clean, _ in pairs:
        _, *mistakes = perceptron_mistakes(*clean.train, epochs=10_000)
        seen, W = mistakes[-1]
        assert np.array_equal(linear_predict(W, clean.X_train), clean.y_train)
        assert len(mistakes) <= mistake_bound(*clean.train)
        epochs.append(np.ceil(seen / 100))
    assert epochs[0] == 23 and sum(count <= 10 for count in epochs) == 4


def test_a_gap_between_the_wedges_makes_ten_epochs_enough(pairs):
    converged = 0
    for seed, (clean, _) in enumerate(pairs):
        W = true_weights(seed) - true_weights(seed).mean(axis=1, keepdims=True)
        *_, second, first = np.sort(clean.X_train @ W / np.linalg.norm(W)).T
        X, y = (part[first - second > 0.1] for part in clean.train)
        converged += np.array_equal(perceptron_train(X, y, epochs=10).predict(X), y)
    assert converged >= 24


def test_it_is_the_updates_on_changed_labels_that_shorten_the_weights(pairs):
    for clean, noisy in pairs:
        seen, weights = zip(*perceptron_mistakes(*noisy.train, epochs=10), strict=True)
        growth = np.diff([np.sum(W**2) for W in weights])
        changed = (clean.y_train != noisy.y_train)[(np.array(seen[1:]) - 1) % 100]
        assert growth[changed].sum() < 0 < growth[~changed].sum()


@pytest.mark.parametrize("seeds", [range(30), range(100, 130)])
def test_stretching_the_weights_narrows_the_swings_but_wears_off(seeds):
    second_half = defined_in("02_*").second_half
    clean, noisy, stretched = (
        pd.DataFrame(second_half(make(seed), stretch) for seed in seeds).mean()
        for make, stretch in [(make_separable, 1), (make_nonseparable, 1), (make_nonseparable, 10)]
    )
    length = "Final length"
    assert 0.3 < noisy[length] / clean[length] < 0.42
    assert stretched.Highest - stretched.Lowest < 0.75 * (noisy.Highest - noisy.Lowest)
    assert stretched.Mean > noisy.Mean + 0.1
    assert stretched[length] < stretched["First length"] / 2


@pytest.mark.slow
def test_noisy_runs_swing_more_and_train_and_test_swing_together(pairs):
    for pair in pairs:
        clean, noisy = (sweep_perceptron(split).query("epochs > 5") for split in pair)
        assert noisy.test.std() > clean.test.std() and noisy.train.corr(noisy.test) > 0.7
        assert sweep_perceptron(pair[0])[["train", "test"]].corr().min(axis=None) > 0.7
