from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from helpers.datasets.split import Split
from helpers.statistics import Rate
from mlhw.released.sweeps import summarise_run, sweep_perceptron

X = np.array([[-1.0], [1], [3]])
CLEAN = Split(X, np.array([1, 0, 0]), np.array([[1.0], [2]]), np.array([0, 0]), ("x",), "Line", "by hand")
NOISY = replace(CLEAN, y_train=np.array([1, 0, 1]))  # w_0 = −w_1 goes 0, 1, 1, −2 in the first epoch, then −1, 0, −3


def test_a_run_in_numbers():
    summary = summarise_run(NOISY, sweep_perceptron(NOISY, 2))
    assert list(summary.values()) == [pytest.approx(1 / 3), Rate(0, 2), 0, 1, 2, 3]


# (w_1 − w_0) / 2 goes (2, 1), (1, 0) in epoch 1, (0, −1) in epoch 2, and (2, 0), (1, −1) in epoch 3, which is right.
SLOW = Split(np.array([[2.0, 1], [1, 1]]), np.array([1, 0]), np.array([[3.0, 1]]), np.array([1]), ("a", "b"), "", "")


def test_the_final_model_and_the_last_epoch_are_those_of_the_trace():
    two, three = (summarise_run(SLOW, sweep_perceptron(SLOW, epochs)) for epochs in (2, 3))
    assert (two["Final test accuracy"], two["Mistakes in the last epoch"]) == (Rate(0, 1), 1)
    assert (three["Final test accuracy"], three["Mistakes in the last epoch"]) == (Rate(1, 1), 2)


def test_the_second_half_starts_after_the_middle():
    trace = pd.DataFrame({"epochs": [1, 2, 3, 4], "train": [0.1, 0.2, 0.3, 0.4], "test": [1, 0, 0.7, 0.6]})
    final, _, lowest, highest, *_ = summarise_run(SLOW, trace).values()
    assert (final, lowest, highest) == (0.4, 0.6, 0.7)
