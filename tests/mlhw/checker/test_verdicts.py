"""What a verdict says beside pass or fail: what is right, lost digits, prints and interrupts."""

import io
import logging
import runpy
import sys
import warnings
from collections import Counter
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import norm

from mlhw.checker.calling import read
from mlhw.checker.judge import check
from mlhw.checker.verdict import Verdict
from mlhw.tasks import OURS, TASKS
from mlhw.tasks.task import Task, Unreadable

ROWS = runpy.run_path(str(Path(__file__).with_name("row_loops.py")))
OBJECTIVES = ["logreg_nll", "l1_log_likelihood"]


def said(verdict):
    return " ".join(verdict.message.split())


def changed(name, value=lambda value: value, gradient=lambda gradient: gradient):
    def function(*case):
        result = ROWS[name](*case)
        return value(result[0]), gradient(result[1])

    return check(function, name)


@pytest.mark.parametrize("name", OBJECTIVES)
def test_an_objective_may_be_an_array_of_one_number(name):
    assert changed(name, value=np.atleast_1d)
    value, _ = read(TASKS[name], (np.array([2.5]), [[1.0]]), {})
    assert isinstance(value, float)


def test_one_class_index_is_still_an_array():
    assert read(TASKS["linear_predict"], [1], {})[0].shape == (1,)


def test_the_part_that_is_right_is_named():
    def logreg_nll(W, X, y, lam):
        return ROWS["logreg_nll"](W, X, y, 0)[0] + lam / 2 + np.linalg.norm(W), ROWS["logreg_nll"](W, X, y, lam)[1]

    verdict = check(logreg_nll)
    assert "the gradient right on all 24 inputs" in said(verdict)
    assert "λ = 0" not in said(verdict)
    assert verdict.slips == ()


@pytest.mark.parametrize(("ceiling", "claim"), [(np.inf, "It is right"), (500, "Extreme inputs aside, it is right")])
def test_the_inputs_that_are_right_are_named(ceiling, claim):
    def logreg_nll(W, X, y, lam):
        value, gradient = ROWS["logreg_nll"](W, X, y, lam)
        return min(value + lam**3, ceiling), gradient

    assert f"{claim} when λ = 0" in said(check(logreg_nll))


@pytest.mark.parametrize("is_stable", [True, False])
def test_only_is_claimed_when_the_draws_are_fair_too(is_stable):
    def knn_classify(X, y, queries, k, rng):
        orders = (np.lexsort((rng.random(len(y)) * (not is_stable), abs(X - q).sum(axis=1))) for q in queries)
        return [Counter(y[order[:k]]).most_common(1)[0][0] for order in orders]

    message = said(check(knn_classify))
    assert ("only when the vote can be tied" in message) != is_stable
    assert ("always settle equidistant" in message) == is_stable


def test_a_function_that_is_right_with_three_classes_is_not_told_that_it_needs_two():
    def gnb_estimate(X, y, alpha):
        prior, means = ROWS["gnb_estimate"](X, y, alpha)
        return prior[:3], means[:3]

    assert "It is right with two classes, but can fail with more." in said(check(gnb_estimate))


def test_the_logarithm_of_a_density_comes_too_late():
    def gnb_predict(prior, means, sigma, X):
        return np.argmax(np.log(prior) + np.log(norm.pdf(X[:, None], means, sigma)).sum(axis=2), axis=1)

    assert "Write the log density itself, without exp" in said(check(gnb_predict))


@pytest.mark.parametrize("name", OBJECTIVES)
@pytest.mark.parametrize("part", ["value", "gradient"])
@pytest.mark.parametrize("shorten", [np.float32, lambda x: np.round(x, 6)])
def test_an_objective_needs_all_its_digits(name, part, shorten):
    verdict = changed(name, **{part: shorten})
    assert not verdict
    assert "Your formula is right" in said(verdict)
    assert "float32, rounding" in said(verdict)


def test_other_tasks_accept_float32():
    assert changed("gnb_estimate", np.float32, np.float32)


@pytest.mark.parametrize(("factor", "passes"), [(1 + 5e-5, True), (1 + 5e-4, False)])
def test_four_digits_must_be_right(factor, passes):
    assert changed("gnb_estimate", lambda prior: prior * factor).passed == passes


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_forgotten_print_passes_but_is_mentioned(stream, capsys):
    def perceptron_update(W, x, label):
        print(W, file=getattr(sys, stream))
        return ROWS["perceptron_update"](W, x, label)

    verdict = check(perceptron_update)
    assert verdict
    assert "Remove that `print`" in said(verdict)
    assert capsys.readouterr() == ("", "")
    assert "print" not in said(check(ROWS["perceptron_update"]))


