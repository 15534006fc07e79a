"""The tasks, as a student would paste them and behind their guard."""

import inspect
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from scipy.special import logsumexp, ndtr

import helpers
from helpers.guard import RULES

X, Y, W = np.array([[1.0, 0], [1, 1], [0, 1]]), np.array([0, 1, 1]), np.array([[1.0, 0], [0, 2]])
CALLS = {
    "linear_predict": ((W, X), [0, 1, 1]),
    "perceptron_update": ((W, X[0], 1), [0, 1, 0, 2]),
    "logreg_nll": ((0 * W, X, Y, 1), [3 * np.log(2), 0, 0, 1, -1]),
    "gnb_estimate": ((X, Y, 1), [2 / 5, 3 / 5, 1, 0, 0.5, 1]),
    "gnb_predict": (([0.9, 0.1], W, 1, X), [0, 0, 0]),
    "knn_classify": ((X, Y, X[:1], 2, np.random.default_rng(0)), [1]),
    "bernoulli_estimate": ((X, Y), [3 / 7, 4 / 7, 2 / 3, 1 / 3, 2 / 4, 3 / 4]),
    "bernoulli_log_posterior": (([0.5, 0.5], np.array([[0.2], [0.6]]), X[:1, :1]), np.log([1 / 4, 3 / 4])),
    # Both classes score 2, so p = (1/2, 1/2). The two weights cost 0.1 each, and the biases nothing.
    "l1_log_likelihood": (
        (np.array([[1.0, 3], [1, -1]]), X[:1, :1], Y[:1], 0.1),
        [-np.log(2) - 0.2, 0.5, -0.5, 0.4, -0.4],
    ),
    "bayes_error_uniform": ((0, 2, 1, 4), [1 / 6]),
    "bayes_error_gaussian": ((0, 1, 2, 1), [ndtr(-1)]),
}


def flat(result):
    return np.hstack([np.ravel(part) for part in (result if isinstance(result, tuple) else [result])])


@pytest.mark.parametrize("task", CALLS)
def test_a_task_and_its_source_alone_give_the_result_worked_by_hand(task):
    arguments, expected = CALLS[task]
    pasted = {"np": np, "Array": np.ndarray, "cdist": cdist, "logsumexp": logsumexp, "ndtr": ndtr}
    exec(inspect.getsource(getattr(helpers, task)), pasted)
    assert_allclose(flat(getattr(helpers, task)(*arguments)), expected)
    assert_allclose(flat(pasted[task](*arguments)), expected)


def test_a_task_takes_its_arguments_by_name_and_survives_pickling():
    assert pickle.loads(pickle.dumps(helpers.linear_predict))(X=X.tolist(), W=W.tolist()).tolist() == [0, 1, 1]


def test_every_argument_of_every_task_has_a_rule():
    tasks = [task for name in helpers.__all__ if hasattr(task := getattr(helpers, name), "__wrapped__")]
    names = {name for task in tasks for name in inspect.signature(task).parameters}
    checked_with_another = {"l0", "l1", "mu1", "sigma0", "sigma1", "objective"}
    assert len(tasks) == 29 and names - set(RULES) == {"rng", *checked_with_another}


@pytest.mark.parametrize("intercept", [False, True])
def test_logistic_regression_minimises_the_objective_that_is_passed(intercept):
    def raised_by_one(*arguments):
        value, gradient = helpers.logreg_nll(*arguments)
        return value + 1, gradient

    ours, theirs = (helpers.logreg_train(X, Y, 1, intercept, objective=f) for f in (helpers.logreg_nll, raised_by_one))
    assert_allclose(theirs.history[[0, -1]], ours.history[[0, -1]] + 1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: helpers.linear_predict(W, [[1, 2, 3]]), "3 features, but the model has 2"),
        (lambda: helpers.perceptron_update(W, [1], 0), "1 features, but the model has 2"),
        (lambda: helpers.gnb_estimate(X, [0, 2, 2], 1), "class index from 0 to 1"),
        (lambda: helpers.gnb_estimate(X, Y, -1), "alpha must be"),
        (lambda: helpers.gnb_predict([1], W, 1, X), "each of 2 classes"),
        (lambda: helpers.gnb_predict([0.5, 0.5], W, 0, X), "sigma must be"),
        (lambda: helpers.knn_classify(X, Y, X, 4, None), "K = 4 is too large"),
        (lambda: helpers.knn_classify(X, Y, X, [1, 3], None), "k must be one number"),
        (lambda: helpers.bernoulli_estimate(2 * X, Y), "binary features"),
        (lambda: helpers.bernoulli_log_posterior([0.5, 0.5], W, X), "strictly between 0 and 1"),
        (lambda: helpers.l1_log_likelihood(W, X, Y, 1), "2 features, but the model has 1"),
    ],
)
def test_a_task_refuses_bad_input_by_name(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
