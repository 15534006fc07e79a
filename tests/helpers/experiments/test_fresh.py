from types import SimpleNamespace

import numpy as np

from helpers.datasets.synthetic import fresh_points, true_weights
from helpers.experiments.fresh import bias_and_variance, refit
from helpers.models.base import LinearClassifier


def test_bias_counts_wrong_votes_and_variance_counts_dissent():
    predictions = np.array([[0, 1, 3, 2], [0, 1, 3, 1], [0, 2, 3, 1]])
    assert bias_and_variance(predictions, np.array([0, 1, 2, 1])) == {"bias": 1 / 4, "variance": 2 / 12}


def test_the_true_rule_has_no_bias_and_no_variance_even_with_noisy_labels():
    rule = LinearClassifier(np.arange(4), true_weights(2), np.zeros(4))
    assert refit({"true": lambda X, y: rule}, 2, noisy=True).iloc[0].tolist() == ["true", 0, 0]


def test_each_refit_has_its_own_hundred_points_and_all_share_the_next_thousand():
    trained_on, asked = [], []

    def train(X, y):
        trained_on.append(X)
        return SimpleNamespace(predict=lambda queries: asked.append(queries) or np.zeros(len(queries)))

    refit({"spy": train}, 2, noisy=False)
    X, _ = fresh_points(2, noisy=False, size=1900)
    assert np.array_equal(trained_on, X[:900].reshape(9, 100, 2)) and np.array_equal(asked, [X[900:]] * 9)
