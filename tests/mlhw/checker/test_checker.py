"""The checker passes right solutions, fails wrong ones, and names only the mistakes that it can be sure of."""

import inspect
import random
import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import approx_fprime
from scipy.special import softmax

from helpers.bundled import bundled
from mlhw.checker.judge import check
from mlhw.course.editions import questions
from mlhw.export.source import read_notebook
from mlhw.tasks import OURS, TASKS

LOOPS = runpy.run_path(str(Path(__file__).with_name("plain_loops.py")))
ROWS = runpy.run_path(str(Path(__file__).with_name("row_loops.py")))


@pytest.mark.parametrize("name", TASKS)
def test_row_loops_and_plain_loops_pass(name):
    assert list(inspect.signature(OURS[name]).parameters)[: len(TASKS[name].parameters)] == TASKS[name].parameters
    for function in {ROWS[name], LOOPS.get(name, ROWS[name])}:
        verdict = check(function)
        assert verdict.passed, verdict.message


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_every_slip_is_told_apart_from_the_others(task):
    for slip in task.slips:
        function = partial(task.imitate, **slip.changes)
        if task.name in ("knn_classify", "knn_leave_one_out"):
            function = partial(lambda f, *case: [case[-1].choice(sorted(each)) for each in f(*case)], function)
        assert check(function, task.name).slips == (slip.message,)


def test_each_pointer_leads_to_a_question():
    notebooks = (read_notebook(path).notebook for path in bundled("notebooks").glob("0*.ipynb"))
    assert {task.question for task in TASKS.values()} <= {each for one in notebooks for each in questions(one)}


def update_in_place(W, x, label):
    guess = np.argmax(x @ W)
    W[:, label] += x
    W[:, guess] -= x


def numerical_gradient(W, X, y, lam):
    def value(flat):
        return ROWS["logreg_nll"](flat.reshape(W.shape), X, y, lam)[0]

    return [value(W), approx_fprime(W.ravel(), value, 1e-6).reshape(W.shape).tolist()]


def integrated(mu0, sigma0, mu1, sigma1, reach=np.inf):
    first, second = NormalDist(mu0, sigma0), NormalDist(mu1, sigma1)
    return quad(lambda x: min(first.pdf(x), second.pdf(x)), -reach, reach)[0] / 2


def neighbours(order, settle=lambda votes, y: np.argmax(votes + np.bincount(y) / (len(y) + 1))):
    def knn_classify(X, y, queries, k, rng):
        chosen = (order(np.linalg.norm(X - query, axis=1), rng)[:k] for query in queries)
        return tuple(settle(np.bincount(y[rows], minlength=y.max() + 1), y) for rows in chosen)

    return knn_classify


def fair(distances, rng):
    return np.lexsort((rng.random(len(distances)), distances))


def shuffled_once(X, y, queries, k, rng):
    order = rng.permutation(len(y))
    return neighbours(lambda d, _: np.argsort(d, kind="stable"))(X[order], y[order], queries, k, rng)


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("perceptron_update", update_in_place),
        ("logreg_nll", numerical_gradient),
        ("bayes_error_gaussian", integrated),
        ("knn_classify", neighbours(fair)),
        ("knn_classify", shuffled_once),
        ("knn_classify", neighbours(lambda d, _: sorted(range(len(d)), key=lambda i: (d[i], random.random())))),
        ("linear_predict", lambda weights, rows: np.argmax(rows @ weights, axis=1).astype(float)),
    ],
)
def test_other_right_ways_pass(task, function):
    verdict = check(function, task)
    assert verdict, verdict.message


def careless_nll(W, X, y, lam, penalty=1, scale=lambda n: 1):
    p, truth = softmax(X @ W, axis=1), np.eye(W.shape[1])[y]
    value = penalty * lam / 2 * np.sum(W * W) - np.log(p[truth == 1]).sum()
    return value, X.T @ (p - truth) / scale(len(X)) + lam * W


def forgets_one_return(W, x, label):
    if np.argmax(x @ W) != label:
        return ROWS["perceptron_update"](W, x, label)


def multiplies_densities(prior, means, sigma, X):
    return [np.argmax(prior * np.exp(-np.sum((x - means) ** 2, axis=1) / 2 / sigma / sigma)) for x in X]


def crashes(W, X):
    return W @ X @ X @ W


@pytest.mark.parametrize(
    ("task", "function", "phrases"),
    [
        ("logreg_nll", partial(careless_nll, penalty=0), ["gradient has the penalty, but your objective does not"]),
        ("logreg_nll", partial(careless_nll, penalty=2, scale=float), ["lacks the half", "gradient averages"]),
        ("logreg_nll", careless_nll, ["log-sum-exp", "NaN or infinity in the objective", "800"]),
        ("logreg_nll", lambda *case: ROWS["logreg_nll"](*case)[::-1], ["wrong order"]),
        ("logreg_nll", lambda *case: ROWS["logreg_nll"](*case)[0], ["should return a pair"]),
        ("bayes_error_gaussian", partial(integrated, reach=10), ["mu0 = 12.0"]),
        ("gnb_predict", multiplies_densities, ["only when σ is tiny"]),
        ("gnb_estimate", lambda *case: [part.T for part in ROWS["gnb_estimate"](*case)], ["columns are swapped"]),
        ("gnb_estimate", lambda *case: [np.c_[part] for part in ROWS["gnb_estimate"](*case)], ["(2, 1)", "(2,)"]),
        ("knn_classify", neighbours(lambda d, _: np.argsort(d)), ["always settle equidistant"]),
        ("knn_classify", neighbours(fair, lambda votes, y: votes.argmax()), ["go to the lowest class"]),
        ("knn_classify", neighbours(lambda d, rng: np.argsort(d + rng.random(len(d)) / 5)), ["expected"]),
        ("perceptron_update", forgets_one_return, ["returned None", "only when the prediction is right"]),
        ("perceptron_update", lambda W, x, label: None, ["returned None"]),
        ("linear_predict", lambda W, X: [np.argmin(x @ W) for x in X], ["the lowest score"]),
        ("linear_predict", crashes, ["ValueError", "return W @ X @ X @ W"]),
        ("linear_predict", lambda W, X: sys.exit(), ["SystemExit"]),
        ("linear_predict", lambda W, X: print("here") or ["a"], ["real numbers", "It printed:\n    here"]),
        ("linear_predict", lambda X: X, ["linear_predict(W, X)"]),
    ],
)
def test_a_wrong_solution_is_explained(task, function, phrases):
    verdict = check(function, task)
    assert not verdict.passed
    for phrase in phrases:
        assert phrase in verdict.message
    assert repr(verdict) == check(function, task).message


def test_an_unknown_mistake_gets_evidence_but_no_name():
    verdict = check(lambda l0, u0, l1, u1: 0.123, "bayes_error_uniform")
    assert verdict.slips == ()
    assert all(line in verdict.message for line in ["u1 = 5.0", "expected = 0.125", "actual   = 0.123", "A1-1b"])


def test_a_stub_is_told_to_be_written():
    def linear_predict(W, X):
        raise NotImplementedError

    verdict = check(linear_predict)
    assert "linear_predict is not written yet" in verdict.message
    assert not verdict.written


def test_misuse_is_named():
    with pytest.raises(ValueError, match="no task 'crashes'"):
        check(crashes)
    with pytest.raises(TypeError, match="without brackets"):
        check([0, 1])


@pytest.mark.slow
def test_importing_the_exporter_loads_neither_the_homework_nor_scikit_learn():
    code = "import sys, mlhw, mlhw.export; assert not {'helpers', 'numpy', 'sklearn'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
