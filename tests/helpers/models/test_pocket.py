from numpy.testing import assert_array_equal

from helpers import perceptron_train
from helpers.models.pocket import pocket_train


def test_the_pocket_keeps_the_weights_that_a_last_wrong_label_undoes():
    X, y = [[-1], [1], [2], [-2], [3]], ["b", "a", "a", "b", "b"]
    assert_array_equal(perceptron_train(X, y, 1).weights, [[-2, 2]])
    assert_array_equal(pocket_train(X, y, 1).weights, [[1, -1]])
    assert pocket_train(X, y, 1).predict([[5], [-5]]).tolist() == ["a", "b"]
