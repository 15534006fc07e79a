"""What chapter 1 says: its examples, its default data, and that later chapters use the same data."""

from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers import linear_predict, make_nonseparable, make_separable, noisy_labels, separable_data, true_weights
from helpers.theory import is_separable


def test_the_example_by_hand():
    assert linear_predict(np.array([[1, 0, -1], [0, 1, -1]]), np.array([[2, 1], [1, 2]])).tolist() == [0, 1]


def test_the_default_data():
    clean, noisy = make_separable(), make_nonseparable()
    assert [np.bincount(y).tolist() for y in (clean.y_train, clean.y_test)] == [[13, 14, 29, 44], [15, 15, 41, 29]]
    assert [np.bincount(y).tolist() for y in (noisy.y_train, noisy.y_test)] == [[16, 13, 30, 41], [17, 16, 39, 28]]
    assert is_separable(*clean.pooled) and not is_separable(*noisy.train) and not is_separable(*noisy.test)
    assert np.mean(linear_predict(true_weights(), noisy.X_test) == noisy.y_test) == 0.9


@pytest.mark.parametrize("points", [45, 100])
def test_the_notebook_makes_the_data_that_later_chapters_use(points):
    notebook = nbformat.read(Path(__file__).parents[2] / "notebooks/01_synthetic_data.ipynb", 4)
    cells = [cell.source for cell in notebook.cells if cell.source.startswith(("X, y, W =", "def add_noise"))]
    for seed in range(30):
        made = dict(np=np, separable_data=separable_data, noisy_labels=noisy_labels, seed=seed, points=points)
        exec("\n".join(cells), made)
        X, y = make_nonseparable(seed, points).pooled
        assert np.array_equal(made["X"], X) and np.array_equal(made["y"], make_separable(seed, points).pooled[1])
        assert np.array_equal([*made["noisy_train"], *made["noisy_test"]], y)


def test_xor_needs_the_product_of_its_features_and_a_bias_is_not_enough():
    X, y = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]]), [0, 0, 1, 1]
    assert not is_separable(np.column_stack([X, np.ones(4)]), y)
    assert linear_predict(np.array([[0, 0], [0, 0], [1, -1]]), np.column_stack([X, X.prod(axis=1)])).tolist() == y


def test_changing_a_tenth_of_the_labels_almost_never_leaves_them_separable():
    assert not any(is_separable(*make_nonseparable(seed).train) for seed in range(100, 150))
