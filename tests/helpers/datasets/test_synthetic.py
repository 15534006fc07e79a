import numpy as np
import pytest

from helpers import linear_predict, make_nonseparable, make_separable
from helpers.datasets.synthetic import true_weights


@pytest.mark.parametrize(("points", "tenth"), [(40, 4), (45, 4), (100, 10), (500, 50)])
def test_class_sizes_and_changed_labels_follow_the_number_of_points(points, tenth):
    for seed in range(5):
        clean, noisy = make_separable(seed, points), make_nonseparable(seed, points)
        X, y = clean.pooled
        assert (linear_predict(true_weights(seed, points), X) == y).all()
        for before, after in (clean.y_train, noisy.y_train), (clean.y_test, noisy.y_test):
            assert len(before) == points and np.sum(before != after) == tenth
            assert min(np.bincount(labels, minlength=4).min() for labels in (before, after)) >= tenth


def test_too_few_points_are_refused():
    with pytest.raises(ValueError, match="at least 10, not 3"):
        make_separable(points=3)
