import numpy as np
import pytest

from helpers import make_nonseparable, perceptron_train
from helpers.datasets.synthetic import fresh_points
from helpers.experiments import perceptron_family
from helpers.models.pocket import pocket_train
from mlhw.released.selection import compare_choices


def test_a_choice_is_scored_on_the_test_set_and_on_fresh_points():
    split, (X, y) = make_nonseparable(1), fresh_points(1, noisy=True)
    models = [perceptron_train(*split.train, epochs) for epochs in (0.1, 1, 2)]
    best = max(models, key=lambda model: np.mean(model.predict(split.X_test) == split.y_test))
    found = compare_choices([perceptron_family([0.1, 1, 2])], 1).set_index("choice")
    assert list(found.index) == ["post hoc", "cross-validation", "final weights", "pocket"]
    assert found.test["post hoc"] == pytest.approx(np.mean(best.predict(split.X_test) == split.y_test))
    assert found.fresh["post hoc"] == pytest.approx(np.mean(best.predict(X) == y))


def test_the_final_and_pocket_weights_come_from_the_training_rows():
    split = make_nonseparable(1)
    found = compare_choices([perceptron_family([1])], 1).set_index("choice")
    for choice, train in {"final weights": perceptron_train, "pocket": pocket_train}.items():
        assert found.test[choice] == np.mean(train(*split.train).predict(split.X_test) == split.y_test)
