"""What chapter 1 says, on its default data."""

import numpy as np

from helpers import linear_predict, make_nonseparable, make_separable
from helpers.datasets.synthetic import true_weights
from helpers.experiments import class_counts
from helpers.theory import is_separable


def test_the_example_by_hand():
    assert linear_predict(np.array([[1, 0, -1], [0, 1, -1]]), np.array([[2, 1], [1, 2]])).tolist() == [0, 1]


def test_the_default_data():
    clean, noisy = make_separable(), make_nonseparable()
    assert class_counts(clean).to_dict("list") == {"Train": [13, 14, 29, 44], "Test": [15, 15, 41, 29]}
    assert class_counts(noisy).to_dict("list") == {"Train": [16, 13, 30, 41], "Test": [17, 16, 39, 28]}
    assert is_separable(*clean.pooled) and not is_separable(*noisy.train) and not is_separable(*noisy.test)
    assert np.mean(linear_predict(true_weights(), noisy.X_test) == noisy.y_test) == 0.9
