"""The nine tasks in which a student writes the data, the experiments and the optimiser."""

import runpy
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

import helpers
from mlhw.checker.judge import check
from mlhw.tasks import TASKS

ROWS = runpy.run_path(str(Path(__file__).with_name("row_loops.py")))


def said(verdict):
    return " ".join(verdict.message.split())


def fresh_points(points, rng, halves=2, first=0):
    while True:
        W, X = rng.normal(size=(2, 4)), rng.normal(size=(2 * points, 2))
        y = np.argmax(X @ W, axis=1)
        if all(np.bincount(half, minlength=4).min() >= points / 10 for half in y.reshape(2, -1)[:halves]):
            return X, y + first, W


def wedges(points, rng):
    angles = np.arange(2 * points) * np.pi / 2 + rng.uniform(-0.7, 0.7, 2 * points)
    return np.c_[np.cos(angles), np.sin(angles)], np.arange(2 * points) % 4, [[1, 0, -1, 0], [0, 1, 0, -1]]


def twice(points, rng):
    X, y, W = fresh_points(points, rng)
    return np.tile(X[:points], (2, 1)), np.tile(y[:points], 2), W


def relabel(y, share, rng, size=round, replace=False, least=1, classes=None, copy=np.copy, rows=None):
    y, classes, changes = copy(y), classes or y.max() + 1, size(share * len(y))
    rows = np.arange(changes) if rows else rng.choice(len(y), changes, replace=replace)
    y[rows] = (y[rows] + rng.integers(least, classes, changes)) % classes
    return y


def by_scipy(method, sign=-1, shaped=True, **options):
    def maximise(objective, theta):
        def flat(x):
            value, gradient = objective(x.reshape(theta.shape) if shaped else x)
            return sign * value, sign * gradient.ravel()

        return minimize(flat, theta.ravel(), jac=True, method=method, options=options).x.reshape(theta.shape)

    return maximise


def five_steps(objective, theta, step=1.0, smallest=1e-6, most=np.inf, sign=1, flat=0):
    value, gradient = objective(theta)
    while step > smallest and np.linalg.norm(gradient) > flat and (most := most - 1) >= 0:
        new_value, new_gradient = objective(theta + sign * step * gradient)
        if new_value >= value:
            theta, value, gradient, step = theta + sign * step * gradient, new_value, new_gradient, 1.1 * step
        else:
            step /= 2
    return theta


def fixed_steps(objective, theta, step, steps):
    for _ in range(steps):
        theta += step * objective(theta)[1]
    return theta


def until_flat(objective, theta):
    while np.linalg.norm(gradient := objective(theta)[1]) > 1e-8:
        theta += gradient
    return theta


def careless_steps(objective, theta, goes_back=True, new_gradient=True):
    step, (value, gradient) = 1.0, objective(theta)
    while step > 1e-6:
        trial = theta + step * gradient
        trial_value, trial_gradient = objective(trial)
        if trial_value > value:
            theta, value, gradient, step = trial, trial_value, trial_gradient if new_gradient else gradient, 1.1 * step
        else:
            theta, step = theta if goes_back else trial, step / 2
    return theta


def without_copies(X, y, ks, rng):
    def vote(row, k):
        kept = (row != X).any(axis=1)
        return helpers.knn_classify(X[kept], y[kept], [row], k, rng)[0]

    return [np.mean([vote(row, k) for row in X] != y) for k in ks]


def own_optimiser(X, y, X_test, y_test, lams):
    def fit(lam):
        descend = by_scipy("L-BFGS-B", sign=1)
        return descend(lambda W: helpers.logreg_nll(W, X, y, lam), np.zeros((X.shape[1], y.max() + 1)))

    pairs = (X, y), (X_test, y_test)
    return np.array([[np.mean((rows @ fit(lam)).argmax(1) == labels) for lam in lams] for rows, labels in pairs])


def with_intercept(X, y, X_test, y_test, lams):
    models = helpers.logreg_path(X, y, lams, intercept=True)
    return [[np.mean(m.predict(rows) == labels) for m in models] for rows, labels in ((X, y), (X_test, y_test))]


