import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from helpers import linear_predict, make_nonseparable, make_separable, perceptron_train, perceptron_update
from helpers.models.perceptron import perceptron_mistakes, perceptron_path
from tests.references import mistake_bound


def as_in_the_handout(X, y, epochs):
    """The weights after every example."""
    classes, index = np.unique(y, return_inverse=True)
    W, history = np.zeros((X.shape[1], len(classes))), []
    for _ in range(epochs):
        for x, label in zip(X, index, strict=True):
            guess = np.argmax(W.T @ x)
            W[:, label] += x
            W[:, guess] -= x
            history.append(W.copy())
    return history


def test_ties_go_to_the_lowest_index():
    assert linear_predict([[0, 1, 1]], [[0], [2], [-2]]).tolist() == [0, 1, 0]


def test_an_update_worked_by_hand():
    W = np.zeros((2, 3))
    assert perceptron_update(W, [1, 2], 2).tolist() == [[-1, 0, 1], [-2, 0, 2]]
    assert not W.any() and not perceptron_update(W, [1, 2], 0).any()


def test_unsigned_input_does_not_wrap():
    assert perceptron_update(np.zeros((1, 2), np.uint8), np.uint8([200]), 1).tolist() == [[-200, 200]]


def test_training_matches_the_handout(split):
    assert_allclose(perceptron_train(*split.train, 3).weights, as_in_the_handout(*split.train, 3)[-1], atol=1e-9)


@given(seed=st.integers(0, 10**6))
def test_training_is_repeated_updates(blobs, seed):
    (X, y), W = blobs(seed, n=20), np.zeros((3, 3))
    for x, label in [*zip(X, y, strict=True)] * 2:
        W = perceptron_update(W, x, label)
    assert_array_equal(perceptron_train(X, y, 2).weights, W)
    assert_allclose(W.sum(axis=1), 0, atol=1e-12)


@pytest.mark.parametrize("split", [make_separable(19), make_nonseparable()], ids=["converges early", "noisy"])
def test_the_path_and_the_average_match_the_literal_loop(split):
    history = as_in_the_handout(*split.train, 4)
    epochs, means = np.arange(1, 401) / 100, np.cumsum(history, axis=0) / np.arange(1, 401)[:, None, None]
    for averaged, expected in (False, history), (True, means):
        path = perceptron_path(*split.train, epochs, averaged=averaged)
        assert_allclose([model.weights for model in path], expected, atol=1e-12)


def test_an_intercept_separates_what_the_origin_cannot():
    X, y = [[1], [2], [4], [5]], [0, 0, 1, 1]
    assert perceptron_train(X, y, 100, intercept=True).predict(X).tolist() == y
    assert perceptron_train(X, y, 100).predict(X).tolist() != y


@given(seed=st.integers(0, 100))
def test_mistakes_stay_within_the_bound(seed):
    X, y = make_separable(seed).train
    _, *mistakes = perceptron_mistakes(X, y, epochs=10**6)
    assert len(mistakes) <= mistake_bound(X, y)
    assert_array_equal(linear_predict(mistakes[-1][1], X), y)


def test_the_average_after_one_example_is_its_weights():
    # The first guess is class 0, so w_1 gains 3 and w_0 loses it.
    assert perceptron_train([[3], [-1]], [1, 0], epochs=0.5, averaged=True).weights.tolist() == [[-3, 3]]


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("averaged", [False, True])
@pytest.mark.parametrize("split", [make_separable(19), make_nonseparable()], ids=["converges early", "noisy"])
def test_one_run_gives_the_models_of_separate_runs_in_the_order_asked(split, averaged, intercept):
    options, epochs = {"intercept": intercept, "averaged": averaged}, [6, 0, 2.5, 0.37, 6]
    for count, model in zip(epochs, perceptron_path(*split.train, epochs, **options), strict=True):
        assert_allclose(
            model.scores(split.X_test), perceptron_train(*split.train, count, **options).scores(split.X_test)
        )


def test_the_update_that_is_passed_sees_every_example():
    model = perceptron_train([[1], [2]], [0, 1], epochs=1.5, update=lambda W, x, label: W + x)
    assert model.weights.tolist() == [[4, 4]]


def test_training_ends_once_no_mistake_is_left():
    X, y = make_separable(19).train
    assert_array_equal(perceptron_train(X, y, 10**12).predict(X), y)