@pytest.mark.parametrize("function", [lambda W, X: (X @ W) ^ 2, lambda W, X: float(W[0, 0]) ^ 2])
def test_a_caret_for_a_power_is_explained(function):
    assert "a power is written x**2" in said(check(function, "linear_predict"))


def test_variables_from_outside_a_wrong_function_are_listed():
    notebook = {"np": np, "X": np.eye(2), "W": np.eye(2), "my": SimpleNamespace(scores=np.dot)}
    exec("def linear_predict(w, x):\n    return np.argmax(my.scores(X, W), axis=1)", notebook)
    assert "It takes W, X from outside the function." in said(check(notebook["linear_predict"]))
    assert "from outside" not in said(check(lambda W, X: np.zeros(1), "linear_predict"))


def test_a_variable_with_a_functions_name_is_suspected():
    scores = [0.9, 0.8]
    assert "has taken a function's name" in said(check(lambda W, X: scores(W, X), "linear_predict"))


def test_nothing_that_a_function_logs_or_warns_reaches_stderr(capsys, monkeypatch):
    logger = logging.getLogger("student")
    monkeypatch.setattr(logger, "handlers", [logging.StreamHandler(sys.stderr)])
    monkeypatch.setattr(logging.root, "handlers", [])

    def linear_predict(W, X):
        logger.error("to the older handler")
        logging.warning("to one that this call makes")
        warnings.warn("careful", stacklevel=1)
        return np.argmax(X @ W, axis=1) + 0 * np.isinf(np.log(0.0))

    assert check(linear_predict)
    assert capsys.readouterr() == ("", "")
    assert not logging.root.handlers
    logger.error("afterwards")
    assert capsys.readouterr().err == "afterwards\n"


def interrupt(*_):
    raise KeyboardInterrupt


def test_an_interrupt_shows_the_students_line_at_once():
    calls = []

    def linear_predict(W, X):
        calls.append(W)
        raise KeyboardInterrupt  # as in an endless loop

    verdict = check(linear_predict)
    assert (verdict.passed, len(calls)) == (False, 1)
    assert all(words in said(verdict) for words in ["You interrupted it", "look for a loop", "# as in an endless"])


def test_an_interrupt_of_our_own_code_is_passed_on(monkeypatch):
    monkeypatch.setattr("mlhw.checker.calling.read", interrupt)
    with pytest.raises(KeyboardInterrupt):
        check(ROWS["linear_predict"])


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", "✓ σ²"),
        ("cp1252", r"\u2713 \u03c3²"),
    ],
)
def test_a_verdict_prints_in_any_encoding(encoding, text, monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), encoding))
    print(Verdict(True, "✓ σ²"), end="", flush=True)
    assert stream.buffer.getvalue().decode(encoding) == text


def test_a_result_may_have_three_parts(monkeypatch):
    task = Task(
        name="powers",
        description="",
        returns=["x", "its square", "its cube"],
        question="",
        make_cases=lambda rng: iter([{"x": 2.0}, {"x": 3.0}]),
        imitate=lambda x: (x, x**2, x**3),
        slips=[],
    )
    monkeypatch.setitem(TASKS, "powers", task)
    monkeypatch.setitem(OURS, "powers", lambda x: None)
    assert check(lambda x: np.array([x, x * x, x**3]), "powers")
    assert "wrong order" in said(check(lambda x: (x * x, x, x**3), "powers"))
    assert "its square right on all" in said(check(lambda x: (x, x * x, 0), "powers"))
    with pytest.raises(Unreadable, match="3 results: x, then its square, then its cube"):
        read(task, (1, 2), {})


SPOILERS = [lambda part: 1.37 * part - 7.3, lambda part: part * np.nan, lambda part: [], lambda part: [[part, part]]]


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_results_of_any_form_get_a_verdict(task):
    """No slip explains them, so every slip and every pair of slips is imitated."""

    def spoilt(spoil, *case):
        parts = [spoil(part) for part in task.expected(dict(zip(task.parameters, case, strict=True)))]
        return parts if len(parts) > 1 else parts[0]

    for spoil in SPOILERS:
        assert not check(partial(spoilt, spoil), task.name)