def all_at_once(X, y, ks, rng, own=np.inf, noise=0.5, skip=0):
    """One table of distances, and class sizes that count the left-out row."""
    distances = abs(X[:, None] - X).sum(axis=2) + np.diag(np.full(len(X), own))
    order = np.argsort(distances + noise * rng.random(distances.shape), kind="stable")[:, skip:]
    votes = np.eye(y.max() + 1)[y[order]].cumsum(axis=1) + np.bincount(y) / (len(y) + 1)
    return [np.mean(votes[:, k - 1].argmax(axis=1) != y) for k in ks]


def by_scikit_learn(X, y, X_test, y_test, lams, **options):
    models = [LogisticRegression(C=lam, **options).fit(X, y) for lam in lams]
    return [[model.score(*each) for model in models] for each in ((X, y), (X_test, y_test))]


def partitioned(X, y, queries, k, rng, less=0):
    nearest = (np.argpartition(abs(X - query).sum(axis=1), k - less)[:k] for query in queries)
    return [np.argmax(np.bincount(y[rows], minlength=y.max() + 1) + np.bincount(y) / (len(y) + 1)) for rows in nearest]


def smoothed_twice(X, y):
    classes = np.unique(y)
    extra = np.tile([[0], [1]], (len(classes), X.shape[1]))
    return ROWS["bernoulli_estimate"](np.r_[X, extra], np.r_[y, classes.repeat(2)])


def bare_evidence(prior, eta, X):
    likelihood = X @ np.log(eta).T + (1 - X) @ np.log(1 - eta).T
    return np.log(prior) + likelihood - np.logaddexp.reduce(likelihood, axis=1, keepdims=True)


def one_mean(log_posterior, y):
    return np.mean(log_posterior.argmax(axis=1) == y), log_posterior[np.arange(len(y)), y].mean()


def by_lookup(values, count):
    ranked = sorted(values)
    return [[list(values).index(value) for value in each[:count]] for each in (ranked[::-1], ranked)]


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("separable_data", fresh_points),
        ("separable_data", wedges),
        ("noisy_labels", relabel),
        ("logreg_accuracies", own_optimiser),
        ("knn_leave_one_out", all_at_once),
        ("extremes", lambda values, count: np.argsort([-values, values])[:, :count]),
        *(("maximise", by_scipy(method)) for method in ("CG", "BFGS", "L-BFGS-B")),
        *(("maximise", partial(five_steps, step=a, smallest=b)) for a in (0.01, 1, 100) for b in (1e-3, 1e-12)),
        ("maximise", partial(fixed_steps, step=1, steps=200)),
        ("maximise", partial(five_steps, flat=0.01)),
    ],
)
def test_other_right_ways_pass(task, function):
    verdict = check(function, task)
    assert verdict, verdict.message


