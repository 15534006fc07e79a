import numpy as np
import pytest

from helpers import make_nonseparable, perceptron_train
from helpers.datasets.synthetic import fresh_points, true_weights
from helpers.experiments import perceptron_family
from helpers.experiments.fresh import bias_and_variance, compare_choices, refit
from helpers.models.base import LinearClassifier


def test_bias_counts_wrong_votes_and_variance_counts_dissent():
    predictions = np.array([[0, 1, 3, 2], [0, 1, 3, 1], [0, 2, 3, 1]])
    assert bias_and_variance(predictions, np.array([0, 1, 2, 1])) == {"bias": 1 / 4, "variance": 2 / 12}


def test_the_true_rule_has_no_bias_and_no_variance_even_with_noisy_labels():
    rule = LinearClassifier(np.arange(4), true_weights(2), np.zeros(4))
    assert refit({"true": lambda X, y: rule}, 2, noisy=True).iloc[0].tolist() == ["true", 0, 0]


def test_a_choice_is_scored_on_the_test_set_and_on_fresh_points():
    split, (X, y) = make_nonseparable(1), fresh_points(1, noisy=True)
    models = [perceptron_train(*split.train, epochs) for epochs in (0.1, 1, 2)]
    best = max(models, key=lambda model: np.mean(model.predict(split.X_test) == split.y_test))
    found = compare_choices([perceptron_family([0.1, 1, 2])], 1).set_index("choice")
    assert list(found.index) == ["post hoc", "cross-validation", "final weights", "pocket"]
    assert found.test["post hoc"] == pytest.approx(np.mean(best.predict(split.X_test) == split.y_test))
    assert found.fresh["post hoc"] == pytest.approx(np.mean(best.predict(X) == y))
