"""The code that a notebook shows is the code that its experiment runs."""

import inspect
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from scipy.special import logsumexp, ndtr

import helpers
from helpers import Split
from helpers import experiments as ex
from tests.references import sweep_gnb, sweep_perceptron

NOISY = helpers.make_nonseparable()
BITS = Split(
    1.0 * (NOISY.X_train > 0), NOISY.y_train % 2, 1.0 * (NOISY.X_test > 0), NOISY.y_test % 2, ("a", "b"), "bits", ""
)
TWO_CLASSES = Split(NOISY.X_train, BITS.y_train, NOISY.X_test, BITS.y_test, ("a", "b"), "two classes", "")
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


def perceptron_sweep():
    return sweep_perceptron(NOISY, epochs=1)


def logreg_sweep():
    return ex.sweep_logreg(NOISY, [1, 100])


def gnb_sweep():
    return sweep_gnb(NOISY, [0, 1000], [0.1, 3])


def bernoulli_predictions():
    return helpers.bernoulli_nb_train(*BITS.train).predict(BITS.X_test)


@pytest.mark.filterwarnings("ignore::helpers.ConvergenceWarning")
@pytest.mark.parametrize(
    ("task", "right", "wrong", "experiment"),
    [
        ("linear_predict", "argmax(scores", "argmin(scores", lambda: helpers.make_separable(3).y_train),
        ("linear_predict", "argmax(scores", "argmin(scores", logreg_sweep),
        ("perceptron_update", "W[:, guess] -= x", "pass", perceptron_sweep),
        ("gnb_estimate", "(counts + alpha)", "counts", gnb_sweep),
        ("gnb_predict", "2 * sigma**2", "2 * sigma", gnb_sweep),
        ("bernoulli_estimate", "eta = switched_on", "eta = 1 - switched_on", bernoulli_predictions),
        ("bernoulli_log_posterior", "return log_joint", "return -log_joint", bernoulli_predictions),
        (
            "l1_log_likelihood",
            "is_label - np.exp(log_p)",
            "is_label",
            lambda: helpers.logreg_l1_train(*BITS.train, max_iter=10).weights,
        ),
        (
            "l1_log_likelihood",
            "- lam * np.sign",
            "+ lam * np.sign",
            lambda: helpers.logreg_l1_adaptive(*BITS.train, 0.01).weights,
        ),
        ("adaptive_descent", "1.1 * step", "step", lambda: helpers.logreg_l1_adaptive(*BITS.train, 0.01).weights),
    ],
)
def test_a_slip_in_a_shown_function_changes_its_experiment(task, right, wrong, experiment, monkeypatch):
    before = np.asarray(experiment())
    shown = inspect.unwrap(getattr(helpers, task, None) or getattr(helpers.models.logreg_l1, task))
    source, namespace = inspect.getsource(shown), dict(shown.__globals__)
    assert right in source
    exec(source.replace(right, wrong), namespace)
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "helpers" and task in vars(module):
            monkeypatch.setattr(module, task, namespace[task])
    assert not np.allclose(np.asarray(experiment()), before)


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
