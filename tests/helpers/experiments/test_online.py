from dataclasses import replace

import numpy as np
import pytest

from helpers.datasets.split import Split
from helpers.experiments.online import perceptron_updates, run_to_convergence, weight_growth

X = np.array([[-1.0], [1], [3]])
CLEAN = Split(X, np.array([1, 0, 0]), np.array([[1.0], [2]]), np.array([0, 0]), ("x",), "Line", "by hand")
NOISY = replace(CLEAN, y_train=np.array([1, 0, 1]))  # w_0 = −w_1 goes 0, 1, 1, −2 in the first epoch, then −1, 0, −3


def test_updates_name_the_example_and_row_of_each_mistake():
    found = [(u.number, u.seen, u.row, u.model.weights[0, 0]) for u in perceptron_updates(NOISY, 2)]
    assert found == [(1, 1, 0, 1), (2, 3, 2, -2), (3, 4, 0, -1), (4, 5, 1, 0), (5, 6, 2, -3)]


def test_convergence_is_reported_with_the_bound():
    expected = {"margin": 2**0.5, "bound": 9, "mistakes": 1, "epochs": 1, "converged": True}
    assert run_to_convergence(CLEAN) == pytest.approx(expected, rel=1e-4)


def test_a_run_that_is_cut_short_has_not_converged():
    slow = replace(CLEAN, X_train=np.array([[1, 1], [1.1, 1], [1.2, 1]]))
    assert not run_to_convergence(slow, most_examples=3)["converged"]


def test_growth_is_split_by_whether_the_label_was_changed():
    # ‖W‖² goes 2, 8, 2, 0, 18, and the second and fifth updates are on the changed label.
    assert weight_growth(CLEAN, NOISY, 2) == {"separable": 2, "noisy": 18, "changed": 24, "true": -6}


# (w_1 − w_0) / 2 goes (2, 1), (1, 0) in epoch 1, (0, −1) in epoch 2, and (2, 0), (1, −1) in epoch 3, which is right.
SLOW = Split(np.array([[2.0, 1], [1, 1]]), np.array([1, 0]), np.array([[3.0, 1]]), np.array([1]), ("a", "b"), "", "")


def test_epochs_to_convergence_are_counted_in_training_rows():
    found = run_to_convergence(SLOW)
    assert (found["mistakes"], found["epochs"], found["converged"]) == (5, 3, True)


def test_a_run_lasts_ten_epochs_unless_told_otherwise():
    # From epoch 2 on, w_0 ends at −3 and −1 in turn, and the even epochs end with a mistake on their last row.
    assert perceptron_updates(NOISY)[-1].seen == 30
    assert weight_growth(CLEAN, NOISY)["noisy"] == 2 * 3**2
