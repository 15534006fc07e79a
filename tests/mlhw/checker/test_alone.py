"""A function is judged by its own work: not by the other tasks that it calls, and not by ours."""

import inspect
import runpy
from pathlib import Path

import numpy as np
import pytest

import helpers
from mlhw.checker.alone import is_judging
from mlhw.checker.judge import check
from mlhw.tasks import OURS, TASKS

ROWS, LOOPS = (runpy.run_path(str(Path(__file__).with_name(name))) for name in ("row_loops.py", "plain_loops.py"))
PURE = "def perceptron_update(W, x, label):\n    return helpers.perceptron_update(W, x, label)"
IN_PLACE = "def perceptron_update(W, x, label):\n    W[:] = helpers.perceptron_update(W, x, label)"
IN_PLACE_AND_WRONG = "def perceptron_update(W, x, label):\n    W[:, label] += x"
CURVES = """
def perceptron_curves(X, y, X_test, y_test, epochs, every):
    W, kept = np.zeros((X.shape[1], y.max() + 1)), []
    for x, label in [*zip(X, y)] * epochs:
        {}
    return [[np.mean((A @ W).argmax(1) == b) for W in kept[every - 1 :: every]] for A, b in [(X, y), (X_test, y_test)]]
"""
IGNORES_RESULT = CURVES.format("perceptron_update(W, x, label); kept.append(W.copy())")
KEEPS_RESULTS = CURVES.format("W = perceptron_update(W, x, label); kept.append(W)")


def notebook(*cells):
    namespace = {"np": np, "helpers": helpers}
    exec("\n".join(cells), namespace)
    return namespace


@pytest.mark.parametrize(
    ("name", "solutions"),
    [
        *((name, ROWS) for name in ("separable_data", "logreg_accuracies", "gnb_accuracies", "knn_leave_one_out")),
        *((name, ROWS) for name in ("perceptron_objective", "bayes_error_gaussian")),
        ("perceptron_curves", LOOPS),  # which passes lists
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_right_function_passes_over_wrong_or_missing_ones_which_are_then_put_back(name, solutions):
    wrong = [f"def {other}(*_): return 0" for other in list(TASKS)[::2] if other != name]
    namespace = notebook(*wrong, inspect.getsource(solutions[name]))
    before = namespace.copy()
    assert check(namespace[name])
    assert namespace == before


@pytest.mark.parametrize(
    ("update", "loop", "passes"),
    [
        (IN_PLACE, IGNORES_RESULT, True),
        (IN_PLACE_AND_WRONG, IGNORES_RESULT, True),
        (PURE, KEEPS_RESULTS, True),
        (PURE, IGNORES_RESULT, False),
        (IN_PLACE + "\n    return W", KEEPS_RESULTS, False),
    ],
    ids=range(5),
)
def test_our_update_works_in_place_if_the_students_does(update, loop, passes):
    assert check(notebook(update, loop)["perceptron_curves"]).passed == passes


def test_a_function_may_rely_on_what_only_the_students_other_function_can_do():
    namespace = notebook(
        "def linear_predict(W, X, one=False):\n    return np.argmax(X @ W, axis=0 if one else 1)",
        inspect.getsource(ROWS["perceptron_update"]).replace("np.argmax(x @ W)", "linear_predict(W, x, one=True)"),
    )
    assert check(namespace["perceptron_update"])


def test_a_variable_with_a_tasks_name_is_left_alone():
    assert check(notebook("extremes = 1", "f = lambda W, X: np.argmax(X @ W, extremes)")["f"], "linear_predict")


def test_judging_ends_even_if_it_is_interrupted(monkeypatch):
    def interrupt(*_):
        assert is_judging()
        raise KeyboardInterrupt

    namespace = notebook(inspect.getsource(ROWS["linear_predict"]))
    monkeypatch.setattr("mlhw.checker.calling.read", interrupt)
    with pytest.raises(KeyboardInterrupt):
        check(namespace["linear_predict"])
    assert not is_judging()
    assert "gnb_mle" not in namespace


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("gnb_mle", "def gnb_mle(X, y):\n    return helpers.gnb_mle(X, y)"),
        ("gnb_mle", "from helpers import gnb_mle"),
        ("gnb_mle", "fit = helpers.gnb_mle.__wrapped__\ndef gnb_mle(X, y):\n    return fit(X, y)"),
        ("gnb_estimate", "def gnb_estimate(X, y, alpha):\n    return helpers.gnb_train(X, y, alpha, 1).prior, X"),
    ],
)
def test_a_function_that_calls_our_solution_is_borrowed(name, code):
    verdict = check(notebook(code)[name])
    assert (verdict.passed, verdict.borrowed) == (False, True)
    assert f"{name} is borrowed" in verdict.message


@pytest.mark.parametrize("name", TASKS)
def test_our_own_solutions_would_pass_if_they_were_not_ours(name, monkeypatch):
    ours = OURS[name]
    monkeypatch.setitem(OURS, name, lambda: None)
    verdict = check(ours)
    assert verdict, verdict.message