@pytest.mark.parametrize(
    ("task", "function", "phrase"),
    [
        ("separable_data", partial(fresh_points, halves=0), "less than a tenth"),
        ("separable_data", partial(fresh_points, halves=1), "In the test half"),
        ("separable_data", partial(fresh_points, first=1), "classes from 1"),
        ("separable_data", lambda points, rng: (*wedges(points, rng)[:2], np.zeros((2, 4))), "does not give your"),
        ("separable_data", lambda points, rng: wedges(points // 2, rng), "(20, 2), but it should be (40, 2)"),
        ("separable_data", lambda points, rng: wedges(points, rng)[:2], "3 results: X, then y, then W"),
        ("separable_data", twice, "a copy of your training half"),
        ("separable_data", lambda points, rng: wedges(points, np.random.default_rng()), "do not come from rng"),
        ("separable_data", lambda points, rng: wedges(points, np.random.default_rng(1)), "Whatever the seed"),
        ("noisy_labels", partial(relabel, size=int), "Round to the nearest"),
        ("noisy_labels", partial(relabel, size=lambda x: int(np.ceil(x))), "exactly that many"),
        ("noisy_labels", partial(relabel, replace=True), "no row twice"),
        ("noisy_labels", partial(relabel, least=0), "equal the old one"),
        ("noisy_labels", partial(relabel, classes=4), "Take C from y"),
        ("noisy_labels", partial(relabel, copy=np.asarray), "changes y itself"),
        ("noisy_labels", partial(relabel, rows="first"), "Whatever the seed"),
        ("perceptron_curves", lambda *case: ROWS["perceptron_curves"](*case)[::-1], "wrong order"),
        ("logreg_accuracies", with_intercept, "bias term"),
        ("knn_leave_one_out", partial(all_at_once, own=0), "this is the training error"),
        ("knn_leave_one_out", partial(all_at_once, own=0, skip=1), "may be a copy of the row"),
        ("knn_leave_one_out", partial(all_at_once, own=0, skip=1, noise=0), "may be a copy of the row"),
        ("knn_leave_one_out", partial(all_at_once, noise=0), "always settle equidistant"),
        ("extremes", by_lookup, "only when values are equal"),
        ("maximise", partial(fixed_steps, step=0.01, steps=100), "end too low"),
        ("maximise", partial(fixed_steps, step=0.1, steps=1000), "end too low"),
        ("maximise", partial(five_steps, most=20), "end too low"),
        ("maximise", partial(five_steps, flat=0.02), "end too low"),
        ("logreg_accuracies", partial(by_scikit_learn, fit_intercept=False), "as scikit-learn does with C=lam"),
        ("logreg_accuracies", by_scikit_learn, "as scikit-learn does with C=lam"),
        ("knn_leave_one_out", lambda X, *rest: len(X) * (1 - np.array(all_at_once(X, *rest))), "rows that are right"),
        ("knn_classify", partitioned, "favour some rows"),
        ("knn_classify", partial(partitioned, less=1), "favour some rows"),
        ("bernoulli_estimate", smoothed_twice, "You smooth twice"),
        ("bernoulli_log_posterior", bare_evidence, "evidence p(x) leaves out the prior"),
        ("score_posteriors", one_mean, "the accuracy, not the error rate. You take one mean over all the rows"),
        ("perceptron_update", lambda W, x, label: (W + ROWS["perceptron_update"](W.copy(), x, label)) / 2, "a half"),
        ("maximise", partial(five_steps, sign=-1), "the theta that you were given"),
        ("maximise", by_scipy("L-BFGS-B", sign=1, maxiter=5), "downhill"),
        ("maximise", by_scipy("CG", shaped=False), "the shape must stay (13, 2)"),
        ("maximise", lambda *case: five_steps(*case).ravel(), "(26,), but it should be (13, 2)"),
        ("maximise", until_flat, "had not stopped"),
        ("maximise", partial(careless_steps, goes_back=False), "go on from the worse theta"),
        ("maximise", partial(careless_steps, new_gradient=False), "only along the first gradient"),
        ("knn_leave_one_out", without_copies, "its copies do vote"),
    ],
)
def test_a_wrong_solution_is_explained(task, function, phrase):
    verdict = check(function, task)
    assert not verdict
    assert phrase in said(verdict)
    assert "Extreme inputs" not in said(verdict)


@pytest.mark.parametrize("options", [{"step": 100, "most": 12}, {"sign": -1}])
def test_a_climber_that_goes_back_is_not_told_to(options):
    assert len(check(partial(five_steps, **options), "maximise").slips) == 1


def impatient(monkeypatch, name, seconds):
    assert TASKS[name].most_seconds
    monkeypatch.setitem(TASKS, name, replace(TASKS[name], most_seconds=seconds))


def endless(*_):
    for _ in count():
        pass


@pytest.mark.parametrize("name", ["knn_leave_one_out", "maximise"])
def test_an_endless_loop_is_stopped_and_shown(name, monkeypatch):
    impatient(monkeypatch, name, 0.1)
    verdict = check(endless, name)
    assert not verdict
    assert all(words in said(verdict) for words in ["stopped after 0.1 seconds", "in endless"])


def test_a_climber_that_never_stops_is_tried_once():
    starts = []

    def maximise(objective, theta):
        starts.append(theta)
        return until_flat(objective, theta)

    assert "in until_flat" in said(check(maximise))
    assert len(starts) == 1
