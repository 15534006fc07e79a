"""One bad value among good ones is refused, not rounded or skipped."""

import numpy as np
import pytest

from helpers import gnb_predict, knn_loo_predict, knn_predict, logreg_train
from helpers.models.perceptron import perceptron_path

X, y = np.array([[0.0], [1], [2]]), np.array([0, 1, 1])


@pytest.mark.parametrize(
    ("ks", "cause"), [([1, 1.5], "whole number"), ([0, 1], "at least 1"), ([], "whole number"), ([1, 4], "too large")]
)
def test_each_k_is_checked(ks, cause):
    with pytest.raises(ValueError, match=cause):
        knn_predict(X, y, X, ks)


def test_a_row_left_out_is_not_an_available_neighbour():
    with pytest.raises(ValueError, match="only 2 neighbours"):
        knn_loo_predict(X, y, [3])


@pytest.mark.parametrize("prior", [[0.5, 0], [0.5, -0.5], [0.5, 1.5]])
def test_each_prior_probability_is_checked(prior):
    with pytest.raises(ValueError, match="positive probability"):
        gnb_predict(prior, X[:2], 1, X)


@pytest.mark.parametrize("epochs", [[1, -1], [1, np.inf]])
def test_each_number_of_epochs_is_checked(epochs):
    with pytest.raises(ValueError, match="finite and non-negative"):
        perceptron_path(X, y, epochs)


@pytest.mark.parametrize("max_iter", [-1, 2.5])
def test_a_number_of_steps_is_whole_and_not_negative(max_iter):
    with pytest.raises(ValueError, match="whole number"):
        logreg_train(X, y, 1, max_iter=max_iter)
