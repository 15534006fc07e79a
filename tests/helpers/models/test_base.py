import numpy as np

from helpers.models.base import LinearClassifier


def test_an_intercept_counts_even_if_one_class_has_none():
    # The scores are 0 and x − 2, so the boundary is at 2 and not at 0.
    model = LinearClassifier(np.array([0, 1]), weights=np.array([[0.0, 1]]), intercept=np.array([0.0, -2]))
    assert model.predict([[1], [3]]).tolist() == [0, 1]
