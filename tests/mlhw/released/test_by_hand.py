"""Experiments on data so small that every number can be counted by hand."""

import numpy as np

from helpers import Split
from mlhw.released.neighbours import knn_votes, sweep_knn
from mlhw.released.scores import extreme_features
from mlhw.released.sweeps import sweep_gnb


def on_a_line(x_train, y_train, x_test, y_test):
    columns = (np.array(x, dtype=float)[:, None] for x in (x_train, x_test))
    return Split(next(columns), np.array(y_train), next(columns), np.array(y_test), ("x",), "line", "")


# The class means are 3 and 11, so the nearest mean cuts at 7. It errs on 8 in training, and on 6, 5 and 9 in testing.
LINE = on_a_line([0, 1, 8, 10, 12], [0, 0, 0, 1, 1], [6, 5, 9, 20], [1, 1, 0, 1])


def test_the_largest_values_come_first_and_each_list_starts_at_its_extreme():
    largest, smallest = extreme_features(np.array([1, -3, 5, 0, -1]), "abcde", count=2)
    assert (list(largest.items()), list(smallest.items())) == ([("c", 5), ("a", 1)], [("b", -3), ("e", -1)])


def test_a_sweep_trains_on_the_training_rows_and_scores_both_parts():
    # At σ = 100 the prior decides, and class 0 is the commoner in training.
    assert sweep_gnb(LINE, [0], [100, 0.01]).to_numpy().tolist() == [[0, 0.01, 4 / 5, 1 / 4], [0, 100, 3 / 5, 1 / 4]]


def test_the_knn_sweep_leaves_each_row_out():
    # K = 1: 2 and 3 are each other's nearest, so both are wrong. K = 3: only 3 is outvoted.
    split = on_a_line([0, 0.5, 2, 3, 10, 11], [0, 0, 0, 1, 1, 1], [2.9, 9, -1, 12], [0, 1, 0, 1])
    loo, test = knn_votes(split, [3, 1])
    assert loo.to_dict("list") == {1: [0, 0, 1, 0, 1, 1], 3: [0, 0, 0, 0, 1, 1]}
    assert test.to_dict("list") == {1: [1, 1, 0, 1], 3: [0, 1, 0, 1]}
    assert sweep_knn(split, [1, 3]).to_dict("index") == {
        1: {"loo": 2 / 6, "test": 1 / 4},
        3: {"loo": 1 / 6, "test": 0},
    }
