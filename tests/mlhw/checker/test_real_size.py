"""Inputs of the real data's size catch a function that drops rows, and show whether it is slow."""

import runpy
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from mlhw.checker.judge import check
from mlhw.tasks import TASKS
from mlhw.tasks.real_size import REAL_SIZE

ROWS = runpy.run_path(str(Path(__file__).with_name("row_loops.py")))
WITH_LABELS = [name for name in REAL_SIZE if {"X", "y"} <= set(TASKS[name].parameters)]


def cut(name, where, *arguments):
    def function(*values):
        case = dict(zip(TASKS[name].parameters, values, strict=True))
        return ROWS[name](**case | {each: case[each][where] for each in arguments})

    return check(function, name)


@pytest.mark.parametrize(
    ("name", "where", "arguments"),
    [
        *((name, np.s_[:500], ("X", "y")) for name in WITH_LABELS),
        *((name, np.s_[:500], ("X_test", "y_test")) for name in ("logreg_accuracies", "gnb_accuracies")),
        ("knn_classify", np.s_[-500:], ("X", "y")),
        ("knn_classify", np.s_[:, :100], ("X", "queries")),
        ("knn_classify", np.s_[:1000], ("queries",)),
        ("knn_leave_one_out", np.s_[:, :100], ("X",)),
        ("score_posteriors", np.s_[:1000], ("log_posterior", "y")),
        ("extremes", np.s_[:100], ("values",)),
    ],
)
def test_a_function_that_drops_rows_or_features_fails_with_short_evidence(name, where, arguments):
    verdict = cut(name, where, *arguments)
    assert not verdict
    assert "right on small inputs" in verdict.message
    assert TASKS[name].question in verdict.message
    assert len(verdict.message.splitlines()) <= 12


def test_the_batch_objective_must_use_every_row():
    verdict = cut("perceptron_objective", np.s_[:500], "X", "y")
    assert not verdict
    assert "X = ...  # an array of shape (1276, 22)" in verdict.message


@pytest.mark.parametrize(("seconds", "warns"), [(300, True), (30, False)])
def test_a_slow_function_passes_with_a_warning(seconds, warns, monkeypatch):
    clock = count(0, seconds / REAL_SIZE["gnb_predict"].workload)
    monkeypatch.setattr("mlhw.checker.calling.process_time", partial(next, clock))
    verdict = check(ROWS["gnb_predict"])
    assert verdict
    assert ("will take roughly 5 minutes" in verdict.message) == ("slow" in verdict.message) == warns


def test_a_function_that_is_endless_only_on_large_inputs_is_stopped(monkeypatch):
    def gnb_predict(prior, means, sigma, X):
        while len(X) > 100:
            pass
        return ROWS["gnb_predict"](prior, means, sigma, X)

    monkeypatch.setattr("mlhw.checker.judge.PATIENCE", 0.1)
    verdict = check(gnb_predict)
    assert not verdict
    assert "stopped after 0.1 seconds" in verdict.message
